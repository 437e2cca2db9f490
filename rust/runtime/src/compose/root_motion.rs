//! Root motion, mixed by each clip's effective weight on the root bone.

use super::Lineup;
use crate::motion::Motion;
use crate::vm::Program;
use crate::{BoneIndex, Plan, Transform};
use glam::{DQuat, DVec3, DVec4};

/// The step's motion, in the character's own frame. Weight that no root-motion clip has stays still.
pub(crate) fn mix_root_motion(plan: &Plan, lineup: &Lineup, program: &Program) -> Transform {
    let class = plan.masks.class_of(BoneIndex::ROOT);
    let (mut translation, mut rotation, mut still) = (DVec3::ZERO, DVec4::ZERO, 1.0f64);
    for (row, playing) in lineup.playing[..lineup.overrides].iter().enumerate() {
        let (clip, weight) = (program.pins.clip(plan, playing.clip), f64::from(program.weight(row, class)));
        if let Some(track) = clip.data.root_track.as_ref().filter(|_| weight > 0.0) {
            let motion = track.motion(playing.travel.spans(clip.timeline()));
            let motion =
                lineup.mirror(row).map_or(motion, |it| plan.graph.mirrors[usize::from(it)].motion(motion));
            translation += motion.translation * weight;
            rotation += DVec4::from(motion.rotation) * weight.copysign(motion.rotation.w);
            still -= weight;
        }
    }
    let rotation = DQuat::from_vec4((rotation + DVec4::W * still.max(0.0)).normalize_or(DVec4::W));
    Motion { translation, rotation }.to_transform()
}

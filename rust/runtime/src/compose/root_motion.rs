//! Root motion, mixed by each source's effective weight on the root bone.

use super::Lineup;
use crate::graph::Mirror;
use crate::motion::Motion;
use crate::vm::Program;
use crate::{BoneIndex, Plan};
use glam::{DQuat, DVec3, DVec4};

/// Motions of one step, each in the character's own frame. Weight that none of them has stays still.
#[derive(Default)]
pub(crate) struct MotionMix {
    translation: DVec3,
    rotation: DVec4,
    weight: f64,
}

pub(crate) fn mirror_of(plan: &Plan, table: Option<u16>) -> Option<&Mirror> {
    table.map(|table| &plan.graph.mirrors[usize::from(table)])
}

impl MotionMix {
    /// Of every clip that keeps its own clock.
    pub fn of_clips(plan: &Plan, lineup: &Lineup, program: &Program) -> Self {
        let (class, mut mix) = (plan.masks.class_of(BoneIndex::ROOT), Self::default());
        for (row, playing) in lineup.playing[..lineup.overrides].iter().enumerate() {
            let (clip, weight) = (program.pins.clip(plan, playing.clip), program.weight(row, class));
            let is_own = playing.mover == crate::montage::NO_PLACE;
            if let Some(track) = clip.data.root_track.as_ref().filter(|_| weight > 0.0 && is_own) {
                let motion = track.motion(playing.travel.spans(clip.timeline()));
                let mut motion = mirror_of(plan, lineup.mirror(row)).map_or(motion, |it| it.motion(motion));
                for &(above, radians) in &lineup.frame.turns {
                    if (above..lineup.frame.branches[usize::from(above)].end).contains(&playing.branch) {
                        let (sine, cosine) = libm::sincos(radians / 2.0);
                        motion.rotation = DQuat::from_xyzw(0.0, 0.0, sine, cosine) * motion.rotation;
                    }
                }
                mix.add(motion, weight.into());
            }
        }
        mix
    }

    pub fn add(&mut self, motion: Motion, weight: f64) {
        self.translation += motion.translation * weight;
        self.rotation += DVec4::from(motion.rotation) * weight.copysign(motion.rotation.w);
        self.weight += weight;
    }

    /// Keeps only this share of what it has.
    pub fn scale(&mut self, share: f64) {
        (self.translation, self.rotation, self.weight) =
            (self.translation * share, self.rotation * share, self.weight * share);
    }

    pub fn total(&self) -> Motion {
        let rotation = (self.rotation + DVec4::W * (1.0 - self.weight).max(0.0)).normalize_or(DVec4::W);
        Motion { translation: self.translation, rotation: DQuat::from_vec4(rotation) }
    }
}

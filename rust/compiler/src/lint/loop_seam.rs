//! A loop whose end is not its start.

use super::Usage;
use crate::{Code, Problem, SourceClip};
use poseplan::glam::{Quat, Vec3};
use poseplan::{Skeleton, Ticks, Transform};

/// Published loops jump by up to 1.6% of the skeleton's size.
const JUMP_SHARE: f32 = 0.02;
/// How far from its joint a bone's skin is taken to be, so that a bone without children counts when it turns.
const SKIN_SHARE: f32 = 0.05;

pub(super) fn warning(
    skeleton: &Skeleton,
    clip: &SourceClip,
    usage: &Usage<'_>,
    size: f32,
) -> Option<Problem> {
    let (start, mut end) = (clip.local_pose(skeleton, Ticks::ZERO), clip.local_pose(skeleton, clip.duration));
    let root_motion = usage.root_motion;
    if usage.root_is_locked {
        (end[0].translation, end[0].rotation) = (start[0].translation, start[0].rotation);
    }
    let root_travel = start[0].translation.distance(end[0].translation);
    if root_motion {
        // Travel and turning move the character. A tilt would add up with every loop, so it is still a seam.
        let turn = start[0].rotation * end[0].rotation.conjugate();
        let heading = Quat::from_rotation_z(2.0 * turn.z.atan2(turn.w));
        (end[0].translation, end[0].rotation) = (start[0].translation, heading * end[0].rotation);
    }
    let (start, end) = (skeleton.to_component(start), skeleton.to_component(end));
    let jumps =
        skeleton.indices().map(|bone| (bone, jump(&start[bone.get()], &end[bone.get()], size * SKIN_SHARE)));
    let (bone, distance) = jumps.rev().max_by(|a, b| a.1.total_cmp(&b.1))?;
    (distance > size * JUMP_SHARE).then(|| {
        let mut message =
            format!("`{}` jumps {distance:.1} cm when `{}` loops", skeleton.label(bone), clip.name);
        if !root_motion && root_travel > distance / 2.0 {
            message +=
                &format!("; its root travels {root_travel:.1} cm, so it may need `root_motion = true`");
        }
        Problem::warning(Code::LoopSeam, message)
    })
}

/// How far the joint moves, or its skin moves round it.
fn jump(start: &Transform, end: &Transform, skin: f32) -> f32 {
    let unit = start.scale.abs().max(end.scale.abs()).max_element().max(f32::MIN_POSITIVE);
    let tip = |bone: &Transform, axis: Vec3| bone.rotation * (bone.scale / unit * axis * skin);
    let swings = Vec3::AXES.map(|axis| tip(start, axis).distance(tip(end, axis)));
    swings.into_iter().fold(start.translation.distance(end.translation), f32::max)
}

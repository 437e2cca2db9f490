//! An additive clip that is never near its base, and so bends the whole body for as long as it plays.

use super::{degrees_between, lengths, sample_times};
use crate::{Code, Problem, SourceClip};
use poseplan::{Skeleton, Ticks, Transform};

// Angles are means over the body, each joint weighted by the length of what it turns.

/// A clip comes within 3 degrees of the pose that it was made on, and a standing pose is 13 or more from a T-pose.
const FAR_DEGREES: f32 = 12.0;
/// A held pose, such as an aim, exists to differ from its base: by 9 from a neutral aim, and 31 from an idle.
const FAR_DEGREES_IF_HELD: f32 = 35.0;
/// A clip that moves less than this holds a pose.
const HELD_DEGREES: f32 = 2.0;
/// A lean or a look turns a few joints on purpose.
const FEW_JOINTS: usize = 3;

pub(super) fn warning(skeleton: &Skeleton, clip: &SourceClip, base: &[Transform]) -> Option<Problem> {
    let shares = shares(skeleton)?;
    let mean = |a: &[Transform], b: &[Transform]| -> f32 {
        angles(a, b).zip(&shares).map(|(angle, share)| angle * share).sum()
    };
    let first = clip.local_pose(skeleton, Ticks::ZERO);
    let (mut nearest, mut least, mut movement) = (first.clone(), f32::INFINITY, 0f32);
    for pose in sample_times(clip).map(|time| clip.local_pose(skeleton, time)) {
        let distance = mean(&pose, base);
        if distance <= FAR_DEGREES {
            return None;
        }
        movement = movement.max(mean(&pose, &first));
        if distance < least {
            (nearest, least) = (pose, distance);
        }
    }
    let is_on_a_chosen_pose = mean(base, &skeleton.rest_pose()) > HELD_DEGREES;
    let is_aim = movement < HELD_DEGREES && is_on_a_chosen_pose && least <= FAR_DEGREES_IF_HELD;
    if is_aim || angles(&nearest, base).filter(|&angle| angle > FAR_DEGREES).count() <= FEW_JOINTS {
        return None;
    }
    let weight = |&(bone, angle): &(poseplan::BoneIndex, f32)| angle * shares[bone.get()];
    let (bone, angle) =
        skeleton.indices().zip(angles(&nearest, base)).max_by(|a, b| weight(a).total_cmp(&weight(b)))?;
    let message = format!(
        "`{}` is never near its base: at its nearest it adds {least:.0} degrees to the average joint, and {angle:.0} to `{}`",
        clip.name,
        skeleton.label(bone)
    );
    Some(Problem::warning(Code::SuspectAdditiveBase, message))
}

fn angles(a: &[Transform], b: &[Transform]) -> impl Iterator<Item = f32> {
    a.iter().zip(b).map(|(a, b)| degrees_between(a.rotation, b.rotation))
}

/// Each joint's share of the body, by the distance to its furthest child, so that fingers do not outvote legs.
fn shares(skeleton: &Skeleton) -> Option<Vec<f32>> {
    let mut reach = vec![0f32; skeleton.bones().len()];
    for (bone, length) in skeleton.bones().iter().zip(lengths(skeleton, skeleton.rest_pose())) {
        if let Some(parent) = bone.parent {
            reach[parent.get()] = reach[parent.get()].max(length);
        }
    }
    let total: f32 = reach.iter().sum();
    total.is_normal().then(|| reach.iter().map(|reach| reach / total).collect())
}

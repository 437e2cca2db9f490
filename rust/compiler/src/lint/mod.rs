//! Warnings about clips that can play, but probably not as their animator meant.
//!
//! Distances are shares of the skeleton's size, so that a mouse and a dragon are judged alike.

mod additive_base;
mod loop_seam;
mod root_motion;
mod unit_scale;

use crate::root::Extracted;
use crate::{Problem, SourceClip};
use poseplan::contract::RootPolicy;
use poseplan::glam::{Quat, Vec3};
use poseplan::{BoneIndex, Skeleton, Ticks, Transform};

/// How a plan plays a clip.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Usage<'a> {
    pub looping: bool,
    pub root_motion: bool,
    /// The root is held still, and its travel is dropped.
    pub root_is_locked: bool,
    /// The ground motion that was taken out of the clip.
    pub extracted: Option<&'a Extracted>,
    /// A local pose.
    pub additive_base: Option<&'a [Transform]>,
}

impl Usage<'_> {
    /// With no base.
    pub fn new(looping: bool, root: &RootPolicy) -> Self {
        let (root_motion, root_is_locked) = (*root == RootPolicy::RootMotion, *root == RootPolicy::Locked);
        Self { looping, root_motion, root_is_locked, extracted: None, additive_base: None }
    }
}

/// What is doubtful about `clip`, which is already on `skeleton`.
pub(crate) fn clip_warnings(skeleton: &Skeleton, clip: &SourceClip, usage: &Usage<'_>) -> Vec<Problem> {
    let size = assumed_size(skeleton);
    let warnings = [
        unit_scale::of_clip(skeleton, clip),
        usage.looping.then(|| loop_seam::warning(skeleton, clip, usage, size)).flatten(),
        usage
            .root_motion
            .then(|| root_motion::warning(skeleton, clip, (BoneIndex::ROOT, &clip.bones[0]), size))
            .flatten(),
        usage.extracted.and_then(|it| root_motion::warning(skeleton, clip, (it.from, &it.track), size)),
        usage.additive_base.and_then(|base| additive_base::warning(skeleton, clip, base)),
    ];
    warnings.into_iter().flatten().collect()
}

/// What is doubtful about a plan's skeleton.
pub(crate) fn skeleton_warnings(skeleton: &Skeleton) -> Vec<Problem> {
    size(skeleton).and_then(unit_scale::of_skeleton).into_iter().collect()
}

/// The length that other distances are judged by.
pub(crate) fn assumed_size(skeleton: &Skeleton) -> f32 {
    /// For a skeleton whose bones all stand at one point, such as a door's.
    const ASSUMED_CENTIMETRES: f32 = 100.0;
    size(skeleton).unwrap_or(ASSUMED_CENTIMETRES)
}

/// The longest side of the box round the rest pose, unless that is only float noise.
fn size(skeleton: &Skeleton) -> Option<f32> {
    let rest = skeleton.to_component(skeleton.rest_pose());
    let corner = |pick: fn(Vec3, Vec3) -> Vec3| rest.iter().map(|bone| bone.translation).reduce(pick);
    Some((corner(Vec3::max)? - corner(Vec3::min)?).max_element()).filter(|&size| size > 1e-3)
}

/// Each bone's distance from its parent in a local pose, in centimetres. A top bone's is 0.
fn lengths(skeleton: &Skeleton, pose: Vec<Transform>) -> Vec<f32> {
    let pose = skeleton.to_component(pose);
    let length = |(bone, at): (&poseplan::Bone, &Transform)| {
        bone.parent.map_or(0.0, |parent| at.translation.distance(pose[parent.get()].translation))
    };
    skeleton.bones().iter().zip(&pose).map(length).collect()
}

/// From start to end at about 30 a second, and fewer in a long clip.
fn sample_times(clip: &SourceClip) -> impl Iterator<Item = Ticks> {
    let steps = ((clip.duration.seconds() * 30.0) as i64).clamp(1, 1024);
    (0..=steps).map(move |step| Ticks(clip.duration.0.saturating_mul(step) / steps))
}

fn degrees_between(a: Quat, b: Quat) -> f32 {
    a.angle_between(b).to_degrees()
}

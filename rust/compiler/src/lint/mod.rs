//! Warnings about clips that can play, but probably not as their animator meant.
#![allow(dead_code, reason = "the plan compiler does not call it yet")]

use crate::{Code, Problem, SourceClip};
use poseplan::{Skeleton, Ticks, Transform};

/// How a plan plays a clip.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage<'a> {
    pub looping: bool,
    pub root_motion: bool,
    /// A local pose.
    pub additive_base: Option<&'a [Transform]>,
}

/// What is doubtful about `clip`, which is already on `skeleton`.
pub(crate) fn clip_warnings(skeleton: &Skeleton, clip: &SourceClip, usage: &Usage<'_>) -> Vec<Problem> {
    let root = |time| clip.local_pose(skeleton, time)[0];
    let is_still = clip.bones[0].times().flatten().all(|&time| root(time) == root(Ticks::ZERO));
    let warning = || Problem::warning(Code::NoRootMotion, format!("the root of `{}` is still", clip.name));
    (usage.root_motion && is_still).then(warning).into_iter().collect()
}

/// What is doubtful about a plan's skeleton.
pub(crate) fn skeleton_warnings(skeleton: &Skeleton) -> Vec<Problem> {
    let rest = skeleton.to_component(skeleton.rest_pose());
    let size = rest.iter().map(|bone| bone.translation.distance(rest[0].translation)).fold(0.0, f32::max);
    let warning = || Problem::warning(Code::SuspectUnitScale, format!("the skeleton is {size} cm across"));
    (size > 0.0 && !(4.0..5000.0).contains(&size)).then(warning).into_iter().collect()
}

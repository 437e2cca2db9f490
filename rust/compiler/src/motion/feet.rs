//! The paths of a foot's joints. It may stand on its heel or its toes, so either can show that it is planted.

use super::{Frames, least};
use crate::root::at_rest;
use poseplan::glam::DVec3;
use poseplan::{BoneIndex, Skeleton};

/// A joint's floor is its lowest within a window this long, since a capture's floor is seldom level.
const FLOOR_SECONDS: f64 = 1.0;

pub(super) struct Foot {
    /// The ankle, then its children.
    pub joints: Vec<Joint>,
}

pub(super) struct Joint {
    pub path: Vec<DVec3>,
    pub height_at_rest: f64,
    /// Its height over its own floor, at each step.
    pub clearances: Vec<f64>,
}

impl Foot {
    pub fn new(
        skeleton: &Skeleton,
        ankle: BoneIndex,
        frames: Frames,
        path_of: impl Fn(BoneIndex) -> Vec<DVec3>,
    ) -> Self {
        let joint = |bone: BoneIndex| {
            let path = path_of(bone);
            let clearance = |step: usize| {
                let floor = least(frames.around(step, FLOOR_SECONDS).map(|frame| path[frame].z));
                (path[step].z + path[step + 1].z) / 2.0 - floor
            };
            let clearances = (0..frames.last).map(clearance).collect();
            Joint { height_at_rest: at_rest(skeleton, bone).translation.z, clearances, path }
        };
        let toes = skeleton.indices().filter(|&bone| skeleton.bone(bone).parent == Some(ankle));
        Self { joints: [ankle].into_iter().chain(toes).map(joint).collect() }
    }

    /// What pushes the ground. A runner's ankle is lowest before the foot has landed.
    pub fn toes_or_ankle(&self) -> &[Joint] {
        &self.joints[usize::from(self.joints.len() > 1)..]
    }
}

impl Joint {
    pub fn step(&self, step: usize) -> DVec3 {
        self.path[step + 1] - self.path[step]
    }
}

//! What the `retarget` command shows a reviewer, who needs to see a poor result most of all.

use super::body::{Body, parent_in};
use super::stance::{self, Stance};
use super::transfer::Transfer;
use super::{Profile, Retargeted, math};
use crate::{Problem, Refusal, SourceClip, SourceDocument};
use poseplan::glam::Vec3;
use poseplan::{Bone, Skeleton, Ticks, Transform};

/// A result, whatever its quality.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The clip and its figures.
    pub result: Retargeted,
    /// The thresholds that it misses.
    pub misses: Vec<Problem>,
    /// The source, then the result.
    pub figures: [Figure; 2],
}

/// One of the two characters, ready to draw.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Figure {
    /// With the reference pose as its rest pose.
    pub skeleton: Skeleton,
    /// For each bone of a limb, 0 if it is on the left and 1 if on the right.
    pub sides: Vec<Option<usize>>,
    /// In component space and turned to face +Y: the reference pose, then one for each time asked for.
    pub poses: Vec<Vec<Transform>>,
}

impl Profile {
    /// As [`Self::apply`], but a missed threshold is no refusal.
    #[doc(hidden)]
    pub fn review(
        &self,
        source: &SourceDocument,
        clip: &SourceClip,
        target: &SourceDocument,
        times: &[Ticks],
    ) -> Result<Review, Refusal> {
        let transfer = Transfer::new(self, source, clip, target)?;
        let result = self.attempt(&transfer)?;
        let played = times.iter().map(|&time| transfer.source_pose(time));
        let moved = times.iter().map(|&time| result.clip.component_pose(&target.skeleton, time));
        let figures = [
            figure(&self.source.record.skeleton, &transfer.source, played),
            figure(&target.skeleton, &transfer.target, moved),
        ];
        Ok(Review { misses: self.misses(&result), result, figures })
    }
}

fn figure(skeleton: &Skeleton, stance: &Stance, poses: impl Iterator<Item = Vec<Transform>>) -> Figure {
    let Body { legs, arms, .. } = &stance.body;
    let standing = |index| {
        let (bone, parent) = (skeleton.bone(index), parent_in(&stance.pose, skeleton, index));
        let Transform { translation, rotation, .. } = stance.pose[index.get()];
        let (translation, rotation) =
            (math::local_point(&parent, translation), math::local_rotation(&parent, rotation));
        Bone { rest: Transform { translation, rotation, ..bone.rest }, ..bone.clone() }
    };
    let side = |bone| {
        let is_top = |above, side: usize| {
            legs[side].upper == above || arms[side].is_some_and(|arm| arm.upper == above)
        };
        (0..2).find(|&side| skeleton.lineage(bone).any(|above| is_top(above, side)))
    };
    let facing_forward = |pose: Vec<Transform>| {
        let turn = Transform::rigid(Vec3::ZERO, stance::heading(&stance.body, &pose).conjugate());
        pose.into_iter().map(|bone| turn * bone).collect()
    };
    Figure {
        // A bone under one of scale zero has no local transform.
        skeleton: Skeleton::new(skeleton.indices().map(standing).collect())
            .unwrap_or_else(|_| skeleton.clone()),
        sides: skeleton.indices().map(side).collect(),
        poses: std::iter::once(stance.pose.clone()).chain(poses).map(facing_forward).collect(),
    }
}

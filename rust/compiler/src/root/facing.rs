//! Which way a body faces, told by where its left and right are. A rest pose may face anywhere, or lie down.

use super::rigid::at_rest;
use crate::retarget::Name;
use poseplan::glam::{DVec2, DVec3};
use poseplan::{BoneIndex, Skeleton};

/// Bones closer than this, in centimetres, show no direction.
const APART: f64 = 0.01;

/// The unit vector to the body's left, in the frame of `hips`.
///
/// It joins the nearest pair of left and right bones below the hips. Without one, the rest pose faces +Y.
pub(super) fn left_of(skeleton: &Skeleton, hips: BoneIndex) -> DVec3 {
    let at_rest = |bone: BoneIndex| at_rest(skeleton, bone);
    let below = skeleton.indices().filter_map(|bone| {
        let depth = skeleton.lineage(bone).position(|above| above == hips)?;
        Some((depth, Name::new(&skeleton.bone(bone).name), bone))
    });
    let mut below: Vec<_> = below.filter(|(_, name, _)| name.is_body).collect();
    below.sort_by_key(|(depth, ..)| *depth);
    let across = |(_, name, left): &(usize, Name, BoneIndex)| {
        let partner = Name { side: Some(1), ..name.clone() };
        let (.., right) = below.iter().find(|(_, other, _)| *other == partner)?;
        Some(at_rest(*left).translation - at_rest(*right).translation).filter(|line| line.length() > APART)
    };
    let left = below.iter().filter(|(_, name, _)| name.side == Some(0)).find_map(across);
    at_rest(hips).rotation.conjugate() * left.map_or(DVec3::X, DVec3::normalize)
}

/// In radians from +X. That of a body's left is its yaw from facing +Y.
pub(super) fn bearing(direction: DVec2) -> f64 {
    libm::atan2(direction.y, direction.x)
}

pub(super) fn nearest_quarter_turn(angle: f64) -> f64 {
    std::f64::consts::FRAC_PI_2 * libm::round(angle / std::f64::consts::FRAC_PI_2)
}

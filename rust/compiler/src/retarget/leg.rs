//! Bending one of the target's legs in one frame. Only rotations change.

use super::body::{at, parent_in};
use super::math::{self, FORWARD, LEFT};
use super::transfer::Transfer;
use poseplan::Transform;
use poseplan::glam::{Quat, Vec3};

/// How much the rig's own knee axis counts against the plane of a bent leg. It decides for a straight one.
const HINGE_WEIGHT: f32 = 0.1;
/// Toes have no joint at their tips, so they are taken to be this share of the instep.
const TOE_SHARE: f32 = 0.4;
const MOST_TOE_DEGREES: f32 = 70.0;

/// Moves an ankle by `shift`, as far as the leg reaches, and leaves the foot's rotation as it is.
pub fn shift_ankle(transfer: &Transfer<'_>, side: usize, shift: Vec3, local: &mut [Transform]) {
    let (skeleton, stance) = (transfer.skeleton, &transfer.target);
    let (leg, pose) = (stance.body.legs[side], skeleton.to_component(local.to_vec()));
    let [thigh, shin] = leg.segments(&pose);
    let goal = thigh + shin + shift;
    let hinge = stance.turn(leg.upper, &pose) * stance.facing * -LEFT;
    let normal = thigh.normalize_or_zero().cross(shin.normalize_or_zero());
    let axis = (hinge * HINGE_WEIGHT + normal * normal.dot(hinge).max(0.0)).normalize();

    // The law of cosines, in the plane across the axis.
    let flat = |segment: Vec3| segment.reject_from_normalized(axis).length();
    let product = (goal.length_squared() - thigh.length_squared() - shin.length_squared()) / 2.0;
    let cosine =
        (product - thigh.dot(axis) * shin.dot(axis)) / (flat(thigh) * flat(shin)).max(f32::MIN_POSITIVE);
    let bend = math::about(axis, libm::acosf(cosine.clamp(-1.0, 1.0)) - math::angle_about(axis, thigh, shin));
    let swing = math::swing(thigh + bend * shin, goal);
    for (bone, turn) in [(leg.upper, swing), (leg.lower, bend), (leg.end, (swing * bend).conjugate())] {
        let rotation = turn * pose[bone.get()].rotation;
        local[bone.get()].rotation = math::local_rotation(&parent_in(&pose, skeleton, bone), rotation);
    }
}

/// Keeps a toe in line with its foot, but for the bend that keeps its tip out of the ground.
pub fn rest_toe(transfer: &Transfer<'_>, side: usize, local: &mut [Transform]) {
    let (skeleton, stance) = (transfer.skeleton, &transfer.target);
    let leg = stance.body.legs[side];
    let (Some(toe), Some(instep)) = (leg.toe, leg.instep(&stance.pose)) else { return };
    let pose = skeleton.to_component(local.to_vec());
    let (foot, ahead) =
        (stance.turn(leg.end, &pose), instep.with_z(0.0).normalize_or(stance.facing * FORWARD));
    let height = at(&pose, toe).z - at(&stance.pose, toe).z;
    let room = (height / (instep.length() * TOE_SHARE).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
    let dip = libm::asinf((-(foot * ahead).z).clamp(-1.0, 1.0));
    let bend = (dip - libm::asinf(room)).clamp(0.0, MOST_TOE_DEGREES.to_radians());
    let rotation: Quat = foot * math::about(ahead.cross(Vec3::Z), bend) * stance.pose[toe.get()].rotation;
    local[toe.get()].rotation = math::local_rotation(&parent_in(&pose, skeleton, toe), rotation);
}

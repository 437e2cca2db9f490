//! Rotations through libm, whose results are the same on every platform. glam's trigonometry is the platform's.

use poseplan::Transform;
use poseplan::glam::{Quat, Vec3};

/// A character that faces this way has its left side toward [`LEFT`].
pub const FORWARD: Vec3 = Vec3::Y;
pub const LEFT: Vec3 = Vec3::X;

/// `axis` has unit length.
pub fn about(axis: Vec3, radians: f32) -> Quat {
    let (sin, cos) = libm::sincosf(radians / 2.0);
    Quat::from_vec4((axis * sin).extend(cos))
}

/// In radians, and 0 if either is zero.
pub fn angle(a: Vec3, b: Vec3) -> f32 {
    libm::atan2f(a.cross(b).length(), a.dot(b))
}

/// How far `from` must turn about the unit `axis` to come nearest to `to`.
pub fn angle_about(axis: Vec3, from: Vec3, to: Vec3) -> f32 {
    let [from, to] = [from, to].map(|vector| vector.reject_from_normalized(axis));
    libm::atan2f(from.cross(to).dot(axis), from.dot(to))
}

/// The turn about `axis` that brings `from` nearest to `to`.
pub fn twist(axis: Vec3, from: Vec3, to: Vec3) -> Quat {
    axis.try_normalize().map_or(Quat::IDENTITY, |axis| about(axis, angle_about(axis, from, to)))
}

/// The shortest arc from one direction to another, which adds no twist.
pub fn swing(from: Vec3, to: Vec3) -> Quat {
    let (Some(from), Some(to)) = (from.try_normalize(), to.try_normalize()) else { return Quat::IDENTITY };
    let across = from.cross(to);
    let axis = if across.length() > 1e-6 { across.normalize() } else { from.any_orthonormal_vector() };
    about(axis, angle(from, to))
}

/// Takes the first of `from` to the first of `to`, and the second as near to the second as that allows.
pub fn aim(from: [Vec3; 2], to: [Vec3; 2]) -> Quat {
    let swung = swing(from[0], to[0]);
    twist(to[0], swung * from[1], to[1]) * swung
}

/// A turn as profiles write it: its axis, with its angle in degrees as the length.
pub fn from_degrees(turn: Vec3) -> Quat {
    turn.try_normalize().map_or(Quat::IDENTITY, |axis| about(axis, turn.length().to_radians()))
}

pub fn to_degrees(turn: Quat) -> Vec3 {
    let turn = if turn.w < 0.0 { -turn } else { turn };
    turn.xyz().normalize_or_zero() * (2.0 * libm::atan2f(turn.xyz().length(), turn.w)).to_degrees()
}

/// The local rotation that gives a child of `parent` the component-space `rotation`.
pub fn local_rotation(parent: &Transform, rotation: Quat) -> Quat {
    // A negative scale mirrors its children's rotations, and doing so twice undoes it.
    let mirror = Transform { scale: parent.scale, ..Transform::IDENTITY };
    (mirror * Transform::rigid(Vec3::ZERO, parent.rotation.conjugate() * rotation)).rotation.normalize()
}

/// The local translation that puts a child of `parent` at the component-space `point`.
pub fn local_point(parent: &Transform, point: Vec3) -> Vec3 {
    parent.rotation.conjugate() * (point - parent.translation) / parent.scale
}

/// From 0 to 1 as `share` goes from 0 to 1, level at both ends.
pub fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

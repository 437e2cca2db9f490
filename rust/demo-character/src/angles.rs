//! Rotations in degrees. They use `libm` and glam's scalar `f64` types, so every platform gets the same bits.

use poseplan::glam::{DQuat, DVec3};
use std::f64::consts::TAU;

fn about(axis: DVec3, degrees: f64) -> DQuat {
    let (sin, cos) = libm::sincos(degrees.to_radians() / 2.0);
    DQuat::from_vec4((axis * sin).extend(cos))
}

/// Raises what points forward, and swings forward what hangs down.
pub fn pitch_up(degrees: f64) -> DQuat {
    about(DVec3::X, degrees)
}

/// Tips what points up to the character's left.
pub fn tilt_left(degrees: f64) -> DQuat {
    about(DVec3::Y, degrees)
}

/// Turns what points forward to the character's left.
pub fn turn_left(degrees: f64) -> DQuat {
    about(DVec3::NEG_Z, degrees)
}

/// The rotation for `(lean forward, tilt left, turn left)`.
pub fn attitude(degrees: DVec3) -> DQuat {
    turn_left(degrees.z) * pitch_up(-degrees.x) * tilt_left(degrees.y)
}

/// A cosine of period 1: it peaks where `phase` is whole.
pub fn wave(phase: f64) -> f64 {
    libm::cos(phase * TAU)
}

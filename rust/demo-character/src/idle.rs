//! Standing still, but alive.

use crate::angles::wave;
use crate::posture::Posture;
use crate::rig::Side;
use poseplan::glam::dvec3;

/// One breath, and one shift of weight to each foot.
pub const FRAMES: u32 = 120;

pub fn posture(frame: u32) -> Posture {
    alive(Posture::STANDING, frame)
}

/// Any posture that stands, breathing and shifting its weight.
pub fn alive(mut posture: Posture, frame: u32) -> Posture {
    let phase = f64::from(frame % FRAMES) / f64::from(FRAMES);
    let (breath, on_left) = (wave(phase - 0.4), wave(phase - 0.25));
    posture.shift += dvec3(2.0 * on_left, 0.5 * wave(2.0 * phase), 0.1 * breath);
    posture.pelvis += dvec3(0.0, -1.8 * on_left, 1.5 * wave(phase - 0.3));
    posture.chest += dvec3(-1.3 * breath, wave(phase - 0.3), -wave(phase - 0.4));
    posture.head += dvec3(0.8 * wave(phase - 0.5), -0.6 * on_left, 5.0 * wave(phase - 0.2));
    for (arm, side) in posture.arms.iter_mut().zip(Side::BOTH) {
        arm.swing += 1.5 * wave(phase - 0.9 - 0.08 * side.sign());
        arm.spread += 0.7 * breath + 1.2 * side.sign() * on_left;
        arm.elbow += 2.0 * wave(phase - 0.5);
        arm.grip += 0.03 * wave(phase - 0.6);
    }
    posture
}

//! The numbers of each gait, in frames, centimetres and degrees.

use crate::idle;
use crate::posture::{Arm, Posture};
use poseplan::glam::dvec3;

pub struct Style {
    pub name: &'static str,
    /// In cm/s.
    pub speed: f64,
    /// Two steps. Half of it, and half of `stance`, are whole frames, so that feet land and lift on keys.
    pub cycle: f64,
    /// How long a foot is planted. Under half the cycle, there is a flight.
    pub stance: f64,
    /// How high a full step lifts the sole.
    pub lift: f64,
    /// How far the heel is raised as a foot leaves the ground going forwards.
    pub push_off: f64,
    /// How far the pelvis sinks over a planted foot.
    pub bounce: f64,
    /// For each centimetre that the opposite foot leads by.
    pub arm_swing: f64,
    /// What it starts from and stops in, before breathing.
    pub standing: Posture,
    /// What it moves about.
    pub moving: Posture,
}

impl Style {
    /// The first frame of its idle.
    pub fn idle(&self) -> Posture {
        idle::alive(self.standing, 0)
    }
}

const fn upright(drop: f64, lean: f64, arm: Arm) -> Posture {
    Posture {
        shift: dvec3(0.0, 0.0, -drop),
        pelvis: dvec3(lean * 0.9, 0.0, 0.0),
        chest: dvec3(lean, 0.0, 0.0),
        head: dvec3(lean * 0.4, 0.0, 0.0),
        arms: [arm; 2],
        ..Posture::STANDING
    }
}

pub const WALK: Style = Style {
    name: "walk",
    speed: 150.0,
    cycle: 28.0,
    stance: 16.0,
    lift: 7.0,
    push_off: 45.0,
    bounce: -2.0,
    arm_swing: 0.25,
    standing: Posture::STANDING,
    moving: upright(5.0, 3.0, Arm { swing: -6.0, elbow: 25.0, ..Arm::RELAXED }),
};

pub const JOG: Style = Style {
    name: "jog",
    speed: 400.0,
    cycle: 20.0,
    stance: 6.0,
    lift: 24.0,
    push_off: 50.0,
    bounce: 4.0,
    arm_swing: 0.36,
    standing: Posture::STANDING,
    moving: upright(
        6.5,
        9.0,
        Arm { swing: -6.0, spread: 13.0, twist: 18.0, elbow: 95.0, grip: 0.6, ..Arm::RELAXED },
    ),
};

/// Its feet are where they stand, so that crouching takes no step.
const CROUCHED: Posture = Posture {
    shift: dvec3(0.0, -12.0, -34.0),
    pelvis: dvec3(26.0, 0.0, 0.0),
    chest: dvec3(34.0, 0.0, 0.0),
    head: dvec3(6.0, 0.0, 0.0),
    arms: [Arm { swing: 32.0, spread: 15.0, elbow: 62.0, grip: 0.45, ..Arm::RELAXED }; 2],
    ..Posture::STANDING
};

pub const CROUCH: Style = Style {
    name: "crouch",
    speed: 120.0,
    cycle: 28.0,
    stance: 16.0,
    lift: 7.0,
    push_off: 35.0,
    bounce: -1.5,
    arm_swing: 0.14,
    standing: CROUCHED,
    moving: Posture { shift: dvec3(0.0, -7.0, -30.0), ..CROUCHED },
};

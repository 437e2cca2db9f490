//! A jump in five parts, each of which ends as the next begins.

use super::styles::{CROUCH, WALK};
use crate::actions::Action;
use crate::posture::{Arm, Foot, Posture};
use poseplan::glam::dvec3;

const LANDING_FRAMES: u32 = 10;
const LANDING_HEIGHT: f64 = 150.0;

/// Each foot is `(forward, up, pitch)`.
fn airborne(lean: f64, swing: f64, spread: f64, feet: [(f64, f64, f64); 2]) -> Posture {
    let arm = |swing| Arm { swing, spread, elbow: 50.0, grip: 0.4, ..Arm::RELAXED };
    Posture {
        shift: dvec3(0.0, 0.0, -1.0),
        pelvis: dvec3(lean, 0.0, 0.0),
        chest: dvec3(lean, 0.0, 0.0),
        head: dvec3(lean, 0.0, 0.0),
        arms: [arm(-0.4 * swing), arm(swing)],
        feet: feet.map(|(forward, up, pitch)| Foot { place: dvec3(11.0, forward, up), pitch, toe_out: 8.0 }),
    }
}

fn rising(drift: f64) -> Posture {
    airborne(2.0, 40.0 + drift, 18.0 + drift, [(12.0, 32.0 + drift, -25.0), (-20.0 - drift, 12.0, -45.0)])
}

fn falling(drift: f64) -> Posture {
    airborne(7.0, 15.0 - drift, 48.0 + drift, [(10.0 - drift, 13.0, -18.0), (-12.0 + drift, 18.0, -28.0)])
}

pub fn actions() -> [(&'static str, Action); 4] {
    let tucked = airborne(10.0, 25.0, 34.0, [(12.0, 38.0, -20.0), (-12.0, 30.0, -40.0)]);
    // A capsule leaves the ground at once, so the clip begins with the legs already loaded.
    let loaded = WALK.idle().toward(CROUCH.idle(), 0.3);
    let pushing = airborne(4.0, 25.0, 14.0, [(3.0, 5.0, -30.0), (-6.0, 0.0, -35.0)]);
    [
        ("jump_start", Action(vec![(0, loaded), (3, pushing), (9, rising(0.0))])),
        ("jump_rise", Action(vec![(0, rising(0.0)), (10, rising(4.0)), (20, rising(0.0))])),
        ("jump_apex", Action(vec![(0, rising(0.0)), (6, tucked), (14, falling(0.0))])),
        ("jump_fall", Action(vec![(0, falling(0.0)), (12, falling(7.0)), (24, falling(0.0))])),
    ]
}

/// The legs reach for the ground.
pub fn landing() -> Action {
    let touching = Posture { arms: falling(-18.0).arms, ..WALK.idle().toward(CROUCH.idle(), 0.12) };
    Action(vec![(0, falling(0.0)), (LANDING_FRAMES, touching)])
}

/// Under gravity.
pub fn height_to_fall(frame: u32) -> f64 {
    const GRAVITY: f64 = 980.0;
    let (time, length) = (crate::seconds(frame), crate::seconds(LANDING_FRAMES));
    (length - time) * (LANDING_HEIGHT / length + GRAVITY / 2.0 * time)
}

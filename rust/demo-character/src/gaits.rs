//! The numbers of each gait.

use crate::gait::{Footwork, Gait, Swing, Trunk};
use crate::posture::Arm;

/// The body vaults over a nearly straight leg, so it is highest in mid-stance.
pub const WALK: Gait = Gait {
    frames: 32,
    speed: 130.0,
    feet: Footwork {
        stance: 0.6,
        landing: 32.5,
        outward: 7.0,
        toe_out: 6.0,
        forward: &[(0.67, -47.0), (0.78, -16.0), (0.88, 19.5), (0.96, 34.6)],
        follow_through: 0.6,
        lift: &[(0.69, 6.0), (0.82, 3.0), (0.95, 1.6)],
        pitch: &[
            (0.0, 20.0),
            (0.11, 0.0),
            (0.32, 0.0),
            (0.42, -4.5),
            (0.5, -17.0),
            (0.6, -57.0),
            (0.66, -70.0),
            (0.78, -32.0),
            (0.9, 5.0),
            (1.0, 20.0),
        ],
    },
    trunk: Trunk {
        crouch: 2.48,
        lean: 3.0,
        bob: Swing { amount: 1.55, peak: 0.262 },
        nod: Swing { amount: 0.7, peak: 0.1 },
        sway: Swing { amount: 2.0, peak: 0.28 },
        pelvis_tilt: Swing { amount: 3.0, peak: 0.65 },
        pelvis_turn: Swing { amount: 6.0, peak: 0.5 },
        chest_turn: Swing { amount: 5.0, peak: 0.0 },
    },
    arm: Arm { swing: -6.0, elbow: 25.0, ..Arm::RELAXED },
    arm_swing: Swing { amount: 17.0, peak: 0.5 },
    elbow_swing: Swing { amount: 12.0, peak: 0.55 },
};

/// The body bounces on a bent leg, so it is lowest in mid-stance and highest in flight.
pub const RUN: Gait = Gait {
    frames: 22,
    speed: 375.0,
    feet: Footwork {
        stance: 0.29,
        landing: 25.0,
        outward: 5.5,
        toe_out: 4.0,
        forward: &[(0.42, -72.0), (0.55, -59.0), (0.68, -26.0), (0.8, 12.0), (0.92, 32.0)],
        follow_through: 0.75,
        lift: &[(0.37, 11.0), (0.53, 29.0), (0.68, 19.0), (0.8, 11.5), (0.92, 7.0)],
        pitch: &[
            (0.0, 9.0),
            (0.06, 0.0),
            (0.13, 0.0),
            (0.21, -17.0),
            (0.29, -54.0),
            (0.42, -95.0),
            (0.54, -108.0),
            (0.68, -68.0),
            (0.8, -27.0),
            (0.92, 6.0),
            (1.0, 9.0),
        ],
    },
    trunk: Trunk {
        crouch: 5.5,
        lean: 10.0,
        bob: Swing { amount: 3.3, peak: 0.395 },
        nod: Swing { amount: 1.5, peak: 0.16 },
        sway: Swing { amount: 1.2, peak: 0.16 },
        pelvis_tilt: Swing { amount: 4.0, peak: 0.62 },
        pelvis_turn: Swing { amount: 7.0, peak: 0.38 },
        chest_turn: Swing { amount: 12.0, peak: 0.88 },
    },
    arm: Arm { swing: -6.0, spread: 13.0, twist: 18.0, elbow: 98.0, palm_down: 15.0, wrist: 5.0, grip: 0.62 },
    arm_swing: Swing { amount: 36.0, peak: 0.38 },
    elbow_swing: Swing { amount: 15.0, peak: 0.41 },
};

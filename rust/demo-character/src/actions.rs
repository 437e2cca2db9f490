//! Clips that play once, as key postures.

use crate::curve;
use crate::posture::{Arm, Foot, Posture};
use poseplan::glam::dvec3;

pub const STRIKE_FRAME: u32 = 14;

/// Postures by frame, starting at frame 0.
pub struct Action(pub Vec<(u32, Posture)>);

impl Action {
    /// One posture, for a second.
    pub fn held(posture: Posture) -> Self {
        Self(vec![(0, posture), (crate::FRAME_RATE, posture)])
    }

    pub fn frames(&self) -> u32 {
        self.0.last().map_or(0, |&(frame, _)| frame)
    }

    pub fn posture(&self, frame: u32) -> Posture {
        let mut keys = self.0.clone();
        let keys: Vec<_> = keys.iter_mut().map(|(at, key)| (f64::from(*at), key.numbers())).collect();
        let mut posture = Posture::STANDING;
        for (index, number) in posture.numbers().into_iter().enumerate() {
            let track: Vec<_> = keys.iter().map(|(at, numbers)| (*at, *numbers[index])).collect();
            *number = curve::through(&track, f64::from(frame));
        }
        posture
    }
}

const fn sword_arm(swing: f64, spread: f64, twist: f64, elbow: f64, wrist: f64) -> Arm {
    Arm { swing, spread, twist, elbow, palm_down: 10.0, wrist, grip: 0.95 }
}

const fn free_arm(swing: f64, spread: f64, twist: f64, elbow: f64) -> Arm {
    Arm { swing, spread, twist, elbow, grip: 0.5, ..Arm::RELAXED }
}

/// A diagonal cut from above the right shoulder to the left hip. The hips lead, then the chest, the arm and the wrist.
pub fn attack() -> Action {
    let (front, rear) = (Foot::flat(13.0, 20.0, 4.0), Foot::flat(15.0, -24.0, 24.0));
    let guard = Posture {
        shift: dvec3(0.0, 0.0, -6.5),
        pelvis: dvec3(4.0, 0.0, -14.0),
        chest: dvec3(7.0, 0.0, -8.0),
        head: dvec3(3.0, 0.0, 0.0),
        arms: [free_arm(20.0, 16.0, 28.0, 98.0), sword_arm(22.0, 16.0, 10.0, 82.0, 25.0)],
        feet: [front, rear],
    };
    let wound_up = Posture {
        shift: dvec3(-3.0, -7.0, -6.0),
        pelvis: dvec3(0.0, 0.0, -28.0),
        chest: dvec3(-7.0, 5.0, -50.0),
        head: dvec3(2.0, 0.0, -8.0),
        arms: [free_arm(62.0, 28.0, 35.0, 48.0), sword_arm(118.0, 52.0, 8.0, 98.0, -8.0)],
        ..guard
    };
    let unwinding = Posture {
        shift: dvec3(-1.0, 1.0, -7.5),
        pelvis: dvec3(4.0, 0.0, -8.0),
        chest: dvec3(2.0, 8.0, -24.0),
        head: dvec3(3.0, 1.0, -3.0),
        arms: [free_arm(38.0, 30.0, 28.0, 62.0), sword_arm(128.0, 40.0, 5.0, 80.0, -10.0)],
        feet: [front, Foot { pitch: -6.0, ..rear }],
    };
    let strike = Posture {
        shift: dvec3(1.5, 8.0, -10.5),
        pelvis: dvec3(9.0, 0.0, 8.0),
        chest: dvec3(16.0, 7.0, 16.0),
        head: dvec3(6.0, 2.0, 2.0),
        arms: [free_arm(0.0, 26.0, 18.0, 78.0), sword_arm(104.0, 16.0, 16.0, 20.0, 30.0)],
        feet: [front, Foot { pitch: -22.0, ..rear }],
    };
    let followed_through = Posture {
        shift: dvec3(3.0, 11.0, -13.0),
        pelvis: dvec3(13.0, 0.0, 16.0),
        chest: dvec3(27.0, 0.0, 38.0),
        head: dvec3(11.0, 0.0, 9.0),
        arms: [free_arm(-28.0, 24.0, 10.0, 70.0), sword_arm(56.0, -16.0, 45.0, 18.0, 40.0)],
        feet: [front, Foot { pitch: -32.0, ..rear }],
    };
    let settled = Posture {
        shift: dvec3(2.5, 9.5, -12.0),
        chest: dvec3(24.0, -1.0, 36.0),
        arms: [free_arm(-24.0, 22.0, 12.0, 72.0), sword_arm(46.0, -14.0, 48.0, 32.0, 36.0)],
        feet: [front, Foot { pitch: -27.0, ..rear }],
        ..followed_through
    };
    Action(vec![
        (0, guard),
        (8, wound_up),
        (STRIKE_FRAME - 3, unwinding),
        (STRIKE_FRAME, strike),
        (STRIKE_FRAME + 2, followed_through),
        (20, settled),
        (32, guard),
    ])
}

/// A blow to the chest. The pelvis and legs hold still, so that adding it to a gait leaves the feet planted.
pub fn hit() -> Action {
    let standing = Posture::STANDING;
    let thrown = |swing, spread, elbow| Arm { swing, spread, elbow, grip: 0.45, ..Arm::RELAXED };
    let struck = Posture {
        chest: dvec3(-15.0, -3.0, -9.0),
        // The head is left behind at first, then whips back.
        head: dvec3(9.0, 2.0, 0.0),
        arms: [thrown(4.0, 15.0, 34.0), thrown(2.0, 17.0, 38.0)],
        ..standing
    };
    let reeling = Posture {
        chest: dvec3(-19.0, -5.0, -14.0),
        head: dvec3(-19.0, -6.0, -13.0),
        arms: [thrown(6.0, 21.0, 54.0), thrown(0.0, 25.0, 62.0)],
        ..standing
    };
    let rebounding = Posture {
        chest: dvec3(5.0, 1.0, 2.0),
        head: dvec3(7.0, 0.0, -2.0),
        arms: [thrown(0.0, 11.0, 28.0), thrown(-1.0, 12.0, 32.0)],
        ..standing
    };
    Action(vec![(0, standing), (2, struck), (4, reeling), (10, rebounding), (15, standing)])
}

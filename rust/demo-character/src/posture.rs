//! A pose in an animator's terms: degrees and centimetres, all zero in the neutral stance.

use poseplan::glam::{DVec3, dvec3};

/// The whole body. Attitudes are `(lean forward, tilt left, turn left)`, each against the ground and not against the
/// part below it, so a head stays level unless told otherwise.
#[derive(Clone, Copy)]
pub struct Posture {
    /// How far the pelvis is from where straight legs would hold it.
    pub shift: DVec3,
    pub pelvis: DVec3,
    pub chest: DVec3,
    pub head: DVec3,
    /// Left, then right.
    pub arms: [Arm; 2],
    /// Left, then right. The legs follow by IK.
    pub feet: [Foot; 2],
}

/// An arm, against the chest. The same numbers give mirror images on the two sides.
#[derive(Clone, Copy)]
pub struct Arm {
    /// Forward and up from hanging.
    pub swing: f64,
    /// Out to the side.
    pub spread: f64,
    /// About the upper arm, bringing a bent forearm toward the body.
    pub twist: f64,
    pub elbow: f64,
    /// About the forearm, turning the palm down.
    pub palm_down: f64,
    /// Toward the little finger, which lines a blade up with the forearm.
    pub wrist: f64,
    /// From 0, a flat hand, to 1, a fist.
    pub grip: f64,
}

/// A foot. The same numbers give mirror images on the two sides.
#[derive(Clone, Copy)]
pub struct Foot {
    /// `(outward, forward, up)` to the sole under the ankle, before any pitch.
    pub place: DVec3,
    /// Positive rocks back on the heel; negative rises on the ball.
    pub pitch: f64,
    pub toe_out: f64,
}

impl Arm {
    pub const RELAXED: Self =
        Self { swing: -3.0, spread: 8.0, twist: 12.0, elbow: 17.0, palm_down: 10.0, wrist: 3.0, grip: 0.3 };
}

impl Foot {
    pub const fn flat(outward: f64, forward: f64, toe_out: f64) -> Self {
        Self { place: dvec3(outward, forward, 0.0), pitch: 0.0, toe_out }
    }
}

impl Posture {
    /// The rest pose. Knees and elbows are a little bent, which tells an IK solver which way they go.
    pub const A_POSE: Self = Self {
        shift: dvec3(0.0, 0.0, -0.2),
        pelvis: DVec3::ZERO,
        chest: DVec3::ZERO,
        head: DVec3::ZERO,
        arms: [Arm {
            swing: 0.0,
            spread: 42.0,
            twist: 0.0,
            elbow: 20.0,
            palm_down: 0.0,
            wrist: 0.0,
            grip: 0.12,
        }; 2],
        feet: [Foot::flat(12.0, -1.0, 4.0); 2],
    };

    /// Standing at ease.
    pub const STANDING: Self = Self {
        shift: dvec3(0.0, 1.5, -0.65),
        pelvis: dvec3(1.0, 0.0, 0.0),
        chest: dvec3(1.5, 0.0, 0.0),
        head: dvec3(2.0, 0.0, 0.0),
        arms: [Arm::RELAXED; 2],
        feet: [Foot::flat(12.0, 2.0, 8.0), Foot::flat(12.5, -3.0, 13.0)],
    };

    /// `share` of the way to `other`, number by number.
    pub fn toward(mut self, mut other: Self, share: f64) -> Self {
        self.numbers()
            .into_iter()
            .zip(other.numbers())
            .for_each(|(own, other)| *own += (*other - *own) * share);
        self
    }

    /// Every number, so that postures can be interpolated one number at a time.
    pub fn numbers(&mut self) -> Vec<&mut f64> {
        let Self { shift, pelvis, chest, head, arms, feet } = self;
        let mut numbers = Vec::new();
        for vector in [shift, pelvis, chest, head] {
            numbers.extend(vector.as_mut());
        }
        for Arm { swing, spread, twist, elbow, palm_down, wrist, grip } in arms {
            numbers.extend([swing, spread, twist, elbow, palm_down, wrist, grip]);
        }
        for Foot { place, pitch, toe_out } in feet {
            numbers.extend(place.as_mut().iter_mut().chain([pitch, toe_out]));
        }
        numbers
    }
}

//! Where the root goes. Times are in frames, and a path goes on beyond both ends of its clip.

use crate::angles::turn_left;
use crate::{FRAME_RATE, curve};
use poseplan::glam::{DQuat, DVec2, DVec3};

/// Frames between standing and full speed, at the even acceleration of a character's capsule.
pub const RAMP: f64 = 10.0;
/// Frames that a turn in place takes.
pub const TURN: f64 = 22.0;

/// Velocities are in cm/s. That of a pivot is the one it leaves with.
#[derive(Clone, Copy)]
pub enum Path {
    Cycle { velocity: DVec2 },
    Start { velocity: DVec2 },
    Stop { velocity: DVec2, at: f64 },
    Pivot { velocity: DVec2, at: f64 },
    Turn { degrees_left: f64 },
}

impl Path {
    pub fn position(self, frame: f64) -> DVec3 {
        let from_rest = |frames: f64| {
            let rising = frames.clamp(0.0, RAMP);
            rising * rising / (2.0 * RAMP) + (frames - RAMP).max(0.0)
        };
        let moved = match self {
            Self::Cycle { velocity } => velocity * frame,
            Self::Start { velocity } => velocity * from_rest(frame),
            Self::Stop { velocity, at } => velocity * (from_rest(at) - from_rest(at - frame)),
            Self::Pivot { velocity, at } => velocity * (from_rest((frame - at).abs()) - from_rest(at)),
            Self::Turn { .. } => DVec2::ZERO,
        };
        (moved / f64::from(FRAME_RATE)).extend(0.0)
    }

    pub fn degrees_left(self, frame: f64) -> f64 {
        let Self::Turn { degrees_left } = self else { return 0.0 };
        curve::through(&[(0.0, 0.0), (TURN, degrees_left)], frame)
    }

    pub fn rotation(self, frame: f64) -> DQuat {
        turn_left(self.degrees_left(frame))
    }

    /// The mean over `frames` either side of `frame`.
    pub fn velocity(self, frame: f64, frames: f64) -> DVec3 {
        (self.position(frame + frames) - self.position(frame - frames)) * f64::from(FRAME_RATE)
            / (2.0 * frames)
    }

    /// How far the body is into its gait: 0 is the idle pose.
    pub fn effort(self, frame: f64) -> f64 {
        match self {
            Self::Cycle { .. } | Self::Pivot { .. } => 1.0,
            Self::Start { .. } => curve::through(&[(0.0, 0.0), (RAMP * 0.8, 1.0)], frame),
            Self::Stop { at, .. } => curve::through(&[(at - 4.0, 1.0), (at + 12.0, 0.0)], frame),
            Self::Turn { .. } => 0.0,
        }
    }
}

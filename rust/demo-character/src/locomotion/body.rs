//! The body over its footsteps: it leans into a change of speed, swings its arms, and sinks for its legs to reach.

use super::footsteps::{Footsteps, strafe_degrees};
use super::path::{Path, RAMP};
use super::styles::Style;
use crate::angles::{turn_left, wave};
use crate::posture::Posture;
use crate::rig::{CALF_LENGTH, Side, THIGH_LENGTH};
use crate::{FRAME_RATE, solve};
use poseplan::glam::{DVec3, dvec3};

/// A leg is never straighter than this, so its knee always knows which way to bend.
const REACH: f64 = 0.9985 * (THIGH_LENGTH + CALF_LENGTH);
/// The pelvis starts to sink this many frames before a leg needs it to.
const SINKING: i32 = 5;
/// Degrees of lean for each cm/s² of acceleration.
const LEAN: f64 = 0.012;
/// How many frames the eyes and chest are ahead of a turn.
const LOOK_AHEAD: f64 = 4.0;

pub struct Performance<'a> {
    style: &'a Style,
    path: Path,
    feet: [Footsteps<'a>; 2],
}

impl<'a> Performance<'a> {
    pub fn new(style: &'a Style, path: Path, frames: f64) -> Self {
        Self { style, path, feet: Side::BOTH.map(|side| Footsteps::plan(style, path, side, frames)) }
    }

    pub fn posture(&self, frame: f64) -> Posture {
        let mut posture = self.unsunk(frame);
        let needed = |offset: i32| {
            let fade = 0.5 + 0.5 * wave(f64::from(offset) / f64::from(2 * SINKING));
            fade * overreach(&self.unsunk(frame + f64::from(offset)))
        };
        posture.shift.z -= (-SINKING..=SINKING).map(needed).fold(0.0, f64::max);
        posture
    }

    fn unsunk(&self, frame: f64) -> Posture {
        let (style, path) = (self.style, self.path);
        let effort = path.effort(frame);
        let mut posture = style.idle().toward(style.moving, effort);
        posture.feet = [0, 1].map(|side| self.feet[side].foot(frame));

        let strafe = strafe_degrees(style, path, frame);
        let [left, right] = Side::BOTH.map(|side| side.point(posture.feet[side as usize].place));
        let left_lead = (left - right).dot(turn_left(strafe) * DVec3::Y) * effort;
        let [on_left, on_right] = [0, 1].map(|side| self.feet[side].load(frame) * effort);
        let push = (path.velocity(frame + 2.0, RAMP / 4.0) - path.velocity(frame - 2.0, RAMP / 4.0))
            * (f64::from(FRAME_RATE) / 4.0 * LEAN * effort);
        // Going backwards, the trunk comes upright.
        let backing = (path.velocity(frame, RAMP / 2.0).y / style.speed).min(0.0) * effort;
        let lean = dvec3(push.y + 4.0 * backing, push.x, 0.0);
        let turning = path.degrees_left(frame + LOOK_AHEAD) - path.degrees_left(frame);
        let turning = turning * (frame / LOOK_AHEAD).clamp(0.0, 1.0);

        let sway = turn_left(strafe) * DVec3::X * 1.5 * (on_left - on_right);
        let drop = style.bounce * (on_left + on_right) + 0.4 * push.length() + 0.08 * turning.abs();
        posture.shift += sway + 0.3 * push - DVec3::Z * drop;
        posture.pelvis += 0.6 * lean + dvec3(0.0, 2.0 * (on_right - on_left), strafe - 0.07 * left_lead);
        posture.chest += lean + DVec3::Z * (0.2 * strafe + 0.07 * left_lead + 0.5 * turning);
        posture.head += 0.3 * lean + DVec3::Z * turning;
        for (arm, side) in posture.arms.iter_mut().zip(Side::BOTH) {
            let swing = -side.sign() * left_lead * style.arm_swing * (1.0 - strafe.abs() / 120.0);
            arm.swing += swing;
            arm.elbow += 0.4 * swing;
            arm.spread += 0.08 * strafe.abs();
        }
        posture
    }
}

/// How far the pelvis must sink for both feet to be in reach.
fn overreach(posture: &Posture) -> f64 {
    let excess = Side::BOTH.map(|side| {
        let leg = solve::hip(posture, side) - solve::ankle(posture, side);
        leg.z - (REACH * REACH - leg.truncate().length_squared()).max(0.0).sqrt()
    });
    excess[0].max(excess[1]).max(0.0)
}

//! The root motion's turn about the vertical.

use super::settle::end_of;
use super::{Motion, greatest};
use crate::root::twist;
use poseplan::glam::DVec2;

/// A root that stays within this many degrees of its last yaw does not turn.
const SWAY_DEGREES: f64 = 5.0;

impl Motion {
    /// The yaw less the last yaw, in degrees. It is 0 from the end of the turn.
    pub fn root_yaw(&self) -> Vec<f64> {
        let (yaws, end) = self.turn();
        // What drifts after the end is shared out before it, so that the curve neither jumps nor loses any.
        let less_drift = |(frame, yaw): (usize, &f64)| {
            if frame < end { yaw - yaws[end] * frame as f64 / end as f64 } else { 0.0 }
        };
        yaws.iter().enumerate().map(less_drift).collect()
    }

    /// 1 before the end of the turn, and 0 from then.
    pub fn turning(&self) -> Vec<f64> {
        let (_, end) = self.turn();
        (0..=self.frames.last).map(|frame| f64::from(frame < end)).collect()
    }

    /// The yaws less the last, and the frame at which the turn is complete.
    fn turn(&self) -> (Vec<f64>, usize) {
        let turned = self.root.windows(2).map(|pair| twist(pair[1].rotation * pair[0].rotation.conjugate()));
        let steps: Vec<DVec2> = turned.map(|radians| DVec2::X * radians.to_degrees()).collect();
        let mut yaws = vec![0.0; self.root.len()];
        for (frame, step) in steps.iter().enumerate().rev() {
            yaws[frame] = yaws[frame + 1] - step.x;
        }
        let turns = greatest(yaws.iter().map(|yaw| yaw.abs())) > SWAY_DEGREES;
        (yaws, if turns { end_of(self.frames, &steps) } else { 0 })
    }
}

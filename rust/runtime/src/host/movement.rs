//! How a character movement component slows and turns, from which its stops and pivots are predicted.

use glam::DVec2;

/// The owner's movement settings, in centimetres and seconds. The default is an owner that never brakes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    /// The speed to which its present input will bring it.
    pub top_speed: f64,
    /// The share of its velocity that turns toward its input in a second.
    pub friction: f64,
    /// The share of its velocity that it loses in a second with no input, with any factor already applied.
    pub braking_friction: f64,
    /// The speed that it loses in a second beside that.
    pub braking: f64,
    /// Downward.
    pub gravity: f64,
    /// The time from one move to the next. A mover stops sooner in long steps than in short ones.
    pub step: f64,
}

impl Default for Movement {
    fn default() -> Self {
        Self {
            top_speed: 0.0,
            friction: 0.0,
            braking_friction: 0.0,
            braking: 0.0,
            gravity: 980.0,
            step: 1.0 / 60.0,
        }
    }
}

/// Below this, a mover that has a braking deceleration stops dead.
pub(crate) const STOP_SPEED: f64 = 10.0;
const LONGEST_BRAKING_STEP: f64 = 1.0 / 33.0;
/// What is predicted for a mover that would never stop.
const FARTHEST: f64 = 100_000.0;
const MOST_PIVOT_STEPS: usize = 512;

impl Movement {
    pub(crate) fn usable_step(&self) -> f64 {
        if self.step > 0.0 { self.step.clamp(0.002, 0.25) } else { Self::default().step }
    }

    /// One step of braking takes a speed `v` to `kept × v − lost`.
    pub(crate) fn braking_step(&self) -> (f64, f64) {
        let (mut remaining, mut kept, mut lost) = (self.usable_step(), 1.0, 0.0);
        while remaining > 0.0 {
            let is_cut = remaining > LONGEST_BRAKING_STEP && self.braking_friction > 0.0;
            let part = if is_cut { LONGEST_BRAKING_STEP.min(remaining / 2.0) } else { remaining };
            let factor = (1.0 - self.braking_friction * part).clamp(0.0, 1.0);
            (kept, lost) = (kept * factor, lost * factor + self.braking.max(0.0) * part);
            remaining -= part;
        }
        (kept, lost)
    }

    /// How far it goes from this speed with no input.
    pub fn stop_distance(&self, speed: f64) -> f64 {
        if speed <= STOP_SPEED {
            return 0.0;
        }
        let (kept, lost) = self.braking_step();
        let sum_of_speeds = if kept == 0.0 {
            0.0
        } else if kept < 1.0 - 1e-7 {
            // With this added, the speeds are a geometric series.
            let shift = lost / (1.0 - kept);
            let steps = libm::floor(libm::log((STOP_SPEED + shift) / (speed + shift)) / libm::log(kept));
            (speed + shift) * kept * (1.0 - libm::pow(kept, steps)) / (1.0 - kept) - shift * steps
        } else if lost > 0.0 {
            let steps = libm::floor((speed - STOP_SPEED) / lost);
            steps * (speed - lost * (steps + 1.0) / 2.0)
        } else {
            f64::INFINITY
        };
        (sum_of_speeds * self.usable_step()).clamp(0.0, FARTHEST)
    }

    /// How much farther it goes against its acceleration before it turns back. 0 if it is not going against it.
    pub fn pivot_distance(&self, mut velocity: DVec2, acceleration: DVec2) -> f64 {
        let Some(input) = acceleration.try_normalize() else { return 0.0 };
        let (step, mut distance) = (self.usable_step(), 0.0);
        let grip = (self.friction * step).clamp(0.0, 1.0);
        for _ in 0..MOST_PIVOT_STEPS {
            velocity += (input * velocity.length() - velocity) * grip + acceleration * step;
            let against = -velocity.dot(input);
            if against.is_nan() || against <= 0.0 {
                break;
            }
            distance += against * step;
        }
        distance.min(FARTHEST)
    }
}

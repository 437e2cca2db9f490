//! A variable on a spring, by integrating its equation of motion.

use poseplan::glam::DVec2;

const LONGEST_SLICE: f64 = 1.0 / 4096.0;

#[derive(Default)]
pub struct Spring {
    pub target: f64,
    /// Its value and velocity.
    motion: DVec2,
}

impl Spring {
    pub fn value(&self) -> f64 {
        self.motion.x
    }

    /// Runge and Kutta's method of the fourth order.
    pub fn advance(&mut self, [frequency, damping]: [f64; 2], seconds: f64) {
        let (natural, target) = (frequency * std::f64::consts::TAU, self.target);
        let slope =
            |at: DVec2| DVec2::new(at.y, natural * (natural * (target - at.x) - 2.0 * damping * at.y));
        let slices = (seconds / LONGEST_SLICE).ceil();
        for _ in 0..slices as usize {
            let (at, slice) = (self.motion, seconds / slices);
            let first = slope(at);
            let second = slope(at + first * slice / 2.0);
            let third = slope(at + second * slice / 2.0);
            self.motion += (first + 2.0 * (second + third) + slope(at + third * slice)) * slice / 6.0;
        }
    }
}

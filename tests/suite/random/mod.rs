//! Seeded rigs, clips, plans and inputs.

pub mod case;
pub mod clips;
mod cues;
pub mod plans;
pub mod rigs;
pub mod setting;
mod text;

use fastrand::Rng;
use poseplan::glam::{DQuat, Quat, Vec3};

/// `a × b`. Cases must be the same on every processor, and `Quat`'s own product is not.
pub fn product(a: Quat, b: Quat) -> Quat {
    (a.as_dquat() * b.as_dquat()).as_quat()
}

/// The draws that the generators share.
pub trait Draw {
    fn chance(&mut self, probability: f64) -> bool;
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T;
    /// Each part within ±`size`.
    fn vector(&mut self, size: f32) -> Vec3;
    /// A turn about any axis, of up to `radians`.
    fn turn(&mut self, radians: f32) -> Quat;
    fn maybe<T>(&mut self, probability: f64, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.chance(probability).then(|| make(self))
    }
}

impl Draw for Rng {
    fn chance(&mut self, probability: f64) -> bool {
        self.f64() < probability
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.usize(..choices.len())]
    }

    fn vector(&mut self, size: f32) -> Vec3 {
        (Vec3::new(self.f32(), self.f32(), self.f32()) * 2.0 - 1.0) * size
    }

    fn turn(&mut self, radians: f32) -> Quat {
        DQuat::from_scaled_axis((self.vector(1.0).normalize() * self.f32() * radians).as_dvec3()).as_quat()
    }
}

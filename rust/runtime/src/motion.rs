//! A rigid movement, in arithmetic that gives the same bits on every processor.
//!
//! glam's `f64` types are scalar and fuse nothing, whereas its `Quat` sums in an order that depends on the SIMD unit.

use crate::Transform;
use glam::{DQuat, DVec3};
use std::ops::Mul;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Motion {
    pub translation: DVec3,
    pub rotation: DQuat,
}

impl Motion {
    pub const STILL: Self = Self { translation: DVec3::ZERO, rotation: DQuat::IDENTITY };

    /// Without its scale.
    pub fn of(transform: &Transform) -> Self {
        let rotation = transform.rotation.as_dquat().normalize();
        Self { translation: transform.translation.as_dvec3(), rotation }
    }

    pub fn to_transform(self) -> Transform {
        Transform::rigid(self.translation.as_vec3(), self.rotation.as_quat())
    }

    pub fn inverse(self) -> Self {
        let rotation = self.rotation.conjugate();
        Self { translation: rotation * -self.translation, rotation }
    }

    /// Done `times` over, in time that grows only with the number's length.
    pub fn repeated(mut self, mut times: i64) -> Self {
        if times == 1 {
            return self;
        }
        let mut total = Self::STILL;
        while times > 0 {
            self.rotation = self.rotation.normalize();
            if times % 2 == 1 {
                total = total * self;
            }
            (self, times) = (self * self, times / 2);
        }
        total
    }
}

/// The first, and then the second in the frame where that ends.
impl Mul for Motion {
    type Output = Self;

    #[inline]
    fn mul(self, next: Self) -> Self {
        Self {
            translation: self.translation + self.rotation * next.translation,
            rotation: self.rotation * next.rotation,
        }
    }
}

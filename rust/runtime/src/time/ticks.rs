//! The unit of time.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use std::ops::{Add, Sub};

/// A time or a duration in 1/705,600,000 s, which divides a frame at every common rate exactly.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable, Serialize, Deserialize,
)]
#[repr(transparent)]
pub struct Ticks(pub i64);

impl Ticks {
    /// No time.
    pub const ZERO: Self = Self(0);
    /// One second.
    pub const SECOND: Self = Self(705_600_000);

    /// The nearest tick. It saturates, and NaN gives zero.
    #[inline]
    pub fn from_seconds(seconds: f64) -> Self {
        Self((seconds * Self::SECOND.0 as f64 + 0.5f64.copysign(seconds)) as i64)
    }

    /// As [`Self::from_seconds`], but a whole frame or millisecond that `f32` could only come close to is restored.
    #[inline]
    pub fn from_f32_seconds(seconds: f32) -> Self {
        const GRID_PER_SECOND: f64 = 18_000.0;
        let given = f64::from(seconds);
        let on_grid = (given * GRID_PER_SECOND).round() / GRID_PER_SECOND;
        let is_rounding = (on_grid - given).abs() <= given.abs() * f64::from(f32::EPSILON);
        Self::from_seconds(if is_rounding { on_grid } else { given })
    }

    /// In seconds.
    #[inline]
    pub fn seconds(self) -> f64 {
        self.0 as f64 / Self::SECOND.0 as f64
    }
}

impl Add for Ticks {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Ticks {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn single_precision_frames_are_restored() {
        for fps in [24, 25, 30, 60, 90, 120, 144, 240] {
            assert_eq!(Ticks::from_f32_seconds(1.0 / fps as f32).0 * fps, Ticks::SECOND.0);
        }
        assert_eq!(Ticks::from_f32_seconds(1.0 / 1024.0), Ticks(689_063));
    }
}

//! A frame's duration, checked before it reaches update.

use crate::{Ticks, limits};

/// How far an update moves time: zero or more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Step(Ticks);

/// A step that is negative, not a number, or too long.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("a step must be from 0 to {} seconds, not {}", limits::STEP_SECONDS, .0)]
pub struct InvalidStep(pub f64);

impl Step {
    /// Applies inputs and fires start events, but advances no clock.
    pub const ZERO: Self = Self(Ticks::ZERO);

    /// A step of this many seconds.
    pub fn from_seconds(seconds: f64) -> Result<Self, InvalidStep> {
        let is_valid = (0.0..=limits::STEP_SECONDS).contains(&seconds);
        is_valid.then(|| Self(Ticks::from_seconds(seconds))).ok_or(InvalidStep(seconds))
    }

    /// For engines that keep time in `f32`: `1.0 / 60.0` is taken as exactly one sixtieth.
    pub fn from_f32_seconds(seconds: f32) -> Result<Self, InvalidStep> {
        Self::from_seconds(seconds.into()).map(|_| Self(Ticks::from_f32_seconds(seconds)))
    }

    /// A step of this many ticks.
    pub fn from_ticks(ticks: Ticks) -> Result<Self, InvalidStep> {
        Self::from_seconds(ticks.seconds()).map(|_| Self(ticks))
    }

    /// Its length.
    #[inline]
    pub fn ticks(self) -> Ticks {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_that_cannot_be_taken_are_refused() {
        for seconds in [-1e-12, f64::NAN, f64::INFINITY, 2e6] {
            assert!(Step::from_seconds(seconds).is_err(), "{seconds}");
        }
        assert_eq!(Step::from_ticks(Ticks(-1)).map_err(|_| ()), Err(()));
        assert_eq!(Step::from_seconds(-0.0), Ok(Step::ZERO));
    }
}

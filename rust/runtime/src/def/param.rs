//! Parameters, and the other named numbers that expressions read.

use super::ParamValue;
use crate::portable::{max, min};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ParamDef {
    pub name: String,
    pub default: ParamValue,
    #[serde(default, skip_serializing_if = "is_default")]
    pub info: ParamInfo,
    /// Inputs come before all others.
    #[serde(default, skip_serializing_if = "is_default")]
    pub role: ParamRole,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl ParamDef {
    pub fn new(name: impl Into<String>, default: ParamValue) -> Self {
        Self { name: name.into(), default, info: ParamInfo::default(), role: ParamRole::Input }
    }
}

/// What a plan says about a parameter beside its default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ParamInfo {
    /// What a parameter that holds one number means by it.
    pub scalar: Scalar,
    /// The least and most that it takes. A value outside is clamped.
    pub range: Option<[f32; 2]>,
    /// For people, such as `cm/s`.
    pub unit: String,
    /// For people.
    pub description: String,
}

/// Each of these is held as a [`ParamValue::Float`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Scalar {
    /// Any number.
    #[default]
    Float,
    /// Rounded to the nearest.
    Integer,
    /// 1 for any value but 0.
    Bool,
    /// A position among these names, rounded and clamped.
    Enum(Vec<String>),
}

impl ParamInfo {
    /// Whether [`Self::admit`] can change anything.
    pub(crate) fn restricts(&self) -> bool {
        self.range.is_some() || self.scalar != Scalar::Float
    }

    /// The nearest value that the parameter can have.
    pub fn admit(&self, value: f32) -> f32 {
        let value = match &self.scalar {
            Scalar::Float => value,
            Scalar::Integer => libm::roundf(value),
            Scalar::Bool => f32::from(value != 0.0),
            Scalar::Enum(names) => max(0.0, min(names.len() as f32 - 1.0, libm::roundf(value))),
        };
        self.range.map_or(value, |[least, most]| max(least, min(most, value)))
    }
}

/// Who sets it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum ParamRole {
    /// The game.
    #[default]
    Input,
    /// The plan. Its four numbers are its value, its velocity, its target and nothing.
    Variable(Option<Spring>),
    /// Each update, for the next, from the curve of this name.
    Curve(String),
    /// The walk, before each node: its first number is the time in the nearest state, and its second the time left.
    /// Its third is the length of the step.
    StateClock,
    /// The controls, for motion matching. These come last of all, and only a loaded plan has them.
    Steering,
}

/// How a variable follows what it is assigned.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spring {
    /// Swings a second, were it not damped.
    pub frequency: f32,
    /// 1 arrives soonest without overshooting.
    pub damping: f32,
}

impl Spring {
    pub const FREQUENCIES: std::ops::RangeInclusive<f32> = 0.001..=1000.0;
    pub const DAMPINGS: std::ops::RangeInclusive<f32> = 0.0..=100.0;

    pub(crate) fn is_valid(self) -> bool {
        Self::FREQUENCIES.contains(&self.frequency) && Self::DAMPINGS.contains(&self.damping)
    }

    /// The exact solution, so that any cut of the time into steps ends in the same place.
    pub(crate) fn advance(self, [value, velocity, target, _]: [f32; 4], seconds: f64) -> [f32; 4] {
        // Left alone, it would creep through ever smaller numbers and never arrive.
        if (value - target).abs() + velocity.abs() < 1e-7 {
            return [target, 0.0, target, 0.0];
        }
        let (natural, damping) = (f64::from(self.frequency) * std::f64::consts::TAU, f64::from(self.damping));
        let (offset, velocity, decay) = (f64::from(value - target), f64::from(velocity), natural * damping);
        let swing = natural * libm::sqrt((1.0 - damping * damping).abs());
        // `e^(−decay t)` times the cosine and the sine over `swing`, or their hyperbolic or linear kin.
        let (even, odd) = if swing * seconds < 1e-6 {
            let envelope = libm::exp(-decay * seconds);
            (envelope, envelope * seconds)
        } else if damping < 1.0 {
            let (envelope, (sine, cosine)) = (libm::exp(-decay * seconds), libm::sincos(swing * seconds));
            (envelope * cosine, envelope * sine / swing)
        } else {
            let (slow, fast) = (libm::exp((swing - decay) * seconds), libm::exp(-(swing + decay) * seconds));
            ((slow + fast) / 2.0, (slow - fast) / (2.0 * swing))
        };
        let moved = offset * even + (velocity + decay * offset) * odd;
        let speed = velocity * even - (decay * velocity + natural * natural * offset) * odd;
        [(f64::from(target) + moved) as f32, speed as f32, target, 0.0]
    }
}

#[cfg(test)]
mod tests {
    use super::Spring;

    #[test]
    fn a_spring_goes_where_small_steps_of_its_equation_go_however_it_is_damped() {
        for damping in [0.0, 0.3, 1.0, 4.0] {
            let (natural, step) = (2.0 * std::f64::consts::TAU, 1e-6);
            let (mut value, mut velocity) = (1.0, -3.0);
            for _ in 0..400_000 {
                velocity += (natural * natural * (5.0 - value) - 2.0 * damping * natural * velocity) * step;
                value += velocity * step;
            }
            let spring = Spring { frequency: 2.0, damping: damping as f32 };
            let found = [0.1, 0.0, 0.3]
                .into_iter()
                .fold([1.0, -3.0, 5.0, 0.0], |now, seconds| spring.advance(now, seconds));
            assert!(
                (f64::from(found[0]) - value).abs() < 1e-3 && (f64::from(found[1]) - velocity).abs() < 1e-2,
                "{damping}"
            );
        }
    }
}

//! Parameters, and settings that can follow them.

use super::Params;
use crate::ParamId;
use crate::portable::{max, min};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

/// A parameter's value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ParamValue {
    /// A number.
    Float(f32),
    /// A position, direction or scale.
    Vector(Vec3),
    /// A quaternion. It is normalised where it is used.
    Rotation(Quat),
}

impl ParamValue {
    /// Its type, as messages name it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Float(_) => "number",
            Self::Vector(_) => "vector",
            Self::Rotation(_) => "rotation",
        }
    }

    pub(crate) fn components(self) -> [f32; 4] {
        match self {
            Self::Float(value) => [value, 0.0, 0.0, 0.0],
            Self::Vector(value) => value.extend(0.0).to_array(),
            Self::Rotation(value) => value.to_array(),
        }
    }
}

impl From<f32> for ParamValue {
    fn from(value: f32) -> Self {
        Self::Float(value)
    }
}

impl From<bool> for ParamValue {
    fn from(value: bool) -> Self {
        Self::Float(value.into())
    }
}

impl From<Vec3> for ParamValue {
    fn from(value: Vec3) -> Self {
        Self::Vector(value)
    }
}

impl From<Quat> for ParamValue {
    fn from(value: Quat) -> Self {
        Self::Rotation(value)
    }
}

/// A setting that may follow parameters. A condition is one that gives 1 or 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Number {
    Constant(f32),
    /// A parameter and which of its components.
    Param(ParamId, u8),
    Call(Function, Vec<Number>),
}

/// A position, direction or scale that may follow parameters.
pub type Vector = [Number; 3];

/// A rotation that may follow parameters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Rotation {
    Quaternion([Number; 4]),
    AxisAngle { axis: Vector, degrees: Number },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Function {
    Add,
    Subtract,
    Multiply,
    Divide,
    Negate,
    Abs,
    Sqrt,
    Min,
    Max,
    Clamp,
    Lerp,
    If,
    Not,
    And,
    Or,
    Equal,
    Unequal,
    Less,
    Greater,
    AtMost,
    AtLeast,
    Wrap,
    Cardinal,
}

impl Function {
    pub fn arity(self) -> usize {
        match self {
            Self::Negate | Self::Abs | Self::Sqrt | Self::Not | Self::Wrap => 1,
            Self::Clamp | Self::Lerp | Self::If | Self::Cardinal => 3,
            _ => 2,
        }
    }

    #[inline(always)]
    fn apply(self, [a, b, c]: [f32; 3]) -> f32 {
        match self {
            // `min` and `max` would hide a NaN that the user should hear about.
            _ if a.is_nan() || b.is_nan() || c.is_nan() => f32::NAN,
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Negate => -a,
            Self::Abs => a.abs(),
            Self::Sqrt => a.sqrt(),
            Self::Min => min(a, b),
            Self::Max => max(a, b),
            Self::Clamp => min(max(a, b), c),
            Self::Lerp => a * (1.0 - c) + b * c,
            Self::If | Self::And | Self::Or => b,
            Self::Not => (a == 0.0).into(),
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
            Self::Less => (a < b).into(),
            Self::Greater => (a > b).into(),
            Self::AtMost => (a <= b).into(),
            Self::AtLeast => (a >= b).into(),
            Self::Wrap => wrap(a),
            Self::Cardinal => cardinal(a, b, c),
        }
    }
}

/// The same angle, over −180 and up to 180.
#[inline(never)]
fn wrap(degrees: f32) -> f32 {
    if degrees > -180.0 && degrees <= 180.0 {
        return degrees;
    }
    let turned = libm::remainderf(degrees, 360.0);
    if turned == -180.0 { 180.0 } else { turned }
}

/// The nearest of 0, 90, 180 and −90, with the sector of `current` wider by `dead_zone` on each side.
#[inline(never)]
fn cardinal(degrees: f32, current: f32, dead_zone: f32) -> f32 {
    let nearest = |degrees: f32| match wrap(degrees) {
        -45.0..=45.0 => 0.0,
        45.0..135.0 => 90.0,
        ..=-135.0 | 135.0.. => 180.0,
        _ => -90.0,
    };
    let current = nearest(current);
    if wrap(degrees - current).abs() <= 45.0 + dead_zone { current } else { nearest(degrees) }
}

impl Number {
    /// Its value, which may not be finite.
    #[inline(always)]
    pub(crate) fn evaluate(&self, params: &Params<'_>) -> f32 {
        match self {
            Self::Constant(value) => *value,
            Self::Param(param, component) => params.get(param.get(), *component),
            Self::Call(function, arguments) => Self::call(*function, arguments, params),
        }
    }

    #[inline(never)]
    fn call(function: Function, arguments: &[Self], params: &Params<'_>) -> f32 {
        // What is not chosen is not read, so that a condition can guard a division.
        match arguments {
            [a, b] => match (function, a.evaluate(params)) {
                (Function::And, 0.0) => 0.0,
                (Function::Or, 1.0) => 1.0,
                (_, a) => function.apply([a, b.evaluate(params), 0.0]),
            },
            [a, b, c] => match (function, a.evaluate(params)) {
                (Function::If, a) if !a.is_nan() => if a == 0.0 { c } else { b }.evaluate(params),
                (_, a) => function.apply([a, b.evaluate(params), c.evaluate(params)]),
            },
            [a, ..] => function.apply([a.evaluate(params), 0.0, 0.0]),
            [] => 0.0,
        }
    }

    /// How deep its calls nest.
    pub fn depth(&self) -> usize {
        match self {
            Self::Call(_, arguments) => 1 + arguments.iter().map(Self::depth).max().unwrap_or(0),
            _ => 0,
        }
    }
}

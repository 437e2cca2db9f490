//! Parameters, and settings that can follow them.

use crate::ParamId;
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Number {
    Constant(f32),
    /// A parameter and which of its components.
    Param(ParamId, u8),
    Call(Function, Vec<Number>),
}

pub type Vector = [Number; 3];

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
}

impl Function {
    pub fn arity(self) -> usize {
        match self {
            Self::Negate | Self::Abs | Self::Sqrt => 1,
            Self::Add | Self::Subtract | Self::Multiply | Self::Divide | Self::Min | Self::Max => 2,
            Self::Clamp | Self::Lerp => 3,
        }
    }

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
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Clamp => a.max(b).min(c),
            Self::Lerp => a * (1.0 - c) + b * c,
        }
    }
}

impl Number {
    /// Its value, which may not be finite.
    #[inline]
    pub fn evaluate(&self, params: &[[f32; 4]]) -> f32 {
        match self {
            Self::Constant(value) => *value,
            Self::Param(param, component) => params[param.get()][usize::from(*component)],
            Self::Call(function, arguments) => Self::call(*function, arguments, params),
        }
    }

    fn call(function: Function, arguments: &[Self], params: &[[f32; 4]]) -> f32 {
        function
            .apply(std::array::from_fn(|at| arguments.get(at).map_or(0.0, |number| number.evaluate(params))))
    }

    /// How deep its calls nest.
    pub fn depth(&self) -> usize {
        match self {
            Self::Call(_, arguments) => 1 + arguments.iter().map(Self::depth).max().unwrap_or(0),
            _ => 0,
        }
    }
}

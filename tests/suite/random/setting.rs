//! Parameters, and settings that depend on them. Each has a value and a spelling.
//!
//! Numbers are multiples of 1/8, so that `f32` and `f64` agree on whether a weight is 0, and on every clock.

use super::Draw;
use fastrand::Rng;
use poseplan::glam::{DQuat, DVec3, Quat, Vec3};
use std::fmt;

#[derive(Clone, Copy, Debug)]
pub struct Inputs {
    pub numbers: [f32; 4],
    pub vector: Vec3,
    /// Not of unit length.
    pub rotation: Quat,
}

pub fn eighths(rng: &mut Rng) -> f32 {
    rng.pick(&[0.0, 0.0, 1.0, 1.0, 1.0, 0.5, 0.25, 0.125, 0.875, 1.5, 2.0, -0.5, -1.0])
}

impl Inputs {
    pub fn random(rng: &mut Rng) -> Self {
        let rotation = rng.turn(6.0) * (0.5 + rng.f32());
        Self { numbers: std::array::from_fn(|_| eighths(rng)), vector: rng.vector(8.0), rotation }
    }
}

pub enum Number {
    Constant(f32),
    Param(usize),
    /// An operator or a function.
    Call(&'static str, Vec<Number>),
}

impl Number {
    pub fn leaf(rng: &mut Rng) -> Self {
        if rng.bool() { Self::Constant(eighths(rng)) } else { Self::Param(rng.usize(..4)) }
    }

    fn tree(rng: &mut Rng, depth: usize) -> Self {
        let (name, arity) =
            rng.pick(&[("+", 2), ("-", 2), ("*", 2), ("min", 2), ("max", 2), ("abs", 1), ("lerp", 3)]);
        match depth {
            0 => Self::leaf(rng),
            _ => Self::Call(name, (0..arity).map(|_| Self::tree(rng, depth - 1)).collect()),
        }
    }

    pub fn weight(rng: &mut Rng) -> Self {
        match rng.usize(..12) {
            0..3 => Self::Constant(1.0),
            3 => Self::Constant(rng.f32()),
            4 => Self::Call("/", vec![Self::leaf(rng), Self::leaf(rng)]),
            5 => Self::Call("sqrt", vec![Self::tree(rng, 1)]),
            6 => Self::Call("clamp", vec![Self::tree(rng, 2), Self::Constant(0.0), Self::Constant(1.0)]),
            7 => Self::tree(rng, 1),
            _ => Self::Param(rng.usize(..4)),
        }
    }

    pub fn value(&self, inputs: &Inputs) -> f64 {
        let (name, arguments) = match self {
            Self::Constant(value) => return f64::from(*value),
            Self::Param(index) => return f64::from(inputs.numbers[*index]),
            Self::Call(name, arguments) => (*name, arguments),
        };
        let value =
            match (name, &arguments.iter().map(|argument| argument.value(inputs)).collect::<Vec<_>>()[..]) {
                ("+", [a, b]) => a + b,
                ("-", [a, b]) => a - b,
                ("*", [a, b]) => a * b,
                ("/", [a, b]) => a / b,
                ("min", [a, b]) => a.min(*b),
                ("max", [a, b]) => a.max(*b),
                ("abs", [a]) => a.abs(),
                ("sqrt", [a]) => a.sqrt(),
                ("clamp", [a, low, high]) => a.clamp(*low, *high),
                ("lerp", [a, b, share]) => a + (b - a) * share,
                _ => unreachable!("no function `{name}`"),
            };
        if value.is_finite() { value } else { 0.0 }
    }

    pub fn expression(&self) -> String {
        match self {
            Self::Constant(value) => format!("{value:?}"),
            Self::Param(index) => format!("n{index}"),
            Self::Call(name, arguments) => {
                let arguments: Vec<String> = arguments.iter().map(Self::expression).collect();
                match name.len() {
                    1 => format!("({})", arguments.join(name)),
                    _ => format!("{name}({})", arguments.join(", ")),
                }
            }
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Constant(value) => write!(out, "{value:?}"),
            _ => write!(out, "\"{}\"", self.expression()),
        }
    }
}

pub enum Vector {
    Param,
    Parts([Number; 3]),
}

impl Vector {
    pub fn constant(value: Vec3) -> Self {
        Self::Parts(value.to_array().map(Number::Constant))
    }

    pub fn near(rng: &mut Rng, centre: Vec3) -> Self {
        let point = centre + rng.vector(3.0);
        let part = |part| Number::Call("+", vec![Number::Constant(part), Number::leaf(rng)]);
        let moving = Self::Parts(point.to_array().map(part));
        if rng.chance(0.2) { Self::Param } else { moving }
    }

    pub fn value(&self, inputs: &Inputs) -> DVec3 {
        match self {
            Self::Param => inputs.vector.as_dvec3(),
            Self::Parts(parts) => DVec3::from_array(parts.each_ref().map(|part| part.value(inputs))),
        }
    }
}

impl fmt::Display for Vector {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Param => write!(out, "\"vector\""),
            Self::Parts([x, y, z]) => write!(out, "[{x}, {y}, {z}]"),
        }
    }
}

pub enum Rotation {
    Param,
    AxisAngle(Vector, f32),
}

impl Rotation {
    pub fn value(&self, inputs: &Inputs) -> DQuat {
        match self {
            Self::Param => inputs.rotation.as_dquat().normalize(),
            Self::AxisAngle(axis, degrees) => {
                DQuat::from_axis_angle(axis.value(inputs).normalize(), f64::from(*degrees).to_radians())
            }
        }
    }
}

impl fmt::Display for Rotation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Param => write!(out, "\"rotation\""),
            Self::AxisAngle(axis, degrees) => write!(out, "{{ axis = {axis}, degrees = {degrees:?} }}"),
        }
    }
}

//! Reads one sampler's keys as they are, in Unreal's space.

use super::accessors::Accessors;
use crate::basis::Basis;
use crate::budget::check_count;
use crate::placement::snap_scale_f32;
use crate::problems::{bad_keys, corrupt};
use gltf::json::accessor::Type;
use gltf::json::animation::{self, Sampler};
use gltf::json::validation::Checked;
use poseplan::glam::{Quat, Vec3};
use poseplan::keys::{Channel, Interpolation, KeyError, KeyValue};
use poseplan::{Ticks, limits};
use poseplan_compiler::{Code, Problem};

/// A sampler whose times have been read and checked.
pub struct Keys<'a> {
    accessors: &'a Accessors<'a>,
    sampler: &'a Sampler,
    interpolation: Interpolation,
    times: Vec<Ticks>,
}

impl<'a> Keys<'a> {
    pub fn new(accessors: &'a Accessors, sampler: &'a Sampler) -> Result<Self, Problem> {
        let interpolation = match sampler.interpolation {
            Checked::Valid(animation::Interpolation::Step) => Interpolation::Step,
            Checked::Valid(animation::Interpolation::Linear) => Interpolation::Linear,
            Checked::Valid(animation::Interpolation::CubicSpline) => Interpolation::Cubic,
            Checked::Invalid => return Err(corrupt("its interpolation is not STEP, LINEAR or CUBICSPLINE")),
        };
        let count = check_count(accessors.count(sampler.input)?, limits::KEYS_PER_CHANNEL, "keys")?;
        let time = |(index, seconds): (usize, f32)| {
            if !seconds.is_finite() {
                Err(Problem::error(Code::InvalidKey, format!("the time of key {index} is {seconds}")))
            } else if f64::from(seconds.abs()) > limits::CLIP_SECONDS {
                Err(bad_keys(KeyError::TimeOutOfRange(index)))
            } else {
                Ok(Ticks::from_f32_seconds(seconds))
            }
        };
        let seconds = accessors.read(sampler.input, Type::Scalar, count)?;
        let times = seconds.into_iter().enumerate().map(time).collect::<Result<_, _>>()?;
        Ok(Self { accessors, sampler, interpolation, times })
    }

    /// The time of the last key.
    pub fn end(&self) -> Ticks {
        self.times.last().copied().unwrap_or_default()
    }

    pub fn translations(&self, basis: &Basis) -> Result<Channel<Vec3>, Problem> {
        self.vectors(|translation| basis.translation(translation.as_dvec3()).as_vec3())
    }

    pub fn scales(&self, basis: &Basis) -> Result<Channel<Vec3>, Problem> {
        let keys = self.vectors(|scale| basis.scale(scale.as_dvec3()).as_vec3())?;
        map_keys(&keys, snap_scale_f32, |tangent| tangent)
    }

    pub fn rotations(&self, basis: &Basis) -> Result<Channel<Quat>, Problem> {
        let numbers = self.output(Type::Vec4, 1)?;
        let convert = |rotation: &[f32]| basis.rotation(Quat::from_slice(rotation).as_dquat()).as_quat();
        self.channel(numbers.chunks_exact(4).map(convert))
    }

    /// One channel for each of a mesh's `targets` morph targets.
    pub fn weights(&self, targets: usize) -> Result<Vec<Channel<f32>>, Problem> {
        let numbers = self.output(Type::Scalar, targets)?;
        (0..targets)
            .map(|target| self.channel(numbers.iter().copied().skip(target).step_by(targets)))
            .collect()
    }

    fn vectors(&self, convert: impl Fn(Vec3) -> Vec3) -> Result<Channel<Vec3>, Problem> {
        self.channel(self.output(Type::Vec3, 1)?.chunks_exact(3).map(Vec3::from_slice).map(convert))
    }

    fn output(&self, shape: Type, channels: usize) -> Result<Vec<f32>, Problem> {
        let per_key = if self.interpolation == Interpolation::Cubic { 3 } else { 1 };
        self.accessors.read(self.sampler.output, shape, self.times.len() * per_key * channels)
    }

    fn channel<T: KeyValue>(&self, values: impl Iterator<Item = T>) -> Result<Channel<T>, Problem> {
        Channel::new(self.interpolation, self.times.clone(), values.collect()).map_err(bad_keys)
    }
}

/// The same keys with their values, and any tangents, changed.
pub fn map_keys<T: KeyValue>(
    keys: &Channel<T>,
    value: impl Fn(T) -> T,
    tangent: impl Fn(T) -> T,
) -> Result<Channel<T>, Problem> {
    let is_tangent = |index| keys.interpolation() == Interpolation::Cubic && index % 3 != 1;
    let change = |(index, &old): (usize, &T)| if is_tangent(index) { tangent(old) } else { value(old) };
    let values = keys.values().iter().enumerate().map(change).collect();
    Channel::new(keys.interpolation(), keys.times().to_vec(), values).map_err(bad_keys)
}

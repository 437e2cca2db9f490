//! Turns values sampled at known times into channels.

use crate::problems::bad_keys;
use poseplan::glam::{Quat, Vec3};
use poseplan::keys::{BoneChannels, Channel, Interpolation, KeyValue};
use poseplan::{Ticks, Transform};
use poseplan_compiler::Problem;

/// A few steps of single precision.
const ROUNDING: f32 = 1e-6;

/// A value that can be told apart from its own rounding error.
pub trait Sample: KeyValue {
    /// Whether the two differ by no more than that.
    fn is_same(self, other: Self) -> bool;

    /// The same value, in the form nearest to the key before it.
    fn following(self, _previous: Self) -> Self {
        self
    }
}

impl Sample for f32 {
    fn is_same(self, other: Self) -> bool {
        (self - other).abs() <= ROUNDING
    }
}

impl Sample for Vec3 {
    fn is_same(self, other: Self) -> bool {
        self.abs_diff_eq(other, ROUNDING * self.abs().max_element().clamp(1.0, 1000.0))
    }
}

impl Sample for Quat {
    fn is_same(self, other: Self) -> bool {
        self.abs_diff_eq(other.following(self), ROUNDING)
    }

    fn following(self, previous: Self) -> Self {
        if self.dot(previous) < 0.0 { -self } else { self }
    }
}

/// Linear keys, or one key if the value never changes.
pub fn channel<T: Sample>(times: &[Ticks], values: impl Iterator<Item = T>) -> Result<Channel<T>, Problem> {
    let mut values: Vec<T> = values.collect();
    for index in 1..values.len() {
        values[index] = values[index].following(values[index - 1]);
    }
    match values.first() {
        Some(&first) if values.iter().all(|&value| first.is_same(value)) => Channel::constant(first),
        _ => Channel::new(Interpolation::Linear, times.to_vec(), values),
    }
    .map_err(bad_keys)
}

/// A bone's three channels. One that stays at its value in `implied` is left out.
pub fn bone_channels(
    times: &[Ticks],
    samples: &[Transform],
    implied: Option<&Transform>,
) -> Result<BoneChannels, Problem> {
    fn part<T: Sample>(
        times: &[Ticks],
        samples: &[Transform],
        implied: Option<&Transform>,
        of: impl Fn(&Transform) -> T,
    ) -> Result<Option<Channel<T>>, Problem> {
        let keys = channel(times, samples.iter().map(&of))?;
        let is_implied = keys.times().len() == 1 && implied.is_some_and(|rest| of(rest).is_same(keys.key(0)));
        Ok((!is_implied).then_some(keys))
    }
    Ok(BoneChannels {
        translation: part(times, samples, implied, |sample| sample.translation)?,
        rotation: part(times, samples, implied, |sample| sample.rotation)?,
        scale: part(times, samples, implied, |sample| sample.scale)?,
    })
}

//! Keyed channels as files have them: any times; step, linear or cubic.

use crate::{Ticks, Transform, limits, portable};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};
use std::ops::{Add, Mul};

/// How a channel moves between two keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Interpolation {
    /// Holds the earlier key.
    Step,
    /// A straight line; for rotations, the shorter arc at constant speed.
    Linear,
    /// A Hermite spline, with tangents in units a second.
    Cubic,
}

/// Why keys cannot form a [`Channel`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum KeyError {
    #[error("the channel has no keys")]
    Empty,
    #[error("the channel has {0} keys, and the limit is {limit}", limit = limits::KEYS_PER_CHANNEL)]
    TooMany(usize),
    #[error("the channel has {found} values where its times need {expected}")]
    ValueCount { expected: usize, found: usize },
    #[error("key {0} is earlier than the key before it")]
    OutOfOrder(usize),
    #[error("key {0} is more than {limit} s from time 0", limit = limits::CLIP_SECONDS)]
    TimeOutOfRange(usize),
    #[error("key {0} is not a finite number within ±{limit:e}", limit = limits::MAGNITUDE)]
    NotFinite(usize),
    #[error("key {0} is a rotation of length zero")]
    ZeroRotation(usize),
}

/// What a channel can hold: `f32`, [`Vec3`] or [`Quat`].
pub trait KeyValue: Copy + PartialEq + Add<Output = Self> + Mul<f32, Output = Self> {
    /// Whether it is finite and within [`limits::MAGNITUDE`].
    fn is_sane(self) -> bool;

    /// The value `share` of the way from `self` to `next`.
    fn toward(self, next: Self, share: f32) -> Self {
        self + (next + self * -1.0) * share
    }

    /// The nearest valid value, if there is one: a rotation needs unit length.
    fn valid(self) -> Option<Self> {
        Some(self)
    }
}

impl KeyValue for f32 {
    fn is_sane(self) -> bool {
        self.abs() <= limits::MAGNITUDE
    }
}

impl KeyValue for Vec3 {
    fn is_sane(self) -> bool {
        self.to_array().into_iter().all(f32::is_sane)
    }
}

impl KeyValue for Quat {
    fn is_sane(self) -> bool {
        self.to_array().into_iter().all(f32::is_sane)
    }

    // glam's slerp approximates, which shows at the far end of a long bone.
    fn toward(self, next: Self, share: f32) -> Self {
        let next = if portable::dot(self, next) < 0.0 { -next } else { next };
        if self == next {
            return self;
        }
        let angle = 2.0 * libm::atan2f(portable::length(self - next), portable::length(self + next));
        if angle < 1e-3 {
            return self * (1.0 - share) + next * share;
        }
        (self * libm::sinf((1.0 - share) * angle) + next * libm::sinf(share * angle)) / libm::sinf(angle)
    }

    fn valid(self) -> Option<Self> {
        // Leaving a unit quaternion alone makes this idempotent, so stored keys reload bit for bit.
        if (portable::dot(self, self) - 1.0).abs() < 5e-7 {
            return Some(self);
        }
        portable::unit(self).map(Quat::from_vec4)
    }
}

/// One animated value. The first key holds before it, and the last after it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "UncheckedChannel<T>", bound(deserialize = "T: KeyValue + Deserialize<'de>"))]
pub struct Channel<T> {
    interpolation: Interpolation,
    times: Vec<Ticks>,
    values: Vec<T>,
}

#[derive(Deserialize)]
struct UncheckedChannel<T> {
    interpolation: Interpolation,
    times: Vec<Ticks>,
    values: Vec<T>,
}

impl<T: KeyValue> TryFrom<UncheckedChannel<T>> for Channel<T> {
    type Error = KeyError;

    fn try_from(raw: UncheckedChannel<T>) -> Result<Self, KeyError> {
        Self::new(raw.interpolation, raw.times, raw.values)
    }
}

impl<T: KeyValue> Channel<T> {
    /// Checks keys, and normalises rotations. A cubic channel has three values a key: in-tangent, value, out-tangent.
    pub fn new(
        interpolation: Interpolation,
        times: Vec<Ticks>,
        mut values: Vec<T>,
    ) -> Result<Self, KeyError> {
        let per_key = if interpolation == Interpolation::Cubic { 3 } else { 1 };
        match times.len() {
            0 => return Err(KeyError::Empty),
            count if count > limits::KEYS_PER_CHANNEL => return Err(KeyError::TooMany(count)),
            count if values.len() != count * per_key => {
                return Err(KeyError::ValueCount { expected: count * per_key, found: values.len() });
            }
            _ => {}
        }
        for (index, key) in values.chunks_exact_mut(per_key).enumerate() {
            if times[index].seconds().abs() > limits::CLIP_SECONDS {
                return Err(KeyError::TimeOutOfRange(index));
            }
            if index > 0 && times[index] < times[index - 1] {
                return Err(KeyError::OutOfOrder(index));
            }
            if !key.iter().all(|value| value.is_sane()) {
                return Err(KeyError::NotFinite(index));
            }
            key[per_key / 2] = key[per_key / 2].valid().ok_or(KeyError::ZeroRotation(index))?;
        }
        Ok(Self { interpolation, times, values })
    }

    /// A channel of one key.
    pub fn constant(value: T) -> Result<Self, KeyError> {
        Self::new(Interpolation::Step, vec![Ticks::ZERO], vec![value])
    }

    /// How it moves between keys.
    pub fn interpolation(&self) -> Interpolation {
        self.interpolation
    }

    /// The keys' times, never empty and never decreasing.
    pub fn times(&self) -> &[Ticks] {
        &self.times
    }

    /// The keys' values, laid out as [`Self::new`] takes them.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The value of key `index`, without tangents.
    pub fn key(&self, index: usize) -> T {
        match self.interpolation {
            Interpolation::Cubic => self.values[index * 3 + 1],
            _ => self.values[index],
        }
    }

    /// The value at `time`.
    pub fn sample(&self, time: Ticks) -> T {
        self.sample_before(self.times.partition_point(|&key| key <= time), time)
    }

    /// The same, given how many keys are at or before `time`.
    pub(crate) fn sample_before(&self, next: usize, time: Ticks) -> T {
        if next == 0 {
            return self.key(0);
        }
        let last = next - 1;
        if next == self.times.len() {
            return self.key(last);
        }
        let interval = (self.times[next] - self.times[last]).seconds();
        let t = ((time - self.times[last]).seconds() / interval) as f32;
        let value = match self.interpolation {
            Interpolation::Step => return self.key(last),
            Interpolation::Linear => self.key(last).toward(self.key(next), t),
            Interpolation::Cubic => {
                let (u, interval) = (1.0 - t, interval as f32);
                self.key(last) * (u * u * (1.0 + 2.0 * t))
                    + self.values[last * 3 + 2] * (t * u * u * interval)
                    + self.key(next) * (t * t * (1.0 + 2.0 * u))
                    + self.values[next * 3] * (-t * t * u * interval)
            }
        };
        value.valid().unwrap_or(self.key(last))
    }

    /// The memory that its keys take.
    pub fn bytes(&self) -> usize {
        size_of_val(self.times.as_slice()) + size_of_val(self.values.as_slice())
    }
}

/// One bone's keys, relative to its parent. A channel without keys keeps its rest value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BoneChannels {
    /// In centimetres.
    pub translation: Option<Channel<Vec3>>,
    /// Unit quaternions.
    pub rotation: Option<Channel<Quat>>,
    /// Factors along the bone's own axes.
    pub scale: Option<Channel<Vec3>>,
}

impl BoneChannels {
    /// The bone's local transform at `time`.
    pub fn sample(&self, time: Ticks, rest: &Transform) -> Transform {
        Transform {
            translation: self.translation.as_ref().map_or(rest.translation, |keys| keys.sample(time)),
            rotation: self.rotation.as_ref().map_or(rest.rotation, |keys| keys.sample(time)),
            scale: self.scale.as_ref().map_or(rest.scale, |keys| keys.sample(time)),
        }
    }

    /// The key times of each channel that has keys.
    pub fn times(&self) -> impl Iterator<Item = &[Ticks]> {
        let vectors = [&self.translation, &self.scale].into_iter().flatten().map(Channel::times);
        vectors.chain(self.rotation.iter().map(Channel::times))
    }

    /// The memory that its keys take.
    pub fn bytes(&self) -> usize {
        let vectors = [&self.translation, &self.scale].into_iter().flatten().map(Channel::bytes);
        vectors.chain(self.rotation.iter().map(Channel::bytes)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds(times: &[f64]) -> Vec<Ticks> {
        times.iter().copied().map(Ticks::from_seconds).collect()
    }

    #[test]
    fn a_step_changes_on_its_key_and_the_ends_hold() {
        let keys = Channel::new(Interpolation::Step, seconds(&[1.0, 2.0]), vec![3.0, 4.0]).unwrap();
        let values: Vec<f32> = seconds(&[0.0, 1.999, 2.0, 9.0]).into_iter().map(|t| keys.sample(t)).collect();
        assert_eq!(values, [3.0, 3.0, 4.0, 4.0]);
    }

    #[test]
    fn a_cubic_reproduces_t_cubed() {
        let keys =
            Channel::new(Interpolation::Cubic, seconds(&[1.0, 3.0]), vec![3.0, 1.0, 3.0, 27.0, 27.0, 27.0]);
        assert!((keys.unwrap().sample(Ticks::from_seconds(1.5)) - 3.375f32).abs() < 1e-5);
    }

    #[test]
    fn rotations_take_the_shorter_arc_at_constant_speed() {
        let values = vec![Quat::IDENTITY, -Quat::from_rotation_z(2.0)];
        let keys = Channel::new(Interpolation::Linear, seconds(&[0.0, 1.0]), values).unwrap();
        assert!(keys.sample(Ticks::from_seconds(0.2)).abs_diff_eq(Quat::from_rotation_z(0.4), 1e-6));
    }

    #[test]
    fn bad_keys_are_named() {
        let linear = |times: &[f64], values: &[f32]| {
            Channel::new(Interpolation::Linear, seconds(times), values.to_vec())
        };
        assert_eq!(linear(&[], &[]), Err(KeyError::Empty));
        assert_eq!(linear(&[1.0, 0.0], &[0.0, 0.0]), Err(KeyError::OutOfOrder(1)));
        assert_eq!(linear(&[0.0, 1.0], &[0.0, f32::NAN]), Err(KeyError::NotFinite(1)));
        assert_eq!(linear(&[1e9], &[0.0]), Err(KeyError::TimeOutOfRange(0)));
        assert_eq!(Channel::constant(Quat::from_array([0.0; 4])), Err(KeyError::ZeroRotation(0)));
    }
}

//! Ending a channel where it began. The gap is taken up at an even rate, which adds no jolt at the seam.

use poseplan::Ticks;
use poseplan::glam::{DQuat, Quat, Vec3};
use poseplan::keys::{BoneChannels, Channel, Interpolation, KeyError, KeyValue};

/// A corrected spline is no spline, so each of its spans becomes this many lines.
const LINES_A_SPAN: i64 = 8;

pub(crate) trait Closable: KeyValue {
    /// Moved by `share` of what takes `last` to `first`.
    fn corrected(self, first: Self, last: Self, share: f32) -> Self {
        self + (first + last * -1.0) * share
    }
}

impl Closable for f32 {}

impl Closable for Vec3 {}

impl Closable for Quat {
    fn corrected(self, first: Self, last: Self, share: f32) -> Self {
        let gap: DQuat = first.as_dquat() * last.as_dquat().conjugate();
        (Self::IDENTITY.toward(gap.as_quat(), share).as_dquat() * self.as_dquat()).as_quat()
    }
}

/// A bone that `travels` carries root motion in its translation and rotation, so those stay open.
pub(crate) fn close_bone(keys: &mut BoneChannels, duration: Ticks, travels: bool) -> Result<(), KeyError> {
    if !travels {
        keys.translation.iter_mut().try_for_each(|keys| close_channel(keys, duration))?;
        keys.rotation.iter_mut().try_for_each(|keys| close_channel(keys, duration))?;
    }
    keys.scale.iter_mut().try_for_each(|keys| close_channel(keys, duration))
}

/// A stepped channel is left alone: it jumps at the seam as it does at any key.
pub(crate) fn close_channel<T: Closable>(keys: &mut Channel<T>, duration: Ticks) -> Result<(), KeyError> {
    let (first, last) = (keys.sample(Ticks::ZERO), keys.sample(duration));
    let points: Vec<(Ticks, T)> = match keys.interpolation() {
        _ if first == last => return Ok(()),
        Interpolation::Step => return Ok(()),
        Interpolation::Linear => keys.times().iter().copied().zip(keys.values().iter().copied()).collect(),
        Interpolation::Cubic => {
            let lines = keys.times().windows(2).flat_map(|span| {
                (0..LINES_A_SPAN).map(|line| span[0] + Ticks((span[1] - span[0]).0 * line / LINES_A_SPAN))
            });
            lines.chain(keys.times().last().copied()).map(|time| (time, keys.sample(time))).collect()
        }
    };
    let inner = points.into_iter().filter(|(time, _)| Ticks::ZERO < *time && *time < duration);
    let share = |time: Ticks| (time.seconds() / duration.seconds()) as f32;
    let inner = inner.map(|(time, value)| (time, value.corrected(first, last, share(time))));
    let (times, values) = [(Ticks::ZERO, first)].into_iter().chain(inner).chain([(duration, first)]).unzip();
    *keys = Channel::new(Interpolation::Linear, times, values)?;
    Ok(())
}

//! A channel's keys under glTF's stricter rules: times inside the clip, each later than the one before.

use poseplan::Ticks;
use poseplan::keys::{Channel, Interpolation, KeyValue};
use poseplan_compiler::SourceClip;

pub struct Keys {
    pub interpolation: Interpolation,
    /// In seconds, and never empty.
    pub times: Vec<f32>,
    /// A cubic key has three values: in-tangent, value, out-tangent.
    pub values: Vec<f32>,
    /// Numbers in one value.
    pub width: usize,
}

impl Keys {
    pub fn still<const N: usize>(value: [f32; N]) -> Self {
        Self { interpolation: Interpolation::Step, times: vec![0.0], values: value.into(), width: N }
    }

    /// `convert` must be linear, because tangents pass through it too.
    pub fn new<T: KeyValue, const N: usize>(
        keys: &Channel<T>,
        clip: &SourceClip,
        convert: fn(T) -> [f32; N],
    ) -> Self {
        let mut kept = within(keys, clip.duration.max(Ticks::ZERO));
        // Of two keys at one time the later holds from then on, so the earlier gives way, by the least amount.
        for index in (1..kept.len()).rev() {
            kept[index - 1].0 = kept[index - 1].0.min(kept[index].0.next_down());
        }
        kept.retain(|&(time, _)| time >= 0.0);
        let interpolation = match keys.interpolation() {
            // A spline needs two keys.
            Interpolation::Cubic if kept.len() == 1 => Interpolation::Step,
            other => other,
        };
        let parts = if interpolation == Interpolation::Cubic { 0..3 } else { 1..2 };
        let values = kept.iter().flat_map(|(_, key)| &key[parts.clone()]).flat_map(|&value| convert(value));
        Self {
            interpolation,
            values: values.collect(),
            times: kept.iter().map(|key| key.0).collect(),
            width: N,
        }
    }

    /// Repeats the last value at a later `time`.
    pub fn hold_until(&mut self, time: f32) {
        let (end, width) = (self.values.len(), self.width);
        self.times.push(time);
        if self.interpolation == Interpolation::Cubic {
            self.values[end - width..].fill(0.0);
            self.values.extend_from_within(end - width..);
            self.values.extend_from_within(end - 2 * width..end);
        } else {
            self.values.extend_from_within(end - width..);
        }
    }
}

/// The keys from 0 to `end`, with a new key wherever the channel is cut. Only a cubic channel's tangents mean anything.
fn within<T: KeyValue>(keys: &Channel<T>, end: Ticks) -> Vec<(f32, [T; 3])> {
    let times = keys.times();
    let cut = |time: Ticks, is_outside: bool| {
        (is_outside && !times.contains(&time)).then(|| {
            let slope = slope(keys, time);
            (time, [slope, keys.sample(time), slope])
        })
    };
    let inside = times.iter().enumerate().filter(|(_, time)| (Ticks::ZERO..=end).contains(time)).map(
        |(index, &time)| {
            if keys.interpolation() != Interpolation::Cubic {
                return (time, [keys.key(index); 3]);
            }
            (time, std::array::from_fn(|part| keys.values()[index * 3 + part]))
        },
    );
    let (first, last) = (cut(Ticks::ZERO, times[0] < Ticks::ZERO), cut(end, times[times.len() - 1] > end));
    first.into_iter().chain(inside).chain(last).map(|(time, key)| (time.seconds() as f32, key)).collect()
}

/// The change a second around `time`.
fn slope<T: KeyValue>(keys: &Channel<T>, time: Ticks) -> T {
    let half = Ticks(Ticks::SECOND.0 / 2000);
    (keys.sample(time + half) + keys.sample(time - half) * -1.0) * 1000.0
}

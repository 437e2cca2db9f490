//! Evenly spaced times through a clip, and the way back from values at those times to a few keys.

use crate::SourceClip;
use poseplan::Ticks;
use poseplan::keys::{Channel, Interpolation, KeyError};
use std::ops::Range;

const FRAMES_A_SECOND: f64 = 120.0;
const MOST_FRAMES: usize = 1 << 17;

/// Frame 0 is the clip's start, and `last`, which is at least 1, its end. Step `n` leads from frame `n` to the next.
#[derive(Clone, Copy)]
pub(crate) struct Frames {
    duration: Ticks,
    pub last: usize,
}

impl Frames {
    pub fn of(clip: &SourceClip) -> Self {
        let last = ((clip.duration.seconds() * FRAMES_A_SECOND).round() as usize).clamp(1, MOST_FRAMES);
        Self { duration: clip.duration, last }
    }

    pub fn time(self, frame: usize) -> Ticks {
        Ticks((i128::from(self.duration.0) * frame as i128 / self.last as i128) as i64)
    }

    pub fn times(self) -> impl Iterator<Item = Ticks> {
        (0..=self.last).map(move |frame| self.time(frame))
    }

    /// The length of a step, which is never 0.
    pub fn step_seconds(self) -> f64 {
        (self.duration.seconds() / self.last as f64).max(0.5 / FRAMES_A_SECOND)
    }

    /// How many steps take `seconds`: at least one.
    pub fn steps_in(self, seconds: f64) -> usize {
        ((seconds / self.step_seconds()).round() as usize).max(1)
    }

    /// The steps of a window that is `seconds` long, centred on `step` as far as the clip's ends allow.
    pub fn around(self, step: usize, seconds: f64) -> Range<usize> {
        let width = self.steps_in(seconds).min(self.last);
        let first = step.saturating_sub(width / 2).min(self.last - width);
        first..first + width
    }

    /// Linear keys within `tolerance` of `values`, and exact wherever those reach or leave 0.
    pub fn keys(self, values: &[f64], tolerance: f64) -> Result<Channel<f32>, KeyError> {
        if values.iter().all(|&value| value == values[0]) {
            return Channel::constant(values[0] as f32);
        }
        let borders_zero =
            |&frame: &usize| values[frame] == 0.0 && (values[frame - 1] != 0.0 || values[frame + 1] != 0.0);
        let mut pending: Vec<usize> = (1..self.last).filter(borders_zero).chain([self.last]).rev().collect();
        let mut kept = vec![0];
        while let (Some(&from), Some(&to)) = (kept.last(), pending.last()) {
            let slope = (values[to] - values[from]) / (to - from) as f64;
            let error = |frame: usize| (values[frame] - values[from] - slope * (frame - from) as f64).abs();
            match (from + 1..to).max_by(|&a, &b| error(a).total_cmp(&error(b))) {
                Some(worst) if error(worst) > tolerance => pending.push(worst),
                _ => kept.extend(pending.pop()),
            }
        }
        let (times, values) = kept.into_iter().map(|frame| (self.time(frame), values[frame] as f32)).unzip();
        Channel::new(Interpolation::Linear, times, values)
    }
}

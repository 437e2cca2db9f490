//! The evenly spaced frames at which a clip is retargeted, and filters over them that keep a loop seamless.

use super::math;
use super::transfer::Transfer;
use crate::{Code, Problem, SourceClip};
use poseplan::keys::KeyValue;
use poseplan::{Ticks, limits};

/// Frames a second. The source's own rate is kept, or divided, where it lies between these.
const LEAST_RATE: f64 = 29.9;
const MOST_RATE: f64 = 240.0;
/// A clip is a loop if each bone ends within this of how it began.
const SEAM_DEGREES: f32 = 1.0;

pub struct Timeline {
    pub times: Vec<Ticks>,
    /// In seconds.
    pub step: f32,
    /// Whether the last frame is the first again.
    pub is_loop: bool,
}

impl Timeline {
    pub fn new(transfer: &Transfer<'_>) -> Result<Self, Problem> {
        let clip = transfer.clip;
        let duration = clip.duration.max(Ticks::ZERO);
        let steps = step_count(clip, duration.seconds());
        let bones = transfer.skeleton.bones().len().max(clip.bones.len());
        let most = limits::KEYS_PER_CHANNEL.min(limits::KEYS / 3 / bones);
        if steps >= most {
            let message = format!("`{}` would take over {most} frames to retarget", clip.name);
            return Err(Problem::error(Code::LimitExceeded, message));
        }
        let time = |frame| Ticks((i128::from(duration.0) * frame as i128 / steps.max(1) as i128) as i64);
        let [first, last] = [Ticks::ZERO, duration].map(|time| transfer.source_pose(time));
        let is_loop = transfer.source_of.iter().flatten().all(|bone| {
            let seam = last[bone.get()].rotation * first[bone.get()].rotation.conjugate();
            math::to_degrees(seam).length() <= SEAM_DEGREES
        });
        let step = (duration.seconds() / steps.max(1) as f64).max(0.5 / MOST_RATE) as f32;
        Ok(Self { times: (0..=steps).map(time).collect(), step, is_loop: is_loop && steps > 1 })
    }

    pub fn frames(&self) -> std::ops::Range<usize> {
        0..self.times.len()
    }

    /// The frame `offset` frames from `frame`, which in a loop is round the seam.
    pub fn shifted(&self, frame: usize, offset: isize) -> Option<usize> {
        let (shifted, count) = (frame as isize + offset, self.times.len() as isize);
        if self.is_loop {
            return Some(shifted.rem_euclid(count - 1) as usize);
        }
        (0..count).contains(&shifted).then_some(shifted as usize)
    }

    /// The frames within `seconds` of `frame`, each with a weight that is 1 there and eases toward 0.
    pub fn around(&self, frame: usize, seconds: f32) -> impl Iterator<Item = (usize, f32)> {
        let reach = (seconds / self.step).round() as isize;
        (-reach..=reach).filter_map(move |offset| {
            Some((self.shifted(frame, offset)?, math::ease(1.0 - offset.abs() as f32 / (reach + 1) as f32)))
        })
    }

    pub fn smoothed(&self, values: &[f32], seconds: f32) -> Vec<f32> {
        let mean = |frame| {
            let add =
                |(sum, total), (near, weight): (usize, f32)| (sum + values[near] * weight, total + weight);
            let (sum, total) = self.around(frame, seconds).fold((0.0, 0.0), add);
            sum / total
        };
        self.frames().map(mean).collect()
    }

    /// Fills each gap by easing between the values at its ends, which fade to `otherwise` over `seconds`.
    pub fn filled<T: KeyValue>(&self, values: &[Option<T>], otherwise: T, seconds: f32) -> Vec<T> {
        let faded =
            |(value, frames): (T, f32)| value.toward(otherwise, math::ease(frames * self.step / seconds));
        let ends = self.nearest(values, false).into_iter().zip(self.nearest(values, true));
        ends.map(|ends| match ends {
            (Some(before), Some(after)) => {
                faded(before).toward(faded(after), math::ease(before.1 / (before.1 + after.1).max(1.0)))
            }
            (Some(only), None) | (None, Some(only)) => faded(only),
            (None, None) => otherwise,
        })
        .collect()
    }

    /// For each frame, the nearest value at or before it (or after it), and how many frames away that is.
    fn nearest<T: Copy>(&self, values: &[Option<T>], is_after: bool) -> Vec<Option<(T, f32)>> {
        let count = values.len() - usize::from(self.is_loop);
        let (mut nearest, mut carried) = (vec![None; count], None);
        for visit in 0..count * (1 + usize::from(self.is_loop)) {
            let frame = if is_after { count - 1 - visit % count } else { visit % count };
            let further = carried.map(|(value, frames)| (value, frames + 1.0));
            carried = values[frame].map(|value| (value, 0.0)).or(further);
            nearest[frame] = carried;
        }
        nearest.extend(self.is_loop.then_some(nearest[0]));
        nearest
    }
}

/// How many steps land on the keys of the clip's densest channel, if those are evenly spaced.
fn step_count(clip: &SourceClip, seconds: f64) -> usize {
    let densest = clip.bones.iter().flat_map(|bone| bone.times()).max_by_key(|times| times.len());
    let mut gaps: Vec<Ticks> = densest.unwrap_or_default().windows(2).map(|pair| pair[1] - pair[0]).collect();
    gaps.retain(|&gap| gap > Ticks::ZERO);
    gaps.sort();
    let gap = gaps.get(gaps.len() / 4).map_or(seconds, |gap| gap.seconds()).max(1.0 / MOST_RATE);
    let divisions = (gap * LEAST_RATE).ceil();
    ((seconds / gap * divisions).round() as usize).max(usize::from(seconds > 0.0))
}

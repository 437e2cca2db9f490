//! A sequence's settings, and its time with the rate scale folded in.

use super::invalid;
use crate::ffi::{Additive, RootLock, SequenceMark, SequenceSettings};
use crate::problems::lossy;
use poseplan::contract::RootPolicy;
use poseplan::def::{AdditiveSpace, Notify};
use poseplan::{Mark, Ticks, limits};
use poseplan_compiler::{Code, Problem, SourceClip};
use serde::Serialize;

/// How far past its key a stepped clip is sampled, as a share of a frame, so that rounding cannot give the key before.
const STEP_MARGIN: f64 = 1e-3;

/// What decides the keys. All of it is part of the bake's key.
#[derive(Serialize)]
pub(super) struct Sequence {
    data_id: Vec<u8>,
    rate: f64,
    pub duration: Ticks,
    pub sample_times: Vec<f64>,
    pub is_stepped: bool,
    pub lock: Option<Lock>,
    pub is_root_motion_scaled: bool,
    pub unkeyed: Vec<usize>,
}

/// Where the root is held.
#[derive(Clone, Copy, Serialize)]
pub(super) enum Lock {
    Rest,
    FirstFrame,
    Zero,
}

pub(super) fn root_policy(settings: &SequenceSettings<'_>) -> RootPolicy {
    match (settings.has_root_motion, settings.is_root_lock_forced) {
        (true, _) => RootPolicy::RootMotion,
        (false, true) => RootPolicy::Locked,
        (false, false) => RootPolicy::Animated,
    }
}

fn additive_space(additive: Additive) -> Result<Option<AdditiveSpace>, Problem> {
    match additive {
        Additive::No => Ok(None),
        Additive::Local => Ok(Some(AdditiveSpace::Local)),
        Additive::Mesh => Ok(Some(AdditiveSpace::Mesh)),
        _ => Err(invalid(format!("its additive type, {}, is not known", additive.repr))),
    }
}

impl Sequence {
    pub fn new(
        settings: &SequenceSettings<'_>,
        bones: usize,
        warnings: &mut Vec<Problem>,
    ) -> Result<Self, Problem> {
        let (length, rate) = (settings.length, rate(settings.rate_scale, warnings)?);
        if !(0.0..=limits::CLIP_SECONDS).contains(&(length / rate)) {
            let most = limits::CLIP_SECONDS;
            return Err(invalid(format!(
                "it lasts {:?} s, and a clip lasts from 0 to {most} s",
                length / rate
            )));
        }
        let most_keys = limits::KEYS_PER_CHANNEL.min(limits::KEYS / (3 * bones));
        let keys = usize::try_from(settings.keys).ok().filter(|keys| (1..=most_keys).contains(keys));
        let keys = keys.ok_or_else(|| {
            invalid(format!(
                "it has {} keys, and a clip of {bones} bones has from 1 to {most_keys}",
                settings.keys
            ))
        })?;
        let intervals = if length > 0.0 { keys - 1 } else { 0 };
        let margin = if settings.is_stepped { STEP_MARGIN } else { 0.0 };
        let time = |key: usize| length * ((key as f64 + margin) / intervals.max(1) as f64).min(1.0);
        let lock = match settings.root_lock {
            RootLock::AnimFirstFrame => Lock::FirstFrame,
            // Its base is locked alike, which leaves no delta.
            RootLock::Zero if settings.additive != Additive::No => Lock::Rest,
            RootLock::Zero => Lock::Zero,
            RootLock::RefPose => Lock::Rest,
            other => return Err(invalid(format!("its root lock, {}, is not known", other.repr))),
        };
        Ok(Self {
            data_id: settings.data_id.to_vec(),
            rate,
            duration: ticks(length / rate),
            sample_times: (0..=intervals).map(time).collect(),
            is_stepped: settings.is_stepped,
            is_root_motion_scaled: settings.has_root_motion && settings.is_root_motion_scaled,
            unkeyed: Vec::new(),
            lock: (root_policy(settings) != RootPolicy::Animated).then_some(lock),
        })
    }

    /// The time in the clip of each sample.
    pub fn key_times(&self) -> Vec<Ticks> {
        let count = self.sample_times.len() as i128;
        (0..count).map(|key| Ticks((i128::from(self.duration.0) * key / (count - 1).max(1)) as i64)).collect()
    }

    pub fn clip_without_keys(
        &self,
        name: &str,
        settings: &SequenceSettings<'_>,
        notifies: &[SequenceMark<'_>],
        markers: &[SequenceMark<'_>],
    ) -> Result<SourceClip, Problem> {
        let mut clip = SourceClip::new(name, self.duration, Vec::new(), Vec::new());
        (clip.looping, clip.additive) = (settings.is_looping, additive_space(settings.additive)?);
        clip.notifies = notifies.iter().map(|notify| self.span(notify)).collect::<Result<_, _>>()?;
        let marker = |marker| self.span(&SequenceMark { duration: 0.0, ..marker });
        let markers = markers.iter().copied().map(marker);
        clip.markers = markers
            .map(|span| span.map(|Notify { name, time, .. }| Mark { name, time }))
            .collect::<Result<_, _>>()?;
        Ok(clip)
    }

    /// Clamped into the clip, where a state stays a state.
    fn span(&self, &SequenceMark { name, time, duration }: &SequenceMark<'_>) -> Result<Notify, Problem> {
        let name = if name.is_empty() { "None".to_owned() } else { lossy(name).into_owned() };
        if !(time + duration).is_finite() {
            return Err(invalid(format!("`{name}` is at {time} s and lasts {duration} s")));
        }
        let inside = |seconds: f64| ticks(seconds / self.rate).clamp(Ticks::ZERO, self.duration);
        if duration <= 0.0 {
            return Ok(Notify { name, time: inside(time), duration: Ticks::ZERO });
        }
        let start = inside(time).min(self.duration - Ticks(1)).max(Ticks::ZERO);
        let end = inside(time + duration).max(start + Ticks(1)).min(self.duration);
        Ok(Notify { name, time: start, duration: end - start })
    }
}

/// Unreal keeps times in single precision.
fn ticks(seconds: f64) -> Ticks {
    Ticks::from_f32_seconds(seconds as f32)
}

fn rate(scale: f32, warnings: &mut Vec<Problem>) -> Result<f64, Problem> {
    if !scale.is_finite() {
        return Err(invalid(format!("its Rate Scale is {scale}")));
    }
    let rate = if scale == 0.0 { 1.0 } else { scale.abs() };
    if scale <= 0.0 {
        let message = format!("its Rate Scale is {scale}, and it is baked to play forwards at {rate}");
        warnings.push(Problem::warning(Code::RateScaleIgnored, message));
    }
    Ok(rate.into())
}

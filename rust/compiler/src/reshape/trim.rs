//! The part of a clip between two times.

use crate::source::END_SLACK;
use crate::{SourceClip, SourceCurve};
use poseplan::def::Notify;
use poseplan::keys::{BoneChannels, Channel, KeyError, KeyValue};
use poseplan::{Mark, Ticks};

/// The key that a rounded `time` was meant to be, if there is one. A cut between keys compresses badly.
pub(crate) fn nearest_key(clip: &SourceClip, time: Ticks) -> Ticks {
    let keys = clip.bones.iter().flat_map(BoneChannels::times).flatten().chain([&clip.duration]);
    let keys = keys.copied().filter(|key| (Ticks::ZERO..=clip.duration).contains(key));
    let gap = |key: &Ticks| (*key - time).0.abs();
    keys.min_by_key(gap).filter(|key| gap(key) <= END_SLACK.0).unwrap_or(time)
}

pub(crate) fn trim(clip: &SourceClip, from: Ticks, to: Ticks) -> Result<SourceClip, KeyError> {
    let bone = |keys: &BoneChannels| {
        Ok(BoneChannels {
            translation: keys.translation.as_ref().map(|keys| cut(keys, from, to)).transpose()?,
            rotation: keys.rotation.as_ref().map(|keys| cut(keys, from, to)).transpose()?,
            scale: keys.scale.as_ref().map(|keys| cut(keys, from, to)).transpose()?,
        })
    };
    let curve =
        |curve: &SourceCurve| Ok(SourceCurve { name: curve.name.clone(), keys: cut(&curve.keys, from, to)? });
    let marks = |marks: &[Mark]| {
        let inside = marks.iter().filter(|mark| (from..=to).contains(&mark.time));
        inside.map(|mark| Mark { time: mark.time - from, ..mark.clone() }).collect()
    };
    let notify = |notify: &Notify| {
        let (start, end) = (notify.time.max(from), (notify.time + notify.duration).min(to));
        let is_kept = if notify.duration == Ticks::ZERO { start == end } else { start < end };
        is_kept.then(|| Notify { name: notify.name.clone(), time: start - from, duration: end - start })
    };
    Ok(SourceClip {
        duration: to - from,
        bones: clip.bones.iter().map(bone).collect::<Result<_, KeyError>>()?,
        curves: clip.curves.iter().map(curve).collect::<Result<_, KeyError>>()?,
        events: marks(&clip.events),
        markers: marks(&clip.markers),
        notifies: clip.notifies.iter().filter_map(notify).collect(),
        ..clip.reordered(&[])
    })
}

/// A cut between keys keeps the key beyond it, so that nothing changes whatever the interpolation.
fn cut<T: KeyValue>(keys: &Channel<T>, from: Ticks, to: Ticks) -> Result<Channel<T>, KeyError> {
    let times = keys.times();
    let first = times.partition_point(|&time| time <= from).saturating_sub(1);
    let last = times.partition_point(|&time| time < to).clamp(first, times.len() - 1);
    if first == last {
        return Channel::constant(keys.key(first));
    }
    let per_key = keys.values().len() / times.len();
    let values = keys.values()[first * per_key..(last + 1) * per_key].to_vec();
    Channel::new(keys.interpolation(), times[first..=last].iter().map(|&time| time - from).collect(), values)
}

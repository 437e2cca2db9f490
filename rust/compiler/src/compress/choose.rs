//! Which encoding a clip takes, and at what key rate. Each candidate is measured before it is accepted.

use super::measure::Gauge;
use super::quantise::{self, Samples};
use super::{Job, dense};
use crate::SourceClip;
use poseplan::def::{BoneKeys, DenseKey, Grid, QuantisedBone, RotationKeys, VectorKeys, Word};
use poseplan::keys::BoneChannels;
use poseplan::{Skeleton, Ticks, limits};

/// Error is measured at finitely many times, so some room is left for those between.
const MEASURED_SHARE_OF_TOLERANCE: f32 = 0.9;

/// Beyond this many keys a second, the exact encoding is the better bargain.
const HIGHEST_KEY_RATE: f64 = 500.0;

/// 16-bit keys sample fastest, so a clip keeps them if they take no more than this in all...
const SMALL_BYTES: usize = 8 * 1024;
/// ...or no more than this a bone a frame (an eighth of ten floats), not counting frames added to the source's...
const SMALL_BYTES_A_BONE_A_FRAME: usize = 5;
/// ...or if dense keys would be more than this share of their size.
const WORTHWHILE_SHARE: f64 = 0.8;

/// Evenly spaced keys that are within the tolerance.
struct Candidate {
    keys: BoneKeys,
    error: f32,
    /// Whether 16-bit keys at this rate are small.
    is_small: bool,
}

struct Search<'a> {
    job: &'a Job,
    skeleton: &'a Skeleton,
    gauge: Gauge<'a>,
    source_intervals: usize,
}

/// The keys and their measured error, or `None` if no evenly spaced keys meet the tolerance.
pub(super) fn quantised(job: &Job, skeleton: &Skeleton) -> Option<(BoneKeys, f32)> {
    if job.tolerance <= 0.0 {
        return None;
    }
    let source_intervals = source_intervals(&job.clip);
    let search = Search { job, skeleton, gauge: Gauge::new(skeleton, job)?, source_intervals };
    let most_intervals = ((job.clip.duration.seconds() * HIGHEST_KEY_RATE).max(1.0) as usize)
        .min(limits::KEYS_PER_CHANNEL.min(limits::KEYS / 8 / skeleton.bones().len()) - 1);
    let (mut intervals, mut best) = std::iter::successors(Some(source_intervals), |count| Some(count * 2))
        .take_while(|&intervals| intervals <= most_intervals)
        .find_map(|intervals| Some((intervals, search.at(intervals)?)))?;
    while !best.is_small && (2..=source_intervals).contains(&intervals) {
        intervals = intervals.div_ceil(2);
        let Some(thinner) = search.at(intervals) else { break };
        best = thinner;
    }
    Some((best.keys, best.error))
}

impl Search<'_> {
    /// The preferred encoding at this rate or, failing that, the other.
    fn at(&self, intervals: usize) -> Option<Candidate> {
        let Self { job, skeleton, gauge, source_intervals } = self;
        let samples = Samples::new(job, skeleton, intervals);
        let words = quantise::bones(job, skeleton, gauge, &samples);
        let frames = intervals + 1;
        let sizes = Sizes::of(&words, frames);
        let bone_frames = words.len() * frames.min(source_intervals + 1);
        let is_small = sizes.words <= SMALL_BYTES.max(SMALL_BYTES_A_BONE_A_FRAME * bone_frames);
        let measure = |bones| {
            let keys = BoneKeys::Quantised { frames: frames as u32, bones };
            let limit = job.tolerance * MEASURED_SHARE_OF_TOLERANCE;
            let error = gauge.error(&keys, intervals, limit)?;
            Some(Candidate { keys, error, is_small })
        };
        let as_words = || measure(words.clone());
        let as_dense = || measure(dense::bones(job, skeleton, &samples, &words));
        if is_small || sizes.dense as f64 > sizes.words as f64 * WORTHWHILE_SHARE {
            as_words().or_else(as_dense)
        } else {
            as_dense().or_else(as_words)
        }
    }
}

/// The bytes of a clip's animated channels in each encoding.
struct Sizes {
    words: usize,
    dense: usize,
}

impl Sizes {
    fn of(bones: &[QuantisedBone], frames: usize) -> Self {
        let rotations =
            bones.iter().filter(|bone| matches!(bone.rotation, RotationKeys::Animated(_))).count();
        let vectors = bones.iter().flat_map(|bone| [&bone.translation, &bone.scale]);
        let vectors = vectors.filter(|keys| matches!(keys, VectorKeys::Animated { .. })).count();
        let vector_bytes = vectors * frames * size_of::<[Word; 3]>();
        Self {
            words: vector_bytes + rotations * frames * size_of::<[Word; 4]>(),
            dense: vector_bytes + rotations * (frames * size_of::<DenseKey>() + size_of::<Grid>()),
        }
    }
}

/// How many of its shortest gap between keys the clip is long.
fn source_intervals(clip: &SourceClip) -> usize {
    let gaps = clip
        .bones
        .iter()
        .flat_map(BoneChannels::times)
        .flat_map(|times| times.windows(2).map(|pair| pair[1] - pair[0]));
    let shortest =
        gaps.map(Ticks::seconds).filter(|gap| gap * HIGHEST_KEY_RATE >= 2.0).min_by(f64::total_cmp);
    shortest.map_or(1, |gap| ((clip.duration.seconds() / gap).round() as usize).max(1))
}

//! The error metric: how far a point 3 cm from any joint moves, in component space.

use super::Job;
use poseplan::def::{BoneKeys, ClipDef, ClipHeader, ClipKeys};
use poseplan::glam::Vec3;
use poseplan::keys::{BoneChannels, Channel};
use poseplan::{Probe, Skeleton, Ticks, Transform};

/// Stands in for the skin around a joint, in centimetres.
const SHELL: f32 = 3.0;

/// Where in an interval to look. A chord strays furthest from its arc at 0.21 and 0.79.
const SHARES: [f64; 4] = [0.0, 0.21, 0.5, 0.79];

pub(super) struct Gauge<'a> {
    skeleton: &'a Skeleton,
    job: &'a Job,
    /// An additive clip is judged on top of its own base.
    base: Option<ClipDef>,
    source_times: Vec<Ticks>,
    /// For each bone.
    pub levers: Vec<Lever>,
}

/// How much a change to a bone's local transform can matter.
#[derive(Clone, Copy)]
pub(super) struct Lever {
    /// From the joint to the furthest point that it carries, in centimetres.
    pub reach: f32,
    /// Centimetres in one unit of the bone's translation.
    pub parent_scale: f32,
    /// The shell's radii in the bone's own units.
    shell: Vec3,
}

impl<'a> Gauge<'a> {
    pub fn new(skeleton: &'a Skeleton, job: &'a Job) -> Option<Self> {
        let base = match &job.base {
            Some(base) => {
                let bones = base.bones.iter().map(still).collect::<Option<_>>()?;
                Some(clip_def(
                    ClipHeader { additive: None, ..job.bare_header() },
                    BoneKeys::Exact { bones, base: None },
                ))
            }
            None => None,
        };
        let mut source_times: Vec<Ticks> = vec![job.clip.duration];
        let mut previous: &[Ticks] = &[];
        for times in job.clip.bones.iter().flat_map(BoneChannels::times).filter(|times| times.len() > 1) {
            if std::mem::replace(&mut previous, times) != times {
                source_times.extend(times);
            }
        }
        source_times.sort();
        source_times.dedup();
        Some(Self { skeleton, job, base, source_times, levers: levers(skeleton) })
    }

    /// The largest error of `keys`, or `None` as soon as it passes `limit`.
    pub fn error(&self, keys: &BoneKeys, intervals: usize, limit: f32) -> Option<f32> {
        let (clip, skeleton) = (&self.job.clip, self.skeleton);
        let mut probe =
            Probe::new(skeleton, clip_def(self.job.bare_header(), keys.clone()), self.base.clone()).ok()?;
        let interval = clip.duration.0 as f64 / intervals as f64;
        let between = (0..intervals)
            .flat_map(|index| SHARES.map(|share| Ticks(((index as f64 + share) * interval) as i64)));
        // The tick before a source key is where a step is furthest from any line.
        let at_keys = self.source_times.iter().flat_map(|&time| [time - Ticks(1), time]);
        // A whole curve can hide between two source keys that are closer than the cooked ones.
        let gaps = self.source_times.windows(2).map(|pair| (pair[0], (pair[1] - pair[0]).0 as f64));
        let in_short_gaps = gaps
            .filter(|(_, gap)| *gap < 0.9 * interval)
            .flat_map(|(from, gap)| SHARES[1..].iter().map(move |share| from + Ticks((share * gap) as i64)));
        let first_pose = clip.component_pose(skeleton, Ticks::ZERO);
        between.chain(at_keys).chain(in_short_gaps).try_fold(0.0f32, |worst, time| {
            let (source, cooked) = (clip.component_pose(skeleton, time), probe.component_pose(time));
            // Children jump when their parent's scale passes zero, and no other keys pass it on the same tick.
            let mut parents = skeleton.bones().iter().filter_map(|bone| Some(bone.parent?.get()));
            if parents.any(|parent| mirror(&source[parent]) != mirror(&first_pose[parent])) {
                return None;
            }
            let mut errors = source
                .iter()
                .zip(&cooked)
                .zip(&self.levers)
                .map(|((a, b), lever)| distance(a, b, lever.shell));
            errors.try_fold(worst, |worst, error| (error <= limit).then_some(worst.max(error)))
        })
    }
}

/// An upper bound on how far apart `a` and `b` put any point within `radii` of the joint.
fn distance(a: &Transform, b: &Transform, radii: Vec3) -> f32 {
    let chord = (a.rotation - b.rotation).length().min((a.rotation + b.rotation).length());
    // A bone that this clip shrinks is judged at full size, since a blend with another clip can restore it.
    let turned = 2.0 * chord * (a.scale.abs() * radii).max_element().max(SHELL);
    a.translation.distance(b.translation) + turned + ((a.scale - b.scale).abs() * radii).max_element()
}

/// Which way a transform mirrors its children's rotations. Negating all three axes changes none.
fn mirror(transform: &Transform) -> u32 {
    let negative = transform.scale.cmplt(Vec3::ZERO).bitmask();
    negative.min(negative ^ 0b111)
}

fn levers(skeleton: &Skeleton) -> Vec<Lever> {
    let rest = skeleton.to_component(skeleton.rest_pose());
    let size = |scale: Vec3| Some(scale.abs().max_element()).filter(|size| *size > 1e-6).unwrap_or(1.0);
    let lever = |(bone, placed): (&poseplan::Bone, &Transform)| Lever {
        reach: SHELL,
        parent_scale: bone.parent.map_or(1.0, |parent| size(rest[parent.get()].scale)),
        shell: placed.scale.abs().map(|axis| SHELL / if axis > 1e-6 { axis } else { size(placed.scale) }),
    };
    let mut levers: Vec<Lever> = skeleton.bones().iter().zip(&rest).map(lever).collect();
    for (index, bone) in skeleton.bones().iter().enumerate().rev() {
        if let Some(parent) = bone.parent {
            let through =
                levers[index].reach + rest[index].translation.distance(rest[parent.get()].translation);
            levers[parent.get()].reach = levers[parent.get()].reach.max(through);
        }
    }
    levers
}

fn still(transform: &Transform) -> Option<BoneChannels> {
    Some(BoneChannels {
        translation: Some(Channel::constant(transform.translation).ok()?),
        rotation: Some(Channel::constant(transform.rotation).ok()?),
        scale: Some(Channel::constant(transform.scale).ok()?),
    })
}

fn clip_def(header: ClipHeader, bones: BoneKeys) -> ClipDef {
    ClipDef { header, keys: ClipKeys { bones, curves: Vec::new(), root_track: None } }
}

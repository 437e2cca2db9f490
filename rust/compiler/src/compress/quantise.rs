//! Evenly spaced 16-bit keys, with channels that hardly move stripped to a constant or to nothing.

use super::Job;
use super::measure::Gauge;
use poseplan::def::{QuantisedBone, RotationKeys, VectorKeys, Word};
use poseplan::glam::{Quat, Vec3};
use poseplan::{Skeleton, Ticks, Transform};

/// What stripping one channel may cost, of the clip's tolerance. Errors add up along a chain of bones.
const STRIPPING_SHARE: f32 = 0.02;

/// A clip's local poses, or an additive's deltas, at evenly spaced times.
pub(super) struct Samples(Vec<Vec<Transform>>);

impl Samples {
    pub fn new(job: &Job, skeleton: &Skeleton, intervals: usize) -> Self {
        let additive = job
            .additive
            .zip(job.base.as_ref())
            .map(|(space, base)| (space, space.express(skeleton, base.bones.clone())));
        let pose_at = |frame: usize| {
            let time = i128::from(job.clip.duration.0) * frame as i128 / intervals as i128;
            let pose = job.clip.local_pose(skeleton, Ticks(time as i64));
            match &additive {
                Some((space, base)) => space
                    .express(skeleton, pose)
                    .iter()
                    .zip(base)
                    .map(|(bone, base)| bone.additive_delta(base))
                    .collect(),
                None => pose,
            }
        };
        Self((0..=intervals).map(pose_at).collect())
    }

    /// One bone's, in time order.
    pub fn of(&self, bone: usize) -> impl Iterator<Item = Transform> {
        self.0.iter().map(move |pose| pose[bone])
    }
}

pub(super) fn bones(
    job: &Job,
    skeleton: &Skeleton,
    gauge: &Gauge<'_>,
    samples: &Samples,
) -> Vec<QuantisedBone> {
    let slack = job.tolerance * STRIPPING_SHARE;
    let bone = |(index, bone): (usize, &poseplan::Bone)| {
        let (lever, keys) = (gauge.levers[index], || samples.of(index));
        let neutral = if job.base.is_some() { Transform::IDENTITY } else { bone.rest };
        let scale_slack = slack / lever.reach * neutral.scale.abs().max_element();
        QuantisedBone {
            rotation: rotation(
                keys().map(|key| key.rotation).collect(),
                neutral.rotation,
                slack / lever.reach / 2.0,
            ),
            translation: vector(
                keys().map(|key| key.translation).collect(),
                neutral.translation,
                slack / lever.parent_scale,
            ),
            scale: vector(keys().map(|key| key.scale).collect(), neutral.scale, scale_slack),
        }
    };
    skeleton.bones().iter().enumerate().map(bone).collect()
}

fn rotation(mut keys: Vec<Quat>, neutral: Quat, slack: f32) -> RotationKeys {
    // With signs continuous, the sampler can interpolate without looking at them.
    let mut previous = neutral;
    for key in &mut keys {
        *key = if key.dot(previous) < 0.0 { -key.normalize() } else { key.normalize() };
        previous = *key;
    }
    let stays_near = |value: Quat| keys.iter().all(|key| (*key - value).length() <= slack);
    if stays_near(neutral) {
        RotationKeys::Neutral
    } else if stays_near(keys[0]) {
        RotationKeys::Constant(Word::quaternion(keys[0]))
    } else {
        RotationKeys::Animated(keys.into_iter().map(Word::quaternion).collect())
    }
}

fn vector(keys: Vec<Vec3>, neutral: Vec3, slack: f32) -> VectorKeys {
    let (least, most) =
        keys.iter().fold((keys[0], keys[0]), |(least, most), key| (least.min(*key), most.max(*key)));
    let (centre, extent) = ((least + most) / 2.0, (most - least) / 2.0);
    if ((centre - neutral).abs() + extent).length() <= slack {
        VectorKeys::Neutral
    } else if extent.length() <= slack {
        VectorKeys::Constant(centre)
    } else {
        let words = |key: &Vec3| {
            ((*key - centre) / extent.max(Vec3::splat(f32::MIN_POSITIVE))).to_array().map(Word::new)
        };
        VectorKeys::Animated { centre, extent, keys: keys.iter().map(words).collect() }
    }
}

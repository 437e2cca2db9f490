//! Random rigs, with clips long enough to take dense keys.

use fastrand::Rng;
use poseplan::glam::{Quat, Vec3};
use poseplan::keys::{BoneChannels, Channel, Interpolation, KeyValue};
use poseplan::{Bone, BoneIndex, Skeleton, Ticks, Transform};
use poseplan_compiler::{Origin, SourceClip, SourceDocument};

const FRAMES: i64 = 150;

/// A rig whose bones are named `b0`, `b1` and so on, with two clips.
pub fn document(seed: u64) -> SourceDocument {
    let rng = &mut Rng::with_seed(seed);
    let bones = (0..rng.u16(14..36)).map(|index| Bone {
        name: format!("b{index}"),
        parent: (index > 0).then(|| BoneIndex(rng.u16(index / 3..=index / 2))),
        rest: Transform::rigid(vector(rng) * 8.0, rotation(rng)),
    });
    let skeleton = Skeleton::new(bones.collect()).unwrap();
    let clips = ["first", "second"].map(|name| {
        let bones = skeleton.bones().iter().enumerate().map(|(at, bone)| channels(rng, at, bone)).collect();
        SourceClip::new(format!("{name} of seed {seed}"), time(FRAMES - 1), bones, Vec::new())
    });
    let origin = Origin { format: "seeded".into(), centimetres_per_unit: 1.0, up_axis: "+Z".into() };
    SourceDocument::new(skeleton, true, clips.into(), origin)
}

/// One bone in five holds still, so that blocks mix dense, constant and neutral lanes.
fn channels(rng: &mut Rng, index: usize, bone: &Bone) -> BoneChannels {
    let (start, axis, size, speed) = (rotation(rng), vector(rng).normalize(), vector(rng), vector(rng) * 9.0);
    let wave = |seconds: f32| size * (speed * seconds).map(f32::sin);
    let rotation = match (index % 5 == 3, rng.u8(..4)) {
        (true, 0 | 1) => None,
        (true, _) => Some(Channel::constant(start).unwrap()),
        (false, 0) => Some(keys(|seconds| start * Quat::from_axis_angle(axis, 2.0 * speed.x * seconds))),
        (false, 1) => Some(keys(|seconds| Quat::from_rotation_y(wave(seconds).y))),
        (false, _) => Some(keys(|seconds| start * Quat::from_scaled_axis(wave(seconds)))),
    };
    let translation = index.is_multiple_of(11).then(|| keys(|seconds| bone.rest.translation + wave(seconds)));
    BoneChannels { translation, rotation, scale: None }
}

fn keys<T: KeyValue>(at: impl Fn(f32) -> T) -> Channel<T> {
    let times: Vec<Ticks> = (0..FRAMES).map(time).collect();
    let values = times.iter().map(|time| at(time.seconds() as f32)).collect();
    Channel::new(Interpolation::Linear, times, values).unwrap()
}

fn time(frame: i64) -> Ticks {
    Ticks(Ticks::SECOND.0 / 30 * frame)
}

fn vector(rng: &mut Rng) -> Vec3 {
    Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0
}

fn rotation(rng: &mut Rng) -> Quat {
    Quat::from_scaled_axis(vector(rng) * 3.0)
}

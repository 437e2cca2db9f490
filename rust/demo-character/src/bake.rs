//! Turns postures into a skeleton and keyed clips.

use crate::posture::Posture;
use crate::rig::Rig;
use crate::{FRAME_RATE, solve};
use poseplan::glam::{DQuat, DVec3, Quat, Vec3};
use poseplan::keys::{BoneChannels, Channel, Interpolation, KeyValue};
use poseplan::{Bone, BoneIndex, Skeleton, Ticks};
use poseplan_compiler::{SourceClip, SourceCurve};

pub fn skeleton(rig: &Rig) -> Skeleton {
    let bones = rig.joints.iter().zip(solve::local_pose(rig, &Posture::A_POSE)).map(|(joint, rest)| Bone {
        name: joint.name.clone(),
        parent: joint.parent.map(|parent| BoneIndex(parent as u16)),
        rest,
    });
    Skeleton::new(bones.collect()).expect("the rig lists parents first")
}

/// A clip with a key on each frame from 0 to `frames`, both included.
pub fn clip(rig: &Rig, name: &str, frames: u32, posture: impl Fn(u32) -> Posture) -> SourceClip {
    let poses: Vec<_> = (0..=frames).map(|frame| solve::local_pose(rig, &posture(frame))).collect();
    let rest_pose = solve::local_pose(rig, &Posture::A_POSE);
    let bones = rest_pose.iter().enumerate().map(|(bone, rest)| {
        let rotations = poses.iter().scan(rest.rotation, |previous, pose| {
            let rotation = pose[bone].rotation;
            *previous = if previous.dot(rotation) < 0.0 { -rotation } else { rotation };
            Some(*previous)
        });
        BoneChannels {
            translation: channel(poses.iter().map(|pose| pose[bone].translation).collect(), rest.translation),
            rotation: channel(rotations.collect(), rest.rotation),
            scale: None,
        }
    });
    SourceClip::new(name, time_of(frames), bones.collect(), Vec::new())
}

/// Keys the root with its `place` at each frame.
pub fn move_root(clip: &mut SourceClip, place: impl Fn(u32) -> (DVec3, DQuat)) {
    let places = (0..).take_while(|&frame| time_of(frame) <= clip.duration).map(place);
    let (translations, rotations) = places.map(|(at, turn)| (at.as_vec3(), turn.as_quat())).unzip();
    clip.bones[0].translation = channel(translations, Vec3::ZERO);
    clip.bones[0].rotation = channel(rotations, Quat::IDENTITY);
}

/// Linear between `(frame, value)` keys.
pub fn curve(name: &str, keys: &[(u32, f32)]) -> SourceCurve {
    let (times, values) = keys.iter().map(|&(frame, value)| (time_of(frame), value)).unzip();
    let keys = Channel::new(Interpolation::Linear, times, values).expect("the keys are in order");
    SourceCurve { name: name.into(), keys }
}

fn time_of(frame: u32) -> Ticks {
    Ticks(Ticks::SECOND.0 / i64::from(FRAME_RATE) * i64::from(frame))
}

fn channel<T: KeyValue>(values: Vec<T>, rest: T) -> Option<Channel<T>> {
    if values.iter().all(|&value| value == rest) {
        return None;
    }
    let times = (0..values.len() as u32).map(time_of).collect();
    Some(Channel::new(Interpolation::Linear, times, values).expect("postures are finite"))
}

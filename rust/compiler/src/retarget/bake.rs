//! The target's poses as a clip.

use super::leg;
use super::plant::Planting;
use super::timeline::Timeline;
use super::transfer::Transfer;
use crate::{Code, Problem, SourceClip};
use poseplan::glam::{Quat, Vec3};
use poseplan::keys::{BoneChannels, Channel, Interpolation, KeyError, KeyValue};
use poseplan::{BoneIndex, Transform};

pub fn bake(
    transfer: &Transfer<'_>,
    timeline: &Timeline,
    planting: Option<&Planting>,
) -> Result<SourceClip, Problem> {
    let skeleton = transfer.skeleton;
    let is_bent_toe = |bone: BoneIndex| {
        transfer.profile.feet.toes_follow_ground
            && transfer.target.body.legs.iter().any(|leg| leg.toe == Some(bone))
    };
    let mut keys: Vec<(Vec<Vec3>, Vec<Quat>)> = vec![Default::default(); skeleton.bones().len()];
    for frame in timeline.frames() {
        let pose = local_pose(transfer, timeline, planting, frame);
        for ((bone, local), (translations, rotations)) in skeleton.indices().zip(pose).zip(&mut keys) {
            translations.extend(transfer.moves(bone).then_some(local.translation));
            if transfer.source_of[bone.get()].is_some() || is_bent_toe(bone) {
                let is_flipped = rotations.last().is_some_and(|last| last.dot(local.rotation) < 0.0);
                rotations.push(if is_flipped { -local.rotation } else { local.rotation });
            }
        }
    }
    let bones = skeleton.indices().zip(keys).map(|(bone, (translations, rotations))| {
        let invalid = |error| {
            let (clip, bone) = (&transfer.clip.name, skeleton.label(bone));
            Problem::error(Code::InvalidKey, format!("`{clip}` cannot be retargeted at `{bone}`: {error}"))
        };
        let translation = channel(timeline, translations).map_err(invalid)?;
        Ok(BoneChannels {
            translation,
            rotation: channel(timeline, rotations).map_err(invalid)?,
            scale: None,
        })
    });
    Ok(SourceClip { bones: bones.collect::<Result<_, Problem>>()?, ..transfer.clip.reordered(&[]) })
}

fn local_pose(
    transfer: &Transfer<'_>,
    timeline: &Timeline,
    planting: Option<&Planting>,
    frame: usize,
) -> Vec<Transform> {
    let lift = planting.map_or(0.0, |planting| planting.lifts[frame]);
    let mut local = transfer.local_pose(&transfer.source_pose(timeline.times[frame]), lift);
    for side in 0..2 {
        if let Some(planting) = planting {
            leg::shift_ankle(transfer, side, planting.shifts[side][frame], &mut local);
        }
        if transfer.profile.feet.toes_follow_ground {
            leg::rest_toe(transfer, side, &mut local);
        }
    }
    local
}

fn channel<T: KeyValue>(timeline: &Timeline, values: Vec<T>) -> Result<Option<Channel<T>>, KeyError> {
    match values.first() {
        None => Ok(None),
        Some(&first) if values.iter().all(|&value| value == first) => Channel::constant(first).map(Some),
        Some(_) => Channel::new(Interpolation::Linear, timeline.times.clone(), values).map(Some),
    }
}

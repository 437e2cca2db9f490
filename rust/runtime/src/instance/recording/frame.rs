//! One recorded update, and playing it.
//!
//! These types are the file's format: variants may be added at an enum's end, and nothing else may change.

use super::calls::Call;
use crate::graph::PoseHistory;
use crate::host::{
    AdditiveSpace, BoneWrite, GroundHit, Placement, Script, ScriptKind, SlotClip, SlotSource, Space,
    WriteMode,
};
use crate::{
    BoneIndex, Character, ClipId, ControlError, Controls, PoseSnapshotId, SlotId, Step, Ticks, Transform,
};
use glam::{DQuat, DVec3, Quat, Vec3};
use serde::{Deserialize, Serialize};
use std::error::Error;

pub(super) type Place = (DVec3, DQuat, DVec3);

pub(super) fn place_of(placement: Placement) -> Place {
    (placement.translation, placement.rotation, placement.scale)
}

pub(super) fn placement_of((translation, rotation, scale): Place) -> Placement {
    Placement { translation, rotation, scale }
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Frame {
    pub step: Ticks,
    pub lod: u8,
    pub placement: Option<Place>,
    pub items: Vec<Item>,
    /// The state's digest afterwards. There is none if the update never ended.
    pub state: Option<[u8; 4]>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Item {
    /// The state is not what the frames before lead to.
    Restore {
        save: Vec<u8>,
        keeps_history: bool,
    },
    Teleport,
    /// The snapshot is from other controls than the last.
    Takeover,
    /// A late or hosted clip is playing, and is left out.
    OutsideClip,
    /// A parameter that has changed.
    Param(u16, [f32; 4]),
    Command(u64, Call),
    Script(BoneIndex, f32, ScriptBody),
    /// Each hit is a point and a normal.
    Ground(Place, Vec<Option<[DVec3; 2]>>),
    Slot {
        slot: SlotId,
        clip: Result<ClipId, Option<AdditiveSpace>>,
        phase: f64,
        weight: f32,
    },
    /// One that has changed.
    PoseSnapshot(PoseSnapshotId, Option<Vec<Transform>>),
    /// What motion matching follows.
    Steering(Vec<[f32; 4]>),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum ScriptBody {
    Write(Space, WriteMode, Option<Vec3>, Option<Quat>, Option<Vec3>),
    Reach(Vec3, Option<Vec3>),
}

impl From<&Script> for Item {
    fn from(script: &Script) -> Self {
        let body = match script.kind {
            ScriptKind::Write(it) => {
                ScriptBody::Write(it.space, it.mode, it.translation, it.rotation, it.scale)
            }
            ScriptKind::Reach(it) => ScriptBody::Reach(it.target, it.pole),
        };
        Self::Script(script.bone, script.weight, body)
    }
}

impl From<&SlotClip> for Item {
    fn from(&SlotClip { slot, source, phase, weight }: &SlotClip) -> Self {
        let clip = match source {
            SlotSource::Clip(clip) => Ok(clip),
            SlotSource::Hosted(space) => Err(space),
        };
        Self::Slot { slot, clip, phase, weight }
    }
}

impl Frame {
    /// It goes through the calls that a game makes, so that a file meets the same checks.
    pub fn play(&self, controls: &mut Controls, character: &mut Character) -> Result<(), Box<dyn Error>> {
        let (step, mut slots) = (Step::from_ticks(self.step)?, Vec::new());
        controls.pending.commands.clear();
        controls.pending.scripts.clear();
        character.host = controls.host();
        for item in &self.items {
            match *item {
                Item::Restore { ref save, keeps_history } => {
                    let history =
                        std::mem::replace(character.history.get_mut(), PoseHistory::new(&character.plan));
                    character.restore(save, controls)?;
                    if keeps_history {
                        *character.history.get_mut() = history;
                    }
                }
                Item::Teleport => character.teleport(),
                Item::Takeover => {
                    character.host = !controls.host();
                    controls.pending.consumed = Default::default();
                }
                Item::OutsideClip => {}
                Item::Param(index, value) => {
                    let param = controls.pending.params.get_mut(usize::from(index));
                    *param.ok_or(ControlError::UnknownId("parameter"))? = value;
                }
                Item::Command(number, ref call) => call.make(number, controls)?,
                Item::Script(bone, weight, ref body) => body.set(bone, weight, controls)?,
                Item::Ground(place, ref hits) => {
                    controls.ground().into_iter().for_each(|ground| ground.placement = placement_of(place));
                    for (probe, hit) in hits.iter().enumerate() {
                        controls.set_ground(probe, hit.map(|[point, normal]| GroundHit { point, normal }))?;
                    }
                }
                Item::Slot { slot, clip, phase, weight } => {
                    let source = clip.map_or_else(SlotSource::Hosted, SlotSource::Clip);
                    slots.push(SlotClip::new(slot, source, phase, weight));
                }
                Item::Steering(ref slots) => {
                    let own = &mut controls.pending.steering;
                    if slots.len() != own.len()
                        || !slots.as_flattened().iter().all(|number| number.is_finite())
                    {
                        return Err("its trajectory is not finite, or is another plan's".into());
                    }
                    own.copy_from_slice(slots);
                }
                Item::PoseSnapshot(id, ref pose) => match pose {
                    // Another target has other bones.
                    Some(pose) if pose.len() == character.plan.skeleton().bones().len() => {
                        character.set_pose_snapshot(id, pose)?;
                    }
                    _ => character.clear_pose_snapshot(id)?,
                },
            }
        }
        character.update_with_slots(&controls.pending, step, &slots);
        Ok(())
    }
}

impl ScriptBody {
    fn set(&self, bone: BoneIndex, weight: f32, controls: &mut Controls) -> Result<(), ControlError> {
        match *self {
            Self::Reach(target, pole) => controls.reach(bone, target, pole, weight),
            Self::Write(space, mode, translation, rotation, scale) => {
                let write = BoneWrite { space, mode, translation, rotation, scale };
                controls.write_bone(bone, write, weight)?;
                // Normalising a second time may move the last bit.
                if rotation.is_some_and(Quat::is_normalized) {
                    controls.script(bone, weight, ScriptKind::Write(write))?;
                }
                Ok(())
            }
        }
    }
}

//! Making a recording.

use super::calls::Call;
use super::digest;
use super::file::{self, Header};
use super::frame::{Frame, Item, place_of};
use crate::actions::Action;
use crate::artifact::to_postcard;
use crate::host::{Placement, SlotClip};
use crate::instance::saves::drop_outsiders;
use crate::{Character, Controls, Plan, PoseSnapshotId, Snapshot, Step, Transform};
use std::sync::Arc;

/// Records one character, from any moment on. It allocates, and it plays each update itself: that is how it notices
/// a restore, a restart or anything else that a snapshot does not say.
#[derive(Debug)]
pub struct Recorder {
    /// The LOD at which the next frames are evaluated.
    pub lod: u8,
    /// Where the character is in the world in the next frames. Only the viewer uses it.
    pub placement: Option<Placement>,
    header: Header,
    frames: Vec<u8>,
    count: usize,
    /// The frame that the understudy is playing. If that panics, it is the one that matters most.
    unfinished: Vec<u8>,
    has_ended: bool,
    controls: Controls,
    understudy: Character,
    /// The character's counts of restores and teleports, at the last frame.
    seen: Option<(u32, u32)>,
    poses: Vec<Option<Vec<Transform>>>,
}

impl Recorder {
    /// It ends by itself at this size.
    pub const MOST_BYTES: usize = 256 << 20;

    /// `plan_name` is for people. With the plan's `artifact`, the recording needs no other file.
    pub fn new(plan: &Arc<Plan>, plan_name: &str, artifact: Option<&[u8]>) -> Self {
        let understudy = Character::new(plan);
        let (plan_name, artifact) = (plan_name.to_owned(), artifact.map(<[u8]>::to_vec));
        Self {
            lod: 0,
            placement: None,
            header: Header { plan_name, plan: plan.hash, first_state: digest(&understudy), artifact },
            frames: Vec::new(),
            count: 0,
            unfinished: Vec::new(),
            has_ended: false,
            controls: Controls::new(plan),
            understudy,
            seen: None,
            poses: vec![None; plan.pose_snapshot_names().len()],
        }
    }

    /// Call it just before each update, with what that is given. It returns `false` once the recording has ended:
    /// it is full, or it was given another plan's character or snapshot. The frames before that are kept.
    pub fn record(
        &mut self,
        character: &Character,
        snapshot: &Snapshot,
        step: Step,
        slots: &[SlotClip],
    ) -> bool {
        let plan = self.understudy.plan.serial;
        self.has_ended |= [character.plan.serial, snapshot.plan.serial] != [plan; 2]
            || self.frames.len() >= Self::MOST_BYTES
            || !self.unfinished.is_empty();
        if self.has_ended {
            return false;
        }
        let mut items = Vec::new();
        let is_restored = self.note_state(character, snapshot, &mut items);
        self.note_snapshot(character, snapshot, is_restored, &mut items);
        self.note_poses(character, &mut items);
        items.extend(slots.iter().map(Item::from));
        let placement = self.placement.map(place_of);
        let mut frame = Frame { step: step.ticks(), lod: self.lod, placement, items, state: None };
        self.unfinished = to_postcard(&frame);
        self.has_ended = frame.play(&mut self.controls, &mut self.understudy).is_err();
        self.unfinished.clear();
        if !self.has_ended {
            frame.state = Some(digest(&self.understudy));
            self.frames.extend(to_postcard(&frame));
            self.count += 1;
        }
        !self.has_ended
    }

    /// How many updates it holds.
    pub fn frames(&self) -> usize {
        self.count + usize::from(!self.unfinished.is_empty())
    }

    /// The file so far, for [`super::Recording::read`]. By convention its name ends in `.recording`.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::write(&self.header, &[&self.frames, &self.unfinished])
    }

    /// Returns whether the replay needs a save.
    fn note_state(&mut self, character: &Character, snapshot: &Snapshot, items: &mut Vec<Item>) -> bool {
        let (plan, mut state) = (&*character.plan, character.state.clone());
        drop_outsiders(&mut state.parts(plan), plan, |_| false);
        let (is_takeover, seen) = (snapshot.host != character.host, self.seen);
        self.seen = Some((character.restores, character.teleports));
        let is_restored = state.bytes() != self.understudy.state_bytes()
            || seen.is_some_and(|(restores, _)| restores != character.restores);
        if is_restored {
            // The history is large, and the replay's own is as good unless the character's has been replaced.
            let keeps_history =
                !is_takeover && seen.is_some_and(|(restores, _)| restores == character.restores);
            let mut save = Vec::new();
            if keeps_history {
                character.save_into(&mut save)
            } else {
                character.save_with_history_into(&mut save)
            }
            items.push(Item::Restore { save, keeps_history });
        }
        items.extend(seen.filter(|&(_, teleports)| teleports != character.teleports).map(|_| Item::Teleport));
        items.extend(is_takeover.then_some(Item::Takeover));
        is_restored
    }

    fn note_snapshot(
        &self,
        character: &Character,
        snapshot: &Snapshot,
        is_restored: bool,
        items: &mut Vec<Item>,
    ) {
        // Every field is named, so that a new input cannot be forgotten here.
        let Snapshot { plan, host, restores, params, commands, scripts, ground, steering, consumed: _ } =
            snapshot;
        for ((value, known), index) in params.iter().zip(&self.controls.pending.params).zip(0..) {
            if is_restored || value.map(f32::to_bits) != known.map(f32::to_bits) {
                items.push(Item::Param(index, *value));
            }
        }
        let state = character.state.view(plan);
        let consumed = match (*host == character.host, *restores == character.restores) {
            (false, _) => 0,
            (true, true) => state.header.consumed,
            (true, false) => u64::MAX,
        };
        let new = commands.iter().filter(|command| command.number > consumed);
        let has_outside_clip = state.tracks.iter().any(|track| track.late_clip().is_some())
            || new.clone().any(|command| matches!(command.action, Action::Play(_, Some(_))));
        items.extend(has_outside_clip.then_some(Item::OutsideClip));
        items.extend(Call::all_of(new, plan).into_iter().map(|(number, call)| Item::Command(number, call)));
        items.extend((!steering.is_empty()).then(|| Item::Steering(steering.to_vec())));
        items.extend(scripts.iter().map(Item::from));
        items.extend(ground.iter().map(|ground| {
            let hits = ground.hits.iter().map(|hit| hit.map(|hit| [hit.point, hit.normal]));
            Item::Ground(place_of(ground.placement), hits.collect())
        }));
    }

    fn note_poses(&mut self, character: &Character, items: &mut Vec<Item>) {
        let slots = character.plan.layout.slots();
        for ((given, known), id) in character.outcome.program.snapshots.iter().zip(&mut self.poses).zip(0..) {
            let pose = given.is_given.then(|| slots.iter().map(|&slot| given.pose.get(slot)).collect());
            if pose != *known {
                known.clone_from(&pose);
                items.push(Item::PoseSnapshot(PoseSnapshotId(id), pose));
            }
        }
    }
}

//! Saving a character's state, and checking and restoring such a copy.

use super::state::{Parts, State};
use crate::actions::{Action, Command, Track};
use crate::matching::Steering;
use crate::montage::StageView;
use crate::plan::Site;
use crate::rollback::RestoreError;
use crate::{Character, Controls, LayerId, Plan, Snapshot, Step, limits};
use bytemuck::{Pod, Zeroable};
use std::sync::Arc;
use std::sync::atomic::Ordering;

const MAGIC: [u8; 6] = *b"PPSAVE";
/// It must rise whenever the state's layout or meaning changes. Recordings hold saves, so `restore` must then migrate.
const VERSION: u8 = 1;
/// A track's id has a command's number above its layer's.
pub(super) const MOST_COMMANDS: u64 = 1 << 47;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Label {
    magic: [u8; 6],
    version: u8,
    has_history: u8,
    plan: [u8; 16],
}

impl Character {
    /// A copy of its whole state. In the frame loop, use [`Self::save_into`].
    pub fn save(&self) -> Vec<u8> {
        let mut save = Vec::new();
        self.save_into(&mut save);
        save
    }

    /// Replaces `save` with its state, without its pose history. Once `save` has grown, it does not allocate.
    #[inline]
    pub fn save_into(&self, save: &mut Vec<u8>) {
        self.write(save, false);
    }

    /// The same with its pose history, so that a transition in progress goes on to the same poses. It is much larger,
    /// and the history is of use only to a character of the same artifact.
    pub fn save_with_history_into(&self, save: &mut Vec<u8>) {
        self.write(save, true);
        save.extend_from_slice(self.plan.fit_key().as_bytes());
        self.history.lock().write(save);
    }

    #[inline]
    fn write(&self, save: &mut Vec<u8>, has_history: bool) {
        let label =
            Label { magic: MAGIC, version: VERSION, has_history: has_history.into(), plan: self.plan.hash };
        save.clear();
        save.extend_from_slice(bytemuck::bytes_of(&label));
        save.extend_from_slice(self.state.bytes());
    }

    /// Goes back to a save of any character whose plan has the same [`Plan::hash`]. The bytes may come from anywhere.
    ///
    /// `controls` go back with it: they take the saved parameters, lose their waiting commands, and number new ones as
    /// they did then. Commands in earlier snapshots are void. Until its next update, it has the reference pose.
    ///
    /// A track of a late or hosted clip is dropped unless this character is still playing it.
    pub fn restore(&mut self, save: &[u8], controls: &mut Controls) -> Result<(), RestoreError> {
        let plan = &*self.plan;
        let (label, rest) =
            save.split_first_chunk::<{ size_of::<Label>() }>().ok_or(RestoreError::NotASave)?;
        let (label, length): (Label, _) = (bytemuck::cast(*label), self.state.bytes().len());
        if label.magic != MAGIC {
            return Err(RestoreError::NotASave);
        } else if label.version != VERSION {
            return Err(RestoreError::OtherVersion(label.version));
        } else if label.plan != plan.hash {
            return Err(RestoreError::OtherPlan);
        } else if controls.plan().serial != plan.serial {
            return Err(RestoreError::OtherControls);
        } else if rest.len() < length || (label.has_history == 0 && rest.len() > length) {
            return Err(RestoreError::WrongLength {
                expected: size_of::<Label>() + length,
                found: save.len(),
            });
        }
        let (state, history) = rest.split_at(length);
        let spare = self.spare.get_or_insert_with(|| self.state.clone());
        spare.bytes_mut().copy_from_slice(state);
        let mut parts = spare.parts(plan);
        if plan.capacity.tracks > 0 {
            let now = self.state.view(plan).tracks;
            drop_outsiders(&mut parts, plan, |track| now.iter().any(|own| own.has_same_clips(track)));
        }
        validate(&parts, plan, &self.outcome.program.pins)?;
        let damaged = RestoreError::Damaged("pose history");
        match history.split_first_chunk() {
            Some((key, banks)) if key == plan.fit_key().as_bytes() => {
                self.history.get_mut().read(banks).ok_or(damaged)?
            }
            None if label.has_history != 0 => return Err(damaged),
            _ => self.history.get_mut().clear(),
        }
        controls.rewind(&parts);
        std::mem::swap(&mut self.state, spare);
        (self.host, self.restores) = (controls.pending.host, controls.pending.restores);
        self.outcome.forget();
        Ok(())
    }
}

impl Controls {
    #[inline]
    fn rewind(&mut self, state: &Parts<'_>) {
        let pending = &mut self.pending;
        for (index, components) in pending.params.iter_mut().enumerate() {
            *components = pending.plan.packing.get(index, state.params);
        }
        if !pending.steering.is_empty() {
            let saved = &state.params[Steering::numbers(&pending.plan)];
            pending.steering.as_flattened_mut().copy_from_slice(saved);
        }
        pending.commands.clear();
        pending.restores = pending.restores.wrapping_add(1);
        pending.consumed.store(*state.consumed, Ordering::Relaxed);
        self.commands_issued = *state.consumed;
        self.withdraw(|waiting| state.tracks.iter().all(|track| track.id() != waiting));
    }
}

/// Drops the tracks whose clips are not the plan's, but for those that are `kept`, and any held pose made from such clips.
pub(super) fn drop_outsiders(state: &mut Parts<'_>, plan: &Plan, is_kept: impl Fn(&Track) -> bool) {
    for site in &plan.sites {
        if let Site::Tracks(places) = site {
            crate::actions::Tracks(&mut state.tracks[places.clone()])
                .retain(|track| track.late_clip().is_none() || is_kept(track));
        }
    }
    let tracks = &*state.tracks;
    let pinned = plan.clips().len()..plan.clips().len() + plan.capacity.pins;
    state.gap.forget(plan, |clip| {
        pinned.contains(&clip.get()) && tracks.iter().all(|track| track.late_clip() != Some(clip))
    });
}

#[inline(always)]
fn validate(state: &Parts<'_>, plan: &Plan, pins: &crate::binding::Pins) -> Result<(), RestoreError> {
    let check = |holds: bool, part| if holds { Ok(()) } else { Err(RestoreError::Damaged(part)) };
    check(*state.consumed < MOST_COMMANDS && state.clock.0 >= 0, "header")?;
    check(state.params.iter().fold(true, |all, number| all & number.is_finite()), "parameters")?;
    for ((layer, site), id) in state.layers.iter().zip(&plan.sites).zip(0..) {
        let fits = match site {
            Site::Clip { clip, .. } => layer.playhead.is_within(plan.clips()[clip.get()].duration()),
            Site::Tracks(places) => Track::are_valid(&state.tracks[places.clone()], LayerId(id), plan, pins),
            _ => true,
        };
        check(fits && (0.0..=limits::MAGNITUDE).contains(&layer.weight), "layers")?;
    }
    check(state.gap.is_valid(plan, pins), "gap")?;
    check(StageView::new(&plan.graph.repertoire, state.stage).is_valid(plan.def.masks.len()), "montages")?;
    check(plan.graph.is_valid(state.graph, plan), "graph")
}

/// All that one update was given, so that another character can do it again.
#[derive(Debug)]
pub(crate) struct Rerun {
    state: State,
    snapshot: Snapshot,
    step: Step,
}

impl Rerun {
    pub fn new(plan: &Arc<Plan>) -> Self {
        Self { state: State::initial(plan), snapshot: Controls::new(plan).snapshot(), step: Step::ZERO }
    }

    /// Returns whether both are of its plan.
    pub fn copy(&mut self, character: &Character, snapshot: &Snapshot, step: Step) -> bool {
        let (plan, own) = (&*character.plan, &mut self.snapshot);
        if plan.serial != own.plan.serial || snapshot.plan.serial != plan.serial {
            return false;
        }
        self.state.bytes_mut().copy_from_slice(character.state.bytes());
        drop_outsiders(&mut self.state.parts(plan), plan, |_| false);
        let is_takeover = snapshot.host != character.host;
        if is_takeover {
            self.state.forget_commands(plan);
        }
        // A ticket that the understudy let go of would be lost to the character too.
        let is_plain = |command: &&Command| !matches!(command.action, Action::Play(_, Some(_)));
        own.commands.clear();
        if is_takeover || snapshot.restores == character.restores {
            own.commands.extend(snapshot.commands.iter().filter(is_plain).cloned());
        }
        own.params.copy_from_slice(&snapshot.params);
        own.steering.copy_from_slice(&snapshot.steering);
        own.scripts.clone_from(&snapshot.scripts);
        self.step = step;
        true
    }

    pub fn run(&self, understudy: &mut Character) {
        understudy.state.bytes_mut().copy_from_slice(self.state.bytes());
        understudy.host = self.snapshot.host;
        understudy.teleport();
        understudy.update(&self.snapshot, self.step);
    }
}

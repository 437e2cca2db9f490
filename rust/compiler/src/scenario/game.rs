//! The game that a scenario stands in for: one character's controls, and a host that loads clips on cue.

use super::Mover;
use super::cues::Action;
use super::hosting::Montage;
use poseplan::binding::{Binder, BindingTicket, LoadQueue, LoadRequest};
use poseplan::{ControlError, Controls, Plan, SlotId, TrackId};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// Each late clip's bytes, or why they could not be read.
pub(super) type Assets = BTreeMap<String, Result<Vec<u8>, String>>;

#[derive(Debug)]
pub(super) struct Game {
    pub controls: Controls,
    pub lod: u8,
    pub mover: Option<Mover>,
    /// By their `play`'s position among the scenario's.
    tracks: HashMap<usize, TrackId>,
    pub tickets: BTreeMap<usize, BindingTicket>,
    /// With the frame of each one's cue.
    pub montages: Vec<(SlotId, usize, Montage)>,
    binder: Binder,
    queue: Arc<LoadQueue>,
    /// With the frame at which each is answered.
    loading: Vec<(usize, LoadRequest)>,
}

impl Game {
    pub fn new(plan: &Arc<Plan>) -> Self {
        let queue = Arc::new(LoadQueue::default());
        let (controls, binder) = (Controls::new(plan), Binder::new(queue.clone(), plan.target()));
        Self {
            controls,
            lod: 0,
            mover: None,
            tracks: HashMap::new(),
            tickets: BTreeMap::new(),
            montages: Vec::new(),
            binder,
            queue,
            loading: Vec::new(),
        }
    }

    pub fn apply(&mut self, action: &Action) -> Result<(), ControlError> {
        let controls = &mut self.controls;
        match *action {
            Action::Set(param, value) => controls.set(param, value)?,
            Action::Play { layer, play, track } => _ = self.tracks.insert(track, controls.play(layer, play)?),
            Action::PlayLate { layer, ref play, track, arrives } => {
                let ticket = controls.play_late(&self.binder, layer, play.clone())?;
                self.loading.extend(self.queue.next_load().map(|request| (arrives, request)));
                self.tracks.insert(track, ticket.track());
                self.tickets.insert(track, ticket);
            }
            Action::Stop { track, fade } => {
                self.tracks.get(&track).map_or(Ok(()), |&id| controls.stop(id, fade))?
            }
            Action::StopAll { layer, fade } => controls.stop_all(layer, fade)?,
            Action::Change { track, weight, fade, rate, paused } => {
                let Some(&id) = self.tracks.get(&track) else { return Ok(()) };
                weight.map_or(Ok(()), |weight| controls.set_weight(id, weight, fade))?;
                rate.map_or(Ok(()), |rate| controls.set_rate(id, rate))?;
                paused.map_or(Ok(()), |paused| controls.set_paused(id, paused))?;
            }
            Action::Cancel { track } => _ = self.tickets.get(&track).map(BindingTicket::cancel),
            Action::Lod(lod) => self.lod = lod,
            Action::MeshChanged => controls.mesh_changed(),
            Action::Slot { slot, frame, montage } => {
                // The cues of one frame play together.
                self.montages.retain(|&(other, since, _)| other != slot || since == frame);
                self.montages.extend(montage.map(|montage| (slot, frame, montage)));
            }
            Action::Write { bone, write, weight } => controls.write_bone(bone, write, weight)?,
            Action::Reach { tip, target, pole, weight } => controls.reach(tip, target, pole, weight)?,
            Action::Clear(bone) => controls.clear_bone(bone),
            Action::Montage(ref order) => order.give(controls)?,
            Action::Move(change) => self.mover.iter_mut().for_each(|mover| change.give(mover)),
            Action::Owner(ref owner) => controls.set_owner(owner),
        }
        Ok(())
    }

    /// Answers the loads that are due by `frame`. Whatever they require mounts at once.
    pub fn deliver(&mut self, frame: usize, assets: &Assets) {
        for (_, request) in self.loading.extract_if(.., |(arrives, _)| *arrives <= frame) {
            let bytes = assets.get(&request.asset().id).map(|bytes| bytes.as_deref().map_err(String::clone));
            request.complete(bytes.unwrap_or_else(|| Err("the scenario's assets were not read".to_owned())));
        }
        while let Some(request) = self.queue.next_mount() {
            request.complete(Ok(()));
        }
    }
}

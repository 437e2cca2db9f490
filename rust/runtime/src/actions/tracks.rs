//! A layer's run-time tracks, kept in order of priority, then age.

use super::{Action, Command, Track, TrackId};
use crate::binding::Pins;
use crate::compose::TrackClaim;
use crate::time::Travel;
use crate::{ClipId, Plan, Step, Ticks};
use bytemuck::Zeroable;

/// One layer's places. Live tracks are at the front.
pub(crate) struct Tracks<'a>(pub &'a mut [Track]);

impl Tracks<'_> {
    fn live(&mut self) -> impl Iterator<Item = &mut Track> {
        self.0.iter_mut().take_while(|track| track.is_live())
    }

    /// Any command but a play.
    pub fn apply(&mut self, command: &Command) {
        let id = command.track.to_bits();
        let track = self.0.iter_mut().find(|track| track.is_live() && track.id == id);
        match (&command.action, track) {
            (&Action::StopAll { fade }, _) => self.live().for_each(|track| track.stop(fade)),
            (&Action::Stop { fade }, Some(track)) => track.stop(fade),
            (&Action::SetWeight { weight, fade }, Some(track)) if track.is_stopping == 0 => {
                track.fade.retarget(weight, fade)
            }
            (&Action::SetRate(rate), Some(track)) => track.rate = rate,
            (&Action::SetPaused(is_paused), Some(track)) => track.is_paused = is_paused.into(),
            _ => {}
        }
    }

    /// Returns the track that had to make room, if any.
    pub fn insert(&mut self, track: Track) -> Option<TrackId> {
        self.remove_stopped();
        let mut evicted = None;
        if self.0.last()?.is_live() {
            let strength = |track: &Track| (track.strength().to_bits(), track.priority, track.id);
            let weakest = (0..self.0.len()).min_by_key(|&place| strength(&self.0[place]))?;
            evicted = Some(self.0[weakest].id());
            self.remove(weakest);
        }
        let place = self.0.partition_point(|other| other.is_live() && other.priority >= track.priority);
        self.0[place..].rotate_right(1);
        self.0[place] = track;
        evicted
    }

    fn remove(&mut self, place: usize) {
        self.0[place] = Track::zeroed();
        self.0[place..].rotate_left(1);
    }

    pub fn retain(&mut self, is_kept: impl Fn(&Track) -> bool) {
        while let Some(place) = self.0.iter().position(|track| track.is_live() && !is_kept(track)) {
            self.remove(place);
        }
    }

    fn remove_stopped(&mut self) {
        while let Some(place) =
            self.0.iter().position(|track| track.is_stopping != 0 && track.fade.remaining() == Ticks::ZERO)
        {
            self.remove(place);
        }
    }

    /// Fades run even while the layer sleeps, so that stopped tracks leave.
    pub fn advance_fades(&mut self, step: Step) {
        self.live().for_each(|track| track.fade.advance(step.ticks()));
        self.remove_stopped();
    }

    /// Sends every track back to its start, which is what a sleeping layer shows when it wakes.
    pub fn rewind(&mut self, plan: &Plan, pins: &Pins) {
        self.live().for_each(|track| track.rewind(plan, pins));
    }

    /// Advances each clock, and gives what each track plays, in order.
    pub fn advance(
        &mut self,
        step: Step,
        plan: &Plan,
        pins: &Pins,
    ) -> impl Iterator<Item = (TrackClaim, ClipId, Ticks, Travel)> {
        self.live().filter_map(move |track| track.advance(step, plan, pins))
    }
}

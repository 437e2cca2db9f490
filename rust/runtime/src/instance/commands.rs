//! The part of update that consumes commands and binds late clips.

use super::update::Update;
use crate::actions::{Action, Tracks};
use crate::binding::Pin;
use crate::montage::Stage;
use crate::plan::Site;
use crate::{Diagnostic, Snapshot};
use std::sync::atomic::Ordering;

impl Update<'_> {
    #[inline]
    pub(super) fn take_commands(&mut self, snapshot: &Snapshot) {
        let Some(last) = snapshot.commands.last().filter(|_| snapshot.restores == self.restores) else {
            return;
        };
        let consumed = *self.state.consumed;
        for command in snapshot.commands.iter().filter(|command| command.number > consumed) {
            if let Action::Montage(order) = &command.action {
                let mut stage = Stage::new(&self.plan.graph.repertoire, self.state.stage);
                self.outcome.diagnostics.extend(stage.obey(order, command.number, &mut self.outcome.notices));
                continue;
            }
            let Site::Tracks(places) = &self.plan.sites[command.track.layer().get()] else { continue };
            let Action::Play(mut track, ref pin) = command.action else {
                Tracks(&mut self.state.tracks[places.clone()]).apply(command);
                continue;
            };
            if let Some(pin) = pin {
                self.release_pins();
                match (self.outcome.program.pins.pin(self.plan, pin), pin) {
                    (Some(place), Pin::Late(_)) => track.wait_for(place),
                    (Some(place), Pin::Hosted(clip)) => track.adopt(place, clip.timeline()),
                    (None, _) => pin.give_up(),
                }
            }
            let evicted = Tracks(&mut self.state.tracks[places.clone()]).insert(track);
            self.outcome.diagnostics.extend(evicted.map(Diagnostic::TrackEvicted));
        }
        *self.state.consumed = last.number.max(consumed);
        snapshot.consumed.fetch_max(last.number, Ordering::Relaxed);
    }

    /// Between the commands and the step, so that a clip takes over its whole track in one update or not at all.
    pub(super) fn bind_late_clips(&mut self) {
        for track in self.state.tracks.iter_mut() {
            if let Some(error) = track.try_binding(self.plan, &self.outcome.program.pins) {
                self.outcome
                    .diagnostics
                    .push(Diagnostic::BindFailed { track: track.id(), cause: error.code() });
            }
        }
    }

    /// A late clip outlives its track for as long as the gap holds a pose made from it.
    pub(super) fn release_pins(&mut self) {
        let (state, plan) = (&self.state, self.plan);
        let is_named = |clip| {
            state.tracks.iter().any(|track| track.late_clip() == Some(clip)) || state.gap.holds(plan, clip)
        };
        self.outcome.program.pins.retain(plan, is_named);
    }
}

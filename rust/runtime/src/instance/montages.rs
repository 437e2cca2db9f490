//! The part of update that moves montages, and puts what they show into the slots.

use super::settings::Settings;
use super::update::{Outcome, Update};
use crate::compose::{Playing, TrackClaim};
use crate::graph::NO_BRANCH;
use crate::host::slot_playbacks;
use crate::montage::{NO_PLACE, Part, Seat, Shown, Stage};
use crate::plan::Site;
use crate::time::Travel;
use crate::vm::Task;
use crate::{Diagnostic, LayerId, SlotId};

impl Update<'_> {
    /// Before any layer, so that all the slots of one name show the same.
    #[inline(never)]
    pub(super) fn fill_slots(&mut self) {
        let (plan, repertoire) = (self.plan, &self.plan.graph.repertoire);
        if repertoire.slots.is_empty() {
            return;
        }
        let Outcome { lineup, runs, .. } = self.outcome;
        runs.clear();
        if repertoire.is_used() {
            let mut settings = Settings::new(plan, self.state.params);
            Stage::new(repertoire, self.state.stage).advance(
                self.step,
                |condition| settings.number(condition) != 0.0,
                (runs, &mut lineup.frame.parts),
                |clip| plan.clips()[clip.get()].is_additive(),
            );
            if settings.met_non_finite {
                let layer = repertoire.slots[0].layer;
                self.report_once(
                    plan.def.params.len() + layer.get(),
                    Diagnostic::NonFiniteLayerSetting(layer),
                );
            }
        }
        if !self.slots.is_empty() {
            (0..repertoire.slots.len() as u16).for_each(|slot| self.take_hosts_clips(SlotId(slot)));
        }
    }

    /// For a slot in a graph. A layer that is only a slot takes them itself.
    fn take_hosts_clips(&mut self, slot: SlotId) {
        let (plan, def) = (self.plan, &self.plan.graph.repertoire.slots[slot.get()]);
        if def.hosted_in_graph > 0 {
            let Outcome { lineup, program, .. } = self.outcome;
            let faults =
                slot_playbacks(plan, (slot, def.hosted_in_graph), self.slots, |clip, time, weight| {
                    let is_additive = program.pins.clip(plan, clip).is_additive();
                    let shown = Shown::Clip { clip, time, mover: NO_PLACE, is_additive, is_hosts: true };
                    lineup.frame.parts.push(Part { slot, weight, shown });
                });
            self.report_slot(def.layer, [faults.has_invalid, faults.is_overfull]);
        }
    }

    /// For an awake layer that is only a slot.
    pub(super) fn seat_layer(&mut self, layer: LayerId, weight: f32) {
        if let Site::Slot { slot, .. } = self.plan.sites[layer.get()] {
            let is_heard = self.plan.def.layers[layer.get()].events;
            let seat = Seat { slot, layer, weight, mask: None, mirror: None, is_heard };
            self.outcome.lineup.frame.seats.push(seat);
            self.add_parts(&seat, |_, is_hosts| !is_hosts);
        }
    }

    /// Those of slots in graphs go to the additive stage too, where they show whoever has the budget.
    pub(super) fn add_slots_additives(&mut self) {
        for at in 0..self.outcome.lineup.frame.seats.len() {
            let seat = self.outcome.lineup.frame.seats[at];
            if self.plan.graph.roots[seat.layer.get()].is_some() {
                self.add_parts(&seat, |is_additive, _| is_additive);
            }
        }
    }

    fn add_parts(&mut self, seat: &Seat, is_wanted: impl Fn(bool, bool) -> bool) {
        let (lineup, def) = (&mut self.outcome.lineup, &self.plan.def.layers[seat.layer.get()]);
        for at in 0..lineup.frame.parts.len() {
            let Part { slot, weight, shown } = lineup.frame.parts[at];
            let Shown::Clip { clip, time, mover, is_additive, is_hosts } = shown else { continue };
            let has_room = lineup.playing.len() < self.plan.capacity.playbacks;
            if slot == seat.slot && weight > 0.0 && is_wanted(is_additive, is_hosts) && has_room {
                let playing = Playing {
                    layer: seat.layer,
                    layer_priority: def.priority,
                    layer_weight: seat.weight,
                    layer_mask: def.mask,
                    track: Some(TrackClaim { priority: 0, weight, mask: seat.mask }),
                    clip,
                    time,
                    travel: Travel::NONE,
                    branch: NO_BRANCH,
                    mover,
                };
                lineup.add(playing, is_additive);
            }
        }
    }

    /// After the additives, which a montage may play, and before the constraints, which must still hold.
    pub(super) fn emit_inertia(&mut self) {
        let repertoire = &self.plan.graph.repertoire;
        if let Some(call) = repertoire.inertia {
            let request = Stage::new(repertoire, self.state.stage).request();
            self.outcome.program.tasks.push(Task::Call(call.with(request)));
        }
    }

    pub(super) fn sweep_montages(&mut self) {
        if self.plan.graph.repertoire.is_used() {
            Stage::new(&self.plan.graph.repertoire, self.state.stage).sweep(&self.outcome.runs);
        }
    }
}

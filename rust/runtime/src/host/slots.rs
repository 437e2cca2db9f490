//! Slots: sources whose clips, times and weights the host decides, as Unreal does for its montages.

use super::{AdditiveSpace, StandIn};
use crate::compose::Lineup;
use crate::montage::Seat;
use crate::vm::Program;
use crate::{ClipId, LayerId, Plan, SlotId, Ticks, limits};

/// What plays in a slot during one update. The host owns its clock, so it has no events and no root motion here.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SlotClip {
    /// Every layer with this slot as its source plays it.
    pub slot: SlotId,
    /// Who samples it.
    pub source: SlotSource,
    /// Where it is, as a share of its length. It is clamped to 0 to 1.
    pub phase: f64,
    /// Its claim on the slot. Claims that add up to more than 1 share it.
    pub weight: f32,
}

/// Where a [`SlotClip`]'s pose comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum SlotSource {
    /// One of the plan's clips.
    Clip(ClipId),
    /// The host, which will be asked for a pose or, with a space, for an additive's deltas.
    Hosted(Option<AdditiveSpace>),
}

impl SlotClip {
    /// From its parts.
    pub fn new(slot: SlotId, source: SlotSource, phase: f64, weight: f32) -> Self {
        Self { slot, source, phase, weight }
    }

    fn is_valid(&self, plan: &Plan, place: usize) -> bool {
        let exists = !matches!(self.source, SlotSource::Clip(clip) if clip.get() >= plan.clips().len());
        exists && place < limits::SLOT_CLIPS && self.phase.is_finite() && self.weight.is_finite()
    }
}

/// What was wrong with the clips given for one slot.
#[derive(Clone, Copy, Default)]
pub(crate) struct SlotFaults {
    pub has_invalid: bool,
    pub is_overfull: bool,
}

/// Calls `add(clip, time, weight)` for the `max` strongest clips of `slot`, in the host's order.
pub(crate) fn slot_playbacks(
    plan: &Plan,
    (slot, max): (SlotId, usize),
    clips: &[SlotClip],
    mut add: impl FnMut(ClipId, Ticks, f32),
) -> SlotFaults {
    let given = || clips.iter().enumerate().filter(|(_, clip)| clip.slot == slot);
    let audible = || given().filter(|&(place, clip)| clip.is_valid(plan, place) && clip.weight > 0.0);
    let is_overfull = audible().count() > max;
    for (place, clip) in audible() {
        let is_stronger =
            |&(other_place, other): &(usize, &SlotClip)| (other.weight, other_place) > (clip.weight, place);
        if is_overfull && audible().filter(is_stronger).count() >= max {
            continue;
        }
        let (id, length) = match clip.source {
            SlotSource::Clip(id) => (id, plan.clips()[id.get()].duration()),
            SlotSource::Hosted(additive) => (StandIn::Montage(place, additive).id(), Ticks::SECOND),
        };
        let time = Ticks((clip.phase.clamp(0.0, 1.0) * length.0 as f64).round() as i64);
        add(id, time, clip.weight.min(limits::MAGNITUDE));
    }
    SlotFaults { has_invalid: given().any(|(place, clip)| !clip.is_valid(plan, place)), is_overfull }
}

/// The most of any bone that a layer at `weight` would get if its source filled it.
pub(crate) fn shown_weight(
    plan: &Plan,
    lineup: &Lineup,
    program: &Program,
    layer: LayerId,
    weight: f32,
) -> f32 {
    let on_class = |class| shown_on_class(plan, lineup, program, (layer, weight), class);
    (0..plan.masks.classes()).map(on_class).fold(0.0, f32::max)
}

pub(crate) fn shown_on_class(
    plan: &Plan,
    lineup: &Lineup,
    program: &Program,
    (layer, weight): (LayerId, f32),
    class: usize,
) -> f32 {
    let def = &plan.def.layers[layer.get()];
    let (overrides, additives) = lineup.playing.split_at(lineup.overrides);
    // An additive shows whoever has the budget.
    let rivals = if additives.iter().any(|playing| playing.layer == layer) { &[] } else { overrides };
    let higher = rivals.partition_point(|playing| playing.layer_priority > def.priority);
    let taken: f32 = (0..higher).map(|row| program.weight(row, class)).sum();
    let remaining = if taken > 1.0 - crate::compose::LEAST_REMAINDER { 0.0 } else { 1.0 - taken };
    remaining.min(weight * plan.masks.class_weight(def.mask, class))
}

/// The first, of equals.
pub(crate) fn strongest_seat(lineup: &Lineup, slot: SlotId) -> Option<&Seat> {
    lineup
        .frame
        .seats
        .iter()
        .rev()
        .filter(|seat| seat.slot == slot)
        .max_by(|a, b| a.weight.total_cmp(&b.weight))
}

/// A seat through which a slot would show on some bone, and whose events are on.
pub(crate) fn heard_seat(plan: &Plan, lineup: &Lineup, program: &Program, slot: SlotId) -> Option<Seat> {
    let is_heard =
        |seat: &Seat| seat.is_heard && shown_weight(plan, lineup, program, seat.layer, seat.weight) > 0.0;
    lineup.frame.seats.iter().copied().filter(|seat| seat.slot == slot).find(is_heard)
}

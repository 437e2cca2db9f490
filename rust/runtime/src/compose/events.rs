//! The events that a step's spans cover, in the order in which they happened.

use super::{Lineup, Playing};
use crate::def::Mark;
use crate::graph::Scales;
use crate::host::StandIn;
use crate::montage::PlaybackId;
use crate::time::Span;
use crate::vm::Program;
use crate::{Clip, ClipId, EventKind, LayerId, MontageId, Plan, Ticks};
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub(crate) struct FiredEvent {
    pub offset: Ticks,
    pub layer: LayerId,
    pub clip: ClipId,
    /// Among the clip's events, or among the marks of a montage whose own it is.
    pub index: u32,
    /// The one that its name is seen through.
    pub mirror: Option<u16>,
    pub kind: EventKind,
    pub playback: Option<OfPlayback>,
    /// It is given one once the update has all its events.
    pub identity: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct OfPlayback {
    pub id: PlaybackId,
    pub montage: MontageId,
    pub serial: u32,
    /// Otherwise it is a segment's clip's.
    pub is_own: bool,
    pub was_interrupted: bool,
}

impl FiredEvent {
    pub fn new(offset: Ticks, layer: LayerId, clip: ClipId, index: u32) -> Self {
        Self { offset, layer, clip, index, mirror: None, kind: EventKind::Point, playback: None, identity: 0 }
    }
}

/// Whether [`collect_events`] could find any, or a host any notify.
pub(crate) fn passes_events(plan: &Plan, lineup: &Lineup, program: &Program) -> bool {
    let passes = |Playing { clip, travel, .. }: &Playing| {
        let clip = program.pins.clip(plan, *clip);
        let has_any = |span| !events_inside(clip.events(), span, travel.is_reverse()).is_empty();
        !clip.notifies().is_empty()
            || (!clip.events().is_empty() && travel.spans(clip.timeline()).any(has_any))
    };
    !lineup.frame.events.is_empty() || lineup.playing.iter().any(passes)
}

/// The events of the layers' clips and traits.
pub(crate) fn collect_events<'a>(
    plan: &Plan,
    lineup: &Lineup,
    scales: &[Scales],
    program: &Program,
    fired: &'a mut Vec<FiredEvent>,
) -> EventQueue<'a> {
    let mut queue = EventQueue { fired, capacity: plan.def.max_events, total: lineup.frame.events_lost };
    for &(branch, event) in &lineup.frame.events {
        let (frame, branch) = (&lineup.frame, usize::from(branch));
        if scales.chunks(plan.graph.extent.branches).any(|class| frame.has_budget(branch, class)) {
            queue.add(FiredEvent::new(
                Ticks::ZERO,
                frame.branches[branch].layer,
                StandIn::Reference.id(),
                event.0,
            ));
        }
    }
    for (row, playing) in lineup.playing.iter().enumerate() {
        let clip = program.pins.clip(plan, playing.clip);
        let is_heard = !clip.header.events.is_empty()
            && lineup.is_heard(plan, row)
            && program.row_weights(row, plan.masks.classes()).is_some();
        if is_heard {
            queue.add_travel(playing, clip, lineup.mirror(row));
        }
    }
    queue
}

/// It keeps the earliest `max_events`.
pub(crate) struct EventQueue<'a> {
    fired: &'a mut Vec<FiredEvent>,
    capacity: usize,
    total: u64,
}

impl EventQueue<'_> {
    pub fn fired(&self) -> &[FiredEvent] {
        self.fired
    }

    pub fn capacity(&self) -> u64 {
        self.capacity as u64
    }

    /// Those that it has dropped too.
    pub fn total(&self) -> u64 {
        self.total
    }

    pub fn dropped(&self) -> u64 {
        self.total.saturating_sub(self.fired.len() as u64)
    }

    pub fn add(&mut self, event: FiredEvent) {
        self.count_dropped(1);
        self.insert(event);
    }

    pub fn count_dropped(&mut self, count: u64) {
        self.total = self.total.saturating_add(count);
    }

    /// For dropped events that will be forced in after all.
    pub fn uncount(&mut self, count: u64) {
        self.total = self.total.saturating_sub(count);
    }

    /// Whatever the capacity, after all others of its moment. Nothing may be added later but by this.
    pub fn force(&mut self, event: FiredEvent) {
        self.count_dropped(1);
        self.fired.insert(self.fired.partition_point(|other| other.offset <= event.offset), event);
    }

    fn add_travel(&mut self, playing: &Playing, clip: &Clip, mirror: Option<u16>) {
        let (events, travel) = (&clip.header.events, &playing.travel);
        let mut covered = 0;
        for span in travel.spans(clip.timeline()) {
            let (inside, length) =
                (events_inside(events, span, travel.is_reverse()), (span.to - span.from).0.abs());
            let count = (inside.len() as u64).saturating_mul(span.repeats as u64);
            self.total = self.total.saturating_add(count);
            for nth in 0..count.min(self.capacity as u64) as usize {
                let (pass, nth) = (nth / inside.len(), nth % inside.len());
                let index = if travel.is_reverse() { inside.end - 1 - nth } else { inside.start + nth };
                let distance = covered + pass as i64 * length + (events[index].time - span.from).0.abs();
                let offset = travel.time_to_cover(distance);
                self.insert(FiredEvent {
                    mirror,
                    ..FiredEvent::new(offset, playing.layer, playing.clip, index as u32)
                });
            }
            covered += length * span.repeats;
        }
    }

    fn insert(&mut self, event: FiredEvent) {
        let at =
            self.fired.partition_point(|other| (other.offset, other.layer) <= (event.offset, event.layer));
        if at < self.capacity {
            self.fired.truncate(self.capacity - 1);
            self.fired.insert(at, event);
        }
    }
}

fn events_inside(events: &[Mark], span: Span, is_reverse: bool) -> Range<usize> {
    let skip_from = i64::from(!span.includes_from);
    let (first, last) =
        if is_reverse { (span.to.0, span.from.0 - skip_from) } else { (span.from.0 + skip_from, span.to.0) };
    events.partition_point(|event| event.time.0 < first)..events.partition_point(|event| event.time.0 <= last)
}

//! The events that a step's spans cover, in the order in which they happened.

use super::{Lineup, Playing};
use crate::def::Mark;
use crate::graph::Scales;
use crate::host::StandIn;
use crate::time::Span;
use crate::vm::Program;
use crate::{Clip, ClipId, LayerId, Plan, Ticks};
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub(crate) struct FiredEvent {
    pub offset: Ticks,
    pub layer: LayerId,
    pub clip: ClipId,
    /// Among the clip's events.
    pub index: u32,
    /// The one that its name is seen through.
    pub mirror: Option<u16>,
}

/// Keeps the earliest `max_events` in `fired`, and returns how many more there were.
pub(crate) fn collect_events(
    plan: &Plan,
    lineup: &Lineup,
    scales: &[Scales],
    program: &Program,
    fired: &mut Vec<FiredEvent>,
) -> u64 {
    let mut queue = Queue { fired, capacity: plan.def.max_events, total: lineup.frame.events_lost };
    for &(branch, event) in &lineup.frame.events {
        let (frame, branch) = (&lineup.frame, usize::from(branch));
        if !scales.chunks(plan.graph.extent.branches).any(|class| frame.has_budget(branch, class)) {
            continue;
        }
        queue.total += 1;
        queue.insert(FiredEvent {
            offset: Ticks::ZERO,
            layer: frame.branches[branch].layer,
            clip: StandIn::Reference.id(),
            index: event.0,
            mirror: None,
        });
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
    queue.total - queue.fired.len() as u64
}

struct Queue<'a> {
    fired: &'a mut Vec<FiredEvent>,
    capacity: usize,
    total: u64,
}

impl Queue<'_> {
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
                    offset,
                    layer: playing.layer,
                    clip: playing.clip,
                    index: index as u32,
                    mirror,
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

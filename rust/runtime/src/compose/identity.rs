//! An event's identity is its name and how many of that name came before it, so a replay that shifts it keeps it.

use super::FiredEvent;
use crate::graph::Graph;
use crate::host::StandIn;
use crate::vm::Program;
use crate::{Clip, EventKind, Plan};
use std::collections::HashMap;

/// The clips that the plan does not have share the first counter.
const OUTSIDERS: u32 = 0;
const IS_RESULT: u64 = 1 << 63;
const IS_OUTSIDER: u64 = 1 << 62;

/// Which of the state's counters each event has.
#[derive(Debug, Default)]
pub(crate) struct EventCounters {
    of_clips: Vec<Vec<u32>>,
    of_traits: Vec<u32>,
    /// For those that the plan declares, each mark's but the first.
    of_montages: Vec<Vec<u32>>,
    pub count: usize,
}

impl EventCounters {
    pub fn new(clips: &[Clip], graph: &Graph, has_outsiders: bool) -> Self {
        let mut known = HashMap::new();
        let mut counter = |name: &str, kind: EventKind| {
            let next = known.len() as u32 + 1;
            *known.entry((name.to_owned(), kind)).or_insert(next)
        };
        let point = EventKind::Point;
        let of_clips = clips
            .iter()
            .map(|clip| clip.events().iter().map(|it| counter(&it.name, point)).collect())
            .collect();
        let of_traits = graph.events.iter().map(|name| counter(name, point)).collect();
        let declared = graph.repertoire.montages[..graph.repertoire.declared].iter();
        let of_montages = declared
            .map(|it| it.marks[1..].iter().map(|(mark, kind)| counter(&mark.name, *kind)).collect())
            .collect();
        let count = known.len() + usize::from(has_outsiders || !known.is_empty());
        Self { of_clips, of_traits, of_montages, count }
    }

    pub fn identify(
        &self,
        event: &mut FiredEvent,
        counts: &mut [[u16; 4]],
        (plan, program): (&Plan, &Program),
    ) {
        let index = event.index as usize;
        let counter = match event.playback.filter(|of| of.is_own) {
            Some(of) if index == 0 => {
                let key = u64::from(of.montage.0) << 1 | u64::from(event.kind == EventKind::Ended);
                return event.identity = IS_RESULT | key << 32 | u64::from(of.serial);
            }
            Some(of) => self.of_montages[of.montage.get()][index - 1],
            None if event.clip == StandIn::Reference.id() => self.of_traits[index],
            None => self.of_clips.get(event.clip.get()).map_or(OUTSIDERS, |counters| counters[index]),
        };
        let count = &mut counts.as_flattened_mut()[counter as usize];
        *count = count.wrapping_add(1);
        let key = if counter == OUTSIDERS {
            let name = program.pins.clip(plan, event.clip).events()[index].name.bytes();
            IS_OUTSIDER
                | u64::from(name.fold(0u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into())))
                    << 16
        } else {
            u64::from(counter) << 16
        };
        event.identity = key | u64::from(*count);
    }
}

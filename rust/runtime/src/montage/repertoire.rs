//! A plan's slots, and all that can be played in them.

use super::Montage;
use crate::graph::{Call, Timeline};
use crate::{Clip, ClipId, LayerId, MontageId, SlotId, Ticks};

#[derive(Clone, Debug)]
pub(crate) struct Slot {
    /// The first that has it.
    pub layer: LayerId,
    /// One bit. Montages whose slots share a group interrupt each other.
    pub group: u32,
    /// The most of the host's clips that any node of a graph has room for in it.
    pub hosted_in_graph: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Repertoire {
    pub slot_names: Vec<String>,
    pub slots: Vec<Slot>,
    /// Those that the plan declares, then one for each clip. None if there is no slot.
    pub montages: Vec<Montage>,
    pub declared: usize,
    /// How many can play at once.
    pub places: usize,
    pub warp_names: Vec<String>,
    /// Runs on the whole pose, if any blend may need it.
    pub inertia: Option<Call>,
}

impl Repertoire {
    /// Whether a character needs any state for it.
    #[inline]
    pub fn is_used(&self) -> bool {
        self.places > 0 || self.inertia.is_some()
    }

    /// Unreal's names keep no case, so two spellings are one slot.
    pub fn slot(&self, name: &str) -> Option<SlotId> {
        self.slot_names.iter().position(|known| known.eq_ignore_ascii_case(name)).map(|at| SlotId(at as u16))
    }

    pub fn declare_slot(&mut self, name: &str, layer: LayerId) -> SlotId {
        self.slot(name).unwrap_or_else(|| {
            self.slot_names.push(name.to_owned());
            self.slots.push(Slot { layer, group: 1, hosted_in_graph: 0 });
            SlotId(self.slots.len() as u16 - 1)
        })
    }

    pub fn of_clip(&self, clip: ClipId) -> Option<MontageId> {
        let index = self.declared + clip.get();
        (index < self.montages.len()).then_some(MontageId(index as u16))
    }

    pub fn measure(&mut self, clips: &[Clip]) {
        self.montages.iter_mut().for_each(|montage| montage.measure(clips));
    }

    /// Gives each source that has no length that of its strongest clip, unless that loops.
    pub fn time_sources(&mut self, timelines: &[Option<Timeline>], clips: &[Clip]) {
        for montage in &mut self.montages {
            let source = montage.source.as_ref().filter(|source| source.is_unmeasured);
            let timeline = source.and_then(|source| *timelines.get(usize::from(source.index))?);
            if let Some(timeline) = timeline.filter(|it| !clips[it.clip.get()].is_looping()) {
                let end = &mut montage.sections[0].end;
                *end = Ticks::from_f32_seconds(timeline.length).clamp(Ticks::ZERO, *end);
            }
        }
    }

    /// The most events of one update that `max_events` does not count: results, and the ends of open states.
    pub fn most_notices(&self, commands: usize) -> usize {
        let states = self.montages.iter().map(|montage| montage.states.len()).max().unwrap_or(0);
        if self.places == 0 { 0 } else { 2 * commands + self.places * (2 + 2 * states) }
    }
}

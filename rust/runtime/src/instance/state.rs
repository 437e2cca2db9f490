//! A character's state: one arena of plain bytes, with ids and no pointers.

use crate::actions::Track;
use crate::compose::{Fallback, Gap, GapTimer, HeldSample};
use crate::montage::{Stage, StageView};
use crate::time::Playhead;
use crate::{Plan, Ticks};
use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    /// The number of the last command consumed.
    pub consumed: u64,
    /// The sum of all steps.
    pub clock: Ticks,
    pub fallback: Fallback,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct LayerState {
    /// Unused by a tracks layer.
    pub playhead: Playhead,
    /// At the last update, or before any update at the parameters' defaults. At 0 the layer is asleep.
    pub weight: f32,
    /// Zero until it has played since it last slept.
    pub has_started: u32,
}

#[derive(Clone, Debug)]
pub(super) struct State(Box<[u64]>);

/// How many items each part of a plan's state has, after the header.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StateLayout {
    layers: u32,
    tracks: u32,
    params: u32,
    graph: u32,
    stage: u32,
    counters: u32,
    timers: u32,
    samples: u32,
    reported: u32,
}

/// The arena's parts, in order.
pub(super) struct Parts<'a> {
    pub consumed: &'a mut u64,
    pub clock: &'a mut Ticks,
    pub layers: &'a mut [LayerState],
    pub tracks: &'a mut [Track],
    /// Each parameter's last finite value, by the plan's `packing`.
    pub params: &'a mut [f32],
    pub graph: &'a mut [u64],
    /// The montages'.
    pub stage: &'a mut [u64],
    /// How many events of each name have fired.
    pub counters: &'a mut [[u16; 4]],
    pub gap: Gap<'a>,
    /// A bit for each fault that is reported only once.
    pub reported: &'a mut [u64],
}

/// The same, for reading.
pub(super) struct View<'a> {
    pub header: &'a Header,
    pub layers: &'a [LayerState],
    pub tracks: &'a [Track],
    pub params: &'a [f32],
    pub graph: &'a [u64],
    pub stage: StageView<'a>,
}

const fn words<T>(count: u32) -> usize {
    const { assert!(size_of::<T>().is_multiple_of(size_of::<u64>())) };
    count as usize * size_of::<T>() / size_of::<u64>()
}

#[inline(always)]
fn take<'a, T: Pod>(arena: &mut &'a mut [u64], count: u32) -> &'a mut [T] {
    let (taken, rest) = std::mem::take(arena).split_at_mut(words::<T>(count));
    *arena = rest;
    bytemuck::cast_slice_mut(taken)
}

#[inline(always)]
fn see<'a, T: Pod>(arena: &mut &'a [u64], count: u32) -> &'a [T] {
    let (seen, rest) = arena.split_at(words::<T>(count));
    *arena = rest;
    bytemuck::cast_slice(seen)
}

impl StateLayout {
    pub fn of(plan: &Plan) -> Self {
        let gaps = plan.gap_classes.len();
        Self {
            layers: plan.def.layers.len() as u32,
            tracks: plan.capacity.tracks as u32,
            params: plan.packing.count().div_ceil(2) as u32,
            graph: plan.graph.extent.words as u32,
            stage: Stage::words(&plan.graph.repertoire) as u32,
            counters: plan.event_counters.count.div_ceil(4) as u32,
            timers: gaps as u32,
            samples: (gaps * plan.capacity.playbacks) as u32,
            reported: plan.capacity.reported.div_ceil(64) as u32,
        }
    }

    /// The size of one character's state.
    pub fn bytes(&self) -> usize {
        let words = words::<Header>(1)
            + words::<LayerState>(self.layers)
            + words::<Track>(self.tracks)
            + words::<u64>(self.params)
            + words::<GapTimer>(self.timers)
            + words::<HeldSample>(self.samples)
            + words::<u64>(self.graph + self.stage + self.counters + self.reported);
        words * size_of::<u64>()
    }
}

impl State {
    /// With every parameter and variable at its default.
    pub fn initial(plan: &Plan) -> Self {
        let mut state = Self(vec![0; plan.state_layout.bytes() / 8].into());
        state.parts(plan).params[..plan.packing.count()]
            .copy_from_slice(&plan.packing.defaults(&plan.def.params));
        state
    }

    #[inline(always)]
    pub fn parts(&mut self, plan: &Plan) -> Parts<'_> {
        let (arena, layout) = (&mut &mut *self.0, &plan.state_layout);
        let Header { consumed, clock, fallback } = &mut take::<Header>(arena, 1)[0];
        Parts {
            consumed,
            clock,
            layers: take(arena, layout.layers),
            tracks: take(arena, layout.tracks),
            params: bytemuck::cast_slice_mut(take::<u64>(arena, layout.params)),
            graph: take(arena, layout.graph),
            stage: take(arena, layout.stage),
            counters: take(arena, layout.counters),
            gap: Gap { fallback, timers: take(arena, layout.timers), samples: take(arena, layout.samples) },
            reported: std::mem::take(arena),
        }
    }

    #[inline]
    pub fn view<'a>(&'a self, plan: &'a Plan) -> View<'a> {
        let (arena, layout) = (&mut &*self.0, &plan.state_layout);
        View {
            header: &see(arena, 1)[0],
            layers: see(arena, layout.layers),
            tracks: see(arena, layout.tracks),
            params: bytemuck::cast_slice(see::<u64>(arena, layout.params)),
            graph: see(arena, layout.graph),
            stage: StageView::new(&plan.graph.repertoire, see(arena, layout.stage)),
        }
    }

    /// Command numbers and track ids mean something only among those of one `Controls`.
    #[cold]
    pub fn forget_commands(&mut self, plan: &Plan) {
        let parts = self.parts(plan);
        *parts.consumed = 0;
        parts.tracks.fill(Track::zeroed());
    }

    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

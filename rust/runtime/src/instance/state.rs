//! A character's state: one arena of plain bytes, with ids and no pointers.

use crate::Plan;
use crate::actions::Track;
use crate::compose::{Fallback, Gap, GapTimer, HeldSample};
use crate::def::ParamRole;
use crate::time::Playhead;
use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    /// The number of the last command consumed.
    pub consumed: u64,
    fallback: Fallback,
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

/// The arena's parts, in order.
pub(super) struct Parts<'a> {
    pub consumed: &'a mut u64,
    pub layers: &'a mut [LayerState],
    pub tracks: &'a mut [Track],
    /// Each parameter's last finite value.
    pub params: &'a mut [[f32; 4]],
    /// A bit for each fault that is reported only once.
    pub reported: &'a mut [u64],
    pub gap: Gap<'a>,
    pub graph: &'a mut [u64],
}

const fn words<T>(count: usize) -> usize {
    const { assert!(size_of::<T>().is_multiple_of(size_of::<u64>())) };
    count * size_of::<T>() / size_of::<u64>()
}

#[inline]
fn take<'a, T: Pod>(arena: &mut &'a mut [u64], count: usize) -> &'a mut [T] {
    let (taken, rest) = std::mem::take(arena).split_at_mut(words::<T>(count));
    *arena = rest;
    bytemuck::cast_slice_mut(taken)
}

impl State {
    pub fn zeroed(plan: &Plan) -> Self {
        let (def, gaps) = (&plan.def, plan.gap_classes.len());
        let length = Self::tracks_start(plan)
            + words::<Track>(plan.capacity.tracks)
            + words::<[f32; 4]>(def.params.len())
            + plan.graph.extent.words
            + words::<GapTimer>(gaps)
            + words::<HeldSample>(gaps * plan.capacity.playbacks)
            + plan.capacity.reported.div_ceil(64);
        Self(vec![0; length].into())
    }

    /// With every parameter and variable at its default.
    pub fn initial(plan: &Plan) -> Self {
        let mut state = Self::zeroed(plan);
        for (numbers, def) in state.parts(plan).params.iter_mut().zip(&plan.def.params) {
            *numbers = def.default.components();
            if let ParamRole::Variable(_) = def.role {
                numbers[2] = numbers[0];
            }
        }
        state
    }

    fn tracks_start(plan: &Plan) -> usize {
        words::<Header>(1) + words::<LayerState>(plan.def.layers.len())
    }

    #[inline(always)]
    pub fn parts(&mut self, plan: &Plan) -> Parts<'_> {
        let (arena, gaps) = (&mut &mut *self.0, plan.gap_classes.len());
        let Header { consumed, fallback } = &mut take::<Header>(arena, 1)[0];
        Parts {
            consumed,
            layers: take(arena, plan.def.layers.len()),
            tracks: take(arena, plan.capacity.tracks),
            params: take(arena, plan.def.params.len()),
            graph: take(arena, plan.graph.extent.words),
            gap: Gap {
                fallback,
                timers: take(arena, gaps),
                samples: take(arena, gaps * plan.capacity.playbacks),
            },
            reported: std::mem::take(arena),
        }
    }

    /// Command numbers and track ids mean something only among those of one `Controls`.
    #[cold]
    pub fn forget_commands(&mut self, plan: &Plan) {
        let parts = self.parts(plan);
        *parts.consumed = 0;
        parts.tracks.fill(Track::zeroed());
    }

    pub fn layers(&self, plan: &Plan) -> &[LayerState] {
        bytemuck::cast_slice(&self.0[words::<Header>(1)..Self::tracks_start(plan)])
    }

    pub fn tracks(&self, plan: &Plan) -> &[Track] {
        bytemuck::cast_slice(&self.0[Self::tracks_start(plan)..][..words::<Track>(plan.capacity.tracks)])
    }

    pub fn params_and_graph(&self, plan: &Plan) -> (&[[f32; 4]], &[u64]) {
        let rest = &self.0[Self::tracks_start(plan) + words::<Track>(plan.capacity.tracks)..];
        let (params, rest) = rest.split_at(words::<[f32; 4]>(plan.def.params.len()));
        (bytemuck::cast_slice(params), &rest[..plan.graph.extent.words])
    }

    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }
}

/// The size of one character's state.
pub(crate) fn state_bytes(plan: &Plan) -> usize {
    State::zeroed(plan).bytes().len()
}

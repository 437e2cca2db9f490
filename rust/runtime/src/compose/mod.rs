//! Deciding who makes each bone, without touching a pose.

mod budget;
mod curves;
mod events;
mod gap;
mod identity;
mod root_motion;

pub(crate) use budget::{GAP_ROWS, GapRows, LEAST_REMAINDER, channel_weights, fill_table};
pub(crate) use curves::Curves;
pub(crate) use events::{EventQueue, FiredEvent, OfPlayback, collect_events, passes_events};
pub(crate) use gap::{Fallback, Gap, GapTimer, HeldSample};
pub(crate) use identity::EventCounters;
pub(crate) use root_motion::{MotionMix, mirror_of};

use crate::graph::Frame;
use crate::time::Travel;
use crate::{ClipId, LayerId, MaskId, Plan, Ticks};

/// A clip that an awake layer is playing in this update.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Playing {
    pub layer: LayerId,
    pub layer_priority: i32,
    pub layer_weight: f32,
    pub layer_mask: Option<MaskId>,
    /// Its claim on its layer's own budget, if it is a run-time track.
    pub track: Option<TrackClaim>,
    pub clip: ClipId,
    pub time: Ticks,
    pub travel: Travel,
    /// Its leaf in the frame, if a graph plays it.
    pub branch: u16,
    /// The place of the montage whose root motion goes with it.
    pub mover: u8,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TrackClaim {
    pub priority: i32,
    pub weight: f32,
    pub mask: Option<MaskId>,
}

/// Everything that is playing. Position `i` is row `i` of the program's table.
#[derive(Debug, Default)]
pub(crate) struct Lineup {
    /// Override clips by priority, then file order; after them, additive clips in file order.
    pub playing: Vec<Playing>,
    pub overrides: usize,
    pub frame: Frame,
}

impl Lineup {
    /// Its frame is cleared apart, since most plans have none.
    #[inline]
    pub fn clear(&mut self) {
        self.playing.clear();
        self.overrides = 0;
    }

    /// Whether a row's events may fire.
    #[inline]
    pub fn is_heard(&self, plan: &Plan, row: usize) -> bool {
        let playing = &self.playing[row];
        let branch = self.frame.branches.get(usize::from(playing.branch));
        branch.map_or(plan.def.layers[playing.layer.get()].events, |branch| branch.flow.is_heard)
    }

    /// The mirror that a row is seen through.
    #[inline]
    pub fn mirror(&self, row: usize) -> Option<u16> {
        self.mirror_of(&self.playing[row])
    }

    #[inline]
    fn mirror_of(&self, playing: &Playing) -> Option<u16> {
        self.frame.branches.get(usize::from(playing.branch))?.flow.mirror
    }

    /// Layers must arrive by priority, then file order.
    #[inline(always)]
    pub fn add(&mut self, playing: Playing, is_additive: bool) {
        let at = if is_additive {
            self.overrides
                + self.playing[self.overrides..].partition_point(|other| other.layer <= playing.layer)
        } else {
            self.overrides += 1;
            self.overrides - 1
        };
        self.playing.push(playing);
        if at + 1 < self.playing.len() {
            self.playing[at..].rotate_right(1);
        }
    }
}

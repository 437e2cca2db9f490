//! Priority as a budget: each bone has 1 to give, and groups of equal priority take from it in turn.

use super::{Lineup, Playing};
use crate::MaskId;
use crate::masks::Masks;
use crate::vm::Program;

/// A remainder under this is rounding, not a gap.
pub(crate) const LEAST_REMAINDER: f32 = 1e-5;

/// Rows of the table after the lineup's own.
pub(crate) const GAP_ROWS: usize = 2;

/// Where the table holds what the layers left over.
#[derive(Clone, Copy)]
pub(crate) struct GapRows {
    pub held: usize,
    pub then: usize,
}

impl GapRows {
    #[inline]
    pub fn of(program: &Program) -> Self {
        Self { held: program.rows - 2, then: program.rows - 1 }
    }
}

/// Works out every mask class's effective weights. Each remainder is left in the `then` row.
#[inline]
pub(crate) fn fill_table(lineup: &Lineup, masks: &Masks, program: &mut Program) {
    program.rows = lineup.playing.len() + GAP_ROWS;
    for class in 0..masks.classes() {
        let column = &mut program.table[class * program.rows..][..program.rows];
        let (weights, gap) = column.split_at_mut(lineup.playing.len());
        let remainder = effective_weights(lineup, |mask| masks.class_weight(mask, class), |_| true, weights);
        gap.copy_from_slice(&[0.0, remainder]);
    }
}

/// One bone's or curve's effective weight for each of the lineup, and the remainder.
#[inline]
pub(crate) fn effective_weights(
    lineup: &Lineup,
    mask_weight: impl Fn(Option<MaskId>) -> f32,
    covers_row: impl Fn(usize) -> bool,
    weights: &mut [f32],
) -> f32 {
    let mut has_tracks = false;
    for (row, (weight, playing)) in weights.iter_mut().zip(&lineup.playing).enumerate() {
        has_tracks |= playing.track.is_some();
        let claim = playing.track.map_or(1.0, |track| track.weight * mask_weight(track.mask));
        *weight = if covers_row(row) { claim } else { 0.0 };
    }
    let overrides = &lineup.playing[..lineup.overrides];
    if has_tracks {
        // What a layer's tracks take of its own budget is that layer's coverage.
        let mut first = 0;
        for layer in overrides.chunk_by(|a, b| a.layer == b.layer) {
            divide(layer, |playing| playing.track.map_or(0, |track| track.priority), &mut weights[first..]);
            first += layer.len();
        }
    }
    for (weight, playing) in weights.iter_mut().zip(&lineup.playing) {
        *weight *= playing.layer_weight * mask_weight(playing.layer_mask);
    }
    divide(overrides, |playing| playing.layer_priority, weights)
}

/// Turns claims, in falling priority, into shares of 1. Returns the remainder.
#[inline]
fn divide(claimants: &[Playing], priority: impl Fn(&Playing) -> i32, mut weights: &mut [f32]) -> f32 {
    let mut remaining = 1.0f32;
    for group in claimants.chunk_by(|a, b| priority(a) == priority(b)) {
        let (claims, later) = weights.split_at_mut(group.len());
        let claimed: f32 = claims.iter().sum();
        if claimed > remaining {
            claims.iter_mut().for_each(|claim| *claim = *claim / claimed * remaining);
        }
        remaining = if remaining - claimed < LEAST_REMAINDER { 0.0 } else { remaining - claimed };
        weights = later;
    }
    remaining
}

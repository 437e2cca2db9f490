//! Priority as a budget: each bone has 1 to give, and groups of equal priority take from it in turn.

use super::{Lineup, Playing};
use crate::graph::{Channel, NO_BRANCH, Scales};
use crate::masks::Masks;
use crate::vm::Program;
use crate::{MaskId, Plan};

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

/// Works out every mask class's effective weights. Each remainder is left in the `then` row. `scales` gets each class's
/// share of the graph.
#[inline]
pub(crate) fn fill_table(plan: &Plan, lineup: &Lineup, scales: &mut [Scales], program: &mut Program) {
    program.rows = lineup.playing.len() + GAP_ROWS;
    if lineup.frame.branches.is_empty() && lineup.playing.iter().all(|playing| playing.track.is_none()) {
        program.is_uniform = false;
        return fill_for_lone_clips(&plan.masks, lineup, program);
    }
    fill_for_any(plan, lineup, scales, program);
}

/// Where each layer plays one clip, so that no layer has a budget of its own.
#[inline(always)]
fn fill_for_lone_clips(masks: &Masks, lineup: &Lineup, program: &mut Program) {
    let (playing, mut table) = (&lineup.playing[..], &mut program.table[..]);
    for class in 0..masks.classes() {
        let (weights, rest) = table.split_at_mut(playing.len());
        let (gap, rest) = rest.split_at_mut(GAP_ROWS);
        for (weight, playing) in weights.iter_mut().zip(playing) {
            *weight = playing.layer_weight * masks.class_weight(playing.layer_mask, class);
        }
        (gap[0], gap[1]) = (0.0, divide(&playing[..lineup.overrides], |it| it.layer_priority, weights));
        table = rest;
    }
}

#[inline(never)]
fn fill_for_any(plan: &Plan, lineup: &Lineup, scales: &mut [Scales], program: &mut Program) {
    let (masks, branches, is_even) = (&plan.masks, plan.graph.extent.branches, lineup.frame.is_even());
    program.is_uniform = is_even && !lineup.frame.branches.is_empty() && !has_layer_masks(plan, lineup);
    for class in 0..masks.classes() {
        if class > 0 && program.is_uniform {
            program.table.copy_within(..program.rows, class * program.rows);
            scales.copy_within(..lineup.frame.branches.len(), class * branches);
            continue;
        }
        let column = &mut program.table[class * program.rows..][..program.rows];
        let (weights, gap) = column.split_at_mut(lineup.playing.len());
        let remainder = if lineup.frame.branches.is_empty() {
            claim(lineup, |mask| masks.class_weight(mask, class), |_| 1.0, weights);
            divide(&lineup.playing[..lineup.overrides], |playing| playing.layer_priority, weights)
        } else {
            let (earlier, own) = scales.split_at_mut(class * branches);
            let (own, channel) = (&mut own[..lineup.frame.branches.len()], Channel::Class(class));
            if class > 0 && is_even {
                own.copy_from_slice(&earlier[..own.len()]);
            } else {
                weigh_graphs(plan, lineup, channel, |_| true, own);
            }
            weigh_layers(plan, lineup, channel, |_| true, (weights, own))
        };
        gap.copy_from_slice(&[0.0, remainder]);
    }
}

/// Mirrors count, since they make a class from its opposite.
fn has_layer_masks(plan: &Plan, lineup: &Lineup) -> bool {
    let is_masked = |it: &Playing| it.layer_mask.or(it.track.and_then(|track| track.mask)).is_some();
    !plan.graph.mirrors.is_empty()
        || lineup.playing.iter().any(is_masked)
        || lineup
            .frame
            .roots()
            .any(|root| plan.def.layers[lineup.frame.branches[root].layer.get()].mask.is_some())
}

/// One bone's or curve's effective weight for each of the lineup, and the remainder. Each graph's root is left with
/// what its layer multiplies it by.
pub(crate) fn channel_weights(
    plan: &Plan,
    lineup: &Lineup,
    channel: Channel,
    covers_row: impl Fn(usize) -> bool,
    (weights, scales): (&mut [f32], &mut [Scales]),
) -> f32 {
    let scales = &mut scales[..lineup.frame.branches.len()];
    weigh_graphs(plan, lineup, channel, &covers_row, scales);
    weigh_layers(plan, lineup, channel, covers_row, (weights, scales))
}

#[inline(never)]
fn weigh_graphs(
    plan: &Plan,
    lineup: &Lineup,
    channel: Channel,
    covers_row: impl Fn(usize) -> bool,
    scales: &mut [Scales],
) {
    let frame = &lineup.frame;
    for (row, playing) in lineup.playing.iter().enumerate().filter(|(_, playing)| playing.branch != NO_BRANCH)
    {
        scales[usize::from(playing.branch)].coverage = covers_row(row).into();
    }
    frame.cover(&plan.masks, channel, scales);
    frame.roots().for_each(|root| scales[root].factor = 1.0);
    frame.spread(channel, scales);
}

#[inline(never)]
fn weigh_layers(
    plan: &Plan,
    lineup: &Lineup,
    channel: Channel,
    covers_row: impl Fn(usize) -> bool,
    (weights, scales): (&mut [f32], &mut [Scales]),
) -> f32 {
    let (frame, mask_weight) = (&lineup.frame, |mask| channel.mask_weight(&plan.masks, mask));
    let coverage = |row: usize| match scales.get(usize::from(lineup.playing[row].branch)) {
        Some(leaf) => leaf.reach * leaf.coverage,
        None => covers_row(row).into(),
    };
    claim(lineup, mask_weight, coverage, weights);

    let (overrides, asides) = weights.split_at_mut(lineup.overrides);
    for root in frame.roots() {
        let (branch, own) = (&frame.branches[root], &mut scales[root]);
        let is_here = |row: usize| lineup.playing[row].layer == branch.layer;
        let def = &plan.def.layers[branch.layer.get()];
        own.factor = branch.flow.weight * mask_weight(def.mask);
        if !branch.flow.is_aside {
            // The additives inside a layer give way as far as the layer had to.
            let cut = granted(&lineup.playing[..lineup.overrides], overrides, def.priority);
            asides
                .iter_mut()
                .zip(lineup.overrides..)
                .filter(|(_, row)| is_here(*row))
                .for_each(|(weight, _)| *weight *= cut);
            own.factor *= cut;
        }
    }
    divide(&lineup.playing[..lineup.overrides], |playing| playing.layer_priority, weights)
}

/// The share of its claim that a layer of this priority gets, or would get if it made any.
fn granted(claimants: &[Playing], mut claims: &[f32], priority: i32) -> f32 {
    let mut remaining = 1.0f32;
    let groups = claimants.chunk_by(|a, b| a.layer_priority == b.layer_priority);
    for group in groups.take_while(|group| group[0].layer_priority >= priority) {
        let claimed: f32 = claims[..group.len()].iter().sum();
        if group[0].layer_priority == priority {
            return if claimed > remaining { remaining / claimed } else { f32::from(remaining > 0.0) };
        }
        remaining = if remaining - claimed < LEAST_REMAINDER { 0.0 } else { remaining - claimed };
        claims = &claims[group.len()..];
    }
    f32::from(remaining > 0.0)
}

/// What each of the lineup asks for, before the layers' budget.
#[inline]
fn claim(
    lineup: &Lineup,
    mask_weight: impl Fn(Option<MaskId>) -> f32,
    coverage_of_row: impl Fn(usize) -> f32,
    weights: &mut [f32],
) {
    let mut has_tracks = false;
    for (row, (weight, playing)) in weights.iter_mut().zip(&lineup.playing).enumerate() {
        has_tracks |= playing.track.is_some();
        *weight =
            playing.track.map_or(1.0, |track| track.weight * mask_weight(track.mask)) * coverage_of_row(row);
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
}

/// Turns claims, in falling priority, into shares of 1. Returns the remainder.
#[inline]
fn divide(claimants: &[Playing], priority: impl Fn(&Playing) -> i32, weights: &mut [f32]) -> f32 {
    let (weights, mut remaining, mut first, mut claimed) = (&mut weights[..claimants.len()], 1.0f32, 0, 0.0);
    for (row, claimant) in claimants.iter().enumerate() {
        claimed += weights[row];
        if claimants.get(row + 1).is_some_and(|next| priority(next) == priority(claimant)) {
            continue;
        }
        if claimed > remaining {
            weights[first..row + 1].iter_mut().for_each(|claim| *claim = *claim / claimed * remaining);
        }
        remaining = if remaining - claimed < LEAST_REMAINDER { 0.0 } else { remaining - claimed };
        (first, claimed) = (row + 1, 0.0);
    }
    remaining
}

//! Curves are budgeted like bones, among the clips that have them. What is left over counts as 0.

use super::budget::effective_weights;
use super::{Lineup, Playing};
use crate::Plan;
use crate::binding::Pins;

/// `weights` is scratch space, at least as long as the lineup.
pub(crate) fn mix_curves(plan: &Plan, pins: &Pins, lineup: &Lineup, weights: &mut [f32], values: &mut [f32]) {
    for (curve, value) in values.iter_mut().enumerate() {
        let keys = |playing: &Playing| pins.clip(plan, playing.clip).curve(curve);
        effective_weights(
            lineup,
            |mask| plan.masks.curve_weight(mask, curve),
            |playing| keys(playing).is_some(),
            weights,
        );
        let weighted = lineup.playing.iter().zip(&*weights).filter(|(_, weight)| **weight > 0.0);
        *value = weighted.fold(0.0, |sum, (playing, weight)| {
            sum + keys(playing).map_or(0.0, |keys| keys.sample(playing.time) * weight)
        });
    }
}

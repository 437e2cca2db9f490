//! Applying an additive clip's deltas.

use super::BoneWeights;
use super::source::{Part, Source};
use crate::pose::PoseBlock;
use crate::simd::{Lanes, Quat8};
use fearless_simd::prelude::*;

/// `rotation = nlerp(identity, delta, amount) × rotation`, by the shorter arc.
#[inline(always)]
pub(super) fn rotate<S: Simd>(
    simd: S,
    deltas: &Source<'_>,
    amounts: &BoneWeights<'_>,
    pose: &mut [PoseBlock],
) {
    deltas.each_rotation(
        simd,
        amounts.in_lanes(simd),
        #[inline(always)]
        |block, delta, amount| {
            let factor = amount * delta.to_unit;
            let mut turn = delta.unscaled.scaled(delta.unscaled.w.simd_lt(0.0).select(-factor, factor));
            turn.w += -amount + 1.0;
            let lanes = &mut pose[block].rotation;
            turn.after(Quat8::load(simd, lanes)).scaled(turn.inverse_length()).store(lanes);
        },
    );
}

/// `translation += amount × delta × factor` and `scale ×= lerp(1, delta, amount)`.
#[inline(always)]
pub(super) fn move_and_scale<S: Simd>(
    simd: S,
    deltas: &Source<'_>,
    amounts: &BoneWeights<'_>,
    factors: Option<&[Lanes]>,
    pose: &mut [PoseBlock],
) {
    let amounts = amounts.in_lanes(simd);
    deltas.each_difference(
        simd,
        Part::Translation,
        amounts,
        #[inline(always)]
        |block, axis, mut movement, amount| {
            if let Some(factors) = factors {
                movement *= factors[block].load(simd);
            }
            let lanes = &mut pose[block].translation[axis];
            lanes.store(movement.mul_add(amount, lanes.load(simd)));
        },
    );
    deltas.each_difference(
        simd,
        Part::Scale,
        amounts,
        #[inline(always)]
        |block, axis, growth, amount| {
            let lanes = &mut pose[block].scale[axis];
            lanes.store(lanes.load(simd) * growth.mul_add(amount, 1.0));
        },
    );
}

//! One weighted sum of poses, normalised once.
//!
//! Weights add up to 1 on every bone, so translations and scales are summed as differences from rest, and a
//! channel that stays at rest costs nothing.

use super::BoneWeights;
use super::source::{Part, Rotations, Source};
use super::weights::LaneWeights;
use crate::pose::{PoseBlock, PoseBuffer};
use crate::simd::{Lanes, Quat8};
use fearless_simd::{f32x8, prelude::*};

/// The whole-body fast path: `source` alone, with no sum.
#[inline(always)]
pub(super) fn copy<S: Simd>(simd: S, source: &Source<'_>, rest: &PoseBuffer, out: &mut [PoseBlock]) {
    overwrite(
        simd,
        source,
        1.0,
        (rest, out),
        #[inline(always)]
        |it, _| it.unscaled.normalized(),
    );
}

#[inline(always)]
fn overwrite<S: Simd>(
    simd: S,
    source: &Source<'_>,
    weight: f32,
    (rest, out): (&PoseBuffer, &mut [PoseBlock]),
    rotation: impl Fn(Rotations<S>, f32x8<S>) -> Quat8<S>,
) {
    let weights = LaneWeights::whole(simd, weight, out.len());
    for (block, rest) in out.iter_mut().zip(&rest.blocks) {
        copy_vectors(simd, rest, block);
    }
    source.each_rotation(
        simd,
        weights,
        #[inline(always)]
        |block, rotations, weight| rotation(rotations, weight).store(&mut out[block].rotation),
    );
    add_differences(simd, source, Part::Translation, weights, out);
    add_differences(simd, source, Part::Scale, weights, out);
}

#[inline(always)]
fn copy_vectors<S: Simd>(simd: S, from: &PoseBlock, to: &mut PoseBlock) {
    for axis in 0..3 {
        to.translation[axis].store(from.translation[axis].load(simd));
        to.scale[axis].store(from.scale[axis].load(simd));
    }
}

#[inline(always)]
pub(super) fn begin<S: Simd>(simd: S, rest: &PoseBuffer, sum: &mut [PoseBlock]) {
    for (block, rest) in sum.iter_mut().zip(&rest.blocks) {
        block.rotation = [Lanes::default(); 4];
        copy_vectors(simd, rest, block);
    }
}

/// [`begin`] and [`add`] in one pass, for a first operand that has the same weight on every bone.
#[inline(always)]
pub(super) fn begin_with<S: Simd>(
    simd: S,
    source: &Source<'_>,
    weight: f32,
    rest: &PoseBuffer,
    sum: &mut [PoseBlock],
) {
    overwrite(
        simd,
        source,
        weight,
        (rest, sum),
        #[inline(always)]
        |it, weight| it.unscaled.scaled(weight * it.to_unit),
    );
}

/// A trace of the neutral rotation is all that a bone has if nothing is added to it, and is lost if anything is.
#[inline(always)]
pub(super) fn begin_group<S: Simd>(simd: S, neutral: &PoseBuffer, sum: &mut [PoseBlock]) {
    for (block, neutral) in sum.iter_mut().zip(&neutral.blocks) {
        copy_vectors(simd, neutral, block);
        Quat8::load(simd, &neutral.rotation).scaled(f32x8::splat(simd, 1e-12)).store(&mut block.rotation);
    }
}

#[inline(always)]
pub(super) fn add<S: Simd>(simd: S, source: &Source<'_>, weights: &BoneWeights<'_>, sum: &mut [PoseBlock]) {
    weights.in_lanes(simd).by_kind(
        #[inline(always)]
        |weights| add_lanes(simd, source, weights, sum),
    );
}

#[inline(always)]
fn add_lanes<S: Simd>(simd: S, source: &Source<'_>, weights: LaneWeights<'_, S>, sum: &mut [PoseBlock]) {
    source.each_rotation(
        simd,
        weights,
        #[inline(always)]
        |block, rotations, weight| {
            let lanes = &mut sum[block].rotation;
            let (so_far, weight) = (Quat8::load(simd, lanes), weight * rotations.to_unit);
            let nearer = so_far.dot(rotations.unscaled).simd_lt(0.0).select(-weight, weight);
            rotations.unscaled.scaled_add(nearer, so_far).store(lanes);
        },
    );
    add_differences(simd, source, Part::Translation, weights, sum);
    add_differences(simd, source, Part::Scale, weights, sum);
}

#[inline(always)]
pub(super) fn finish<S: Simd>(simd: S, sum: &mut [PoseBlock]) {
    for block in sum {
        Quat8::load(simd, &block.rotation).normalized().store(&mut block.rotation);
    }
}

#[inline(always)]
fn add_differences<S: Simd>(
    simd: S,
    source: &Source<'_>,
    part: Part,
    weights: LaneWeights<'_, S>,
    sum: &mut [PoseBlock],
) {
    source.each_difference(
        simd,
        part,
        weights,
        #[inline(always)]
        |block, axis, difference, weight| {
            let lanes = &mut part.of_mut(&mut sum[block])[axis];
            lanes.store(difference.mul_add(weight, lanes.load(simd)));
        },
    );
}

//! One weighted sum of poses, normalised once.
//!
//! Weights add up to 1 on every bone, so translations and scales are summed as differences from rest, and a
//! channel that stays at rest costs nothing.

use super::BoneWeights;
use super::source::{Part, Source};
use crate::pose::{PoseBlock, PoseBuffer};
use crate::simd::{Lanes, Quat8};
use fearless_simd::prelude::*;

/// The whole-body fast path: `source` alone, with no sum.
#[inline(always)]
pub(super) fn copy<S: Simd>(
    simd: S,
    source: &Source<'_>,
    full: &BoneWeights<'_>,
    rest: &PoseBuffer,
    out: &mut [PoseBlock],
) {
    // Said here, where it can be folded into the loops.
    let full = &BoneWeights { weights: super::Weights::FULL, ..*full };
    for (block, rest) in out.iter_mut().zip(&rest.blocks) {
        (block.translation, block.scale) = (rest.translation, rest.scale);
    }
    source.each_rotation(
        simd,
        full,
        #[inline(always)]
        |block, rotations, _| {
            rotations.unscaled.normalized().store(&mut out[block].rotation);
        },
    );
    add_differences(simd, source, Part::Translation, full, out);
    add_differences(simd, source, Part::Scale, full, out);
}

#[inline(always)]
pub(super) fn begin(rest: &PoseBuffer, sum: &mut [PoseBlock]) {
    for (block, rest) in sum.iter_mut().zip(&rest.blocks) {
        (block.rotation, block.translation, block.scale) =
            ([Lanes::default(); 4], rest.translation, rest.scale);
    }
}

/// A trace of the neutral rotation is all that a bone has if nothing is added to it, and is lost if anything is.
#[inline(always)]
pub(super) fn begin_group<S: Simd>(simd: S, neutral: &PoseBuffer, sum: &mut [PoseBlock]) {
    for (block, neutral) in sum.iter_mut().zip(&neutral.blocks) {
        (block.translation, block.scale) = (neutral.translation, neutral.scale);
        Quat8::load(simd, &neutral.rotation)
            .scaled(fearless_simd::f32x8::splat(simd, 1e-12))
            .store(&mut block.rotation);
    }
}

#[inline(always)]
pub(super) fn add<S: Simd>(simd: S, source: &Source<'_>, weights: &BoneWeights<'_>, sum: &mut [PoseBlock]) {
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
    weights: &BoneWeights<'_>,
    sum: &mut [PoseBlock],
) {
    source.each_difference(
        simd,
        part,
        weights,
        #[inline(always)]
        |block, axis, difference| {
            let lanes = &mut part.of_mut(&mut sum[block])[axis];
            lanes.store(lanes.load(simd) + difference);
        },
    );
}

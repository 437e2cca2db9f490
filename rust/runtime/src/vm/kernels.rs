//! Each kernel as a function of its own, which picks the instruction set.
//!
//! Inlined into the interpreter they would make one function so large that it takes minutes to optimise.

use super::source::Source;
use super::{BoneWeights, additive, blend};
use crate::SimdLevel;
use crate::host::Retarget;
use crate::pose::{PoseBlock, PoseBuffer};
use crate::simd::{Lanes, dispatch};
use crate::solvers::{Reach, solve_pair};

#[inline(never)]
pub(super) fn copy(level: SimdLevel, source: &Source<'_>, neutral: &PoseBuffer, out: &mut [PoseBlock]) {
    dispatch!(level, simd => blend::copy(simd, source, neutral, out));
}

#[inline(never)]
pub(super) fn begin(level: SimdLevel, rest: &PoseBuffer, sum: &mut [PoseBlock]) {
    dispatch!(level, simd => blend::begin(simd, rest, sum));
}

#[inline(never)]
pub(super) fn begin_with(
    level: SimdLevel,
    source: &Source<'_>,
    weight: f32,
    rest: &PoseBuffer,
    sum: &mut [PoseBlock],
) {
    dispatch!(level, simd => blend::begin_with(simd, source, weight, rest, sum));
}

#[inline(never)]
pub(super) fn begin_group(level: SimdLevel, neutral: &PoseBuffer, sum: &mut [PoseBlock]) {
    dispatch!(level, simd => blend::begin_group(simd, neutral, sum));
}

#[inline(never)]
pub(super) fn add(level: SimdLevel, source: &Source<'_>, weights: &BoneWeights<'_>, sum: &mut PoseBuffer) {
    dispatch!(level, simd => blend::add(simd, source, weights, &mut sum.blocks[..weights.blocks]));
}

#[inline(never)]
pub(super) fn finish(level: SimdLevel, sum: &mut [PoseBlock]) {
    dispatch!(level, simd => blend::finish(simd, sum));
}

#[inline(never)]
pub(super) fn retarget(level: SimdLevel, retarget: &Retarget, pose: &mut PoseBuffer) {
    dispatch!(level, simd => retarget.apply(simd, pose));
}

#[inline(never)]
pub(super) fn rotate(
    level: SimdLevel,
    deltas: &Source<'_>,
    amounts: &BoneWeights<'_>,
    pose: &mut PoseBuffer,
) {
    dispatch!(level, simd => additive::rotate(simd, deltas, amounts, &mut pose.blocks[..amounts.blocks]));
}

#[inline(never)]
pub(super) fn move_and_scale(
    level: SimdLevel,
    deltas: &Source<'_>,
    amounts: &BoneWeights<'_>,
    factors: Option<&[Lanes]>,
    pose: &mut PoseBuffer,
) {
    dispatch!(level, simd => additive::move_and_scale(simd, deltas, amounts, factors, &mut pose.blocks[..amounts.blocks]));
}

#[inline(never)]
pub(super) fn reach_with_both(level: SimdLevel, limbs: [Reach<'_>; 2], pose: &mut PoseBuffer) -> bool {
    dispatch!(level, simd => solve_pair(simd, limbs, pose))
}

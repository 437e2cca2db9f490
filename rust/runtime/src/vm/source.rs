//! Reading an operand block by block, in registers, whether it is packed keys or a pose.
//!
//! Keys list their blocks in order, so a LOD is a reason to stop early.

use super::dense::DenseSpan;
use super::weights::LaneWeights;
use crate::clip::{ConstantRotations, Frame, RotationKey};
use crate::def::Word;
use crate::pose::{PoseBlock, PoseBuffer};
use crate::simd::{Lanes, Quat8, mix_words};
use fearless_simd::{f32x8, i16x16, i32x8, prelude::*};

pub(super) enum Source<'a> {
    Keys(Frame<'a>),
    Pose { pose: &'a PoseBuffer, neutral: &'a PoseBuffer },
}

#[derive(Clone, Copy)]
pub(super) enum Part {
    Translation,
    Scale,
}

impl Part {
    #[inline(always)]
    fn of(self, block: &PoseBlock) -> &[Lanes; 3] {
        match self {
            Self::Translation => &block.translation,
            Self::Scale => &block.scale,
        }
    }

    #[inline(always)]
    pub fn of_mut(self, block: &mut PoseBlock) -> &mut [Lanes; 3] {
        match self {
            Self::Translation => &mut block.translation,
            Self::Scale => &mut block.scale,
        }
    }
}

/// Eight rotations, and the factor that brings them to unit length. Callers fold it into their own weight.
#[derive(Clone, Copy)]
pub(super) struct Rotations<S: Simd> {
    pub unscaled: Quat8<S>,
    pub to_unit: f32x8<S>,
}

impl Source<'_> {
    /// Calls `visit(block, rotations, weights)` for each block that has rotations and is reached.
    #[inline(always)]
    pub fn each_rotation<S: Simd>(
        &self,
        simd: S,
        weights: LaneWeights<'_, S>,
        mut visit: impl FnMut(usize, Rotations<S>, f32x8<S>),
    ) {
        match self {
            &Self::Keys(frame) => {
                let keys = frame.keys;
                let (early, late) = (keys.rotations(frame.early), keys.rotations(frame.late));
                let late_share = (frame.share * Word::ONE + 0.5) as i32;
                let shares: i16x16<S> =
                    i32x8::splat(simd, late_share << 16 | (i32::from(i16::MAX) - late_share)).bitcast();
                for ((&block, early), late) in keys.animated_blocks.iter().zip(early).zip(late) {
                    if usize::from(block) >= weights.blocks {
                        break;
                    }
                    if let Some(weight) = weights.on_block(block.into()) {
                        visit(block.into(), interpolate(simd, early, late, shares), weight);
                    }
                }
                for &ConstantRotations { block, ref rows } in &keys.constant_rotations {
                    if usize::from(block) >= weights.blocks {
                        break;
                    }
                    if let Some(weight) = weights.on_block(block.into()) {
                        let [x, y, z, w] = rows;
                        let unscaled = Quat8 {
                            x: widen(simd, x),
                            y: widen(simd, y),
                            z: widen(simd, z),
                            w: widen(simd, w),
                        };
                        visit(
                            block.into(),
                            Rotations { unscaled, to_unit: f32x8::splat(simd, 1.0 / Word::ONE) },
                            weight,
                        );
                    }
                }
                if let Some(dense) = &keys.dense {
                    let span =
                        DenseSpan::new([dense.frame(frame.early), dense.frame(frame.late)], frame.share);
                    for (place, block) in dense.places.iter().zip(&dense.blocks) {
                        if usize::from(place.block) >= weights.blocks {
                            break;
                        }
                        if let Some(weight) = weights.on_block(place.block.into()) {
                            let unscaled = span.rotations(simd, block, place.row.into());
                            visit(
                                place.block.into(),
                                Rotations { unscaled, to_unit: f32x8::splat(simd, 1.0) },
                                weight,
                            );
                        }
                    }
                }
            }
            Self::Pose { pose, .. } => {
                for (block, bones) in pose.blocks[..weights.blocks].iter().enumerate() {
                    if let Some(weight) = weights.on_block(block) {
                        let unscaled = Quat8::load(simd, &bones.rotation);
                        visit(block, Rotations { unscaled, to_unit: f32x8::splat(simd, 1.0) }, weight);
                    }
                }
            }
        }
    }

    /// Calls `visit(block, axis, value − neutral, weights)` for each reached block that is not neutral.
    #[inline(always)]
    pub fn each_difference<S: Simd>(
        &self,
        simd: S,
        part: Part,
        weights: LaneWeights<'_, S>,
        mut visit: impl FnMut(usize, usize, f32x8<S>, f32x8<S>),
    ) {
        match self {
            &Self::Keys(frame) => {
                let blocks = match part {
                    Part::Translation => &frame.keys.translations,
                    Part::Scale => &frame.keys.scales,
                };
                for vectors in blocks {
                    if usize::from(vectors.block) >= weights.blocks {
                        break;
                    }
                    if let Some(weight) = weights.on_block(vectors.block.into()) {
                        let (block, offset) = (vectors.block.into(), &vectors.offset);
                        if let Some(animated) = &vectors.animated {
                            for (axis, offset) in offset.iter().enumerate() {
                                let key = vector_key(simd, frame, animated.rows[axis]);
                                visit(
                                    block,
                                    axis,
                                    key.mul_add(animated.step[axis].load(simd), offset.load(simd)),
                                    weight,
                                );
                            }
                        } else {
                            for (axis, offset) in offset.iter().enumerate() {
                                visit(block, axis, offset.load(simd), weight);
                            }
                        }
                    }
                }
            }
            Self::Pose { pose, neutral } => {
                for (block, (bones, neutral)) in
                    pose.blocks[..weights.blocks].iter().zip(&neutral.blocks).enumerate()
                {
                    if let Some(weight) = weights.on_block(block) {
                        for axis in 0..3 {
                            visit(
                                block,
                                axis,
                                part.of(bones)[axis].load(simd) - part.of(neutral)[axis].load(simd),
                                weight,
                            );
                        }
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn interpolate<S: Simd>(simd: S, early: &RotationKey, late: &RotationKey, shares: i16x16<S>) -> Rotations<S> {
    const UNIT: f32 = 1.0 / (Word::ONE * Word::ONE);
    let (x, y) =
        mix_words(i16x16::load_array_ref(simd, &early.xy), i16x16::load_array_ref(simd, &late.xy), shares);
    let (z, w) =
        mix_words(i16x16::load_array_ref(simd, &early.zw), i16x16::load_array_ref(simd, &late.zw), shares);
    let unscaled = Quat8 { x, y, z, w };
    // A chord between two keys is a little short, and would weigh less than it should. One Newton step mends that.
    Rotations { unscaled, to_unit: unscaled.dot(unscaled).mul_add(-0.5 * UNIT * UNIT * UNIT, 1.5 * UNIT) }
}

#[inline(always)]
fn vector_key<S: Simd>(simd: S, frame: Frame<'_>, row: usize) -> f32x8<S> {
    let (early, late) = (
        widen(simd, frame.keys.vector_row(frame.early, row)),
        widen(simd, frame.keys.vector_row(frame.late, row)),
    );
    (late - early).mul_add(frame.share, early)
}

#[inline(always)]
fn widen<S: Simd>(simd: S, words: &[i16]) -> f32x8<S> {
    i32x8::from_fn(
        simd,
        #[inline(always)]
        |lane| words[lane].into(),
    )
    .to_float()
}

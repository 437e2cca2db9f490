//! An operand's weight on each bone.

use super::Program;
use crate::layout::{BlockClasses, Layout};
use fearless_simd::{f32x8, prelude::*};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Weights {
    /// The same on every bone: the whole-body fast path.
    Whole(f32),
    /// A row of the program's table.
    Row(u32),
    /// Where they start among those that the program keeps for a graph.
    Kept(u32),
    /// On one mask class, and zero elsewhere.
    OneClass(u16, f32),
}

impl Weights {
    pub const FULL: Self = Self::Whole(1.0);

    #[inline(always)]
    pub fn on_class(self, program: &Program, class: usize) -> f32 {
        match self {
            Self::Whole(weight) => weight,
            Self::Row(row) => program.weight(row as usize, class),
            Self::Kept(start) => program.kept[start as usize + class],
            Self::OneClass(only, weight) if usize::from(only) == class => weight,
            Self::OneClass(..) => 0.0,
        }
    }
}

/// [`Weights`] with what it takes to spread them over a block's lanes.
#[derive(Clone, Copy)]
pub(crate) struct BoneWeights<'a> {
    pub weights: Weights,
    pub program: &'a Program,
    pub layout: &'a Layout,
    /// How many the LOD has. It reaches none after those.
    pub blocks: usize,
}

impl BoneWeights<'_> {
    #[inline(always)]
    fn on_class(&self, class: u16) -> f32 {
        self.weights.on_class(self.program, usize::from(class))
    }

    /// `None` where the operand does not reach the block, which is then neither decoded nor touched.
    #[inline(always)]
    pub fn on_block<S: Simd>(&self, simd: S, block: usize) -> Option<f32x8<S>> {
        if let Weights::Whole(weight) = self.weights {
            return Some(f32x8::splat(simd, weight));
        }
        match self.layout.block_classes[block] {
            BlockClasses::Same(class) => {
                let weight = self.on_class(class);
                if weight > 0.0 { Some(f32x8::splat(simd, weight)) } else { None }
            }
            BlockClasses::Mixed(classes) => {
                let lanes = f32x8::from_fn(
                    simd,
                    #[inline(always)]
                    |lane| self.on_class(classes[lane]),
                );
                if lanes.simd_gt(0.0).any_true() { Some(lanes) } else { None }
            }
        }
    }

    /// How many blocks the kernels visit.
    pub fn blocks_reached(&self) -> usize {
        let simd = fearless_simd::Fallback::new();
        (0..self.blocks).filter(|&block| self.on_block(simd, block).is_some()).count()
    }
}

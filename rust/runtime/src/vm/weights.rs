//! An operand's weight on each bone.

use super::Program;
use crate::Plan;
use crate::layout::BlockClasses;
use crate::simd::WIDTH;
use fearless_simd::{f32x8, prelude::*, u8x32};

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
    pub plan: &'a Plan,
    /// How many the LOD has. It reaches none after those.
    pub blocks: usize,
}

/// The same, with as much as can be in registers.
#[derive(Clone, Copy)]
pub(super) struct LaneWeights<'a, S: Simd> {
    pub blocks: usize,
    spread: Spread<'a, S>,
}

#[derive(Clone, Copy)]
enum Spread<'a, S: Simd> {
    Whole(f32x8<S>),
    /// Each half has the weights of up to four classes.
    Picked(f32x8<S>, &'a [[u8; 4 * WIDTH]]),
    Gathered(S, &'a BoneWeights<'a>),
}

impl BoneWeights<'_> {
    #[inline(always)]
    fn on_class(&self, class: u16) -> f32 {
        self.weights.on_class(self.program, usize::from(class))
    }

    #[inline(always)]
    pub(super) fn in_lanes<S: Simd>(&self, simd: S) -> LaneWeights<'_, S> {
        let pickers = self.plan.layout.class_pickers.get(..self.blocks);
        let spread = match (self.weights, pickers) {
            (Weights::Whole(weight), _) => return LaneWeights::whole(simd, weight, self.blocks),
            (_, Some(pickers)) => {
                let classes = self.plan.masks.classes();
                let of = |class: u16| if usize::from(class) < classes { self.on_class(class) } else { 0.0 };
                Spread::Picked(f32x8::block_splat([of(0), of(1), of(2), of(3)].simd_into(simd)), pickers)
            }
            (_, None) => Spread::Gathered(simd, self),
        };
        LaneWeights { blocks: self.blocks, spread }
    }

    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, block: usize) -> f32x8<S> {
        match self.plan.layout.block_classes[block] {
            BlockClasses::Same(class) => f32x8::splat(simd, self.on_class(class)),
            BlockClasses::Mixed(classes) => f32x8::from_fn(
                simd,
                #[inline(always)]
                |lane| self.on_class(classes[lane]),
            ),
        }
    }

    /// How many blocks the kernels visit.
    pub fn blocks_reached(&self) -> usize {
        let lanes = self.in_lanes(fearless_simd::Fallback::new());
        (0..self.blocks).filter(|&block| lanes.on_block(block).is_some()).count()
    }
}

impl<S: Simd> LaneWeights<'_, S> {
    #[inline(always)]
    pub fn whole(simd: S, weight: f32, blocks: usize) -> Self {
        Self { blocks, spread: Spread::Whole(f32x8::splat(simd, weight)) }
    }

    /// Compiles `body` once for each kind of spread, so that its loops do not ask which they have.
    #[inline(always)]
    pub fn by_kind(self, body: impl FnOnce(Self)) {
        match self.spread {
            Spread::Whole(lanes) => body(Self { spread: Spread::Whole(lanes), ..self }),
            Spread::Picked(classes, pickers) => {
                body(Self { spread: Spread::Picked(classes, &pickers[..self.blocks]), ..self })
            }
            Spread::Gathered(simd, weights) => body(Self { spread: Spread::Gathered(simd, weights), ..self }),
        }
    }

    /// `None` where the operand does not reach the block, which is then neither decoded nor touched.
    #[inline(always)]
    pub fn on_block(&self, block: usize) -> Option<f32x8<S>> {
        let lanes = match self.spread {
            Spread::Whole(lanes) => return Some(lanes),
            Spread::Picked(classes, pickers) => {
                classes.swizzle_dyn_within_blocks(u8x32::load_array_ref(classes.simd, &pickers[block]))
            }
            Spread::Gathered(simd, weights) => weights.gather(simd, block),
        };
        if lanes.simd_gt(0.0).any_true() { Some(lanes) } else { None }
    }
}

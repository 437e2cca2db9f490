//! Matrices from poses that no longer lie in a workspace: kept ones, mixed ones, and eight at a time.

use super::across::{self, AcrossBone, AcrossMatrix};
use super::composer::Composer;
use super::matrices::{self, InverseBind, rest_dropped};
use super::{CacheLine, LocalRows, Matrix, PoseBlock, PoseBuffer};
use crate::simd::{Quat8, WIDTH, dispatch};
use crate::{Plan, SimdLevel, Transform};
use bytemuck::Zeroable;
use fearless_simd::{f32x8, prelude::*};

/// What it takes to read a [`PoseBuffer`].
#[derive(Clone, Copy)]
pub(crate) struct Shape<'a> {
    pub plan: &'a Plan,
    pub lod: u8,
    pub simd: SimdLevel,
    pub scales_are_uniform: bool,
}

/// Scratch space. Every `out` may be longer than the skeleton.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    local_rows: Vec<LocalRows>,
    transforms: Vec<Transform>,
    /// Component space, on the way to skinning matrices.
    unskinned: Vec<CacheLine>,
    mixed: PoseBuffer,
    across_bones: Vec<[AcrossBone; WIDTH]>,
    across_matrices: Vec<AcrossMatrix>,
}

impl Batch {
    #[inline]
    pub fn prepare(&mut self, plan: &Plan) {
        let (bones, blocks) = (plan.layout.slots().len(), plan.layout.blocks());
        if self.transforms.len() < bones {
            self.local_rows.resize(blocks, LocalRows::default());
            self.transforms.resize(bones, Transform::IDENTITY);
            self.unskinned.resize(bones, CacheLine::zeroed());
            self.mixed.resize(blocks);
            self.across_bones.resize(blocks, Default::default());
            self.across_matrices.resize(bones, Default::default());
        }
    }

    pub fn write(
        &mut self,
        shape: Shape<'_>,
        bones: &PoseBuffer,
        skin: Option<&[InverseBind]>,
        out: &mut [Matrix],
    ) {
        let Shape { plan, lod, simd, scales_are_uniform } = shape;
        self.prepare(plan);
        let (local_rows, transforms) = (&mut self.local_rows[..], &mut self.transforms[..]);
        let mut composer =
            Composer { plan, simd, scales_are_uniform, bones, posed: plan.lod(lod), local_rows, transforms };
        let Some(skin) = skin else { return composer.fill(out, true) };
        let unskinned = bytemuck::cast_slice_mut(&mut self.unskinned);
        composer.fill(unskinned, true);
        dispatch!(simd, simd => matrices::skin(simd, unskinned, skin, out));
    }

    pub fn write_between(
        &mut self,
        shape: Shape<'_>,
        [from, to]: [&PoseBuffer; 2],
        share_of_to: f32,
        skin: Option<&[InverseBind]>,
        out: &mut [Matrix],
    ) {
        self.prepare(shape.plan);
        let mut mixed = std::mem::take(&mut self.mixed);
        let blocks = &mut mixed.blocks[..shape.plan.lod(shape.lod).blocks()];
        dispatch!(shape.simd, simd => mix(simd, [from, to], share_of_to, blocks));
        self.write(shape, &mixed, skin, out);
        self.mixed = mixed;
    }

    /// For uniform scales only.
    pub fn write_eight(
        &mut self,
        shape: Shape<'_>,
        poses: &[PoseBuffer; WIDTH],
        outs: &mut [&mut [Matrix]; WIDTH],
    ) {
        self.prepare(shape.plan);
        let posed = shape.plan.lod(shape.lod);
        let (bones, matrices) = (&mut self.across_bones[..], &mut self.across_matrices[..]);
        dispatch!(shape.simd, simd => across::to_component(simd, posed, poses, (bones, matrices), outs));
        outs.iter_mut().for_each(|out| rest_dropped(posed, out));
    }
}

#[inline(always)]
fn mix<S: Simd>(simd: S, [from, to]: [&PoseBuffer; 2], share_of_to: f32, out: &mut [PoseBlock]) {
    let (late, early) = (f32x8::splat(simd, share_of_to), f32x8::splat(simd, 1.0 - share_of_to));
    for ((out, from), to) in out.iter_mut().zip(&from.blocks).zip(&to.blocks) {
        let (a, b) = (Quat8::load(simd, &from.rotation), Quat8::load(simd, &to.rotation));
        let nearer = a.dot(b).simd_lt(0.0).select(-late, late);
        b.scaled_add(nearer, a.scaled(early)).normalized().store(&mut out.rotation);
        for axis in 0..3 {
            let (a, b) = (from.translation[axis].load(simd), to.translation[axis].load(simd));
            out.translation[axis].store((b - a).mul_add(late, a));
            let (a, b) = (from.scale[axis].load(simd), to.scale[axis].load(simd));
            out.scale[axis].store((b - a).mul_add(late, a));
        }
    }
}

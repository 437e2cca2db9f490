//! Matrices for a crowd: from kept poses, from mixed ones, and two characters at a time.

use super::composer::Composer;
use super::matrices::{self, InverseBind, rest_dropped};
use super::{CacheLine, LocalRows, Matrix, Pending, PoseBlock, PoseBuffer};
use crate::simd::{Ahead, Quat8, dispatch};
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
}

impl Batch {
    #[inline]
    pub fn prepare(&mut self, plan: &Plan) {
        let (bones, blocks) = (plan.layout.slots().len(), plan.layout.blocks());
        if self.transforms.len() < bones {
            self.local_rows.resize(2 * blocks, LocalRows::default());
            self.transforms.resize(bones, Transform::IDENTITY);
            self.unskinned.resize(bones, CacheLine::zeroed());
            self.mixed.resize(blocks);
        }
    }

    pub fn write(&mut self, shape: Shape<'_>, skin: Option<&[InverseBind]>, character: Pending<'_>) {
        self.prepare(shape.plan);
        let Some(skin) = skin else { return self.write_component(shape, character) };
        let (Pending { pose, out, ahead }, mut kept) = (character, std::mem::take(&mut self.unskinned));
        let unskinned = bytemuck::cast_slice_mut(&mut kept);
        self.write_component(shape, Pending { pose, out: unskinned, ahead });
        dispatch!(shape.simd, simd => matrices::skin(simd, unskinned, skin, out));
        self.unskinned = kept;
    }

    fn write_component(&mut self, shape: Shape<'_>, character: Pending<'_>) {
        let Shape { plan, lod, simd, scales_are_uniform } = shape;
        if scales_are_uniform {
            return self.write_in_step(shape, [character]);
        }
        let (local_rows, transforms) = (&mut self.local_rows[..], &mut self.transforms[..]);
        let (bones, posed) = (character.pose, plan.lod(lod));
        Composer { plan, simd, scales_are_uniform, bones, posed, local_rows, transforms }
            .fill(character.out, true);
    }

    /// For uniform scales only, and at most two characters.
    #[inline(never)]
    pub fn write_in_step<const N: usize>(&mut self, shape: Shape<'_>, mut characters: [Pending<'_>; N]) {
        self.prepare(shape.plan);
        let (posed, locals, each) = (shape.plan.lod(shape.lod), &mut self.local_rows[..], &mut characters);
        dispatch!(shape.simd, simd => matrices::in_step(simd, posed, locals, each));
        if !posed.dropped.is_empty() {
            characters.iter_mut().for_each(|character| rest_dropped(posed, character.out));
        }
    }

    pub fn write_between(
        &mut self,
        shape: Shape<'_>,
        (poses, share_of_later): ([&PoseBuffer; 2], f32),
        skin: Option<&[InverseBind]>,
        (out, ahead): (&mut [Matrix], Ahead),
    ) {
        self.prepare(shape.plan);
        let mut mixed = std::mem::take(&mut self.mixed);
        let blocks = &mut mixed.blocks[..shape.plan.lod(shape.lod).blocks()];
        dispatch!(shape.simd, simd => mix(simd, poses, share_of_later, blocks));
        self.write(shape, skin, Pending { pose: &mixed, out, ahead });
        self.mixed = mixed;
    }
}

#[inline(always)]
fn mix<S: Simd>(simd: S, [from, to]: [&PoseBuffer; 2], share_of_to: f32, out: &mut [PoseBlock]) {
    let late = f32x8::splat(simd, share_of_to);
    for ((out, from), to) in out.iter_mut().zip(&from.blocks).zip(&to.blocks) {
        Quat8::load(simd, &from.rotation)
            .nlerp(Quat8::load(simd, &to.rotation), late)
            .store(&mut out.rotation);
        for axis in 0..3 {
            let (a, b) = (from.translation[axis].load(simd), to.translation[axis].load(simd));
            out.translation[axis].store((b - a).mul_add(late, a));
            let (a, b) = (from.scale[axis].load(simd), to.scale[axis].load(simd));
            out.scale[axis].store((b - a).mul_add(late, a));
        }
    }
}

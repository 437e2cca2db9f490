//! Decoding dense rotations, and interpolating them along the arc.

use crate::clip::DenseBlock;
use crate::simd::{Quat8, WIDTH};
use fearless_simd::{f32x8, i32x8, prelude::*};

/// A key's weight on the arc, `sin(share × angle) / sin(angle)`, as a series in `1 − cos(angle)`.
#[derive(Clone, Copy)]
struct ArcWeight([f32; 4]);

impl ArcWeight {
    #[inline(always)]
    fn new(share: f32) -> Self {
        // Term `n` is the one before it times `(n² − share²) / (n (2n + 1))`.
        let square = share * share;
        let first = share * (1.0 - square) * (1.0 / 3.0);
        let second = first * (4.0 - square) * (1.0 / 10.0);
        Self([share, first, second, second * (9.0 - square) * (1.0 / 21.0)])
    }

    #[inline(always)]
    fn at<S: Simd>(self, versine: f32x8<S>) -> f32x8<S> {
        let [constant, first, second, third] = self.0;
        versine.mul_add(third, second).mul_add(versine, first).mul_add(versine, constant)
    }
}

/// A time between two frames of dense keys.
pub(super) struct DenseSpan<'a> {
    frames: [&'a [i32]; 2],
    weights: [ArcWeight; 2],
}

impl<'a> DenseSpan<'a> {
    /// `share` is how far the time is from the first of `frames` to the second.
    #[inline(always)]
    pub fn new(frames: [&'a [i32]; 2], share: f32) -> Self {
        Self { frames, weights: [ArcWeight::new(1.0 - share), ArcWeight::new(share)] }
    }

    /// One block's unit rotations, by the shorter arc.
    #[inline(always)]
    pub fn rotations<S: Simd>(&self, simd: S, block: &DenseBlock, row: usize) -> Quat8<S> {
        let early = decode(simd, block, &self.frames[0][row..row + WIDTH]);
        let late = decode(simd, block, &self.frames[1][row..row + WIDTH]);
        let cosine = early.dot(late);
        let versine = f32x8::splat(simd, 1.0) - cosine.abs();
        let (early_weight, late_weight) = (self.weights[0].at(versine), self.weights[1].at(versine));
        late.scaled_add(late_weight.copysign(cosine), early.scaled(early_weight))
    }
}

#[inline(always)]
fn decode<S: Simd>(simd: S, block: &DenseBlock, keys: &[i32]) -> Quat8<S> {
    let keys = i32x8::from_slice(simd, keys);
    let x = keys & i32x8::load_array_ref(simd, &block.fields[0]);
    let y = keys & i32x8::load_array_ref(simd, &block.fields[1]);
    let (x, y, z) = (coordinate(block, 0, x), coordinate(block, 1, y), coordinate(block, 2, keys ^ x ^ y));
    let scale = f32x8::splat(simd, 2.0) / x.mul_add(x, y.mul_add(y, z.mul_add(z, 1.0)));
    Quat8 { x: x * scale, y: y * scale, z: z * scale, w: scale - 1.0 }
}

#[inline(always)]
fn coordinate<S: Simd>(block: &DenseBlock, axis: usize, field: i32x8<S>) -> f32x8<S> {
    let steps: f32x8<S> = field.to_float();
    steps.mul_add(block.step[axis].load(field.simd), block.offset[axis].load(field.simd))
}

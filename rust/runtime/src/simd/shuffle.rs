//! Shuffles that stay inside each 128-bit half. AVX2 does both halves in one instruction, which the portable
//! operations cannot ask for.

use fearless_simd::{f32x4, f32x8, i16x16, i32x8, prelude::*};

/// Interleaves the low, then the high, two numbers of each half.
#[inline(always)]
fn zip_halves<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = a.simd.level().as_avx2() {
        let (low, high) = avx2::zip_floats(avx2, *a, *b);
        return (low.simd_into(a.simd), high.simd_into(a.simd));
    }
    let ((a0, a1), (b0, b1)) = (a.split(), b.split());
    (a0.zip_low(b0).combine(a1.zip_low(b1)), a0.zip_high(b0).combine(a1.zip_high(b1)))
}

/// Two 4×4 transposes: result `k` holds lane `k` of the four rows, then their lane `k + 4`.
#[inline(always)]
pub(crate) fn transpose_halves<S: Simd>([a, b, c, d]: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (zip_halves(a, c), zip_halves(b, d));
    let ((first, second), (third, fourth)) = (zip_halves(ac_low, bd_low), zip_halves(ac_high, bd_high));
    [first, second, third, fourth]
}

/// Spreads four numbers over two vectors: `[a, a, a, a, b, b, b, b]` and `[c, c, c, c, d, d, d, d]`.
#[derive(Clone, Copy)]
pub(crate) struct Spreader<S: Simd>([i32x8<S>; 2]);

impl<S: Simd> Spreader<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        // Given the pattern, the optimiser swaps one shuffle inside the halves for two, one of them across.
        let [first, second] = *std::hint::black_box(&[[0, 0, 0, 0, 1, 1, 1, 1], [2, 2, 2, 2, 3, 3, 3, 3]]);
        Self([first.simd_into(simd), second.simd_into(simd)])
    }

    #[inline(always)]
    pub fn spread(self, row: &[f32; 4]) -> (f32x8<S>, f32x8<S>) {
        let simd = self.0[0].simd;
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = simd.level().as_avx2() {
            let (first, second) = (avx2::pick(avx2, *row, *self.0[0]), avx2::pick(avx2, *row, *self.0[1]));
            return (first.simd_into(simd), second.simd_into(simd));
        }
        let [a, b, c, d] = *row;
        (
            f32x4::splat(simd, a).combine(f32x4::splat(simd, b)),
            f32x4::splat(simd, c).combine(f32x4::splat(simd, d)),
        )
    }
}

/// `early × weights[0] + late × weights[1]`, interpolated as integers, for two rows of eight words that are
/// stored as `[a0..a3, b0..b3, a4..a7, b4..b7]`. `weights` repeats its pair in every lane.
#[inline(always)]
pub(crate) fn mix_words<S: Simd>(
    early: i16x16<S>,
    late: i16x16<S>,
    weights: i16x16<S>,
) -> (f32x8<S>, f32x8<S>) {
    let (a, b) = zip_word_halves(early, late);
    let (a, b): (i32x8<S>, i32x8<S>) = (a.pairwise_dot_product(weights), b.pairwise_dot_product(weights));
    (a.to_float(), b.to_float())
}

#[inline(always)]
fn zip_word_halves<S: Simd>(a: i16x16<S>, b: i16x16<S>) -> (i16x16<S>, i16x16<S>) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = a.simd.level().as_avx2() {
        let (low, high) = avx2::zip_words(avx2, *a, *b);
        return (low.simd_into(a.simd), high.simd_into(a.simd));
    }
    let ((a0, a1), (b0, b1)) = (a.split(), b.split());
    (a0.zip_low(b0).combine(a1.zip_low(b1)), a0.zip_high(b0).combine(a1.zip_high(b1)))
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use bytemuck::cast;
    use std::arch::x86_64::*;

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn zip_floats(avx2: Avx2, a: [f32; 8], b: [f32; 8]) -> ([f32; 8], [f32; 8]) {
            (cast(_mm256_unpacklo_ps(cast(a), cast(b))), cast(_mm256_unpackhi_ps(cast(a), cast(b))))
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn zip_words(avx2: Avx2, a: [i16; 16], b: [i16; 16]) -> ([i16; 16], [i16; 16]) {
            (cast(_mm256_unpacklo_epi16(cast(a), cast(b))), cast(_mm256_unpackhi_epi16(cast(a), cast(b))))
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn pick(avx2: Avx2, row: [f32; 4], lanes: [i32; 8]) -> [f32; 8] {
            cast(_mm256_permutevar_ps(_mm256_set_m128(cast(row), cast(row)), cast(lanes)))
        }
    );
}

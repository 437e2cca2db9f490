//! Eight bones as ten plain numbers each. A velocity is the same shape as a pose, and a rotation is a point in four
//! dimensions that is normalised only at the end, so nothing here needs an angle or is singular at rest.

use crate::pose::PoseBlock;
use crate::simd::Quat8;
use fearless_simd::{f32x8, prelude::*};

#[derive(Clone, Copy)]
pub(super) struct Bones<S: Simd> {
    rotation: Quat8<S>,
    /// Translation, then scale.
    linear: [f32x8<S>; 6],
}

impl<S: Simd> Bones<S> {
    #[inline(always)]
    pub fn load(simd: S, block: &PoseBlock) -> Self {
        let ([a, b, c], [d, e, f]) = (&block.translation, &block.scale);
        Self {
            rotation: Quat8::load(simd, &block.rotation),
            linear: [a.load(simd), b.load(simd), c.load(simd), d.load(simd), e.load(simd), f.load(simd)],
        }
    }

    #[inline(always)]
    pub fn store(self, block: &mut PoseBlock) {
        self.rotation.store(&mut block.rotation);
        for axis in 0..3 {
            block.translation[axis].store(self.linear[axis]);
            block.scale[axis].store(self.linear[3 + axis]);
        }
    }

    #[inline(always)]
    pub fn splat(&self, value: f32) -> f32x8<S> {
        f32x8::splat(self.rotation.w.simd, value)
    }

    #[inline(always)]
    pub fn scaled(mut self, factor: f32x8<S>) -> Self {
        self.rotation = self.rotation.scaled(factor);
        for number in &mut self.linear {
            *number *= factor;
        }
        self
    }

    /// `self + other × factor`.
    #[inline(always)]
    pub fn plus(mut self, other: Self, factor: f32x8<S>) -> Self {
        self.rotation = other.rotation.scaled_add(factor, self.rotation);
        for index in 0..6 {
            self.linear[index] = other.linear[index].mul_add(factor, self.linear[index]);
        }
        self
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        self.plus(other, self.splat(-1.0))
    }

    /// With each rotation given the sign that is nearer to `other`'s.
    #[inline(always)]
    pub fn signed_like(self, other: Self) -> Self {
        let sign = self.rotation.dot(other.rotation).simd_lt(0.0).select(self.splat(-1.0), self.splat(1.0));
        Self { rotation: self.rotation.scaled(sign), ..self }
    }

    #[inline(always)]
    pub fn normalized(self) -> Self {
        Self { rotation: self.rotation.normalized(), ..self }
    }

    /// The offset that changes nothing.
    #[inline(always)]
    pub fn no_offset(&self) -> Self {
        let zero = self.splat(0.0);
        Self { rotation: Quat8 { x: zero, y: zero, z: zero, w: self.splat(1.0) }, linear: [zero; 6] }
    }

    /// What [`Self::offset_by`] takes `base` to this pose with.
    #[inline(always)]
    pub fn offset_from(self, base: Self) -> Self {
        let Quat8 { x, y, z, w } = base.rotation;
        Self {
            rotation: self.rotation.normalized().after(Quat8 { x: -x, y: -y, z: -z, w }),
            ..self.minus(base)
        }
    }

    #[inline(always)]
    pub fn offset_by(self, offset: Self) -> Self {
        Self {
            rotation: offset.rotation.after(self.rotation).normalized(),
            ..self.plus(offset, self.splat(1.0))
        }
    }
}

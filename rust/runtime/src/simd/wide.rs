//! Eight bones at a time.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{f32x8, prelude::*};

/// Bones in a block.
pub(crate) const WIDTH: usize = 8;

/// One number for each bone of a block, in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Lanes(pub [f32; WIDTH]);

impl Lanes {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> f32x8<S> {
        f32x8::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, value: f32x8<S>) {
        value.store_array(&mut self.0);
    }
}

/// Eight quaternions, in registers.
#[derive(Clone, Copy)]
pub(crate) struct Quat8<S: Simd> {
    pub x: f32x8<S>,
    pub y: f32x8<S>,
    pub z: f32x8<S>,
    pub w: f32x8<S>,
}

impl<S: Simd> Quat8<S> {
    #[inline(always)]
    pub fn load(simd: S, [x, y, z, w]: &[Lanes; 4]) -> Self {
        Self { x: x.load(simd), y: y.load(simd), z: z.load(simd), w: w.load(simd) }
    }

    #[inline(always)]
    pub fn store(self, [x, y, z, w]: &mut [Lanes; 4]) {
        x.store(self.x);
        y.store(self.y);
        z.store(self.z);
        w.store(self.w);
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x8<S> {
        self.x.mul_add(other.x, self.y * other.y) + self.z.mul_add(other.z, self.w * other.w)
    }

    #[inline(always)]
    pub fn scaled(self, factor: f32x8<S>) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor, w: self.w * factor }
    }

    /// `self × factor + sum`.
    #[inline(always)]
    pub fn scaled_add(self, factor: f32x8<S>, sum: Self) -> Self {
        Self {
            x: self.x.mul_add(factor, sum.x),
            y: self.y.mul_add(factor, sum.y),
            z: self.z.mul_add(factor, sum.z),
            w: self.w.mul_add(factor, sum.w),
        }
    }

    /// Finite even for zero.
    #[inline(always)]
    pub fn inverse_length(self) -> f32x8<S> {
        // The root and the reciprocal do not wait for each other.
        let squared = self.dot(self).max(f32::MIN_POSITIVE);
        squared.sqrt() * (f32x8::splat(self.x.simd, 1.0) / squared)
    }

    /// Unit length. Zero stays zero.
    #[inline(always)]
    pub fn normalized(self) -> Self {
        self.scaled(self.inverse_length())
    }

    /// A normalised straight line, by the shorter arc.
    #[inline(always)]
    pub fn nlerp(self, to: Self, share_of_to: f32x8<S>) -> Self {
        let nearer = self.dot(to).simd_lt(0.0).select(-share_of_to, share_of_to);
        to.scaled_add(nearer, self.scaled(-share_of_to + 1.0)).normalized()
    }

    #[inline(always)]
    pub fn conjugate(self) -> Self {
        Self { x: -self.x, y: -self.y, z: -self.z, w: self.w }
    }

    #[inline(always)]
    pub fn turn(self, vector: Vector8<S>) -> Vector8<S> {
        let axis = Vector8 { x: self.x, y: self.y, z: self.z };
        let twice = (axis + axis).cross(vector);
        vector + twice.scaled(self.w) + axis.cross(twice)
    }

    /// The rotation `other`, then `self`.
    #[inline(always)]
    pub fn after(self, other: Self) -> Self {
        let (a, b) = (self, other);
        Self {
            x: a.w.mul_add(b.x, a.x * b.w) + a.y.mul_sub(b.z, a.z * b.y),
            y: a.w.mul_add(b.y, a.y * b.w) + a.z.mul_sub(b.x, a.x * b.z),
            z: a.w.mul_add(b.z, a.z * b.w) + a.x.mul_sub(b.y, a.y * b.x),
            w: a.w.mul_sub(b.w, a.x * b.x) - a.y.mul_add(b.y, a.z * b.z),
        }
    }
}

/// Eight vectors, in registers. Operators work axis by axis.
#[derive(Clone, Copy)]
pub(crate) struct Vector8<S: Simd> {
    pub x: f32x8<S>,
    pub y: f32x8<S>,
    pub z: f32x8<S>,
}

impl<S: Simd> Vector8<S> {
    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x8<S> {
        self.z.mul_add(other.z, self.y.mul_add(other.y, self.x * other.x))
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y.mul_sub(other.z, self.z * other.y),
            y: self.z.mul_sub(other.x, self.x * other.z),
            z: self.x.mul_sub(other.y, self.y * other.x),
        }
    }

    #[inline(always)]
    pub fn scaled(self, factor: f32x8<S>) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }

    #[inline(always)]
    pub fn least(self) -> f32x8<S> {
        self.x.min(self.y).min(self.z)
    }
}

macro_rules! axis_by_axis {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd> std::ops::$operator for Vector8<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { x: self.x.$method(other.x), y: self.y.$method(other.y), z: self.z.$method(other.z) }
            }
        }
    )*};
}
axis_by_axis!(Add add, Sub sub, Mul mul);

//! Single-precision arithmetic that gives the same bits on every processor, for all that reaches state, events or
//! root motion.
//!
//! glam's `Quat`, `Vec4` and `Vec3A` sum in one order on SSE2 and in another on NEON, where they also fuse products.
//! Only their lane-by-lane arithmetic is safe. So are `Vec3`, the `f64` types, `sqrt` and `libm`.

use glam::Vec4;

/// Summed in SSE2's order.
#[inline]
pub(crate) fn dot(a: impl Into<Vec4>, b: impl Into<Vec4>) -> f32 {
    let [x, y, z, w] = (a.into() * b.into()).to_array();
    (x + z) + (y + w)
}

#[inline]
pub(crate) fn length(value: impl Into<Vec4>) -> f32 {
    let value = value.into();
    dot(value, value).sqrt()
}

/// `None` if it has no length, or none that is finite.
#[inline]
pub(crate) fn unit(value: impl Into<Vec4>) -> Option<Vec4> {
    let value = value.into();
    let factor = 1.0 / length(value);
    (factor.is_finite() && factor > 0.0).then(|| value * factor)
}

/// `a` unless `b` is less. The standard `min` leaves the choice between 0 and −0 to the processor.
#[inline]
pub(crate) fn min<T: PartialOrd>(a: T, b: T) -> T {
    if b < a { b } else { a }
}

/// `a` unless `b` is greater.
#[inline]
pub(crate) fn max<T: PartialOrd>(a: T, b: T) -> T {
    if b > a { b } else { a }
}

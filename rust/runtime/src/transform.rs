//! Translation, rotation and scale, composed without shear.

use glam::{Mat4, Quat, Vec3};
use serde::{Deserialize, Serialize};
use std::ops::Mul;

/// A bone's placement: scale, then rotate, then translate. Centimetres, Z up, left-handed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transform {
    /// In centimetres.
    pub translation: Vec3,
    /// A unit quaternion.
    pub rotation: Quat,
    /// May be zero or negative.
    pub scale: Vec3,
}

impl Transform {
    /// Changes nothing.
    pub const IDENTITY: Self = Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// A transform with unit scale.
    pub const fn rigid(translation: Vec3, rotation: Quat) -> Self {
        Self { translation, rotation, scale: Vec3::ONE }
    }

    /// Where a point of this transform's own space lies in its parent's.
    #[inline]
    pub fn transform_point(&self, point: Vec3) -> Vec3 {
        self.translation + self.rotation * (self.scale * point)
    }

    /// The same mapping as a matrix.
    #[inline]
    pub fn to_matrix(&self) -> Mat4 {
        Mat4::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    /// Whether no part is NaN or infinite.
    pub fn is_finite(&self) -> bool {
        self.translation.is_finite() && self.rotation.is_finite() && self.scale.is_finite()
    }

    /// What an additive clip stores for this transform: its difference from `base`.
    pub fn additive_delta(&self, base: &Self) -> Self {
        Self {
            translation: self.translation - base.translation,
            rotation: self.rotation * base.rotation.conjugate(),
            scale: divide_or(self.scale, base.scale, Vec3::ONE),
        }
    }

    /// The local rotation of a child whose component-space rotation is `rotation`.
    #[inline]
    pub(crate) fn child_rotation(&self, rotation: Quat) -> Quat {
        self.mirror(self.rotation.conjugate() * rotation)
    }

    /// The local transform of a child that stands at `placed` in this transform's parent space.
    pub(crate) fn child(&self, placed: &Self) -> Self {
        let offset = self.rotation.conjugate() * (placed.translation - self.translation);
        Self {
            translation: divide_or(offset, self.scale, Vec3::ZERO),
            rotation: self.child_rotation(placed.rotation).normalize(),
            scale: divide_or(placed.scale, self.scale, Vec3::ONE),
        }
    }

    /// A child's rotation as seen through this transform's negative scales. It is its own inverse.
    #[inline]
    pub(crate) fn mirror(&self, rotation: Quat) -> Quat {
        if self.scale.min_element() >= 0.0 {
            return rotation;
        }
        let sign = Vec3::select(self.scale.cmplt(Vec3::ZERO), Vec3::NEG_ONE, Vec3::ONE);
        let axis = rotation.xyz() * sign * sign.element_product();
        Quat::from_xyzw(axis.x, axis.y, axis.z, rotation.w)
    }
}

/// `value / divisor`, or `otherwise` on an axis where the divisor is as good as zero.
#[inline]
pub(crate) fn divide_or(value: Vec3, divisor: Vec3, otherwise: Vec3) -> Vec3 {
    Vec3::select(divisor.abs().cmpgt(Vec3::splat(1e-8)), value / divisor, otherwise)
}

/// A normalised straight line from `from` to `to`, by the shorter arc.
#[inline]
pub(crate) fn nlerp(from: Quat, to: Quat, share_of_to: f32) -> Quat {
    (from * (1.0 - share_of_to) + to * share_of_to.copysign(from.dot(to))).normalize()
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// `parent * local`. Scales multiply axis by axis, so shear is dropped; a mirroring parent mirrors its child.
impl Mul for Transform {
    type Output = Self;

    #[inline]
    fn mul(self, local: Self) -> Self {
        Self {
            translation: self.transform_point(local.translation),
            rotation: self.rotation * self.mirror(local.rotation),
            scale: self.scale * local.scale,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn turned_child() -> Transform {
        Transform::rigid(Vec3::new(1.0, 2.0, 3.0), Quat::from_axis_angle(Vec3::new(0.6, 0.0, 0.8), 0.9))
    }

    #[test]
    fn mirroring_parents_compose_as_their_matrices_do() {
        for scale in [[-2.0, 2.0, 2.0], [2.0, -2.0, -2.0], [-2.0; 3], [2.0, 2.0, -2.0]] {
            let parent =
                Transform { scale: scale.into(), ..Transform::rigid(Vec3::X, Quat::from_rotation_y(0.4)) };
            let product = parent.to_matrix() * turned_child().to_matrix();
            assert!((parent * turned_child()).to_matrix().abs_diff_eq(product, 1e-5), "{scale:?}");
        }
    }

    #[test]
    fn shear_is_dropped() {
        let parent = Transform { scale: Vec3::new(2.0, 1.0, 1.0), ..Transform::IDENTITY };
        let child = parent * Transform::rigid(Vec3::X, Quat::from_rotation_z(45f32.to_radians()));
        let root_two = 2f32.sqrt();
        assert!(child.transform_point(Vec3::X).abs_diff_eq(Vec3::new(2.0 + root_two, root_two, 0.0), 1e-5));
    }
}

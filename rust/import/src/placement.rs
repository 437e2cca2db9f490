//! Transforms in double precision, so that a trip through world space leaves no noise in the keys.

use poseplan::Transform;
use poseplan::glam::{DAffine3, DMat3, DQuat, DVec3, Vec3};
use std::ops::Mul;

/// Shear smaller than this share of a node's size is not worth a warning.
pub const NOTICEABLE_SHEAR: f64 = 1e-3;

/// [`Transform`] in double precision, and composed by the same rule.
#[derive(Clone, Copy)]
pub struct Placement {
    pub translation: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
}

impl Placement {
    pub const IDENTITY: Self =
        Self { translation: DVec3::ZERO, rotation: DQuat::IDENTITY, scale: DVec3::ONE };

    /// Takes a matrix apart, even a flat one. A matrix does not say which axes are negative, so they are
    /// those of `likely_scale`, with X reversed if the handedness needs it.
    pub fn from_matrix(matrix: DAffine3, likely_scale: DVec3) -> Self {
        let mut signs = signs(likely_scale);
        if matrix.matrix3.determinant() * signs.element_product() < 0.0 {
            signs.x = -signs.x;
        }
        let columns = [0, 1, 2].map(|axis| matrix.matrix3.col(axis) * signs[axis]);
        let lengths = DVec3::from(columns.map(DVec3::length));

        // The longest two columns fix the rotation, since the third may be zero.
        let mut by_length = [0, 1, 2];
        by_length.sort_by(|&a, &b| lengths[b].total_cmp(&lengths[a]));
        let [first, second, third] = by_length;
        let mut axes = DVec3::AXES;
        axes[first] = columns[first].normalize_or(axes[first]);
        let across = |column: DVec3| column.reject_from_normalized(axes[first]).try_normalize();
        axes[second] = across(columns[second])
            .or_else(|| across(axes[second]))
            .unwrap_or_else(|| axes[first].any_orthonormal_vector());
        axes[third] = axes[(third + 1) % 3].cross(axes[(third + 2) % 3]);
        let rotation = DQuat::from_mat3(&DMat3::from_cols(axes[0], axes[1], axes[2])).normalize();
        Self { translation: matrix.translation, rotation, scale: lengths * signs }
    }

    pub fn to_matrix(self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    pub fn to_transform(self) -> Transform {
        Transform {
            translation: self.translation.as_vec3(),
            rotation: self.rotation.as_quat(),
            scale: snap_scale(self.scale).as_vec3(),
        }
    }

    pub fn is_finite(&self) -> bool {
        self.translation.is_finite() && self.rotation.is_finite() && self.scale.is_finite()
    }

    /// Whether `exact`, which this placement stands for, has shear that it lacks.
    pub fn drops_shear_of(&self, exact: DAffine3) -> bool {
        let tolerance = NOTICEABLE_SHEAR * self.scale.abs().max_element();
        !self.to_matrix().matrix3.abs_diff_eq(exact.matrix3, tolerance)
    }

    /// The `local` for which `parent * local` is this placement. On an axis where the parent has collapsed
    /// no value would do, and that of `fallback` is kept.
    pub fn relative_to(self, parent: Self, fallback: Self) -> Self {
        const COLLAPSED: f64 = 1e-7;
        let is_collapsed = parent.scale.abs().cmplt(DVec3::splat(COLLAPSED));
        let unturn = parent.rotation.conjugate();
        let offset = unturn * (self.translation - parent.translation);
        Self {
            translation: DVec3::select(is_collapsed, fallback.translation, offset / parent.scale),
            rotation: parent.mirror(unturn * self.rotation).normalize(),
            scale: DVec3::select(is_collapsed, fallback.scale, self.scale / parent.scale),
        }
    }

    fn mirror(&self, rotation: DQuat) -> DQuat {
        let signs = signs(self.scale);
        let axis = rotation.xyz() * signs * signs.element_product();
        DQuat::from_xyzw(axis.x, axis.y, axis.z, rotation.w)
    }
}

impl Mul for Placement {
    type Output = Self;

    fn mul(self, local: Self) -> Self {
        Self {
            translation: self.translation + self.rotation * (self.scale * local.translation),
            rotation: self.rotation * self.mirror(local.rotation),
            scale: self.scale * local.scale,
        }
    }
}

fn signs(scale: DVec3) -> DVec3 {
    DVec3::select(scale.cmplt(DVec3::ZERO), DVec3::NEG_ONE, DVec3::ONE)
}

/// Clears an exporter's noise from a scale that is meant to be 1 or uniform, which the runtime plays faster.
pub fn snap_scale(scale: DVec3) -> DVec3 {
    const NOISE: f64 = 1e-5;
    if !scale.is_finite() {
        return scale;
    }
    let (least, most) = (scale.abs().min_element(), scale.abs().max_element());
    let middle = (least + most) / 2.0;
    let sizes = if most - middle <= NOISE * middle { DVec3::splat(middle) } else { scale.abs() };
    DVec3::select((sizes - 1.0).abs().cmple(DVec3::splat(NOISE)), DVec3::ONE, sizes) * signs(scale)
}

/// [`snap_scale`] in single precision.
pub fn snap_scale_f32(scale: Vec3) -> Vec3 {
    snap_scale(scale.as_dvec3()).as_vec3()
}

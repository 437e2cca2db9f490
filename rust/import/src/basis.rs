//! A file's axes and unit, and the way from them to Unreal's.

use crate::placement::Placement;
use poseplan::glam::{DAffine3, DMat3, DQuat, DVec3};

/// Re-expresses values on Unreal's axes. Every node is converted, so the root gains no turn or scale.
#[derive(Clone, Copy)]
pub struct Basis {
    /// Only swaps and negates axes.
    to_unreal: DMat3,
    centimetres_per_unit: f64,
}

impl Basis {
    /// The file's directions that become Unreal's X, Y and Z.
    pub fn new(right: DVec3, front: DVec3, up: DVec3, centimetres_per_unit: f64) -> Self {
        Self { to_unreal: DMat3::from_cols(right, front, up).transpose(), centimetres_per_unit }
    }

    /// Right-handed, with Y up.
    pub fn y_up(centimetres_per_unit: f64) -> Self {
        Self::new(DVec3::X, DVec3::Z, DVec3::Y, centimetres_per_unit)
    }

    pub fn translation(&self, translation: DVec3) -> DVec3 {
        self.to_unreal * translation * self.centimetres_per_unit
    }

    /// Linear in `rotation`, so it suits a spline's tangents too.
    pub fn rotation(&self, rotation: DQuat) -> DQuat {
        // A change of handedness reverses the sense of a turn. Adding zero clears negative zeros.
        let axis = self.to_unreal * rotation.xyz() * self.to_unreal.determinant() + 0.0;
        DQuat::from_xyzw(axis.x, axis.y, axis.z, rotation.w)
    }

    pub fn scale(&self, scale: DVec3) -> DVec3 {
        self.to_unreal.abs() * scale
    }

    pub fn placement(&self, placement: Placement) -> Placement {
        Placement {
            translation: self.translation(placement.translation),
            rotation: self.rotation(placement.rotation),
            scale: self.scale(placement.scale),
        }
    }

    pub fn matrix(&self, matrix: DAffine3) -> DAffine3 {
        DAffine3 {
            matrix3: self.to_unreal * matrix.matrix3 * self.to_unreal.transpose(),
            translation: self.translation(matrix.translation),
        }
    }
}

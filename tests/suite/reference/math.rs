//! Transforms in `f64`.

use poseplan::glam::{DMat4, DQuat, DVec3};
use poseplan::{Skeleton, Transform};

#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub translation: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
}

impl From<Transform> for Placement {
    fn from(transform: Transform) -> Self {
        Self {
            translation: transform.translation.as_dvec3(),
            rotation: transform.rotation.as_dquat(),
            scale: transform.scale.as_dvec3(),
        }
    }
}

impl Placement {
    pub const IDENTITY: Self =
        Self { translation: DVec3::ZERO, rotation: DQuat::IDENTITY, scale: DVec3::ONE };

    pub fn point(&self, point: DVec3) -> DVec3 {
        self.translation + self.rotation.normalize() * (self.scale * point)
    }

    pub fn matrix(&self) -> DMat4 {
        DMat4::from_scale_rotation_translation(self.scale, self.rotation.normalize(), self.translation)
    }

    /// `rotation` seen in the mirror that this transform's negative scales make. An axis is a pseudovector.
    pub fn mirrored(&self, rotation: DQuat) -> DQuat {
        let signs = self.scale.map(|factor| if factor < 0.0 { -1.0 } else { 1.0 });
        DQuat::from_vec4((rotation.xyz() * signs * signs.element_product()).extend(rotation.w))
    }

    pub fn child(&self, local: &Self) -> Self {
        Self {
            translation: self.point(local.translation),
            rotation: (self.rotation * self.mirrored(local.rotation)).normalize(),
            scale: self.scale * local.scale,
        }
    }

    pub fn toward(&self, other: &Self, share_of_other: f64) -> Self {
        Self {
            translation: self.translation.lerp(other.translation, share_of_other),
            rotation: nlerp(self.rotation, other.rotation, share_of_other).normalize(),
            scale: self.scale.lerp(other.scale, share_of_other),
        }
    }
}

pub fn parent(skeleton: &Skeleton, bone: usize) -> Option<usize> {
    skeleton.bones()[bone].parent.map(|parent| parent.get())
}

/// The component-space transform of `bone`, or of the character itself for `None`.
pub fn component(skeleton: &Skeleton, locals: &[Placement], bone: Option<usize>) -> Placement {
    bone.map_or(Placement::IDENTITY, |bone| {
        component(skeleton, locals, parent(skeleton, bone)).child(&locals[bone])
    })
}

pub fn nearer_sign(rotation: DQuat, to: DQuat) -> DQuat {
    if rotation.dot(to) < 0.0 { -rotation } else { rotation }
}

/// By the shorter arc, and not yet normalised.
pub fn nlerp(from: DQuat, to: DQuat, share_of_to: f64) -> DQuat {
    from * (1.0 - share_of_to) + nearer_sign(to, from) * share_of_to
}

/// In radians, for small angles. A quaternion that is not of unit length is off too.
pub fn angle_between(a: DQuat, b: DQuat) -> f64 {
    2.0 * (a - nearer_sign(b, a)).length()
}

/// `value / divisor`, and `otherwise` where the divisor is 0.
pub fn quotient(value: DVec3, divisor: DVec3, otherwise: DVec3) -> DVec3 {
    DVec3::select(divisor.cmpeq(DVec3::ZERO), otherwise, value / divisor)
}

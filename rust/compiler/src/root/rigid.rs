//! A translation and a rotation, in double precision.

use crate::SourceClip;
use poseplan::glam::{DQuat, DVec3};
use poseplan::{BoneIndex, Skeleton, Ticks, Transform};
use std::ops::Mul;

#[derive(Clone, Copy)]
pub(crate) struct Rigid {
    pub translation: DVec3,
    pub rotation: DQuat,
}

impl Rigid {
    pub const IDENTITY: Self = Self { translation: DVec3::ZERO, rotation: DQuat::IDENTITY };

    /// Without its scale.
    pub fn of(transform: &Transform) -> Self {
        Self {
            translation: transform.translation.as_dvec3(),
            rotation: transform.rotation.as_dquat().normalize(),
        }
    }

    pub fn inverse(self) -> Self {
        let rotation = self.rotation.conjugate();
        Self { translation: rotation * -self.translation, rotation }
    }

    pub fn point(self, point: DVec3) -> DVec3 {
        self.translation + self.rotation * point
    }
}

impl Mul for Rigid {
    type Output = Self;

    fn mul(self, local: Self) -> Self {
        Self { translation: self.point(local.translation), rotation: self.rotation * local.rotation }
    }
}

/// A bone in component space, composed as [`Transform`] composes.
#[derive(Clone, Copy)]
pub(crate) struct Scaled {
    pub rigid: Rigid,
    scale: DVec3,
}

impl Scaled {
    pub const IDENTITY: Self = Self { rigid: Rigid::IDENTITY, scale: DVec3::ONE };

    pub fn child(self, local: &Transform) -> Self {
        let Rigid { translation, rotation } = Rigid::of(local);
        let unscaled = Rigid { translation: translation * self.scale, rotation: self.mirror(rotation) };
        Self { rigid: self.rigid * unscaled, scale: self.scale * local.scale.as_dvec3() }
    }

    /// What a child's keys must be for it to stand at `placed`. An axis with no scale has no translation.
    pub fn local(self, placed: Rigid) -> Rigid {
        let Rigid { translation, rotation } = self.rigid.inverse() * placed;
        let has_size = self.scale.abs().cmpgt(DVec3::splat(1e-8));
        Rigid {
            translation: DVec3::select(has_size, translation / self.scale, DVec3::ZERO),
            rotation: self.mirror(rotation),
        }
    }

    fn mirror(self, rotation: DQuat) -> DQuat {
        let sign = DVec3::select(self.scale.cmplt(DVec3::ZERO), DVec3::NEG_ONE, DVec3::ONE);
        DQuat::from_vec4((rotation.xyz() * sign * sign.element_product()).extend(rotation.w))
    }
}

/// `bone` in component space, given each bone's `local` transform.
pub(crate) fn composed(
    skeleton: &Skeleton,
    bone: Option<BoneIndex>,
    local: impl Fn(BoneIndex) -> Transform,
) -> Scaled {
    let lineage: Vec<BoneIndex> = bone.into_iter().flat_map(|bone| skeleton.lineage(bone)).collect();
    lineage.into_iter().rev().fold(Scaled::IDENTITY, |parent, bone| parent.child(&local(bone)))
}

/// `bone` in component space at a time of the clip.
pub(crate) fn placed(skeleton: &Skeleton, clip: &SourceClip, bone: BoneIndex, time: Ticks) -> Rigid {
    composed(skeleton, Some(bone), |bone| clip.bones[bone.get()].sample(time, &skeleton.bone(bone).rest))
        .rigid
}

/// `bone` in component space in the rest pose.
pub(crate) fn at_rest(skeleton: &Skeleton, bone: BoneIndex) -> Rigid {
    composed(skeleton, Some(bone), |bone| skeleton.bone(bone).rest).rigid
}

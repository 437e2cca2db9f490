//! Between this bridge's plain data and the runtime's types.

use super::ffi::{self, Additive, ClipOwner, MontageClip};
use crate::convert::NO_INDEX;
use crate::ffi::OwnerState;
use poseplan::host::{
    AdditiveSpace, MeshBone, Owner, PoseRequest, PoseSource, Retargeting, SlotClip, SlotSource,
};
use poseplan::{ClipId, SlotId};

impl From<Additive> for Option<AdditiveSpace> {
    fn from(additive: Additive) -> Self {
        match additive {
            Additive::Local => Some(AdditiveSpace::Local),
            Additive::Mesh => Some(AdditiveSpace::Mesh),
            _ => None,
        }
    }
}

impl From<&ffi::MeshBone<'_>> for MeshBone {
    fn from(given: &ffi::MeshBone<'_>) -> Self {
        let mut bone =
            Self::new(String::from_utf8_lossy(given.name), given.parent.try_into().ok(), given.rest.into());
        bone.target = given.target.try_into().ok();
        bone.retargeting = match given.retargeting {
            ffi::Retargeting::Skeleton => Retargeting::Skeleton,
            ffi::Retargeting::AnimationScaled => Retargeting::AnimationScaled,
            ffi::Retargeting::AnimationRelative => Retargeting::AnimationRelative,
            ffi::Retargeting::OrientAndScale => Retargeting::OrientAndScale,
            _ => Retargeting::Animation,
        };
        bone
    }
}

impl From<&ffi::Owner> for Owner {
    #[inline]
    fn from(given: &ffi::Owner) -> Self {
        Self::from(&OwnerState {
            component: given.component,
            velocity: given.velocity,
            acceleration: given.acceleration,
            is_falling: given.is_falling,
            is_crouching: given.is_crouching,
            ground_distance: given.ground_distance,
            forward: given.forward,
            movement: given.movement,
        })
    }
}

/// An index out of range becomes one that no plan has, so that every clip keeps its place.
impl From<&MontageClip> for SlotClip {
    fn from(given: &MontageClip) -> Self {
        let id = |index: i32| index.try_into().unwrap_or(u16::MAX);
        let source = match given.clip {
            NO_INDEX => SlotSource::Hosted(given.additive.into()),
            clip => SlotSource::Clip(ClipId(id(clip))),
        };
        Self::new(SlotId(id(given.slot)), source, given.phase, given.weight)
    }
}

pub(super) fn owner_and_index(source: PoseSource) -> (ClipOwner, i32) {
    match source {
        PoseSource::Clip(clip) => (ClipOwner::Plan, clip.0.into()),
        PoseSource::Slot(place) => (ClipOwner::Montage, place as i32),
        PoseSource::Hosted(handle) => (ClipOwner::Host, handle.cast_signed()),
        _ => (ClipOwner::Plan, NO_INDEX),
    }
}

impl From<PoseRequest> for ffi::PoseRequest {
    fn from(request: PoseRequest) -> Self {
        let (owner, index) = owner_and_index(request.source);
        let additive = match request.additive {
            None => Additive::No,
            Some(AdditiveSpace::Local) => Additive::Local,
            Some(AdditiveSpace::Mesh) => Additive::Mesh,
        };
        Self { owner, index, phase: request.phase, additive }
    }
}

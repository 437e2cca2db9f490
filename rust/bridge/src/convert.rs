//! Between the bridge's plain data and the runtime's types.

use crate::ffi::{Play, RootVelocity, Rotation, Status, Target, Transform, Vector};
use poseplan::glam::{Quat, Vec3};
use poseplan::{ControlError, MaskId};

/// The index of nothing, as in Unreal.
pub(crate) const NO_INDEX: i32 = -1;

/// The item at an index that C++ gave.
pub(crate) fn nth<T>(items: impl IntoIterator<Item = T>, index: i32) -> Result<T, Status> {
    usize::try_from(index).ok().and_then(|index| items.into_iter().nth(index)).ok_or(Status::BadIndex)
}

/// Refuses what would wrap round to another id. The runtime checks the rest.
pub(crate) fn id(index: i32, kind: &'static str) -> Result<u16, ControlError> {
    u16::try_from(index).map_err(|_| ControlError::UnknownId(kind))
}

/// The same where -1 is none.
pub(crate) fn optional_id(index: i32, kind: &'static str) -> Result<Option<u16>, ControlError> {
    (index != NO_INDEX).then(|| id(index, kind)).transpose()
}

pub(crate) fn default_play(clip: i32) -> Play {
    let play = poseplan::Play::new(());
    Play {
        clip,
        weight: play.weight,
        priority: play.priority,
        mask: NO_INDEX,
        rate: play.rate,
        has_start: play.start.is_some(),
        start: play.start.unwrap_or_default(),
        fade: play.fade,
        has_fade_out: play.fade_out.is_some(),
        fade_out: play.fade_out.unwrap_or_default(),
        is_paused: play.paused,
    }
}

/// All but the clip.
impl TryFrom<&Play> for poseplan::Play<()> {
    type Error = ControlError;

    fn try_from(how: &Play) -> Result<Self, ControlError> {
        let mut play = Self::new(());
        play.weight = how.weight;
        play.priority = how.priority;
        play.mask = optional_id(how.mask, "mask")?.map(MaskId);
        play.rate = how.rate;
        play.start = how.has_start.then_some(how.start);
        play.fade = how.fade;
        play.fade_out = how.has_fade_out.then_some(how.fade_out);
        play.paused = how.is_paused;
        Ok(play)
    }
}

impl TryFrom<Target> for poseplan::Target {
    type Error = Status;

    fn try_from(target: Target) -> Result<Self, Status> {
        nth(Self::ALL, target.repr.into()).map_err(|_| Status::InvalidValue)
    }
}

impl From<Vector> for Vec3 {
    fn from(Vector { x, y, z }: Vector) -> Self {
        Self::new(x, y, z)
    }
}

impl From<Vec3> for Vector {
    #[inline]
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

impl From<poseplan::RootVelocity> for RootVelocity {
    fn from(velocity: poseplan::RootVelocity) -> Self {
        Self { linear: velocity.linear.into(), angular: velocity.angular.into() }
    }
}

impl From<Rotation> for Quat {
    fn from(Rotation { x, y, z, w }: Rotation) -> Self {
        Self::from_xyzw(x, y, z, w)
    }
}

impl From<poseplan::Transform> for Transform {
    #[inline]
    fn from(transform: poseplan::Transform) -> Self {
        let [x, y, z, w] = transform.rotation.to_array();
        Self {
            translation: transform.translation.into(),
            rotation: Rotation { x, y, z, w },
            scale: transform.scale.into(),
        }
    }
}

impl From<Transform> for poseplan::Transform {
    fn from(Transform { translation, rotation, scale }: Transform) -> Self {
        Self { translation: translation.into(), rotation: rotation.into(), scale: scale.into() }
    }
}

//! Values that the game gives in double precision, and that may be in world space.

use super::ffi::{self, Reach, Space};
use crate::convert::id;
use poseplan::glam::{DQuat, DVec3, Vec3};
use poseplan::host::{self, Placement, WriteMode};
use poseplan::{BoneIndex, ControlError, Controls, ParamId, Plan, limits};

pub(super) const NOT_LOCAL: ControlError = ControlError::UnknownId("space: only a bone write can be local");

/// A target that the character has left far behind is out of reach, not out of range.
pub(super) fn within_range(position: Vec3) -> Vec3 {
    if position.is_finite() { position.clamp_length_max(limits::MAGNITUDE / 2.0) } else { position }
}

#[derive(Clone, Copy)]
pub(super) enum Setting {
    Position(i32, [f64; 3], Space),
    Rotation(i32, [f64; 4], Space),
    Scale(i32, [f64; 3], Space),
    Write(ffi::BoneWrite),
    Reach(Reach),
}

impl Setting {
    pub fn space(&self) -> Space {
        match *self {
            Self::Position(_, _, space) | Self::Rotation(_, _, space) | Self::Scale(_, _, space) => space,
            Self::Write(write) => write.space,
            Self::Reach(reach) => reach.space,
        }
    }

    pub fn bone(&self) -> Option<i32> {
        match self {
            Self::Write(write) => Some(write.bone),
            Self::Reach(reach) => Some(reach.tip),
            _ => None,
        }
    }

    /// The parameter or bone that it is for.
    fn subject(&mut self) -> &mut i32 {
        match self {
            Self::Position(param, ..) | Self::Rotation(param, ..) | Self::Scale(param, ..) => param,
            Self::Write(write) => &mut write.bone,
            Self::Reach(reach) => &mut reach.tip,
        }
    }

    pub fn replaces(mut self, mut other: Self) -> bool {
        let are_for_params = self.bone().is_none() && other.bone().is_none();
        (are_for_params || std::mem::discriminant(&self) == std::mem::discriminant(&other))
            && self.subject() == other.subject()
    }

    /// The same for the parameter or bone of that name in another plan.
    pub fn carried(mut self, from: &Plan, to: &Plan) -> Option<Self> {
        let (is_for_bone, index) = (self.bone().is_some(), *self.subject() as usize);
        *self.subject() = if is_for_bone {
            to.skeleton().find(&from.skeleton().bones().get(index)?.name).ok()?.0.into()
        } else {
            to.param(from.params().nth(index)?.0)?.0.into()
        };
        Some(self)
    }

    pub fn apply(&self, component: &Placement, controls: &mut Controls) -> Result<(), ControlError> {
        let is_in_world = self.space() == Space::World;
        let frame = if is_in_world { *component } else { Placement::default() };
        let position = |position: [f64; 3]| match frame.position_of(position.into()) {
            far if is_in_world => within_range(far),
            near => near,
        };
        if self.space() == Space::Local && !matches!(self, Self::Write(_)) {
            return Err(NOT_LOCAL);
        }
        match *self {
            Self::Position(param, value, _) => {
                controls.set(ParamId(id(param, "parameter")?), position(value))
            }
            Self::Rotation(param, value, _) => {
                controls.set(ParamId(id(param, "parameter")?), frame.rotation_of(DQuat::from_array(value)))
            }
            Self::Scale(param, value, _) => {
                controls.set(ParamId(id(param, "parameter")?), frame.scale_of(value.into()))
            }
            Self::Reach(reach) => {
                let pole = reach.has_pole.then(|| position(reach.pole));
                controls.reach(BoneIndex(id(reach.tip, "bone")?), position(reach.target), pole, reach.weight)
            }
            Self::Write(given) => {
                let (rotation, scale) = (DQuat::from_array(given.transform.rotation), given.transform.scale);
                let (translation, scale) = (given.transform.translation, DVec3::from(scale));
                let (mode, translation, rotation, scale) = if given.is_added {
                    (
                        WriteMode::Add,
                        frame.offset_of(translation.into()),
                        frame.turn_of(rotation),
                        scale.as_vec3(),
                    )
                } else {
                    (
                        WriteMode::Replace,
                        position(translation),
                        frame.rotation_of(rotation),
                        frame.scale_of(scale),
                    )
                };
                let mut write = host::BoneWrite::default();
                write.space =
                    if given.space == Space::Local { host::Space::Local } else { host::Space::Component };
                write.mode = mode;
                write.translation = given.has_translation.then_some(translation);
                write.rotation = given.has_rotation.then_some(rotation);
                write.scale = given.has_scale.then_some(scale);
                controls.write_bone(BoneIndex(id(given.bone, "bone")?), write, given.weight)
            }
        }
    }
}

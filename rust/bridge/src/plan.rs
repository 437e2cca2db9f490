//! Loading a plan, and asking what it has.

use crate::character::Character;
use crate::contain::{Panic, attempt, contain};
use crate::controls::Controls;
use crate::convert::{NO_INDEX, id, nth};
use crate::ffi::{BoneInfo, ClipInfo, ParamDetails, ParamInfo, ParamKind, Part, Scalar, Status, Target};
use poseplan::{Clip, LoadError, ParamId, ParamValue};
use std::sync::Arc;

/// A `Box` cannot be null, so a refusal is a plan too.
pub(crate) struct Plan(Result<Arc<poseplan::Plan>, Refusal>);

pub(crate) struct Refusal {
    code: &'static str,
    message: String,
}

impl From<(&'static str, String)> for Refusal {
    fn from((code, message): (&'static str, String)) -> Self {
        Self { code, message }
    }
}

impl From<LoadError> for Refusal {
    fn from(error: LoadError) -> Self {
        Self { code: error.code(), message: error.to_string() }
    }
}

pub(crate) fn load_plan(artifact: &[u8]) -> Box<Plan> {
    plan_or_refusal(|| Ok(poseplan::Plan::load(artifact)?))
}

pub(crate) fn load_plan_for(artifact: &[u8], target: Target) -> Box<Plan> {
    match target.try_into() {
        Ok(target) => plan_or_refusal(|| Ok(poseplan::Plan::load_for(artifact, target)?)),
        Err(_) => {
            Box::new(Plan(Err(Refusal { code: "InvalidValue", message: "there is no such target".into() })))
        }
    }
}

pub(crate) fn plan_or_refusal(load: impl FnOnce() -> Result<Arc<poseplan::Plan>, Refusal>) -> Box<Plan> {
    Box::new(Plan(contain(load).unwrap_or_else(|Panic(message)| Err(Refusal { code: "Panicked", message }))))
}

fn probe_names(plan: &poseplan::Plan) -> impl Iterator<Item = &str> {
    plan.ground_probes().iter().map(|bone| &*plan.contract().skeleton.bones()[bone.get()].name)
}

impl Plan {
    pub fn loaded(&self) -> Result<&Arc<poseplan::Plan>, Status> {
        self.0.as_ref().map_err(|_| Status::NoPlan)
    }

    pub fn status(&self) -> Status {
        self.loaded().err().unwrap_or(Status::Ok)
    }

    pub fn refusal_code(&self) -> &[u8] {
        self.0.as_ref().err().map_or(&[], |refusal| refusal.code.as_bytes())
    }

    pub fn refusal_message(&self) -> &[u8] {
        self.0.as_ref().err().map_or(&[], |refusal| refusal.message.as_bytes())
    }

    pub fn count(&self, part: Part) -> i32 {
        let Ok(plan) = self.loaded() else { return 0 };
        let count = contain(|| match part {
            Part::Bone => plan.skeleton().bones().len(),
            Part::Curve => plan.curves().len(),
            Part::Param => plan.params().len(),
            Part::Clip => plan.clips().len(),
            Part::Mask => plan.mask_names().len(),
            Part::Layer => plan.layer_names().len(),
            Part::Slot => plan.slot_names().len(),
            Part::PoseSnapshot => plan.pose_snapshot_names().len(),
            Part::Montage => plan.montages().len(),
            Part::Warp => plan.warp_names().len(),
            Part::GroundProbe => plan.ground_probes().len(),
            _ => 0,
        });
        count.unwrap_or(0) as i32
    }

    pub fn find(&self, part: Part, name: &[u8], index: &mut i32) -> Status {
        *index = NO_INDEX;
        attempt(|| {
            let plan = self.loaded()?;
            let name = str::from_utf8(name).map_err(|_| Status::UnknownName)?;
            let found = match part {
                Part::Bone => Some(plan.skeleton().find(name)?.get()),
                Part::Curve => plan.curves().iter().position(|curve| curve == name),
                Part::Param => plan.param(name).map(|param| param.get()),
                Part::Clip => plan.clip(name).map(|clip| clip.get()),
                Part::Mask => plan.mask(name).map(|mask| mask.get()),
                Part::Layer => plan.layer(name).map(|layer| layer.get()),
                Part::Slot => plan.slot(name).map(|slot| slot.get()),
                Part::PoseSnapshot => plan.pose_snapshot(name).map(|snapshot| snapshot.get()),
                Part::Montage => plan.montage(name).map(|montage| montage.get()),
                Part::Warp => plan.warp(name).map(|warp| warp.get()),
                Part::GroundProbe => probe_names(plan).position(|probe| probe == name),
                _ => return Err(Status::InvalidValue),
            };
            *index = found.ok_or(Status::UnknownName)? as i32;
            Ok(())
        })
    }

    pub fn name(&self, part: Part, index: i32, text: &mut Vec<u8>) -> Status {
        text.clear();
        attempt(|| {
            let plan = self.loaded()?;
            let name: &str = match part {
                Part::Bone => &nth(plan.skeleton().bones(), index)?.name,
                Part::Curve => nth(plan.curves(), index)?,
                Part::Param => nth(plan.params(), index)?.0,
                Part::Clip => nth(plan.clips(), index).map(Clip::name)?,
                Part::Mask => nth(plan.mask_names(), index)?,
                Part::Layer => nth(plan.layer_names(), index)?,
                Part::Slot => nth(plan.slot_names(), index)?,
                Part::PoseSnapshot => nth(plan.pose_snapshot_names(), index)?,
                Part::Montage => nth(plan.montages(), index)?.name(),
                Part::Warp => nth(plan.warp_names(), index)?,
                Part::GroundProbe => nth(probe_names(plan), index)?,
                _ => return Err(Status::InvalidValue),
            };
            text.extend_from_slice(name.as_bytes());
            Ok(())
        })
    }

    pub fn bone(&self, index: i32, info: &mut BoneInfo) -> Status {
        attempt(|| {
            let bone = nth(self.loaded()?.skeleton().bones(), index)?;
            let parent = bone.parent.map_or(NO_INDEX, |parent| parent.0.into());
            *info = BoneInfo { parent, rest: bone.rest.into() };
            Ok(())
        })
    }

    pub fn param(&self, index: i32, info: &mut ParamInfo) -> Status {
        attempt(|| {
            let (kind, default_value) = match nth(self.loaded()?.params(), index)?.1 {
                ParamValue::Float(value) => (ParamKind::Float, [value, 0.0, 0.0, 0.0]),
                ParamValue::Vector(value) => (ParamKind::Vector, value.extend(0.0).to_array()),
                ParamValue::Rotation(value) => (ParamKind::Rotation, value.to_array()),
                _ => return Err(Status::TypeMismatch),
            };
            *info = ParamInfo { kind, default_value };
            Ok(())
        })
    }

    fn info(&self, param: i32) -> Result<&poseplan::ParamInfo, Status> {
        self.loaded()?.param_info(ParamId(id(param, "parameter")?)).ok_or(Status::BadIndex)
    }

    fn choices(&self, param: i32) -> Result<&[String], Status> {
        match &self.info(param)?.scalar {
            poseplan::Scalar::Enum(names) => Ok(names),
            _ => Err(Status::TypeMismatch),
        }
    }

    pub fn param_details<'a>(&'a self, index: i32, details: &mut ParamDetails<'a>) -> Status {
        attempt(|| {
            let info = self.info(index)?;
            let (scalar, choices) = match &info.scalar {
                poseplan::Scalar::Integer => (Scalar::Integer, 0),
                poseplan::Scalar::Bool => (Scalar::Bool, 0),
                poseplan::Scalar::Enum(names) => (Scalar::Enum, names.len() as i32),
                _ => (Scalar::Float, 0),
            };
            let (has_range, [least, most]) = (info.range.is_some(), info.range.unwrap_or_default());
            let (unit, description) = (info.unit.as_bytes(), info.description.as_bytes());
            *details = ParamDetails { scalar, choices, has_range, least, most, unit, description };
            Ok(())
        })
    }

    pub fn choice_name(&self, param: i32, choice: i32, text: &mut Vec<u8>) -> Status {
        text.clear();
        attempt(|| nth(self.choices(param)?, choice).map(|name| text.extend_from_slice(name.as_bytes())))
    }

    pub fn find_choice(&self, param: i32, name: &[u8], choice: &mut i32) -> Status {
        *choice = NO_INDEX;
        attempt(|| {
            let found = self.choices(param)?.iter().position(|known| known.as_bytes() == name);
            *choice = found.ok_or(Status::UnknownName)? as i32;
            Ok(())
        })
    }

    pub fn clip(&self, index: i32, info: &mut ClipInfo) -> Status {
        attempt(|| {
            let clip = nth(self.loaded()?.clips(), index)?;
            *info = ClipInfo {
                duration: clip.duration().seconds(),
                is_looping: clip.is_looping(),
                is_additive: clip.is_additive(),
            };
            Ok(())
        })
    }

    pub fn new_controls(&self) -> Box<Controls> {
        Box::new(Controls::new(self.loaded().ok()))
    }

    pub fn new_character(&self) -> Box<Character> {
        Box::new(Character::new(self.loaded().ok()))
    }
}

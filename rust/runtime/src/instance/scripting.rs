//! The controls for bone scripts. Like parameters, and unlike commands, they hold until they are changed.

use super::controls::{finite, weight};
use crate::host::{BoneWrite, Script, ScriptKind};
use crate::solvers::TwoBoneIk;
use crate::{BoneIndex, ControlError, Controls};
use glam::{Quat, Vec3};

impl Controls {
    /// Writes a bone where the plan has its `scripted` constraint, in place of that bone's last write.
    ///
    /// Scripts run in the order in which they were first set.
    pub fn write_bone(
        &mut self,
        bone: BoneIndex,
        mut write: BoneWrite,
        weight: f32,
    ) -> Result<(), ControlError> {
        write.translation.map(|translation| finite_vector("translation", translation)).transpose()?;
        write.scale.map(|scale| finite_vector("scale", scale)).transpose()?;
        write.rotation = write.rotation.map(unit).transpose()?;
        self.script(bone, weight, ScriptKind::Write(write))
    }

    /// The same for two-bone IK, with positions in component space. It turns the tip's parent and grandparent.
    pub fn reach(
        &mut self,
        tip: BoneIndex,
        target: Vec3,
        pole: Option<Vec3>,
        weight: f32,
    ) -> Result<(), ControlError> {
        let target = finite_vector("target", target)?;
        let pole = pole.map(|pole| finite_vector("pole", pole)).transpose()?;
        self.script(tip, weight, ScriptKind::Reach(TwoBoneIk { target, pole }))
    }

    /// Ends a bone's write and its reach, if it has them.
    pub fn clear_bone(&mut self, bone: BoneIndex) {
        self.pending.scripts.retain(|script| script.bone != bone);
    }

    pub(super) fn script(
        &mut self,
        bone: BoneIndex,
        share: f32,
        kind: ScriptKind,
    ) -> Result<(), ControlError> {
        let script = Script { bone, weight: weight(share)?.min(1.0), kind };
        let (skeleton, room) = (self.pending.plan.skeleton(), self.pending.plan.capacity.scripts);
        if bone.get() >= skeleton.bones().len() {
            return Err(ControlError::UnknownId("bone"));
        }
        if matches!(kind, ScriptKind::Reach(_)) && skeleton.lineage(bone).nth(2).is_none() {
            return Err(ControlError::ChainTooShort);
        }
        let scripts = &mut self.pending.scripts;
        match scripts.iter().position(|other| script.replaces(other)) {
            Some(place) => scripts[place] = script,
            None if room == 0 => return Err(ControlError::UnknownId("constraint as `scripted = 8`")),
            None if scripts.len() == room => return Err(ControlError::ScriptsFull(room)),
            None => scripts.push(script),
        }
        Ok(())
    }
}

pub(super) fn finite_vector(setting: &'static str, vector: Vec3) -> Result<Vec3, ControlError> {
    vector.to_array().into_iter().try_for_each(|part| finite(setting, part).map(drop)).map(|()| vector)
}

fn unit(rotation: Quat) -> Result<Quat, ControlError> {
    let refusal = ControlError::InvalidValue { setting: "the rotation's length", value: rotation.length() };
    crate::portable::unit(rotation).map(Quat::from_vec4).ok_or(refusal)
}

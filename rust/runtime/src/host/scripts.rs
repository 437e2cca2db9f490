//! Bone writes and IK that the game sets at run time, on any bone. They run where the plan has `scripted`.

use crate::BoneIndex;
use crate::solvers::{BoneWrite, TwoBoneIk};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Script {
    pub bone: BoneIndex,
    /// From 0 to 1.
    pub weight: f32,
    pub kind: ScriptKind,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ScriptKind {
    Write(BoneWrite),
    Reach(TwoBoneIk),
}

impl Script {
    /// A bone has at most one script of each kind.
    pub fn replaces(&self, other: &Self) -> bool {
        self.bone == other.bone && std::mem::discriminant(&self.kind) == std::mem::discriminant(&other.kind)
    }

    pub fn scales_unevenly(&self) -> bool {
        let ScriptKind::Write(write) = self.kind else { return false };
        write.scale.is_some_and(|scale| scale.min_element() != scale.max_element())
    }
}

//! `[[lods]]`: the bones that each level of detail leaves out.

use super::scope::Scope;
use crate::Code;
use crate::text::Node;
use poseplan::BoneIndex;

pub(super) fn read(node: Node<'_>, scope: &Scope<'_>) -> Vec<BoneIndex> {
    node.table(&["drop"]).and_then(|table| dropped_bones(table.require("drop")?, scope)).unwrap_or_default()
}

pub(super) fn dropped_bones(list: Node<'_>, scope: &Scope<'_>) -> Option<Vec<BoneIndex>> {
    let droppable = |node: Node<'_>| match scope.bone(node)? {
        BoneIndex::ROOT => node.refuse(Code::InvalidValue, "the root cannot be dropped"),
        bone => Some(bone),
    };
    Some(list.items()?.into_iter().filter_map(droppable).collect())
}

/// A LOD's number, which may be past the plan's last.
pub(crate) fn lod_number(node: Node<'_>) -> Option<u8> {
    node.count(0..=u8::MAX.into()).map(|lod| lod as u8)
}

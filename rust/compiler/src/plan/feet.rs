//! A pair of feet, as `{ left = BONE, right = BONE }`.

use super::bones::bone_at;
use crate::text::Node;
use crate::{Code, Problem};
use poseplan::{BoneIndex, Skeleton};

pub(super) const SIDES: [&str; 2] = ["left", "right"];

/// Where each side's bone is named.
pub(super) struct Feet<'a>(pub [Node<'a>; 2]);

impl<'a> Feet<'a> {
    pub fn read(node: Node<'a>) -> Option<Self> {
        let table = node.table(&SIDES)?;
        let [left, right] = SIDES.map(|side| table.require(side).filter(|bone| bone.text().is_some()));
        Some(Self([left?, right?]))
    }

    pub fn find(&self, skeleton: &Skeleton) -> Option<[BoneIndex; 2]> {
        let [left, right] = self.0.map(|node| bone_at(node, skeleton));
        let (left, right) = (left?, right?);
        if left == right {
            self.0[1].report(Problem::error(Code::InvalidValue, "`left` and `right` are the same bone"));
        }
        (left != right).then_some([left, right])
    }
}

//! Reads `[body]`, which names the target's bones and, through the map, the source's.

use super::bone;
use crate::Code;
use crate::retarget::body::{ARM_KEYS, Body, LEG_KEYS, Limb, is_under};
use crate::text::Node;
use poseplan::{BoneIndex, Skeleton};

pub struct BodyReader<'a> {
    pub from: &'a Skeleton,
    pub to: &'a Skeleton,
    /// A source that is `None` has been reported.
    pub entries: &'a [(BoneIndex, Option<BoneIndex>)],
}

impl BodyReader<'_> {
    pub fn read(&self, node: Node<'_>) -> Option<Body> {
        let table = node.table(&["hips", "head", LEG_KEYS[0], LEG_KEYS[1], ARM_KEYS[0], ARM_KEYS[1]])?;
        let hips = table.require("hips").and_then(|node| self.joint(node, None, true));
        let head = table.read("head", |node| self.joint(node, hips, true));
        let legs = LEG_KEYS.map(|key| self.limb(table.require(key)?, hips, true));
        let arms = ARM_KEYS.map(|key| self.limb(table.get(key)?, hips, false));
        let body = Body { hips: hips?, head, legs: [legs[0]?, legs[1]?], arms };
        let tops: Vec<BoneIndex> = body.limbs().map(|limb| limb.upper).collect();
        let is_shared = |top: &BoneIndex| {
            tops.iter().filter(|&other| other == top || is_under(self.to, *top, *other)).count() > 1
        };
        match tops.iter().copied().find(is_shared) {
            Some(top) => node.refuse(Code::InvalidValue, format!("`{}` is in two limbs", self.to.label(top))),
            None => Some(body),
        }
    }

    fn limb(&self, node: Node<'_>, hips: Option<BoneIndex>, is_leg: bool) -> Option<Limb> {
        let items = node.items()?;
        if items.len() != 3 && !(is_leg && items.len() == 4) {
            let parts =
                if is_leg { "thigh, shin, foot and perhaps toe" } else { "upper arm, forearm and hand" };
            return node.refuse(Code::InvalidValue, format!("`{}` must list the {parts}", node.key));
        }
        let upper = self.joint(items[0], hips, true);
        let lower = self.joint(items[1], upper, true);
        let end = self.joint(items[2], lower, true);
        let toe = items.get(3).and_then(|&toe| self.joint(toe, end, false));
        Some(Limb { upper: upper?, lower: lower?, end: end?, toe })
    }

    /// A bone that is under `above` in both skeletons.
    fn joint(&self, node: Node<'_>, above: Option<BoneIndex>, needs_source: bool) -> Option<BoneIndex> {
        let joint = bone(node, self.to)?;
        let source = |bone| self.entries.iter().find(|entry| entry.0 == bone).map(|entry| entry.1);
        if needs_source && source(joint).is_none() {
            let message = format!("`{}` needs a source under `[bones]`", self.to.label(joint));
            return node.refuse(Code::MissingKey, message);
        }
        let Some(above) = above else { return Some(joint) };
        let in_source = source(joint).flatten().zip(source(above).flatten());
        for (side, rig, pair) in [("target", self.to, Some((joint, above))), ("source", self.from, in_source)]
        {
            if let Some((bone, above)) = pair.filter(|&(bone, above)| !is_under(rig, bone, above)) {
                let message =
                    format!("the {side}'s `{}` is not under `{}`", rig.label(bone), rig.label(above));
                return node.refuse(Code::InvalidValue, message);
            }
        }
        Some(joint)
    }
}

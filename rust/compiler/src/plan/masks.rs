//! `[masks]`: weights for bones and curves.

use super::bones::bone_called;
use super::scope::Scope;
use crate::text::Node;
use crate::{Code, Problem};
use poseplan::def::MaskDef;
use std::collections::BTreeSet;

pub(super) fn read(node: Node<'_>, scope: &Scope<'_>, curves: &BTreeSet<&str>) -> MaskDef {
    let mut mask = MaskDef { name: node.key.to_owned(), bones: Vec::new(), curves: Vec::new() };
    let mut named_directly = BTreeSet::new();
    for (name, entry) in node.dotted_entries() {
        let weight = entry.number_in(0.0..=1.0).unwrap_or(0.0).abs() as f32;
        let Some(skeleton) = scope.skeleton else { continue };
        let is_curve = curves.contains(name.as_str());
        match bone_called(&name, entry, skeleton) {
            Ok(None) => {}
            Ok(Some(bone)) if entry.bone_alias(&name).is_none() && !named_directly.insert(bone) => {
                entry.report_at_key(Problem::error(
                    Code::DuplicateName,
                    format!("the mask names bone `{name}` twice"),
                ));
            }
            // A rig with a short spine gives several aliases one bone.
            Ok(Some(bone)) => {
                mask.bones.retain(|(named, _)| *named != bone);
                mask.bones.push((bone, weight));
            }
            Err(_) if is_curve => {}
            Err(problem) if problem.code == Code::UnknownBone => {
                let bones = skeleton.bones().iter().map(|bone| bone.name.as_str());
                entry.report_at_key(problem.suggesting(&name, bones.chain(curves.iter().copied())));
            }
            Err(problem) => entry.report_at_key(problem),
        }
        if is_curve {
            mask.curves.push((name, weight));
        }
    }
    mask
}

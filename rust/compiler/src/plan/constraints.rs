//! `[[constraints]]`: two-bone IK, bone writes, and the place of the game's own.

use super::scope::{Scope, unique_name};
use crate::Code;
use crate::text::Node;
use poseplan::def::{ConstraintDef, ConstraintKind, Number, Space, WriteBoneDef, WriteMode};
use poseplan::limits;

pub(crate) const SPACES: &[(&str, Space)] = &[("local", Space::Local), ("component", Space::Component)];
pub(crate) const MODES: &[(&str, WriteMode)] = &[("replace", WriteMode::Replace), ("add", WriteMode::Add)];

pub(super) fn read_all(nodes: &[Node<'_>], scope: &Scope<'_>) -> Vec<ConstraintDef> {
    let (mut names, mut has_scripted) = (Vec::new(), false);
    nodes.iter().filter_map(|&node| constraint(node, scope, &mut names, &mut has_scripted)).collect()
}

fn constraint<'a>(
    node: Node<'a>,
    scope: &Scope<'_>,
    names: &mut Vec<&'a str>,
    has_scripted: &mut bool,
) -> Option<ConstraintDef> {
    let table = node.table(&["name", "weight", "max_lod", "two_bone_ik", "write_bone", "scripted"])?;
    let name = table.require("name").and_then(|name| unique_name(name, "constraint", names));
    let weight = table.read("weight", |weight| scope.number(weight)).unwrap_or(Number::Constant(1.0));
    let max_lod = table.read("max_lod", super::lod_number);
    let body = table.one_of(&["two_bone_ik", "write_bone", "scripted"])?;
    let kind = match body.key {
        "two_bone_ik" => two_bone_ik(body, scope),
        "write_bone" => write_bone(body, scope),
        _ if std::mem::replace(has_scripted, true) => {
            body.refuse(Code::InvalidValue, "a plan has one `scripted` constraint, and this is another")
        }
        _ => body.count(1..=limits::SCRIPTS).map(|max| ConstraintKind::Scripted { max }),
    }?;
    Some(ConstraintDef { name: name?, weight, kind, max_lod })
}

fn two_bone_ik(node: Node<'_>, scope: &Scope<'_>) -> Option<ConstraintKind> {
    let table = node.table(&["tip", "target", "pole"])?;
    let target = table.require("target").and_then(|target| scope.vector(target));
    let pole = table.read("pole", |pole| scope.vector(pole));
    let tip_node = table.require("tip")?;
    let (tip, skeleton) = (scope.bone(tip_node)?, scope.skeleton?);
    if skeleton.lineage(tip).nth(2).is_none() {
        return tip_node.refuse(
            Code::InvalidChain,
            format!("`{}` has no grandparent for IK to turn", skeleton.label(tip)),
        );
    }
    Some(ConstraintKind::TwoBoneIk { tip, target: target?, pole })
}

fn write_bone(node: Node<'_>, scope: &Scope<'_>) -> Option<ConstraintKind> {
    const PARTS: [&str; 3] = ["translation", "rotation", "scale"];
    let table = node.table(&["bone", "space", "mode", "translation", "rotation", "scale"])?;
    if PARTS.iter().all(|part| table.get(part).is_none()) {
        table.one_of(&PARTS);
    }
    Some(ConstraintKind::WriteBone(Box::new(WriteBoneDef {
        space: table.read("space", |space| space.choice(SPACES)).unwrap_or(Space::Local),
        mode: table.read("mode", |mode| mode.choice(MODES)).unwrap_or(WriteMode::Replace),
        translation: table.read("translation", |translation| scope.vector(translation)),
        rotation: table.read("rotation", |rotation| scope.rotation(rotation)),
        scale: table.read("scale", |scale| scope.scale(scale)),
        bone: scope.bone(table.require("bone")?)?,
    })))
}

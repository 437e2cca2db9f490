//! `[[constraints]]`. Plain two-bone IK and bone writes have tasks of their own; the graph's traits read the rest.

use super::family::Family;
use super::scope::{Scope, unique_name};
use crate::Code;
use crate::text::Node;
use poseplan::def::{ConstraintDef, ConstraintKind, Number, Space, WriteBoneDef, WriteMode};
use poseplan::limits;

pub(crate) const SPACES: &[(&str, Space)] = &[("local", Space::Local), ("component", Space::Component)];
pub(crate) const MODES: &[(&str, WriteMode)] = &[("replace", WriteMode::Replace), ("add", WriteMode::Add)];

/// Those that sub-plans mark as `last`, and then its own.
pub(super) fn of_top_plan<'a>(family: &Family<'a>) -> Vec<Node<'a>> {
    let listed =
        family.members.iter().map(|it| it.table.list("constraints", limits::CONSTRAINTS, Node::items));
    let mut listed: Vec<_> = listed.collect();
    let own = listed.remove(0);
    let is_last = |node: &Node<'_>| node.peek("last").and_then(Node::as_boolean) == Some(true);
    listed.into_iter().flatten().filter(is_last).chain(own).collect()
}

pub(super) fn read_all<'a>(nodes: &[Node<'a>], scope: &Scope<'a>) -> Vec<ConstraintDef> {
    let (mut names, mut has_scripted) = (Vec::new(), false);
    nodes.iter().filter_map(|&node| constraint(node, scope, &mut names, &mut has_scripted)).collect()
}

fn constraint<'a>(
    node: Node<'a>,
    scope: &Scope<'a>,
    names: &mut Vec<&'a str>,
    has_scripted: &mut bool,
) -> Option<ConstraintDef> {
    let kinds: Vec<_> = poseplan::graph::constraint_names().chain(["scripted"]).collect();
    let table = node.table(&[&["name", "weight", "max_lod", "last"], &kinds[..]].concat())?;
    table.read("last", Node::boolean);
    let name = table.require("name").and_then(|name| unique_name(name, "constraint", names));
    let weight = table.read("weight", |weight| scope.number(weight)).unwrap_or(Number::Constant(1.0));
    let max_lod = table.read("max_lod", super::lod_number);
    let body = table.one_of(&kinds)?;
    let kind = match body.key {
        "two_bone_ik" if body.peek("rotation").or(body.peek("soften")).is_none() => two_bone_ik(body, scope),
        "write_bone" => write_bone(body, scope),
        key if key != "scripted" => {
            scope.origins.value(body).map(|it| ConstraintKind::Trait(key.to_owned(), it))
        }
        _ if std::mem::replace(has_scripted, true) => {
            body.refuse(Code::InvalidValue, "a plan has one `scripted` constraint, and this is another")
        }
        _ => body.count(1..=limits::SCRIPTS).map(|max| ConstraintKind::Scripted { max }),
    }?;
    Some(ConstraintDef { name: name?, weight, kind, max_lod })
}

fn two_bone_ik(node: Node<'_>, scope: &Scope<'_>) -> Option<ConstraintKind> {
    let table = node.table(&["tip", "target", "pole", "rotation", "soften"])?;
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

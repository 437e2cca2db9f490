//! The names that a plan declares, and the readers that look them up.

use super::bones::bone_at;
use super::graph::Origins;
use crate::problem::name_list;
use crate::text::Node;
use crate::{Code, Problem};
use poseplan::def::{Number, ParamDef, Rotation, Stage, Vector};
use poseplan::expression::{self, Names, Type};
use poseplan::{BoneIndex, BoneLookupError, ClipId, MaskId, ParamId, ParamValue, Skeleton};
use std::cell::RefCell;

/// A `None` is something whose own declaration was refused. Its uses are not reported again.
pub(super) struct Scope<'a> {
    pub skeleton: Option<&'a Skeleton>,
    pub names: RefCell<Names>,
    pub clips: Vec<(&'a str, Option<Stage>)>,
    pub masks: Vec<&'a str>,
    pub origins: Origins<'a>,
    /// Whether any montage has a `source`.
    pub injects_sources: bool,
}

/// The one bone that `name` picks, or a problem that suggests the nearest.
pub fn find_bone(skeleton: &Skeleton, name: &str) -> Result<BoneIndex, Problem> {
    skeleton.find(name).map_err(|error| match error {
        BoneLookupError::Unknown => {
            Problem::error(Code::UnknownBone, format!("the skeleton has no bone `{name}`"))
                .suggesting(name, skeleton.bones().iter().map(|bone| &bone.name))
        }
        BoneLookupError::Ambiguous(bones) => {
            let choices = name_list(bones.iter().map(|&bone| skeleton.label(bone)));
            let paths = name_list(bones.iter().map(|&bone| skeleton.path(bone)));
            Problem::error(Code::DuplicateBoneName, format!("`{name}` could be any of {choices}, at {paths}"))
        }
    })
}

impl Scope<'_> {
    pub fn bone(&self, node: Node<'_>) -> Option<BoneIndex> {
        node.text()?;
        bone_at(node, self.skeleton?)
    }

    pub fn clip(&self, node: Node<'_>) -> Option<(ClipId, Stage)> {
        let index = node.name_among("clip", Code::UnknownClip, self.clips.iter().map(|(name, _)| name))?;
        Some((ClipId(index), self.clips[usize::from(index)].1?))
    }

    pub fn mask(&self, node: Node<'_>) -> Option<MaskId> {
        node.name_among("mask", Code::UnknownMask, &self.masks).map(MaskId)
    }

    pub fn param(&self, name: &str) -> Result<Option<(ParamId, ParamDef)>, Problem> {
        let names = self.names.borrow();
        Ok(names.find(name)?.map(|param| (param, names.params[param.get()].clone())))
    }

    /// A number, or a parameter or expression in quotes.
    pub fn number(&self, node: Node<'_>) -> Option<Number> {
        match node.as_text() {
            Some(text) => expression::parse_as(text, &mut self.names.borrow_mut(), Type::Number)
                .map_err(|faults| faults.into_iter().for_each(|fault| node.report(fault.into())))
                .ok(),
            None if node.as_number().is_some() => node.number().map(Number::Constant),
            None => node.mismatch("a number, or a parameter or expression in quotes"),
        }
    }

    /// A parameter of the right type, or an array of settings.
    fn components<const N: usize>(&self, node: Node<'_>) -> Option<[Number; N]> {
        let Some(name) = node.as_text() else { return node.array(|item| self.number(item)) };
        node.check(self.names.borrow().components(name, node.key).map_err(Problem::from))?
    }

    pub fn vector(&self, node: Node<'_>) -> Option<Vector> {
        self.components(node)
    }

    /// A vector, or one number for all three axes.
    pub fn scale(&self, node: Node<'_>) -> Option<Vector> {
        let names_a_vector = matches!(
            node.as_text().map(|name| self.param(name)),
            Some(Ok(Some((_, ParamDef { default: ParamValue::Vector(_), .. }))))
        );
        if node.is_array() || names_a_vector {
            return self.vector(node);
        }
        self.number(node).map(|factor| [factor.clone(), factor.clone(), factor])
    }

    pub fn rotation(&self, node: Node<'_>) -> Option<Rotation> {
        if !node.is_table() {
            return self.components(node).map(Rotation::Quaternion);
        }
        let table = node.table(&["axis", "degrees"])?;
        let axis = table.require("axis").and_then(|axis| self.vector(axis));
        let degrees = self.number(table.require("degrees")?)?;
        Some(Rotation::AxisAngle { axis: axis?, degrees })
    }
}

/// The `name` of a layer or constraint, which must differ from those in `taken`.
pub(super) fn unique_name<'a>(node: Node<'a>, kind: &str, taken: &mut Vec<&'a str>) -> Option<String> {
    let name = node.text()?;
    if taken.contains(&name) {
        return node.refuse(Code::DuplicateName, format!("another {kind} is already called `{name}`"));
    }
    taken.push(name);
    Some(name.to_owned())
}

//! Reads and checks a document's header and skeleton.

use super::node::{Node, Object, Text};
use super::{FORMAT, clips, signature};
use crate::{Code, Origin, Problem, SourceDocument};
use poseplan::contract::VirtualBone;
use poseplan::glam::Quat;
use poseplan::{Bone, BoneIndex, Skeleton, SkeletonError, Transform, limits};
use std::collections::{HashMap, HashSet};

pub(super) fn document(text: &Text<'_>) -> Result<SourceDocument, Problem> {
    let root = text.root()?.any_object()?;
    // First, since a later format may have keys that this one does not know.
    check_format(root.required("format")?)?;
    let root = root.only(&["format", "revision", "origin", "root_policy", "skeleton", "clips"])?;
    let rig =
        root.required("skeleton")?.object(&["signature", "rest_is_trusted", "bones", "virtual_bones"])?;
    let (skeleton, names) = skeleton(&rig)?;
    let rest_is_trusted = rig.required("rest_is_trusted")?.value("true or false")?;
    if let Some(node) = rig.get("signature")
        && node.string()? != signature(&skeleton, rest_is_trusted)
    {
        let message = "the bones or `rest_is_trusted` have changed since the keys were made for them";
        return Err(node.problem(Code::SignatureMismatch, message));
    }
    let (clips, origin) = (clips::read(&root, &names)?, origin(root.required("origin")?)?);
    Ok(SourceDocument {
        virtual_bones: virtual_bones(&rig, &names)?,
        root_policy: root.required("root_policy")?.string()?.into(),
        revision: root.required("revision")?.value("a whole number from 0")?,
        ..SourceDocument::new(skeleton, rest_is_trusted, clips, origin)
    })
}

fn check_format(node: Node<'_>) -> Result<(), Problem> {
    match node.value("a whole number from 1")? {
        FORMAT => Ok(()),
        0 => Err(node.problem(Code::InvalidValue, "formats are numbered from 1")),
        later => Err(node.problem(
            Code::UnsupportedFormat,
            format!("the document is in format {later}, and this version reads up to {FORMAT}"),
        )),
    }
}

fn origin(node: Node<'_>) -> Result<Origin, Problem> {
    let origin = node.object(&["format", "centimetres_per_unit", "up_axis"])?;
    Ok(Origin {
        format: origin.required("format")?.string()?,
        centimetres_per_unit: origin.required("centimetres_per_unit")?.value("a number")?,
        up_axis: origin.required("up_axis")?.string()?,
    })
}

/// Resolves references to bones: a name that one bone has, or a position in the list.
pub(super) struct BoneNames {
    /// `None` for a shared name.
    by_name: HashMap<String, Option<BoneIndex>>,
    pub count: usize,
}

impl BoneNames {
    fn new(names: &[String]) -> Self {
        let mut by_name = HashMap::new();
        for (name, index) in names.iter().zip(0..) {
            by_name.entry(name.clone()).and_modify(|only| *only = None).or_insert(Some(BoneIndex(index)));
        }
        Self { by_name, count: names.len() }
    }

    pub fn find(&self, node: Node<'_>) -> Result<BoneIndex, Problem> {
        if let Ok(index) = node.number::<usize>() {
            return (index < self.count).then_some(BoneIndex(index as u16)).ok_or_else(|| {
                let message = format!("there is no bone {index}: there are {}, counted from 0", self.count);
                node.problem(Code::UnknownBone, message)
            });
        }
        let name: String = node.value("a bone's name or position")?;
        match self.by_name.get(&name) {
            Some(&Some(bone)) => Ok(bone),
            Some(None) => Err(node.problem(
                Code::AmbiguousBoneName,
                format!("several bones are called `{name}`; give the position of one, from 0"),
            )),
            None => {
                let mut known: Vec<&String> = self.by_name.keys().collect();
                known.sort();
                Err(node
                    .problem(Code::UnknownBone, format!("there is no bone `{name}`"))
                    .suggesting(&name, known))
            }
        }
    }
}

fn skeleton(rig: &Object<'_>) -> Result<(Skeleton, BoneNames), Problem> {
    const KEYS: &[&str] = &["name", "parent", "translation", "rotation", "scale"];
    let nodes = rig.list("bones", limits::BONES)?;
    let names = nodes.iter().map(|node| node.object(KEYS)?.required("name")?.string());
    let names: Vec<String> = names.collect::<Result<_, _>>()?;
    let lookup = BoneNames::new(&names);
    let bone = |(index, (node, name)): (usize, (&Node<'_>, String))| {
        let entry = node.object(KEYS)?;
        let parent = entry.get("parent").map(|parent| lookup.find(parent)).transpose()?;
        if parent.is_some_and(|parent| parent.get() >= index) {
            return Err(node.problem(Code::InvalidValue, SkeletonError::ParentOrder(name).to_string()));
        }
        let rest = Transform {
            translation: entry.required("translation")?.floats()?.into(),
            rotation: Quat::from_array(entry.required("rotation")?.floats()?),
            scale: entry.required("scale")?.floats()?.into(),
        };
        // Checked alone, so that a fault is on its own line.
        let bone = Bone { name, parent: None, rest };
        Skeleton::new(vec![bone.clone()])
            .map_err(|error| node.problem(Code::InvalidValue, error.to_string()))?;
        Ok(Bone { parent, ..bone })
    };
    let bones = nodes.iter().zip(names).enumerate().map(bone).collect::<Result<_, _>>()?;
    let list = rig.required("bones")?;
    Ok((Skeleton::new(bones).map_err(|error| list.problem(Code::NoBones, error.to_string()))?, lookup))
}

fn virtual_bones(rig: &Object<'_>, bones: &BoneNames) -> Result<Vec<VirtualBone>, Problem> {
    let mut taken = HashSet::new();
    let virtual_bone = |node: Node<'_>| {
        let entry = node.object(&["name", "source", "target"])?;
        let name = nonempty(entry.required("name")?, "a virtual bone")?;
        if bones.by_name.contains_key(&name) || !taken.insert(name.clone()) {
            return Err(node.problem(Code::DuplicateName, format!("there is already a bone called `{name}`")));
        }
        let (source, target) =
            (bones.find(entry.required("source")?)?, bones.find(entry.required("target")?)?);
        if source == target {
            return Err(
                node.problem(Code::InvalidValue, format!("virtual bone `{name}` joins a bone to itself"))
            );
        }
        Ok(VirtualBone { name, source, target })
    };
    rig.list("virtual_bones", limits::BONES)?.into_iter().map(virtual_bone).collect()
}

/// The name of `what`.
pub(super) fn nonempty(node: Node<'_>, what: &str) -> Result<String, Problem> {
    Some(node.string()?)
        .filter(|name| !name.is_empty())
        .ok_or_else(|| node.problem(Code::InvalidValue, format!("{what} needs a name")))
}

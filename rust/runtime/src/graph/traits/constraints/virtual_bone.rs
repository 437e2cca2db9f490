//! `virtual_bone`: notes where one bone is from another in this node's pose, for constraints that run later.

use super::Inputs;
use crate::graph::{Args, Builder, Run, Setting, Table, Task};
use crate::{BoneIndex, Plan, Transform};
use glam::{Quat, Vec3, Vec4};

pub(super) const KEYS: &[&str] = &["name", "source", "target"];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct VirtualBone {
    name: String,
    source: BoneIndex,
    target: BoneIndex,
    index: usize,
}

/// The weighted sum of one evaluation's notes of a virtual bone.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pinned {
    translation: Vec3,
    rotation: Vec4,
    weight: f32,
}

pub(super) fn read(
    table: &Table<'_>,
    inputs: &mut Inputs,
    builder: &mut Builder<'_>,
) -> Option<Box<dyn Task>> {
    let [source, target] = ["source", "target"].map(|key| builder.bone(table.require(key)?));
    inputs.weighed_on = target;
    let setting = table.require("name")?;
    let name = setting.text()?;
    if builder.skeleton().bones().iter().any(|bone| bone.name == name) {
        return setting.refuse("DuplicateName", format!("the skeleton already has a bone `{name}`"));
    }
    let known = &mut builder.graph.virtual_bones;
    let index = known.iter().position(|bone| bone.name == name).unwrap_or(known.len());
    let bone = VirtualBone { name: name.to_owned(), source: source?, target: target?, index };
    match known.get(index) {
        None => known.push(bone.clone()),
        Some(first) if *first == bone => {}
        Some(_) => return setting.refuse("DuplicateName", format!("another `{name}` joins other bones")),
    }
    Some(Box::new(bone))
}

impl Task for VirtualBone {
    fn describe(&self, args: &Args, _: &Plan) -> String {
        format!("virtual_bone {}, weight {:.3}", self.name, args.get::<f32>())
    }

    fn may_scale_unevenly(&self) -> bool {
        false
    }

    fn run(&self, args: &Args, run: &mut Run<'_>) {
        let (weight, local) =
            (args.get::<f32>(), run.component(self.source).child(&run.component(self.target)));
        let (sum, rotation) = (&mut run.pinned[self.index], Vec4::from(local.rotation));
        sum.translation += local.translation * weight;
        sum.rotation += rotation * weight.copysign(sum.rotation.dot(rotation));
        sum.weight += weight;
    }
}

/// A bone of the skeleton, or a virtual one.
#[derive(Clone, Debug)]
pub(super) enum Place {
    Bone(BoneIndex),
    Virtual(VirtualBone),
}

impl Place {
    /// `reader` is the bone that will be made from it.
    pub fn read(name: Setting<'_>, reader: BoneIndex, builder: &mut Builder<'_>) -> Option<Self> {
        let found =
            builder.graph.virtual_bones.iter().find(|bone| Some(bone.name.as_str()) == name.as_text());
        let (place, bones) = match found {
            Some(bone) => (Self::Virtual(bone.clone()), [bone.source, bone.target]),
            None => builder.bone(name).map(|bone| (Self::Bone(bone), [bone; 2]))?,
        };
        builder.graph.reads.extend(bones.map(|bone| (reader, bone)));
        Some(place)
    }

    /// In component space. What a virtual bone's notes lack of a whole weight goes to where its target is now.
    pub fn find(&self, run: &Run<'_>) -> Transform {
        let bone = match self {
            Self::Bone(bone) => return run.component(*bone),
            Self::Virtual(bone) => bone,
        };
        let (source, mut sum) = (run.component(bone.source), run.pinned[bone.index]);
        if sum.weight < 1.0 - 1e-5 {
            let (now, rest) = (source.child(&run.component(bone.target)), 1.0 - sum.weight);
            sum.translation += now.translation * rest;
            sum.rotation += Vec4::from(now.rotation) * rest.copysign(sum.rotation.dot(now.rotation.into()));
        }
        let rotation = Quat::from_vec4(sum.rotation.normalize_or(Vec4::W));
        source * Transform::rigid(sum.translation / sum.weight.max(1.0), rotation)
    }

    pub fn name(&self, plan: &Plan) -> String {
        match self {
            Self::Bone(bone) => super::label(*bone, plan).to_string(),
            Self::Virtual(bone) => bone.name.clone(),
        }
    }
}

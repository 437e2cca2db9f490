//! The copy of each skeleton that a profile keeps.
//!
//! A hash cannot tell noise from another rig, so it only names the contract. The copy is what is compared.

use super::body::Body;
use crate::problem::name_list;
use crate::text::{Node, Table};
use crate::{Code, Problem, SourceDocument};
use poseplan::contract::{FindingKind, SkeletonContract};
use poseplan::glam::{Quat, Vec3};
use poseplan::{Bone, BoneIndex, Skeleton, Transform, limits};

const HASH_DIGITS: usize = 64;
/// Without a trusted rest pose, limbs whose lengths differ by a larger share are another rig's.
const LENGTH_TOLERANCE: f32 = 0.01;

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub hash: String,
    pub skeleton: Skeleton,
}

/// For each recorded bone, the same bone in a file.
pub type Found = Vec<Option<BoneIndex>>;

impl Record {
    pub fn read(node: Node<'_>) -> Option<Self> {
        let table = node.table(&["hash", "bones"])?;
        let hash = table.require("hash").and_then(|node| match node.text()? {
            hash if hash.len() == HASH_DIGITS && hash.bytes().all(|digit| digit.is_ascii_hexdigit()) => {
                Some(hash)
            }
            _ => node.refuse(Code::InvalidValue, format!("`hash` must be {HASH_DIGITS} hexadecimal digits")),
        });
        let list = table.require("bones").filter(|list| list.items().is_some())?;
        let bones = table.list("bones", limits::BONES, Node::items);
        let bones: Vec<_> = bones.into_iter().map(|bone| read_bone(&bone.table(BONE_KEYS)?)).collect();
        let skeleton = Skeleton::new(bones.into_iter().collect::<Option<_>>()?);
        let skeleton =
            list.check(skeleton.map_err(|error| Problem::error(Code::InvalidValue, error.to_string())));
        Some(Self { hash: hash?.to_owned(), skeleton: skeleton? })
    }

    /// The keys of its table.
    pub fn write(document: &SourceDocument) -> String {
        let lines: String = document.skeleton.bones().iter().map(write_bone).collect();
        format!("hash = \"{}\"\nbones = [\n{lines}]\n", document.contract().hash())
    }

    /// The target must have the recorded rest pose, as its unmapped bones will show it, and every `needed` bone.
    pub fn find_target(
        &self,
        document: &SourceDocument,
        needed: impl Iterator<Item = BoneIndex>,
    ) -> Result<Found, Problem> {
        let found = self.find(document, true).map_err(|cause| self.mismatch("target", document, &cause))?;
        self.lacking(&found, needed).map_or(Ok(found), |cause| Err(self.mismatch("target", document, &cause)))
    }

    /// The source may lack the bones that `body` can do without, and a rest pose that can be trusted.
    pub fn find_source(
        &self,
        document: &SourceDocument,
        body: &Body,
        mapped: impl Iterator<Item = BoneIndex>,
        warnings: &mut Vec<Problem>,
    ) -> Result<Found, Problem> {
        let refuse = |cause: String| self.mismatch("source", document, &cause);
        let found = self.find(document, document.rest_is_trusted).map_err(refuse)?;
        let needed = body.limbs().flat_map(|limb| [limb.upper, limb.lower]).chain([body.hips]);
        if let Some(cause) = self.lacking(&found, needed).or_else(|| self.resized(document, body, &found)) {
            return Err(refuse(cause));
        }
        if !document.rest_is_trusted {
            let message = "the source has no rest pose that can be trusted, so the profile's own is used";
            warnings.push(Problem::warning(Code::HierarchyOnly, message));
        }
        if let Some(cause) = self.lacking(&found, mapped) {
            let message = format!("the source keeps the profile's rest pose where {cause}");
            warnings.push(Problem::warning(Code::BonesOnlyInTarget, message));
        }
        Ok(found)
    }

    fn find(&self, document: &SourceDocument, compares_rest: bool) -> Result<Found, String> {
        let mut given = SkeletonContract::new(document.skeleton.clone(), compares_rest);
        given.root_policy = document.root_policy.clone();
        let comparison = given.compare(&SkeletonContract::new(self.skeleton.clone(), true));
        let Some(refusal) = comparison.refusal else { return Ok(comparison.source_of) };
        let bones = name_list(&refusal.bones);
        Err(match refusal.kind {
            FindingKind::HierarchyMismatch => format!("these bones have other parents: {bones}"),
            FindingKind::RestPoseMismatch => format!("these bones have another rest pose: {bones}"),
            _ => refusal.to_string(),
        })
    }

    fn lacking(&self, found: &Found, bones: impl Iterator<Item = BoneIndex>) -> Option<String> {
        let mut lacking: Vec<_> = bones.filter(|bone| found[bone.get()].is_none()).collect();
        lacking.sort();
        lacking.dedup();
        let labels = lacking.iter().map(|&bone| self.skeleton.label(bone));
        (!lacking.is_empty()).then(|| format!("it lacks {}", name_list(labels)))
    }

    /// Limb lengths do not depend on the pose that a file was saved in.
    fn resized(&self, document: &SourceDocument, body: &Body, found: &Found) -> Option<String> {
        let [recorded, given] =
            [&self.skeleton, &document.skeleton].map(|rig| rig.to_component(rig.rest_pose()));
        let is_resized = |limb: &super::body::Limb| {
            let (length, other) = (limb.length(&recorded), limb.mapped(|bone| found[bone.get()]));
            other.is_some_and(|other| (other.length(&given) - length).abs() > length * LENGTH_TOLERANCE)
        };
        let limb = body.limbs().find(is_resized)?;
        Some(format!("the limb at `{}` has another length", self.skeleton.label(limb.upper)))
    }

    fn mismatch(&self, side: &str, document: &SourceDocument, cause: &str) -> Problem {
        let (recorded, given) = (&self.hash, document.contract().hash());
        let message =
            format!("the profile is for another {side} (contract {recorded:.12}, not {given:.12}): {cause}");
        Problem::error(Code::RetargetProfileMismatch, message)
    }
}

const BONE_KEYS: &[&str] = &["name", "parent", "translation", "rotation", "scale"];

fn read_bone(table: &Table<'_>) -> Option<Bone> {
    let vector = |key| table.read(key, |node| node.array(Node::number)).map(Vec3::from_array);
    let rest = Transform {
        translation: vector("translation").unwrap_or(Vec3::ZERO),
        rotation: table
            .read("rotation", |node| node.array(Node::number))
            .map_or(Quat::IDENTITY, Quat::from_array),
        scale: vector("scale").unwrap_or(Vec3::ONE),
    };
    let parent =
        table.read("parent", |node| node.count(0..=limits::BONES)).map(|index| BoneIndex(index as u16));
    Some(Bone { name: table.require("name")?.text()?.to_owned(), parent, rest })
}

fn write_bone(bone: &Bone) -> String {
    let Transform { translation, rotation, scale } = bone.rest;
    let keys = [
        Some(format!("name = {}", quoted(&bone.name))),
        bone.parent.map(|parent| format!("parent = {}", parent.0)),
        (translation != Vec3::ZERO).then(|| format!("translation = {:?}", translation.to_array())),
        (rotation != Quat::IDENTITY).then(|| format!("rotation = {:?}", rotation.to_array())),
        (scale != Vec3::ONE).then(|| format!("scale = {:?}", scale.to_array())),
    ];
    format!("  {{ {} }},\n", keys.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

/// As a TOML string on one line, which can be a key, a value or part of a comment.
pub fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|character| match character {
        '"' | '\\' => format!("\\{character}"),
        _ if character.is_control() => format!("\\u{:04X}", u32::from(character)),
        _ => character.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

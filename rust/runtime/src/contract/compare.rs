//! Comparing two contracts.

use super::matching::Matching;
use super::{Finding, FindingKind, RootPolicy, SkeletonContract, VirtualBone};
use crate::{BoneIndex, Skeleton, Transform};
use serde::Serialize;

/// How far two rest poses may differ and still be one: enough for the noise between two exports.
const REST_CENTIMETRES: f32 = 0.05;
const REST_DEGREES: f32 = 0.1;
const REST_SCALE: f32 = 1e-3;

/// How much a comparison proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Level {
    /// The same parents, and the same rest pose.
    RestPoseVerified,
    /// The same parents, but one side has no rest pose that can be trusted.
    HierarchyOnly,
    /// Clips may not play without retargeting.
    Incompatible,
}

/// The result of [`SkeletonContract::compare`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Compatibility {
    /// How much was proved.
    pub level: Level,
    /// Why it is [`Level::Incompatible`].
    pub refusal: Option<Finding>,
    /// What is doubtful about a pair that may play.
    pub warnings: Vec<Finding>,
    /// For each of the target's bones, the source's bone that drives it.
    pub source_of: Vec<Option<BoneIndex>>,
}

impl Compatibility {
    /// The same, but with [`Level::HierarchyOnly`] refused as `RestPoseUnavailable` if `demands_proof`.
    #[must_use]
    pub fn demanding_proof(self, demands_proof: bool) -> Self {
        if demands_proof && self.level == Level::HierarchyOnly {
            return Self::refused(Finding::new(FindingKind::RestPoseUnavailable, Vec::new()), self.source_of);
        }
        self
    }

    fn refused(refusal: Finding, source_of: Vec<Option<BoneIndex>>) -> Self {
        Self { level: Level::Incompatible, refusal: Some(refusal), warnings: Vec::new(), source_of }
    }
}

pub(super) fn compare(source: &SkeletonContract, target: &SkeletonContract) -> Compatibility {
    let (from, to) = (&source.skeleton, &target.skeleton);
    let matching = Matching::new(from, to);
    let rests_are_trusted = source.rest_is_trusted && target.rest_is_trusted;
    if let Some(refusal) = refusal(source, target, &matching, rests_are_trusted) {
        return Compatibility::refused(refusal, matching.source_of);
    }
    let is_lacking = |bone: &&VirtualBone| target.virtual_bones.iter().all(|other| other.name != bone.name);
    let mut only_in_source = unmatched(from, &matching.target_of);
    only_in_source.extend(source.virtual_bones.iter().filter(is_lacking).map(|bone| bone.name.clone()));
    let warnings = [
        (!rests_are_trusted).then(|| Finding::new(FindingKind::HierarchyOnly, Vec::new())),
        found(FindingKind::MatchedByName, labels(to, matching.by_name.iter().copied())),
        found(FindingKind::BonesOnlyInTarget, unmatched(to, &matching.source_of)),
        found(FindingKind::BonesOnlyInSource, only_in_source),
    ];
    let level = if rests_are_trusted { Level::RestPoseVerified } else { Level::HierarchyOnly };
    Compatibility {
        level,
        refusal: None,
        warnings: warnings.into_iter().flatten().collect(),
        source_of: matching.source_of,
    }
}

fn refusal(
    source: &SkeletonContract,
    target: &SkeletonContract,
    matching: &Matching,
    rests_are_trusted: bool,
) -> Option<Finding> {
    let (from, to) = (&source.skeleton, &target.skeleton);
    let policies = [&source.root_policy, &target.root_policy].into_iter();
    let mut unknown_policies: Vec<String> = policies
        .filter(|policy| matches!(policy, RootPolicy::Unknown(_)))
        .map(|policy| policy.name().to_owned())
        .collect();
    unknown_policies.dedup();
    // Unrelated characters often share a `root`, and the clip would play as a T-pose.
    let are_strangers =
        matching.source_of.iter().flatten().count() * 4 < from.bones().len().min(to.bones().len());
    let (reparented, moved) = differences(from, to, matching);
    found(FindingKind::UnsupportedRootPolicy, unknown_policies)
        .or_else(|| found(FindingKind::AmbiguousBoneName, labels(to, matching.ambiguous.iter().copied())))
        .or_else(|| {
            found(FindingKind::NoCommonBones, unmatched(from, &matching.target_of)).filter(|_| are_strangers)
        })
        .or_else(|| found(FindingKind::HierarchyMismatch, labels(to, reparented)))
        .or_else(|| found(FindingKind::VirtualBoneMismatch, rejoined_virtual_bones(source, target, matching)))
        .or_else(|| found(FindingKind::RestPoseMismatch, labels(to, moved)).filter(|_| rests_are_trusted))
}

fn found(kind: FindingKind, bones: Vec<String>) -> Option<Finding> {
    (!bones.is_empty()).then(|| Finding::new(kind, bones))
}

fn labels(skeleton: &Skeleton, bones: impl IntoIterator<Item = BoneIndex>) -> Vec<String> {
    bones.into_iter().map(|bone| skeleton.label(bone)).collect()
}

fn unmatched(skeleton: &Skeleton, partners: &[Option<BoneIndex>]) -> Vec<String> {
    labels(skeleton, skeleton.indices().filter(|bone| partners[bone.get()].is_none()))
}

/// The target's bones that have other parents, and those that have another rest pose.
fn differences(from: &Skeleton, to: &Skeleton, matching: &Matching) -> (Vec<BoneIndex>, Vec<BoneIndex>) {
    let component_rest = to.to_component(to.rest_pose());
    let unit = |parent: Option<BoneIndex>| {
        parent.map_or(1.0, |parent| component_rest[parent.get()].scale.abs().max_element())
    };
    let (mut reparented, mut moved) = (Vec::new(), Vec::new());
    for (bone, source) in to.indices().filter_map(|bone| Some((bone, matching.source_of[bone.get()]?))) {
        let (anchor, between) = above(to, bone, &matching.source_of);
        let (source_anchor, source_between) = above(from, source, &matching.target_of);
        // Keys are relative to the parent, so whatever stands between two matched bones must amount to the same.
        if anchor.and_then(|anchor| matching.source_of[anchor.get()]) != source_anchor
            || !is_same(between, source_between, unit(anchor))
        {
            reparented.push(bone);
        }
        let (rest, mut source_rest) = (to.bone(bone).rest, from.bone(source).rest);
        if bone == BoneIndex::ROOT || source == BoneIndex::ROOT {
            // Where the root stands is the take's business, not the skeleton's.
            source_rest.translation = rest.translation;
        }
        if !is_same(rest, source_rest, unit(to.bone(bone).parent)) {
            moved.push(bone);
        }
    }
    (reparented, moved)
}

/// A bone's nearest matched ancestor, and the rest transform of the unmatched bones between them.
fn above(
    skeleton: &Skeleton,
    bone: BoneIndex,
    partners: &[Option<BoneIndex>],
) -> (Option<BoneIndex>, Transform) {
    let mut between = Transform::IDENTITY;
    for ancestor in skeleton.lineage(bone).skip(1) {
        if partners[ancestor.get()].is_some() {
            return (Some(ancestor), between);
        }
        between = skeleton.bone(ancestor).rest * between;
    }
    (None, between)
}

/// `unit` is the length, in centimetres, of one unit of their translations.
fn is_same(a: Transform, b: Transform, unit: f32) -> bool {
    let chord = (a.rotation - b.rotation).length().min((a.rotation + b.rotation).length());
    a == b
        || (a.translation.distance(b.translation) * unit <= REST_CENTIMETRES
            && chord * 2.0 <= REST_DEGREES.to_radians()
            && a.scale.abs_diff_eq(b.scale, REST_SCALE * a.scale.abs().max_element()))
}

fn rejoined_virtual_bones(
    source: &SkeletonContract,
    target: &SkeletonContract,
    matching: &Matching,
) -> Vec<String> {
    let partner = |bone: BoneIndex| matching.source_of.get(bone.get()).copied().flatten();
    let is_rejoined = |bone: &&VirtualBone| {
        let namesake = source.virtual_bones.iter().find(|other| other.name == bone.name);
        namesake.is_some_and(|other| {
            (partner(bone.source), partner(bone.target)) != (Some(other.source), Some(other.target))
        })
    };
    target.virtual_bones.iter().filter(is_rejoined).map(|bone| bone.name.clone()).collect()
}

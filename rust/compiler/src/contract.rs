//! Whether one file's clips may play on another file's skeleton.

use crate::problem::name_list;
use crate::{Code, Problem, SourceClip, SourceDocument};
use poseplan::{BoneIndex, Skeleton, Transform};
use std::collections::HashMap;

/// How far two rest poses may differ and still be one: enough for the noise between two exports.
const REST_CENTIMETRES: f32 = 0.05;
const REST_DEGREES: f32 = 0.1;
const REST_SCALE: f32 = 1e-3;

/// A source's bones matched with a target's.
pub(crate) struct Pairing {
    /// For each of the target's bones.
    source_of: Vec<Option<BoneIndex>>,
    pub problems: Vec<Problem>,
}

impl Pairing {
    pub fn new(source: &SourceDocument, target: &SourceDocument) -> Self {
        if source.skeleton == target.skeleton {
            return Self { source_of: target.skeleton.indices().map(Some).collect(), problems: Vec::new() };
        }
        let (from, to) = (&source.skeleton, &target.skeleton);
        let mut pairing = Self { source_of: match_by_path(from, to), problems: Vec::new() };
        pairing.match_by_name(from, to);
        if pairing.is_possible() {
            pairing.compare(from, to, source.rest_is_trusted && target.rest_is_trusted);
        }
        pairing
    }

    fn is_possible(&self) -> bool {
        !self.problems.iter().any(Problem::is_error)
    }

    /// The clip with its channels in the target's bone order.
    pub fn bind(&self, clip: &SourceClip) -> Option<SourceClip> {
        let channels = |source: &Option<BoneIndex>| {
            source.and_then(|bone| clip.bones.get(bone.get()).cloned()).unwrap_or_default()
        };
        self.is_possible().then(|| SourceClip {
            name: clip.name.clone(),
            duration: clip.duration,
            bones: self.source_of.iter().map(channels).collect(),
            curves: clip.curves.clone(),
        })
    }

    fn target_of(&self, from: &Skeleton) -> Vec<Option<BoneIndex>> {
        let mut target_of = vec![None; from.bones().len()];
        for (target, source) in self.source_of.iter().enumerate() {
            source.iter().for_each(|source| target_of[source.get()] = Some(BoneIndex(target as u16)));
        }
        target_of
    }

    fn match_by_name(&mut self, from: &Skeleton, to: &Skeleton) {
        let target_of = self.target_of(from);
        let (mut matched, mut ambiguous) = (Vec::new(), Vec::new());
        for bone in to.indices() {
            let name = &to.bone(bone).name;
            if self.source_of[bone.get()].is_some()
                || from.named(name).iter().all(|source| target_of[source.get()].is_some())
            {
                continue;
            }
            if let ([source], [_]) = (from.named(name), to.named(name)) {
                self.source_of[bone.get()] = Some(*source);
                matched.push(name);
            } else {
                ambiguous.push(to.path(bone));
            }
        }
        if !ambiguous.is_empty() {
            let message = format!(
                "several bones share a name, and their paths do not tell them apart: {}",
                name_list(ambiguous)
            );
            self.problems.push(Problem::error(Code::AmbiguousBoneName, message));
        } else if self.source_of.iter().all(Option::is_none) {
            self.problems.push(Problem::error(Code::NoCommonBones, "none of its bones is in the skeleton"));
        } else if !matched.is_empty() {
            let message = format!(
                "these bones have other paths in the skeleton, and match by name alone: {}",
                name_list(matched)
            );
            self.problems.push(Problem::warning(Code::MatchedByName, message));
        }
    }

    fn compare(&mut self, from: &Skeleton, to: &Skeleton, rests_are_trusted: bool) {
        let (target_of, component_rest) = (self.target_of(from), to.to_component(to.rest_pose()));
        let (mut reparented, mut moved) = (Vec::new(), Vec::new());
        for (bone, source) in to.indices().filter_map(|bone| Some((bone, self.source_of[bone.get()]?))) {
            let (anchor, between) = above(to, bone, &self.source_of);
            let (source_anchor, source_between) = above(from, source, &target_of);
            let unit = |parent: Option<BoneIndex>| {
                parent.map_or(1.0, |parent| component_rest[parent.get()].scale.abs().max_element())
            };
            // Keys are relative to the parent, so whatever stands between two matched bones must amount to the same.
            if anchor.and_then(|anchor| self.source_of[anchor.get()]) != source_anchor
                || !is_same(between, source_between, unit(anchor))
            {
                reparented.push(to.label(bone));
            }
            let (rest, mut source_rest) = (to.bone(bone).rest, from.bone(source).rest);
            if anchor.is_none() {
                // Where the top bone stands is the take's business, not the skeleton's.
                source_rest.translation = rest.translation;
            }
            if !is_same(rest, source_rest, unit(to.bone(bone).parent)) {
                moved.push(to.label(bone));
            }
        }
        if !reparented.is_empty() {
            let message =
                format!("these bones have other parents in the skeleton: {}", name_list(reparented));
            self.problems = vec![Problem::error(Code::HierarchyMismatch, message)];
        } else if !rests_are_trusted {
            let message =
                "the hierarchy matches, but one of the two files has no rest pose that can be trusted";
            self.problems.push(Problem::warning(Code::HierarchyOnly, message));
        } else if !moved.is_empty() {
            let message = format!("these bones have another rest pose in the skeleton: {}", name_list(moved));
            self.problems = vec![Problem::error(Code::RestPoseMismatch, message)];
        }
        if self.is_possible() {
            self.problems.extend(unmatched(
                to,
                &self.source_of,
                "are only in the skeleton, and keep their rest pose",
            ));
            self.problems.extend(unmatched(
                from,
                &target_of,
                "are not in the skeleton, and their keys are dropped",
            ));
        }
    }
}

/// Bones match if their parents do, and their name is theirs alone among their siblings.
fn match_by_path(from: &Skeleton, to: &Skeleton) -> Vec<Option<BoneIndex>> {
    fn children(skeleton: &Skeleton) -> HashMap<(Option<BoneIndex>, &str), Option<BoneIndex>> {
        let mut children = HashMap::new();
        for (index, bone) in skeleton.indices().zip(skeleton.bones()) {
            children
                .entry((bone.parent, bone.name.as_str()))
                .and_modify(|only| *only = None)
                .or_insert(Some(index));
        }
        children
    }
    let (source_children, target_children) = (children(from), children(to));
    let mut source_of: Vec<Option<BoneIndex>> = Vec::new();
    for bone in to.bones() {
        let source_parent = bone.parent.map_or(Some(None), |parent| source_of[parent.get()].map(Some));
        let source = source_parent.and_then(|parent| *source_children.get(&(parent, bone.name.as_str()))?);
        source_of.push(source.filter(|_| target_children[&(bone.parent, bone.name.as_str())].is_some()));
    }
    source_of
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
    a.translation.distance(b.translation) * unit <= REST_CENTIMETRES
        && chord * 2.0 <= REST_DEGREES.to_radians()
        && a.scale.abs_diff_eq(b.scale, REST_SCALE * a.scale.abs().max_element())
}

fn unmatched(skeleton: &Skeleton, partners: &[Option<BoneIndex>], fate: &str) -> Option<Problem> {
    let names: Vec<String> = skeleton
        .indices()
        .filter(|bone| partners[bone.get()].is_none())
        .map(|bone| skeleton.label(bone))
        .collect();
    (!names.is_empty()).then(|| {
        Problem::warning(Code::UnmatchedBones, format!("{} bones {fate}: {}", names.len(), name_list(&names)))
    })
}

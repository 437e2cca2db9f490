//! Everything that goes into one artifact, read and checked but not yet compressed.

use super::TargetSettings;
use crate::compress::BasePose;
use crate::lint::{Usage, clip_warnings, skeleton_warnings};
use crate::{ClipChoice, Code, DEFAULT_TOLERANCE, Note, Place, Problem, SourceClip, SourceDocument};
use poseplan::contract::{RootPolicy, SkeletonContract};
use poseplan::def::{ClipHeader, ClipKeys, PlanDef};
use poseplan::keys::BoneChannels;
use poseplan::{ArtifactKind, BoneIndex, ClipRecord, LoadError, Mark, Skeleton, SourceRecord, Target, Ticks};

pub(crate) struct Recipe {
    pub kind: ArtifactKind,
    pub target: Target,
    /// The source's name in problems.
    pub file: String,
    pub source: SourceRecord,
    /// Where the skeleton is from, unless that is the source itself.
    pub rig: Option<SourceRecord>,
    /// Its sub-plans, the skeletons that those name, and the fragments of any of them.
    pub included: Vec<SourceRecord>,
    pub contract: SkeletonContract,
    pub plan: PlanDef,
    pub clips: Vec<Entry>,
    pub traits: poseplan::graph::Traits,
    pub warnings: Vec<Problem>,
    pub notes: Vec<Note>,
}

/// One clip of the artifact.
pub(crate) struct Entry {
    pub header: ClipHeader,
    pub keys: Keys,
    /// The files that it is made from.
    pub inputs: Vec<SourceRecord>,
    /// Whether its own rest pose was shown to be the skeleton's.
    pub rest_is_proved: bool,
    pub place: Place,
}

pub(crate) enum Keys {
    Source(BoundClip),
    /// From a clip that was cooked alone, already on the kept bones.
    Shared(ClipKeys, ClipRecord),
}

/// Source keys on the whole skeleton.
pub(crate) struct BoundClip {
    pub clip: SourceClip,
    pub base: Option<BasePose>,
    pub root: RootPolicy,
    /// Ground motion that was taken out of `clip`, whose root then plays like any bone.
    pub extracted: Option<BoneChannels>,
    pub tolerance: f32,
    pub is_engine_sampled: bool,
}

/// Only override layers hand out motion, so an additive's root is held and its travel dropped.
pub(crate) fn root_policy_of(documented: &RootPolicy, is_additive: bool) -> RootPolicy {
    match documented {
        RootPolicy::RootMotion if is_additive => RootPolicy::Locked,
        policy => policy.clone(),
    }
}

pub(crate) fn record(name: &str, revision: u64, hash: String) -> SourceRecord {
    let mut record = SourceRecord::default();
    (record.name, record.revision, record.hash) = (name.to_owned(), revision, hash);
    record
}

pub(crate) fn document_record(name: &str, document: &SourceDocument) -> SourceRecord {
    record(name, document.revision, document.content_hash())
}

impl Entry {
    /// A header with the clip's own settings, events, markers, notifies and requirements.
    pub fn header_of(name: &str, clip: &SourceClip) -> Result<ClipHeader, Problem> {
        let mut header = ClipHeader::new(name.to_owned(), clip.duration);
        let is_outside = |time: Ticks| time < Ticks::ZERO || time > clip.duration;
        if let Some(mark) = clip.events.iter().chain(&clip.markers).find(|mark| is_outside(mark.time)) {
            let message =
                format!("`{}` at {} s is outside clip `{}`", mark.name, mark.time.seconds(), clip.name);
            return Err(Problem::error(Code::InvalidValue, message));
        }
        (header.looping, header.additive, header.notifies) =
            (clip.looping, clip.additive, clip.notifies.clone());
        let instants = clip.notifies.iter().filter(|notify| notify.duration == Ticks::ZERO);
        let instants = instants.map(|notify| Mark { name: notify.name.clone(), time: notify.time });
        header.extend(
            clip.events.iter().cloned().chain(instants).collect(),
            clip.markers.clone(),
            clip.requires.clone(),
        );
        Ok(header)
    }
}

impl Recipe {
    pub fn of_document(
        file: &str,
        document: &SourceDocument,
        choice: &ClipChoice,
        target: Target,
    ) -> Result<Self, Problem> {
        let placed = |problem: Problem| problem.in_file(file, None);
        if let RootPolicy::Unknown(name) = &document.root_policy {
            return Err(placed(LoadError::UnsupportedRootPolicy(name.clone()).into()));
        }
        let (clip, settings) = (document.clip(choice).map_err(placed)?, TargetSettings::new(target));
        let every_bone: Vec<_> = document.skeleton.indices().map(Some).collect();
        let clip = clip.reordered(&every_bone);
        let root = root_policy_of(&document.root_policy, clip.additive.is_some());
        let usage = Usage::new(clip.looping, &root);
        let doubts =
            [skeleton_warnings(&document.skeleton), clip_warnings(&document.skeleton, &clip, &usage)];
        let entry = Entry {
            header: Entry::header_of(&clip.name, &clip).map_err(placed)?,
            keys: Keys::Source(BoundClip {
                base: clip.additive.map(|_| BasePose::without_curves(document.skeleton.rest_pose())),
                clip,
                root,
                extracted: None,
                is_engine_sampled: false,
                tolerance: settings.tolerance(DEFAULT_TOLERANCE),
            }),
            inputs: Vec::new(),
            rest_is_proved: document.rest_is_trusted,
            place: Place { file: file.to_owned(), line: None, column: None },
        };
        Ok(Self {
            kind: ArtifactKind::Clip,
            target,
            file: file.to_owned(),
            source: document_record(crate::resolver::file_name(file), document),
            rig: None,
            included: Vec::new(),
            contract: document.contract(),
            plan: PlanDef {
                kept_bones: settings.kept_bones(&document.skeleton, &[], &[]),
                ..PlanDef::default()
            },
            clips: vec![entry],
            traits: Default::default(),
            notes: Vec::new(),
            warnings: document
                .warnings
                .iter()
                .cloned()
                .chain(doubts.into_iter().flatten().map(placed))
                .collect(),
        })
    }

    /// One of a plan's clips, alone.
    pub fn narrowed_to(mut self, name: &str) -> Result<Self, Problem> {
        let names = || self.clips.iter().map(|entry| entry.header.name.as_str());
        let Some(index) = names().position(|known| known == name) else {
            let problem = Problem::error(Code::UnknownClip, format!("the plan has no clip `{name}`"));
            return Err(problem.suggesting(name, names()).in_file(&self.file, None));
        };
        let entry = self.clips.swap_remove(index);
        // Passing through a plan must not earn a clip a proof that it never had.
        self.contract.rest_is_trusted &= entry.rest_is_proved;
        let plan = PlanDef { kept_bones: self.plan.kept_bones, ..PlanDef::default() };
        Ok(Self { kind: ArtifactKind::Clip, plan, clips: vec![entry], ..self })
    }

    /// Every file but the source itself, by name.
    pub fn dependencies(&self) -> Vec<SourceRecord> {
        let inputs = self.clips.iter().flat_map(|entry| &entry.inputs);
        let mut records: Vec<&SourceRecord> = self.rig.iter().chain(&self.included).chain(inputs).collect();
        records.sort_by_key(|record| (&record.name, &record.hash, record.revision));
        records.dedup();
        records.into_iter().cloned().collect()
    }

    /// The bones that the target poses, and the skeleton that they form.
    pub fn posed(&self) -> (Vec<BoneIndex>, Skeleton) {
        let whole = &self.contract.skeleton;
        let kept = self.plan.kept_bones.clone().unwrap_or_else(|| whole.indices().collect());
        let skeleton = whole.subset(&kept).expect("kept bones are closed under parents");
        (kept, skeleton)
    }
}

//! The declarative form of a plan: what the compiler writes and an artifact stores.
//!
//! This is the interface between the compiler and the runtime, not a public one. Stored plans stay readable as
//! long as new fields have defaults and new variants go last.

#![allow(missing_docs, reason = "fields mirror the plan reference")]

mod clip;
mod dense;
mod number;
mod packing;
mod param;
mod rebind;
mod validate;
mod value;

pub use clip::*;
pub use dense::*;
pub use number::*;
pub(crate) use packing::{Packing, Params};
pub use param::*;
pub use rebind::Rig;
pub(crate) use validate::count;
pub use value::*;

use crate::contract::SkeletonContract;
use crate::host::OwnerValue;
use crate::{BoneIndex, ClipId, MaskId, ParamId, Ticks};
use serde::{Deserialize, Serialize};

/// Everything that a [`crate::Plan`] is built from.
#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    pub contract: SkeletonContract,
    pub plan: PlanDef,
    /// With keys for the plan's kept bones.
    pub clips: Vec<ClipDef>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlanDef {
    pub root_motion: RootMotionMode,
    pub max_events: usize,
    pub require_rest_pose: bool,
    /// The bones that this target poses, in order and closed under parents; `None` is all. Masks and constraints
    /// still count in the whole skeleton, so that update is the same in every target.
    pub kept_bones: Option<Vec<BoneIndex>>,
    /// Curves that only late-bound clips have.
    pub curves: Vec<String>,
    pub params: Vec<ParamDef>,
    pub masks: Vec<MaskDef>,
    pub layers: Vec<LayerDef>,
    pub constraints: Vec<ConstraintDef>,
    pub fallback: FallbackDef,
    /// Parameters that follow the character's owner.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bound: Vec<(ParamId, OwnerValue)>,
    /// Top-level tables that only traits read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tables: Vec<(String, Value)>,
    /// For each LOD from 1, the bones that it and all later ones leave out, each with those below it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lods: Vec<Vec<BoneIndex>>,
    /// One for each that the graph uses, in that order. They have a section of their own.
    #[serde(skip)]
    pub databases: Vec<crate::matching::DatabaseDef>,
}

impl Default for PlanDef {
    fn default() -> Self {
        Self {
            root_motion: RootMotionMode::MontagesOnly,
            max_events: 32,
            require_rest_pose: false,
            kept_bones: None,
            curves: Vec::new(),
            params: Vec::new(),
            masks: Vec::new(),
            layers: Vec::new(),
            constraints: Vec::new(),
            bound: Vec::new(),
            tables: Vec::new(),
            lods: Vec::new(),
            databases: Vec::new(),
            fallback: FallbackDef {
                hold: Ticks::from_seconds(0.25),
                fade: Ticks::from_seconds(0.2),
                then: None,
            },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RootMotionMode {
    Ignore,
    MontagesOnly,
    Everything,
}

/// A bone's weight holds for its descendants until another entry says otherwise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MaskDef {
    pub name: String,
    pub bones: Vec<(BoneIndex, f32)>,
    pub curves: Vec<(String, f32)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LayerDef {
    pub name: String,
    pub stage: Stage,
    pub priority: i32,
    pub weight: Number,
    pub mask: Option<MaskId>,
    pub events: bool,
    pub on_mismatch: OnMismatch,
    pub source: SourceDef,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    Override,
    Additive,
}

/// What a layer does with a clip made for the other stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OnMismatch {
    Refuse,
    Substitute(ClipId),
    /// Plays it in the stage that it was made for.
    Demote,
}

impl LayerDef {
    /// Whether it plays a clip that was made for `stage` as it is.
    pub fn plays(&self, stage: Stage) -> bool {
        stage == self.stage || self.on_mismatch == OnMismatch::Demote
    }

    /// The clip that plays when this layer is given `clip`, which was made for `stage`. `None` is a refusal.
    pub fn admit(&self, clip: ClipId, stage: Stage) -> Option<ClipId> {
        match self.on_mismatch {
            _ if self.plays(stage) => Some(clip),
            OnMismatch::Substitute(other) => Some(other),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum SourceDef {
    Clip { clip: ClipId, rate: Number, start: Option<Number> },
    Tracks { max: usize },
    Slot { name: String, max: usize },
    Input,
    Graph(Value),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConstraintDef {
    pub name: String,
    pub weight: Number,
    pub kind: ConstraintKind,
    /// The last LOD at which it runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_lod: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum ConstraintKind {
    TwoBoneIk {
        tip: BoneIndex,
        target: Vector,
        pole: Option<Vector>,
    },
    WriteBone(Box<WriteBoneDef>),
    Scripted {
        max: usize,
    },
    /// Any other: a trait's name, and its settings as they were written.
    Trait(String, Value),
}

impl ConstraintKind {
    /// The deepest bone that it is sure to read.
    pub fn bone(&self) -> BoneIndex {
        match self {
            Self::TwoBoneIk { tip, .. } => *tip,
            Self::WriteBone(write) => write.bone,
            Self::Scripted { .. } | Self::Trait(..) => BoneIndex::ROOT,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WriteBoneDef {
    pub bone: BoneIndex,
    pub space: Space,
    pub mode: WriteMode,
    pub translation: Option<Vector>,
    pub rotation: Option<Rotation>,
    pub scale: Option<Vector>,
}

/// What a bone write is relative to: the bone's parent, or the component.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Space {
    #[default]
    Local,
    Component,
}

/// What a bone write does with the bone's own transform.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum WriteMode {
    #[default]
    Replace,
    Add,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FallbackDef {
    pub hold: Ticks,
    pub fade: Ticks,
    /// `None` is the reference pose.
    pub then: Option<ClipId>,
}

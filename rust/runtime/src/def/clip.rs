//! A cooked clip. Keys are stored bone by bone, and packed into the kernels' blocks at load.

use super::{DenseRotations, Stage};
use crate::keys::{BoneChannels, Channel};
use crate::{Skeleton, Ticks, Transform};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub struct ClipDef {
    pub header: ClipHeader,
    pub keys: ClipKeys,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClipHeader {
    pub name: String,
    pub duration: Ticks,
    pub looping: bool,
    pub additive: Option<AdditiveSpace>,
    /// In time order.
    pub events: Vec<Mark>,
    /// In time order.
    pub markers: Vec<Mark>,
    /// The host's own assets that must be mounted before it is bound late.
    pub requires: Vec<String>,
    /// In the host's order. Those without a duration are among `events` too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notifies: Vec<Notify>,
    /// The host's asset that it was made from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub asset: Option<AssetLink>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AssetLink {
    /// As the plan names it.
    pub name: String,
    /// Whether the plan left its poses and curves alone, so that it may stand for the asset in a montage.
    pub is_verbatim: bool,
    /// The bones for which it has no keys at all. On a mesh they keep that mesh's own reference pose.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unkeyed: Vec<String>,
}

/// A stretch of a clip's time at which the host does something of its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Notify {
    /// Several notifies may share it.
    pub name: String,
    /// From the clip's start.
    pub time: Ticks,
    /// Zero for a point in time. It ends inside the clip.
    pub duration: Ticks,
}

impl ClipHeader {
    /// A plain clip that plays once.
    pub fn new(name: String, duration: Ticks) -> Self {
        Self {
            name,
            duration,
            looping: false,
            additive: None,
            events: Vec::new(),
            markers: Vec::new(),
            requires: Vec::new(),
            notifies: Vec::new(),
            asset: None,
        }
    }

    /// Adds to its lists, and keeps each in order.
    pub fn extend(&mut self, events: Vec<Mark>, markers: Vec<Mark>, requires: Vec<String>) {
        for (marks, more) in [(&mut self.events, events), (&mut self.markers, markers)] {
            marks.extend(more);
            marks.sort_by_key(|mark| mark.time);
        }
        self.requires.extend(requires);
        self.requires.sort();
        self.requires.dedup();
    }

    /// The stage that the clip was made for.
    pub fn stage(&self) -> Stage {
        if self.additive.is_some() { Stage::Additive } else { Stage::Override }
    }
}

/// Whether an additive's rotations are relative to each bone's parent, or to the component.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AdditiveSpace {
    Local,
    Mesh,
}

impl AdditiveSpace {
    /// A local pose with its rotations in this space.
    pub fn express(self, skeleton: &Skeleton, mut pose: Vec<Transform>) -> Vec<Transform> {
        for (index, bone) in skeleton.bones().iter().enumerate() {
            if let (Self::Mesh, Some(parent)) = (self, bone.parent) {
                pose[index].rotation = (pose[parent.get()].rotation * pose[index].rotation).normalize();
            }
        }
        pose
    }
}

/// A named point in a clip's time: an event or a sync marker.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    /// Several marks may share it.
    pub name: String,
    /// From the clip's start.
    pub time: Ticks,
}

/// Stored by position: a change to any type below needs a new section version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClipKeys {
    pub bones: BoneKeys,
    /// In an additive clip, already less the base.
    pub curves: Vec<(String, Channel<f32>)>,
    /// The root's path, or the ground's under a travelling bone. It starts where `bones` holds it.
    pub root_track: Option<BoneChannels>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum BoneKeys {
    /// `frames` evenly spaced keys from 0 to the clip's end. An additive clip holds its deltas.
    Quantised { frames: u32, bones: Vec<QuantisedBone> },
    /// The source's own keys. An additive clip takes its deltas against `base`, a local pose, when sampled.
    Exact { bones: Vec<BoneChannels>, base: Option<Vec<Transform>> },
    /// None: the host samples the clip, curves included.
    Hosted,
}

impl BoneKeys {
    /// Its name in manifests.
    pub fn encoding(&self) -> &'static str {
        match self {
            Self::Quantised { .. } if self.is_dense() => "dense",
            Self::Quantised { .. } => "quantised",
            Self::Exact { .. } => "exact",
            Self::Hosted => "hosted",
        }
    }

    pub(crate) fn is_dense(&self) -> bool {
        let is_dense = |bone: &QuantisedBone| matches!(bone.rotation, RotationKeys::Dense(_));
        matches!(self, Self::Quantised { bones, .. } if bones.iter().any(is_dense))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QuantisedBone {
    pub rotation: RotationKeys,
    pub translation: VectorKeys,
    pub scale: VectorKeys,
}

/// Neutral is the rest value, or in an additive clip the identity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RotationKeys {
    Neutral,
    Constant([Word; 4]),
    /// Neighbouring keys are in the same hemisphere.
    Animated(Vec<[Word; 4]>),
    /// Never in one clip with `Animated`.
    Dense(Box<DenseRotations>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum VectorKeys {
    Neutral,
    Constant(Vec3),
    /// A key stands for `centre + extent × key`.
    Animated {
        centre: Vec3,
        extent: Vec3,
        keys: Vec<[Word; 3]>,
    },
}

/// A number from −1 to 1 in 16 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Word(#[serde(with = "postcard::fixint::le")] pub i16);

impl Word {
    pub const ONE: f32 = i16::MAX as f32;

    pub fn new(value: f32) -> Self {
        Self((value.clamp(-1.0, 1.0) * Self::ONE).round() as i16)
    }

    pub fn quaternion(rotation: Quat) -> [Self; 4] {
        rotation.to_array().map(Self::new)
    }
}

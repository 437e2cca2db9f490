//! What a clip and a character must agree on before one may play on the other.

mod compare;
mod finding;
mod matching;

pub use compare::{Compatibility, Level};
pub use finding::{Finding, FindingKind};

use crate::{BoneIndex, Skeleton};
use serde::{Deserialize, Serialize};

/// A skeleton as a promise: full bone paths, parents, rest pose, virtual bones and root policy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SkeletonContract {
    /// Its bones.
    pub skeleton: Skeleton,
    /// Whether the rest pose is a real bind pose, not just where an exporter left the bones.
    pub rest_is_trusted: bool,
    /// Bones that have no keys of their own.
    pub virtual_bones: Vec<VirtualBone>,
    /// What the first bone's keys mean.
    pub root_policy: RootPolicy,
}

/// A bone that stands where `target` is, as a child of `source`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct VirtualBone {
    /// Its name.
    pub name: String,
    /// Its parent.
    pub source: BoneIndex,
    /// The bone that it follows.
    pub target: BoneIndex,
}

/// What a clip's root keys mean. It is stored by name, so that one from a later version is refused, not misread.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
#[non_exhaustive]
pub enum RootPolicy {
    /// `animated`: the root plays like any other bone.
    #[default]
    Animated,
    /// `root_motion`: the root is held at its first frame, and its travel is root motion.
    RootMotion,
    /// `locked`: the root is held at its first frame, and its travel is dropped.
    Locked,
    /// A name that this version does not know. Nothing binds with it.
    Unknown(String),
}

impl RootPolicy {
    /// The policies that can play.
    pub const KNOWN: [Self; 3] = [Self::Animated, Self::RootMotion, Self::Locked];

    /// As it is written in files.
    pub fn name(&self) -> &str {
        match self {
            Self::Animated => "animated",
            Self::RootMotion => "root_motion",
            Self::Locked => "locked",
            Self::Unknown(name) => name,
        }
    }
}

impl From<String> for RootPolicy {
    fn from(name: String) -> Self {
        Self::KNOWN.into_iter().find(|known| known.name() == name).unwrap_or(Self::Unknown(name))
    }
}

impl From<RootPolicy> for String {
    fn from(policy: RootPolicy) -> Self {
        policy.name().to_owned()
    }
}

impl SkeletonContract {
    /// With no virtual bones, and an animated root.
    pub fn new(skeleton: Skeleton, rest_is_trusted: bool) -> Self {
        Self { skeleton, rest_is_trusted, virtual_bones: Vec::new(), root_policy: RootPolicy::Animated }
    }

    /// Its identity, in hexadecimal. Contracts with different hashes may still be compatible.
    pub fn hash(&self) -> String {
        blake3::hash(&crate::artifact::to_postcard(self)).to_string()
    }

    /// Whether clips made for this contract may play on `target`.
    pub fn compare(&self, target: &Self) -> Compatibility {
        compare::compare(self, target)
    }
}

//! One thing that a comparison of two contracts found.

use serde::Serialize;
use std::fmt;

/// What was found. The names are stable codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum FindingKind {
    /// A contract's root policy is not one that this version can play.
    UnsupportedRootPolicy,
    /// Under a quarter of the smaller skeleton's bones are in the other.
    NoCommonBones,
    /// Bones share a name, and their paths do not tell them apart.
    AmbiguousBoneName,
    /// Bones have other parents.
    HierarchyMismatch,
    /// Virtual bones of one name join different bones.
    VirtualBoneMismatch,
    /// Both rest poses are known, and they differ.
    RestPoseMismatch,
    /// A rest pose is not known, and proof was demanded.
    RestPoseUnavailable,
    /// A clip was cooked without bones that the target poses.
    BonesNotCooked,
    /// A warning: a rest pose is not known.
    HierarchyOnly,
    /// A warning: bones match by name, but not by path.
    MatchedByName,
    /// A warning: bones are only in the target, and keep their rest pose.
    BonesOnlyInTarget,
    /// A warning: bones are only in the source, and their keys are dropped.
    BonesOnlyInSource,
}

impl FindingKind {
    /// Its stable code.
    pub fn code(self) -> &'static str {
        self.code_and_cause().0
    }

    /// What it means, in a phrase.
    pub fn cause(self) -> &'static str {
        self.code_and_cause().1
    }

    fn code_and_cause(self) -> (&'static str, &'static str) {
        match self {
            Self::UnsupportedRootPolicy => ("UnsupportedRootPolicy", "this root policy cannot be played"),
            Self::NoCommonBones => ("NoCommonBones", "the two skeletons have few or no bones in common"),
            Self::AmbiguousBoneName => {
                ("AmbiguousBoneName", "bones share a name, and their paths do not tell them apart")
            }
            Self::HierarchyMismatch => ("HierarchyMismatch", "bones have other parents in the target"),
            Self::VirtualBoneMismatch => {
                ("VirtualBoneMismatch", "virtual bones join other bones in the target")
            }
            Self::RestPoseMismatch => ("RestPoseMismatch", "bones have another rest pose in the target"),
            Self::RestPoseUnavailable => (
                "RestPoseUnavailable",
                "proof is demanded, and one of the two has no rest pose that can be trusted",
            ),
            Self::BonesNotCooked => {
                ("BonesNotCooked", "the clip was cooked without bones that the target poses")
            }
            Self::HierarchyOnly => (
                "HierarchyOnly",
                "the hierarchy matches, but one of the two has no rest pose that can be trusted",
            ),
            Self::MatchedByName => {
                ("MatchedByName", "bones have other paths in the target, and match by name alone")
            }
            Self::BonesOnlyInTarget => {
                ("BonesOnlyInTarget", "bones are only in the target, and keep their rest pose")
            }
            Self::BonesOnlyInSource => {
                ("BonesOnlyInSource", "bones are only in the source, and their keys are dropped")
            }
        }
    }
}

/// A refusal or a warning, and the bones at fault.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What was found.
    #[serde(rename = "code")]
    pub kind: FindingKind,
    /// The bones' labels; for a root policy, its name.
    pub bones: Vec<String>,
}

impl Finding {
    pub(crate) fn new(kind: FindingKind, bones: Vec<String>) -> Self {
        Self { kind, bones }
    }
}

/// The cause, and the first few bones.
impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 5;
        out.write_str(self.kind.cause())?;
        for (index, bone) in self.bones.iter().take(SHOWN).enumerate() {
            write!(out, "{} `{bone}`", if index == 0 { ':' } else { ',' })?;
        }
        match self.bones.len().saturating_sub(SHOWN) {
            0 => Ok(()),
            more => write!(out, " and {more} more"),
        }
    }
}

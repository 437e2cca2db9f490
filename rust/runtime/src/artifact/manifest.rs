//! What an artifact says about itself.

use super::LoadError;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// What an artifact was cooked for. A target changes only what evaluate makes: update is the same in all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Target {
    /// Every bone, with the source's own keys.
    Editor,
    /// Every bone, compressed.
    #[default]
    Client,
    /// Fewer bones, at a looser tolerance.
    Lite,
    /// Only the bones that gameplay asks for.
    Server,
}

impl Target {
    /// Every target.
    pub const ALL: [Self; 4] = [Self::Editor, Self::Client, Self::Lite, Self::Server];

    /// The name that parses back to it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Editor => "editor",
            Self::Client => "client",
            Self::Lite => "lite",
            Self::Server => "server",
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|target| target.name() == name);
        found.ok_or_else(|| format!("the targets are {}", Self::ALL.map(Self::name).join(", ")))
    }
}

/// What an artifact holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ArtifactKind {
    /// A plan and its clips.
    #[default]
    Plan,
    /// One clip, for any plan whose skeleton it fits.
    Clip,
}

/// Where an artifact came from, and what it takes to play it. Hashes are BLAKE3, in hexadecimal.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Manifest {
    /// What it holds.
    pub kind: ArtifactKind,
    /// The version of the file format.
    pub format: u32,
    /// The version of the compiler that cooked it.
    pub compiler: String,
    /// What it was cooked for.
    pub target: Target,
    /// The plan or document that was cooked. A late binding locks its revision.
    pub source: SourceRecord,
    /// Of everything but this manifest.
    pub content_hash: String,
    /// The hash of its [`crate::contract::SkeletonContract`].
    pub contract: String,
    /// How many bones it poses.
    pub bones: usize,
    /// How each clip was compressed.
    pub clips: Vec<ClipRecord>,
    /// The other files that it was cooked from.
    pub dependencies: Vec<SourceRecord>,
    /// The host's own assets that must be mounted before its clips play.
    pub requires: Vec<String>,
    /// The features that a runtime needs to play it.
    pub capabilities: Vec<String>,
}

/// One input of a cook.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SourceRecord {
    /// As the plan names it; for the source itself, its file name.
    pub name: String,
    /// 0 for a file that has none.
    pub revision: u64,
    /// Of what was read from it.
    pub hash: String,
}

/// One clip's compression.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ClipRecord {
    /// Its name in the plan.
    pub name: String,
    /// As [`crate::Clip::encoding`] says.
    pub encoding: String,
    /// The error allowed, in centimetres.
    pub tolerance: f32,
    /// The largest error measured, in centimetres.
    pub error: f32,
}

impl Manifest {
    /// The manifest of an artifact whose bytes are whole.
    pub fn read(artifact: &[u8]) -> Result<Self, LoadError> {
        super::open(artifact).map(|(manifest, _)| manifest)
    }

    /// Refuses an artifact of another kind, or for another target where one is given.
    pub(crate) fn expect(&self, kind: ArtifactKind, target: Option<Target>) -> Result<(), LoadError> {
        if let Some(wanted) = target.filter(|wanted| *wanted != self.target) {
            return Err(LoadError::WrongTarget { wanted, found: self.target });
        }
        match self.kind {
            found if found == kind => Ok(()),
            ArtifactKind::Plan => Err(LoadError::corrupt("the artifact is a whole plan, not a clip")),
            ArtifactKind::Clip => Err(LoadError::corrupt("the artifact is one clip, not a plan")),
        }
    }
}

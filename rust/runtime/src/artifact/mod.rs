//! The cooked file: a header, versioned sections, and a hash of everything before it.
//!
//! Sections that will gain fields are JSON, where a new field can default; bulk data is postcard.

mod capabilities;
mod manifest;

pub use manifest::{ArtifactKind, ClipRecord, Manifest, SourceRecord, Target};

use crate::def::{BoneKeys, ClipDef, Definition, PlanDef};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeSet;

const MAGIC: &[u8; 8] = b"POSEPLAN";
const FORMAT: u32 = 1;
const SECTION_VERSION: u32 = 1;

type Tag = [u8; 4];
const MANIFEST: Tag = *b"MANI";
const CONTRACT: Tag = *b"SKEL";
const PLAN: Tag = *b"PLAN";
const DATABASE: Tag = *b"BASE";
const CLIP_HEADER: Tag = *b"CLIP";
const CLIP_KEYS: Tag = *b"KEYS";

/// Why bytes are not a plan that can play.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// They are damaged, or were never an artifact.
    #[error("{0}")]
    Corrupt(String),
    /// They were cooked for another target.
    #[error("the artifact was cooked for the {found} target, not for {wanted}")]
    WrongTarget {
        /// What the host asked for.
        wanted: Target,
        /// What the artifact says.
        found: Target,
    },
    /// Their skeleton has a root policy that this version does not know.
    #[error("the root policy `{0}` cannot be played")]
    UnsupportedRootPolicy(String),
    /// They use a feature of a later version of PosePlan, or a trait that the loader was not given.
    #[error("the artifact uses `{0}`, which needs a later PosePlan, or the trait of that name")]
    MissingCapability(String),
    /// They were cooked by a later version of PosePlan.
    #[error("the artifact's {part} has version {version}, which needs a later PosePlan")]
    TooNew {
        /// The file's format, or one of its sections.
        part: String,
        /// What it says.
        version: u32,
    },
    /// The plan is larger than [`crate::limits`] allow.
    #[error("the plan has {count} {what}, and the limit is {limit}")]
    LimitExceeded {
        /// What it has too many of.
        what: &'static str,
        /// How many it has.
        count: usize,
        /// How many it may have.
        limit: usize,
    },
}

impl LoadError {
    pub(crate) fn corrupt(cause: impl ToString) -> Self {
        Self::Corrupt(cause.to_string())
    }

    /// Its stable code.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Corrupt(_) | Self::WrongTarget { .. } => "WrongTargetOrCorruptArtifact",
            Self::TooNew { .. } | Self::MissingCapability(_) => "UnsupportedFormat",
            Self::UnsupportedRootPolicy(_) => "UnsupportedRootPolicy",
            Self::LimitExceeded { .. } => "LimitExceeded",
        }
    }
}

impl Definition {
    /// Whether `bytes` begin as an artifact does.
    pub fn is_artifact(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// The artifact's bytes. What `manifest` says of the content is filled in here. Equal inputs give equal bytes.
    pub fn to_artifact(&self, mut manifest: Manifest) -> Vec<u8> {
        let mut content =
            [section(CONTRACT, &to_postcard(&self.contract)), section(PLAN, &to_json(&self.plan))].concat();
        for database in &self.plan.databases {
            content.extend(section(DATABASE, &to_postcard(database)));
        }
        for clip in &self.clips {
            content.extend(section(CLIP_HEADER, &to_json(&clip.header)));
            content.extend(section(CLIP_KEYS, &to_postcard(&clip.keys)));
        }
        manifest.format = FORMAT;
        manifest.content_hash = blake3::hash(&content).to_string();
        manifest.contract = self.contract.hash();
        manifest.bones = self.plan.kept_bones.as_ref().map_or(self.contract.skeleton.bones().len(), Vec::len);
        manifest.requires = self
            .clips
            .iter()
            .flat_map(|clip| &clip.header.requires)
            .cloned()
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect();
        manifest.capabilities = capabilities::used_by(self);
        let mut bytes =
            [MAGIC.as_slice(), &FORMAT.to_le_bytes(), &section(MANIFEST, &to_json(&manifest)), &content]
                .concat();
        let hash = blake3::hash(&bytes);
        bytes.extend(hash.as_bytes());
        bytes
    }

    /// Reads and checks an artifact of `kind`, for `target` if one is given.
    pub fn from_artifact(
        bytes: &[u8],
        kind: ArtifactKind,
        target: Option<Target>,
    ) -> Result<(Manifest, Self), LoadError> {
        let (manifest, mut reader) = open(bytes)?;
        manifest.expect(kind, target)?;
        if let Some(unknown) =
            manifest.capabilities.iter().find(|capability| !capabilities::is_known(capability))
        {
            return Err(LoadError::MissingCapability(unknown.clone()));
        }
        let (contract, mut plan): (_, PlanDef) = (reader.postcard(CONTRACT)?, reader.json(PLAN)?);
        while reader.0.starts_with(&DATABASE) {
            plan.databases.push(reader.postcard(DATABASE)?);
        }
        let mut clips = Vec::new();
        while !reader.0.is_empty() {
            clips.push(ClipDef { header: reader.json(CLIP_HEADER)?, keys: reader.postcard(CLIP_KEYS)? });
        }
        if kind == ArtifactKind::Clip && clips.len() != 1 {
            return Err(LoadError::corrupt(format!("a clip's artifact holds {} clips", clips.len())));
        }
        let definition = Self { contract, plan, clips };
        if kind == ArtifactKind::Clip && definition.clips[0].keys.bones == BoneKeys::Hosted {
            return Err(LoadError::corrupt("a clip's artifact holds no keys"));
        }
        definition.validate()?;
        Ok((manifest, definition))
    }
}

fn section(tag: Tag, body: &[u8]) -> Vec<u8> {
    [&tag, SECTION_VERSION.to_le_bytes().as_slice(), &(body.len() as u64).to_le_bytes(), body].concat()
}

fn to_json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("definitions hold no maps, so JSON can say all of them")
}

pub(crate) fn to_postcard(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("definitions hold only sequences of known length")
}

/// Proves that the bytes are whole, and reads as far as the manifest.
fn open(bytes: &[u8]) -> Result<(Manifest, Reader<'_>), LoadError> {
    if !Definition::is_artifact(bytes) {
        return Err(LoadError::corrupt("this is not a cooked PosePlan artifact"));
    }
    let hashed = bytes
        .split_last_chunk::<{ blake3::OUT_LEN }>()
        .filter(|(content, hash)| blake3::hash(content) == **hash);
    let (content, _) = hashed
        .ok_or_else(|| LoadError::corrupt("the artifact is cut short or damaged: its hash is wrong"))?;
    let mut reader = Reader(content);
    reader.take::<8>()?;
    reader.version("format", FORMAT)?;
    Ok((reader.json(MANIFEST)?, reader))
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N], LoadError> {
        let (taken, rest) =
            self.0.split_first_chunk().ok_or_else(|| LoadError::corrupt("the artifact ends too soon"))?;
        self.0 = rest;
        Ok(*taken)
    }

    fn version(&mut self, part: &str, newest: u32) -> Result<(), LoadError> {
        match u32::from_le_bytes(self.take()?) {
            0 => Err(LoadError::corrupt(format!("the artifact's {part} has no version"))),
            version if version > newest => Err(LoadError::TooNew { part: part.to_owned(), version }),
            _ => Ok(()),
        }
    }

    fn section(&mut self, tag: Tag) -> Result<&'a [u8], LoadError> {
        if self.take()? != tag {
            return Err(malformed(tag, "it is missing"));
        }
        self.version(&format!("{} section", tag.escape_ascii()), SECTION_VERSION)?;
        let length = usize::try_from(u64::from_le_bytes(self.take()?)).unwrap_or(usize::MAX);
        let (body, rest) =
            self.0.split_at_checked(length).ok_or_else(|| malformed(tag, "it runs past the end"))?;
        self.0 = rest;
        Ok(body)
    }

    fn json<T: DeserializeOwned>(&mut self, tag: Tag) -> Result<T, LoadError> {
        serde_json::from_slice(self.section(tag)?).map_err(|cause| malformed(tag, cause))
    }

    fn postcard<T: DeserializeOwned>(&mut self, tag: Tag) -> Result<T, LoadError> {
        postcard::from_bytes(self.section(tag)?).map_err(|cause| malformed(tag, cause))
    }
}

fn malformed(tag: Tag, cause: impl std::fmt::Display) -> LoadError {
    LoadError::corrupt(format!("the artifact's {} section is malformed: {cause}", tag.escape_ascii()))
}

//! How the compiler asks its host for the files that a plan names.

use crate::{Code, Problem, SourceDocument};
use std::fmt;
use std::sync::Arc;

/// What a plan names as a skeleton or a clip's source.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum AssetRef {
    /// A path relative to the plan, with forward slashes.
    File(String),
    /// An Unreal asset, such as `/Game/Hero/Run`.
    Asset(String),
}

impl AssetRef {
    /// Its name in a manifest, which must not depend on where the sources are checked out.
    pub(crate) fn portable_name(&self) -> &str {
        match self {
            Self::File(path) if path.starts_with('/') || path.get(1..3) == Some(":/") => file_name(path),
            Self::File(name) | Self::Asset(name) => name,
        }
    }
}

/// What stands for the folder of the plans that are built into the compiler.
pub(crate) const STOCK_FOLDER: &str = "<stock>/";

/// The last part of a path, with either kind of slash.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Where `path` leads from the folder of `file`, with forward slashes and no needless `.` or `..`.
pub(crate) fn beside(file: &str, path: &str) -> String {
    let (file, path) = (file.replace('\\', "/"), path.replace('\\', "/"));
    let is_absolute = path.starts_with('/') || path.get(1..3) == Some(":/") || path.starts_with(STOCK_FOLDER);
    let mut parts: Vec<&str> = Vec::new();
    let folder = file.rsplit_once('/').filter(|_| !is_absolute).map(|(folder, _)| folder);
    for part in folder.into_iter().chain([path.as_str()]).flat_map(|it| it.split('/')) {
        match (part, parts.last()) {
            (".", _) => {}
            ("..", Some(last)) if !["", ".."].contains(last) => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// The same whichever line endings a checkout gave the text.
pub(crate) fn text_hash(text: &str) -> String {
    blake3::hash(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").as_bytes()).to_string()
}

impl fmt::Display for AssetRef {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::File(name) | Self::Asset(name)) = self;
        formatter.write_str(name)
    }
}

/// Finds source documents. The compiler asks once for each, from several threads.
pub trait Resolver: Sync {
    /// The document that `asset` names.
    fn resolve(&self, asset: &AssetRef) -> Result<Arc<SourceDocument>, Problem>;

    /// The contents of a cooked clip. By default there are none.
    fn read_bytes(&self, asset: &AssetRef) -> Result<Vec<u8>, Problem> {
        Err(Problem::error(
            Code::AssetUnavailable,
            format!("`{asset}` cannot be read: this host gives only source documents"),
        ))
    }

    /// The contents of a sub-plan or a retarget profile. By default, [`Self::read_bytes`] as UTF-8.
    fn read_text(&self, asset: &AssetRef) -> Result<String, Problem> {
        String::from_utf8(self.read_bytes(asset)?)
            .map_err(|_| Problem::error(Code::Syntax, format!("`{asset}` is not UTF-8 text")))
    }

    /// The fragment of plan text that stands for a blend space, a mirror table, a skeleton's blend profiles or a
    /// plan asset. By default, [`Self::read_text`].
    fn read_fragment(&self, asset: &str) -> Result<String, Problem> {
        self.read_text(&AssetRef::Asset(asset.to_owned()))
    }
}

impl<F: Fn(&AssetRef) -> Result<Arc<SourceDocument>, Problem> + Sync> Resolver for F {
    fn resolve(&self, asset: &AssetRef) -> Result<Arc<SourceDocument>, Problem> {
        self(asset)
    }
}

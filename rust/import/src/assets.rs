//! The names of Unreal's assets, and where their exported documents lie.

use poseplan_compiler::{Code, Problem};
use std::path::{Path, PathBuf};

/// An asset's name, whichever way it was spelt: `/Game/Hero/Run`, `/Game/Hero/Run.Run`, or as Unreal's
/// Copy Reference gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct AssetName<'a> {
    package: &'a str,
    object: &'a str,
}

impl<'a> AssetName<'a> {
    /// Refuses what Unreal would, which includes every name that could lead out of a folder.
    pub fn new(spelling: &'a str) -> Result<Self, Problem> {
        let quoted = spelling.strip_suffix('\'').and_then(|rest| rest.split_once('\''));
        let path = quoted.map_or(spelling, |(_class, path)| path);
        let last_part = |package: &'a str| package.rsplit('/').next().unwrap_or_default();
        let (package, object) = path.split_once('.').unwrap_or((path, last_part(path)));
        let is_part = |part: &str| {
            !part.is_empty()
                && !part.contains(|letter: char| letter.is_control() || "\\/:*?\"<>|'.".contains(letter))
        };
        let folders = package.strip_prefix('/').filter(|rest| rest.contains('/'));
        if folders.is_some_and(|folders| folders.split('/').all(is_part)) && is_part(object) {
            return Ok(Self { package, object });
        }
        let message = format!("`{spelling}` is not the name of an asset, such as `/Game/Hero/Run`");
        Err(Problem::error(Code::InvalidValue, message))
    }

    /// `Run`.
    pub fn object(self) -> &'a str {
        self.object
    }

    /// `/Game/Hero/Run.Run`.
    pub fn object_path(self) -> String {
        format!("{}.{}", self.package, self.object)
    }

    /// `/Game/Hero/Run`, unless the object is named otherwise than its package.
    pub fn short(self) -> String {
        let is_namesake = self.package.rsplit('/').next() == Some(self.object);
        if is_namesake { self.package.to_owned() } else { self.object_path() }
    }

    /// `FOLDER/Game/Hero/Run.clip.json`.
    pub fn document_in(self, folder: &Path) -> PathBuf {
        folder.join(format!("{}.clip.json", &self.short()[1..]))
    }

    /// `FOLDER/Game/Hero/Moves.fragment.toml`.
    pub fn fragment_in(self, folder: &Path) -> PathBuf {
        folder.join(format!("{}.fragment.toml", &self.short()[1..]))
    }
}

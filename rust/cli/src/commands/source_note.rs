//! Where an artifact's source is. That is said beside the artifact, so that its bytes do not depend on where it lies.

use super::files;
use poseplan::Manifest;
use poseplan_compiler::Problem;
use std::fs;
use std::path::{Path, PathBuf};

/// Leaves `ARTIFACT.source` holding the relative path, unless the two are in one folder.
pub fn write(artifact: &Path, source: &Path) -> Result<(), Problem> {
    let note = note_of(artifact);
    let unwritable = |error| files::unwritable(&note, error);
    let real_folder = |file| files::folder_of(file).canonicalize().map_err(unwritable);
    let (from, to) = (real_folder(artifact)?, real_folder(source)?);
    if from == to {
        return if note.is_file() { fs::remove_file(&note).map_err(unwritable) } else { Ok(()) };
    }
    let path = pathdiff::diff_paths(&to, &from).unwrap_or(to).join(source.file_name().unwrap_or_default());
    let line = format!("{}\n", path.display()).replace(std::path::MAIN_SEPARATOR, "/");
    files::replace(&note, line.as_bytes())
}

/// The file that the note names, or else the one beside the artifact that its manifest does.
pub fn find_source(artifact: &Path) -> Option<PathBuf> {
    let read = |path: &Path| path.is_file().then(|| fs::read(path).ok()).flatten();
    let noted = || Some(String::from_utf8(read(&note_of(artifact))?).ok()?.lines().next()?.into());
    let named = || Some(Path::new(&Manifest::read(&read(artifact)?).ok()?.source.name).file_name()?.into());
    let existing = |path: Option<PathBuf>| Some(artifact.parent()?.join(path?)).filter(|path| path.is_file());
    existing(noted()).or_else(|| existing(named()))
}

fn note_of(artifact: &Path) -> PathBuf {
    let mut name = artifact.as_os_str().to_owned();
    name.push(".source");
    name.into()
}

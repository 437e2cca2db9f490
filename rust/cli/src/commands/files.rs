//! Finding files, and writing them so that a failure leaves the old one whole.

use poseplan::def::Definition;
use poseplan::recording::Recording;
use poseplan_compiler::{Code, Problem};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

pub fn unwritable(path: &Path, cause: impl std::fmt::Display) -> Problem {
    Problem::error(Code::FileUnwritable, format!("it cannot be written: {cause}"))
        .in_file(path.display().to_string(), None)
}

/// The folder that holds `file`, which for a bare name is the current one.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes beside `path`, then renames.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let write = || -> io::Result<()> {
        if path.exists() && !path.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        // Opened by hand, because a temporary file's own permissions would hide the result from other users.
        let mut file =
            tempfile::Builder::new().make_in(folder_of(path), |name| std::fs::File::create_new(name))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(|error| unwritable(path, error))
}

/// As [`replace`], but a slip of the shell's completion must not cost anyone a plan, an animation or other input.
pub fn replace_artifact(
    path: &Path,
    bytes: &[u8],
    inputs: impl IntoIterator<Item = PathBuf>,
) -> Result<(), Problem> {
    let refuse = |cause| {
        Err(Problem::error(Code::WouldOverwriteSource, cause).in_file(path.display().to_string(), None))
    };
    if inputs.into_iter().any(|input| poseplan_import::reads_file(&input, path)) {
        return refuse("it is the source itself, or a file that the source reads");
    }
    let is_toml = has_extension(path, "toml");
    if is_toml || poseplan_import::Format::of_path(path).is_some() {
        return refuse("that is the name of a source file");
    }
    // What cannot be read is left for `replace` to report.
    let start = first_bytes(path).unwrap_or_default();
    if Recording::is_recording(&start) && !Recording::is_recording(bytes) {
        return refuse("it is a recording");
    } else if Definition::is_artifact(&start) && !Definition::is_artifact(bytes) {
        return refuse("it is a cooked artifact");
    }
    replace(path, bytes)
}

/// Enough of a file to tell its kind. It is empty where there is no regular file.
pub fn first_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    if path.is_file() {
        std::fs::File::open(path)?.take(256).read_to_end(&mut start)?;
    }
    Ok(start)
}

/// For a file that people go on to edit. `kind` is such as "a plan".
pub fn check_new_toml(path: &Path, kind: &str, is_forced: bool) -> Result<(), Problem> {
    if !has_extension(path, "toml") {
        Err(unwritable(path, format!("{kind}'s name must end in `.toml`")))
    } else if path.exists() && !is_forced {
        Err(unwritable(path, "it exists, and may have been edited; `--force` replaces it"))
    } else {
        Ok(())
    }
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub fn unreadable(path: &Path, error: &io::Error) -> Problem {
    Problem::error(Code::FileUnreadable, format!("it cannot be read: {error}"))
        .in_file(path.display().to_string(), None)
}

/// The files in a folder and its subfolders, by path. Links to folders are not followed, since they may lead in a circle.
pub fn under(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>, Problem> {
    let (mut found, mut pending) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(folder) = pending.pop() {
        let entries = folder.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>);
        for entry in entries.map_err(|error| unreadable(&folder, &error))? {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                pending.push(entry.path());
            } else if is_wanted(&entry.path()) {
                found.push(entry.path());
            }
        }
    }
    found.sort();
    Ok(found)
}

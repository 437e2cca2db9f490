//! What `import` and `edit` share: choosing a clip, holding a document's file, and saying what happened.

use super::files;
use crate::output::{Outcome, Output, problems_json};
use poseplan_compiler::{ClipChoice, Code, Problem, SourceDocument, WorkingCopy};
use poseplan_import::Format;
use serde_json::json;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct ClipArgs {
    /// The clip's name [default: the only clip]
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// The clip's position in the file, from 0
    #[arg(long, value_name = "I", conflicts_with = "clip")]
    clip_index: Option<usize>,
}

impl ClipArgs {
    pub fn choice(&self) -> ClipChoice {
        let by_name = self.clip.clone().map(ClipChoice::Name);
        by_name.or(self.clip_index.map(ClipChoice::Index)).unwrap_or(ClipChoice::Only)
    }
}

/// A document's file, held for the length of one transaction.
pub struct DocumentFile {
    path: PathBuf,
    /// Where `path` leads, so that a link stays a link.
    real_path: PathBuf,
    /// Makes two commands take turns. It is the folder's, because saving replaces the file.
    _lock: Option<File>,
}

impl DocumentFile {
    pub fn hold(path: &Path) -> Result<Self, Problem> {
        if Format::of_path(path) != Some(Format::Document) {
            let message = "a source document's name ends in .clip.json; `poseplan import` makes one";
            return Err(in_file(path, Problem::error(Code::NotADocument, message)));
        }
        let real_path = fs::canonicalize(path).or_else(|_| std::path::absolute(path));
        let real_path = real_path.map_err(|error| files::unwritable(path, error))?;
        // Not every system can lock a folder. There a save is still atomic, and the later one wins.
        let lock = real_path.parent().and_then(|folder| File::open(folder).ok());
        Ok(Self { path: path.to_owned(), real_path, _lock: lock.filter(|folder| folder.lock().is_ok()) })
    }

    pub fn open(&self) -> Result<WorkingCopy, Problem> {
        poseplan_import::import_file(&self.path).map(WorkingCopy::open)
    }

    pub fn save(&self, text: &str) -> Result<(), Problem> {
        // A rename would get round it, and version control uses it for files that are not checked out.
        if fs::metadata(&self.real_path).is_ok_and(|file| file.permissions().readonly()) {
            return Err(files::unwritable(&self.path, "it is read-only"));
        }
        files::replace(&self.real_path, text.as_bytes())
            .map_err(|problem| problem.in_file(self.path.display().to_string(), None))
    }

    pub fn announce(
        &self,
        out: &mut Output,
        saved: &SourceDocument,
        changed: bool,
        warnings: &[Problem],
    ) -> Outcome {
        let (file, revision) = (self.path.display(), saved.revision);
        if out.is_json {
            return out.json(&json!({
                "revision": revision,
                "changed": changed,
                "content_hash": saved.content_hash(),
                "problems": problems_json(warnings),
            }));
        }
        let verb = if changed { "is now" } else { "is unchanged," };
        Ok(writeln!(out, "{file} {verb} at revision {revision}")?)
    }
}

/// Places a problem that has no place of its own.
pub fn in_file(path: &Path, problem: Problem) -> Problem {
    if problem.place.is_some() { problem } else { problem.in_file(path.display().to_string(), None) }
}

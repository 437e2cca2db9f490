//! `poseplan new`.

use super::check::{note_json, write_notes};
use super::files;
use crate::output::{Outcome, Output, problems_json, report};
use poseplan::Target;
use poseplan_compiler::{Problem, Refusal, SourceDocument, starter_plan};
use poseplan_import::{Files, Format};
use rayon::prelude::*;
use serde_json::{Value, json};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// An animation file, or a folder of them with its subfolders
    #[arg(value_name = "FOLDER_OR_FILE")]
    clips: PathBuf,
    /// The plan to write
    #[arg(short, long, value_name = "PLAN", default_value = "character.plan.toml")]
    output: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

impl Args {
    pub fn run(self, inputs: &Files, out: &mut Output) -> Outcome {
        let (path, name) = (&self.output, self.output.display().to_string());
        files::check_new_toml(path, "a plan", self.force)?;
        let placed = |problem: Problem| problem.in_file(self.clips.display().to_string(), None);
        let starter = starter_plan(&self.documents(inputs)?)
            .map_err(|refusal| Refusal(refusal.0.into_iter().map(placed).collect()))?;
        files::replace(path, starter.text.as_bytes())?;

        let compiled = inputs.compile(path, Target::Client);
        let (problems, notes) = match &compiled {
            Ok(compiled) => (&compiled.warnings, &compiled.notes[..]),
            Err(refusal) => (&refusal.0, &[][..]),
        };
        if out.is_json {
            out.json(&json!({
                "file": name,
                "ok": compiled.is_ok(),
                "skeleton": starter.skeleton,
                "clips": starter.clips,
                "guessed": starter.guessed,
                "unused": starter.unused,
                "notes": notes.iter().map(note_json).collect::<Value>(),
                "problems": problems_json(problems),
            }))?;
        } else {
            writeln!(out, "wrote {name}, on the skeleton of {}", starter.skeleton)?;
            for (title, clips) in [("clips", &starter.clips), ("guessed, so look at", &starter.guessed)] {
                if !clips.is_empty() {
                    writeln!(out, "{title}: {}", clips.join(", "))?;
                }
            }
            writeln!(out, "left in its comments: {} of the clips found", starter.unused)?;
            write_notes(notes, out)?;
        }
        report(&compiled?.warnings);
        Ok(())
    }

    /// Each with its path from the plan. In a folder, a file that cannot be read is only a warning.
    fn documents(&self, inputs: &Files) -> Result<Vec<(String, SourceDocument)>, Problem> {
        let folder = files::folder_of(&self.output).canonicalize();
        let folder = folder.map_err(|error| files::unwritable(&self.output, error))?;
        let read = |file: &PathBuf| {
            let document = inputs.import(file)?;
            let whole =
                files::folder_of(file).canonicalize().map_err(|error| files::unreadable(file, &error))?;
            let whole = whole.join(file.file_name().unwrap_or_default());
            let path = pathdiff::diff_paths(&whole, &folder).unwrap_or(whole);
            Ok((path.to_string_lossy().replace('\\', "/"), document))
        };
        if !self.clips.is_dir() {
            return read(&self.clips).map(|file| vec![file]);
        }
        let results: Vec<Result<_, Problem>> =
            files::under(&self.clips, |path| Format::of_path(path).is_some())?.par_iter().map(read).collect();
        let skipped = |problem: Problem| report(&[problem.into_warning()]);
        Ok(results.into_iter().filter_map(|result| result.map_err(skipped).ok()).collect())
    }
}

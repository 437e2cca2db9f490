//! `poseplan profile`.

use super::files;
use crate::output::{Outcome, Output, report};
use poseplan_compiler::retarget::{self, Profile};
use poseplan_import::Files;
use serde_json::json;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A file with the skeleton that the clips were made for
    source: PathBuf,
    /// A file with the skeleton that they are to play on
    target: PathBuf,
    /// The profile to write, such as `walk.profile.toml`
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

impl Args {
    pub fn run(self, inputs: &Files, out: &mut Output) -> Outcome {
        let (path, name) = (&self.output, self.output.display().to_string());
        files::check_new_toml(path, "a profile", self.force)?;
        let source = inputs.import(&self.source)?;
        let target = inputs.import(&self.target)?;
        report(&source.warnings);
        report(&target.warnings);
        let text = retarget::draft(&source, &target);
        files::replace(path, text.as_bytes())?;
        let is_complete = Profile::read(&name, &text).is_ok();
        if out.is_json {
            return out.json(&json!({ "file": name, "complete": is_complete }));
        }
        let next = match is_complete {
            true => "review it with `poseplan retarget`",
            false => "the bones' names were not enough, so fill in its `[bones]` and `[body]`",
        };
        Ok(writeln!(out, "wrote {name}: {next}")?)
    }
}

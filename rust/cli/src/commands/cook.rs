//! `poseplan cook`.

use super::check::reported;
use super::files;
use crate::output::{Outcome, Output};
use poseplan::Target;
use poseplan_compiler::CookOptions;
use serde_json::json;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A plan, or an animation file to cook one clip of
    source: PathBuf,
    /// Cook this clip alone, for late binding or to share between plans
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// What will load it: editor, client, lite or server
    #[arg(long, default_value = "client")]
    target: Target,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Outcome {
        let options = CookOptions::new(self.target);
        let compiled =
            reported(poseplan_import::cook_file(&self.source, self.clip.as_deref(), &options), out)?;
        files::replace_artifact(&self.output, &compiled.artifact)?;
        let bytes = compiled.artifact.len();
        if out.is_json {
            return out.json(&json!(compiled.manifest));
        }
        Ok(writeln!(out, "wrote {}: {bytes} bytes for the {} target", self.output.display(), self.target)?)
    }
}

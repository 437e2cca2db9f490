//! `poseplan cook`.

use super::check::{clips_json, compile};
use super::files;
use crate::output::{Outcome, Output};
use serde_json::json;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A plan file
    plan: PathBuf,
    /// What will load it
    #[arg(long, default_value = "client", value_parser = ["client"])]
    target: String,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Outcome {
        let compiled = compile(&self.plan, out)?;
        files::replace_artifact(&self.output, &compiled.artifact)?;
        let bytes = compiled.artifact.len();
        if out.is_json {
            return out
                .json(&json!({ "target": self.target, "bytes": bytes, "clips": clips_json(&compiled) }));
        }
        Ok(writeln!(out, "wrote {}: {bytes} bytes for the {} target", self.output.display(), self.target)?)
    }
}

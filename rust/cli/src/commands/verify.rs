//! `poseplan verify`.

use super::cook::manifest_json;
use super::poses::number;
use super::source_note::find_source;
use crate::output::{Failure, Outcome, Output, problems_json};
use poseplan::Target;
use poseplan_compiler::{ClipComparison, Verification};
use poseplan_import::Files;
use serde_json::{Value, json};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A cooked plan or clip
    file: PathBuf,
    /// What it was cooked from [default: the file named in FILE.source, or the one beside FILE]
    #[arg(long, value_name = "PLAN_OR_FILE")]
    source: Option<PathBuf>,
    /// Refuse it unless it was cooked for this target
    #[arg(long)]
    target: Option<Target>,
}

impl Args {
    pub fn run(self, inputs: &Files, out: &mut Output) -> Outcome {
        let source =
            self.source.map(|source| inputs.locate(&source)).transpose()?.or_else(|| find_source(&self.file));
        let found = inputs.verify(&self.file, source.as_deref(), self.target)?;
        let written = if out.is_json { out.json(&to_json(&found)) } else { write_text(&found, out) };
        // A closed pipe must not turn a failure into a success.
        if found.target_artifact_verified { written } else { Err(Failure::Refused(found.problems)) }
    }
}

fn to_json(found: &Verification) -> Value {
    let clip = |clip: &ClipComparison| json!({ "name": clip.name, "poses": clip.poses, "error": number(clip.error), "tolerance": number(clip.tolerance) });
    json!({
        "SourcePreviewReady": found.source_preview_ready,
        "TargetArtifactVerified": found.target_artifact_verified,
        "manifest": found.manifest.as_ref().map(manifest_json),
        "clips": found.clips.iter().map(clip).collect::<Value>(),
        "problems": problems_json(&found.problems),
    })
}

fn write_text(found: &Verification, out: &mut Output) -> Outcome {
    if let Some(manifest) = &found.manifest {
        let (source, target, bones) = (&manifest.source, manifest.target, manifest.bones);
        writeln!(
            out,
            "cooked from {} at revision {}, for the {target} target; bones: {bones}",
            source.name, source.revision
        )?;
    }
    let width = found.clips.iter().map(|clip| clip.name.chars().count()).max().unwrap_or(0);
    for ClipComparison { name, poses, error, tolerance, .. } in &found.clips {
        match poses {
            0 => writeln!(out, "  {name:width$}  the keys of its cooked file")?,
            _ => writeln!(
                out,
                "  {name:width$}  error {error:.4} cm over {poses} poses, tolerance {tolerance} cm"
            )?,
        }
    }
    let word = |holds| if holds { "yes" } else { "no" };
    writeln!(out, "SourcePreviewReady: {}", word(found.source_preview_ready))?;
    Ok(writeln!(out, "TargetArtifactVerified: {}", word(found.target_artifact_verified))?)
}

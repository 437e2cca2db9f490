//! `poseplan compat`.

use crate::output::{Outcome, Output, report};
use poseplan::contract::{Compatibility, Finding, FindingKind};
use poseplan_compiler::Problem;
use poseplan_import::Files;
use serde_json::{Value, json};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The file with the clips
    source: PathBuf,
    /// The file with the skeleton that should play them
    target: PathBuf,
    /// Count a pair whose rest poses cannot be compared as incompatible
    #[arg(long)]
    require_rest_pose: bool,
}

impl Args {
    pub fn run(self, inputs: &Files, out: &mut Output) -> Outcome {
        let (source, target) = (inputs.import(&self.source)?, inputs.import(&self.target)?);
        report(&source.warnings);
        report(&target.warnings);
        let result = source.contract().compare(&target.contract()).demanding_proof(self.require_rest_pose);
        if out.is_json { out.json(&to_json(&result)) } else { write_text(out, &result) }
    }
}

fn bones(finding: &Finding) -> &[String] {
    // That finding lists policies instead, and its message names them.
    if finding.kind == FindingKind::UnsupportedRootPolicy { &[] } else { &finding.bones }
}

fn to_json(result: &Compatibility) -> Value {
    let warning = |warning: &Finding| json!({ "code": warning.kind.code(), "message": warning.to_string(), "bones": warning.bones });
    // The refusal, or else the reason that the pair earned no more than it did.
    let unproved = || result.warnings.iter().find(|warning| warning.kind == FindingKind::HierarchyOnly);
    let main = result.refusal.as_ref().or_else(unproved);
    json!({
        "level": result.level,
        "code": main.map(|finding| finding.kind.code()),
        "message": main.map(Finding::to_string),
        "bones": main.map_or(&[][..], bones),
        "warnings": result.warnings.iter().map(warning).collect::<Value>(),
    })
}

fn write_text(out: &mut Output, result: &Compatibility) -> Outcome {
    let matched = result.source_of.iter().flatten().count();
    writeln!(out, "{:?}", result.level)?;
    writeln!(out, "the source has {matched} of the target's {} bones", result.source_of.len())?;
    for finding in result.refusal.iter().chain(&result.warnings) {
        let (code, cause) = (Problem::from(finding).code, finding.kind.cause());
        writeln!(out, "\n{code}: {cause}")?;
        finding.bones.iter().try_for_each(|bone| writeln!(out, "    {bone}"))?;
        writeln!(out, "  help: {}", code.remedy())?;
    }
    Ok(())
}

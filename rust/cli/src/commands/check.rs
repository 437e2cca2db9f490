//! `poseplan check`.

use super::params;
use super::poses::number;
use crate::output::{Outcome, Output, problems_json, report};
use poseplan::montage::Montage;
use poseplan::{Clip, Plan, Target};
use poseplan_compiler::{Compiled, Note, Refusal};
use poseplan_import::Files;
use serde_json::{Value, json};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A plan file
    plan: PathBuf,
    /// Compile for editor, client, lite or server
    #[arg(long, default_value = "client")]
    target: Target,
}

impl Args {
    pub fn run(self, inputs: &Files, out: &mut Output) -> Outcome {
        let compiled = reported(inputs.compile(&self.plan, self.target), out)?;
        let (plan, cost) = (&compiled.plan, compiled.plan.cost());
        if out.is_json {
            return out.json(&json!({
                "ok": true,
                "problems": problems_json(&compiled.warnings),
                "notes": compiled.notes.iter().map(note_json).collect::<Value>(),
                "bones": plan.skeleton().bones().len(),
                "clips": clips_json(&compiled),
                "params": params::json(plan),
                "slots": plan.slot_names(),
                "montages": montages_json(plan),
                "bound": bound(plan).map(|(param, value)| (param, Value::from(value))).collect::<Value>(),
                "cost": cost,
            }));
        }
        writeln!(
            out,
            "{} can play: {} bones, {} layers",
            self.plan.display(),
            plan.skeleton().bones().len(),
            plan.layer_names().len()
        )?;
        let width = plan.clips().iter().map(|clip| clip.name().chars().count()).max().unwrap_or(0);
        for (clip, error) in plan.clips().iter().zip(&compiled.clip_errors) {
            let (name, seconds, bytes) = (clip.name(), clip.duration().seconds(), clip.bytes());
            writeln!(
                out,
                "  {name:width$}  {seconds:7.3} s  {bytes:>8} bytes  {}, error {error:.4} cm",
                clip.encoding()
            )?;
        }
        if plan.params().len() > 0 {
            writeln!(out, "parameters")?;
            params::lines(plan).try_for_each(|line| writeln!(out, "  {line}"))?;
        }
        let slots = plan.slot_names().to_vec();
        let bound = bound(plan).map(|(param, value)| format!("{param} follows {value}")).collect();
        let length =
            |montage: &Montage| format!("{} ({:.3} s)", montage.name(), montage.duration().seconds());
        let montages = plan.declared_montages().iter().map(length).collect();
        for (title, items) in
            [("montage slots", slots), ("montages", montages), ("bound to the owner", bound)]
        {
            if !items.is_empty() {
                writeln!(out, "{title}: {}", items.join(", "))?;
            }
        }
        write_notes(&compiled.notes, out)?;
        writeln!(
            out,
            "memory: {} bytes of clips, shared; {} bytes of state a character",
            cost.clip_bytes, cost.state_bytes
        )?;
        let (nanoseconds, clips) = (cost.estimated_nanoseconds, cost.most_clips_playing);
        Ok(writeln!(
            out,
            "estimated cost: {nanoseconds} ns a character-frame with all {clips} clips playing; `bench` measures it"
        )?)
    }
}

/// Reports the warnings. With `--json`, a refusal is on standard output too.
pub fn reported(result: Result<Compiled, Refusal>, out: &mut Output) -> Outcome<Compiled> {
    match result {
        Ok(compiled) => {
            report(&compiled.warnings);
            Ok(compiled)
        }
        Err(refusal) => {
            if out.is_json {
                out.json(&json!({ "ok": false, "problems": problems_json(&refusal.0) }))?;
            }
            Err(refusal.into())
        }
    }
}

/// A line for each thing that more clips would add.
pub fn write_notes(notes: &[Note], out: &mut Output) -> std::io::Result<()> {
    notes
        .iter()
        .try_for_each(|note| writeln!(out, "note: {} would add: {}", note.clips.join(", "), note.adds))
}

pub fn note_json(note: &Note) -> Value {
    json!({ "adds": note.adds, "clips": note.clips })
}

/// Each bound parameter's name, and that of what it follows.
fn bound(plan: &Plan) -> impl Iterator<Item = (&str, &str)> {
    plan.bound_params()
        .iter()
        .filter_map(|(param, value)| Some((plan.params().nth(param.get())?.0, value.name())))
}

fn clips_json(compiled: &Compiled) -> Value {
    let entry = |(clip, error): (&Clip, &f32)| {
        json!({
            "name": clip.name(),
            "duration": clip.duration().seconds(),
            "encoding": clip.encoding(),
            "bytes": clip.bytes(),
            "error": number(*error),
        })
    };
    compiled.plan.clips().iter().zip(&compiled.clip_errors).map(entry).collect()
}

fn montages_json(plan: &Plan) -> Value {
    let entry = |montage: &Montage| {
        json!({
            "name": montage.name(),
            "duration": montage.duration().seconds(),
            "sections": montage.sections().iter().map(|section| section.name.as_str()).collect::<Value>(),
            "root_motion": montage.has_root_motion(),
        })
    };
    plan.declared_montages().iter().map(entry).collect()
}

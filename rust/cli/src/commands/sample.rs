//! `poseplan sample`.

use super::poses::{bones_json, curves_json, write_bones};
use crate::output::{Outcome, Output, report};
use poseplan::Ticks;
use poseplan_compiler::{ClipChoice, CookedClip, DEFAULT_TOLERANCE};
use poseplan_import::Files;
use serde_json::json;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A glTF, GLB, FBX or BVH file
    file: PathBuf,
    /// The clip's name [default: the file's only clip]
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// The clip's position in the file, from 0
    #[arg(long, value_name = "I", conflicts_with = "clip")]
    clip_index: Option<usize>,
    /// In seconds; outside the clip, its nearer end
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = finite)]
    time: f64,
    /// Sample through compression, as a game would
    #[arg(long)]
    cooked: bool,
}

fn finite(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|time: &f64| time.is_finite())
        .ok_or("it must be a number of seconds, such as 0.5")
}

impl Args {
    pub fn run(self, inputs: &Files, out: &mut Output) -> Outcome {
        let document = inputs.import(&self.file)?;
        report(&document.warnings);
        let choice = self
            .clip
            .map(ClipChoice::Name)
            .or(self.clip_index.map(ClipChoice::Index))
            .unwrap_or(ClipChoice::Only);
        let clip = document
            .clip(&choice)
            .map_err(|problem| problem.in_file(self.file.display().to_string(), None))?;
        let (skeleton, time) =
            (&document.skeleton, Ticks::from_seconds(self.time).clamp(Ticks::ZERO, clip.duration));
        let pose = if self.cooked {
            CookedClip::new(skeleton, clip, DEFAULT_TOLERANCE)?.component_pose(time)
        } else {
            clip.component_pose(skeleton, time)
        };
        let mut curves = clip.curves.iter().map(|curve| (&curve.name, curve.keys.sample(time)));
        if out.is_json {
            return out.json(&json!({ "bones": bones_json(skeleton, &pose), "curves": curves_json(curves) }));
        }
        writeln!(out, "{} at {:.4} s of {:.4} s", clip.name, time.seconds(), clip.duration.seconds())?;
        write_bones(out, skeleton, &pose)?;
        Ok(curves.try_for_each(|(name, value)| writeln!(out, "curve {name} = {value}"))?)
    }
}

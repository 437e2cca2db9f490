//! `poseplan view`. The page itself is in `viewer/`, and `viewer/data.js` says what it is sent.

mod feet;
mod frames;
mod live;
mod page;
mod scene;
mod surface;

use super::files;
use super::playable::{Playable, frames_between};
use crate::output::{Outcome, Output, problems_json, report};
use frames::{FrameWriter, Moment};
use poseplan::{SimdLevel, Target};
use poseplan_compiler::scenario::Player;
use poseplan_compiler::{Code, Problem};
use poseplan_import::Files;
use serde_json::json;
use std::io::Write;
use std::path::PathBuf;

/// A browser holds the whole run in memory.
const MOST_FRAMES: usize = 36_001;
const MOST_BONE_FRAMES: usize = 8_000_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    playable: Playable,
    /// The page to write
    #[arg(short, long, value_name = "FILE.html", required_unless_present = "live")]
    output: Option<PathBuf>,
    /// Take a plan in place of a scenario, play it in a browser, and reload it on every save
    #[arg(long, conflicts_with_all = ["output", "between", "plan"])]
    live: bool,
    /// The port of 127.0.0.1 for `--live` [default: a free one]
    #[arg(long, conflicts_with = "output")]
    port: Option<u16>,
    /// Take the mesh from this glTF or FBX file [default: the plan's skeleton]
    #[arg(long, value_name = "FILE")]
    mesh: Option<PathBuf>,
    /// Compile the plan for this target, and refuse an artifact that was cooked for another
    #[arg(long)]
    target: Option<Target>,
    /// The first and last frames to show [default: all]
    #[arg(long, num_args = 2, value_names = ["FROM", "TO"])]
    between: Option<Vec<usize>>,
}

impl Args {
    pub fn run(self, inputs: &Files, out: &mut Output, simd: SimdLevel) -> Outcome {
        let Some(output) = &self.output else {
            let (plan, inputs) = (self.playable.scenario, inputs.clone());
            let source = live::Source { plan, mesh: self.mesh, target: self.target, inputs };
            return live::serve(source, self.port.unwrap_or(0), simd, out);
        };
        let (scenario, mut opened) = self.playable.open(inputs, self.target)?;
        let shown = frames_between(self.between.as_deref(), scenario.frames())?;
        let most = MOST_FRAMES.min(MOST_BONE_FRAMES / opened.plan.skeleton().bones().len());
        if !(1..=most).contains(&shown.len()) {
            let cause =
                format!("a page holds 1 to {most} frames, not {}; `--between` chooses some", shown.len());
            return Err(self.playable.placed(Problem::error(Code::LimitExceeded, cause)).into());
        }
        let (mesh, warning) = surface::find(&opened, self.mesh.as_deref(), inputs)?;
        report(warning.as_slice());
        opened.warnings.extend(warning);

        let (mut player, mut writer) = (Player::new(&scenario), FrameWriter::new(&opened.plan, simd));
        let scene = scene::json(&self.playable.title(), &opened.plan, player.mover(), mesh);
        let head = json!({ "scene": scene, "problems": problems_json(&opened.warnings) });
        while let Some(number) = player.advance()?.filter(|&number| number < shown.end) {
            let moment = Moment {
                number,
                seconds: scenario.time(number).seconds(),
                character: player.character(),
                controls: player.controls(),
                placement: player.placement(),
                lod: player.lod(),
            };
            if shown.contains(&number) { writer.add(&moment) } else { writer.skip(&moment) }
        }
        let page = page::with_run(&writer.take(&head));
        let sources = self.playable.inputs(&opened).into_iter().chain(self.mesh);
        files::replace_artifact(output, page.as_bytes(), sources)?;

        let (file, frames, bytes) = (output.display().to_string(), shown.len(), page.len());
        if out.is_json {
            return out.json(&json!({ "file": file, "frames": frames, "bytes": bytes }));
        }
        Ok(writeln!(
            out,
            "wrote {file}: {frames} frames in {:.2} MB. Open it in a browser.",
            bytes as f64 / 1e6
        )?)
    }
}

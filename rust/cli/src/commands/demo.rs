//! `poseplan demo`: the built-in character, through the same files and importer as anyone's.

use super::files;
use super::poses::ContactSheet;
use super::run::play;
use super::threads::Threads;
use crate::output::{Outcome, Output, report};
use poseplan::SimdLevel;
use poseplan_compiler::Problem;
use poseplan_import::Files;
use serde_json::json;
use std::io::Write;
use std::path::{Path, PathBuf};

const PLAN: &str = include_str!("../../demo/hero.plan.toml");
const SCENARIO: &str = include_str!("../../demo/hero.scenario.toml");
const EXPECTATIONS: &str = include_str!("../../demo/attack.scenario.toml");
const LOCOMOTION: [(&str, &str); 2] = [
    ("locomotion.plan.toml", include_str!("../../demo/locomotion.plan.toml")),
    ("locomotion.scenario.toml", include_str!("../../demo/locomotion.scenario.toml")),
];
const PICTURED_FRAMES: [usize; 8] = [0, 12, 38, 46, 54, 70, 86, 97];
const EXPLAINED_FRAME: usize = 70;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write. A plan or scenario that is already there is played, not replaced
    #[arg(short, long, value_name = "DIR", default_value = "poseplan-demo")]
    output: PathBuf,
    #[command(flatten)]
    threads: Threads,
}

impl Args {
    pub fn run(self, inputs: &Files, out: &mut Output, simd: SimdLevel) -> Outcome {
        let [character, plan, scenario_file, cooked, picture] =
            ["character.glb", "hero.plan.toml", "hero.scenario.toml", "hero.cooked", "hero.png"]
                .map(|name| self.output.join(name));
        std::fs::create_dir_all(&self.output).map_err(|error| files::unwritable(&self.output, error))?;
        write_if_absent(&character, &poseplan_cli::glb::write(&poseplan_demo_character::document()))?;
        let locomotion = self.output.join("locomotion.glb");
        write_if_absent(&locomotion, &poseplan_cli::glb::write(&poseplan_demo_character::locomotion()))?;
        for (name, text) in LOCOMOTION {
            write_if_absent(&self.output.join(name), text.as_bytes())?;
        }
        write_if_absent(&self.output.join("attack.scenario.toml"), EXPECTATIONS.as_bytes())?;
        write_if_absent(&plan, PLAN.as_bytes())?;
        write_if_absent(&scenario_file, SCENARIO.as_bytes())?;
        files::replace(&cooked, &inputs.compile(&plan, poseplan::Target::default())?.artifact)?;

        let (scenario, warnings) = inputs.load_scenario(&scenario_file, None)?;
        report(&warnings);
        let (mut sheet, mut explained) = (ContactSheet::default(), String::new());
        play(&scenario, simd, &self.threads.pool()?, |frame| {
            if PICTURED_FRAMES.contains(&frame.number) {
                sheet.add(format!("{:.2} s", frame.seconds), frame.pose.to_vec(), &frame.character.explain());
            }
            if frame.number == EXPLAINED_FRAME {
                explained =
                    format!("\nframe {EXPLAINED_FRAME}, on the {simd} path\n{}", frame.character.explain());
            }
            if out.is_json { Ok(()) } else { frame.write_reports(out) }
        })?;
        sheet.write(&picture, "Run, attack, grip by IK, flinch".into(), scenario.plan().skeleton())?;
        if out.is_json {
            let paths = [character, locomotion, plan, scenario_file, cooked, picture]
                .map(|path| path.display().to_string());
            let [character, locomotion, plan, scenario, cooked, picture] = paths;
            return out.json(&json!({ "character": character, "locomotion": locomotion, "plan": plan, "scenario": scenario, "cooked": cooked, "picture": picture }));
        }
        writeln!(
            out,
            "{explained}\nThe picture is {}. Edit {} and run the demo again, or try",
            picture.display(),
            plan.display()
        )?;
        writeln!(out, "  poseplan explain {} --frame 97", scenario_file.display())?;
        let minute = self.output.join(LOCOMOTION[1].0);
        Ok(writeln!(out, "  poseplan run {} --picture minute.png", minute.display())?)
    }
}

/// The files may hold the user's own edits.
fn write_if_absent(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    if path.exists() { Ok(()) } else { files::replace(path, bytes) }
}

//! The arguments that name something to play.

use crate::output::{Outcome, report};
use poseplan::Target;
use poseplan_compiler::scenario::Scenario;
use poseplan_compiler::{Code, Problem};
use poseplan_import::{Files, OpenedPlan};
use std::ops::Range;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Playable {
    /// A scenario file, or a recording
    pub scenario: PathBuf,
    /// Play it on this plan or artifact [default: its own]
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,
}

impl Playable {
    /// Reports its warnings.
    pub fn open(&self, inputs: &Files, target: Option<Target>) -> Outcome<(Scenario, OpenedPlan)> {
        let (scenario, opened) = inputs.open_scenario(&self.scenario, self.plan.as_deref(), target)?;
        report(&opened.warnings);
        Ok((scenario, opened))
    }

    pub fn title(&self) -> String {
        self.scenario.file_name().unwrap_or_default().display().to_string()
    }

    pub fn placed(&self, problem: Problem) -> Problem {
        problem.in_file(self.scenario.display().to_string(), None)
    }

    /// Every file that playing it reads.
    pub fn inputs(&self, opened: &OpenedPlan) -> Vec<PathBuf> {
        [&self.scenario, &opened.file].into_iter().chain(&opened.sources).cloned().collect()
    }
}

/// The frames that `--between` names, or all.
pub fn frames_between(between: Option<&[usize]>, frames: usize) -> Result<Range<usize>, Problem> {
    match between {
        Some(&[from, to]) if from <= to && to < frames => Ok(from..to + 1),
        Some(_) => {
            let cause = format!("`--between` takes two frames in order, each below {frames}");
            Err(Problem::error(Code::InvalidValue, cause))
        }
        None => Ok(0..frames),
    }
}

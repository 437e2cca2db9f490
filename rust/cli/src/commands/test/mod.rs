//! `poseplan test`.

mod junit;

use super::files;
use crate::output::{Failure, Outcome, Output, problems_json, report};
use poseplan::{SimdLevel, Target};
use poseplan_compiler::scenario::Verdict;
use poseplan_compiler::{Code, Problem, Refusal};
use poseplan_import::Files;
use rayon::prelude::*;
use serde_json::{Value, json};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

#[derive(clap::Args)]
pub struct Args {
    /// Scenario files, or folders to search for NAME.scenario.toml
    #[arg(value_name = "FOLDER_OR_FILE", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Also write the results to this file, as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Compile plans for this target, and refuse an artifact that was cooked for another
    #[arg(long)]
    target: Option<Target>,
}

/// One scenario's results.
struct Suite {
    file: String,
    seconds: f64,
    warnings: Vec<Problem>,
    /// Or why it could not be played.
    verdicts: Result<Vec<Verdict>, Refusal>,
}

impl Args {
    pub fn run(self, inputs: &Files, out: &mut Output, simd: SimdLevel) -> Outcome {
        let (mut scenarios, mut suites) = (Vec::new(), Vec::new());
        for path in &self.paths {
            match scenarios_at(path) {
                Ok(found) => scenarios.extend(found),
                Err(problem) => {
                    let (file, verdicts) = (path.display().to_string(), Err(problem.into()));
                    suites.push(Suite { file, seconds: 0.0, warnings: Vec::new(), verdicts });
                }
            }
        }
        suites.par_extend(scenarios.par_iter().map(|path| self.play(path, inputs, simd)));
        suites.iter().for_each(|suite| report(&suite.warnings));
        let mut problems: Vec<Problem> = suites.iter().flat_map(Suite::problems).cloned().collect();
        if let Some(path) = &self.junit {
            problems.extend(files::replace_artifact(path, junit::write(&suites).as_bytes(), scenarios).err());
        }
        let printed = print(&suites, out);
        // A reader that leaves early must not turn a failure into a success.
        if problems.is_empty() { printed } else { Err(Failure::Refused(problems)) }
    }

    fn play(&self, path: &Path, inputs: &Files, simd: SimdLevel) -> Suite {
        let (file, start, mut warnings) = (path.display().to_string(), Instant::now(), Vec::new());
        let mut verdicts = inputs.load_scenario(path, self.target).and_then(|(scenario, doubts)| {
            warnings = doubts;
            Ok(scenario.test(simd)?)
        });
        let failures = verdicts.iter_mut().flatten().filter_map(|verdict| verdict.failure.as_mut());
        failures.filter(|it| it.place.is_none()).for_each(|it| *it = it.clone().in_file(&file, None));
        Suite { file, seconds: start.elapsed().as_secs_f64(), warnings, verdicts }
    }
}

fn scenarios_at(path: &Path) -> Result<Vec<PathBuf>, Problem> {
    let is_scenario = |path: &Path| path.to_string_lossy().to_lowercase().ends_with(".scenario.toml");
    let found = if path.is_dir() { files::under(path, is_scenario)? } else { vec![path.to_owned()] };
    if found.is_empty() {
        let problem = Problem::error(Code::NoScenarios, "the folder has no scenario to test");
        return Err(problem.in_file(path.display().to_string(), None));
    }
    Ok(found)
}

impl Suite {
    fn problems(&self) -> Vec<&Problem> {
        match &self.verdicts {
            Ok(verdicts) => verdicts.iter().flat_map(|verdict| &verdict.failure).collect(),
            Err(refusal) => refusal.0.iter().collect(),
        }
    }

    /// How many passed, failed, and could not be played.
    fn counts(&self) -> [usize; 3] {
        let failed = self.problems().len();
        self.verdicts.as_ref().map_or([0, 0, 1], |verdicts| [verdicts.len() - failed, failed, 0])
    }

    fn to_json(&self) -> Value {
        let verdict =
            |it: &Verdict| json!({ "name": it.name, "ok": it.failure.is_none(), "found": it.found });
        let problems: Vec<Problem> = self.warnings.iter().chain(self.problems()).cloned().collect();
        json!({
            "file": self.file,
            "ok": self.problems().is_empty(),
            "expectations": self.verdicts.iter().flatten().map(verdict).collect::<Value>(),
            "problems": problems_json(&problems),
        })
    }
}

fn totals(suites: &[Suite]) -> [usize; 3] {
    [0, 1, 2].map(|kind| suites.iter().map(|suite| suite.counts()[kind]).sum())
}

fn print(suites: &[Suite], out: &mut Output) -> Outcome {
    let [passed, failed, refused] = totals(suites);
    let failed = failed + refused;
    if out.is_json {
        let scenarios: Value = suites.iter().map(Suite::to_json).collect();
        return out
            .json(&json!({ "ok": failed == 0, "passed": passed, "failed": failed, "scenarios": scenarios }));
    }
    for suite in suites {
        writeln!(out, "{}", suite.file)?;
        if suite.verdicts.is_err() {
            writeln!(out, "  FAIL  it cannot be played")?;
        }
        for Verdict { name, found, failure, .. } in suite.verdicts.iter().flatten() {
            writeln!(out, "  {}  {name}: {found}", if failure.is_some() { "FAIL" } else { "ok  " })?;
        }
    }
    Ok(writeln!(out, "{passed} passed, {failed} failed")?)
}

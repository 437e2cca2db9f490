//! The calls of [`Files`], for plans that name none of Unreal's assets.

use crate::Files;
use poseplan::{Plan, Target};
use poseplan_compiler::scenario::Scenario;
use poseplan_compiler::{Compiled, CookOptions, Problem, Refusal, Verification};
use std::path::Path;
use std::sync::Arc;

/// Compiles a plan file for the `client` target.
pub fn compile_file(path: &Path) -> Result<Compiled, Refusal> {
    compile_file_for(path, Target::default())
}

/// As [`Files::compile`].
pub fn compile_file_for(path: &Path, target: Target) -> Result<Compiled, Refusal> {
    Files::default().compile(path, target)
}

/// As [`Files::cook`].
pub fn cook_file(path: &Path, clip: Option<&str>, options: &CookOptions<'_>) -> Result<Compiled, Refusal> {
    Files::default().cook(path, clip, options)
}

/// As [`Files::verify`].
pub fn verify_file(
    path: &Path,
    source: Option<&Path>,
    target: Option<Target>,
) -> Result<Verification, Problem> {
    Files::default().verify(path, source, target)
}

/// As [`Files::load_plan`], with no target.
pub fn load_plan(path: &Path) -> Result<(Arc<Plan>, Vec<Problem>), Refusal> {
    Files::default().load_plan(path, None)
}

/// As [`Files::load_scenario`], with no target.
pub fn load_scenario(path: &Path) -> Result<(Scenario, Vec<Problem>), Refusal> {
    load_scenario_for(path, None)
}

/// As [`Files::load_scenario`].
pub fn load_scenario_for(path: &Path, target: Option<Target>) -> Result<(Scenario, Vec<Problem>), Refusal> {
    Files::default().load_scenario(path, target)
}

//! Plans, cooked artifacts and scenarios on disk, with the files that they name.

use crate::text::decode;
use crate::{Format, import_file, read_file};
use poseplan::Plan;
use poseplan::def::Definition;
use poseplan_compiler::scenario::Scenario;
use poseplan_compiler::{AssetRef, Code, Compiled, Problem, Refusal, Resolver, SourceDocument, compile};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Finds a plan's files relative to a folder.
#[derive(Clone, Debug)]
pub struct Folder(pub PathBuf);

impl Folder {
    fn holding(file: &Path) -> Self {
        Self(file.parent().unwrap_or(Path::new("")).to_owned())
    }
}

impl Resolver for Folder {
    fn resolve(&self, asset: &AssetRef) -> Result<Arc<SourceDocument>, Problem> {
        match asset {
            AssetRef::File(path) => import_file(&self.0.join(path)).map(Arc::new),
            _ => Err(Problem::error(
                Code::AssetUnavailable,
                format!("`{asset}` is an Unreal asset, which only Unreal can read"),
            )),
        }
    }
}

/// Compiles a plan file.
pub fn compile_file(path: &Path) -> Result<Compiled, Refusal> {
    compile_bytes(path, &read(path)?)
}

/// Compiles a plan file, or loads a cooked artifact. The plan comes with its warnings.
pub fn load_plan(path: &Path) -> Result<(Arc<Plan>, Vec<Problem>), Refusal> {
    let bytes = read(path)?;
    if Format::of_path(path).is_some() {
        let problem = Problem::error(
            Code::Syntax,
            "this is an animation file; a plan is TOML text that names such files",
        );
        return Err(problem.in_file(path.display().to_string(), None).into());
    }
    // An artifact whose first bytes are damaged is still not text.
    if Definition::is_artifact(&bytes) || decode(&bytes).contains('\0') {
        let plan = Plan::load(&bytes)
            .map_err(|error| Problem::from(error).in_file(path.display().to_string(), None))?;
        return Ok((plan, Vec::new()));
    }
    compile_bytes(path, &bytes).map(|compiled| (compiled.plan, compiled.warnings))
}

/// Reads a scenario and the plan that it names. The scenario comes with the warnings of both.
pub fn load_scenario(path: &Path) -> Result<(Scenario, Vec<Problem>), Refusal> {
    let mut warnings = Vec::new();
    let mut scenario = Scenario::read(&path.display().to_string(), &decode(&read(path)?), |plan_path| {
        let (plan, plan_warnings) = load_plan(&Folder::holding(path).0.join(plan_path))?;
        warnings = plan_warnings;
        Ok(plan)
    })?;
    scenario.read_assets(|asset| {
        read_file(&Folder::holding(path).0.join(asset)).map_err(|error| error.to_string())
    });
    warnings.extend_from_slice(scenario.warnings());
    Ok((scenario, warnings))
}

fn compile_bytes(path: &Path, bytes: &[u8]) -> Result<Compiled, Refusal> {
    compile(&path.display().to_string(), &decode(bytes), &Folder::holding(path))
}

/// A file's bytes, or a problem that names it.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Problem> {
    read_file(path).map_err(|error| {
        Problem::error(Code::FileUnreadable, format!("the file cannot be read: {error}"))
            .in_file(path.display().to_string(), None)
    })
}

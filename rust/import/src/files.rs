//! Plans, cooked artifacts and scenarios on disk, with the files that they name.

use crate::text::decode;
use crate::{Format, import_file, read_file};
use poseplan::def::Definition;
use poseplan::{Manifest, Plan, Target};
use poseplan_compiler::scenario::Scenario;
use poseplan_compiler::{
    AssetRef, ClipChoice, Code, Compiled, CookOptions, Problem, Refusal, Resolver, Source, SourceDocument,
    Verification, cook_document_clip, cook_plan, cook_plan_clip, verify,
};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Finds a plan's files relative to a folder.
#[derive(Clone, Debug)]
pub struct Folder(pub PathBuf);

impl Folder {
    fn holding(file: &Path) -> Self {
        Self(file.parent().unwrap_or(Path::new("")).to_owned())
    }

    fn path_of(&self, asset: &AssetRef) -> Result<PathBuf, Problem> {
        match asset {
            AssetRef::File(path) => Ok(self.0.join(path)),
            _ => Err(Problem::error(
                Code::AssetUnavailable,
                format!("`{asset}` is an Unreal asset, which only Unreal can read"),
            )),
        }
    }
}

impl Resolver for Folder {
    fn resolve(&self, asset: &AssetRef) -> Result<Arc<SourceDocument>, Problem> {
        import_file(&self.path_of(asset)?).map(Arc::new)
    }

    fn read_bytes(&self, asset: &AssetRef) -> Result<Vec<u8>, Problem> {
        read(&self.path_of(asset)?)
    }

    fn read_text(&self, asset: &AssetRef) -> Result<String, Problem> {
        Ok(decode(&self.read_bytes(asset)?).into_owned())
    }
}

/// Compiles a plan file for the `client` target.
pub fn compile_file(path: &Path) -> Result<Compiled, Refusal> {
    compile_file_for(path, Target::default())
}

/// As [`compile_file`], for any target.
pub fn compile_file_for(path: &Path, target: Target) -> Result<Compiled, Refusal> {
    cook_plan(
        &path.display().to_string(),
        &plan_text(path)?,
        &Folder::holding(path),
        &CookOptions::new(target),
    )
}

/// Cooks a plan file, or with `clip` one of its clips alone. An animation file always gives one clip alone.
pub fn cook_file(path: &Path, clip: Option<&str>, options: &CookOptions<'_>) -> Result<Compiled, Refusal> {
    let name = path.display().to_string();
    if Format::of_path(path).is_some() {
        let choice = clip.map_or(ClipChoice::Only, |clip| ClipChoice::Name(clip.to_owned()));
        return cook_document_clip(&name, &import_file(path)?, &choice, options);
    }
    let (text, folder) = (plan_text(path)?, Folder::holding(path));
    match clip {
        Some(clip) => cook_plan_clip(&name, &text, clip, &folder, options),
        None => cook_plan(&name, &text, &folder, options),
    }
}

/// Checks an artifact against the plan or animation file that it was cooked from, if that was found.
///
/// With a `target`, it must have been cooked for that one. The only error is an artifact that cannot be read.
pub fn verify_file(
    path: &Path,
    source: Option<&Path>,
    target: Option<Target>,
) -> Result<Verification, Problem> {
    let (name, artifact) = (path.display().to_string(), read(path)?);
    let against = |source: Result<Source<'_>, Problem>| verify(&name, &artifact, target, source);
    let Some(source) = source else {
        let known = Manifest::read(&artifact).map(|manifest| format!(" `{}`", manifest.source.name));
        let message =
            format!("its source{} was not found, so nothing was compared", known.unwrap_or_default());
        return Ok(against(Err(Problem::error(Code::SourceNotFound, message).in_file(&name, None))));
    };
    let (file, resolver) = (&source.display().to_string(), &Folder::holding(source));
    let found = match Format::of_path(source) {
        Some(_) => {
            import_file(source).map(|document| against(Ok(Source::Document { file, document: &document })))
        }
        None => plan_text(source).map(|text| against(Ok(Source::Plan { file, text: &text, resolver }))),
    };
    Ok(found.unwrap_or_else(|problem| against(Err(problem))))
}

fn plan_text(path: &Path) -> Result<String, Problem> {
    let bytes = read(path)?;
    let is_not = |what: &str| {
        let message = format!("this is {what}; a plan is TOML text that names animation files");
        Err(Problem::error(Code::Syntax, message).in_file(path.display().to_string(), None))
    };
    match Format::of_path(path) {
        Some(_) => is_not("an animation file"),
        None if Definition::is_artifact(&bytes) => is_not("a cooked artifact"),
        None => Ok(decode(&bytes).into_owned()),
    }
}

/// Compiles a plan file, or loads a cooked artifact. The plan comes with its warnings.
pub fn load_plan(path: &Path) -> Result<(Arc<Plan>, Vec<Problem>), Refusal> {
    load_plan_for(path, None)
}

/// As [`load_plan`]. With a `target`, a plan is compiled for it and an artifact must have been cooked for it.
fn load_plan_for(path: &Path, target: Option<Target>) -> Result<(Arc<Plan>, Vec<Problem>), Refusal> {
    let bytes = read(path)?;
    if Format::of_path(path).is_none() && is_meant_as_artifact(&bytes) {
        let plan = target.map_or_else(|| Plan::load(&bytes), |target| Plan::load_for(&bytes, target));
        return Ok((
            plan.map_err(|error| Problem::from(error).in_file(path.display().to_string(), None))?,
            Vec::new(),
        ));
    }
    let compiled = compile_file_for(path, target.unwrap_or_default())?;
    Ok((compiled.plan, compiled.warnings))
}

/// An artifact whose first bytes are damaged is still not text, and one cut within them is no plan either.
fn is_meant_as_artifact(bytes: &[u8]) -> bool {
    Definition::is_artifact(bytes) || b"POSEPLAN".starts_with(bytes) || decode(bytes).contains('\0')
}

/// Reads a scenario and the plan that it names. The scenario comes with the warnings of both.
pub fn load_scenario(path: &Path) -> Result<(Scenario, Vec<Problem>), Refusal> {
    load_scenario_for(path, None)
}

/// As [`load_scenario`]. With a `target`, a plan is compiled for it and an artifact must have been cooked for it.
pub fn load_scenario_for(path: &Path, target: Option<Target>) -> Result<(Scenario, Vec<Problem>), Refusal> {
    let mut warnings = Vec::new();
    let mut scenario = Scenario::read(&path.display().to_string(), &decode(&read(path)?), |plan_path| {
        let (plan, plan_warnings) = load_plan_for(&Folder::holding(path).0.join(plan_path), target)?;
        warnings = plan_warnings;
        Ok(plan)
    })?;
    scenario.read_assets(|asset| {
        read_file(&Folder::holding(path).0.join(asset)).map_err(|error| error.to_string())
    });
    warnings.extend_from_slice(scenario.warnings());
    Ok((scenario, warnings))
}

/// A file's bytes, or a problem that names it.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Problem> {
    read_file(path).map_err(|error| {
        Problem::error(Code::FileUnreadable, format!("the file cannot be read: {error}"))
            .in_file(path.display().to_string(), None)
    })
}

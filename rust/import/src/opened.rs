//! Plans, scenarios and recordings as tools open them: with the artifact, and the files that it came from.

use crate::files::{folder_of, has_extension, is_meant_as_artifact, read};
use crate::text::decode;
use crate::{Files, Format, read_file};
use poseplan::recording::Recording;
use poseplan::{Manifest, Plan, Target};
use poseplan_compiler::scenario::Scenario;
use poseplan_compiler::{Code, Problem, Refusal, named_path};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A plan that is ready to play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OpenedPlan {
    /// For characters.
    pub plan: Arc<Plan>,
    /// The same, as the bytes that a game loads.
    pub artifact: Vec<u8>,
    /// What is doubtful about it, and about the scenario or recording that named it.
    pub warnings: Vec<Problem>,
    /// The plan, artifact or recording that it was read from.
    pub file: PathBuf,
    /// The other files that it was made from, as far as they are found from there.
    pub sources: Vec<PathBuf>,
    /// The file that its text names as `skeleton`, which may have a mesh. An artifact does not say.
    pub skeleton_file: Option<PathBuf>,
}

impl Files {
    /// As [`Self::load_plan`].
    pub fn open_plan(&self, path: &Path, target: Option<Target>) -> Result<OpenedPlan, Refusal> {
        let bytes = read(path)?;
        if Format::of_path(path).is_none() && is_meant_as_artifact(path, &bytes) {
            return self.open_artifact(path, bytes, target);
        }
        let compiled = self.compile(path, target.unwrap_or_default())?;
        let (file, sources) = (path.to_owned(), self.sources(path, &compiled.manifest));
        let skeleton_file = named_path(&decode(&bytes), "skeleton").map(|name| folder_of(path).join(name));
        Ok(OpenedPlan {
            plan: compiled.plan,
            artifact: compiled.artifact,
            warnings: compiled.warnings,
            file,
            sources,
            skeleton_file,
        })
    }

    /// The same, with every file that the plan asked for, found or not: a change to one may mend a refusal.
    pub fn open_plan_noting(
        &self,
        path: &Path,
        target: Option<Target>,
    ) -> (Result<OpenedPlan, Refusal>, Vec<PathBuf>) {
        let mut noting = self.clone();
        let asked_for = noting.asked_for.insert(Arc::default()).clone();
        (noting.open_plan(path, target), asked_for.lock().map_or(Vec::new(), |list| list.clone()))
    }

    fn open_artifact(
        &self,
        path: &Path,
        artifact: Vec<u8>,
        target: Option<Target>,
    ) -> Result<OpenedPlan, Refusal> {
        let placed = |error| Problem::from(error).in_file(path.display().to_string(), None);
        let plan = target.map_or_else(|| Plan::load(&artifact), |target| Plan::load_for(&artifact, target));
        let (plan, sources) =
            (plan.map_err(placed)?, self.sources(path, &Manifest::read(&artifact).map_err(placed)?));
        Ok(OpenedPlan {
            plan,
            artifact,
            warnings: Vec::new(),
            file: path.to_owned(),
            sources,
            skeleton_file: None,
        })
    }

    fn sources(&self, file: &Path, manifest: &Manifest) -> Vec<PathBuf> {
        let find = |name: &str| {
            // A manifest may be a stranger's, and on Windows `//host/share` would reach the network.
            let is_relative = !name.starts_with(['/', '\\']) && !name.contains(':');
            if is_relative { Some(folder_of(file).join(name)) } else { self.exported(name).ok() }
        };
        manifest
            .dependencies
            .iter()
            .filter_map(|record| find(&record.name))
            .filter(|path| path.is_file())
            .collect()
    }

    /// Reads a scenario or a recording. With `plan`, it plays on that plan or artifact in place of its own.
    pub fn open_scenario(
        &self,
        path: &Path,
        plan: Option<&Path>,
        target: Option<Target>,
    ) -> Result<(Scenario, OpenedPlan), Refusal> {
        let (name, bytes, folder) = (path.display().to_string(), read(path)?, folder_of(path));
        let is_recording = Recording::is_recording(&bytes) || has_extension(path, "recording");
        let (scenario, mut opened) = if is_recording {
            self.open_recording(path, &bytes, plan, target)?
        } else {
            let (text, mut opened) = (decode(&bytes), None);
            let mut scenario = Scenario::read(&name, &text, |own| {
                Ok(opened.insert(self.open_plan(plan.unwrap_or(&folder.join(own)), target)?).plan.clone())
            })
            .map_err(|refusal| plan_in_place_of_scenario(&name, &text).map_or(refusal, Refusal::from))?;
            scenario.read_assets(|asset| read_file(&folder.join(asset)).map_err(|error| error.to_string()));
            (scenario, opened.expect("no scenario is read without its plan"))
        };
        opened.warnings.extend_from_slice(scenario.warnings());
        Ok((scenario, opened))
    }

    fn open_recording(
        &self,
        path: &Path,
        bytes: &[u8],
        plan: Option<&Path>,
        target: Option<Target>,
    ) -> Result<(Scenario, OpenedPlan), Refusal> {
        let name = path.display().to_string();
        let recording = Recording::read(bytes).map_err(|error| Problem::from(error).in_file(&name, None))?;
        let opened = match (plan, recording.artifact()) {
            (Some(plan), _) => self.open_plan(plan, target)?,
            (None, Some(artifact)) => self.open_artifact(path, artifact.to_vec(), target)?,
            (None, None) => {
                let cause = format!("the recording does not hold its plan, `{}`", recording.plan_name());
                return Err(Problem::error(Code::RecordedPlanNeeded, cause).in_file(name, None).into());
            }
        };
        Ok((Scenario::of_recording(&name, recording, opened.plan.clone())?, opened))
    }
}

fn plan_in_place_of_scenario(name: &str, text: &str) -> Option<Problem> {
    let cause = "this is a plan; name it as a scenario's `plan`, or play it with `view --live`";
    (named_path(text, "plan").is_none() && named_path(text, "skeleton").is_some())
        .then(|| Problem::error(Code::InvalidValue, cause).in_file(name, None))
}

//! `poseplan export`.

mod take;

use super::files;
use crate::output::{Outcome, Output, report};
use poseplan::glam::Mat4;
use poseplan::{BoneIndex, SimdLevel, Skeleton, Target};
use poseplan_cli::glb;
use poseplan_compiler::{Code, Origin, Problem, SourceDocument, find_bone};
use poseplan_import::{Files, SkinnedMesh, import_meshes};
use serde_json::json;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

/// It tells an earlier export, which may be replaced, from someone's animation.
const GENERATOR: &str = "PosePlan export";

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file
    scenario: PathBuf,
    /// The file to write
    #[arg(short, long, value_name = "FILE.glb")]
    output: PathBuf,
    /// Take the mesh from this glTF or FBX file [default: the plan's skeleton]
    #[arg(long, value_name = "FILE")]
    mesh: Option<PathBuf>,
    /// Carry the root through the world, by the mover or by root motion
    #[arg(long)]
    world: bool,
    /// Compile the plan for this target, and refuse an artifact that was cooked for another
    #[arg(long)]
    target: Option<Target>,
    /// Replace a GLB file that is not an earlier export
    #[arg(long)]
    force: bool,
}

impl Args {
    pub fn run(self, inputs: &Files, out: &mut Output, simd: SimdLevel) -> Outcome {
        let own_file = inputs.skeleton_file(&self.scenario);
        self.check_output(own_file.iter().chain(&self.mesh))?;
        let (scenario, warnings) = inputs.load_scenario(&self.scenario, self.target)?;
        report(&warnings);
        let skeleton = &scenario.plan().contract().skeleton;
        let mut meshes = match (&self.mesh, &own_file) {
            (Some(file), _) => meshes_on(skeleton, file, inputs)?,
            // The animation is worth having without its mesh.
            (None, Some(file)) => meshes_on(skeleton, file, inputs)
                .map_err(|it| report(&[it.into_warning()]))
                .unwrap_or_default(),
            (None, None) => Vec::new(),
        };
        if let (Some(file), []) = (&self.mesh, &meshes[..]) {
            let problem = Problem::error(
                Code::InvalidValue,
                "`--mesh` needs a file with a mesh that follows its bones",
            );
            return Err(problem.in_file(file.display().to_string(), None).into());
        }
        let is_generated = meshes.is_empty();
        meshes.extend(is_generated.then(|| glb::stick_figure(skeleton)));

        let name = self.scenario.file_stem().unwrap_or_default().to_string_lossy();
        let clip = take::record(&scenario, name.trim_end_matches(".scenario"), self.world, simd)?;
        let origin = Origin { format: GENERATOR.into(), centimetres_per_unit: 1.0, up_axis: "+Z".into() };
        let document = SourceDocument::new(skeleton.clone(), true, vec![clip], origin);
        files::replace(&self.output, &glb::write_with_meshes(&document, &meshes, GENERATOR))?;

        let (file, frames, bones) =
            (self.output.display().to_string(), scenario.frames(), skeleton.bones().len());
        let triangles: usize = meshes.iter().map(|mesh| mesh.triangles.len()).sum();
        if out.is_json {
            return out.json(&json!({ "file": file, "frames": frames, "bones": bones, "triangles": triangles, "generated_mesh": is_generated }));
        }
        let kind = if is_generated { "a stick figure" } else { "a mesh" };
        Ok(writeln!(
            out,
            "wrote {file}: {frames} frames of {bones} bones, and {kind} of {triangles} triangles"
        )?)
    }

    fn check_output<'a>(&self, mut sources: impl Iterator<Item = &'a PathBuf>) -> Result<(), Problem> {
        let (code, cause) = if !files::has_extension(&self.output, "glb") {
            (Code::InvalidValue, "the name of an export must end in `.glb`")
        } else if sources.any(|source| poseplan_import::reads_file(source, &self.output)) {
            (Code::WouldOverwriteSource, "the skeleton or the mesh is read from it")
        } else if !self.force && is_others_glb(&self.output) {
            (Code::WouldOverwriteSource, "it is not an earlier export, so only `--force` replaces it")
        } else {
            return Ok(());
        };
        Err(Problem::error(code, cause).in_file(self.output.display().to_string(), None))
    }
}

fn is_others_glb(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = |file: std::fs::File| file.take(256).read_to_end(&mut start);
    path.is_file()
        && std::fs::File::open(path).and_then(read).map_or(true, |length| {
            length > 0 && !String::from_utf8_lossy(&start).contains(&format!("\"generator\":\"{GENERATOR}\""))
        })
}

/// A file's meshes, with their joints numbered as in `skeleton`.
fn meshes_on(skeleton: &Skeleton, file: &Path, inputs: &Files) -> Result<Vec<SkinnedMesh>, Problem> {
    let mut meshes = import_meshes(file)?;
    if meshes.is_empty() {
        return Ok(meshes);
    }
    let own = inputs.import(file)?.skeleton;
    let find = |bone| skeleton.find(&own.path(bone)).or_else(|_| find_bone(skeleton, &own.bone(bone).name));
    let places: Vec<Result<BoneIndex, Problem>> = own.indices().map(find).collect();
    for mesh in &mut meshes {
        let mut inverse_binds = vec![Mat4::IDENTITY; skeleton.bones().len()];
        let influences = mesh.joints.as_flattened_mut().iter_mut().zip(mesh.weights.as_flattened());
        for (joint, _) in influences.filter(|(_, weight)| **weight > 0.0) {
            let bone = places[joint.get()].clone().map_err(|mut problem| {
                problem.message = format!("its mesh does not fit the plan: {}", problem.message);
                problem.in_file(file.display().to_string(), None)
            })?;
            (inverse_binds[bone.get()], *joint) = (mesh.inverse_binds[joint.get()], bone);
        }
        mesh.inverse_binds = inverse_binds;
    }
    Ok(meshes)
}

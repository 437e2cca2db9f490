//! `poseplan export`.

mod take;

use super::playable::Playable;
use super::{files, meshes};
use crate::output::{Outcome, Output, report};
use poseplan::{SimdLevel, Target};
use poseplan_cli::glb;
use poseplan_compiler::{Code, Origin, Problem, SourceDocument};
use poseplan_import::Files;
use serde_json::json;
use std::io::Write;
use std::path::{Path, PathBuf};

/// It tells an earlier export, which may be replaced, from someone's animation.
const GENERATOR: &str = "PosePlan export";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    playable: Playable,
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
        let (scenario, opened) = self.playable.open(inputs, self.target)?;
        self.check_output(opened.skeleton_file.iter().chain(&self.mesh))?;
        let skeleton = &scenario.plan().contract().skeleton;
        let (mut meshes, warning) = meshes::find(&opened, self.mesh.as_deref(), inputs)?;
        report(warning.as_slice());
        let is_generated = meshes.is_empty();
        meshes.extend(is_generated.then(|| glb::stick_figure(skeleton)));

        let name = self.playable.scenario.file_stem().unwrap_or_default().to_string_lossy();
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
    let mark = format!("\"generator\":\"{GENERATOR}\"");
    files::first_bytes(path)
        .map_or(true, |start| !start.is_empty() && !String::from_utf8_lossy(&start).contains(&mark))
}

//! The meshes that go with a plan.

use poseplan::glam::Mat4;
use poseplan::{BoneIndex, Skeleton};
use poseplan_compiler::{Code, Problem, find_bone};
use poseplan_import::{Files, OpenedPlan, SkinnedMesh, import_meshes};
use std::path::Path;

/// Those of the file that `--mesh` chose, or else of the plan's skeleton, on the bones of the plan's contract.
///
/// A fault in the plan's own is only a warning, since the animation is worth having without its mesh.
pub fn find(
    opened: &OpenedPlan,
    chosen: Option<&Path>,
    inputs: &Files,
) -> Result<(Vec<SkinnedMesh>, Option<Problem>), Problem> {
    let Some(file) = chosen.or(opened.skeleton_file.as_deref()) else { return Ok(Default::default()) };
    match meshes_on(&opened.plan.contract().skeleton, file, inputs) {
        Ok(meshes) if meshes.is_empty() && chosen.is_some() => {
            let cause = "`--mesh` needs a file with a mesh that follows its bones";
            Err(Problem::error(Code::InvalidValue, cause).in_file(file.display().to_string(), None))
        }
        Err(problem) if chosen.is_none() => Ok((Vec::new(), Some(problem.into_warning()))),
        found => Ok((found?, None)),
    }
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

//! The character's meshes, as one.

use crate::commands::meshes;
use crate::commands::poses::{number, numbers, rounded};
use poseplan::{BoneIndex, Plan};
use poseplan_compiler::Problem;
use poseplan_import::{Files, OpenedPlan, SkinnedMesh};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::path::Path;

/// The mesh, if there is one, and a warning if the plan's own cannot be used.
pub fn find(
    opened: &OpenedPlan,
    chosen: Option<&Path>,
    inputs: &Files,
) -> Result<(Option<Value>, Option<Problem>), Problem> {
    let (meshes, warning) = meshes::find(opened, chosen, inputs)?;
    Ok(((!meshes.is_empty()).then(|| json(&opened.plan, &meshes)), warning))
}

fn json(plan: &Plan, meshes: &[SkinnedMesh]) -> Value {
    let whole = &plan.contract().skeleton;
    let rest = whole.to_component(whole.rest_pose());
    // A bone that the target drops follows the nearest that it keeps, as it does at rest.
    let joint = |mesh: &SkinnedMesh, bone: BoneIndex| {
        let kept =
            whole.lineage(bone).find(|&bone| plan.posed_bone(bone).is_some()).unwrap_or(BoneIndex::ROOT);
        let mut bind = mesh.inverse_binds[bone.get()];
        if kept != bone {
            bind = rest[kept.get()].to_matrix().inverse() * rest[bone.get()].to_matrix() * bind;
        }
        json!({ "bone": plan.posed_bone(kept).unwrap_or(BoneIndex::ROOT), "bind": numbers(bind.to_cols_array()) })
    };
    let (mut vertices, mut triangles, mut joints, mut first) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for mesh in meshes {
        let mut places = HashMap::new();
        for (at, (bones, weights)) in mesh.joints.iter().zip(&mesh.weights).enumerate() {
            vertices.extend(mesh.positions[at].to_array().map(number));
            vertices.extend(mesh.normals.get(at).copied().unwrap_or_default().to_array().map(rounded));
            vertices.extend(bones.map(|bone| {
                Value::from(*places.entry(bone).or_insert_with(|| {
                    joints.push(joint(mesh, bone));
                    joints.len() - 1
                }))
            }));
            vertices.extend(weights.map(rounded));
        }
        triangles.extend(mesh.triangles.as_flattened().iter().map(|corner| first + corner));
        first += mesh.positions.len() as u32;
    }
    json!({ "vertices": vertices, "triangles": triangles, "joints": joints })
}

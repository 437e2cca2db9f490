//! FBX, through ufbx. Euler curves, pivots and layers have no exact form as keys, so takes are baked.

mod bind_pose;
mod load;
mod meshes;
mod rig;
mod takes;

use crate::ImportOptions;
use crate::mesh::{SkinnedMesh, VertexBudget};
use crate::problems::{shear_dropped, within};
use load::Geometry;
use poseplan_compiler::{Problem, SourceDocument};
use rig::Rig;

pub fn import(bytes: &[u8], options: &ImportOptions) -> Result<SourceDocument, Problem> {
    let scene = load::scene(bytes, Geometry::Skipped)?;
    let (basis, origin) = load::conventions(&scene)?;
    let mut rig = Rig::new(&scene, basis)?;

    let saved_pose = rig.pose(|node| node.local_transform, &[])?;
    let bind_matrices = bind_pose::matrices(&scene, &rig);
    let rest_pose = match &bind_matrices {
        Some(matrices) => rig.pose(|node| node.local_transform, matrices)?,
        None => saved_pose,
    };
    let skeleton = rig.hierarchy.skeleton(rest_pose)?;
    let rest_is_trusted = bind_matrices.is_some();

    // A clip may play on another file's skeleton, where only a true bind pose can stand in for its channels.
    let clips = takes::bake(&scene, &mut rig, rest_is_trusted.then_some(&skeleton), options)?;
    let warnings = Vec::from_iter(rig.sheared.map(|node| shear_dropped(rig.hierarchy.name(node))));
    Ok(SourceDocument::new(skeleton, rest_is_trusted, clips, origin).with_warnings(warnings))
}

pub fn meshes(bytes: &[u8]) -> Result<Vec<SkinnedMesh>, Problem> {
    let scene = load::scene(bytes, Geometry::Read)?;
    let rig = Rig::new(&scene, load::conventions(&scene)?.0)?;
    let mut budget = VertexBudget::default();
    let read = |node: &ufbx::Node| {
        let mesh = meshes::mesh_of(&scene, &rig, node, &mut budget);
        mesh.map_err(|problem| within(format_args!("the mesh of `{}`", node.element.name), problem))
            .transpose()
    };
    scene.nodes.into_iter().filter_map(read).collect()
}

//! Reads each node's mesh, with its skin or the bone that it hangs from.

use super::bind_pose::affine;
use super::rig::{Rig, index};
use crate::mesh::{SkinnedMesh, VertexBudget};
use crate::problems::corrupt;
use poseplan::BoneIndex;
use poseplan::glam::{DAffine3, DVec3};
use poseplan_compiler::Problem;
use std::collections::HashMap;
use ufbx::{Node, Scene, SkinDeformer};

pub fn mesh_of(
    scene: &Scene,
    rig: &Rig,
    node: &Node,
    budget: &mut VertexBudget,
) -> Result<Option<SkinnedMesh>, Problem> {
    let (Some(source), hierarchy) = (node.mesh.as_deref(), &rig.hierarchy) else { return Ok(None) };
    let mut mesh = SkinnedMesh::empty(hierarchy.name(index(node)), hierarchy.bone_nodes().len(), budget)?;
    let mut bind = |bone: BoneIndex, matrix: DAffine3| {
        mesh.inverse_binds[bone.get()] = rig.basis.matrix(matrix).as_affine3a().into();
        bone
    };
    let skin = source.skin_deformers.into_iter().find(|skin| !skin.clusters.is_empty());
    let mut bones: Vec<Option<BoneIndex>> = Vec::new();
    for cluster in skin.into_iter().flat_map(|skin| &skin.clusters) {
        let bone = cluster.bone_node.as_deref().and_then(|node| hierarchy.bone_of(index(node)));
        bones.push(bone.map(|bone| bind(bone, affine(&cluster.geometry_to_bone))));
    }
    let hang = || {
        let (bone, _) = hierarchy.carrier(index(node))?;
        let carrier = affine(&scene.nodes[hierarchy.bone_nodes()[bone.get()]].node_to_world);
        let to_bone = carrier.inverse() * affine(&node.geometry_to_world);
        to_bone.is_finite().then(|| bind(bone, to_bone))
    };
    let Some(fallback) = bones.iter().find_map(|&bone| bone).or_else(hang) else { return Ok(None) };

    budget.spend(3 * source.num_triangles as u64)?;
    let convert =
        |vector: &ufbx::Vec3| rig.basis.translation(DVec3::new(vector.x, vector.y, vector.z)).as_vec3();
    let normals = &source.vertex_normal;
    // FBX gives each corner a normal of its own, so corners become one vertex where theirs agree.
    let (mut numbers, mut corners) = (HashMap::new(), Vec::new());
    for &face in source.faces.iter().filter(|face| face.num_indices >= 3) {
        let count = ufbx::triangulate_face_vec(&mut corners, source, face) as usize;
        for triangle in corners[..3 * count].as_chunks::<3>().0 {
            let mut numbered = [0; 3];
            for (number, &corner) in numbered.iter_mut().zip(triangle) {
                let point = source.vertex_indices[corner as usize] as usize;
                let position = source.vertices.get(point).ok_or_else(|| corrupt("a face has no vertex"))?;
                let normal =
                    normals.indices.get(corner as usize).and_then(|&at| normals.values.get(at as usize));
                let normal = normal.map(convert);
                let key = (point, normal.map(|normal| normal.to_array().map(f32::to_bits)));
                *number = *numbers.entry(key).or_insert_with(|| {
                    mesh.positions.push(convert(position));
                    mesh.normals.extend(normal);
                    mesh.push_influences(
                        skin.into_iter().flat_map(|skin| influences(skin, &bones, point)),
                        fallback,
                    );
                    mesh.positions.len() as u32 - 1
                });
            }
            mesh.triangles.push(numbered);
        }
    }
    mesh.checked()
}

fn influences(
    skin: &SkinDeformer,
    bones: &[Option<BoneIndex>],
    point: usize,
) -> impl Iterator<Item = (BoneIndex, f32)> {
    let range = |vertex: &ufbx::SkinVertex| vertex.weight_begin..vertex.weight_begin + vertex.num_weights;
    skin.vertices.get(point).map_or(0..0, range).filter_map(|at| {
        let weight = skin.weights.get(at as usize)?;
        Some(((*bones.get(weight.cluster_index as usize)?)?, weight.weight as f32))
    })
}

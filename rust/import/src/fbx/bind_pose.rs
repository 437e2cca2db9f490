//! Finds the pose in which the mesh was bound. Nodes' own values are only where the bones were at export.

use super::rig::{Rig, index};
use poseplan::glam::DAffine3;
use ufbx::{Matrix, Scene};

/// A bind pose this many times larger or smaller than the saved pose is in other units, or is a placeholder.
const IMPLAUSIBLE_RATIO: f64 = 10.0;

/// The world matrix of each node that has one at bind time, if the file has a sound bind pose.
///
/// `rig` must be in the saved pose.
pub fn matrices(scene: &Scene, rig: &Rig) -> Option<Vec<Option<DAffine3>>> {
    // A skin's own record comes first, since that is what deforms the mesh.
    let skinned = scene.skin_clusters.iter();
    let skinned =
        skinned.filter_map(|cluster| Some((index(cluster.bone_node.as_ref()?), &cluster.bind_to_world)));
    let posed = scene.poses.iter().filter(|pose| pose.is_bind_pose).flat_map(|pose| pose.bone_poses.iter());
    let mut matrices = vec![None; scene.nodes.len()];
    for (node, matrix) in skinned.chain(posed.map(|bone| (index(&bone.bone_node), &bone.bone_to_world))) {
        if rig.hierarchy.moves_bones(node) {
            matrices[node].get_or_insert(rig.basis.matrix(affine(matrix)));
        }
    }
    let is_solid = |matrix: &DAffine3| matrix.is_finite() && matrix.matrix3.determinant().is_normal();
    let is_sound = rig.hierarchy.bone_nodes().iter().any(|&node| matrices[node].is_some())
        && matrices.iter().flatten().all(is_solid)
        && has_plausible_size(rig, &matrices);
    is_sound.then_some(matrices)
}

/// Compares the total length of the bound bones with the same in the saved pose.
fn has_plausible_size(rig: &Rig, matrices: &[Option<DAffine3>]) -> bool {
    let bones = rig.hierarchy.bone_nodes();
    let lengths = bones.iter().filter_map(|&node| {
        let parent = bones[rig.hierarchy.bone_above(node)?.get()];
        let bound = matrices[node]?.translation.distance(matrices[parent]?.translation);
        Some((bound, rig.world_position(node).distance(rig.world_position(parent))))
    });
    let (bound, saved) = lengths.fold((0.0, 0.0), |sum, length| (sum.0 + length.0, sum.1 + length.1));
    saved == 0.0 || (IMPLAUSIBLE_RATIO.recip()..=IMPLAUSIBLE_RATIO).contains(&(bound / saved))
}

pub fn affine(m: &Matrix) -> DAffine3 {
    let columns =
        [[m.m00, m.m10, m.m20], [m.m01, m.m11, m.m21], [m.m02, m.m12, m.m22], [m.m03, m.m13, m.m23]];
    DAffine3::from_cols_array_2d(&columns)
}

//! A mesh for a skeleton that came without one.

use poseplan::glam::{Mat4, Vec3};
use poseplan::{BoneIndex, Skeleton};
use poseplan_import::SkinnedMesh;

/// A bone's greatest half-width, as a share of the skeleton's size.
const GIRTH: f32 = 0.022;

/// An octahedron from each bone to each of its children, and a small one on each bone that has none.
pub fn stick_figure(skeleton: &Skeleton) -> SkinnedMesh {
    let rest = skeleton.to_component(skeleton.rest_pose());
    let place = |bone: BoneIndex| rest[bone.get()].translation;
    let bound = |pick: fn(Vec3, Vec3) -> Vec3| skeleton.indices().map(place).reduce(pick).unwrap_or_default();
    let size = (bound(Vec3::max) - bound(Vec3::min)).max_element().max(1.0);
    let mut mesh = SkinnedMesh::default();
    mesh.name = "StickFigure".into();
    let inverses = rest.iter().map(|bone| bone.to_matrix().inverse());
    mesh.inverse_binds = inverses.map(|it| if it.is_finite() { it } else { Mat4::IDENTITY }).collect();
    let mut is_leaf = vec![true; rest.len()];
    for (bone, parent) in skeleton.indices().filter_map(|bone| Some((bone, skeleton.bone(bone).parent?))) {
        let length = place(bone).distance(place(parent));
        // A root on the floor is no part of the body.
        if length > size * 1e-4 && (parent != BoneIndex::ROOT || length < size / 3.0) {
            is_leaf[parent.get()] = false;
            add_octahedron(&mut mesh, parent, [place(parent), place(bone)], (length / 5.0).min(size * GIRTH));
        }
    }
    for bone in skeleton.indices().filter(|bone| is_leaf[bone.get()]) {
        let reach = Vec3::Z * size * GIRTH / 3.0;
        add_octahedron(&mut mesh, bone, [place(bone) - reach, place(bone) + reach], reach.z);
    }
    mesh
}

fn add_octahedron(mesh: &mut SkinnedMesh, bone: BoneIndex, [from, to]: [Vec3; 2], radius: f32) {
    let (first, waist) = (mesh.positions.len() as u32, from.lerp(to, 0.3));
    let (across, up) = (to - from).normalize_or(Vec3::Z).any_orthonormal_pair();
    mesh.positions
        .extend([across, up, -across, -up].map(|way| waist + way * radius).into_iter().chain([from, to]));
    // Wound for glTF, whose space is the reflection of this one.
    let faces = (0..4).flat_map(|side| [[side, (side + 1) % 4, 4], [(side + 1) % 4, side, 5]]);
    mesh.triangles.extend(faces.map(|face| face.map(|corner| first + corner)));
    mesh.joints.extend([[bone, BoneIndex::ROOT, BoneIndex::ROOT, BoneIndex::ROOT]; 6]);
    mesh.weights.extend([[1.0, 0.0, 0.0, 0.0]; 6]);
}

//! Meshes, posed by their own weights, against answers worked out by hand or by ufbx.

use base64::Engine;
use poseplan::Ticks;
use poseplan::glam::Vec3;
use poseplan_compiler::{Code, Problem};
use poseplan_import::{SkinnedMesh, import_file, import_meshes};
use poseplan_test_data::{animation_files, data_dir};
use serde_json::{Value, json};

fn posed(mesh: &SkinnedMesh, pose: &[poseplan::Transform]) -> Vec<Vec3> {
    let vertex = |at: usize| {
        let pull = |(bone, weight): (&poseplan::BoneIndex, f32)| {
            let matrix = pose[bone.get()].to_matrix() * mesh.inverse_binds[bone.get()];
            matrix.transform_point3(mesh.positions[at]) * weight
        };
        mesh.joints[at].iter().zip(mesh.weights[at]).map(pull).sum()
    };
    (0..mesh.positions.len()).map(vertex).collect()
}

/// One triangle, skinned to a tip that stands 1 m above where it was bound, and again hung from that tip.
fn triangle(edit: impl FnOnce(&mut Value)) -> Result<Vec<Vec<Vec3>>, Problem> {
    let positions = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0];
    let weights = [2.0, 0.0, 0.0, 0.0, 0.5, 0.5, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0];
    let mut bytes: Vec<u8> = positions.into_iter().chain(weights).flat_map(f32::to_le_bytes).collect();
    bytes.extend([0, 1, 0, 0].repeat(3));
    let accessor = |offset: u32, component: u32, shape: &str| json!({ "bufferView": 0, "byteOffset": offset, "componentType": component, "count": 3, "type": shape });
    let uri = format!("data:;base64,{}", base64::engine::general_purpose::STANDARD.encode(&bytes));
    let mut file = json!({
        "asset": { "version": "2.0" },
        "nodes": [
            { "children": [1] },
            { "translation": [0, 1, 0], "children": [3] },
            { "mesh": 0, "skin": 0, "translation": [9, 9, 9] },
            { "mesh": 0, "translation": [0, 0, 2] },
        ],
        "skins": [{ "joints": [1, 0] }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "WEIGHTS_0": 1, "JOINTS_0": 2 } }] }],
        "accessors": [accessor(0, 5126, "VEC3"), accessor(36, 5126, "VEC4"), accessor(84, 5121, "VEC4")],
        "bufferViews": [{ "buffer": 0, "byteLength": 96 }],
        "buffers": [{ "byteLength": 96, "uri": uri }],
    });
    edit(&mut file);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("triangle.gltf");
    std::fs::write(&path, file.to_string()).unwrap();
    let skeleton = import_file(&path).unwrap().skeleton;
    let rest = skeleton.to_component(skeleton.rest_pose());
    Ok(import_meshes(&path)?.iter().map(|mesh| posed(mesh, &rest)).collect())
}

#[test]
fn vertices_follow_their_joints_or_the_bone_above() {
    let skinned = [[0.0, 0.0, 100.0], [100.0, 0.0, 50.0], [0.0, 100.0, 0.0]];
    let hung = [[0.0, 200.0, 100.0], [100.0, 200.0, 100.0], [0.0, 300.0, 100.0]];
    assert_eq!(triangle(|_| {}).unwrap(), [skinned.map(Vec3::from), hung.map(Vec3::from)]);
}

#[test]
fn a_damaged_mesh_is_refused_and_its_skeleton_still_reads() {
    let refusal = |pointer: &str, value: Value| {
        let problem = triangle(|file| *file.pointer_mut(pointer).unwrap() = value).unwrap_err();
        assert!(problem.message.starts_with("the mesh of `node_2`"), "{problem}");
        problem.code
    };
    assert_eq!(refusal("/skins/0/joints", json!([1])), Code::CorruptFile);
    assert_eq!(refusal("/nodes/2/mesh", json!(4)), Code::CorruptFile);
    assert_eq!(refusal("/accessors/1/count", json!(2)), Code::CorruptFile);
    assert_eq!(refusal("/accessors/0/count", json!(1u64 << 40)), Code::LimitExceeded);
}

#[test]
fn every_real_mesh_is_whole() {
    let Some(data) = data_dir() else { return };
    let mut triangles = 0;
    for path in animation_files(&data) {
        for mesh in import_meshes(&path).unwrap_or_else(|problem| panic!("{problem}")) {
            let count = mesh.positions.len();
            assert!(mesh.triangles.as_flattened().iter().all(|&corner| (corner as usize) < count));
            assert!(mesh.joints.len() == count && [0, count].contains(&mesh.normals.len()));
            assert!(mesh.weights.iter().all(|weights| (weights.iter().sum::<f32>() - 1.0).abs() < 1e-5));
            triangles += mesh.triangles.len();
        }
    }
    assert!(triangles > 10_000);
}

#[test]
fn fbx_vertices_are_where_ufbx_skins_them() {
    let Some(data) = data_dir() else { return };
    let path = data.join("ufbx/maya_game_sausage_7500_binary_combined.fbx");
    let document = import_file(&path).unwrap();
    let pose = document.clips[0].component_pose(&document.skeleton, Ticks::from_seconds(0.5));
    let ours = posed(&import_meshes(&path).unwrap()[0], &pose);

    let scene = ufbx::load_memory(&std::fs::read(&path).unwrap(), Default::default()).unwrap();
    let (take, options) =
        (&scene.anim_stacks[0], ufbx::EvaluateOpts { evaluate_skinning: true, ..Default::default() });
    let scene = ufbx::evaluate_scene(&scene, &take.anim, take.time_begin + 0.5, options).unwrap();
    let theirs = &scene.meshes[0].skinned_position.values;
    assert!(!theirs.is_empty());
    for point in theirs.iter().map(|point| Vec3::new(point.x as f32, point.z as f32, point.y as f32)) {
        assert!(ours.iter().any(|vertex| vertex.distance(point) < 1e-3), "nothing is at {point}");
    }
}

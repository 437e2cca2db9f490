//! Contracts of files made by other people.

use crate::contracts::summary;
use crate::support::json;
use poseplan::contract::{FindingKind, Level, SkeletonContract};
use poseplan_test_data::{animation_files, data_dir};
use std::collections::HashSet;
use std::path::Path;

fn contract(path: &Path) -> SkeletonContract {
    poseplan_import::import_file(path).unwrap().contract()
}

#[test]
fn clips_without_a_bind_pose_play_on_their_rig_though_13_bones_are_spelt_differently() {
    let Some(data) = data_dir() else { return };
    let rig = contract(&data.join("ozz-pab/skeleton.fbx"));
    for name in ["walk", "jog", "run", "crackhead"] {
        let result = contract(&data.join(format!("ozz-pab/{name}.fbx"))).compare(&rig);
        let warnings: Vec<_> =
            result.warnings.iter().map(|warning| (warning.kind.code(), warning.bones.len())).collect();
        assert_eq!(result.level, Level::HierarchyOnly);
        assert_eq!(warnings, [("HierarchyOnly", 0), ("BonesOnlyInTarget", 13), ("BonesOnlyInSource", 13)]);
        assert_eq!(result.demanding_proof(true).refusal.unwrap().kind, FindingKind::RestPoseUnavailable);
    }
}

#[test]
fn all_51_accad_takes_share_one_skeleton_but_not_one_hash() {
    let Some(data) = data_dir() else { return };
    let takes: Vec<_> = animation_files(&data.join("accad")).iter().map(|path| contract(path)).collect();
    assert_eq!(takes.len(), 51);
    assert!(takes.iter().map(SkeletonContract::hash).collect::<HashSet<_>>().len() > 1);
    for result in takes.iter().flat_map(|take| takes.iter().map(|rig| take.compare(rig))) {
        assert_eq!((result.level, result.warnings), (Level::RestPoseVerified, Vec::new()));
    }
}

#[test]
fn two_exports_of_one_rig_are_verified() {
    let Some(data) = data_dir() else { return };
    let export = |name| contract(&data.join(format!("ufbx/maya_game_sausage_{name}.fbx")));
    assert_eq!(export("6100_ascii_combined").compare(&export("7500_binary")).level, Level::RestPoseVerified);
}

#[test]
fn two_cmu_subjects_differ_in_the_bones_whose_offsets_differ() {
    let Some(data) = data_dir() else { return };
    // Straight from the text: each joint's name, and the three numbers after its OFFSET.
    let offsets = |file: &str| {
        let text = std::fs::read_to_string(data.join(file)).unwrap();
        let words: Vec<&str> = text.split_whitespace().collect();
        let joint =
            |words: &[&str]| (words[1].to_owned(), [4, 5, 6].map(|at| words[at].parse::<f32>().unwrap()));
        words.windows(7).filter(|words| words[0] == "JOINT").map(joint).collect::<Vec<_>>()
    };
    let pairs = offsets("cmu/02_01.bvh").into_iter().zip(offsets("cmu/09_01.bvh"));
    let apart = |a, b| poseplan::glam::Vec3::from(a).distance(poseplan::glam::Vec3::from(b)) > 0.05;
    let expected: Vec<String> = pairs.filter(|(a, b)| apart(a.1, b.1)).map(|(a, _)| a.0).collect();
    let result = json(&data, &["compat", "cmu/02_01.bvh", "cmu/09_01.bvh"]);
    assert_eq!([&result["level"], &result["code"]], ["Incompatible", "RestPoseMismatch"]);
    assert_eq!(result["bones"], serde_json::json!(expected));
    assert_eq!(json(&data, &["compat", "cmu/02_01.bvh", "cmu/02_02.bvh"])["level"], "RestPoseVerified");
}

#[test]
fn two_characters_that_share_only_a_root_are_strangers() {
    let Some(data) = data_dir() else { return };
    let result = contract(&data.join("mesh2motion/human-addon-animations.glb"))
        .compare(&contract(&data.join("quaternius-ual/AnimationLibrary_Godot_Standard.gltf")));
    let (kind, bones) = summary(result.refusal.as_ref().unwrap());
    assert_eq!((kind, bones.len()), (FindingKind::NoCommonBones, 65));
}

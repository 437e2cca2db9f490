//! Ancestors that are not bones. The right answer is the same file read with every node as a bone.

use crate::gltf_builder::*;
use crate::support::*;
use poseplan::glam::Vec3;
use poseplan::keys::Interpolation;
use serde_json::json;

/// Only `hips` and `hand` are joints.
fn rig(armature_scale: [f32; 3]) -> Gltf {
    Gltf::new(json!([
        { "name": "armature", "children": [1], "translation": [1, 2, 3], "rotation": [0.6, 0, 0, 0.8], "scale": armature_scale },
        { "name": "hips", "children": [2], "translation": [0, 1, 0] },
        { "name": "offset", "children": [3], "translation": [0.2, 0, 0], "rotation": [0, 0.8, 0, 0.6] },
        { "name": "hand", "translation": [0.5, 0, 0.1] },
    ]))
}

/// Imports `file` with its skin, and returns the worst error in centimetres of points a metre from each joint.
fn folding_error(file: &Gltf) -> f32 {
    let (unfolded, folded) = (file.import().unwrap(), file.clone().skin(&[1, 3]).import().unwrap());
    assert_eq!(bone_names(&folded), ["hips", "hand"]);
    let times = (0..=1000).flat_map(|step| [0.0, -1e-6].map(|nudge| f64::from(step) / 500.0 + nudge));
    let errors = times.flat_map(|time| {
        ["hips", "hand"].map(|bone| {
            let (found, expected) = (posed(&folded, bone, time), posed(&unfolded, bone, time));
            Vec3::AXES.map(|axis| {
                found.transform_point(axis * 100.0).distance(expected.transform_point(axis * 100.0))
            })
        })
    });
    errors.flatten().max_by(f32::total_cmp).unwrap()
}

fn with_cubic_keys(file: Gltf, node: usize) -> Gltf {
    let path = [[0.0; 3], [0.0, 1.0, 0.0], [2.0, 0.0, 1.0], [0.0, -3.0, 0.0], [1.0, 1.0, 0.0], [0.0; 3]];
    let spin = [[0.0; 4], roll(0.0), [0.5, 0.0, 1.0, 0.0], [0.0, 0.7, 0.0, 0.0], roll(100.0), [0.0; 4]];
    let file = file.keys(node, "translation", "CUBICSPLINE", &[0.0, 2.0], &path.concat());
    file.keys(node, "rotation", "CUBICSPLINE", &[0.25, 1.5], &spin.concat())
}

#[test]
fn an_armature_scale_ends_in_the_root_bone() {
    let nodes = json!([
        { "children": [1], "scale": [0.01, 0.01, 0.01], "rotation": roll(90.0) },
        { "name": "hips", "children": [2], "translation": [90, 0, 0] },
        { "name": "spine", "translation": [10, 0, 0] },
    ]);
    let document = Gltf::new(nodes).skin(&[1, 2]).import().unwrap();
    let rest = document.skeleton.rest_pose();
    assert_eq!((rest[0].scale, rest[1].scale), (Vec3::splat(0.01), Vec3::ONE));
    assert_near(rest[0].translation, [0.0, 0.0, 90.0]);
    assert_near(at_rest(&document, "spine").translation, [0.0, 0.0, 100.0]);
}

#[test]
fn still_ancestors_leave_keys_exact() {
    // Without shear, composition depends on its grouping when a turn lies under an uneven scale.
    let uneven = rig([1.0, 0.5, 0.25]).with("nodes/2/rotation", json!(roll(0.0)));
    for file in [rig([0.01; 3]), rig([-1.0, 1.0, 1.0]), rig([0.0; 3]), uneven] {
        let file = with_cubic_keys(with_cubic_keys(file, 1), 3);
        let file = file.keys(1, "scale", "STEP", &[0.0, 1.0], &[1.0, 1.0, 1.0, 0.5, 0.5, 0.5]);
        assert!(folding_error(&file) < 1e-3, "{}", file.json["nodes"][0]);
        let document = file.skin(&[1, 3]).import().unwrap();
        let hips = &document.clips[0].bones[0];
        assert!(hips.times().all(|times| times.len() == 2));
        assert_eq!(hips.rotation.as_ref().unwrap().interpolation(), Interpolation::Cubic);
    }
}

#[test]
fn an_ancestor_keyed_to_one_value_counts_as_still() {
    let file = with_cubic_keys(rig([1.0; 3]), 1)
        .keys(0, "translation", "LINEAR", &[0.0, 1.0], &[2.0; 6])
        .keys(2, "rotation", "STEP", &[0.5], &roll(30.0));
    assert!(folding_error(&file) < 1e-3);
    let document = file.skin(&[1, 3]).import().unwrap();
    assert!(document.clips[0].bones.iter().flat_map(|bone| bone.times()).all(|times| times.len() <= 2));
}

#[test]
fn moving_ancestors_are_baked_within_a_tenth_of_a_millimetre() {
    let file = with_cubic_keys(with_cubic_keys(rig([1.0; 3]), 1), 2)
        .keys(0, "rotation", "LINEAR", &[0.0, 0.7, 2.0], &[roll(0.0), roll(170.0), roll(20.0)].concat())
        .keys(0, "scale", "LINEAR", &[0.0, 2.0], &[1.0, 1.0, 1.0, 0.5, 0.5, 0.5]);
    let error = folding_error(&file);
    println!("{error} cm");
    assert!(error < 0.01, "{error}");
}

#[test]
fn jumps_survive_baking() {
    let file = with_cubic_keys(rig([1.0; 3]), 1)
        .keys(0, "rotation", "STEP", &[0.0, 0.5, 2.0], &[roll(0.0), roll(90.0), roll(10.0)].concat())
        .keys(
            2,
            "translation",
            "LINEAR",
            &[0.0, 1.0, 1.0, 2.0],
            &[0.0, 0.5, -0.5, 0.0].map(|x| [x, 0.0, 0.0]).concat(),
        );
    let error = folding_error(&file);
    assert!(error < 0.01, "{error}");
}

#[test]
fn an_ancestor_scaled_to_zero_recovers() {
    let file =
        rig([1.0; 3]).keys(0, "scale", "LINEAR", &[0.0, 1.0, 2.0], &[[1.0; 3], [0.0; 3], [1.0; 3]].concat());
    assert!(folding_error(&file) < 0.01);
}

//! Damaged files are refused with a place, or give a whole document. They never panic.

use crate::gltf_builder::{Gltf, roll};
use crate::{bvh, fbx};
use poseplan_import::{Format, ImportOptions, import_bytes};
use poseplan_test_data::data_dir;
use serde_json::json;

const ROUNDS: u64 = 1500;

fn is_accepted(format: Format, bytes: &[u8]) -> bool {
    let imported = import_bytes(format, "damaged", bytes, &ImportOptions::default());
    match &imported {
        Ok(document) => {
            assert!(document.clips.iter().all(|clip| clip.bones.len() == document.skeleton.bones().len()));
        }
        Err(problem) => {
            assert!(problem.is_error() && problem.to_string().starts_with("damaged:"), "{problem}")
        }
    }
    imported.is_ok()
}

fn mutate(format: Format, original: &[u8], rounds: u64) {
    assert!(is_accepted(format, original));
    let survives = |&seed: &u64| {
        let (mut random, mut bytes) = (fastrand::Rng::with_seed(seed), original.to_vec());
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..bytes.len());
            let digit = bytes[at..].iter().position(u8::is_ascii_digit).map_or(at, |offset| at + offset);
            match random.u8(..5) {
                0 => bytes[at] = random.u8(..),
                1 => bytes[at] ^= 1 << random.u8(..8),
                2 => drop(bytes.remove(at)),
                3 => bytes[digit] = random.u8(b'0'..=b'9'),
                _ => bytes[at..].iter_mut().take(4).for_each(|byte| *byte = 0xFF),
            }
        }
        is_accepted(format, &bytes)
    };
    let accepted = (0..rounds).filter(survives).count() as u64;
    assert!(0 < accepted && accepted < rounds, "the damage should reach both outcomes");
}

#[test]
fn mutated_bvh_never_panics() {
    mutate(Format::Bvh, bvh::ARM.as_bytes(), ROUNDS);
}

#[test]
fn mutated_gltf_never_panics() {
    let matrix = [0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 1, 2, 3, 1];
    let file = Gltf::new(json!([{ "children": [1], "matrix": matrix }, { "children": [2] }, { "mesh": 0 }]))
        .skin(&[2])
        .with("meshes", json!([{ "weights": [0, 0] }]))
        .keys(1, "rotation", "LINEAR", &[0.0, 0.1], &[roll(0.0), roll(5.0)].concat())
        .keys(2, "translation", "CUBICSPLINE", &[0.0, 0.1], &[0.1; 18])
        .keys(2, "weights", "STEP", &[0.0], &[0.5, 1.0]);
    let indices = json!({ "bufferView": 0, "componentType": 5121 });
    let file = file
        .with("accessors/3/sparse", json!({ "count": 1, "indices": indices, "values": { "bufferView": 1 } }));
    mutate(Format::Gltf, &file.glb(), ROUNDS);
    mutate(Format::Gltf, file.text().as_bytes(), ROUNDS);
}

#[test]
fn mutated_fbx_never_panics() {
    let file = fbx::slide().blend_shape("face", "jaw", 100.0).joint(2, [10.0, 0.0, 0.0]);
    mutate(Format::Fbx, file.text().as_bytes(), ROUNDS);
}

#[test]
fn real_files_survive_mutation_and_their_truncations_are_refused() {
    let Some(data) = data_dir() else { return };
    let names = [
        "accad/Male1_C03_Run.bvh",
        "khronos/RiggedFigure.glb",
        "khronos/rigged_simple.gltf",
        "ufbx/maya_anim_no_inherit_scale_7700_ascii.fbx",
        "ufbx/maya_game_sausage_6100_ascii_combined.fbx",
        "ufbx/maya_game_sausage_6100_binary_combined.fbx",
        "ufbx/maya_game_sausage_7500_binary_wiggle.fbx",
    ];
    for name in names {
        let (format, bytes) =
            (Format::of_path(name.as_ref()).unwrap(), std::fs::read(data.join(name)).unwrap());
        mutate(format, &bytes, 150);
        for percent in 0..95 {
            assert!(!is_accepted(format, &bytes[..bytes.len() * percent / 100]), "{percent}% of {name}");
        }
    }
}

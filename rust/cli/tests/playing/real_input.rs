//! The commands on other people's files.

use crate::support::{Folder, position};
use poseplan::SimdLevel;
use poseplan::glam::Vec3;
use poseplan_test_data::{data_dir, expected_files};
use serde_json::json;

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

#[test]
fn sample_matches_other_implementations() {
    let Some(data) = data_dir() else { return };
    for expected in expected_files(&data) {
        let case = expected.cases.last().unwrap();
        let (index, time) = (case.clip_index.to_string(), case.time.to_string());
        let call =
            ["sample", expected.file.to_str().unwrap(), "--clip-index", &index, "--time", &time, "--cooked"];
        for (call, tolerance) in [(&call[..6], 0.05), (&call[..], 0.15)] {
            let pose = Folder::new().json(call);
            for (bone, place) in &case.bones {
                assert!(
                    position(&pose, bone).distance(Vec3::from(*place)) <= tolerance,
                    "{bone} in {call:?}"
                );
            }
        }
    }
}

#[test]
fn inspect_gives_units_and_root_travel() {
    let Some(data) = data_dir() else { return };
    let walk = Folder::new().json(&["inspect", data.join("ozz-pab/walk.fbx").to_str().unwrap()]);
    assert_eq!((walk["bones"].as_array().unwrap().len(), &walk["centimetres_per_unit"]), (67, &json!(1.0)));
    assert!((walk["clips"][0]["root_distance"].as_f64().unwrap() - 143.0).abs() < 1.0);
}

#[test]
fn a_real_character_jogs_attacks_flinches_and_holds_a_grip() {
    let Some(data) = data_dir() else { return };
    let (folder, scenario) = (Folder::new(), format!("{REPOSITORY}/examples/quaternius/hero.scenario.toml"));
    let frames = folder.json_lines(&["run", &scenario]);
    let file = data.join("quaternius-ual/AnimationLibrary_Godot_Standard.gltf");
    let jog = folder.json(&["sample", file.to_str().unwrap(), "--clip", "Jog_Fwd_Loop", "--time", "0.75"]);
    assert!(position(&frames[45], "DEF-foot.L").distance(position(&jog, "DEF-foot.L")) < 0.1);
    assert!(position(&frames[45], "DEF-hand.R").distance(position(&jog, "DEF-hand.R")) > 20.0);

    let grip = Vec3::new(15.0, 35.0, 110.0);
    for frame in &frames {
        let [shoulder, elbow, hand] =
            ["DEF-upper_arm.L", "DEF-forearm.L", "DEF-hand.L"].map(|bone| position(frame, bone));
        let out_of_reach =
            (shoulder.distance(grip) - shoulder.distance(elbow) - elbow.distance(hand)).max(0.0);
        assert!(hand.distance(grip) < out_of_reach + 0.01, "frame {}", frame["frame"]);
    }

    let explained = folder.json(&["explain", &scenario, "--frame", "80"]);
    assert_eq!(explained["simd"], SimdLevel::best().name());
    assert_eq!(explained["weights"]["DEF-hips"], json!({ "attack": 0.0, "legs": 1.0 }));
    assert_eq!(explained["weights"]["DEF-spine.001"], json!({ "attack": 1.0, "legs": 0.0 }));
    assert_eq!(explained["additives"]["DEF-head"], json!({ "flinch": 1.0 }));
    assert_eq!(explained["constraints"][0]["bones"], json!(["DEF-forearm.L", "DEF-upper_arm.L"]));
}

#[test]
fn the_benchmark_plans_use_the_fast_encoding() {
    let Some(_) = data_dir() else { return };
    for (workload, clips) in [("single", 1), ("blend", 3), ("layered", 5)] {
        let checked = Folder::new().json(&["check", &format!("{REPOSITORY}/benches/{workload}.plan.toml")]);
        assert_eq!(checked["cost"]["most_clips_playing"], clips);
        assert!(checked["clips"].as_array().unwrap().iter().all(|clip| clip["encoding"] != "exact"));
    }
}

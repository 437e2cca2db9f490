//! Motion matching on the 51 ACCAD takes.

use crate::support::{Folder, position};
use poseplan::glam::{DVec2, Vec2};
use poseplan_test_data::data_dir;
use serde_json::Value;

const SCENARIO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/accad/matching.scenario.toml");

fn point(value: &Value) -> DVec2 {
    serde_json::from_value(value.clone()).unwrap()
}

/// `--nocapture` shows the figures in the manual.
#[test]
fn a_character_follows_a_scripted_path_with_starts_turns_and_stops() {
    let Some(_) = data_dir() else { return };
    let frames = Folder::new().json_lines(&["run", SCENARIO]);
    // The character's place is added up here from its root motion. It starts facing +X, with its mesh's +Y.
    let (mut place, mut mesh_axis, mut errors, mut toes) =
        (DVec2::ZERO, DVec2::NEG_Y, Vec::new(), Vec::new());
    for frame in &frames {
        let number = |part: &str, at: usize| frame["root_motion"][part][at].as_f64().unwrap();
        place += mesh_axis.rotate(DVec2::new(number("translation", 0), number("translation", 1)));
        mesh_axis =
            mesh_axis.rotate(DVec2::from_angle(2.0 * number("rotation", 2).atan2(number("rotation", 3))));
        assert!(place.distance(point(&frame["path"]["position"])) < 0.5);
        errors.push(place.distance(point(&frame["path"]["wanted"])));
        let in_world = |toe: Vec2| place + mesh_axis.rotate(toe.into());
        toes.push(["LeftToeBase", "RightToeBase"].map(|toe| in_world(position(frame, toe).truncate())));
        assert_eq!(frame["diagnostics"], serde_json::json!([]));
    }
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    let most = |values: &[f64]| values.iter().copied().fold(0.0, f64::max);
    println!("path error: mean {:.1} cm, worst {:.1} cm", mean(&errors), most(&errors));
    assert!(mean(&errors) < 15.0 && place.distance(DVec2::new(660.0, -740.0)) < 15.0);

    // Short of a run, one foot is always on the ground, so the slower toe should be still.
    let moved = |from: DVec2, to: DVec2| from.distance(to) * 60.0;
    let pace =
        |at: usize| moved(point(&frames[at]["path"]["wanted"]), point(&frames[at + 1]["path"]["wanted"]));
    let slide = |at: usize| moved(toes[at][0], toes[at + 1][0]).min(moved(toes[at][1], toes[at + 1][1]));
    for (gait, paces) in [("standing", 0.0..1.0), ("walking", 1.0..130.0)] {
        let slides: Vec<f64> =
            (0..frames.len() - 1).filter(|&at| paces.contains(&pace(at))).map(slide).collect();
        println!("foot slide {gait}: mean {:.1} cm/s, worst {:.0} cm/s", mean(&slides), most(&slides));
        // A mirror that twists bones swings both feet at over 1,000 cm/s.
        assert!(mean(&slides) < 25.0 && most(&slides) < 400.0, "{gait}");
    }
}

#[test]
fn explain_gives_the_candidates_and_their_terms() {
    let Some(_) = data_dir() else { return };
    let search = &Folder::new().json(&["explain", SCENARIO, "--frame", "150"])["searches"][0];
    assert!(search["database"] == "locomotion" && search["terms"][0] == "LeftFoot position");
    let candidates = search["candidates"].as_array().unwrap();
    assert!(candidates.len() == 5 && candidates.iter().all(|it| it["terms"].as_array().unwrap().len() == 11));
    assert!(candidates[0]["clip"].as_str().unwrap().contains("walk"), "{search}");
}

//! The built-in character, and the commands on its files.

use crate::support::{Folder, position};
use poseplan::SimdLevel;
use poseplan::glam::Vec3;
use serde_json::json;

const SCENARIO: &str = "hero.scenario.toml";

#[test]
fn the_demo_runs_attacks_flinches_and_holds_its_grip() {
    let folder = Folder::with_demo();
    assert!(folder.read("hero.png").starts_with(b"\x89PNG"));
    let frames = folder.json_lines(&["run", SCENARIO]);
    assert_eq!((frames.len(), &frames[60]["frame"], &frames[60]["time"]), (120, &json!(60), &json!(1.0)));
    assert_eq!(
        frames[0]["root_motion"],
        json!({ "translation": [0.0, 0.0, 0.0], "rotation": [0.0, 0.0, 0.0, 1.0] })
    );
    // The attack wakes at frame 20, and strikes 0.4667 s in.
    assert_eq!(frames[49]["events"][0]["name"], "strike");

    // The run is 44 frames long.
    let run =
        |time: f64| folder.json(&["sample", "character.glb", "--clip", "Run", "--time", &time.to_string()]);
    let unlayered = run(2.0 / 60.0);
    assert!(position(&frames[46], "foot_l").distance(position(&unlayered, "foot_l")) < 0.1);
    assert!(position(&frames[46], "hand_r").distance(position(&unlayered, "hand_r")) > 20.0);
    assert!(position(&frames[97], "head").distance(position(&run(9.0 / 60.0), "head")) > 5.0);
    for frame in &frames[60..] {
        assert!(
            position(frame, "hand_l").distance(Vec3::new(14.0, 38.0, 118.0)) < 0.01,
            "{}",
            frame["frame"]
        );
    }
}

#[test]
fn the_demo_keeps_edits_to_its_plan() {
    let folder = Folder::with_demo();
    let edited = [folder.read("hero.plan.toml").as_slice(), b"# mine\n"].concat();
    folder.write("hero.plan.toml", &edited);
    folder.run(&["demo", "-o", "."]).succeeded();
    assert_eq!(folder.read("hero.plan.toml"), edited);
}

#[test]
fn explain_gives_each_bones_weights() {
    let folder = Folder::with_demo();
    let explained = folder.json(&["explain", SCENARIO, "--frame", "30"]);
    assert_eq!(explained["weights"]["spine_01"], json!({ "attack": 0.3, "legs": 0.7 }));
    assert_eq!(explained["weights"]["foot_r"], json!({ "attack": 0.0, "legs": 1.0 }));
    let text = folder.run(&["explain", SCENARIO, "--frame", "95", "--bone", "lowerarm_l"]).succeeded().stdout;
    assert!(
        text.contains("legs 1.00, + flinch 1.00, then left_hand 1.00") && text.contains("asleep"),
        "{text}"
    );
}

#[test]
fn threads_and_a_cooked_file_give_the_same_output() {
    let folder = Folder::with_demo();
    let expected = folder.json_lines(&["run", SCENARIO]);
    assert!(folder.json_lines(&["run", SCENARIO, "--threads", "3"]) == expected);
    let text = String::from_utf8(folder.read(SCENARIO)).unwrap();
    folder.write(SCENARIO, text.replace("hero.plan.toml", "hero.cooked"));
    assert!(folder.json_lines(&["run", SCENARIO]) == expected);
}

#[test]
fn bench_runs_at_each_forced_level() {
    let folder = Folder::with_demo();
    for level in SimdLevel::available() {
        let result = folder.json(&[
            "bench",
            "hero.cooked",
            "--characters",
            "3",
            "--threads",
            "2",
            "--frames",
            "9",
            "--simd",
            level.name(),
        ]);
        assert_eq!(
            (&result["simd"], &result["characters"], &result["threads"]),
            (&json!(level.name()), &json!(3), &json!(2))
        );
        assert!(result["ns_per_character_frame"].as_f64().unwrap() > 0.0);
    }
}

#[test]
fn a_late_clip_joins_a_scenario_and_a_missing_one_says_why() {
    let folder = Folder::with_demo();
    folder.run(&["cook", "hero.plan.toml", "--clip", "flinch", "--no-cache", "-o", "hit.cooked"]).succeeded();
    let scenario = |what: &str| {
        format!("plan = 'hero.cooked'\nframes = 20\n[[at]]\nframe = 2\nplay = {{ layer = 'flinch', {what} }}")
    };
    folder.write("early.toml", scenario("clip = 'flinch'"));
    folder.write("late.toml", scenario("asset = 'hit.cooked', arrives = 10"));
    folder.write("missing.toml", scenario("asset = 'gone.cooked', arrives = 10"));
    let [early, late, missing] =
        ["early.toml", "late.toml", "missing.toml"].map(|file| folder.json_lines(&["run", file]));
    let apart = |frame: usize| position(&early[frame], "head").distance(position(&late[frame], "head"));
    assert!(apart(9) > 5.0 && apart(10) < 0.001, "{} then {}", apart(9), apart(10));
    assert_eq!(
        (&late[9]["bindings"][0]["status"], &late[10]["bindings"][0]["progress"]),
        (&json!("Pending"), &json!("FirstPoseSampled"))
    );
    assert_eq!(missing[10]["diagnostics"][0]["code"], "BindFailed");
    assert!(
        folder.run(&["explain", "missing.toml", "--frame", "15"]).succeeded().stdout.contains("LoadFailed")
    );
}

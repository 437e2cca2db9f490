//! `[[expect]]` and `poseplan test`, on a rig whose every position is known.

use crate::support::Folder;
use serde_json::Value;

/// In one second the hips go 100 cm along +Y. The foot is 90 cm below them. Under `plant` it goes back as fast.
fn stride(foot_ends_at: i32) -> String {
    format!(
        "HIERARCHY\nROOT hips {{ OFFSET 0 90 0 CHANNELS 1 Zposition\n JOINT foot {{ OFFSET 0 -90 0 CHANNELS 1 Zposition }} }}
MOTION\nFrames: 2\nFrame Time: 1\n0 0\n100 {foot_ends_at}"
    )
}

const PLAN: &str = "skeleton = 'drag.bvh'
root_motion = 'everything'
tolerance = 0
params = { careful = false }
clips.drag = { file = 'drag.bvh', root_motion = true, events = [{ name = 'step', time = 0.25 }], loop = true }
clips.plant = { file = 'plant.bvh', root_motion = true, curves = { down = [[0, 1], [0.55, 1], [0.56, 0]] } }
[[layers]]
name = 'legs'
[layers.source.machine]
initial = 'dragging'
transition = 0
states = { dragging = { source = 'drag' }, planting = { source = 'plant' } }
transitions = [{ from = 'dragging', to = 'planting', when = 'careful' }]
[[layers]]
name = 'extra'
weight = 0
source = { tracks = 1 }";

pub fn walker() -> Folder {
    let folder = Folder::new();
    folder.write("drag.bvh", stride(0));
    folder.write("plant.bvh", stride(-100));
    folder.write("walk.plan.toml", PLAN);
    folder
}

/// Frames 0 to 30 at 10 fps, with `careful` from frame 21.
pub fn scenario(rest: &str) -> String {
    format!(
        "plan = 'walk.plan.toml'\nfps = 10\nseconds = 3\n{rest}\n[[at]]\nframe = 21\nset = {{ careful = true }}"
    )
}

/// Each case is an expectation, whether it holds, and a part of what is found.
fn judge(before: &str, cases: &[(&str, bool, &str)]) {
    let (folder, entries) = (walker(), cases.iter().map(|(text, ..)| format!("{{ {text} }},\n")));
    folder
        .write("a.scenario.toml", scenario(&format!("expect = [{}]\n{before}", entries.collect::<String>())));
    let ran = folder.run(&["test", "--json"]);
    let result: Value = serde_json::from_str(&ran.stdout).unwrap();
    for (index, (text, holds, found)) in cases.iter().enumerate() {
        let verdict = &result["scenarios"][0]["expectations"][index];
        assert_eq!(verdict["ok"], *holds, "{text}: {verdict} {}", ran.stderr);
        assert!(verdict["found"].as_str().unwrap().contains(found), "{text}: {verdict}");
    }
    assert_eq!(result["failed"], cases.iter().filter(|case| !case.1).count());
    assert_eq!(ran.status, Some(i32::from(result["failed"] != 0)));
}

#[test]
fn states_are_judged_frame_by_frame() {
    judge(
        "",
        &[
            ("frames = [0, 20], state = 'dragging'", true, "21 of 21"),
            ("frames = [0, 21], state = 'dragging'", false, "at frame 21 it is in `planting`"),
            ("time = 2.1, state = { name = 'planting', layer = 'legs' }", true, "1 of 1"),
            ("time = 2.1, state = { name = 'planting', layer = 'extra' }", false, "no state"),
            ("state = { name = 'planting', ever = true }", true, "10 of 31"),
            ("times = [0, 2.09], state = { name = 'planting', ever = true }", false, "0 of 21"),
        ],
    );
}

#[test]
fn events_are_counted() {
    judge(
        "",
        &[
            ("event = 'step'", true, "found 2, first at frame 3"),
            ("event = { name = 'step', count = 1 }", false, "expected 1, and found 2"),
            ("event = { name = 'step', count = [1, 2], kind = 'event' }", true, "found 2"),
            ("event = { name = 'step', kind = 'ended' }", false, "found 0"),
            ("frames = [4, 12], event = { name = 'step', count = 0 }", true, "found 0"),
            ("frame = 13, event = 'step'", true, "found 1"),
        ],
    );
}

#[test]
fn positions_are_in_component_space_or_where_root_motion_has_gone() {
    judge(
        "",
        &[
            ("frames = [0, 20], position = { bone = 'foot', at = [0, 0, 0] }", true, "0.000 cm"),
            ("position = { bone = 'foot', at = [0, 0, 0], within = 99 }", false, "frame 30 it is at"),
            ("time = 1.5, position = { bone = 'hips', at = [0, 150, 90], space = 'world' }", true, ""),
            (
                "time = 1.5, position = { bone = 'hips', at = [3, 154, 90], space = 'world' }",
                false,
                "5.000 cm",
            ),
        ],
    );
}

#[test]
fn slide_is_how_far_a_planted_foot_gets_from_its_landing() {
    judge(
        "",
        &[
            (
                "times = [0, 0.5], foot_slide = { bone = 'foot', below = 1, max = 49 }",
                false,
                "50.000 cm by frame 5",
            ),
            ("times = [2, 3], foot_slide = { bone = 'foot', below = 1, max = 0.01 }", true, "1 stances"),
            ("foot_slide = { bone = 'foot', contact = 'down', max = 0.01 }", true, "1 stances"),
            ("foot_slide = { bone = 'hips', contact = 'down', max = 41 }", true, "40.000 cm by frame 25"),
            ("foot_slide = { bone = 'hips', below = 1, max = 1000 }", false, "never planted"),
        ],
    );
}

#[test]
fn with_a_mover_the_world_and_its_ground_are_the_movers() {
    judge(
        "[mover]\nposition = [7, 0]\nground = [{ from = [-500, -500], to = [500, 500], height = 30 }]",
        &[
            ("frame = 25, position = { bone = 'foot', at = [-43, 0, 30], space = 'world' }", true, ""),
            ("frames = [0, 20], foot_slide = { bone = 'foot', below = 1, max = 0.01 }", true, ""),
        ],
    );
}

#[test]
fn a_diagnostic_fails_a_scenario_that_does_not_expect_it() {
    let two_tracks =
        "[[at]]\nframe = 4\nplay = [{ layer = 'extra', clip = 'drag' }, { layer = 'extra', clip = 'drag' }]";
    judge(two_tracks, &[("frame = 4, diagnostic = 'TrackEvicted'", true, "found 1")]);
    let folder = walker();
    folder.write("a.scenario.toml", scenario(two_tracks));
    folder.run(&["test"]).refused(&["a.scenario.toml", "ExpectationFailed", "TrackEvicted at frame 4"]);
}

#[test]
fn what_could_never_be_judged_is_refused() {
    let folder = walker();
    for (text, cause) in [
        ("frame = 31, state = 'planting'", "frame 31 never comes"),
        ("times = [0.11, 0.19], state = 'planting'", "with a frame between"),
        ("frame = 1, time = 1, state = 'planting'", "not both"),
        ("state = 'plantng'", "did you mean `planting`?"),
        ("frame = 1", "MissingKey"),
        ("diagnostic = { code = 'SlotFul', count = 0 }", "did you mean `SlotFull`?"),
        ("event = []", "expects nothing"),
        ("event = { name = 'step', count = [2, 1] }", "[least, most]"),
        ("position = { bone = 'fot', at = [0, 0, 0] }", "did you mean `foot`?"),
        ("position = 'foot'", "must be a table"),
        ("foot_slide = { bone = 'foot', max = 1 }", "`contact` or `below` is missing"),
        ("foot_slide = { bone = 'foot', max = 1, contact = 'dwn' }", "UnknownCurve"),
    ] {
        folder.write("a.toml", scenario(&format!("expect = [{{ {text} }}]")));
        folder.run(&["test", "a.toml"]).refused(&["a.toml:4:", cause]);
    }
    folder.write("a.toml", scenario("expect = [{ event = { name = 'stpe', count = 0 } }]"));
    assert!(folder.run(&["test", "a.toml"]).succeeded().stderr.contains("did you mean `step`?"));
    folder.run(&["test", ".", "a.toml", "--junit", "out.xml"]).refused(&["NoScenarios"]);
    assert!(
        String::from_utf8(folder.read("out.xml")).unwrap().contains(r#"tests="3" failures="0" errors="1""#)
    );
    folder.run(&["view", "walk.plan.toml", "-o", "a.html"]).refused(&["this is a plan", "--live"]);
    folder.write("empty.plan.toml", "");
    folder.run(&["run", "a.toml", "--plan", "empty.plan.toml"]).refused(&["`skeleton` is missing"]);
}

#[test]
fn no_output_replaces_an_artifact_or_a_recording_with_something_else() {
    let folder = walker();
    folder.write("a.toml", scenario(""));
    let (cook, record) = (["cook", "walk.plan.toml", "-o"], ["run", "a.toml", "--record"]);
    let others = [["test", "a.toml", "--junit"], ["view", "a.toml", "-o"], ["run", "a.toml", "--picture"]];
    let write = |command: [&str; 3], file| folder.run(&[&command[..], &[file]].concat());
    for (own, opposite, file) in [(cook, record, "first"), (record, cook, "second")] {
        write(own, file).succeeded();
        write(own, file).succeeded();
        for command in others.into_iter().chain([opposite]) {
            write(command, file).refused(&["WouldOverwriteSource"]);
            write(command, "a.toml").refused(&["WouldOverwriteSource"]);
        }
    }
}

#[test]
fn a_folder_is_tested_past_a_broken_scenario_and_reported_as_junit() {
    let folder = walker();
    std::fs::create_dir(folder.path("deep")).unwrap();
    folder.write("a.scenario.toml", "plan = ");
    let text = scenario(r#"expect = [{ name = "<a & \"b\">\u0001", state = 'planting' }]"#);
    folder.write("deep/b.scenario.toml", text.replace("walk.plan", "../walk.plan"));
    let ran = folder.run(&["test", ".", "--junit", "out.xml"]);
    assert!(ran.stdout.ends_with("1 passed, 2 failed\n"), "{}", ran.stdout);
    ran.refused(&["a.scenario.toml:1:", "b.scenario.toml:4:"]);
    let xml = String::from_utf8(folder.read("out.xml")).unwrap();
    for part in [
        r#"<testsuites name="poseplan" tests="3" failures="1" errors="1">"#,
        r#"<error type="Syntax""#,
        "name=\"&#60;a &#38; &#34;b&#34;&#62;\u{fffd}\"><failure type=\"ExpectationFailed\"",
        r#"name="no unexpected diagnostic"></testcase>"#,
    ] {
        assert!(xml.contains(part), "no `{part}` in {xml}");
    }
}

#[test]
fn the_demo_meets_its_own_expectations() {
    let result = Folder::with_demo().json(&["test", "attack.scenario.toml"]);
    assert_eq!((&result["passed"], &result["failed"]), (&3.into(), &0.into()));
}

#[test]
fn a_bone_that_the_target_drops_fails_its_test_and_stops_no_run() {
    let folder = Folder::with_demo();
    folder.run(&["run", "attack.scenario.toml", "--target", "server"]).succeeded();
    let ran = folder.run(&["test", "attack.scenario.toml", "--target", "server"]);
    assert!(ran.stdout.ends_with("2 passed, 1 failed\n"), "{}", ran.stdout);
    ran.refused(&["does not pose that bone"]);
}

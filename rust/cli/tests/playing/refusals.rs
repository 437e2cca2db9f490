//! Bad input exits with 1 and says why. A wrong call exits with 2.

use crate::support::Folder;

#[test]
fn bad_animation_files_are_refused_by_code() {
    let folder = Folder::with_demo();
    let glb = folder.read("character.glb");
    folder.write("cut.glb", &glb[..glb.len() / 2]);
    folder.write("noise.fbx", [7; 300]);
    folder.run(&["inspect", "cut.glb"]).refused(&["cut.glb", "CorruptFile", "help:"]);
    folder.run(&["inspect", "noise.fbx"]).refused(&["CorruptFile"]);
    folder.run(&["inspect", "absent.bvh"]).refused(&["FileUnreadable"]);
    folder.run(&["sample", "character.glb", "--time", "0"]).refused(&["AmbiguousClip", "`Idle`"]);
    folder
        .run(&["sample", "character.glb", "--clip", "Atack", "--time", "0"])
        .refused(&["UnknownClip", "`Attack`?"]);
    folder.run(&["sample", "character.glb", "--clip-index", "99", "--time", "0"]).refused(&["UnknownClip"]);
}

#[test]
fn check_reports_every_problem_with_its_line_and_the_nearest_name() {
    let folder = Folder::with_demo();
    let plan = "skeleton = 'character.glb'
params = { swing = 0.0 }
clips = { run = { file = 'character.glb', name = 'Run' } }
masks = { upper = { spien_01 = 1.0 } }
[[layers]]
name = 'legs'
weight = 'swng'
source = { clip = 'rnu' }";
    folder.write("bad.toml", plan);
    folder.run(&["check", "bad.toml"]).refused(&[
        "bad.toml:4:21: error[UnknownBone]",
        "`spine_01`?",
        "bad.toml:7:10: error[UnknownParameter]",
        "`swing`?",
        "bad.toml:8:19: error[UnknownClip]",
        "`run`?",
    ]);
}

#[test]
fn explain_refuses_a_frame_or_bone_that_is_not_there() {
    let folder = Folder::with_demo();
    folder.run(&["explain", "hero.scenario.toml", "--frame", "120"]).refused(&["no frame 120"]);
    folder
        .run(&["explain", "hero.scenario.toml", "--frame", "0", "--bone", "hand_x"])
        .refused(&["UnknownBone"]);
}

#[test]
fn wrong_calls_exit_with_2() {
    let calls: [&[&str]; 5] = [
        &["dance"],
        &["sample", "a.glb", "--time", "NaN"],
        &["run", "a.toml", "--threads", "0"],
        &["run", "a.toml", "--simd", "mmx"],
        &["bench", "a.toml", "--characters", "0"],
    ];
    for call in calls {
        assert_eq!(Folder::new().run(call).status, Some(2), "{call:?}");
    }
}

#[test]
fn cook_never_replaces_a_file_that_it_read() {
    let folder = Folder::with_demo();
    let cook = |arguments: &[&str]| folder.run(&[&["cook", "--no-cache"], arguments].concat());
    cook(&["hero.plan.toml", "--clip", "run", "-o", "run.cooked"]).succeeded();
    folder.write("shared.toml", "skeleton = 'character.glb'\nclips = { run = { cooked = 'run.cooked' } }");
    folder.write("keys.bin", [0; 4]);
    let buffers = r#""buffers": [{ "uri": "keys.bin", "byteLength": 4 }]"#;
    folder.write("box.gltf", format!(r#"{{ "asset": {{ "version": "2.0" }}, "nodes": [{{}}], {buffers} }}"#));
    folder.write("box.toml", "skeleton = 'box.gltf'");
    for (plan, input) in [("shared.toml", "run.cooked"), ("box.toml", "keys.bin")] {
        let before = folder.read(input);
        cook(&[plan, "-o", input]).refused(&["WouldOverwriteSource"]);
        assert_eq!(folder.read(input), before);
    }
}

//! `--assets`, and what a document that came from Unreal says of its clip.

use crate::support::{Folder, position};
use serde_json::{Value, json};

const RUN: &str = "exported/Game/Hero/Run.clip.json";
const PLAN: &str = "skeleton = { asset = '/Game/Hero/Run' }
[clips]
run = { file = { asset = '/Game/Hero/Run.Run' }, sampled_by = 'engine' }
[[layers]]
name = 'legs'
source = { clip = 'run' }
";

/// The demo's run, exported with `settings` before its events.
fn exported(settings: &str) -> Folder {
    let folder = Folder::with_demo();
    std::fs::create_dir_all(folder.path("exported/Game/Hero")).unwrap();
    folder.run(&["import", "character.glb", "--clip", "Run", "-o", RUN]).succeeded();
    let text = String::from_utf8(folder.read(RUN)).unwrap();
    folder.write(RUN, text.replace("\"events\"", &format!("{settings} \"events\"")));
    folder.write("a.plan.toml", PLAN);
    folder.write("a.toml", "plan = 'a.plan.toml'\nfps = 10\nframes = 12");
    folder
}

#[test]
fn every_command_finds_assets_in_the_folder_and_says_so_without_it() {
    let folder = exported("");
    for call in [
        "check a.plan.toml",
        "run a.toml",
        "explain a.toml --frame 1",
        "bench a.plan.toml --characters 1 --frames 1",
        "cook a.plan.toml --no-cache -o a.cooked",
        "verify a.cooked",
        "cook /Game/Hero/Run --no-cache -o run.cooked",
        "verify run.cooked --source /Game/Hero/Run",
        "inspect /Game/Hero/Run.Run",
        "sample /Game/Hero/Run --time 0",
        "import /Game/Hero/Run -o copy.clip.json",
        "compat character.glb /Game/Hero/Run",
        "profile /Game/Hero/Run character.glb -o a.profile.toml",
        "retarget /Game/Hero/Run character.glb --profile a.profile.toml",
        "edit /Game/Hero/Run --add-event step@0",
    ] {
        let arguments: Vec<&str> = call.split(' ').collect();
        folder.run(&arguments).refused(&["AssetUnavailable", "no `--assets` folder"]);
        folder
            .run(&[&arguments[..], &["--assets", "."]].concat())
            .refused(&["has not been exported", "Run.clip.json"]);
        folder.run(&[&["--assets", "exported"], &arguments[..]].concat()).succeeded();
    }
    folder.write("hero.plan.toml", PLAN);
    folder.write("hero.scenario.toml", "plan = 'hero.plan.toml'\nframes = 120");
    folder.run(&["demo", "-o", ".", "--assets", "exported"]).succeeded();
}

#[test]
fn a_name_cannot_lead_out_of_the_folder() {
    let folder = exported("");
    folder.write("a.plan.toml", PLAN.replace("/Game/Hero/Run.Run", "/../exported/Game/Hero/Run"));
    folder
        .run(&["check", "a.plan.toml", "--assets", "exported"])
        .refused(&["a.plan.toml:3", "not the name of an asset"]);
}

#[test]
fn a_plan_inherits_loop_and_notifies_and_an_engine_sampled_clip_is_baked() {
    let folder = exported(
        r#""loop": true, "notifies": [{"name": "trail", "time": 0.25, "duration": 0.2}, {"name": "step", "time": 0.15}],"#,
    );
    let frames = folder.json_lines(&["run", "a.toml", "--assets", "exported"]);
    let with = |list: &str, name: &str| -> Vec<usize> {
        let has = |frame: &Value| {
            frame[list].as_array().is_some_and(|list| list.iter().any(|each| each["name"] == name))
        };
        (0..frames.len()).filter(|&frame| has(&frames[frame])).collect()
    };
    // The clip lasts 22 frames at 30 a second.
    assert_eq!(
        [with("events", "step"), with("notifies", "step"), with("events", "trail")],
        [vec![2, 9], vec![2, 9], vec![]]
    );
    assert_eq!(with("notifies", "trail"), [3, 4, 5, 10, 11]);
    assert_eq!(
        frames[4]["notifies"],
        json!([{ "name": "trail", "layer": "legs", "time": 0.25, "duration": 0.2, "weight": 1.0 }])
    );
    assert!(frames[0].get("notifies").is_none());
    let source = folder.json(&[
        "sample",
        "character.glb",
        "--clip",
        "Run",
        "--time",
        &(1.0 - 22.0 / 30.0).to_string(),
    ]);
    assert!(position(&frames[10], "foot_l").distance(position(&source, "foot_l")) < 0.1);
}

#[test]
fn the_new_keys_survive_an_edit_and_a_reimport_and_reach_a_lone_cook() {
    let folder = exported(
        r#""loop": true, "additive": "mesh", "notifies": [{"name": "b", "time": 0.5, "duration": 0.125}, {"name": "a", "time": 0}],"#,
    );
    folder.run(&["edit", RUN, "--add-marker", "left@0"]).succeeded();
    folder.run(&["import", "character.glb", "--clip", "Run", "-o", RUN]).succeeded();
    let clip = &folder.json(&["inspect", RUN])["clips"][0];
    let notifies = json!([{ "name": "b", "time": 0.5, "duration": 0.125 }, { "name": "a", "time": 0.0, "duration": 0.0 }]);
    assert_eq!(
        [&clip["loop"], &clip["additive"], &clip["notifies"]],
        [&json!(true), &json!("mesh"), &notifies]
    );

    folder.run(&["cook", RUN, "--no-cache", "-o", "run.cooked"]).succeeded();
    folder.run(&["verify", "run.cooked"]).succeeded();
    let played = |clip: &str| {
        let layers = "[[layers]]\nname = 'a'\nstage = 'additive'\nsource = { clip = 'run' }";
        folder
            .write("a.plan.toml", format!("skeleton = 'character.glb'\nclips.run = {{ {clip} }}\n{layers}"));
        position(&folder.json_lines(&["run", "a.toml"])[9], "foot_l")
    };
    let spelt_out =
        played("file = 'character.glb', name = 'Run', loop = true, additive = 'mesh', base = 'reference'");
    for inherited in [played("cooked = 'run.cooked'"), played(&format!("file = '{RUN}'"))] {
        assert!(inherited.distance(spelt_out) < 1e-3, "{inherited} {spelt_out}");
    }
}

#[test]
fn a_documented_additive_is_measured_from_its_own_rest_pose() {
    let folder = exported(r#""additive": "local","#);
    let played = || {
        let layers = "[[layers]]\nname = 'a'\nstage = 'additive'\nsource = { clip = 'run' }";
        folder
            .write("a.plan.toml", format!("skeleton = 'character.glb'\nclips.run.file = '{RUN}'\n{layers}"));
        position(&folder.json_lines(&["run", "a.toml"])[3], "head")
    };
    let (before, mut document) = (played(), serde_json::from_slice::<Value>(&folder.read(RUN)).unwrap());
    // The same deltas, on a skeleton whose root stands elsewhere.
    document["skeleton"]["signature"] = Value::Null;
    document["skeleton"]["bones"][0]["translation"] = json!([50, 0, 0]);
    let channels = document["clips"][0]["channels"].as_array_mut().unwrap();
    channels.retain(|channel| channel["bone"] != "root");
    channels.push(
        json!({ "bone": "root", "part": "translation", "interpolation": "step", "keys": [[0, 50, 0, 0]] }),
    );
    folder.write(RUN, document.to_string());
    assert!(played().distance(before) < 1e-3);
}

#[test]
fn faults_in_the_new_keys_are_named() {
    let folder = exported("SETTINGS");
    let text = String::from_utf8(folder.read(RUN)).unwrap();
    for (settings, cause) in [
        (r#""loop": 1,"#, "true or false"),
        (r#""additive": "world","#, "`local` or `mesh`"),
        (r#""notifies": [{"name": "a", "time": 0.5, "duration": 0.5}],"#, "can last from 0 to 0.2333 s"),
        (r#""notifies": [{"name": "a", "time": 0.5, "duration": -0.1}],"#, "not -0.1"),
        (r#""notifies": [{"name": "a", "time": 5}],"#, "outside the clip"),
    ] {
        folder.write(RUN, text.replace("SETTINGS", settings));
        folder.run(&["inspect", RUN]).refused(&[cause]);
    }
}

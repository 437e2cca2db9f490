//! Files that format 1 wrote: the demo plan, and one clip cooked alone that is bound late.
//!
//! NEVER REGENERATE anything in `format-1/`. Games have shipped such files, so every later version must play them.
//! If a test here fails, mend the loader. A new format gets a folder of its own beside this one.

use crate::shell::Shell;
use poseplan::glam::Vec3;
use poseplan::{Manifest, Plan, Target};
use serde_json::Value;

const PLAN: &[u8] = include_bytes!("format-1/hero.cooked");
const CLIP: &[u8] = include_bytes!("format-1/slash.cooked");

#[test]
fn the_format_1_files_have_never_been_regenerated() {
    let hashes = [PLAN, CLIP]
        .map(|file| Manifest::read(file).unwrap())
        .map(|manifest| (manifest.format, manifest.content_hash));
    let expected = [
        "a310dad9e70e830f8a93d06f01396e31bd67fcc857db2989b40ad6121377000c",
        "9f84f2b619f666a56020a906515462af3095b8521258707f7f46cacec7e9dc17",
    ];
    assert_eq!(
        hashes,
        expected.map(|hash| (1, hash.to_owned())),
        "restore the files, and mend the loader instead"
    );
}

#[test]
fn the_format_1_files_still_play_as_they_did() {
    assert_eq!(Plan::load_for(PLAN, Target::Client).unwrap().skeleton().bones().len(), 64);
    let shell = Shell::new();
    shell.write("out/hero.cooked", PLAN);
    shell.write("out/slash.cooked", CLIP);
    shell.write("out/hero.scenario.toml", include_str!("format-1/hero.scenario.toml"));
    let printed = shell.ok("run out/hero.scenario.toml --json").stdout;
    let frames: Vec<Value> = printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();

    let rows: Vec<Vec<&str>> =
        include_str!("format-1/positions.txt").lines().skip(1).map(|row| row.split(' ').collect()).collect();
    assert_eq!(rows.len(), 48);
    for row in rows {
        let [frame, bone, x, y, z] = row[..] else { panic!("{row:?}") };
        let found = &frames[frame.parse::<usize>().unwrap()]["bones"][bone]["position"];
        let found: Vec3 = serde_json::from_value(found.clone()).unwrap();
        let expected = Vec3::from([x, y, z].map(|part| part.parse().unwrap()));
        assert!(
            found.distance(expected) < 0.005,
            "frame {frame}: {bone} is at {found}, and was at {expected}"
        );
    }
    let fires = |frame: &Value, name: &str| {
        frame["events"].as_array().unwrap().iter().any(|event| event["name"] == name)
    };
    assert_eq!(
        ["slash", "strike"].map(|name| frames.iter().position(|frame| fires(frame, name))),
        [Some(16), Some(69)]
    );
}

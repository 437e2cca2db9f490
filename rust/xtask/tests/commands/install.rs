//! `install`.

use crate::scratch::{PACKAGE, Scratch};
use std::fs;

const DESCRIPTOR: &str = "Game/Plugins/PosePlan/PosePlan.uplugin";
const COMMAND: &str = "Game/Plugins/PosePlan/Tools/Linux/poseplan";

#[test]
fn companions_are_installed_beside_the_plugin_when_asked_for_and_then_kept_current() {
    let scratch = Scratch::new();
    scratch.succeed("install Game");
    assert!(scratch.has(DESCRIPTOR) && !scratch.has("Game/Plugins/PosePlanUAF"));
    scratch.succeed("install Game --uaf");
    let rules = "Game/Plugins/PosePlanUAF/Source/PosePlanUAF/PosePlanUAF.Build.cs";
    fs::remove_file(scratch.path(rules)).unwrap();
    scratch.succeed("install Game");
    assert!(scratch.has(rules) && !scratch.has("Game/Plugins/PosePlanTests"));
}

#[test]
fn what_is_not_a_project_or_a_package_is_refused() {
    let scratch = Scratch::new();
    scratch.fail("install UE", "holds no .uproject");
    scratch.fail("install Nowhere", "cannot open the folder Nowhere");
    scratch.fail("install Game --from UE", "was not made by `cargo xtask package`");
    assert!(!scratch.has("UE/Plugins") && !scratch.has("Game/Plugins") && !scratch.has("calls.txt"));
}

#[test]
fn an_update_keeps_the_users_files_and_the_dates_of_unchanged_ones() {
    let mut scratch = Scratch::new();
    scratch.succeed("install Game");
    scratch.write("Game/Plugins/PosePlan/Content/Mine.uasset", "mine");
    // As version control may check it out.
    scratch.write(DESCRIPTOR, &scratch.read(DESCRIPTOR).replace('\n', "\r\n"));
    let before = fs::metadata(scratch.path(DESCRIPTOR)).unwrap().modified().unwrap();
    scratch.bridge = "second";
    scratch.succeed("install Game");
    assert_eq!(scratch.read(COMMAND), "second\n");
    assert_eq!(scratch.read("Game/Plugins/PosePlan/Content/Mine.uasset"), "mine");
    assert_eq!(fs::metadata(scratch.path(DESCRIPTOR)).unwrap().modified().unwrap(), before);
}

#[test]
fn an_edited_or_foreign_file_stops_everything() {
    let mut scratch = Scratch::new();
    scratch.write("Game/Plugins/PosePlanUAF/PosePlanUAF.uplugin", "foreign");
    scratch.fail("install Game --uaf", "PosePlanUAF.uplugin");
    assert!(!scratch.has(DESCRIPTOR));
    fs::remove_dir_all(scratch.path("Game/Plugins")).unwrap();

    scratch.succeed("install Game");
    scratch.write(DESCRIPTOR, "edited");
    scratch.bridge = "second";
    scratch.fail("install Game", "PosePlan.uplugin");
    assert_eq!((scratch.read(DESCRIPTOR), scratch.read(COMMAND)), ("edited".into(), "first\n".into()));
}

#[test]
fn a_file_that_the_plugin_has_dropped_goes_but_another_platforms_stays() {
    let scratch = Scratch::new();
    scratch.succeed("package --target x86_64-pc-windows-msvc --out Older");
    scratch.write("Older/Source/Old/Old.cpp", "old");
    let record = scratch.read("Older/PosePlan.files.json").replacen('{', r#"{"Source/Old/Old.cpp": "","#, 1);
    scratch.write("Older/PosePlan.files.json", &record);
    scratch.succeed("install Game --from Older");
    assert!(scratch.has("Game/Plugins/PosePlan/Source/Old/Old.cpp"));

    scratch.succeed("install Game");
    assert!(!scratch.has("Game/Plugins/PosePlan/Source/Old"));
    assert!(scratch.has("Game/Plugins/PosePlan/Tools/Win64/poseplan.exe") && scratch.has(COMMAND));
}

#[test]
fn a_damaged_record_is_refused() {
    let scratch = Scratch::new();
    scratch.succeed("install Game");
    let install = format!("install Game --from {PACKAGE}");
    for (record, words) in [("{", "is damaged"), (r#"{"../../Game.uproject": ""}"#, "outside its folder")] {
        scratch.write("Game/Plugins/PosePlan/PosePlan.files.json", record);
        scratch.fail(&install, words);
    }
    assert!(scratch.has("Game/Game.uproject"));
}

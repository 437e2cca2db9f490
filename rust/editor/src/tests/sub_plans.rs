//! Plan assets as sub-plans, and the watch on sub-plan files.

use super::*;
use crate::text_files::have_files_changed;
use poseplan_import::Files;
use std::fs;

fn including(source: &str) -> String {
    format!("skeleton.asset = '{SKELETON}'\n[[layers]]\nname = 'top'\nsource = {source}\n")
}

fn wanted(build: &Build) -> Vec<String> {
    build.fragment_assets().into_iter().map(|asset| String::from_utf8(asset.name).unwrap()).collect()
}

#[test]
fn an_asset_finds_files_from_its_own_source_file_in_the_editor_and_in_the_command() {
    let folder = tempfile::tempdir().unwrap();
    let text = including("{ linked = { name = 'weapon', plans = { rifle.asset = '/Game/Rifle' } } }");
    let mut build = build_of(&text, &[("/Game/Swing", &baked(&settings(), swing))]);
    assert_eq!(wanted(&build), ["/Game/Rifle"]);

    fs::write(folder.path().join("arms.plan.toml"), including("{ plan.asset = '/Game/Arms' }")).unwrap();
    let file = folder.path().join("rifle.plan.toml").display().to_string();
    build.add_plan(b"/Game/Rifle", file.as_bytes(), including("{ plan = 'arms.plan.toml' }").as_bytes());
    assert_eq!(wanted(&build), ["/Game/Arms"]);
    build.add_plan(b"/Game/Arms", b"", swing_plan("").as_bytes());
    assert!(wanted(&build).is_empty());

    let in_editor = Plan::load(&compile(&mut build, Target::Editor).0).unwrap();
    let (top, place) = (folder.path().join("top.plan.toml"), folder.path().join("exported"));
    assert_eq!(build.export_documents(place.to_str().unwrap().as_bytes(), &mut Vec::new()), Status::Ok);
    fs::write(&top, &text).unwrap();
    let in_command = Files::new(Some(place)).compile(&top, poseplan::Target::Editor).unwrap().plan;
    for plan in [in_editor, in_command] {
        assert_eq!(plan.clips()[0].name(), "Arms/swing");
        assert_near(&play(&plan, 0.3).0, &swing(0.3));
    }
}

#[test]
fn mistakes_point_at_their_lines() {
    let refusal = |source: &str, give: &dyn Fn(&mut Build)| {
        let mut build = build_of(&including(source), &[]);
        give(&mut build);
        assert!(wanted(&build).is_empty());
        texts(&compile(&mut build, Target::Editor).1)
    };
    let named = "{ plan.asset = '/Game/Part' }";
    let part = |source: &'static str| {
        move |build: &mut Build| build.add_plan(b"/Game/Part", b"", including(source).as_bytes())
    };
    let missing = |build: &mut Build| build.add_failure(b"/Game/Part", b"there is no such asset");
    for (found, place, cause) in [
        (refusal(named, &missing), "test.plan.toml:4:", "there is no such asset"),
        (
            refusal(named, &|build| build.add_blend_profiles(b"/Game/Part", &[], &[])),
            "toml:4:",
            "is not a plan",
        ),
        (refusal(named, &part(named)), "/Game/Part:4:", "PlanCycle"),
        (refusal(named, &part("{ clip = 'none' }")), "/Game/Part:4:", "UnknownClip"),
        (refusal(named, &part("{ plan = 'a.toml' }")), "/Game/Part:4:", "no source file"),
        (refusal("{ plan.asset = 3 }", &|_| {}), "toml:4:", "TypeMismatch"),
    ] {
        assert!(found.contains(place) && found.contains(cause), "{cause}: {found}");
    }
}

#[test]
fn a_stamp_notices_a_file_that_comes_changes_or_goes() {
    let folder = tempfile::tempdir().unwrap();
    let (file, text) = (folder.path().join("legs.plan.toml"), including("{ plan = 'legs.plan.toml' }"));
    let stamp = || {
        let build = new_build(b"top.plan.toml", folder.path().to_str().unwrap().as_bytes(), text.as_bytes());
        build.assets();
        build.file_stamp()
    };
    let without = stamp();
    assert!(!have_files_changed(&without) && !have_files_changed(&[]));
    fs::write(&file, "format = 1\n").unwrap();
    assert!(have_files_changed(&without));

    let with = stamp();
    fs::write(&file, "format = 1\r\n").unwrap();
    assert!(!have_files_changed(&with));
    fs::write(&file, "format = 2\n").unwrap();
    assert!(have_files_changed(&with));
    fs::remove_file(&file).unwrap();
    assert!(have_files_changed(&with));
}

//! Assets, the cache, problems and export.

use super::*;
use poseplan::def::{BoneKeys, ClipDef, Definition};
use poseplan::host::Library;
use poseplan_import::Files;

fn first_clip(artifact: &[u8]) -> ClipDef {
    Definition::from_artifact(artifact, poseplan::ArtifactKind::Plan, None).unwrap().1.clips.remove(0)
}

#[test]
fn assets_are_listed_once_even_from_text_that_does_not_parse() {
    let text = "\u{feff}skeleton.asset = '/Game/Rig'\nwhat is this\n[clips]\n\
                z = { file = { asset = '/Game/Z' }, lop = 3 }\n\
                on_disk = { file = 'a.glb' }\n\
                a = { file.asset = \"/Script/Engine.AnimSequence'/Game/A.B'\" }\n\
                [clips.again]\nsampled_by = 'engine'\nfile = { asset = '/Game/Z' }\n";
    let assets = new_build(b"", b"", text.as_bytes()).assets();
    let found: Vec<_> =
        assets.iter().map(|each| (&each.object_path[..], each.is_clip, each.is_engine_sampled)).collect();
    assert_eq!(
        found,
        [(&b"/Game/Rig.Rig"[..], false, false), (b"/Game/Z.Z", true, true), (b"/Game/A.B", true, false)]
    );
    assert_eq!(assets[1].name, b"/Game/Z");
}

#[test]
fn two_plans_compress_one_clip_once_and_hold_it_once() {
    let documents = [("/Game/Swing", &baked(&settings(), swing)[..])];
    let mut first = build_of(&swing_plan(""), &documents);
    let wanted = first.wanted_entries(Target::Client);
    let (first_artifact, made) = (compile(&mut first, Target::Client).0, first.take_new_entries());
    assert_eq!((wanted.len(), made.len(), &wanted[0].key), (1, 1, &made[0].key));
    assert!(first.take_new_entries().is_empty());
    assert_ne!(first.wanted_entries(Target::Server)[0].key, made[0].key);

    let text = swing_plan("loop = true\nevents = [{ name = 'step', time = 0.5 }]").replace("swing", "other");
    let mut second = build_of(&text, &documents);
    assert_eq!(second.wanted_entries(Target::Client)[0].key, made[0].key);
    second.add_entry(&made[0].key, &made[0].bytes);
    let second_artifact = compile(&mut second, Target::Client).0;
    assert!(second.take_new_entries().is_empty());

    let library = Library::default();
    let (_first, bytes) = (library.load(&first_artifact).unwrap(), library.clip_bytes());
    let (_second, bytes_with_both) = (library.load(&second_artifact).unwrap(), library.clip_bytes());
    assert!(bytes > 0 && bytes_with_both == bytes);
}

#[test]
fn damage_at_either_level_is_noticed() {
    let document = baked(&settings(), swing);
    let mut build = build_of(&swing_plan(""), &[("/Game/Swing", &document)]);
    let digit = document.iter().rposition(|byte| *byte == b'3').unwrap();
    let changed = [&document[..digit], b"4", &document[digit + 1..]].concat();
    for damaged in [&changed[..], &document[..40], &[]] {
        assert_eq!(build.add_document(b"/Game/Swing", damaged), Status::InvalidValue);
    }
    let (sound, entry) = (compile(&mut build, Target::Client).0, build.take_new_entries().remove(0));
    build.add_entry(&entry.key, &entry.bytes[1..]);
    assert!(compile(&mut build, Target::Client).0 == sound);
    assert!(build.take_new_entries()[0].bytes == entry.bytes);
}

#[test]
fn an_engine_sampled_clip_keeps_all_but_its_keys() {
    let moving = SequenceSettings { has_root_motion: true, ..settings() };
    let document = finish(start(&moving, &[mark("hit", 0.5, 0.0), mark("trail", 0.1, 0.2)]), swing).unwrap();
    let build = |keys| build_of(&swing_plan(keys), &[("/Game/Swing", &document)]);
    assert!(build("sampled_by = 'engine'").wanted_entries(Target::Client).is_empty());
    let [hosted, own] =
        ["sampled_by = 'engine'", ""].map(|keys| first_clip(&compile(&mut build(keys), Target::Client).0));
    assert_eq!((&hosted.keys.bones, hosted.keys.curves[0].0.as_str()), (&BoneKeys::Hosted, "blink"));
    assert!(own.keys.bones != BoneKeys::Hosted && own.keys.root_track.is_some());
    assert_eq!((&hosted.header, hosted.keys.root_track), (&own.header, own.keys.root_track));
    assert_eq!(
        (own.header.notifies.len(), own.header.events.len(), own.header.events[0].name.as_str()),
        (2, 1, "hit")
    );
}

#[test]
fn only_a_clip_that_the_plan_leaves_alone_stands_for_its_asset() {
    let document = baked(&SequenceSettings { additive: ffi::Additive::Local, ..settings() }, swing);
    for (keys, changed_by) in [
        ("", None),
        ("loop = true\ntolerance = 1\nadditive = 'local'\nroot_motion = false", None),
        ("curves.jaw = [[0, 1]]", Some("curves")),
        ("additive = 'mesh'", Some("additive")),
        ("additive = false", Some("additive")),
        ("additive = 'local'\nbase = 'first_frame'", Some("base")),
    ] {
        let compiled = |sampler: &str| {
            let text = swing_plan(&format!("{keys}\nsampled_by = '{sampler}'")) + "on_mismatch = 'demote'";
            compile(&mut build_of(&text, &[("/Game/Swing", &document)]), Target::Editor)
        };
        let link = first_clip(&compiled("poseplan").0).header.asset.unwrap();
        assert_eq!((link.name.as_str(), link.is_verbatim), ("/Game/Swing", changed_by.is_none()), "{keys}");
        let (artifact, problems) = compiled("engine");
        assert_eq!(artifact.is_empty(), changed_by.is_some(), "{keys}");
        assert!(changed_by.is_none_or(|key| texts(&problems).contains(&format!("`{key}` here changes it"))));
    }
}

#[test]
fn problems_are_placed_on_the_line_that_names_the_asset() {
    let mut build = build_of(&swing_plan("lop = true"), &[]);
    build.add_failure(b"/Game/Swing", b"it is a texture");
    build.add_move(SKELETON.as_bytes(), b"/Game/New/Rig");
    let (artifact, problems) = compile(&mut build, Target::Client);
    let found: Vec<_> =
        problems.iter().map(|each| (each.is_error, &each.code[..], each.line, each.column)).collect();
    assert_eq!(
        found,
        [(false, &b"AssetMoved"[..], 1, 12), (true, b"InvalidAsset", 4, 8), (true, b"UnknownKey", 5, 1)]
    );
    assert_eq!(problems[1].message, b"`/Game/Swing` cannot be used: it is a texture");
    assert!(problems[2].message.ends_with(b"did you mean `loop`?") && problems[2].file == b"test.plan.toml");
    assert!(artifact.is_empty() && build.wanted_entries(Target::Client).is_empty());
    assert!(texts(&compile(&mut new_build(b"", b"", b"\xff"), Target::Client).1).contains("not UTF-8"));
    assert!(texts(&compile(&mut build, Target { repr: 9 }).1).contains("no target 9"));
}

#[test]
fn exported_documents_compile_to_the_same_bytes_and_can_be_named_as_files() {
    let (folder, text) = (tempfile::tempdir().unwrap(), swing_plan(""));
    let (path, plan_file) =
        (folder.path().to_str().unwrap().as_bytes(), folder.path().join("test.plan.toml"));
    let mut build = build_of(
        &text,
        &[("/Game/Swing", &finish(start(&settings(), &[mark("hit", 0.5, 0.1)]), swing).unwrap())],
    );
    assert_eq!(build.export_documents(path, &mut Vec::new()), Status::Ok);
    std::fs::write(&plan_file, &text).unwrap();
    let outside =
        Files::new(Some(folder.path().to_owned())).compile(&plan_file, poseplan::Target::Client).unwrap();
    assert!(outside.artifact == compile(&mut build, Target::Client).0);

    let files = text
        .replace("{ asset = '/", "'")
        .replace("' }\n", ".clip.json'\n")
        .replace("'swing.clip.json'", "'swing' }");
    let artifact = compile(&mut new_build(b"", path, files.as_bytes()), Target::Editor).0;
    assert_near(&play(&Plan::load(&artifact).unwrap(), 0.3).0, &swing(0.3));
    assert!(
        texts(&compile(&mut new_build(b"", b"", files.as_bytes()), Target::Editor).1)
            .contains("no source file")
    );
}

#[test]
fn export_goes_on_past_an_asset_that_fails_and_stays_in_its_folder() {
    let (folder, mut problems) = (tempfile::tempdir().unwrap(), Vec::new());
    let text = swing_plan("[clips.out]\nfile.asset = '/../Out'");
    let (build, into) =
        (build_of(&text, &[("/../Out", &baked(&settings(), swing))]), folder.path().join("assets"));
    assert_eq!(
        build.export_documents(into.to_str().unwrap().as_bytes(), &mut problems),
        Status::InvalidValue
    );
    assert!(
        texts(&problems).contains("`/Game/Swing` cannot be used")
            && texts(&problems).contains("`/../Out` is not the name")
    );
    assert!(into.join("Game/Rig.clip.json").is_file() && folder.path().read_dir().unwrap().count() == 1);
}

//! `import`, `edit`, `inspect` and `compat`, through the binary.

use crate::support::{FIXTURE, assert_refused, json, poseplan};
use serde_json::json;
use std::fs;
use tempfile::TempDir;

const DOC: &str = "walk.clip.json";
const WALK: &str = "HIERARCHY
ROOT hips { OFFSET 0 90 0 CHANNELS 1 Zposition
  JOINT spine { OFFSET 0 20 0 CHANNELS 1 Xrotation JOINT head { OFFSET 0 40 0 CHANNELS 0 } } }
MOTION
Frames: 2
Frame Time: 0.5
0 0
70 30
";

fn imported() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("walk.bvh"), WALK).unwrap();
    assert_eq!(json(folder.path(), &["import", "walk.bvh", "-o", DOC])["revision"], 1);
    folder
}

fn edit(flags: &str) -> Vec<&str> {
    ["edit", DOC].into_iter().chain(flags.split_whitespace()).collect()
}

#[test]
fn a_document_samples_and_plays_as_its_file_does() {
    let folder = imported();
    let at = folder.path();
    let results = ["walk.bvh", DOC].map(|file| {
        let plan = format!(
            "format = 1\nskeleton = '{file}'\n[clips]\nwalk = {{ file = '{file}' }}\n\
             [[layers]]\nname = 'body'\nsource = {{ clip = 'walk' }}"
        );
        fs::write(at.join("a.plan.toml"), plan).unwrap();
        fs::write(at.join("a.scenario.toml"), "plan = 'a.plan.toml'\nfps = 10.0\nframes = 4").unwrap();
        let played = poseplan(at, &["run", "a.scenario.toml", "--json"]);
        assert!(played.status.success());
        (json(at, &["sample", file, "--time", "0.2"]), played.stdout)
    });
    assert_eq!(results[0], results[1]);

    let text = fs::read_to_string(at.join(DOC)).unwrap();
    fs::write(at.join(DOC), text.replace("animated", "orbit")).unwrap();
    assert_refused(at, &["run", "a.scenario.toml"], "UnsupportedRootPolicy");
    assert_eq!(json(at, &["compat", DOC, "walk.bvh"])["code"], "UnsupportedRootPolicy");
    json(at, &edit("--add-event step@0.1"));
    assert_eq!(json(at, &["inspect", DOC])["root_policy"], "orbit");
}

#[test]
fn every_edit_shows_in_inspect_and_can_be_undone() {
    let folder = imported();
    let at = folder.path();
    let before = json(at, &edit(""));
    let additions = "--add-event step@0.4 --add-event step@0.1 --add-marker left@0 --add-curve grip=0:0,0.5:1 \
         --add-requirement /Game/Step --add-virtual-bone look=hips,head --root-policy locked --rename stroll";
    assert_eq!(json(at, &edit(additions))["revision"], 2);
    assert_eq!(json(at, &edit(additions))["changed"], false);
    let shown = json(at, &["inspect", DOC]);
    let clip = &shown["clips"][0];
    assert_eq!(
        json!([shown["revision"], shown["root_policy"], clip["name"]]),
        json!([2, "locked", "stroll"])
    );
    assert_eq!(shown["virtual_bones"], json!([{ "name": "look", "source": "hips", "target": "head" }]));
    assert_eq!(clip["events"], json!([{ "name": "step", "time": 0.1 }, { "name": "step", "time": 0.4 }]));
    assert_eq!(json!([clip["markers"][0]["name"], clip["requires"]]), json!(["left", ["/Game/Step"]]));
    assert_ne!(shown["contract_hash"], json(at, &["inspect", "walk.bvh"])["contract_hash"]);
    assert_eq!(json(at, &["sample", DOC, "--time", "0.25"])["curves"]["grip"], 0.5);
    let text = String::from_utf8(poseplan(at, &["inspect", DOC]).stdout).unwrap();
    assert!(
        ["revision 2", "locked", "step@0.400", "left@0.000"].iter().all(|part| text.contains(part)),
        "{text}"
    );

    json(at, &edit("--remove-event step@0.1"));
    assert_eq!(json(at, &["inspect", DOC])["clips"][0]["events"], json!([{ "name": "step", "time": 0.4 }]));
    let removals = "--remove-event step --remove-marker left --remove-curve grip --remove-requirement /Game/Step \
         --remove-virtual-bone look --root-policy animated --rename walk";
    let after = json(at, &edit(removals));
    assert_eq!((&after["revision"], &after["content_hash"]), (&json!(4), &before["content_hash"]));
}

#[test]
fn a_refused_command_leaves_the_folder_as_it_was() {
    let folder = imported();
    let at = folder.path();
    fs::write(at.join("cut.bvh"), &WALK[..60]).unwrap();
    let contents = || (fs::read(at.join(DOC)).unwrap(), fs::read_dir(at).unwrap().count());
    let before = contents();
    for (flags, code) in [
        ("--add-event late@9", "InvalidValue"),
        ("--remove-marker left", "NothingToRemove"),
        ("--remove-curve grip", "NothingToRemove"),
        ("--add-curve grip=1:0,0:1", "InvalidValue"),
        ("--add-curve grip=0:0 --add-curve grip=0:1", "DuplicateName"),
        ("--add-virtual-bone look=hips,tail", "UnknownBone"),
        ("--root-policy orbit", "UnsupportedRootPolicy"),
        ("--clip run", "UnknownClip"),
    ] {
        assert_refused(at, &edit(&format!("--add-event sound@0.1 {flags}")), code);
    }
    assert_eq!(poseplan(at, &edit("--add-event step@nan")).status.code(), Some(2));
    assert_refused(at, &["import", "cut.bvh", "-o", DOC], "CorruptFile");
    assert_refused(at, &["import", "walk.bvh", "--clip", "run", "-o", "run.clip.json"], "UnknownClip");
    assert_refused(at, &["import", "walk.bvh", "-o", "cut.bvh"], "NotADocument");
    assert_refused(at, &["edit", "walk.bvh", "--rename", "run"], "NotADocument");
    let mut permissions = fs::metadata(at.join(DOC)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(at.join(DOC), permissions).unwrap();
    assert_refused(at, &edit("--rename run"), "FileUnwritable");
    assert_eq!(contents(), before);
}

#[test]
fn a_document_that_cannot_be_read_is_never_overwritten() {
    let folder = imported();
    let later = FIXTURE.replacen("\"format\": 1", "\"format\": 2", 1);
    fs::write(folder.path().join(DOC), &later).unwrap();
    assert_refused(folder.path(), &["import", "walk.bvh", "-o", DOC], "UnsupportedFormat");
    assert_eq!(fs::read_to_string(folder.path().join(DOC)).unwrap(), later);
}

#[test]
fn importing_a_changed_file_keeps_the_events() {
    let folder = imported();
    let at = folder.path();
    json(at, &edit("--add-event step@0.25"));
    assert_eq!(json(at, &["import", "walk.bvh", "-o", DOC])["changed"], false);
    fs::write(at.join("walk.bvh"), WALK.replace("70", "80")).unwrap();
    assert_eq!(json(at, &["import", "walk.bvh", "-o", DOC])["revision"], 3);
    let clip = &json(at, &["inspect", DOC])["clips"][0];
    assert_eq!(json!([clip["root_distance"], clip["events"][0]["name"]]), json!([80.0, "step"]));
}

#[cfg(unix)]
#[test]
fn edits_made_at_once_all_land() {
    let folder = imported();
    let at = folder.path();
    std::thread::scope(|scope| {
        for index in 0..8 {
            scope.spawn(move || json(at, &edit(&format!("--add-event e{index}@0.1"))));
        }
    });
    let shown = json(at, &["inspect", DOC]);
    assert_eq!((&shown["revision"], shown["clips"][0]["events"].as_array().unwrap().len()), (&json!(9), 8));
}

#[test]
fn compat_prints_every_level_and_succeeds() {
    let folder = imported();
    let at = folder.path();
    fs::write(at.join("tall.bvh"), WALK.replace("0 40 0", "0 45 0")).unwrap();
    let text = fs::read_to_string(at.join(DOC)).unwrap().replace("true", "false");
    let unsigned: String = text.lines().filter(|line| !line.contains("signature")).collect();
    fs::write(at.join("bare.clip.json"), unsigned).unwrap();
    let compat = |arguments: &[&str]| {
        let result = json(at, &[&["compat"], arguments].concat());
        json!([result["level"], result["code"], result["bones"], result["warnings"][0]["code"]])
    };
    assert_eq!(
        compat(&[DOC, "walk.bvh", "--require-rest-pose"]),
        json!(["RestPoseVerified", null, [], null])
    );
    assert_eq!(compat(&[DOC, "tall.bvh"]), json!(["Incompatible", "RestPoseMismatch", ["head"], null]));
    assert_eq!(
        compat(&["bare.clip.json", DOC]),
        json!(["HierarchyOnly", "HierarchyOnly", [], "HierarchyOnly"])
    );
    assert_eq!(
        compat(&["bare.clip.json", DOC, "--require-rest-pose"]),
        json!(["Incompatible", "RestPoseUnavailable", [], null])
    );
    let text = String::from_utf8(poseplan(at, &["compat", DOC, "tall.bvh"]).stdout).unwrap();
    assert!(["Incompatible", "RestPoseMismatch", "head"].iter().all(|part| text.contains(part)), "{text}");
    assert_refused(at, &["compat", DOC, "absent.fbx"], "FileUnreadable");
}

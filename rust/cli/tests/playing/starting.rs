//! `poseplan new`.

use crate::support::Folder;
use poseplan_test_data::data_dir;
use serde_json::json;

const PLAN: &str = "character.plan.toml";

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name)).unwrap()
}

#[test]
fn real_clip_sets_give_plans_that_pass_check() {
    let Some(data) = data_dir() else { return };
    let cases: [(&str, &[(&str, &str)]); 3] = [
        (
            "kaykit",
            &[
                ("idle", "\"Idle\" }"),
                ("walk_forward", "\"Walking_A\", root_motion = false }"),
                ("walk_back", "\"Walking_Backwards\", root_motion = false }"),
                ("jog_left", "\"Running_Strafe_Left\", root_motion = false }"),
                ("jump_fall", "\"Jump_Idle\" }"),
                ("thigh_r", "\"upperleg.r\""),
            ],
        ),
        (
            "quaternius-ual",
            &[
                ("idle", "\"Idle_Loop\" }"),
                ("jog_forward", "\"Jog_Fwd_Loop\", root_motion = false }"),
                ("crouch_forward", "\"Crouch_Fwd_Loop\", root_motion = false }"),
                ("aim_up", "\"Pistol_Aim_Up\", base = { clip = \"aim_centre\" }"),
                ("spine_02", "\"DEF-spine.002\""),
            ],
        ),
        (
            "ozz-pab",
            &[
                ("idle", "crackhead.fbx"),
                ("walk_forward", "root_motion = { from = \"Hips\", straight = true }"),
                ("foot_l", "\"LeftFoot\""),
                ("hand_l", "\"Lefthand\""),
            ],
        ),
    ];
    for (set, expected) in cases {
        let folder = Folder::new();
        let made = folder.json(&["new", data.join(set).to_str().unwrap()]);
        let (plan, checked) = (text(&folder, PLAN), folder.json(&["check", PLAN]));
        for (key, part) in expected {
            let is_it = |line: &str| line.starts_with(&format!("{key} = ")) && line.contains(part);
            assert!(plan.lines().any(is_it), "no `{key}` with `{part}` in:\n{plan}");
        }
        assert_eq!(made["notes"], checked["notes"]);
        assert!(checked["notes"].to_string().contains("jog_pivot_forward"), "{}", checked["notes"]);
    }
}

#[test]
fn paths_lead_from_the_plan_and_nothing_is_overwritten_unasked() {
    let folder = Folder::with_demo();
    std::fs::create_dir(folder.path("plans")).unwrap();
    folder.write("broken.fbx", "not an animation");
    let call = ["new", ".", "-o", "plans/a.plan.toml"];
    let ran = folder.run(&call).succeeded();
    assert!(ran.stderr.contains("broken.fbx") && ran.stdout.contains("wrote plans/a.plan.toml"));
    let plan = text(&folder, "plans/a.plan.toml");
    assert!(plan.contains("#   { file = \"../character.glb\", name = \"Attack\" }\n"), "{plan}");

    folder.write("plans/a.plan.toml", "mine");
    folder.run(&call).refused(&["--force"]);
    assert_eq!(text(&folder, "plans/a.plan.toml"), "mine");
    assert_eq!(folder.json(&[&call[..], &["--force"]].concat())["ok"], json!(true));
    assert_eq!(text(&folder, "plans/a.plan.toml"), plan);
}

#[test]
fn what_cannot_make_a_plan_is_refused_with_the_cause() {
    let folder = Folder::new();
    folder.run(&["new", "."]).refused(&["no animation clip"]);
    folder.run(&["new", "absent.glb"]).refused(&["FileUnreadable"]);
    folder.run(&["new", ".", "-o", "hero.glb"]).refused(&["`.toml`"]);
    assert!(!folder.path(PLAN).exists());

    let Some(data) = data_dir() else { return };
    let fox = data.join("khronos/Fox.glb");
    folder.run(&["new", fox.to_str().unwrap()]).refused(&["UnknownBone", "`[bones]`"]);
    assert!(text(&folder, PLAN).contains("# foot_l = \"\""), "it is left to be filled in");
}

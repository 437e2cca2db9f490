//! `poseplan profile` and `poseplan retarget`.

use crate::rigs::edited;
use crate::support::Folder;

const DRAFT: [&str; 5] = ["profile", "character.glb", "character.glb", "-o", "p.toml"];
const TRY: [&str; 7] =
    ["retarget", "character.glb", "character.glb", "--profile", "p.toml", "--clip", "Walk"];

#[test]
fn a_draft_replaces_nothing_unless_forced() {
    let folder = Folder::with_demo();
    folder.write("p.toml", "reviewed");
    folder.run(&DRAFT).refused(&["FileUnwritable", "--force"]);
    assert_eq!(folder.read("p.toml"), b"reviewed");
    assert_eq!(folder.json(&[&DRAFT[..], &["--force"]].concat())["complete"], true);
    assert!(String::from_utf8(folder.read("p.toml")).unwrap().contains("\"calf_l\" = \"calf_l\""));
    folder
        .run(&["profile", "character.glb", "character.glb", "-o", "character.glb", "--force"])
        .refused(&["`.toml`"]);
}

#[test]
fn a_reviewer_gets_figures_and_a_picture_even_of_a_refused_result() {
    let folder = Folder::with_demo();
    folder.run(&TRY).refused(&["FileUnreadable", "p.toml"]);
    folder.run(&DRAFT).succeeded();
    let figures = folder.json(&TRY);
    assert_eq!((figures["scale"].as_f64(), figures["contacts"].as_u64()), (Some(1.0), Some(2)));
    folder.run(&TRY[..5]).refused(&["AmbiguousClip"]);
    folder.run(&[&TRY[..], &["--picture", "character.glb"]].concat()).refused(&["`.png`"]);

    let text = String::from_utf8(folder.read("p.toml")).unwrap();
    folder.write("p.toml", edited(&text, &[("[corrections]", "[corrections]\nupperarm_l = [0, 80, 0]\n")]));
    let ran = folder.run(&[&TRY[..], &["--picture", "walk.png"]].concat());
    assert!(ran.stdout.contains("limb_angle"));
    ran.refused(&["RetargetQualityMissed", "p.toml", "allows 45"]);
    assert!(tiny_skia::Pixmap::decode_png(&folder.read("walk.png")).unwrap().height() > 1000);
}

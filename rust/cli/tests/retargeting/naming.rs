//! What a draft makes of each convention's names.

use crate::rigs::{MIXAMO, Naming, RIGIFY, UNREAL, demo, person, retarget, sided, with_bones};
use poseplan::{Bone, Transform};
use poseplan_compiler::Code;
use poseplan_compiler::retarget::{Profile, draft};

const RIGS: [(&str, &Naming); 7] = [
    ("", &UNREAL),
    ("", &MIXAMO),
    ("mixamorig:", &MIXAMO),
    ("scene:mixamorig7:", &MIXAMO),
    ("mixamorig", &MIXAMO),
    ("", &RIGIFY),
    ("DEF-", &RIGIFY),
];

fn parts(prefix: &str, naming: &Naming) -> Vec<String> {
    let middle =
        [naming.hips, naming.spine[naming.spine.len() - 1], naming.neck, naming.head].map(str::to_owned);
    let limbs =
        (0..2).flat_map(|side| naming.arm.iter().chain(&naming.leg).map(move |name| sided(name, side)));
    middle.into_iter().chain(limbs).map(|name| format!("{prefix}{name}")).collect()
}

#[test]
fn every_convention_maps_onto_every_other_and_plays() {
    for (prefix, naming) in RIGS {
        let mut source = person(prefix, naming);
        source.clips = vec![retarget(&demo(), "Walk", &source, &[]).unwrap().clip];
        for (target_prefix, target_naming) in RIGS {
            let target = person(target_prefix, target_naming);
            let text = draft(&source, &target);
            for (to, from) in parts(target_prefix, target_naming).iter().zip(parts(prefix, naming)) {
                assert!(text.contains(&format!("\n\"{to}\" = \"{from}\"\n")), "{to} = {from} in {text}");
            }
            assert!(retarget(&source, "Walk", &target, &[]).unwrap().quality.contacts >= 2);
        }
    }
}

#[test]
fn spines_of_different_counts_pair_by_height() {
    let (three, five) = (person("", &MIXAMO), person("", &UNREAL));
    let pairs = |text: String| {
        text.lines()
            .filter(|line| line.to_lowercase().starts_with("\"spine"))
            .collect::<Vec<_>>()
            .join(" ")
            .replace('"', "")
    };
    assert_eq!(
        pairs(draft(&three, &five)),
        "spine_01 = Spine spine_02 = Spine spine_03 = Spine1 spine_04 = Spine2 spine_05 = Spine2"
    );
    assert_eq!(pairs(draft(&five, &three)), "Spine = spine_01 Spine1 = spine_03 Spine2 = spine_05");
}

#[test]
fn helpers_are_listed_in_comments_and_keep_their_rest() {
    let helpers = [("ik_foot_l", "root"), ("thigh_twist_01_l", "thigh_l"), ("odd \"name\"\n\\", "head")];
    let plain = person("", &UNREAL);
    let target = with_bones(&plain, |bones| {
        let helper = |(name, parent): (&str, &str)| Bone {
            name: name.into(),
            parent: plain.skeleton.find(parent).ok(),
            rest: Transform::IDENTITY,
        };
        bones.extend(helpers.map(helper));
    });
    let (text, result) = (draft(&demo(), &target), retarget(&demo(), "Run", &target, &[]).unwrap());
    for (name, _) in helpers {
        assert!(text.lines().any(|line| line.starts_with("#  ") && line.contains(&name[..3])), "{name}");
        assert_eq!(result.clip.bones[target.skeleton.find(name).unwrap().get()], Default::default());
    }
}

#[test]
fn unknown_names_give_a_draft_that_is_refused_until_filled_in() {
    let target = with_bones(&demo(), |bones| bones.iter_mut().for_each(|bone| bone.name = "joint".into()));
    let text = draft(&demo(), &target);
    assert!(text.contains("No two legs were found by name in the target") && text.contains("\"joint#7\""));
    let codes: Vec<Code> =
        Profile::read("p.toml", &text).unwrap_err().0.iter().map(|problem| problem.code).collect();
    assert_eq!(codes, [Code::MissingKey; 3]);
}

#[test]
fn any_real_file_can_be_drafted_and_tried() {
    let Some(data) = poseplan_test_data::data_dir() else { return };
    let (demo, mut played) = (demo(), 0);
    for file in
        poseplan_test_data::animation_files(&data).iter().filter(|file| !file.starts_with(data.join("accad")))
    {
        let Ok(target) = poseplan_import::import_file(file) else { continue };
        match retarget(&demo, "Walk", &target, &[]) {
            Ok(_) => played += 1,
            // A file saved in mid-stride may well miss a threshold.
            Err(_) if !target.rest_is_trusted => {}
            Err(refusal) => assert_eq!(refusal.0[0].code, Code::MissingKey, "{file:?}: {refusal}"),
        }
    }
    assert!(played >= 15, "{played}");
}

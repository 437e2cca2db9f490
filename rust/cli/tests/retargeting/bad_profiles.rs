//! Profiles that are wrong in themselves, or for the files that they are given.

use crate::rigs::{MIXAMO, UNREAL, clip, demo, edited, person, retarget, with_bones};
use poseplan::glam::{Quat, Vec3};
use poseplan_compiler::retarget::{Profile, draft};
use poseplan_compiler::{Code, SourceDocument};

#[test]
fn each_mistake_has_its_code_and_line() {
    let target = with_bones(&person("", &MIXAMO), |bones| {
        bones.push(poseplan::Bone { name: "prop".into(), ..bones[2].clone() })
    });
    let text = draft(&demo(), &target);
    let mistakes = [
        ("format = 1", "format = 2", Code::UnsupportedFormat, "reads up to 1"),
        ("format = 1", "format = = 1", Code::Syntax, ""),
        ("scale = \"leg_length\"", "scale = 0", Code::InvalidValue, "`scale` must be from"),
        ("scale = \"leg_length\"", "scale = nan", Code::InvalidValue, "NaN"),
        ("scale = \"leg_length\"", "scale = \"hieght\"", Code::InvalidValue, "did you mean `height`"),
        ("plant = true", "plnat = true", Code::UnknownKey, "did you mean `plant`"),
        ("foot_height = 2.0", "foot_height = -1", Code::InvalidValue, "`foot_height`"),
        ("\"Neck\" = \"neck_01\"", "\"Neck\" = \"nek_01\"", Code::UnknownBone, "did you mean `neck_01`"),
        ("\"Neck\" = \"neck_01\"", "\"Nek\" = \"neck_01\"", Code::UnknownBone, "did you mean `Neck`"),
        ("\"Neck\" = \"neck_01\"", "\"Hips/Spine\" = \"neck_01\"", Code::DuplicateName, "given twice"),
        ("head = \"Head\"", "head = \"prop\"", Code::MissingKey, "needs a source"),
        ("[\"LeftUpLeg\", \"LeftLeg\",", "[\"LeftUpLeg\", \"RightLeg\",", Code::InvalidValue, "is not under"),
        ("[\"LeftArm\", \"LeftForeArm\",", "[\"LeftArm\",", Code::InvalidValue, "must list"),
        ("[corrections]", "corrections = 1", Code::UnknownKey, "`corrections`"),
        ("reference = \"rest\"", "reference = { clip = \"Run\" }", Code::MissingKey, "`time`"),
        ("hash = \"", "hash = \"x", Code::InvalidValue, "hexadecimal"),
    ];
    for (old, new, code, cause) in mistakes {
        let refusal = Profile::read("p.toml", &edited(&text, &[(old, new)])).map(drop).expect_err(new);
        let line = text[..text.find(old).unwrap()].matches('\n').count() + 1;
        let problem = &refusal.0[0];
        assert_eq!(
            (problem.code, problem.place.as_ref().unwrap().line),
            (code, Some(line)),
            "{new}: {refusal}"
        );
        assert!(problem.to_string().contains(cause), "{new}: {refusal}");
    }
    let two = edited(&text, &[("plant = true", "plant = 1"), ("= \"neck_01\"", "= \"nope\"")]);
    assert_eq!(Profile::read("p.toml", &two).unwrap_err().0.len(), 2);
    assert_eq!(Profile::read("p.toml", "").unwrap_err().0.len(), 3);
}

#[test]
fn a_pose_that_cannot_be_a_reference_is_refused() {
    let (source, target) = (demo(), person("", &MIXAMO));
    let refused = |text: &str, cause: &str| {
        let refusal =
            Profile::read("p.toml", text).unwrap().apply(&source, &source.clips[0], &target).unwrap_err();
        assert!(
            refusal.0[0].code == Code::RetargetPoseInvalid && refusal.0[0].message.contains(cause),
            "{refusal}"
        );
    };
    let text = draft(&source, &target);
    let swapped = |names: &[&str]| {
        names.iter().fold(text.clone(), |text, name| {
            let [left, right] = ["l", "r"].map(|side| format!("\" = \"{name}_{side}\""));
            edited(&text, &[(&left, "@"), (&right, &left), ("@", &right)])
        })
    };
    refused(&swapped(&["thigh", "calf", "foot", "ball"]), "left and right legs are swapped");
    refused(&swapped(&["upperarm", "lowerarm", "hand"]), "left arm is on the side of the right leg");
    refused(&format!("{text}[source.pose]\npelvis = [90, 0, 0]"), "does not stand upright");
    refused(&edited(&text, &[("reference = \"rest\"", "reference = { time = 60 }")]), "`Idle` ends at");
    let flat = with_bones(&target, |bones| bones[0].rest.scale = Vec3::ZERO);
    assert!(retarget(&source, "Run", &flat, &[]).unwrap_err().0[0].message.contains("no usable length"));
}

#[test]
fn other_skeletons_are_refused_and_noise_is_not() {
    let (source, target) = (demo(), person("", &MIXAMO));
    let profile = Profile::read("p.toml", &draft(&source, &target)).unwrap();
    let apply = |source: &SourceDocument, target| profile.apply(source, clip(source, "Run"), target);
    let noisy = |document: &SourceDocument| {
        with_bones(document, |bones| {
            for bone in bones {
                bone.rest.translation += 0.004;
                bone.rest.rotation *= Quat::from_rotation_x(1e-4);
            }
        })
    };
    let noisy_target = noisy(&target);
    assert_ne!(noisy_target.contract().hash(), target.contract().hash());
    assert_eq!(apply(&noisy(&source), &noisy_target).unwrap().warnings, []);

    let calf = source.skeleton.find("calf_l").unwrap().get();
    let longer = with_bones(&source, |bones| bones[calf].rest.translation *= 1.1);
    let mut untrusted = longer.clone();
    untrusted.rest_is_trusted = false;
    let reparented = with_bones(&source, |bones| bones[calf].parent = Some(poseplan::BoneIndex(0)));
    let turned = with_bones(&target, |bones| bones[3].rest.rotation = Quat::from_rotation_x(0.1));
    let (other, shorter) = (person("", &UNREAL), with_bones(&target, |bones| drop(bones.pop())));
    let pairs = [
        (&longer, &target, "another source", "another rest pose: `calf_l`"),
        (&untrusted, &target, "another source", "`thigh_l` has another length"),
        (&reparented, &target, "another source", "other parents: `calf_l`"),
        (&source, &turned, "another target", "another rest pose: `Spine1`"),
        (&source, &shorter, "another target", "lacks `RightToeBase`"),
        (&source, &other, "another target", ""),
    ];
    for (source, target, side, cause) in pairs {
        let problem = apply(source, target).unwrap_err().0.remove(0);
        assert_eq!(problem.code, Code::RetargetProfileMismatch);
        assert!(problem.message.contains(side) && problem.message.contains(cause), "{problem}");
    }
    let mut foreign = source.clips[0].clone();
    foreign.bones.pop();
    assert_eq!(profile.apply(&source, &foreign, &target).unwrap_err().0[0].code, Code::HierarchyMismatch);
}

#[test]
fn no_damaged_profile_panics_or_is_refused_without_a_reason() {
    let (source, target) = (demo(), person("", &MIXAMO));
    let text = draft(&source, &target);
    let lines: Vec<&str> = text.lines().collect();
    for (index, line) in lines.iter().enumerate() {
        let damaged = [
            String::new(),
            line.replace("Left", "Right"),
            line.replace("_l", "_r"),
            line.replace('1', "9"),
            line.replace("0.0", "1e9"),
        ];
        for new in damaged.iter().filter(|new| new != line) {
            let text = [&lines[..index], &[new.as_str()], &lines[index + 1..]].concat().join("\n");
            match Profile::read("p.toml", &text)
                .and_then(|profile| profile.apply(&source, clip(&source, "Run"), &target))
            {
                Ok(result) => assert!(result.quality.foot_height <= 2.0, "{new}"),
                Err(refusal) => assert!(refusal.0.iter().any(|problem| problem.is_error()), "{new}"),
            }
        }
    }
}

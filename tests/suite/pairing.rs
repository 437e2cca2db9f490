//! Clips from one file on the skeleton of another.

use crate::puppet::{Puppet, clip, keys, layer, skeleton, skeleton_of, turn};
use crate::support::{compile_with, document};
use poseplan::glam::Vec3;
use poseplan::keys::BoneChannels;
use poseplan::{Bone, BoneIndex, Skeleton};
use poseplan_compiler::{Code, Problem, SourceDocument};

/// Its one clip puts each bone's Y at that bone's position in the file, counted from 1.
fn file(skeleton: Skeleton) -> SourceDocument {
    let mut take = clip(&skeleton, "take", |_| Default::default());
    for (index, channels) in take.bones.iter_mut().enumerate() {
        *channels = BoneChannels { translation: keys(&[Vec3::Y * (index + 1) as f32]), ..Default::default() };
    }
    document(skeleton, vec![take])
}

fn changed(change: impl FnOnce(&mut Vec<Bone>)) -> SourceDocument {
    let mut bones = skeleton().bones().to_vec();
    change(&mut bones);
    file(Skeleton::new(bones).unwrap())
}

/// A refusal for want of a retarget profile names, in its message, the finding that calls for one.
fn cause(problem: &Problem) -> Code {
    if problem.code != Code::RetargetProfileMissing {
        return problem.code;
    }
    *Code::ALL.iter().find(|code| problem.message.contains(code.name())).unwrap()
}

/// The problems' causes, and each bone's Y if the plan compiles.
fn pair(rig: Skeleton, take: SourceDocument, more: &str) -> (Vec<Code>, Option<Vec<f32>>) {
    let text =
        format!("skeleton = 'rig'\nclips.take.file = 'take'\n{more}\n{}", layer("a", "clip = 'take'", ""));
    let codes = |problems: &[Problem]| problems.iter().map(cause).collect();
    match compile_with(&text, [("rig", file(rig)), ("take", take)]) {
        Err(refusal) => (codes(&refusal.0), None),
        Ok(compiled) => {
            let heights =
                Puppet::of(&compiled.plan).locals().iter().map(|local| local.translation.y).collect();
            (codes(&compiled.warnings), Some(heights))
        }
    }
}

fn on_puppet(take: SourceDocument) -> (Vec<Code>, Option<Vec<f32>>) {
    pair(skeleton(), take, "")
}

fn in_order() -> Option<Vec<f32>> {
    Some(vec![1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0])
}

#[test]
fn the_same_parents_in_another_order_bind_by_name() {
    let take = changed(|bones| {
        bones.swap(2, 3);
        bones[4].parent = Some(BoneIndex(2));
    });
    assert_eq!(on_puppet(take), (vec![], Some(vec![1.0, 2.0, 4.0, 3.0, 5.0, 6.0, 7.0])));
}

#[test]
fn other_parents_are_refused_whether_or_not_the_rest_is_trusted() {
    for rest_is_trusted in [true, false] {
        let mut take = changed(|bones| bones[6].parent = Some(BoneIndex(4)));
        take.rest_is_trusted = rest_is_trusted;
        assert_eq!(on_puppet(take), (vec![Code::HierarchyMismatch], None));
    }
}

#[test]
fn another_rest_pose_is_refused_unless_it_is_untrusted() {
    let changes: [fn(&mut Vec<Bone>); 3] = [
        |bones| bones[5].rest.translation.x += 1.0,
        |bones| bones[5].rest.rotation = turn(1.0),
        |bones| bones[5].rest.scale.y = 1.01,
    ];
    for change in changes {
        assert_eq!(on_puppet(changed(change)), (vec![Code::RestPoseMismatch], None));
        let mut untrusted = changed(change);
        untrusted.rest_is_trusted = false;
        assert_eq!(on_puppet(untrusted), (vec![Code::HierarchyOnly], in_order()));
    }
}

#[test]
fn export_noise_is_the_same_rest_pose() {
    let take = changed(|bones| {
        bones[5].rest.translation.x += 0.001;
        bones[5].rest.rotation = -turn(0.001);
    });
    assert_eq!(on_puppet(take), (vec![], in_order()));
}

#[test]
fn bones_on_one_side_only_are_a_warning_and_keep_their_rest() {
    let take = changed(|bones| bones[2].name = "tail".into());
    assert_eq!(
        on_puppet(take),
        (
            vec![Code::BonesOnlyInTarget, Code::BonesOnlyInSource],
            Some(vec![1.0, 2.0, 0.0, 4.0, 5.0, 6.0, 7.0])
        )
    );
}

#[test]
fn a_clip_with_no_bone_in_common_is_refused() {
    let take = changed(|bones| bones.iter_mut().for_each(|bone| bone.name.insert_str(0, "rig:")));
    assert_eq!(on_puppet(take), (vec![Code::NoCommonBones], None));
}

fn two_hands(first: &str, second: &str, second_hand_parent: u16) -> Skeleton {
    let bones = [
        ("root", None),
        (first, Some(0)),
        (second, Some(0)),
        ("hand", Some(1)),
        ("hand", Some(second_hand_parent)),
    ];
    skeleton_of(&bones.map(|(name, parent)| (name, parent, Vec3::X * 30.0)))
}

#[test]
fn bones_of_one_name_bind_by_their_paths_or_not_at_all() {
    let rig = || two_hands("left", "right", 2);
    assert_eq!(
        pair(rig(), file(two_hands("right", "left", 2)), ""),
        (vec![], Some(vec![1.0, 3.0, 2.0, 5.0, 4.0]))
    );
    assert_eq!(pair(rig(), file(two_hands("left", "right", 1)), ""), (vec![Code::AmbiguousBoneName], None));
}

#[test]
fn a_plan_must_say_which_of_two_bones_of_one_name_it_means() {
    let rig = || two_hands("left", "right", 2);
    let write = |bone| {
        format!(
            "constraints = [{{ name = 'c', write_bone = {{ bone = '{bone}', translation = [0, 9, 0] }} }}]"
        )
    };
    assert_eq!(pair(rig(), file(rig()), &write("hand")), (vec![Code::DuplicateBoneName], None));
    for bone in ["right/hand", "hand#4"] {
        assert_eq!(pair(rig(), file(rig()), &write(bone)), (vec![], Some(vec![1.0, 2.0, 3.0, 4.0, 9.0])));
    }
}

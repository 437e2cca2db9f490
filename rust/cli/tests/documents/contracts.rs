//! Each rule of comparing two skeleton contracts, on small rigs.

use crate::support::{rig, with_rest};
use poseplan::contract::FindingKind::*;
use poseplan::contract::{
    Compatibility, Finding, FindingKind, Level, RootPolicy, SkeletonContract, VirtualBone,
};
use poseplan::glam::{Quat, Vec3};
use poseplan::{Skeleton, Transform};

const BODY: [&str; 5] = ["hips", "hips/spine", "hips/spine/head", "hips/leg", "hips/leg/foot"];

fn trusted(skeleton: &Skeleton) -> SkeletonContract {
    SkeletonContract::new(skeleton.clone(), true)
}

fn compare(source: &[&str], target: &[&str]) -> Compatibility {
    trusted(&rig(source)).compare(&trusted(&rig(target)))
}

pub fn summary(finding: &Finding) -> (FindingKind, Vec<&str>) {
    (finding.kind, finding.bones.iter().map(String::as_str).collect())
}

fn sources(result: &Compatibility) -> Vec<Option<u16>> {
    result.source_of.iter().map(|bone| bone.map(|bone| bone.0)).collect()
}

#[track_caller]
fn assert_plays(result: &Compatibility, level: Level, warnings: &[(FindingKind, Vec<&str>)]) {
    assert_eq!((result.level, &result.refusal), (level, &None));
    assert_eq!(result.warnings.iter().map(summary).collect::<Vec<_>>(), warnings);
}

#[track_caller]
fn assert_incompatible(result: &Compatibility, kind: FindingKind, bones: &[&str]) {
    assert_eq!(
        (result.level, result.refusal.as_ref().map(summary)),
        (Level::Incompatible, Some((kind, bones.to_vec())))
    );
}

#[test]
fn float_noise_changes_the_hash_but_not_the_verdict() {
    let noisy = with_rest(&rig(&BODY), "spine", |rest| {
        rest.translation.x += 0.04;
        (rest.rotation, rest.scale) = (-Quat::from_rotation_x(0.09f32.to_radians()), Vec3::splat(1.0009));
    });
    assert_ne!(trusted(&noisy).hash(), trusted(&rig(&BODY)).hash());
    assert_plays(&trusted(&noisy).compare(&trusted(&rig(&BODY))), Level::RestPoseVerified, &[]);
}

#[test]
fn a_rest_pose_just_past_any_tolerance_is_a_mismatch() {
    let changes: [fn(&mut Transform); 3] = [
        |rest| rest.translation.x += 0.06,
        |rest| rest.rotation = Quat::from_rotation_x(0.11f32.to_radians()),
        |rest| rest.scale.y = 1.0011,
    ];
    for change in changes {
        let other = trusted(&with_rest(&rig(&BODY), "leg", change));
        assert_incompatible(&other.compare(&trusted(&rig(&BODY))), RestPoseMismatch, &["leg"]);
        assert_incompatible(&trusted(&rig(&BODY)).compare(&other), RestPoseMismatch, &["leg"]);
    }
}

#[test]
fn the_tolerance_is_in_centimetres_whatever_the_parents_scale() {
    for (scale, shift, level) in [(100.0, 0.001, Level::Incompatible), (0.01, 1.0, Level::RestPoseVerified)] {
        let scaled = with_rest(&rig(&BODY), "hips", |rest| rest.scale = Vec3::splat(scale));
        let shifted = with_rest(&scaled, "head", |rest| rest.translation.y += shift);
        assert_eq!(trusted(&shifted).compare(&trusted(&scaled)).level, level);
    }
}

#[test]
fn only_the_root_may_stand_elsewhere() {
    let body = rig(&["hips", "hips/spine", "prop"]);
    let changed =
        |name, change: fn(&mut Transform)| trusted(&with_rest(&body, name, change)).compare(&trusted(&body));
    assert_plays(&changed("hips", |rest| rest.translation.x = 300.0), Level::RestPoseVerified, &[]);
    assert_incompatible(&changed("prop", |rest| rest.translation.x = 300.0), RestPoseMismatch, &["prop"]);
    assert_incompatible(
        &changed("hips", |rest| rest.rotation = Quat::from_rotation_x(1.0)),
        RestPoseMismatch,
        &["hips"],
    );
}

#[test]
fn an_untrusted_rest_pose_on_either_side_earns_hierarchy_only() {
    let posed = with_rest(&rig(&BODY), "leg", |rest| rest.rotation = Quat::from_rotation_x(1.0));
    let (posed, bound) = (SkeletonContract::new(posed, false), trusted(&rig(&BODY)));
    for result in [posed.compare(&bound), bound.compare(&posed), posed.compare(&posed)] {
        assert_plays(&result, Level::HierarchyOnly, &[(HierarchyOnly, vec![])]);
        assert_incompatible(&result.demanding_proof(true), RestPoseUnavailable, &[]);
    }
    assert_plays(&bound.compare(&bound).demanding_proof(true), Level::RestPoseVerified, &[]);
}

#[test]
fn bones_on_one_side_only_are_a_warning() {
    let lacking = compare(&BODY[..3], &BODY);
    assert_plays(&lacking, Level::RestPoseVerified, &[(BonesOnlyInTarget, vec!["leg", "foot"])]);
    assert_eq!(sources(&lacking), [Some(0), Some(1), Some(2), None, None]);
    assert_plays(&compare(&BODY, &BODY[..4]), Level::RestPoseVerified, &[(BonesOnlyInSource, vec!["foot"])]);
}

#[test]
fn the_order_of_bones_does_not_matter() {
    let result = compare(&[0, 3, 1, 4, 2].map(|index| BODY[index]), &BODY);
    assert_plays(&result, Level::RestPoseVerified, &[]);
    assert_eq!(sources(&result), [0, 2, 4, 1, 3].map(Some));
}

#[test]
fn other_parents_are_refused_whether_or_not_the_rest_is_trusted() {
    let moved = ["hips", "hips/spine", "hips/leg", "hips/leg/head", "hips/leg/foot"];
    let skipping = ["hips", "hips/head", "hips/leg", "hips/leg/foot"];
    for (paths, is_trusted) in [(&moved[..], true), (&moved, false), (&skipping, true), (&skipping, false)] {
        let result = SkeletonContract::new(rig(paths), is_trusted).compare(&trusted(&rig(&BODY)));
        assert_incompatible(&result, HierarchyMismatch, &["head"]);
    }
}

#[test]
fn a_name_that_one_bone_has_matches_under_another_path_with_a_warning() {
    let result = compare(&["armature", "armature/hips", "armature/hips/spine"], &BODY[..2]);
    let warnings = [(MatchedByName, vec!["hips"]), (BonesOnlyInSource, vec!["armature"])];
    assert_plays(&result, Level::RestPoseVerified, &warnings);
    assert_eq!(sources(&result), [Some(1), Some(2)]);
}

#[test]
fn a_match_by_name_is_refused_where_the_keys_would_be_in_another_space() {
    let under = rig(&["armature", "armature/hips", "armature/hips/spine"]);
    let turned = with_rest(&under, "armature", |rest| rest.rotation = Quat::from_rotation_x(1.5));
    assert_incompatible(&trusted(&turned).compare(&trusted(&rig(&BODY))), HierarchyMismatch, &["hips"]);
}

#[test]
fn a_shared_name_matches_by_path_or_not_at_all() {
    let hands = ["root", "root/l", "root/r", "root/l/hand", "root/r/hand"];
    let swapped = compare(&[0, 1, 2, 4, 3].map(|index| hands[index]), &hands);
    assert_plays(&swapped, Level::RestPoseVerified, &[]);
    assert_eq!(sources(&swapped), [0, 1, 2, 4, 3].map(Some));
    let single = ["root", "root/a", "root/a/hand"];
    assert_incompatible(&compare(&single, &hands), AmbiguousBoneName, &["hand#3", "hand#4"]);
    assert_incompatible(&compare(&hands, &single), AmbiguousBoneName, &["hand"]);
    let twins = ["root", "root/hand", "root/hand"];
    assert_incompatible(&compare(&twins, &twins[..2]), AmbiguousBoneName, &["hand"]);
}

#[test]
fn strangers_are_refused_even_if_they_share_a_root() {
    assert_incompatible(&compare(&["tail"], &BODY), NoCommonBones, &["tail"]);
    let other = ["hips", "hips/a", "hips/b", "hips/c", "hips/d"];
    assert_incompatible(&compare(&other, &BODY), NoCommonBones, &["a", "b", "c", "d"]);
}

#[test]
fn virtual_bones_of_one_name_must_join_the_same_bones() {
    let with_virtual = |paths: &[&str], target| {
        let mut contract = trusted(&rig(paths));
        let [source, target] = ["hips", target].map(|name| contract.skeleton.find(name).unwrap());
        contract.virtual_bones.push(VirtualBone { name: "aim".into(), source, target });
        contract
    };
    let (plain, aiming) = (trusted(&rig(&BODY)), with_virtual(&BODY, "head"));
    let reordered = with_virtual(&[0, 3, 1, 4, 2].map(|index| BODY[index]), "head");
    assert_plays(&reordered.compare(&aiming), Level::RestPoseVerified, &[]);
    assert_incompatible(&with_virtual(&BODY, "foot").compare(&aiming), VirtualBoneMismatch, &["aim"]);
    assert_plays(&plain.compare(&aiming), Level::RestPoseVerified, &[]);
    assert_plays(&aiming.compare(&plain), Level::RestPoseVerified, &[(BonesOnlyInSource, vec!["aim"])]);
    assert_ne!(plain.hash(), aiming.hash());
}

#[test]
fn known_root_policies_pair_freely_and_an_unknown_one_never() {
    let with_policy = |policy| {
        let mut contract = trusted(&rig(&BODY));
        contract.root_policy = policy;
        contract
    };
    let (locked, orbit) = (with_policy(RootPolicy::Locked), with_policy("orbit".to_owned().into()));
    assert_plays(&with_policy(RootPolicy::RootMotion).compare(&locked), Level::RestPoseVerified, &[]);
    for result in [orbit.compare(&locked), locked.compare(&orbit), orbit.compare(&orbit)] {
        assert_incompatible(&result, UnsupportedRootPolicy, &["orbit"]);
    }
}

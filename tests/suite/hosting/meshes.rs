//! Meshes with their own bones, order and proportions.

use super::*;
use crate::puppet::{assert_near, declare, layer, turn};
use poseplan::SimdLevel;
use poseplan::host::{AdditiveSpace, MeshError, Retargeting};

/// The elbow is 30 cm up its parent's Z, turned and doubled, where the skeleton's is 10 cm along X.
fn other_arm(retargeting: Retargeting) -> Vec<MeshBone> {
    let mut bones = mesh_bones();
    bones[5].rest = Transform { translation: Vec3::Z * 30.0, rotation: turn(40.0), scale: Vec3::splat(2.0) };
    bones[5].retargeting = retargeting;
    bones
}

/// What each mode makes of the elbow's (10, 10, 0), and of an additive's (0, 10, 0).
const MODES: [(Retargeting, [f32; 3], f32); 5] = [
    (Retargeting::Animation, [10.0, 10.0, 0.0], 10.0),
    (Retargeting::Skeleton, [0.0, 0.0, 30.0], 0.0),
    (Retargeting::AnimationScaled, [30.0, 30.0, 0.0], 30.0),
    (Retargeting::AnimationRelative, [0.0, 10.0, 30.0], 10.0),
    (Retargeting::OrientAndScale, [0.0, 30.0, 30.0], 10.0),
];

#[test]
fn each_retargeting_mode_moves_its_bone_and_no_other_at_every_simd_level() {
    for simd in SimdLevel::available() {
        for (mode, expected, _) in MODES {
            let mut puppet = Puppet::new(&[layer("base", "clip = 'ten'", "")]);
            puppet.workspace.set_simd(simd);
            let pose = puppet.on_mesh(&other_arm(mode), &[], &[]);
            let is_relative = mode == Retargeting::AnimationRelative;
            assert_near(pose.local("elbow").translation, expected.into());
            assert_near(pose.local("elbow").rotation, turn(if is_relative { 40.0 } else { 0.0 }));
            assert_near(pose.local("elbow").scale, Vec3::splat(if is_relative { 2.0 } else { 1.0 }));
            assert_near(pose.local("hand").translation, Vec3::new(10.0, 10.0, 0.0));
        }
    }
}

#[test]
fn a_relative_bone_adds_the_difference_of_the_rest_poses_in_its_own_frame() {
    let mut bones = mesh_bones();
    (bones[1].rest.rotation, bones[1].retargeting) = (turn(90.0), Retargeting::AnimationRelative);
    let mut puppet = Puppet::new(&[declare("lean", ""), layer("base", "clip = 'lean'", "")]);
    let leaning = Quat::from_rotation_x(90f32.to_radians());
    assert_near(puppet.on_mesh(&bones, &[], &[]).local("pelvis").rotation, leaning * turn(90.0));
}

#[test]
fn the_plans_additives_are_retargeted_and_the_engines_are_not() {
    for (mode, base, added) in MODES {
        let mut puppet = Puppet::new(&[
            layer("base", "clip = 'ten'", ""),
            layer("plus", "clip = 'plus_ten'", "stage = 'additive'"),
            layer("slot", "slot = 'Arms'", ""),
        ]);
        puppet.step_with(0.1, &[in_slot(SlotSource::Hosted(Some(AdditiveSpace::Local)), 0.0, 1.0)]);
        let deltas = vec![[NO_CHANGE[0], [0.0, 1.0, 0.0, 0.0], NO_CHANGE[2]]; 7];
        assert_near(puppet.on_mesh(&other_arm(mode), &[], &deltas).y("elbow"), base[1] + added + 1.0);
    }
}

#[test]
fn in_a_mixed_blend_only_keys_are_retargeted_and_the_gap_is_the_meshs_own_pose() {
    for (mode, retargeted, _) in MODES {
        let mut puppet = Puppet::new(&[
            layer("base", "clip = 'ten'", "weight = 0.5"),
            layer("graph", "input = true", "weight = 0.25"),
        ]);
        let expected =
            0.5 * Vec3::from(retargeted) + 0.25 * Vec3::new(10.0, 4.0, 0.0) + 0.25 * Vec3::Z * 30.0;
        assert_near(puppet.on_mesh(&other_arm(mode), &slid(4.0), &[]).local("elbow").translation, expected);
    }
}

#[test]
fn a_held_pose_is_retargeted_once() {
    let mut puppet = Puppet::new(&[layer("base", "clip = 'ten'", "weight = 'on'")]);
    puppet.step(0.1).set("on", 0.5).step(0.1);
    assert_near(puppet.on_mesh(&other_arm(Retargeting::AnimationScaled), &[], &[]).y("elbow"), 30.0);
}

#[test]
fn ik_reaches_with_the_meshs_own_arm() {
    let mut bones = mesh_bones();
    for bone in &mut bones[5..] {
        (bone.rest.translation, bone.retargeting) = (Vec3::X * 20.0, Retargeting::Skeleton);
    }
    let ik = "[[constraints]]\nname = 'ik'\ntwo_bone_ik = { tip = 'hand', target = 'grip', pole = 'pole' }\n";
    let mut puppet = Puppet::new(&[layer("base", "clip = 'zero'", ""), ik.into()]);
    let target = Vec3::new(25.0, 20.0, 120.0);
    puppet.set("grip", target).step(0.1);
    assert_near(puppet.on_mesh(&bones, &[], &[]).component("hand").translation, target);
}

fn bone(name: &str, parent: usize, x: f32) -> MeshBone {
    MeshBone::new(name, Some(parent), Transform::rigid(Vec3::X * x, Quat::IDENTITY))
}

#[test]
fn a_mesh_has_its_own_order_case_and_subset_and_its_other_bones_follow_the_input() {
    let root = mesh_bones().remove(0);
    let bones =
        [root, bone("PELVIS", 0, 0.0), bone("cape", 1, 7.0), bone("Spine", 1, 0.0), bone("leg", 1, 0.0)];
    let mut puppet = Puppet::new(&[
        layer("legs", "clip = 'ten'", "mask = 'lower'"),
        layer("arms", "clip = 'twenty'", "mask = 'upper'"),
    ]);
    let pose = puppet.on_mesh(&bones, &[], &[]);
    assert_near(pose.local("Spine").translation, Vec3::new(0.0, 20.0, 10.0));
    assert_near(pose.local("leg").translation, Vec3::new(0.0, 10.0, -50.0));
    assert_near(pose.local("cape").translation, Vec3::X * 7.0);
    assert_near(puppet.on_mesh(&bones, &slid(3.0)[..5], &[]).y("cape"), 3.0);
}

#[test]
fn a_virtual_bone_that_the_plan_lacks_stands_at_its_target() {
    let mut bones = mesh_bones();
    bones.push(bone("VB leg_hand", 2, 0.0));
    bones[7].target = Some(6);
    let mut puppet = Puppet::new(&[declare("twist", ""), layer("base", "clip = 'twist'", "")]);
    let follower = puppet.on_mesh(&bones, &[], &[]).local("VB leg_hand");
    assert_near(follower.translation, Vec3::new(0.0, 20.0, 70.0));
    assert_near(follower.rotation, turn(90.0));
}

#[test]
fn a_bone_under_another_parent_is_named_and_left_alone() {
    let mut bones = mesh_bones();
    bones[6].parent = Some(2);
    let mut puppet = Puppet::new(&[layer("base", "clip = 'ten'", "")]);
    assert_eq!(Mesh::new(&puppet.plan, &bones).unwrap().misplaced_bones(), [6]);
    assert_near(puppet.on_mesh(&bones, &[], &[]).y("hand"), 0.0);
}

#[test]
fn bad_meshes_are_refused() {
    let mut puppet = Puppet::new(&[]);
    let refusal = |change: fn(&mut MeshBone)| {
        let mut bones = mesh_bones();
        change(&mut bones[3]);
        Mesh::new(&puppet.plan, &bones).unwrap_err()
    };
    assert_eq!(refusal(|bone| bone.parent = Some(3)), MeshError::BadLink("spine".into()));
    assert_eq!(refusal(|bone| bone.target = Some(7)), MeshError::BadLink("spine".into()));
    assert_eq!(refusal(|bone| bone.rest.scale.x = f32::NAN), MeshError::BadRest("spine".into()));
    let foreign = Mesh::new(&Puppet::new(&[]).plan, &mesh_bones()).unwrap();
    assert!(puppet.character.evaluate_on(&foreign, &HostPoses::default(), &mut puppet.workspace).is_none());
}

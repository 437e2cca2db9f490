//! The constraints that need no ground.

use super::dummy::{LEGS, assert_within, constrained, dummy, off_and_on, text, try_compile};
use crate::puppet::{Puppet, assert_near, layer, turn};
use poseplan::glam::{Quat, Vec3, vec3};

fn arm(keys: &str) -> Puppet {
    let constraint =
        format!("[[constraints]]\nname = 'ik'\ntwo_bone_ik = {{ tip = 'hand', target = 'grip', {keys} }}");
    Puppet::new(&[layer("body", "clip = 'zero'", ""), constraint])
}

#[test]
fn softened_ik_eases_into_full_stretch() {
    // The arm is 20 long, so easing starts at 16.
    let (mut puppet, shoulder) = (arm("soften = 0.2"), Vec3::Z * 120.0);
    for (asked, reached) in
        [(10.0, 10.0), (16.0, 16.0), (20.0, 20.0 - 4.0 / std::f32::consts::E), (100.0, 20.0)]
    {
        puppet.set("grip", shoulder + Vec3::Y * asked).step(0.0);
        assert_near(puppet.position("hand"), shoulder + Vec3::Y * reached);
    }
}

#[test]
fn ik_turns_its_tip_in_component_space() {
    let mut puppet = arm("rotation = { axis = [0, 0, 1], degrees = 30 }");
    let hand = puppet.set("grip", vec3(5.0, 5.0, 110.0)).step(0.0).component("hand");
    assert_near(hand.translation, vec3(5.0, 5.0, 110.0));
    assert_near(hand.rotation, turn(30.0));
}

#[test]
fn rotating_the_root_turns_every_bone_about_the_origin() {
    let [before, after] = off_and_on(&mut constrained("walk", 0.2, "rotate_root = { degrees = 70 }"), |it| {
        it.component("hand_l")
    });
    assert_near(after.translation, turn(70.0) * before.translation);
    assert_near(after.rotation, turn(70.0) * before.rotation);
}

#[test]
fn orientation_warping_turns_the_legs_and_leaves_the_chest() {
    let warp = "orientation_warp = { degrees = 60, spine = ['spine_03', 'spine_01'] }";
    let read = |it: &mut Puppet| ["foot_l", "spine_02", "head"].map(|bone| it.component(bone));
    let [before, after] = off_and_on(&mut constrained("walk", 0.2, warp), read);
    assert_near(after[0].translation, turn(60.0) * before[0].translation);
    assert_near(after[1].rotation, turn(30.0) * before[1].rotation);
    assert_near(after[2].rotation, before[2].rotation);
}

#[test]
fn stride_warping_scales_where_the_toes_are_and_keeps_the_feet_level() {
    for (time, scale) in [(0.05, 1.25), (0.3, 0.6), (0.55, 1.2)] {
        let mut puppet = constrained("walk", time, &format!("stride_warp = {{ {LEGS}, scale = {scale} }}"));
        for toe in ["ball_l", "ball_r"] {
            let [before, after] = off_and_on(&mut puppet, |it| it.component(toe));
            assert_within(after.translation, before.translation * vec3(1.0, scale, 1.0), 0.01);
            assert_near(after.rotation, before.rotation);
        }
    }
}

/// The way that the head faces, which is +Y at rest.
fn gaze(puppet: &mut Puppet) -> Vec3 {
    let skeleton = puppet.plan.skeleton();
    let rest = skeleton.to_component(skeleton.rest_pose())[skeleton.find("head").unwrap().get()];
    puppet.component("head").rotation * rest.rotation.conjugate() * Vec3::Y
}

#[test]
fn an_aim_points_its_tip_at_the_target_and_shares_the_turn() {
    for chain in ["{ spine_03 = 1, head = 3 }", "{ spine_01 = 1, spine_03 = 1 }, tip = 'head'"] {
        let mut puppet = constrained("idle", 0.0, &format!("aim = {{ target = 'goal', chain = {chain} }}"));
        for goal in [vec3(200.0, 100.0, 250.0), vec3(-150.0, 20.0, 50.0), vec3(0.0, 1e5, 0.0)] {
            puppet.set("goal", goal).step(0.0);
            let to_goal = (goal - puppet.position("head")).normalize();
            assert_within(gaze(&mut puppet), to_goal, 1e-3);
        }
    }
    let mut puppet = constrained(
        "idle",
        0.0,
        "aim = { target = [1e6, 0, 0], max_degrees = 40, chain = { spine_03 = 1, head = 3 } }",
    );
    let [before, after] = off_and_on(&mut puppet, |it| (gaze(it), it.component("spine_03").rotation));
    assert!((before.0.angle_between(after.0).to_degrees() - 40.0).abs() < 0.01);
    assert!((before.1.angle_between(after.1).to_degrees() - 10.0).abs() < 0.05);
}

#[test]
fn a_bone_is_copied_in_either_space() {
    let mut puppet = constrained("attack", 0.3, "copy_bone = { from = 'hand_r', to = 'foot_l' }");
    assert_near(puppet.position("foot_l"), puppet.position("hand_r"));
    assert_near(puppet.component("foot_l").rotation, puppet.component("hand_r").rotation);
    let local = "copy_bone = { from = 'hand_r', to = 'foot_l', space = 'local', translation = false }";
    let mut puppet = constrained("attack", 0.3, local);
    let [before, after] = off_and_on(&mut puppet, |it| it.local("foot_l"));
    assert_near(after.translation, before.translation);
    assert_near(after.rotation, puppet.local("hand_r").rotation);
}

fn left_from_right(puppet: &mut Puppet) -> (Vec3, Quat) {
    let [left, right] = ["hand_l", "hand_r"].map(|hand| puppet.component(hand));
    let back = right.rotation.conjugate();
    (back * (left.translation - right.translation), back * left.rotation)
}

/// The right arm is swung out by `degrees` after the grip is noted.
fn holding(degrees: f32, keys: &str) -> Puppet {
    dummy(&format!(
        "[[layers]]\nname = 'body'
        source = {{ clip = 'attack', time = 0, virtual_bone = {{ name = 'grip', source = 'hand_r', target = 'hand_l' }} }}
        [[constraints]]\nname = 'swing'\nweight = 'on'
        write_bone = {{ bone = 'upperarm_r', space = 'component', mode = 'add', rotation = {{ axis = [0, 0, 1], degrees = {degrees} }} }}
        [[constraints]]\nname = 'hands'\nhand_ik = {{ main = 'hand_r', off = 'hand_l', grip = 'grip'{keys} }}"
    ))
}

#[test]
fn the_off_hand_keeps_its_grip_even_where_the_weapon_must_come_to_it() {
    for degrees in [-15.0, 10.0, -80.0, 80.0] {
        let [before, after] = off_and_on(&mut holding(degrees, ""), left_from_right);
        assert_within(after.0, before.0, 0.02);
        assert_near(after.1, before.1);
    }
}

#[test]
fn favouring_the_off_hand_moves_the_main_one() {
    let [before, after] =
        off_and_on(&mut holding(10.0, ", favour = 0"), |it| (it.position("hand_l"), left_from_right(it).0));
    assert_within(after.0, before.0, 0.01);
    assert_within(after.1, before.1, 0.01);
}

#[test]
fn a_virtual_bone_is_blended_in_its_sources_space() {
    let noted = |time| {
        format!(
            "{{ clip = 'attack', time = {time}, virtual_bone = {{ name = 'grip', source = 'hand_r', target = 'hand_l' }} }}"
        )
    };
    let mut puppet = dummy(&format!(
        "[[layers]]\nname = 'body'\nsource.blend = {{ from = {}, to = {}, weight = 'on' }}
        [[constraints]]\nname = 'copy'\ncopy_bone = {{ from = 'grip', to = 'hand_l' }}",
        noted(0.0),
        noted(0.4)
    ));
    let [from, to] = off_and_on(&mut puppet, |it| left_from_right(it).0);
    assert!(from.distance(to) > 10.0);
    assert_within(left_from_right(puppet.set("on", 0.25).step(0.0)).0, from.lerp(to, 0.25), 0.01);
}

#[test]
fn any_setting_leaves_the_pose_finite() {
    for constraint in [
        "aim = { target = 'goal', max_degrees = 'goal.x', chain = { spine_01 = 1, head = 1 } }".into(),
        "orientation_warp = { degrees = 'goal.x', spine = 'spine_01' }".into(),
        "two_bone_ik = { tip = 'hand_l', target = 'goal', pole = 'goal', soften = 'goal.y' }".into(),
        "hand_ik = { main = 'hand_r', off = 'hand_l', grip = 'head', favour = 'goal.x' }".into(),
        format!("stride_warp = {{ {LEGS}, along = 'goal', scale = 'goal.z' }}"),
    ] {
        let mut puppet = constrained("walk", 0.1, &constraint);
        for goal in [Vec3::ZERO, Vec3::splat(1e-30), Vec3::splat(-3e38), vec3(1e9, 0.5, 7.0)] {
            assert!(
                puppet.set("goal", goal).step(0.1).locals().iter().all(|it| it.is_finite()),
                "{constraint} at {goal}"
            );
        }
    }
}

#[test]
fn mistakes_are_refused_with_their_cause() {
    for (constraint, cause) in [
        ("aim = { target = 'goal', chain = { hand_l = 1, hand_r = 1 } }", "is not below"),
        ("aim = { target = 'goal', chain = {} }", "needs a bone"),
        ("aim = { target = 'goal', chain = { head = 1 }, axis = [0, 0, 0] }", "no direction"),
        ("orientation_warp = { degrees = 5 }", "`spine`"),
        ("stride_warp = { pelvis = 'head', feet = ['foot_l'] }", "does not hang from"),
        ("stride_warp = { pelvis = 'pelvis', feet = [] }", "1 to 4"),
        ("stride_warp = { pelvis = 'pelvis', feet = 'foot_l', limits = [2, 1] }", "least first"),
        (
            "foot_placement = { pelvis = 'pelvis', feet = 'foot_l', contacts = ['down', 'down'] }",
            "a curve for each",
        ),
        ("foot_placement = { pelvis = 'pelvis', feet = 'foot_l', contacts = 'dwn' }", "curve `dwn`"),
        ("hand_ik = { main = 'hand_r', off = 'hand_r', grip = 'head' }", "different arms"),
        ("copy_bone = { from = 'grip', to = 'head' }", "no bone `grip`"),
        ("virtual_bone = { name = 'head', source = 'root', target = 'head' }", "already has a bone"),
    ] {
        let refusal = try_compile(&text("idle", 0.0, constraint)).expect_err(constraint).to_string();
        assert!(refusal.contains(cause), "{constraint}: {refusal}");
    }
}

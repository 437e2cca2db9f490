//! Bone writes and two-bone IK, against answers worked out by hand.

use crate::puppet::{Puppet, assert_near, declare, layer, turn};
use poseplan::glam::Vec3;

const SHOULDER: Vec3 = Vec3::new(0.0, 0.0, 120.0);
const IK: &str = "[[constraints]]\nname = 'ik'\nweight = 'on'\ntwo_bone_ik = { tip = 'hand', target = 'grip', pole = 'pole' }\n";

fn write(keys: &str) -> String {
    format!("[[constraints]]\nname = 'write'\nweight = 'on'\nwrite_bone = {{ {keys} }}\n")
}

/// The elbow and the hand. Every position is relative to the shoulder.
fn reach(puppet: &mut Puppet, target: Vec3, pole: Vec3) -> [Vec3; 2] {
    puppet.set("grip", SHOULDER + target).set("pole", SHOULDER + pole).step(0.0);
    ["elbow", "hand"].map(|bone| puppet.position(bone) - SHOULDER)
}

#[test]
fn ik_puts_the_tip_on_the_target_and_the_elbow_toward_the_pole() {
    let [elbow, hand] = reach(&mut Puppet::new(&[IK.into()]), Vec3::Y * 12.0, Vec3::new(0.0, -5.0, -40.0));
    assert_near(elbow, Vec3::new(0.0, 6.0, -8.0));
    assert_near(hand, Vec3::Y * 12.0);
}

#[test]
fn ik_at_full_stretch_is_straight() {
    for target in [Vec3::X * 20.0, Vec3::new(0.0, 12.0, 16.0), Vec3::X * -20.0] {
        let [elbow, hand] = reach(&mut Puppet::new(&[IK.into()]), target, Vec3::Z * 50.0);
        assert_near(elbow, target / 2.0);
        assert_near(hand, target);
    }
}

#[test]
fn ik_straightens_toward_a_target_out_of_reach_and_never_stretches() {
    for distance in [20.01, 500.0, 1e9] {
        let mut puppet = Puppet::new(&[IK.into()]);
        let [elbow, hand] = reach(&mut puppet, Vec3::new(0.0, 0.6, -0.8) * distance, Vec3::Z * 50.0);
        assert_near(elbow, Vec3::new(0.0, 6.0, -8.0));
        assert_near(hand, Vec3::new(0.0, 12.0, -16.0));
        assert_eq!(puppet.local("hand").translation, Vec3::X * 10.0);
    }
}

#[test]
fn ik_folds_toward_a_target_that_is_too_near() {
    let mut puppet = Puppet::new(&[write("bone = 'hand', translation = [4, 0, 0]"), IK.into()]);
    let [elbow, hand] = reach(&mut puppet, Vec3::Y, Vec3::Z * 50.0);
    assert_near(elbow, Vec3::Y * 10.0);
    assert_near(hand, Vec3::Y * 6.0);
    assert_near(reach(&mut Puppet::new(&[IK.into()]), Vec3::ZERO, Vec3::Z * 50.0)[1], Vec3::ZERO);
}

#[test]
fn the_elbow_follows_a_pole_round_the_axis_and_is_stable_on_it() {
    let (mut puppet, target) = (Puppet::new(&[IK.into()]), Vec3::X * 15.0);
    for degrees in (0..=360).step_by(5) {
        let (sine, cosine) = (degrees as f32).to_radians().sin_cos();
        let side = Vec3::new(0.0, cosine, sine);
        let [elbow, hand] = reach(&mut puppet, target, side * 30.0);
        assert_near(elbow, Vec3::X * 7.5 + side * 43.75f32.sqrt());
        assert_near(hand, target);
    }
    let [first_elbow, _] = reach(&mut puppet, target, target);
    for along in [-30.0, 0.0, 7.5, 30.0] {
        let [elbow, hand] = reach(&mut puppet, target, Vec3::X * along);
        assert_near(elbow, first_elbow);
        assert_near(hand, target);
    }
}

#[test]
fn ik_at_half_weight_turns_half_way() {
    let mut puppet = Puppet::new(&[IK.into()]);
    reach(puppet.set("on", 0.5), Vec3::Y * 30.0, Vec3::Z);
    assert_near(puppet.local("shoulder").rotation, turn(45.0));
}

#[test]
fn a_write_before_ik_is_solved_around_and_one_after_it_wins() {
    let (longer, target) = (write("bone = 'hand', mode = 'add', translation = [5, 0, 0]"), Vec3::Y * 20.0);
    assert_near(reach(&mut Puppet::new(&[longer.clone(), IK.into()]), target, Vec3::Z)[1], target);
    assert_near(reach(&mut Puppet::new(&[IK.into(), longer]), target, Vec3::Z)[1], Vec3::Y * 25.0);
}

#[test]
fn a_write_is_in_the_space_that_it_names() {
    // The twist lays the arm along Y, with the elbow at 10 and the hand at 20.
    for (keys, weight, expected) in [
        ("", 1.0, Vec3::new(0.0, 13.0, 120.0)),
        (", mode = 'add'", 1.0, Vec3::new(0.0, 23.0, 120.0)),
        (", space = 'component'", 1.0, Vec3::new(3.0, 0.0, 0.0)),
        (", space = 'component'", 0.25, Vec3::new(0.75, 15.0, 90.0)),
        (", space = 'component', mode = 'add'", 7.0, Vec3::new(3.0, 20.0, 120.0)),
    ] {
        let write = write(&format!("bone = 'hand', translation = [3, 0, 0]{keys}"));
        let mut puppet =
            Puppet::new(&[declare("twist", "tolerance = 0"), layer("a", "clip = 'twist'", ""), write]);
        assert_near(puppet.set("on", weight).step(0.0).position("hand"), expected);
    }
}

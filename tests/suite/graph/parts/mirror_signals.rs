//! Mirrored curves, events, markers and root motion.

use super::biped::biped;
use crate::puppet::{assert_near, layer, turn};
use poseplan::glam::Vec3;

const SIGNALS: &str = "[clips.signals]
file = 'biped'
name = 'walk'
curves = { blink_l = [[0, 0.25]], LeftFist = [[0, 0.5]], RightFist = [[0, 1]], lower_lip = [[0, 2]], port = [[0, 3]] }
events = [{ name = 'foot_l', time = 0.1 }, { name = 'land', time = 0.2 }, { name = 'left_ground', time = 0.3 }]
[mirrors.own]
curves = [['port', 'starboard']]
markers = [['left_ground', 'left_ground']]
";

#[test]
fn curves_change_sides_even_where_no_clip_has_the_other() {
    let mut puppet = biped(&[SIGNALS.into(), layer("body", "clip = 'signals', mirror = 'own'", "")]);
    let names = ["blink_l", "blink_r", "LeftFist", "RightFist", "lower_lip", "port", "starboard"];
    assert_eq!(names.map(|name| puppet.curve(name)), [0.0, 0.25, 1.0, 0.5, 2.0, 0.0, 3.0]);
}

#[test]
fn a_curves_mask_beneath_a_mirror_changes_sides() {
    let source = "plan = { layers = [{ name = 'a', source = 'signals', mask = 'fist' }] }, mirror = true";
    let mask = "[masks.fist]\nroot = 1.0\nLeftFist = 0.5\n";
    let mut puppet = biped(&[SIGNALS.into(), mask.into(), layer("body", source, "")]);
    assert_eq!(["LeftFist", "RightFist"].map(|name| puppet.curve(name)), [1.0, 0.25]);
}

#[test]
fn events_change_sides_unless_they_are_listed() {
    let mut puppet = biped(&[SIGNALS.into(), layer("body", "clip = 'signals', mirror = 'own'", "")]);
    assert_eq!(puppet.step(0.5).events(), ["foot_r", "land", "left_ground"]);
    assert!(puppet.step(0.0).events().is_empty());
}

#[test]
fn root_motion_veers_the_other_way() {
    let mut puppet = biped(&[layer("body", "clip = 'veer', mirror = true", "")]);
    let total = (0..4)
        .fold(poseplan::Transform::IDENTITY, |total, _| total * puppet.step(0.25).character.root_motion());
    assert_near(total.translation, Vec3::new(100.0, -40.0, 0.0));
    assert_near(total.rotation, turn(-60.0));
}

#[test]
fn a_mirrored_follower_is_half_a_cycle_from_its_leader() {
    let gait = "[clips.gait]\nfile = 'biped'\nname = 'walk'\nloop = true
markers = [{ name = 'left', time = 0.0 }, { name = 'right', time = 0.5 }]\n";
    let mut puppet = biped(&[
        gait.into(),
        layer("leader", "clip = 'gait', sync = { group = 'feet', role = 'always_lead' }", ""),
        layer("follower", "clip = 'gait', mirror = true, sync = 'feet'", ""),
    ]);
    for (length, expected) in [(0.1, [0.1, 0.6]), (0.15, [0.25, 0.75]), (0.5, [0.75, 0.25])] {
        let layers = puppet.step(length).character.explain().overrides;
        layers.iter().zip(expected).for_each(|(layer, time)| assert_near(layer.clips[0].time as f32, time));
    }
}

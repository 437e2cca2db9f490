//! Motion handed out, and the root held still.

use crate::puppet::{Puppet, assert_near, declare, layer, turn};
use poseplan::Transform;
use poseplan::glam::Vec3;

fn moving(clip: &str, keys: &str) -> Puppet {
    Puppet::new(&[
        declare(clip, &format!("root_motion = true\n{keys}")),
        layer("a", &format!("clip = '{clip}'"), ""),
    ])
}

#[test]
fn the_root_is_locked_in_every_mode_and_only_one_hands_out_motion() {
    for (mode, travel) in [("everything", 25.0), ("montages_only", 0.0), ("ignore", 0.0)] {
        let mut puppet =
            Puppet::with_top(&format!("root_motion = '{mode}'"), &[layer("a", "clip = 'walk'", "")]);
        assert_near(puppet.step(0.25).position("root"), Vec3::ZERO);
        assert_near(puppet.character.root_motion().translation, Vec3::X * travel);
    }
}

#[test]
fn motion_applied_to_the_locked_pose_gives_back_the_clip() {
    let (mut puppet, mut actor) = (moving("swerve", ""), Transform::IDENTITY);
    for share in [0.25, 0.5, 0.75, 1.0] {
        actor = actor * puppet.step(0.25).character.root_motion();
        assert_near(puppet.position("root"), Vec3::new(5.0, 7.0, 0.0));
        let root = actor * puppet.component("root");
        assert_near(root.translation, Vec3::new(5.0, 7.0 + 100.0 * share, 0.0));
        assert_near(root.rotation, turn(90.0 + 90.0 * share));
    }
}

#[test]
fn loops_that_turn_compose_in_order() {
    // Each loop goes a metre and turns a quarter, so three are three sides of a square.
    let mut puppet = moving("swerve", "loop = true");
    let root = puppet.step(3.0).character.root_motion() * puppet.component("root");
    assert_near(root.translation, Vec3::new(-95.0, 7.0, 0.0));
    assert_near(root.rotation, turn(0.0));
}

#[test]
fn clips_mix_by_their_weight_on_the_root_and_the_rest_stands_still() {
    let mut puppet = Puppet::new(&[
        declare("run", "root_motion = true"),
        layer("arms", "clip = 'run'", "priority = 2; mask = 'upper'"),
        layer("run", "clip = 'run'", "priority = 1; weight = 0.25"),
        layer("walk", "clip = 'walk'", "weight = 0.5"),
    ]);
    assert_near(puppet.step(0.5).character.root_motion().translation, Vec3::X * (0.25 * 100.0 + 0.5 * 50.0));
}

#[test]
fn switching_clips_loses_no_frame_of_motion() {
    let other = "[clips.other]\nfile = 'puppet'\nname = 'run'\nroot_motion = true\n".into();
    let mut puppet =
        Puppet::new(&[declare("run", "root_motion = true"), other, layer("a", "tracks = 2", "")]);
    for frame in 0..60 {
        if frame % 6 == 0 {
            puppet.cross_fade(["run", "other"][frame / 6 % 2], 0.0);
        }
        assert_near(puppet.step(1.0 / 60.0).character.root_motion().translation, Vec3::X * 100.0 / 30.0);
    }
}

#[test]
fn a_turn_has_the_same_yaw_and_events_at_any_update_rate() {
    for updates in [60, 15] {
        let mut puppet =
            moving("turn", "events = [{ name = 'left', time = 0.3 }, { name = 'right', time = 0.31 }]");
        let (mut actor, mut events) = (Transform::IDENTITY, Vec::new());
        for _ in 0..updates {
            actor = actor * puppet.step(1.0 / f64::from(updates)).character.root_motion();
            events.extend(puppet.events());
        }
        assert_near(actor.rotation, turn(90.0));
        assert_eq!(events, ["left", "right"]);
    }
}

#[test]
fn a_locked_roots_travel_is_no_loop_seam() {
    use poseplan::contract::RootPolicy;
    for (policy, has_seam) in [(RootPolicy::Animated, true), (RootPolicy::Locked, false)] {
        let mut file = crate::puppet::puppet_file();
        file.root_policy = policy;
        let text = "skeleton = 'f'\nclips = { walk = { file = 'f', name = 'walk', loop = true } }";
        let warnings = crate::support::compile_with(text, [("f", file)]).unwrap().warnings;
        assert_eq!(warnings.iter().any(|warning| warning.code.name() == "LoopSeam"), has_seam);
    }
}

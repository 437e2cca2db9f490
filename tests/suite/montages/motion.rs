//! Whose root motion is handed out, and that it is whole.

use super::stage::{CLIPS, cut, faded, staged, started};
use crate::graph::parts::files::{ALONE, Files};
use crate::puppet::{Puppet, assert_near, turn};
use poseplan::glam::Vec3;

#[test]
fn the_last_partial_frame_counts_in_both_modes() {
    for (mode, blends) in
        [("montages_only", "blend_in = 0.3; blend_out = 0.3"), ("everything", "blend_in = 0; blend_out = 0")]
    {
        for (step, count) in [(0.3, 4), (1.0 / 7.0, 9), (5.0, 1)] {
            let mut puppet = staged(
                &format!("root_motion = '{mode}'"),
                &[faded("m", &format!("segments = 'walk'; {blends}"))],
            );
            puppet.start("m");
            assert_near(puppet.travel(step, count).translation, Vec3::X * 100.0);
        }
    }
}

#[test]
fn each_mode_hands_out_its_own_share() {
    let layers = "[[layers]]\nname = 'base'\nsource = { clip = 'run' }\n[[layers]]\nname = 'slot'\npriority = 1\nweight = 0.5\nsource = { slot = 'S' }\n";
    for (mode, during, last) in
        [("ignore", 0.0, 0.0), ("montages_only", 80.0, 20.0), ("everything", 40.0 + 80.0, 10.0 + 20.0 + 40.0)]
    {
        let mut puppet = started(
            ALONE.play(&format!("root_motion = '{mode}'\n{CLIPS}{layers}{}", cut("m", "segments = 'walk'"))),
        );
        puppet.start("m");
        assert_near(puppet.travel(0.8, 1).translation.x, during);
        assert_near(puppet.local("root").translation, Vec3::ZERO);
        assert_near(puppet.travel(0.4, 1).translation.x, last);
    }
}

#[test]
fn the_newest_montage_with_motion_moves_the_character_until_it_is_stopped() {
    let parts = [
        cut("slow", "segments = 'walk'"),
        cut("fast", "slot = 'Arms'; segments = 'run'"),
        cut("still", "slot = 'Arms'; segments = 'ten'"),
    ];
    let mut puppet = staged("slots.groups.arms = 'Arms'", &parts);
    for (name, speed) in [("slow", 100.0), ("fast", 200.0), ("still", 100.0)] {
        puppet.start(name);
        assert_near(puppet.step(0.1).character.root_velocity().linear, Vec3::X * speed);
    }
    let slow = puppet.montage("slow");
    puppet.controls.stop_montage(slow, Some(poseplan::montage::Blend::fade(1.0))).unwrap();
    assert_near(puppet.travel(0.1, 1).translation, Vec3::ZERO);
}

#[test]
fn a_switch_loses_no_frame() {
    let mut puppet =
        staged("", &[faded("a", "segments = 'run'"), faded("b", "segments = { clip = 'run', from = 0.3 }")]);
    for frame in 0..60 {
        if frame % 6 == 0 {
            puppet.start(["a", "b"][frame / 6 % 2]);
        }
        assert_near(puppet.travel(1.0 / 60.0, 1).translation.x, 100.0 / 30.0);
    }
}

#[test]
fn turns_compose_across_segments() {
    let mut puppet = staged("", &[cut("m", "segments = ['swerve', 'walk']")]);
    puppet.start("m");
    assert!(puppet.step(1.0).character.root_velocity().angular.distance(Vec3::Z * 90.0) < 0.01);
    puppet.start("m");
    // The root swings about its own first place, (5, 7), and so the character's origin goes round that.
    let place = puppet.travel(0.3, 7);
    assert_near(place.translation, Vec3::new(5.0 + 7.0, 107.0 - 5.0 + 100.0, 0.0));
    assert_near(place.rotation, turn(90.0));
}

#[test]
fn a_montage_moves_as_far_inside_a_sub_plan_as_at_the_top() {
    let inner =
        format!("[[layers]]\nname = 'slot'\nsource = {{ slot = 'S' }}\n{}", cut("m", "segments = 'walk'"));
    for mode in ["montages_only", "everything"] {
        let top = |source: &str, more: &str| {
            format!("root_motion = '{mode}'\n{CLIPS}[[layers]]\nname = 'l'\nsource = {source}\n{more}")
        };
        let at_top = ALONE.play(&top("{ slot = 'S' }", &cut("m", "segments = 'walk'")));
        let nested = Files(&[("inner.toml", &inner)]).play(&top("{ plan = 'inner.toml' }", ""));
        for (mut puppet, name) in [(started(at_top), "m"), (started(nested), "inner/m")] {
            puppet.start(name);
            assert_near(puppet.travel(0.3, 4).translation, Vec3::X * 100.0);
        }
    }
}

#[test]
fn real_root_motion_montages_travel_as_far_at_any_frame_rate() {
    let Some(data) = poseplan_test_data::data_dir() else { return };
    let file = "AnimationLibrary_Godot_Standard.gltf";
    let document = poseplan_import::import_file(&data.join("quaternius-ual").join(file)).unwrap();
    let clip = |name: &str| format!("{name} = {{ file = 'f', name = '{name}', root_motion = true }}\n");
    let text = format!(
        "skeleton = 'f'\n[clips]\n{}{}[[layers]]\nname = 'l'\nsource = {{ slot = 'S' }}",
        clip("Roll_RM"),
        clip("Sword_Attack_RM")
    );
    let plan = crate::support::compile_with(&text, [("f", document)]).unwrap().plan;
    for (name, distance) in [("Roll_RM", 499.0), ("Sword_Attack_RM", 150.0)] {
        let totals = [(3.0, 1), (0.1, 30), (1.0 / 30.0, 90), (1.0 / 60.0, 180), (1.0 / 240.0, 720)].map(
            |(step, count)| {
                let mut puppet = started(Puppet::of(&plan));
                puppet.start(name);
                puppet.travel(step, count).translation
            },
        );
        println!("{name}: {totals:?}");
        assert!((totals[0].length() - distance).abs() < 0.5 && totals[0].z.abs() < 0.1, "{totals:?}");
        assert!(totals.iter().all(|total| total.distance(totals[0]) < 0.1), "{totals:?}");
    }
}

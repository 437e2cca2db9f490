//! Blends, interruptions, results and notify states.

use super::stage::{cut, faded, staged};
use crate::puppet::assert_near;
use poseplan::montage::{Blend, MontagePhase, PlayMontage, Which};
use poseplan::{ControlError, Controls, Diagnostic, EventKind};

const BLADE: &str = "states = [{ name = 'blade', time = 0.25, duration = 0.5 }]";

#[test]
fn a_montage_blends_in_and_is_gone_exactly_at_its_end() {
    let mut puppet = staged("", &[faded("m", "segments = 'ten'; blend_in = 0.2; blend_out = 0.4")]);
    puppet.start("m");
    for (step, y, heard) in [
        (0.1, 5.0, ""),
        (0.4, 10.0, ""),
        (0.2, 7.5, "blending_out m 0.1"),
        (0.2, 2.5, ""),
        (0.2, 0.0, "ended m 0.1"),
    ] {
        assert_near(puppet.step(step).y("hand"), y);
        assert_eq!(puppet.heard(), heard);
    }
    assert_eq!(puppet.playbacks(), []);
}

#[test]
fn replay_gives_two_playbacks_at_half_each() {
    let mut puppet = staged("", &[faded("m", "segments = 'ramp'; blend_in = 0.2; blend_out = 0")]);
    puppet.start("m");
    puppet.step(0.6).start("m");
    assert_near(puppet.step(0.1).y("hand"), (7.0 + 1.0) / 2.0);
    let found: Vec<_> =
        puppet.playbacks().iter().map(|it| (it.position.seconds(), it.weight, it.phase)).collect();
    assert_eq!(found, [(0.7, 0.5, MontagePhase::Stopping), (0.1, 0.5, MontagePhase::Playing)]);
    assert_eq!(puppet.heard(), "blending_out m! 0");
    assert_eq!(puppet.step(0.3).heard(), "ended m! 0.1");
}

#[test]
fn an_interrupted_blend_leaves_from_where_it_is() {
    let mut puppet = staged(
        "",
        &[
            faded("a", "segments = { clip = 'ten', loops = 3 }; blend_in = 1"),
            faded("b", "segments = { clip = 'twenty', loops = 3 }; blend_in = 1"),
        ],
    );
    puppet.start("a");
    puppet.step(0.5).start("b");
    [(0.0, 5.0), (0.5, 12.5), (0.5, 20.0)]
        .into_iter()
        .for_each(|(step, y)| assert_near(puppet.step(step).y("hand"), y));
}

#[test]
fn restart_fires_the_start_event_twice() {
    let mut puppet = staged("", &[cut("m", "segments = 'marked'")]);
    puppet.start("m");
    assert_eq!(puppet.step(0.3).heard(), "event first 0");
    puppet.start("m");
    assert_eq!(puppet.step(0.3).heard(), "blending_out m! 0, ended m! 0, event first 0");
}

#[test]
fn only_montages_of_one_slot_group_interrupt_each_other() {
    let parts = [cut("legs", "segments = 'ten'"), cut("wave", "slot = 'arms'; segments = 'twenty'")];
    for (groups, leg) in [("", 0.0), ("slots.groups.upper = ['Arms']", 10.0)] {
        let mut puppet = staged(groups, &parts);
        puppet.start("legs");
        puppet.start("wave");
        assert_near(puppet.step(0.1).y("leg"), leg);
        assert_near(puppet.y("hand"), 20.0);
    }
}

#[test]
fn one_montage_plays_in_several_slots_and_a_short_one_holds() {
    let mut puppet = staged("", &[cut("m", "slots = { DefaultSlot = ['ten', 'twenty'], Arms = ['ramp'] }")]);
    puppet.start("m");
    for (leg, hand) in [(10.0, 7.5), (20.0, 10.0)] {
        assert_near(puppet.step(0.75).y("leg"), leg);
        assert_near(puppet.y("hand"), hand);
    }
    let mut play = PlayMontage::new(puppet.montage("m"));
    play.slot = puppet.plan.slot("Arms");
    assert_eq!(puppet.controls.play_montage(play), Err(ControlError::SeveralSlots));
}

#[test]
fn segments_are_trimmed_scaled_looped_and_reversed() {
    let segments = "segments = [{ clip = 'ramp', from = 0.5, rate = 2, loops = 2 }, { clip = 'ramp', to = 0.4, rate = -1 }]";
    let mut puppet = staged("", &[cut("m", segments)]);
    assert_eq!(puppet.plan.montages()[0].duration().seconds(), 0.9);
    puppet.start("m");
    [7.0, 9.0, 6.0, 8.0, 4.0, 3.0].into_iter().for_each(|y| assert_near(puppet.step(0.1).y("hand"), y));
}

#[test]
fn rate_pause_and_position_steer_the_clock() {
    let mut puppet =
        staged("", &[cut("m", "segments = 'ramp'; rate = 0.5; events = [{ name = 'e', time = 0.6 }]")]);
    let id = puppet.start_with("m", |play| (play.rate, play.start) = (2.0, Some(0.1)));
    assert_near(puppet.step(0.1).y("hand"), 2.0);
    puppet.controls.set_montage_paused(id, true).unwrap();
    assert_near(puppet.step(5.0).y("hand"), 2.0);
    puppet.controls.set_montage_paused(id, false).unwrap();
    puppet.controls.set_montage_position(id, 0.8).unwrap();
    puppet.controls.set_montage_rate(id, -2.0).unwrap();
    assert_eq!(puppet.step(0.1).heard(), "");
    assert_eq!(puppet.step(2.0).heard(), "event e 0.1, blending_out m 0.7, ended m 0.7");
}

#[test]
fn hit_stop_holds_a_blend_and_fires_nothing() {
    let mut puppet = staged("", &[faded("m", &format!("segments = 'ramp'; blend_in = 0.5; {BLADE}"))]);
    puppet.start("m");
    assert_eq!(puppet.step(0.25).heard(), "begin blade 0.25");
    for _ in 0..10 {
        assert_near(puppet.step(0.0).y("hand"), 1.25);
        assert_eq!((puppet.heard(), puppet.character.root_velocity()), Default::default());
    }
    assert_near(puppet.step(0.25).y("hand"), 5.0);
}

#[test]
fn overlapping_windows_give_one_end_for_each_begin() {
    let keys = format!("segments = 'ten'; blend_in = 0.2; blend_out = 0; {BLADE}");
    let mut puppet = staged("", &[faded("a", &keys), faded("b", &keys)]);
    puppet.start("a");
    assert_eq!(puppet.step(0.5).heard(), "begin blade 0.25");
    puppet.start_with("b", |play| play.start = Some(0.5));
    assert_eq!(puppet.step(0.1).heard(), "end blade 0, blending_out a! 0, begin blade 0");
    assert_eq!(puppet.step(1.0).heard(), "ended a! 0.1, end blade 0.15, blending_out b 0.4, ended b 0.4");
}

#[test]
fn a_state_ends_however_its_montage_goes() {
    let ways: [fn(&mut crate::puppet::Puppet); 4] = [
        |it| {
            it.controls.stop_montage(Which::All, Some(Blend::fade(0.0))).unwrap();
            it.step(0.0);
        },
        |it| it.character.end_montages(),
        |it| {
            it.controls = Controls::new(&it.plan);
            it.step(0.0);
        },
        |it| {
            it.controls.stop_montage(it.plan.slot("DefaultSlot").unwrap(), None).unwrap();
            it.step(0.0);
        },
    ];
    for leave in ways {
        let mut puppet = staged("", &[cut("m", &format!("segments = 'ten'; {BLADE}"))]);
        puppet.start("m");
        puppet.step(0.5);
        leave(&mut puppet);
        assert_eq!(puppet.heard(), "end blade 0, blending_out m! 0, ended m! 0");
    }
}

#[test]
fn results_and_ends_outlast_a_full_queue() {
    let keys = format!("segments = 'ten'; {BLADE}; events = [{{ name = 'e', time = 0.5 }}]");
    let mut puppet = staged("max_events = 1", &[cut("m", &keys)]);
    puppet.start("m");
    assert_eq!(puppet.step(2.0).heard(), "begin blade 0.25, end blade 1, blending_out m 1, ended m 1");
    assert_eq!(puppet.diagnostics(), [Diagnostic::EventsDropped(1)]);
}

#[test]
fn a_full_stage_ends_its_weakest_and_says_so() {
    let mut puppet = staged("slots.max_montages = 2", &[faded("m", "segments = 'ten'; blend_in = 0.5")]);
    let ids = [0.1, 0.4, 0.0].map(|step| (puppet.start("m"), puppet.step(step).playbacks().len()).0);
    assert_eq!(puppet.diagnostics(), [Diagnostic::MontageEvicted(ids[0])]);
    let ended: Vec<_> = puppet
        .character
        .events()
        .filter(|it| it.kind == EventKind::Ended)
        .map(|it| it.montage.unwrap().1)
        .collect();
    assert_eq!(ended, [ids[0]]);
}

#[test]
fn a_sleeping_slot_silences_clips_but_not_the_montage() {
    let mut puppet = staged("", &[cut("m", "segments = 'walk'; events = [{ name = 'own', time = 0.5 }]")]);
    puppet.set("on", 0.0).start("m");
    assert_eq!(puppet.step(0.75).heard(), "event own 0.5");
    assert_near(puppet.character.root_motion().translation.x, 75.0);
    let said = puppet.character.explain().to_string();
    assert!(
        said.contains("m in DefaultSlot: playing at 0.7500 s") && said.contains("because its slot is asleep"),
        "{said}"
    );
}

#[test]
fn an_inertial_montage_samples_one_clip_and_does_not_jump() {
    let blend = "{ seconds = 0.2, kind = 'inertial' }";
    let mut puppet =
        staged("", &[faded("m", &format!("segments = 'ten'; blend_in = {blend}; blend_out = {blend}"))]);
    puppet.y("hand");
    puppet.step(0.01).y("hand");
    puppet.start("m");
    for frame in 1..=130 {
        // The documented curve, from a pose at rest.
        let left = |frames: i32| (frames as f32 / 20.0).clamp(0.0, 1.0);
        let left = |frames| 1.0 - left(frames).powi(2) * (3.0 - 2.0 * left(frames));
        assert_near(
            puppet.step(0.01).y("hand"),
            if frame < 100 { 10.0 - 10.0 * left(frame) } else { 10.0 * left(frame - 100) },
        );
        assert_eq!(puppet.tasks().iter().filter(|task| *task == "sample").count(), 1);
    }
}

#[test]
fn an_inertial_blend_needs_a_plan_that_keeps_the_pose() {
    assert_eq!(staged("", &[]).controls.inertialize(0.2), Err(ControlError::CannotInertialize));
    let mut puppet = staged("slots.inertialize = true", &[]);
    puppet.y("hand");
    puppet.start_with("ten", |play| play.blend_in = Some(Blend::inertial(0.2)));
    assert_near(puppet.step(0.1).y("hand"), 5.0);
}

#[test]
fn a_scenario_gives_every_command() {
    let sections = "segments = ['ramp', 'walk']; sections = [{ name = 'a' }, { name = 'b', segment = 1 }]; warps = [{ name = 'spot', time = 1, duration = 0.5 }]";
    let plan = staged("", &[cut("m", sections)]).plan;
    let text = "plan = 'p'\nfps = 10\nframes = 9\nat = [
        { frame = 1, play_montage = { name = 'm', start = 0.2, rate = 2, blend_in = { seconds = 0, easing = 'smooth' } } },
        { frame = 2, change_montage = { name = 'm', paused = true, from = 'a', next = false } },
        { frame = 3, change_montage = { name = 'm', paused = false, rate = 1, position = 0.7 } },
        { frame = 4, change_montage = { name = 'm', jump = 'b', rate = 5 }, warp = { name = 'spot', translation = [7, 0, 0] } },
        { frame = 5, stop_montage = { name = 'm', blend_out = 0 } },
        { frame = 6, play_montage = { name = 'ten', slot = 'Arms' } },
        { frame = 7, stop_montage = {} },
    ]";
    let scenario = poseplan_compiler::scenario::Scenario::read("s.toml", text, |_| Ok(plan)).unwrap();
    let mut player = poseplan_compiler::scenario::Player::new(&scenario);
    let expected: [&[f64]; 9] = [&[], &[0.4], &[0.4], &[0.8], &[1.5], &[], &[0.1], &[0.2], &[0.3]];
    for (frame, positions) in expected.into_iter().enumerate() {
        player.advance().unwrap();
        assert_eq!(
            player.character().montages().map(|it| it.position.seconds()).collect::<Vec<_>>(),
            positions
        );
        assert_near(player.character().root_motion().translation.x, if frame == 4 { 7.0 } else { 0.0 });
    }
    assert_eq!(player.character().montages().next().unwrap().phase, MontagePhase::Stopping);
}

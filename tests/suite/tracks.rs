//! Run-time tracks and their commands.

use crate::puppet::{Puppet, assert_near, declare, layer, seconds};
use poseplan::{ClipId, ControlError, Diagnostic, LayerId, MaskId, ParamId, Play, TrackId, limits};

/// A tracks layer over a base whose Y is 0.
fn with_tracks(most: usize) -> Puppet {
    Puppet::new(&[
        layer("top", &format!("tracks = {most}"), "priority = 1"),
        layer("base", "clip = 'zero'", ""),
    ])
}

fn live(puppet: &Puppet) -> Vec<TrackId> {
    puppet.character.tracks().map(|track| track.id).collect()
}

#[test]
fn a_cross_fade_goes_from_the_old_clip_to_the_new() {
    let mut puppet = with_tracks(2);
    puppet.play("ten", |_| ());
    let new = puppet.step(0.1).cross_fade("twenty", 1.0);
    for (step, y) in [(0.0, 10.0), (0.25, 12.5), (0.5, 17.5), (0.25, 20.0)] {
        assert_near(puppet.step(step).y("hand"), y);
    }
    assert_eq!(live(&puppet), [new]);
}

#[test]
fn a_replay_is_a_second_playback() {
    let mut puppet = with_tracks(2);
    puppet.play("ramp", |_| ());
    puppet.step(0.6).cross_fade("ramp", 0.2);
    assert_near(puppet.step(0.1).y("hand"), (7.0 + 1.0) / 2.0);
    let tracks: Vec<_> =
        puppet.character.tracks().map(|track| (track.time.seconds(), track.weight)).collect();
    assert_eq!(tracks, [(0.7, 0.5), (0.1, 0.5)]);
}

#[test]
fn an_interrupted_fade_leaves_from_where_it_was() {
    let mut puppet = with_tracks(3);
    puppet.play("zero", |_| ());
    puppet.step(0.0).cross_fade("ten", 1.0);
    assert_near(puppet.step(0.5).y("hand"), 5.0);
    puppet.cross_fade("twenty", 1.0);
    for (step, y) in [(0.0, 5.0), (0.25, 8.75), (0.25, 12.5), (0.25, 16.25), (0.25, 20.0)] {
        assert_near(puppet.step(step).y("hand"), y);
    }
}

#[test]
fn a_fade_to_a_masked_track_hands_the_other_bones_to_the_base() {
    let mut puppet = with_tracks(2);
    let (old, lower) = (puppet.play("ten", |_| ()), puppet.plan.mask("lower"));
    puppet.step(0.1).controls.stop(old, 1.0).unwrap();
    puppet.play("twenty", |play| (play.fade, play.mask) = (1.0, lower));
    for (step, arm, leg) in [(0.0, 10.0, 10.0), (0.5, 5.0, 15.0), (0.5, 0.0, 20.0)] {
        assert_near(puppet.step(step).y("hand"), arm);
        assert_near(puppet.y("leg"), leg);
    }
}

#[test]
fn an_idle_tracks_layer_hides_nothing() {
    let mut puppet =
        Puppet::new(&[layer("top", "tracks = 2", "priority = 1"), layer("base", "clip = 'ten'", "")]);
    assert_near(puppet.step(0.1).y("hand"), 10.0);
    assert_eq!(puppet.diagnostics(), []);
}

#[test]
fn a_track_with_a_fade_out_shows_its_last_frame_and_leaves() {
    let mut puppet = with_tracks(1);
    puppet.play("ramp", |play| play.fade_out = Some(0.5));
    for (step, y) in [(1.25, 10.0), (0.25, 5.0), (0.25, 0.0)] {
        assert_near(puppet.step(step).y("hand"), y);
    }
    assert_eq!(live(&puppet), []);
}

#[test]
fn hit_stop_holds_a_blend_and_resumes_as_if_never_paused() {
    let [mut stopped, mut steady] = [(); 2].map(|()| {
        let mut puppet = with_tracks(2);
        puppet.play("ramp", |_| ());
        puppet.step(0.1).cross_fade("walk", 1.0);
        assert_eq!(puppet.step(0.5).events(), ["step"]);
        puppet
    });
    for _ in 0..10 {
        assert_eq!(stopped.step(0.0).locals(), steady.locals());
        assert!(stopped.events().is_empty());
        assert_eq!(stopped.character.root_motion().translation.x, 0.0);
    }
    assert_eq!(stopped.step(0.2).locals(), steady.step(0.2).locals());
    assert_eq!(stopped.character.state_bytes(), steady.character.state_bytes());
}

#[test]
fn a_full_layer_evicts_by_weight_then_priority_then_age() {
    let mut puppet = with_tracks(4);
    let old = puppet.play("ten", |play| play.priority = 1);
    let fading_in = puppet.play("ten", |play| (play.priority, play.fade) = (1, 10.0));
    let low = puppet.play("ten", |_| ());
    let faint = puppet.play("ten", |play| (play.priority, play.weight) = (5, 0.5));
    assert_eq!(puppet.step(0.1).diagnostics(), []);
    for weakest in [faint, low, old, fading_in] {
        puppet.play("twenty", |play| play.priority = 1);
        assert_eq!(puppet.step(0.1).diagnostics(), [Diagnostic::TrackEvicted(weakest)]);
        assert!(!live(&puppet).contains(&weakest));
    }
}

#[test]
fn a_command_is_consumed_once_when_its_snapshot_is_used_twice() {
    let mut puppet = with_tracks(4);
    let track = puppet.play("ramp", |_| ());
    let snapshot = puppet.controls.snapshot();
    for _ in 0..2 {
        puppet.character.update(&snapshot, seconds(0.25));
    }
    assert_eq!(live(&puppet), [track]);
    assert_near(puppet.y("hand"), 5.0);
    puppet.controls.stop(track, 0.0).unwrap();
    puppet.step(0.1).character.update(&snapshot, seconds(0.1));
    assert_eq!(live(&puppet), [], "a stale snapshot played its track again");
}

#[test]
fn a_command_survives_a_snapshot_that_no_update_saw() {
    let mut puppet = with_tracks(4);
    let first = puppet.play("ten", |_| ());
    drop(puppet.controls.snapshot());
    let second = puppet.play("twenty", |_| ());
    assert_eq!(live(puppet.step(0.1)), [first, second]);
}

#[test]
fn settings_that_override_each_other_never_fill_the_queue() {
    let mut puppet = with_tracks(1);
    let track = puppet.play("ten", |_| ());
    puppet.controls.set_weight(track, 0.0, 0.0).unwrap();
    for _ in 0..1000 {
        puppet.controls.set_weight(track, 0.3, 2.0).unwrap();
        puppet.controls.set_rate(track, 1.0).unwrap();
        puppet.controls.set_paused(track, false).unwrap();
    }
    puppet.controls.set_weight(track, 1.0, 1.0).unwrap();
    // The last fade still starts from the jump to 0.
    assert_near(puppet.step(0.0).step(0.25).y("hand"), 2.5);
}

#[test]
fn a_full_command_queue_refuses_until_an_update_drains_it() {
    let mut puppet = with_tracks(1);
    let refusal = (0..10_000).find_map(|_| puppet.controls.stop_all(LayerId(0), 0.0).err());
    assert!(matches!(refusal, Some(ControlError::CommandQueueFull(_))), "{refusal:?}");
    puppet.step(0.0).play("ten", |_| ());
    assert_near(puppet.step(0.0).y("hand"), 10.0);
}

#[test]
fn controls_refuse_what_update_could_not_do() {
    let mut puppet = with_tracks(1);
    let mut refusal = |layer, adjust: fn(&mut Play)| {
        let mut play = Play::new(ClipId(1));
        adjust(&mut play);
        puppet.controls.play(LayerId(layer), play).unwrap_err()
    };
    assert_eq!(refusal(1, |_| ()), ControlError::NotATracksLayer);
    assert_eq!(refusal(2, |_| ()), ControlError::UnknownId("layer"));
    assert_eq!(refusal(0, |play| play.clip = ClipId(99)), ControlError::UnknownId("clip"));
    assert_eq!(refusal(0, |play| play.mask = Some(MaskId(99))), ControlError::UnknownId("mask"));
    let invalid: [fn(&mut Play); 6] = [
        |play| play.weight = f32::MAX,
        |play| play.weight = f32::NAN,
        |play| play.rate = f32::INFINITY,
        |play| play.start = Some(f32::NAN),
        |play| play.fade = -1.0,
        |play| play.fade_out = Some(f32::NAN),
    ];
    for adjust in invalid {
        assert!(matches!(refusal(0, adjust), ControlError::InvalidValue { .. }));
    }
    assert!(matches!(puppet.controls.set(ParamId(99), 1.0), Err(ControlError::UnknownId(_))));
    assert!(matches!(
        puppet.controls.set(puppet.plan.param("grip").unwrap(), 1.0),
        Err(ControlError::TypeMismatch { .. })
    ));
    assert!(puppet.controls.stop(TrackId::from_bits(u64::MAX), 0.0).is_err());
    assert_eq!(live(puppet.step(0.1)), []);
}

#[test]
fn the_largest_finite_settings_keep_the_pose_finite() {
    for extreme in [f32::MAX, f32::MIN, f32::MIN_POSITIVE, 1e-45] {
        let mut puppet = Puppet::new(&[
            layer("top", "tracks = 2", "weight = 'on'"),
            layer("base", "clip = 'walk', rate = 'on', start = 'on'", "weight = 'on'"),
            layer("more", "clip = 'plus_ten'", "stage = 'additive'; weight = 'on'"),
        ]);
        let allowed = extreme.clamp(-limits::MAGNITUDE, limits::MAGNITUDE);
        for clip in ["walk", "ramp"] {
            puppet
                .play(clip, |play| (play.weight, play.rate, play.start) = (allowed, allowed, Some(allowed)));
        }
        for step in [0.0, 0.1, 1e6] {
            assert!(
                puppet.set("on", extreme.abs()).step(step).locals().iter().all(|local| local.is_finite()),
                "{extreme}"
            );
            assert!(puppet.character.root_motion().is_finite());
        }
    }
}

#[test]
fn a_track_that_fades_in_during_a_hit_stop_keeps_its_start_event() {
    let clip = declare("run", "events = [{ name = 'go', time = 0 }]");
    let mut puppet = Puppet::new(&[clip, layer("top", "tracks = 1", "")]);
    puppet.play("run", |play| play.fade = 0.2);
    let heard = [0.0, 0.0, 0.1, 0.1].map(|step| puppet.step(step).events().len());
    assert_eq!(heard, [0, 0, 1, 0]);
}

//! Tracks of the host's own clips, and notifies.

use super::*;
use crate::puppet::{assert_near, layer};
use poseplan::host::{AdditiveSpace, HostClip, Notify, PoseSource};
use poseplan::{ControlError, LayerId, Play, Ticks};

/// Two seconds long, with a notify at 0.5 and a notify state from 1 to 1.5.
fn wave(is_looping: bool, additive: Option<AdditiveSpace>) -> HostClip {
    let notify = |name: &str, time, duration| Notify {
        name: name.into(),
        time: Ticks::from_seconds(time),
        duration: Ticks::from_seconds(duration),
    };
    let notifies = vec![notify("trail", 1.0, 0.5), notify("whoosh", 0.5, 0.0)];
    HostClip::new("wave", 42, 2.0, is_looping, additive, notifies).unwrap()
}

fn playing(clip: &HostClip, keys: &str, adjust: impl FnOnce(&mut Play<&HostClip>)) -> Puppet {
    let mut puppet = Puppet::new(&[layer("tracks", "tracks = 2", keys)]);
    let mut play = Play::new(clip);
    adjust(&mut play);
    puppet.controls.play_hosted(LayerId(0), play).unwrap();
    puppet
}

fn notifies(puppet: &Puppet) -> Vec<usize> {
    let mut hits = Vec::new();
    puppet.character.visit_notifies(|hit| hits.push(hit.index));
    hits
}

#[test]
fn the_plan_keeps_a_host_clips_time_and_asks_for_its_pose() {
    let clip = wave(true, None);
    let mut puppet = playing(&clip, "", |play| play.weight = 0.5);
    puppet.step(0.0).step(2.5);
    let request = puppet.character.requests().next().unwrap();
    assert_eq!((request.source, request.phase), (PoseSource::Hosted(42), 0.25));
    assert_eq!(puppet.events(), ["whoosh", "whoosh"]);
    assert_near(puppet.hosted(&[], &slid(30.0)).y("hand"), 15.0);
}

#[test]
fn a_host_clip_is_in_use_until_the_gap_has_let_it_go() {
    let clip = wave(true, None);
    let mut puppet = playing(&clip, "", |_| {});
    assert!(clip.is_in_use());
    puppet.step(0.0).step(0.5).controls.stop_all(LayerId(0), 0.0).unwrap();
    puppet.step(0.1).step(0.1);
    assert_eq!(puppet.character.requests().map(|request| request.phase).collect::<Vec<_>>(), [0.25]);
    assert_near(puppet.hosted(&[], &slid(30.0)).y("hand"), 30.0);
    assert!(clip.is_in_use());
    puppet.step(1.0);
    assert!(!clip.is_in_use() && puppet.character.requests().len() == 0);
}

#[test]
fn a_notify_is_hit_once_and_a_notify_state_in_every_update_that_it_spans() {
    let clip = wave(false, None);
    let mut puppet = playing(&clip, "", |_| {});
    let hits = [0.0, 0.5, 0.25, 0.25, 0.25, 0.0, 0.25, 0.25].map(|step| notifies(puppet.step(step)));
    assert_eq!(hits, [&[][..], &[1], &[], &[0], &[0], &[0], &[0], &[]]);
}

#[test]
fn notifies_are_hit_backwards_and_by_a_step_that_jumps_over_them() {
    let clip = wave(false, None);
    let mut puppet = playing(&clip, "", |play| play.rate = -1.0);
    let hits = [0.0, 0.25, 0.25, 0.5, 0.25, 0.25, 0.25].map(|step| notifies(puppet.step(step)));
    assert_eq!(hits, [&[][..], &[], &[0], &[0], &[], &[1], &[]]);
    assert_eq!(notifies(playing(&clip, "", |_| {}).step(0.0).step(1.9)), [0, 1]);
}

#[test]
fn a_silent_layer_hits_no_notifies() {
    let clip = wave(false, None);
    assert_eq!(notifies(playing(&clip, "events = false", |_| {}).step(0.0).step(1.9)), [0; 0]);
    assert_eq!(notifies(playing(&clip, "", |play| play.weight = 0.0).step(0.0).step(1.9)), [0; 0]);
}

#[test]
fn a_host_clip_obeys_its_layers_rule_for_additives() {
    let clip = wave(false, Some(AdditiveSpace::Local));
    let refusal =
        Puppet::new(&[layer("tracks", "tracks = 1", "")]).controls.play_hosted(LayerId(0), Play::new(&clip));
    assert_eq!(refusal, Err(ControlError::AdditiveMismatch));
    assert_near(playing(&clip, "on_mismatch = { substitute = 'ten' }", |_| {}).step(0.1).y("hand"), 10.0);
    let mut demoted = playing(&clip, "on_mismatch = 'demote'", |_| {});
    assert_eq!(demoted.step(0.1).character.requests().next().unwrap().additive, Some(AdditiveSpace::Local));
}

#[test]
fn a_clip_of_impossible_length_is_refused() {
    for seconds in [-1.0, f64::NAN, 1e9] {
        assert_eq!(HostClip::new("", 0, seconds, false, None, vec![]).unwrap_err().code(), "InvalidValue");
    }
}

#[test]
fn a_restart_rewinds_clip_layers_and_keeps_tracks() {
    let mut puppet = Puppet::new(&[
        layer("tracks", "tracks = 1", "mask = 'upper'"),
        layer("legs", "clip = 'ramp'", "mask = 'lower'"),
    ]);
    puppet.play("ramp", |_| {});
    puppet.step(0.0).step(0.5).character.restart();
    assert_near(puppet.step(0.1).y("leg"), 1.0);
    assert_near(puppet.y("hand"), 6.0);
}

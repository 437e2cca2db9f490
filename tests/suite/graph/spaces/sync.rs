//! Named groups.

use super::stage::{cycle, once, play};
use crate::puppet::{Puppet, assert_near, layer};

const EVEN: &[(&str, f64)] = &[("left", 0.0), ("right", 0.5)];
const LIMPING: &[(&str, f64)] = &[("right", 0.1), ("left", 0.4)];

/// From `a` to `b` by `x`, both in one group.
fn pair(a: String, b: String) -> Puppet {
    let blend =
        "blend = { from = { clip = 'a', rate = 'rate' }, to = { clip = 'b', rate = 'rate' }, weight = 'x' }";
    play(&[a, b, layer("legs", &format!("{blend}, sync = 'feet'"), "")])
}

fn limping_pair() -> Puppet {
    pair(cycle("a", 1000, EVEN), cycle("b", 1000, LIMPING))
}

/// `a` at weight 0.25 and `b` at 0.75, on layers of their own.
fn with_roles(a: &str, b: &str) -> Puppet {
    let member = |clip: &str, role: &str, weight: f32| {
        let source = format!("clip = '{clip}', sync = {{ group = 'g', role = '{role}' }}");
        layer(clip, &source, &format!("weight = {weight}"))
    };
    play(&[cycle("a", 1000, &[]), cycle("b", 500, &[]), member("a", a, 0.25), member("b", b, 0.75)])
}

#[test]
fn markers_match_by_name() {
    let mut puppet = limping_pair();
    puppet.set("x", 0.25).step(0.0).assert_times(&[("a", 0.0), ("b", 0.4)]);
    puppet.step(0.25).assert_times(&[("a", 0.25), ("b", 0.75)]);
    puppet.step(0.5).assert_times(&[("a", 0.75), ("b", 0.25)]);
}

#[test]
fn four_markers_still_match_by_name_and_each_is_played() {
    let four = [("right", 0.1), ("left", 0.4), ("right", 1.0), ("left", 1.6)];
    let mut puppet = pair(cycle("a", 1000, EVEN), cycle("b", 2000, &four));
    puppet.set("x", 0.25).step(0.25).assert_times(&[("b", 0.7)]);
    for expected in [1.3, 1.85, 0.25, 0.7] {
        puppet.step(0.5).assert_times(&[("b", expected)]);
    }
}

#[test]
fn a_marker_on_both_ends_of_a_loop_counts_once() {
    let mut puppet =
        pair(cycle("a", 1000, &[("left", 0.0), ("right", 0.5), ("left", 1.0)]), cycle("b", 1000, LIMPING));
    puppet.set("x", 0.25).step(0.25).assert_times(&[("b", 0.75)]);
}

#[test]
fn a_member_that_lacks_a_marker_follows_by_phase() {
    let mut puppet = pair(cycle("a", 1000, EVEN), cycle("b", 800, &[("left", 0.3)]));
    puppet.set("x", 0.25).step(0.25).assert_times(&[("a", 0.25), ("b", 0.2)]);
}

#[test]
fn phase_stays_equal_for_a_thousand_cycles() {
    let mut puppet = pair(cycle("a", 1000, &[]), cycle("b", 800, &[]));
    puppet.set("x", 0.5);
    for frame in 1..=30_000 {
        let phase = f64::from(frame % 30) / 30.0;
        puppet.step(1.0 / 30.0);
        if frame % 7 == 0 || frame == 30_000 {
            assert!((puppet.time_of("a") - phase).abs() < 1e-12);
            assert!((puppet.time_of("b") - phase * 0.8).abs() < 1e-12);
        }
    }
}

#[test]
fn roles_come_before_weights() {
    for (a, b, phase) in [
        ("can_lead", "can_lead", 0.2),
        ("always_lead", "can_lead", 0.1),
        ("can_lead", "always_follow", 0.1),
        ("always_lead", "always_lead", 0.2),
        ("always_follow", "always_follow", 0.2),
    ] {
        with_roles(a, b).step(0.1).assert_times(&[("a", phase), ("b", phase / 2.0)]);
    }
}

#[test]
fn nothing_jumps_when_the_leader_changes() {
    let mut puppet = limping_pair();
    puppet.set("x", 0.25).step(0.25);
    puppet.set("x", 0.75).step(0.0).assert_times(&[("a", 0.25), ("b", 0.75)]);
    puppet.step(0.07).assert_times(&[("a", 0.3), ("b", 0.82)]);
}

#[test]
fn a_member_without_markers_neither_jumps_nor_parts_the_others() {
    let member = |clip: &str, weight: &str| {
        layer(clip, &format!("clip = '{clip}', sync = 'g'"), &format!("weight = {weight}"))
    };
    let clips = [cycle("a", 1000, EVEN), cycle("b", 1000, LIMPING), cycle("idle", 1000, &[])].concat();
    let mut puppet = play(&[clips, member("a", "0.3"), member("b", "'x'"), member("idle", "'y'")]);
    let times = |puppet: &Puppet| ["a", "b", "idle"].map(|clip| puppet.time_of(clip));
    let mut last = times(puppet.set("x", 0.1).set("y", 0.1).step(0.0));
    for frame in 0..600 {
        let (x, y) = [(0.1, 0.1), (0.5, 0.1), (0.1, 0.5), (0.4, 0.5)][frame / 37 % 4];
        let now = times(puppet.set("x", x).set("y", y).step(0.01));
        for (now, last) in now.into_iter().zip(last) {
            assert!((0.002..0.026).contains(&(now - last).rem_euclid(1.0)), "{last} to {now} at {frame}");
        }
        let matching = if now[0] < 0.5 { 0.4 + now[0] * 1.4 } else { 0.1 + (now[0] - 0.5) * 0.6 };
        assert!(((now[1] - matching + 0.5).rem_euclid(1.0) - 0.5).abs() < 1e-6, "{now:?}");
        last = now;
    }
}

#[test]
fn a_waking_member_joins_in_phase_even_as_the_only_one() {
    for (weight, expected) in [(0.25, 0.848), (0.75, 0.82), (1.0, 0.82)] {
        let mut puppet = limping_pair();
        puppet.step(0.25).set("x", weight).step(0.07).assert_times(&[("b", expected)]);
    }
}

#[test]
fn a_waking_layer_shows_its_groups_phase_and_does_not_hold_it_up() {
    let layers = [
        layer("a", "clip = 'a', sync = 'g'", "weight = 0.5"),
        layer("b", "clip = 'b', sync = 'g'", "weight = 'x'"),
    ];
    let mut puppet = play(&[cycle("a", 1000, &[]), cycle("b", 500, &[]), layers.concat()]);
    puppet.step(0.4).set("x", 1.0).step(0.1).assert_times(&[("a", 0.6), ("b", 0.3)]);
}

#[test]
fn a_group_that_slept_starts_again_and_so_does_a_restarted_one() {
    let mut puppet =
        play(&[cycle("a", 1000, &[]), layer("a", "clip = 'a', start = 0.1, sync = 'g'", "weight = 'rate'")]);
    puppet.step(0.4).set("rate", 0.0).step(0.1).set("rate", 1.0).step(0.2).assert_times(&[("a", 0.1)]);
    puppet.step(0.3).character.restart();
    puppet.step(0.0).assert_times(&[("a", 0.1)]);
}

#[test]
fn only_the_leader_is_heard_and_no_footfall_is_lost_or_doubled() {
    let mut puppet = limping_pair();
    assert_eq!(puppet.set("x", 0.25).step(0.6).events(), ["a", "a"]);
    assert_eq!(puppet.set("x", 0.75).step(0.3).events(), ["b"]);
    assert!(puppet.explained().contains("clip b, weight 0.750, leads"), "{}", puppet.explained());
    assert!(puppet.explained().contains("clip a, weight 0.250, follows"));

    let mut puppet = limping_pair();
    assert_eq!(puppet.step(0.5).events(), ["a", "a"]);
    assert!(puppet.set("x", 1.0).step(0.1).events().is_empty());
}

#[test]
fn a_long_step_keeps_the_followers_root_motion_whole() {
    let mut puppet = pair(cycle("a", 1000, &[]), cycle("b", 500, &[]));
    puppet.set("x", 0.25).step(0.25).step(3.5).assert_times(&[("a", 0.75), ("b", 0.375)]);
    assert_near(puppet.travelled(), 350.0);
    let mut puppet = limping_pair();
    puppet.set("x", 0.25).step(0.25).set("rate", 1000.0).step(1e6).assert_times(&[("a", 0.25), ("b", 0.75)]);
}

#[test]
fn a_group_plays_in_reverse() {
    let mut puppet = limping_pair();
    puppet.set("x", 0.25).step(0.1).set("rate", -1.0).step(0.2).assert_times(&[("a", 0.9), ("b", 0.34)]);
    assert_near(puppet.travelled(), 0.75 * -20.0 + 0.25 * (34.0 - 54.0));
}

#[test]
fn hit_stop_and_evaluating_change_nothing() {
    let (mut stopped, mut steady) = (limping_pair(), limping_pair());
    for puppet in [&mut stopped, &mut steady] {
        puppet.set("x", 0.4).step(0.3);
    }
    for _ in 0..10 {
        assert!(stopped.step(0.0).events().is_empty());
        assert_eq!((stopped.travelled(), stopped.locals()), (0.0, steady.locals()));
    }
    assert_eq!(stopped.step(0.3).playing(), steady.step(0.3).playing());
}

#[test]
fn a_loop_takes_over_in_step_from_a_clip_that_ends() {
    let start = once(cycle("a", 1000, &[("left", 0.1), ("right", 0.5), ("left", 0.9)]));
    let mut puppet = pair(start, cycle("b", 800, &[("left", 0.0), ("right", 0.4)]));
    puppet.set("x", 0.25).step(0.0).assert_times(&[("b", 0.7)]);
    puppet.step(0.95).assert_times(&[("b", 0.05)]);
    puppet.step(0.1).assert_times(&[("a", 1.0), ("b", 0.15)]);
    puppet.step(0.1).assert_times(&[("a", 1.0), ("b", 0.25)]);
}

#[test]
fn clips_that_play_once_end_together() {
    let mut puppet = pair(once(cycle("a", 1000, &[])), once(cycle("b", 500, &[])));
    puppet.set("x", 0.25).step(0.9).assert_times(&[("b", 0.45)]);
    puppet.step(0.9).step(0.1).assert_times(&[("a", 1.0), ("b", 0.5)]);
}

#[test]
fn an_additive_stays_out_of_the_group_above_it() {
    let flinch = "[clips.flinch]\nfile = 'puppet'\nname = 'ramp'\nadditive = 'local'\n".to_owned();
    let source = "clip = 'a', add = { source = 'flinch' }, sync = 'g'";
    assert_near(play(&[cycle("a", 500, &[]), flinch, layer("a", source, "")]).step(0.2).y("leg"), 2.0);
}

impl Puppet {
    pub fn explained(&self) -> String {
        self.character.explain().overrides[0].nodes.join("\n")
    }
}

#[test]
fn a_mirrored_member_matches_by_its_swapped_names() {
    let table = "[mirrors.body]\naxis = 'y'\nmarkers = [['left', 'right']]\n".to_owned();
    let blend = "blend = { from = 'a', to = { clip = 'b', mirror = 'body' }, weight = 0.25 }, sync = 'g'";
    let mut puppet = play(&[table, cycle("a", 1000, EVEN), cycle("b", 1000, LIMPING), layer("a", blend, "")]);
    puppet.step(0.25).assert_times(&[("a", 0.25), ("b", 0.25)]);
}

#[test]
fn a_followers_state_has_the_time_left_that_its_leader_gives_it() {
    let states = "states = { first = { source = { clip = 'b', sync = 'g' } }, second = { source = 'c' } }";
    let rule = "transitions = [{ from = 'first', to = 'second', when = 'time_left < 0.35', transition = 0 }]";
    let layers = [
        layer("a", "clip = 'a', sync = 'g'", "weight = 0.6"),
        layer("b", &format!("machine = {{ initial = 'first', {states}, {rule} }}"), "weight = 0.4"),
    ];
    let mut puppet =
        play(&[cycle("a", 1000, &[]), cycle("b", 500, &[]), cycle("c", 500, &[]), layers.concat()]);
    puppet.step(0.6).step(0.0).step(0.0).assert_times(&[("b", 0.3)]);
    puppet.step(0.1).step(0.0).assert_times(&[("c", 0.0)]);
}

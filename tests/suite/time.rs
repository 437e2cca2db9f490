//! Clocks and events.

use crate::puppet::{Puppet, assert_near, declare, layer};
use crate::random::Draw;
use fastrand::Rng;
use poseplan::glam::Vec3;
use poseplan::{Diagnostic, Step, Ticks};

const MARKED: &str = "[clips.marked]\nfile = 'puppet'\nname = 'ramp'\n\
    events = [{ name = 'end', time = 1 }, { name = 'begin', time = 0 }, { name = 'middle', time = 0.5 }]\n";

fn clip_time(puppet: &Puppet) -> f64 {
    puppet.character.explain().overrides[0].clips[0].time
}

fn marked_loop() -> String {
    format!("{MARKED}loop = true\n")
}

#[test]
fn a_long_step_covers_every_loop() {
    let mut puppet = Puppet::new(&[layer("a", "clip = 'walk', start = 0.25", "")]);
    assert_eq!(puppet.step(3.5).events(), ["step"; 4]);
    assert_eq!(clip_time(&puppet), 0.75);
    assert_near(puppet.character.root_motion().translation, Vec3::X * 350.0);
    let offsets: Vec<f64> = puppet.character.events().map(|event| event.offset.seconds()).collect();
    assert_eq!(offsets, [0.25, 1.25, 2.25, 3.25]);
}

#[test]
fn reverse_play_wraps_through_the_start() {
    let mut puppet = Puppet::new(&[layer("a", "clip = 'walk', start = 0.1, rate = -1", "")]);
    assert_eq!(clip_time(puppet.step(0.2)), 0.9);
    assert_near(puppet.character.root_motion().translation, Vec3::X * -20.0);
}

#[test]
fn a_wrap_arrives_at_both_ends_in_the_order_of_travel() {
    let mut puppet = Puppet::new(&[marked_loop(), layer("a", "clip = 'marked', rate = 'on'", "")]);
    assert_eq!(puppet.step(1.25).events(), ["begin", "middle", "end", "begin"]);
    assert_eq!(puppet.set("on", -1.0).step(1.0).events(), ["begin", "end", "middle"]);
}

#[test]
fn a_clip_that_does_not_loop_fires_its_end_once() {
    for (rate, events) in [(1, ["begin", "middle", "end"]), (-1, ["end", "middle", "begin"])] {
        let mut puppet =
            Puppet::new(&[MARKED.into(), layer("a", &format!("clip = 'marked', rate = {rate}"), "")]);
        assert_eq!(puppet.step(5.0).events(), events);
        assert!(puppet.step(5.0).events().is_empty());
    }
}

#[test]
fn events_that_happen_together_go_to_the_earlier_layer_in_either_direction() {
    for rates in [[0.5, -0.5], [-0.5, 0.5]] {
        let [a, b] =
            rates.map(|rate| layer(&format!("at {rate}"), &format!("clip = 'walk', rate = {rate}"), ""));
        let mut puppet = Puppet::new(&[a, b]);
        let events: Vec<_> =
            puppet.step(1.5).character.events().map(|event| (event.layer.get(), event.offset)).collect();
        assert_eq!(events, [(0, Ticks::SECOND), (1, Ticks::SECOND)]);
    }
}

#[test]
fn a_restart_fires_the_start_event_again() {
    let mut puppet = Puppet::new(&[MARKED.into(), layer("a", "tracks = 1", "")]);
    for _ in 0..2 {
        puppet.cross_fade("marked", 0.0);
        assert_eq!(puppet.step(0.3).events(), ["begin"]);
        assert_eq!(puppet.diagnostics(), []);
    }
}

#[test]
fn a_layer_shows_its_start_on_the_frame_that_it_wakes() {
    let mut puppet =
        Puppet::new(&[MARKED.into(), layer("a", "clip = 'marked', start = 0.5", "weight = 'off'")]);
    for _ in 0..2 {
        assert!(puppet.set("off", 0.0).step(0.3).events().is_empty());
        assert_near(puppet.set("off", 1.0).step(0.3).y("hand"), 5.0);
        assert_eq!(puppet.events(), ["middle"]);
        assert_near(puppet.step(0.3).y("hand"), 8.0);
    }
}

#[test]
fn a_hidden_layer_keeps_its_clock_and_emits_no_events() {
    let mut puppet = Puppet::new(&[
        MARKED.into(),
        layer("hidden", "clip = 'marked'", ""),
        layer("cover", "clip = 'twenty'", "priority = 1; weight = 'on'"),
    ]);
    assert!(puppet.step(0.6).events().is_empty());
    assert_near(puppet.set("on", 0.0).step(0.1).y("hand"), 7.0);
    assert!(puppet.events().is_empty());
    assert_eq!(puppet.set("on", 0.9).step(0.3).events(), ["end"]);
}

#[test]
fn a_clip_of_no_length_holds_and_fires_once() {
    for looping in [false, true] {
        let instant =
            declare("instant", &format!("loop = {looping}\nevents = [{{ name = 'now', time = 0 }}]"));
        let mut puppet = Puppet::new(&[instant, layer("a", "clip = 'instant'", "")]);
        assert_eq!(puppet.step(1.0).events(), ["now"]);
        assert!(puppet.step(1.0).events().is_empty());
        assert_near(puppet.y("hand"), 10.0);
    }
}

#[test]
fn events_past_the_capacity_are_the_latest_and_are_counted() {
    let layers = [
        marked_loop(),
        layer("a", "clip = 'walk'", ""),
        layer("b", "clip = 'marked'", "priority = 1; weight = 0.5"),
    ];
    let mut puppet = Puppet::with_top("max_events = 4", &layers);
    assert_eq!(puppet.step(1e6).events(), ["begin", "step", "middle", "end"]);
    assert_eq!(puppet.diagnostics(), [Diagnostic::EventsDropped(4_000_001 - 4)]);
    assert_eq!(puppet.step(1.0).events().len(), 4);
    assert_eq!(puppet.diagnostics(), []);
    assert_eq!(
        Puppet::with_top("max_events = 0", &layers).step(0.5).diagnostics(),
        [Diagnostic::EventsDropped(3)]
    );
}

#[test]
fn any_cutting_of_an_interval_gives_the_same_events_and_state() {
    let mut heard = 0;
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let random_layer = |name| {
            let rate = rng.maybe(0.5, |rng| rng.f32() * 8.0 - 4.0).unwrap_or(rng.pick(&[
                1.0,
                -1.0,
                0.5,
                -0.5,
                0.7,
                1.0 / 3.0,
            ]));
            let (clip, start) = (rng.pick(&["walk", "marked"]), rng.pick(&[0.0, 0.123, 0.5, 1.0]));
            layer(name, &format!("clip = '{clip}', rate = {rate}, start = {start}"), "")
        };
        let layers = ["a", "b", "c"].map(random_layer).concat();
        let plan =
            Puppet::with_top("max_events = 256", &[format!("{MARKED}loop = {}\n", rng.chance(0.8)), layers])
                .plan;
        let (total, quarter) = (rng.i64(0..4 * Ticks::SECOND.0), Ticks::SECOND.0 / 4);
        // Half of the cuts are on or beside the tick of some event.
        let cut =
            |_| if rng.bool() { rng.i64(0..=total) } else { rng.i64(0..16) * quarter + rng.i64(-1..=1) };
        let mut cuts: Vec<i64> = (0..40).map(cut).map(|cut| cut.clamp(0, total)).chain([total]).collect();
        cuts.sort();
        let play = |cuts: &[i64]| {
            let (mut puppet, mut now, mut events) = (Puppet::of(&plan), 0, Vec::new());
            for &cut in cuts {
                puppet
                    .character
                    .update(&puppet.controls.snapshot(), Step::from_ticks(Ticks(cut - now)).unwrap());
                events.extend(
                    puppet.character.events().map(|event| (now + event.offset.0, event.layer, event.time)),
                );
                now = cut;
            }
            (events, puppet.character.state_bytes().to_vec())
        };
        let whole = play(&[total]);
        assert_eq!(play(&cuts), whole, "seed {seed}");
        heard += whole.0.len();
    }
    assert!(heard > 1000, "only {heard} events");
}

#[test]
fn a_step_must_be_a_time_that_can_pass() {
    for seconds in [-1e-3, f64::NAN, f64::INFINITY, 1.1e6] {
        assert!(Step::from_seconds(seconds).is_err(), "{seconds}");
    }
}

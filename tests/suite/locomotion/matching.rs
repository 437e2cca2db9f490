//! Distance matching. The clips take every bone's Y from 0 to 10 in a second, so Y tells their time.

use crate::puppet::{Puppet, assert_near, layer};

/// Slow and then fast to 100, or fast and then slow to a stop at 0.8 s.
fn matched(source: &str) -> Puppet {
    let clips = "[clips.start]\nfile = 'puppet'\nname = 'ramp'\ncurves.distance = [[0, 0], [0.5, 20], [1, 100]]
        [clips.stop]\nfile = 'puppet'\nname = 'ramp'\ncurves.distance = [[0, -100], [0.4, -20], [0.8, 0], [1, 0]]
        events = [{ name = 'plant', time = 0.5 }]
        [clips.cycle]\nfile = 'puppet'\nname = 'ramp'\nloop = true\ncurves.distance = [[0, 0], [0.5, 20], [1, 100]]\n";
    Puppet::new(&[clips.into(), layer("legs", source, "")])
}

fn time_after(puppet: &mut Puppet, on: f32, step: f64) -> f32 {
    puppet.set("on", on).step(step).y("root") / 10.0
}

#[test]
fn a_stop_is_where_its_distance_says_never_goes_back_and_then_plays_out() {
    let mut puppet = matched("clip = 'stop', distance_match = { remaining = 'on' }");
    for (remaining, time) in
        [(60.0, 0.2), (20.0, 0.4), (50.0, 0.4), (10.0, 0.6), (0.0, 0.7), (0.0, 0.8), (0.0, 0.9)]
    {
        assert_near(time_after(&mut puppet, remaining, 0.1), time);
        assert_eq!(puppet.events().len(), usize::from(remaining == 10.0));
    }
}

#[test]
fn a_stop_waits_for_a_far_target_and_skips_to_a_reached_one() {
    let stop = || matched("clip = 'stop', distance_match = { remaining = 'on' }");
    assert_near(time_after(&mut stop(), 500.0, 0.1), 0.0);
    assert_near(time_after(&mut stop(), 0.0, 0.1), 0.8);
    assert_near(time_after(&mut stop(), 60.0, 0.0), 0.2);
}

#[test]
fn a_start_goes_by_the_distance_travelled_within_its_rates() {
    let start = |rates| matched(&format!("clip = 'start', distance_match = {{ speed = 'on'{rates} }}"));
    let mut free = start(", rates = [0, 100]");
    for time in [0.25, 0.5, 0.5625] {
        assert_near(time_after(&mut free, 100.0, 0.1), time);
    }
    assert_near(time_after(&mut start(""), 100.0, 0.1), 0.125);
    assert_near(time_after(&mut start(""), 1.0, 0.1), 0.075);
}

#[test]
fn a_loop_plays_evenly_and_the_stride_makes_up_the_rest() {
    let source = "clip = 'cycle', distance_match = { speed = 'on' }, stride_warp = { pelvis = 'pelvis', feet = 'hand' }";
    for (speed, stride) in [(110.0, "1.000"), (150.0, "1.200"), (60.0, "0.800")] {
        let mut puppet = matched(source);
        assert_near(time_after(&mut puppet, speed, 0.1), (speed / 100.0).clamp(0.75, 1.25) * 0.1);
        for step in [0.1, 0.0] {
            let listing = puppet.step(step).character.explain().to_string();
            assert!(listing.contains(&format!("stride_warp by {stride}")), "{listing}");
        }
    }
}

#[test]
fn a_clip_without_the_curve_keeps_its_own_rate() {
    let mut puppet = matched("clip = 'ramp', distance_match = { speed = 'on' }");
    assert_near(time_after(&mut puppet, 500.0, 0.1), 0.1);
}

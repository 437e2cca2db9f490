//! The time that a blend space's samples share.

use super::stage::{cycle, play};
use crate::puppet::{Puppet, assert_near, layer};

const SPACE: &str =
    "blend_space = { x = 'x', samples = [{ at = 0, source = 'walk' }, { at = 1, source = 'run' }] }";

fn gaits(source: &str) -> Puppet {
    play(&[
        cycle("walk", 1000, &[]),
        cycle("run", 600, &[]),
        cycle("other", 2000, &[]),
        layer("legs", source, ""),
    ])
}

#[test]
fn samples_share_the_weighted_mean_period_whichever_leads() {
    for (x, period) in [(0.25, 0.9), (0.5, 0.8), (0.75, 0.7)] {
        let mut puppet = gaits(SPACE);
        puppet.set("x", x).step(period / 4.0).assert_times(&[("walk", 0.25), ("run", 0.15)]);
        assert_near(puppet.travelled(), 25.0);
    }
}

#[test]
fn phase_is_the_integral_of_the_rate_while_the_input_sweeps() {
    let (mut puppet, mut phase) = (gaits(SPACE), 0.0);
    for frame in 0..=128 {
        let x = (f64::from(frame) / 64.0 - 1.0).abs();
        phase += 0.01 / (1.0 - 0.4 * x);
        for (clip, time, _) in puppet.set("x", x as f32).step(0.01).playing() {
            let found = time / if clip == "run" { 0.6 } else { 1.0 };
            assert!((found - phase % 1.0).abs() < 1e-5, "{clip} at {found}, not {phase}");
        }
    }
}

#[test]
fn a_run_at_full_weight_under_a_synced_blend_keeps_its_period() {
    let mut puppet =
        gaits(&format!("blend = {{ from = {{ {SPACE} }}, to = 'other', weight = 'y' }}, sync = 'g'"));
    puppet.set("x", 1.0).step(0.15).step(0.6).assert_times(&[("run", 0.15)]);
    puppet.set("y", 0.25).step(0.6).assert_times(&[("run", 0.15), ("other", 0.5)]);
}

#[test]
fn nested_spaces_share_one_period() {
    let samples = format!("[{{ at = 0, source = {{ {SPACE} }} }}, {{ at = 1, source = 'other' }}]");
    for (y, period) in [(0.25, 1.1), (0.75, 1.7)] {
        let mut puppet = gaits(&format!("blend_space = {{ x = 'y', samples = {samples} }}"));
        puppet.set("x", 0.5).set("y", y).step(period / 4.0).step(period / 4.0);
        puppet.assert_times(&[("walk", 0.5), ("run", 0.3), ("other", 1.0)]);
    }
}

#[test]
fn cycles_are_counted_by_markers() {
    let twice = cycle("walk", 2000, &[("left", 0.0), ("right", 0.5), ("left", 1.0), ("right", 1.5)]);
    for (x, period) in [(0.25, 0.9), (0.75, 0.7)] {
        let run = cycle("run", 600, &[("left", 0.0), ("right", 0.3)]);
        let mut puppet = play(&[twice.clone(), run, layer("legs", SPACE, "")]);
        puppet.set("x", x).step(period * 1.25).assert_times(&[("walk", 1.25), ("run", 0.15)]);
    }
}

#[test]
fn a_samples_rate_and_a_time_scale_above_both_count() {
    let source = SPACE.replace("'walk'", "{ clip = 'walk', rate = 0.5 }") + ", time_scale = 2";
    gaits(&source).set("x", 0.5).step(1.3 / 8.0).assert_times(&[("walk", 0.25), ("run", 0.15)]);
}

#[test]
fn a_space_or_a_sample_can_keep_its_own_time() {
    let whole = SPACE.replace("x = 'x'", "x = 'x', sync = false");
    let one = SPACE.replace("'walk'", "{ clip = 'walk', sync = false }");
    for source in [whole, one] {
        gaits(&source).set("x", 0.25).step(0.2).assert_times(&[("walk", 0.2), ("run", 0.2)]);
    }
    let still = SPACE.replace("'walk'", "{ clip = 'walk', time = 0.5 }");
    gaits(&still).set("x", 0.25).step(0.2).assert_times(&[("walk", 0.5), ("run", 0.2)]);
}

//! Leaving a state at the end of its clip.

use super::stage::{assert_path, node, started, variable};
use crate::puppet::{Puppet, assert_near};

fn text(source: &str, rule: &str) -> String {
    let states = format!(
        "states.one = {{ source = {source}, on_update = {{ a = 'time_left' }} }}\n\
         states.two = {{ source = 'twenty', entry_event = 'left' }}"
    );
    node(
        "machine",
        &format!(
            "initial = 'one'\n{states}\ntransitions = [{{ from = 'one', to = 'two', at_end = true, {rule} }}]"
        ),
    )
}

/// Which step, from 1, leaves the first state.
fn leaving_step(puppet: &mut Puppet, step: f64) -> Option<usize> {
    (1..200).find(|_| puppet.step(step).events().contains(&"left".to_owned()))
}

#[test]
fn the_fade_finishes_at_the_end_even_if_it_starts_inside_a_step() {
    let mut puppet = started(&text("'ramp'", "transition = 0.25"));
    assert_path(puppet.step(0.6), 0.1, &[7.0, 8.0 + 0.2 * 12.0, 9.0 + 0.6 * 11.0, 20.0]);
}

#[test]
fn inertia_starts_inside_a_step_too() {
    let mut puppet = started(&text("'ramp'", "transition = { seconds = 0.25, kind = 'dead' }"));
    let (old, left) = (7.5 + 10.0 * 0.05 * 0.9, 1.0 - 0.04 * 2.6);
    assert_path(puppet.step(0.5), 0.1, &[6.0, 7.0, 20.0 + (old - 20.0) * left]);
}

#[test]
fn rates_starts_and_directions_count() {
    let cases = [
        ("'ramp'", 9),
        ("{ clip = 'ramp', rate = 2 }", 4),
        ("{ clip = 'ramp', start = 0.5 }", 4),
        ("{ clip = 'ramp', rate = -1 }", 9),
        ("{ clip = 'saw', rate = -1 }", 9),
        ("{ clip = 'saw', time_scale = -0.5 }", 19),
        ("{ select = { by = 'go', cases = [{ clip = 'ramp', rate = 2 }, 'ramp'] } }", 4),
    ];
    for (source, step) in cases {
        assert_eq!(
            leaving_step(&mut started(&text(source, "transition = 0.2")), 0.1),
            Some(step),
            "{source}"
        );
    }
}

#[test]
fn a_time_scale_above_the_machine_counts() {
    let text = text("'saw'", "transition = 0.2") + "[layers.source]\ntime_scale = 2\n";
    assert_eq!(leaving_step(&mut started(&text), 0.1), Some(4));
}

#[test]
fn a_loop_that_wraps_in_one_step_is_not_missed() {
    for (step, expected) in [(0.3, 4), (0.25, 4), (1.0 / 60.0, 60), (3.5, 1)] {
        assert_eq!(leaving_step(&mut started(&text("'saw'", "transition = 0")), step), Some(expected));
    }
    for (rate, step) in [(0.7, 1.0 / 7.0), (1.0 / 3.0, 0.1), (0.9, 1.0 / 9.0), (1.1, 1.0 / 33.0)] {
        let mut puppet = started(&text(&format!("{{ clip = 'saw', rate = {rate} }}"), "transition = 0"));
        let (found, at_end) =
            (leaving_step(&mut puppet, step).unwrap(), (1.0f64 / rate / step).round() as usize);
        assert!(found == at_end || found == at_end + 1, "rate {rate}: step {found}");
    }
}

#[test]
fn a_condition_that_comes_late_waits_for_a_loop_and_not_for_an_ended_clip() {
    for (source, step) in [("'saw'", 7), ("'ramp'", 1)] {
        let mut puppet = started(&text(source, "when = 'go'"));
        for _ in 0..12 {
            assert!(puppet.step(0.1).events().is_empty());
        }
        assert_eq!(leaving_step(puppet.set("go", true), 0.1), Some(step));
    }
}

#[test]
fn what_stands_still_or_has_no_clip_never_ends() {
    for source in ["{ clip = 'ramp', rate = 0 }", "{ reference = true }"] {
        assert_eq!(leaving_step(&mut started(&text(source, "transition = 0.2")), 0.1), None);
    }
}

#[test]
fn time_left_counts_down_and_wraps() {
    let mut puppet = started(&text("{ clip = 'saw', rate = 2 }", "when = false"));
    for left in [0.3, 0.1, 0.4] {
        assert_near(variable(puppet.step(0.2), "a"), left);
    }
}

#[test]
fn a_change_of_clip_or_direction_near_the_end_is_not_the_end() {
    let to_another = "{ blend = { from = { clip = 'saw', start = 0.6 }, to = 'saw', weight = 'go' } }";
    let to_a_case = "{ select = { by = 'go', cases = [{ clip = 'saw', start = 0.6 }, 'saw'] } }";
    let turning = "{ clip = 'saw', start = 0.6, rate = 'if(go, -1, 1)' }";
    for (source, step) in [(to_another, 8), (to_a_case, 8), (turning, 6)] {
        let mut puppet = started(&text(source, "transition = 0"));
        assert!(puppet.step(0.125).events().is_empty());
        assert_eq!(leaving_step(puppet.set("go", true), 0.125), Some(step), "{source}");
    }
}

/// A looping second that follows a leader whose rate is `x`.
fn following(source: &str, rule: &str) -> Puppet {
    let leader = "source = { clip = 'run', rate = 'x', sync = { group = 'g', role = 'always_lead' } }";
    started(&format!("{}[[layers]]\nname = 'leader'\n{leader}", text(source, rule)))
}

#[test]
fn a_follower_that_is_rushed_past_its_end_leaves_in_the_next_step() {
    let mut puppet = following("{ clip = 'saw', sync = 'g' }", "transition = 0");
    assert_eq!(leaving_step(puppet.step(0.5).set("x", 6.0), 0.1), Some(2));
}

#[test]
fn a_hurried_follower_has_its_time_left_under_a_negative_time_scale() {
    let mut puppet = following("{ clip = 'saw', sync = 'g', time_scale = -1 }", "when = false");
    puppet.set("x", -2.0).step(0.1);
    for left in [0.25, 0.1, 0.45] {
        assert_near(variable(puppet.step(0.15), "a"), left);
    }
}

#[test]
fn an_end_counts_when_its_clip_takes_over_from_a_source_with_none() {
    let blend = "{ blend = { from = 'saw', to = { reference = true }, weight = 'if(go, 0.25, 0.75)' } }";
    let mut puppet = started(&text(blend, "transition = 0"));
    assert!(puppet.step(0.75).step(0.375).events().is_empty());
    assert_eq!(leaving_step(puppet.set("go", true), 0.125), Some(1));
}

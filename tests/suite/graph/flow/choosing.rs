//! `select`, `chooser` and `stack`, and the cross-fades that they share.

use super::stage::{assert_path, base, by_number, node, samples, started, unstarted};
use crate::puppet::assert_near;
use poseplan::{Diagnostic, LayerId};

const THREE: &str = "'zero', 'ten', 'twenty'";

#[test]
fn a_bool_fades_for_a_fifth_of_a_second_and_then_the_old_source_sleeps() {
    let mut puppet = started(&node("select", "by = 'go'\ncases = { true = 'ten', false = 'zero' }"));
    assert_path(puppet.set("go", true), 0.05, &[2.5, 5.0, 7.5]);
    assert_eq!(samples(&puppet), 2);
    assert_eq!(
        puppet.character.explain().overrides[0].nodes[0],
        "select true, fading 0.150 of 0.200 s over false, weight 1.000"
    );
    assert_path(&mut puppet, 0.05, &[10.0]);
    assert_eq!(puppet.character.explain().overrides[0].nodes.len(), 2);
}

#[test]
fn the_first_choice_has_no_transition() {
    assert_path(unstarted(&by_number(THREE, "1.0")).set("n", 2.0), 0.1, &[20.0]);
}

#[test]
fn enums_lists_and_numbered_cases_find_their_source() {
    let cases = [
        ("stance", "{ prone = 'ten', else = 'twenty' }", [(0.0, 20.0), (2.0, 10.0), (1.0, 20.0)]),
        ("stance", "['ten', 'zero', 'twenty']", [(0.0, 10.0), (2.0, 20.0), (1.0, 0.0)]),
        ("x", "['ten', 'zero', 'twenty']", [(-5.0, 10.0), (9e8, 20.0), (0.6, 0.0)]),
        ("n", "{ 7 = 'ten', -2 = 'twenty', else = 'zero' }", [(7.0, 10.0), (-2.0, 20.0), (3.0, 0.0)]),
    ];
    for (by, cases, expected) in cases {
        let mut puppet = started(&node("select", &format!("by = '{by}'\ncases = {cases}\ntransition = 0")));
        for (value, y) in expected {
            assert_path(puppet.set(by, value), 0.0, &[y]);
        }
    }
}

#[test]
fn each_easing_has_its_shape() {
    let sine = 5.0 * (1.0 - 0.5f32.sqrt());
    for (easing, quarter) in
        [("linear", 2.5), ("smooth", 1.5625), ("in", 0.625), ("out", 4.375), ("sine", sine)]
    {
        let mut puppet = started(&by_number(THREE, &format!("{{ seconds = 1.0, easing = '{easing}' }}")));
        assert_path(puppet.set("n", 1.0), 0.25, &[quarter]);
    }
}

#[test]
fn a_profile_hurries_its_bones() {
    let mut puppet = started(&by_number(THREE, "{ seconds = 1.0, profile = 'quick' }"));
    puppet.set("n", 1.0).step(0.25);
    for (bone, y) in [("leg", 2.5), ("elbow", 5.0), ("hand", 10.0)] {
        assert_near(puppet.y(bone), y);
    }
}

#[test]
fn a_length_is_read_when_the_transition_starts() {
    let mut puppet = started(&by_number(THREE, "'x / 2'"));
    assert_path(puppet.set("n", 1.0), 0.1, &[2.0]);
    assert_path(puppet.set("x", -1.0), 0.1, &[4.0]);
    assert_path(puppet.set("n", 2.0), 0.0, &[20.0]);
}

#[test]
fn interrupted_fade() {
    let mut puppet = started(&by_number(THREE, "1.0"));
    assert_path(puppet.set("n", 1.0), 0.5, &[5.0]);
    assert_path(puppet.set("n", 2.0), 0.0, &[5.0]);
    assert_path(&mut puppet, 0.25, &[0.75 * 7.5 + 5.0, 15.0, 17.5, 20.0]);
}

#[test]
fn replay() {
    let mut puppet = started(&node("stack", "source = 'ramp'\npush = 'n'"));
    puppet.step(0.6).set("n", 1.0).step(0.1);
    let clips = &puppet.character.explain().overrides[0].clips;
    assert_eq!(clips.len(), 2);
    for (clip, time) in clips.iter().zip([0.1, 0.7]) {
        assert_near(clip.time as f32, time);
        assert_near(clip.weights[0], 0.5);
    }
    assert_near(puppet.y("hand"), 4.0);
}

#[test]
fn masked_fade() {
    let masked = "{ plan = { layers = [{ name = 'arms', mask = 'upper', source = { clip = 'twenty' } }] } }";
    let mut puppet = started(&(base("zero") + &by_number(&format!("'ten', {masked}"), "1.0")));
    puppet.set("n", 1.0);
    for (step, leg, hand) in [(0.0, 10.0, 10.0), (0.5, 5.0, 15.0), (0.5, 0.0, 20.0)] {
        assert_near(puppet.step(step).y("leg"), leg);
        assert_near(puppet.y("hand"), hand);
    }
}

#[test]
fn with_no_row_a_chooser_fades_to_the_layer_beneath() {
    let rows = "rows = [{ when = 'not go', source = 'ten' }]\ntransition = ";
    for transition in ["1.0", "{ seconds = 1.0, kind = 'inertial' }"] {
        let mut puppet = started(&(base("zero") + &node("chooser", &format!("{rows}{transition}"))));
        assert_near(puppet.y("hand"), 10.0);
        assert_path(puppet.set("go", true), 0.5, &[5.0, 0.0]);
        assert_path(puppet.set("go", false), 0.5, &[5.0, 10.0]);
    }
}

#[test]
fn the_first_row_that_holds_is_chosen_with_its_own_transition() {
    let mut puppet = started(&node(
        "chooser",
        "rows = [{ when = 'n > 1', source = 'twenty', transition = 0 }, { when = 'n > 0', source = 'ten' }, { source = 'zero' }]",
    ));
    assert_path(puppet.set("n", 1.0), 0.1, &[5.0]);
    assert_path(puppet.set("n", 2.0), 0.1, &[20.0]);
    assert_path(puppet.set("n", 0.0), 0.1, &[10.0, 0.0]);
}

#[test]
fn a_full_stack_drops_the_weakest_and_says_so() {
    // At a tenth of the first fade its new source is the weaker, and at nine tenths the old one is.
    for (wait, left) in [(0.1, 0.0), (0.9, 10.0)] {
        let mut puppet = started(&(by_number(THREE, "1.0") + "max = 2\n"));
        assert_eq!(puppet.set("n", 1.0).step(wait).diagnostics(), []);
        assert_path(puppet.set("n", 2.0), 0.0, &[left]);
        assert_eq!(puppet.diagnostics(), [Diagnostic::PlaybackEvicted(LayerId(0))]);
        assert_path(&mut puppet, 0.5, &[(left + 20.0) / 2.0, 20.0]);
        assert_eq!(puppet.diagnostics(), []);
    }
}

#[test]
fn a_source_that_a_profile_has_made_strong_on_one_bone_is_not_the_weakest() {
    let mut puppet = started(&(by_number(THREE, "{ seconds = 1.0, profile = 'quick' }") + "max = 2\n"));
    puppet.set("n", 1.0).step(0.4).set("n", 2.0).step(0.0);
    assert_near(puppet.y("leg"), 10.0);
}

#[test]
fn a_stack_of_one_cuts() {
    assert_path(started(&(by_number(THREE, "1.0") + "max = 1\n")).set("n", 1.0), 0.1, &[10.0]);
}

#[test]
fn switch_frame() {
    for transition in ["0", "0.25", "{ kind = 'inertial' }", "{ kind = 'dead' }"] {
        let mut puppet = started(&by_number("'run', { clip = 'run', start = 0.3 }", transition));
        for frame in 0..120 {
            puppet.set("n", (frame / 6 % 2) as f32).step(1.0 / 60.0);
            assert_near(puppet.character.root_motion().translation.x, 200.0 / 60.0);
        }
    }
}

#[test]
fn hit_stop() {
    for kind in ["fade", "inertial", "dead"] {
        let text = by_number(
            "'ramp', { clip = 'ramp', rate = -1 }",
            &format!("{{ seconds = 0.5, kind = '{kind}' }}"),
        );
        let (mut paused, mut steady) = (started(&text), started(&text));
        for frame in 0..20 {
            let case = f32::from((4..10).contains(&frame));
            let expected = steady.set("n", case).step(0.05).y("hand");
            assert_path(paused.set("n", case), 0.05, &[expected]);
            assert_path(&mut paused, 0.0, &[expected; 10]);
        }
    }
}

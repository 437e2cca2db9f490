//! The budget, masks, curves and the gap, against answers worked out by hand.

use crate::puppet::{Puppet, assert_near, declare, layer, turn};
use poseplan::Diagnostic;
use poseplan::glam::Vec3;

#[test]
fn legs_keep_running_under_an_attack() {
    let mut puppet = Puppet::new(&[
        layer("legs", "clip = 'ramp'", ""),
        layer("attack", "clip = 'twenty'", "priority = 10; mask = 'upper'"),
    ]);
    for stride in [2.5, 5.0, 7.5] {
        assert_near(puppet.step(0.25).y("leg"), stride);
        assert_near(puppet.y("spine"), 20.0);
        assert_near(puppet.y("hand"), 20.0);
    }
}

#[test]
fn equal_priorities_share_in_proportion() {
    let mut puppet =
        Puppet::new(&[layer("a", "clip = 'ten'", ""), layer("b", "clip = 'twenty'", "weight = 'on'")]);
    assert_near(puppet.step(0.1).y("hand"), 15.0);
    assert_near(puppet.set("on", 3.0).step(0.1).y("hand"), 17.5);
    assert_near(puppet.set("on", -3.0).step(0.1).y("hand"), 10.0);
}

#[test]
fn a_low_layer_fills_in_what_higher_ones_leave() {
    let mut puppet = Puppet::new(&[
        layer("low", "clip = 'ramp', start = 0.4, rate = 0", "priority = -1"),
        layer("high", "clip = 'twenty'", "priority = 1; weight = 0.5"),
        layer("middle", "clip = 'ten'", "weight = 'on / 2'"),
    ]);
    assert_near(puppet.step(0.1).y("hand"), 0.5 * 20.0 + 0.5 * 10.0);
    assert_near(puppet.set("on", 0.5).step(0.1).y("hand"), 0.5 * 20.0 + 0.25 * 10.0 + 0.25 * 4.0);
    let explanation = puppet.character.explain();
    let shares: Vec<_> =
        explanation.overrides.iter().map(|layer| (layer.name.as_str(), layer.weights[6])).collect();
    assert_eq!(shares, [("high", 0.5), ("middle", 0.25), ("low", 0.25)]);
}

#[test]
fn a_mask_weight_holds_for_descendants_until_another_entry() {
    let mask = "[masks.soft]\nspine = 0.3\nelbow = 0.7\nhand = 0\n".into();
    let mut puppet = Puppet::new(&[
        mask,
        layer("base", "clip = 'zero'", ""),
        layer("top", "clip = 'ten'", "priority = 1; mask = 'soft'"),
    ]);
    for (bone, y) in
        [("pelvis", 0.0), ("leg", 0.0), ("spine", 3.0), ("shoulder", 3.0), ("elbow", 7.0), ("hand", 0.0)]
    {
        assert_near(puppet.step(0.0).y(bone), y);
    }
}

#[test]
fn unit_scale_survives_any_sum_of_weights() {
    let mut puppet = Puppet::new(&[
        declare("twist", ""),
        layer("a", "clip = 'ten'", "weight = 'off'"),
        layer("b", "clip = 'twist'", "weight = 'off'"),
    ]);
    for weight in [0.3, 1.0, 0.3, 0.0] {
        for local in puppet.set("off", weight).step(0.3).locals() {
            assert!(
                local.scale.abs_diff_eq(Vec3::ONE, 1e-6) && local.rotation.is_normalized(),
                "{local:?} at {weight}"
            );
        }
    }
}

#[test]
fn a_quaternion_and_its_negative_are_one_rotation() {
    for tolerance in ["tolerance = 0", ""] {
        let mut puppet = Puppet::with_top(
            tolerance,
            &[
                declare("flip", ""),
                layer("a", "clip = 'flip'", ""),
                layer("b", "clip = 'flip', rate = -1", ""),
            ],
        );
        for _ in 0..5 {
            assert_near(puppet.step(0.25).local("spine").rotation, turn(90.0));
        }
    }
}

#[test]
fn a_curve_is_budgeted_among_the_clips_that_have_it() {
    let mut puppet = Puppet::new(&[
        "[clips.a]\nfile = 'puppet'\nindex = 0\ncurves = { blink = [[0, 0], [1, 1]], smile = [[0, 1]] }\n"
            .into(),
        "[clips.b]\nfile = 'puppet'\nindex = 0\ncurves = { frown = [[0, 4]], smile = [[0, 3]] }\n".into(),
        "[masks.shy]\nsmile = 0.5\n".into(),
        layer("a", "clip = 'a'", ""),
        layer("b", "clip = 'b'", "priority = 1; weight = 0.5; mask = 'shy'"),
    ]);
    puppet.step(0.25);
    assert_eq!(puppet.plan.curves(), ["blink", "frown", "smile"]);
    assert_eq!(puppet.character.evaluate(&mut puppet.workspace).curves(), [0.25, 2.0, 0.25 * 3.0 + 0.75]);
}

#[test]
fn expressions_follow_the_usual_precedence() {
    for (expression, weight) in [
        ("1 - on / 2 - 0.25", 0.25),
        ("on / 4 * 2", 0.5),
        ("-(off - on) * .125 + 5e-1", 0.625),
        ("lerp(0.5, 1, 0.25)", 0.625),
        ("clamp(1 - pole.z / 800, 0, 1)", 0.75),
        ("sqrt(abs(min(-0.25, max(off, on))))", 0.5),
    ] {
        let mut puppet = Puppet::new(&[layer("a", "clip = 'ten'", &format!("weight = '{expression}'"))]);
        assert_near(puppet.step(0.0).y("hand"), weight * 10.0);
    }
}

#[test]
fn a_held_pose_expires_and_fades_to_the_fallback() {
    let fallback = "[fallback]\nhold = 0.25\nfade = 0.2\nthen = 'twenty'\n".into();
    let mut puppet = Puppet::new(&[fallback, layer("a", "clip = 'ramp'", "weight = 'on'")]);
    for _ in 0..2 {
        puppet.set("on", 1.0).step(0.0).step(0.4).set("on", 0.0);
        // The ramp was at 4, and stays there. Each line is a step, the pose after it, and whether it reports.
        for (step, y, reports) in
            [(0.1, 4.0, false), (0.15, 4.0, false), (0.05, 8.0, true), (0.1, 16.0, false), (9.0, 20.0, false)]
        {
            assert_near(puppet.step(step).y("hand"), y);
            assert_eq!(
                puppet.diagnostics(),
                Vec::from_iter(reports.then_some(Diagnostic::MissingBaseContribution))
            );
        }
    }
}

#[test]
fn a_bone_that_was_never_filled_goes_to_the_fallback_at_once() {
    let mut puppet =
        Puppet::new(&["[fallback]\nthen = 'ramp'\n".into(), layer("a", "clip = 'twenty'", "mask = 'upper'")]);
    assert_near(puppet.step(0.5).y("leg"), 0.0);
    assert_eq!(puppet.diagnostics(), [Diagnostic::MissingBaseContribution]);
    assert_near(puppet.step(0.5).y("leg"), 5.0);
    assert_near(puppet.y("hand"), 20.0);
}

#[test]
fn the_held_pose_leaves_additives_out() {
    let mut puppet = Puppet::new(&[
        layer("a", "clip = 'twenty'", "weight = 'on'"),
        layer("b", "clip = 'plus_ten'", "stage = 'additive'"),
    ]);
    assert_near(puppet.step(0.1).y("hand"), 30.0);
    assert_near(puppet.set("on", 0.0).step(0.1).y("hand"), 30.0);
}

#[test]
fn a_plan_without_layers_stands_at_rest() {
    assert_eq!(Puppet::new(&[]).step(0.1).locals(), crate::puppet::skeleton().rest_pose());
}

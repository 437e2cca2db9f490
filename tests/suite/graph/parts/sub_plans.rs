//! Sub-plans and linked layers as they play.

use super::files::{ALONE, Files};
use crate::puppet::{PREAMBLE, Puppet, assert_near, declare, layer};
use poseplan::glam::Vec3;

fn whole(layers: &[String]) -> String {
    format!("root_motion = 'everything'\n{PREAMBLE}{}", layers.concat())
}

/// `sub` at priority 1, over a base of 0.
fn over_zero(sub: &[String], keys: &str) -> Puppet {
    let top = [
        layer("base", "clip = 'zero'", ""),
        layer("sub", "plan = 'sub.plan.toml'", &format!("priority = 1;{keys}")),
    ];
    Files(&[("sub.plan.toml", &whole(sub))]).play(&whole(&top))
}

#[test]
fn layers_are_budgeted_inside_and_the_remainder_goes_outward() {
    let sub = [
        layer("low", "clip = 'ten'", "weight = 0.75"),
        layer("high", "clip = 'twenty'", "priority = 1; weight = 0.5; mask = 'upper'"),
    ];
    let mut puppet = over_zero(&sub, "weight = 'on'");
    for weight in [1.0, 0.5] {
        assert_near(puppet.set("on", weight).step(0.1).y("hand"), 15.0 * weight);
        assert_near(puppet.y("leg"), 7.5 * weight);
    }
    assert_eq!(puppet.tasks(), ["sample", "sample", "sample", "blend"]);
}

#[test]
fn additives_and_constraints_change_only_the_sub_plans_share() {
    let write = "[[constraints]]\nname = 'w'\nweight = 0.5\nwrite_bone = { bone = 'hand', translation = [10, 60, 0] }\n";
    let sub = [
        layer("plus", "clip = 'plus_ten'", "stage = 'additive'"),
        layer("a", "clip = 'ten'", "mask = 'upper'"),
        write.into(),
    ];
    let mut puppet = over_zero(&sub, "weight = 0.5");
    for (bone, y) in [("leg", 0.0), ("elbow", 10.0), ("hand", 20.0)] {
        assert_near(puppet.y(bone), y);
    }
}

#[test]
fn it_plays_as_it_does_alone() {
    let reach =
        "[[constraints]]\nname = 'r'\ntwo_bone_ik = { tip = 'hand', target = [5, 30, 125], pole = 'pole' }\n";
    let sub = [
        layer("legs", "clip = 'walk', rate = 1.5", ""),
        layer("mute", "clip = 'walk'", "events = false"),
        layer("arms", "clip = 'ramp'", "priority = 2; mask = 'upper'; weight = 'off'"),
        layer("plus", "clip = 'plus_ten'", "stage = 'additive'; weight = 0.25"),
        reach.into(),
    ];
    let (mut inside, mut alone) = (over_zero(&sub, ""), ALONE.play(&whole(&sub)));
    for (weight, length) in
        [(0.0, 0.2), (0.5, 0.2), (1.0, 0.0), (1.0, 0.3), (0.0, 0.1), (1.0, 0.4), (1.0, 3.5)]
    {
        let [inside, alone] = [&mut inside, &mut alone].map(|puppet| puppet.set("off", weight).step(length));
        assert_near(inside.position("elbow"), alone.position("elbow"));
        assert_near(inside.character.root_motion().translation, alone.character.root_motion().translation);
        assert_eq!(inside.events(), alone.events());
    }
}

#[test]
fn nested_output() {
    let (inner, outer) = (whole(&[layer("a", "clip = 'walk'", "")]), layer("a", "plan = 'inner.toml'", ""));
    let files = Files(&[("inner.toml", &inner), ("outer.toml", &outer)]);
    for top in [inner.clone(), whole(&[layer("a", "plan = 'outer.toml'", "")])] {
        assert_near(files.play(&top).step(1.0).character.root_motion().translation, Vec3::X * 100.0);
    }
}

#[test]
fn two_uses_of_one_file_keep_their_own_clocks() {
    let top = [
        layer("a", "plan = 'sub.toml'", ""),
        layer("b", "plan = 'sub.toml', time_scale = 2", "priority = 1; mask = 'upper'"),
    ];
    let mut puppet = Files(&[("sub.toml", &whole(&[layer("a", "clip = 'ramp'", "")]))]).play(&whole(&top));
    assert_near(puppet.step(0.25).y("leg"), 2.5);
    assert_near(puppet.y("hand"), 5.0);
}

fn armed(link: &str) -> Puppet {
    let (unarmed, rifle) = (layer("a", "clip = 'ten'", ""), layer("a", "clip = 'twenty'", "mask = 'upper'"));
    let source = "linked = { name = 'weapon', plans = { unarmed = 'unarmed.toml', rifle = 'rifle.toml' }, transition = 1 }";
    let top =
        whole(&[link.into(), layer("base", "clip = 'zero'", ""), layer("weapon", source, "priority = 1")]);
    Files(&[("unarmed.toml", &whole(&[unarmed])), ("rifle.toml", &whole(&[rifle]))]).play(&top)
}

#[test]
fn a_linked_layer_is_swapped_with_a_blend() {
    let mut puppet = armed("");
    assert_near(puppet.step(0.1).y("hand"), 10.0);
    let rifle = puppet.plan.choice(puppet.plan.param("weapon").unwrap(), "rifle").unwrap();
    puppet.set("weapon", rifle);
    for (length, share) in [(0.25, 0.25), (0.0, 0.25), (0.0, 0.25), (0.5, 0.75), (0.5, 1.0)] {
        assert_near(puppet.step(length).y("hand"), 10.0 + 10.0 * share);
        assert_near(puppet.y("leg"), 10.0 - 10.0 * share);
    }
}

#[test]
fn a_declared_parameter_chooses_the_first_link() {
    assert_near(armed("[params.weapon]\nchoices = ['rifle', 'unarmed']\n").y("hand"), 20.0);
}

#[test]
fn a_curve_that_only_an_additive_has_gives_way_alike_inside_and_out() {
    let clips = [
        declare("lean", "curves = { c = [[0.0, 100.0]] }"),
        declare("twist", "additive = 'local'\nbase = 'reference'\ncurves = { c = [[0.0, 2.0]] }"),
    ];
    for (priority, weight, expected) in [(1, 1.0, 100.0), (1, 0.5, 52.0), (0, 2.0, 101.0)] {
        let layers = [
            layer("base", "clip = 'ten', add = { source = 'twist' }", ""),
            layer("top", "clip = 'lean'", &format!("priority = {priority}; weight = {weight}")),
        ]
        .concat();
        let nested = layers.replace("[[layers]]", "[[layers.source.plan.layers]]");
        for layers in [layers, format!("[[layers]]\nname = 'both'\n{nested}")] {
            let mut puppet = Puppet::new(&[clips.concat(), layers]);
            puppet.step(0.1);
            assert_eq!(puppet.character.evaluate(&mut puppet.workspace).curves(), [expected]);
        }
    }
}

//! Nodes, and how they enter the budget.

use crate::puppet::{PREAMBLE, Puppet, assert_near, declare, layer, try_compile, turn};
use poseplan::glam::Vec3;
use poseplan::{Plan, Transform};

const TEN_TO_TWENTY: &str = "blend = { from = 'ten', to = 'twenty', weight = 'on' }";

fn program(puppet: &Puppet) -> Vec<String> {
    let first_words = |line: &String| line.split([',', ' ']).take(2).collect::<Vec<_>>().join(" ");
    puppet.character.explain().program.iter().map(first_words).collect()
}

#[test]
fn a_blend_moves_toward_to_as_its_weight_rises() {
    let mut puppet = Puppet::new(&[layer("base", TEN_TO_TWENTY, "")]);
    for (weight, y) in [(-1.0, 10.0), (0.25, 12.5), (0.75, 17.5), (3.0, 20.0)] {
        assert_near(puppet.set("on", weight).step(0.1).y("hand"), y);
    }
}

#[test]
fn a_linear_mix_adds_its_clips_to_the_plans_own_blend() {
    let nested = format!("blend = {{ from = {{ {TEN_TO_TWENTY} }}, to = 'zero', weight = 0.5 }}");
    let mut puppet = Puppet::new(&[
        layer("top", &nested, "priority = 1; mask = 'upper'; weight = 0.5"),
        layer("base", "clip = 'ten'", ""),
    ]);
    assert_near(puppet.set("on", 0.5).step(0.1).y("hand"), 0.5 * 7.5 + 0.5 * 10.0);
    assert_near(puppet.y("leg"), 10.0);
    assert_eq!(program(&puppet), ["sample ten", "sample twenty", "sample zero", "sample ten", "blend 4"]);
    assert_eq!(
        program(puppet.set("on", 0.0).step(0.1)),
        ["sample ten", "sample zero", "sample ten", "blend 3"]
    );
}

#[test]
fn a_node_that_becomes_relevant_again_starts_again() {
    let mut puppet =
        Puppet::new(&[layer("base", "blend = { from = 'zero', to = 'ramp', weight = 'on' }", "")]);
    assert_near(puppet.step(0.25).step(0.25).y("hand"), 5.0);
    assert_near(puppet.set("on", 0.0).step(0.25).set("on", 1.0).step(0.125).y("hand"), 1.25);
    puppet.character.restart();
    assert_near(puppet.step(0.0).y("hand"), 0.0);
}

#[test]
fn time_scales_multiply_down_the_tree() {
    let source = "blend = { from = { clip = 'ramp', rate = 0.5, time_scale = 3 }, to = 'zero', weight = 0 }, time_scale = 'on'";
    assert_near(Puppet::new(&[layer("base", source, "")]).set("on", 2.0).step(0.1).y("hand"), 3.0);
}

#[test]
fn an_evaluator_shows_its_time_and_fires_nothing() {
    let mut puppet = Puppet::new(&[
        layer("a", "clip = 'ramp', time = 'on'", "mask = 'upper'"),
        layer("b", "clip = 'walk', time = 'on'", "mask = 'lower'"),
    ]);
    for time in [0.2, 0.9, 0.5] {
        assert_near(puppet.set("on", time).step(1.0).y("hand"), time * 10.0);
        assert_eq!((puppet.events(), puppet.character.root_motion()), (vec![], Transform::IDENTITY));
    }
}

#[test]
fn events_and_root_motion_come_through_a_graph_by_effective_weight() {
    let mut puppet =
        Puppet::new(&[layer("base", "blend = { from = 'zero', to = 'walk', weight = 0.25 }", "")]);
    assert_near(puppet.step(0.6).character.root_motion().translation, Vec3::X * 15.0);
    assert_eq!(puppet.events(), ["step"]);
}

#[test]
fn an_additive_on_a_node_affects_only_that_subtree() {
    let added = "{ clip = 'zero', add = { source = 'plus_ten', weight = 0.5, mask = 'upper' } }";
    let mut puppet = Puppet::new(&[layer(
        "base",
        &format!("blend = {{ from = {added}, to = 'twenty', weight = 'on' }}"),
        "",
    )]);
    assert_near(puppet.set("on", 0.25).step(0.1).y("hand"), 0.75 * 5.0 + 0.25 * 20.0);
    assert_near(puppet.y("leg"), 0.25 * 20.0);
    assert_eq!(program(puppet.set("on", 1.0).step(0.1)), ["sample twenty", "blend 1"]);
}

#[test]
fn additives_are_blended_as_deltas_with_the_identity_and_with_one_that_does_not_turn() {
    for other in ["{ identity = true }", "'plus_ten'"] {
        let source = format!("blend = {{ from = {other}, to = 'twist', weight = 0.5 }}");
        let mut puppet = Puppet::new(&[
            declare("twist", "additive = 'local'\nbase = 'reference'"),
            layer("base", "clip = 'ten'", ""),
            layer("plus", &source, "stage = 'additive'"),
        ]);
        assert_near(puppet.step(0.1).local("spine").rotation, turn(45.0));
        assert_near(puppet.y("hand"), if other == "'plus_ten'" { 15.0 } else { 10.0 });
    }
}

#[test]
fn an_additives_curve_gives_way_with_its_layer() {
    let mut puppet = Puppet::new(&[
        declare("turn", "curves = { c = [[0.0, 8.0]] }"),
        declare("lean", "curves = { c = [[0.0, 100.0]] }"),
        declare("twist", "additive = 'local'\nbase = 'reference'\ncurves = { c = [[0.0, 2.0]] }"),
        layer("base", "clip = 'turn', add = { source = 'twist' }", ""),
        layer("top", "clip = 'lean'", "priority = 1; weight = 0.25"),
    ]);
    puppet.step(0.1);
    assert_eq!(puppet.character.evaluate(&mut puppet.workspace).curves(), [0.75 * 10.0 + 0.25 * 100.0]);
}

#[test]
fn a_graph_survives_cooking_and_explains_its_nodes() {
    let text = format!("{PREAMBLE}{}", layer("base", &format!("{TEN_TO_TWENTY}, time_scale = 2"), ""));
    let mut puppet = Puppet::of(&Plan::load(&try_compile(&text).unwrap().artifact).unwrap());
    assert_near(puppet.set("on", 0.25).step(0.1).y("hand"), 12.5);
    let nodes = [
        "time_scale, weight 1.000",
        "  blend, weight 1.000",
        "    clip ten, weight 0.750",
        "    clip twenty, weight 0.250",
    ];
    assert_eq!(puppet.character.explain().overrides[0].nodes, nodes);
}

#[test]
fn every_mistake_is_refused_at_its_own_line() {
    let lines = [
        ("[layers.source.blend]", ""),
        ("from = { time_scale = 2 }", "NothingBeneath"),
        ("weight = 'on + true'", "TypeMismatch"),
        ("[layers.source.blend.to]", ""),
        ("clip = 'plus_ten'", "AdditiveMismatch"),
        ("rte = 2", "UnknownKey"),
        ("add = { source = 'nothing' }", "UnknownClip"),
    ];
    let text = format!("{PREAMBLE}[[layers]]\nname = 'base'\n{}", lines.map(|(line, _)| line).join("\n"));
    let first = PREAMBLE.lines().count() + 3;
    let problems = try_compile(&text).unwrap_err().0;
    let errors = problems.iter().filter(|problem| problem.is_error());
    let found: Vec<_> =
        errors.map(|problem| (problem.place.as_ref().unwrap().line.unwrap(), problem.code.name())).collect();
    let expected: Vec<_> =
        (first..).zip(lines.map(|(_, code)| code)).filter(|(_, code)| !code.is_empty()).collect();
    assert_eq!(found, expected);
}

#[test]
fn a_stack_too_deep_is_refused() {
    let traits = vec!["{ time_scale = 1 }"; 100].join(", ");
    let refusal = try_compile(&format!(
        "{PREAMBLE}{}",
        layer("base", &format!("clip = 'ten', traits = [{traits}]"), "")
    ))
    .unwrap_err();
    assert!(refusal.to_string().contains("LimitExceeded"), "{refusal}");
}

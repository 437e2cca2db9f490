//! States and their rules.

use super::stage::{assert_path, base, compile, node, started, unstarted, variable};
use crate::puppet::{Puppet, assert_near};
use std::fmt::Write;

const STATES: &str = "states.zero = { source = 'zero', entry_event = '+0', exit_event = '-0' }
states.ten = { source = 'ten', entry_event = '+10', exit_event = '-10' }
states.twenty = { source = 'twenty', entry_event = '+20', exit_event = '-20' }
states.gate = { conduit = true }
states.door = { conduit = true }
";

fn text(transitions: &str, more: &str) -> String {
    node("machine", &format!("initial = 'zero'\n{STATES}transitions = [{transitions}]\n{more}"))
}

fn cutting(transitions: &str) -> Puppet {
    started(&text(transitions, "transition = 0"))
}

#[test]
fn a_transition_fades_and_fires_exit_then_entry_once() {
    let mut puppet = started(&text("{ from = 'zero', to = 'ten', when = 'go' }", ""));
    assert_eq!(puppet.events(), ["+0"]);
    assert_path(puppet.set("go", true), 0.05, &[2.5]);
    assert_eq!(puppet.events(), ["-0", "+10"]);
    let line = &puppet.character.explain().overrides[0].nodes[0];
    assert_eq!(line, "machine 0.050 s into ten, fading 0.050 of 0.200 s over zero, weight 1.000");
    assert_path(&mut puppet, 0.05, &[5.0]);
    assert!(puppet.events().is_empty());
}

#[test]
fn rules_are_tried_in_the_order_written_whatever_they_leave() {
    for from in [["zero", "*"], ["*", "zero"], ["low", "zero"], ["*", "low"], ["low", "*"]] {
        let rules = format!(
            "{{ from = '{}', to = 'twenty', when = 'go' }}, {{ from = '{}', to = 'ten', when = 'n > 0' }}",
            from[0], from[1]
        );
        let text = text(&rules, "aliases.low = ['zero', 'ten']\ntransition = 0\nmax_transitions = 1");
        assert_path(started(&text).set("go", true).set("n", 1.0), 0.1, &[20.0]);
        assert_path(started(&text).set("n", 1.0), 0.1, &[10.0]);
    }
}

#[test]
fn an_alias_is_only_its_own_states() {
    let rules =
        "{ from = 'zero', to = 'ten', when = 'n == 1' }, { from = 'high', to = 'twenty', when = 'go' }";
    let mut puppet = started(&text(rules, "aliases.high = ['ten']\ntransition = 0"));
    assert_path(puppet.set("go", true), 0.1, &[0.0]);
    assert_path(puppet.set("n", 1.0), 0.1, &[20.0]);
}

#[test]
fn only_a_states_own_rule_enters_it_again() {
    let shared = "{ from = '*', to = 'zero' }, { from = '*', to = 'gate' }, { from = 'gate', to = 'zero' }";
    assert!(cutting(shared).step(0.1).events().is_empty());
    let own = "initial = 'a'\nstates.a.source = 'ramp'\ntransitions = [{ from = 'a', to = 'a', when = 'state_time >= 0.6' }]";
    let mut puppet = started(&node("machine", own));
    assert_path(puppet.step(0.6), 0.1, &[(7.0 + 1.0) / 2.0, 2.0]);
}

#[test]
fn a_conduit_is_taken_only_if_a_way_out_holds() {
    let rules = "{ from = 'zero', to = 'gate', when = 'go', transition = 1.0 }, { from = 'zero', to = 'twenty', when = 'other' },
        { from = 'gate', to = 'door' }, { from = 'door', to = 'gate' },
        { from = 'door', to = 'ten', when = 'n == 1' }, { from = 'gate', to = 'ten', when = 'n == 2', transition = 0.5 }";
    let mut puppet = cutting(rules);
    assert_path(puppet.set("go", true), 0.1, &[0.0]);
    assert!(puppet.events().is_empty());
    assert_path(puppet.set("other", true), 0.1, &[20.0]);
    assert_path(cutting(rules).set("go", true).set("n", 1.0), 0.1, &[1.0]);
    assert_path(cutting(rules).set("go", true).set("n", 2.0), 0.1, &[2.0]);
}

#[test]
fn a_maze_of_conduits_with_no_way_out_is_searched_once() {
    let mut lines = "initial = 's'\nstates.s.source = 'ten'\n".to_owned();
    let mut rules = "{ from = 's', to = 'c0' }".to_owned();
    for gate in 0..100 {
        writeln!(lines, "states.c{gate}.conduit = true").unwrap();
        for next in 1..=3 {
            write!(rules, ", {{ from = 'c{gate}', to = 'c{}' }}", (gate + next) % 100).unwrap();
        }
    }
    assert_path(&mut started(&node("machine", &format!("{lines}transitions = [{rules}]"))), 0.1, &[10.0]);
}

#[test]
fn a_machine_may_begin_in_a_conduit() {
    let rules = "transitions = [{ from = 'gate', to = 'ten', when = 'go' }]";
    let mut puppet =
        started(&(base("twenty") + &node("machine", &format!("initial = 'gate'\n{STATES}{rules}"))));
    assert_near(puppet.y("hand"), 20.0);
    assert_path(puppet.set("go", true), 0.05, &[10.0]);
    assert_eq!(puppet.events(), ["+10"]);
}

#[test]
fn a_cycle_stops_at_the_cap_and_only_its_last_state_plays() {
    let rules = "{ from = 'zero', to = 'ten', when = 'go' }, { from = 'ten', to = 'twenty' }, { from = 'twenty', to = 'zero' }";
    let mut puppet = started(&text(rules, "max_transitions = 2"));
    assert_path(puppet.set("go", true), 0.05, &[5.0]);
    assert_eq!(puppet.events(), ["-0", "+10", "-10", "+20"]);
    assert_eq!(started(&text(rules, "")).set("go", true).step(0.1).events().len(), 6);
}

#[test]
fn a_transition_in_the_first_update_is_a_cut() {
    assert_path(
        unstarted(&text("{ from = 'zero', to = 'ten', when = 'go' }", "")).set("go", true),
        0.01,
        &[10.0],
    );
}

#[test]
fn assignments_run_on_exit_entry_and_update_in_that_order() {
    let mut puppet = started(&node(
        "machine",
        "initial = 'one'
        states.one = { source = 'ramp', on_entry = { a = 1 }, on_exit = { a = 'a * 10 + 2', b = 'state_time + 10 * time_left' } }
        states.two = { source = 'ten', on_entry = { a = 'a * 10 + 3' }, on_update = { a = 'a * 10 + 4' } }
        transitions = [{ from = 'one', to = 'two', when = 'go' }]",
    ));
    puppet.step(0.25).set("go", true).step(0.1);
    assert_eq!(variable(&puppet, "a"), 1234.0);
    assert_near(variable(&puppet, "b"), 0.25 + 7.5);
    assert_eq!(variable(puppet.step(0.1), "a"), 12344.0);
}

#[test]
fn each_playback_has_its_own_state_time() {
    let mut puppet = started(&node(
        "machine",
        "initial = 'one'
        states.one.source = { clip = 'ramp', time = 'state_time' }
        states.two.source = { clip = 'ramp', time = 'state_time / 2' }
        transitions = [{ from = 'one', to = 'two', when = 'state_time >= 0.4', transition = 0.4 }]",
    ));
    assert_path(&mut puppet, 0.2, &[2.0, 4.0, (6.0 + 1.0) / 2.0, 2.0]);
}

#[test]
fn a_nested_machine_has_its_own_clock_and_starts_again_with_its_state() {
    let mut puppet = started(&node(
        "machine",
        "initial = 'off'
        transition = 0
        states.off.source = 'zero'
        transitions = [{ from = 'off', to = 'on', when = 'go' }, { from = 'on', to = 'off', when = 'state_time >= 0.4' }]
        max_transitions = 1
        [layers.source.machine.states.on.source.machine]
        initial = 'first'
        states = { first = { source = 'ten', entry_event = 'inner' }, second = { source = 'twenty' } }
        transitions = [{ from = 'first', to = 'second', when = 'state_time >= 0.2' }]",
    ));
    puppet.step(1.0).set("go", true);
    for _ in 0..2 {
        assert_eq!(puppet.step(0.1).events(), ["inner"]);
        assert_path(&mut puppet, 0.1, &[10.0, 15.0, 20.0, 0.0]);
    }
}

#[test]
fn two_thousand_states_take_the_room_of_ten() {
    let [small, large] = [10, 2000].map(|count| {
        let (mut lines, mut rules) = ("initial = 's0'\n".to_owned(), String::new());
        for state in 0..count {
            writeln!(lines, "states.s{state}.source = '{}'", ["zero", "ten"][state % 2]).unwrap();
            write!(
                rules,
                "{{ from = 's{state}', to = 's{}', when = 'state_time > 0' }},",
                (state + 1) % count
            )
            .unwrap();
        }
        let compiled =
            compile(&node("machine", &format!("{lines}transition = 0\ntransitions = [{rules}]"))).unwrap();
        assert!(compiled.warnings.iter().all(|it| it.code != poseplan_compiler::Code::UnreachableState));
        let mut puppet = Puppet::of(&compiled.plan);
        assert_path(&mut puppet, 0.1, &[0.0, 10.0].repeat(1010));
        puppet.character.state_bytes().len()
    });
    assert_eq!(small, large);
}

#[test]
fn a_layer_with_no_budget_changes_state_and_fires_nothing() {
    let states =
        "{ one = { source = 'ten', exit_event = 'out' }, two = { source = SOURCE, entry_event = 'in' } }";
    let rules = "[{ from = 'one', to = 'two', when = 'go', transition = 0 }]";
    let machine = format!("{{ machine = {{ initial = 'one', states = {states}, transitions = {rules} }} }}");
    for (source, y) in [("'twenty'", 20.0), ("{ empty = true }", 0.0)] {
        for (cover, events) in [("", &[][..]), (", mask = 'upper'", &["out", "in"])] {
            let layers = format!(
                "[{{ name = 'over', priority = 1, weight = 'x', source = 'zero'{cover} }}, {{ name = 'under', source = {} }}]",
                machine.replace("SOURCE", source)
            );
            let top = layers.replace("'zero'", "{ clip = 'zero' }");
            for layers in [top, format!("[{{ name = 'both', source.plan.layers = {layers} }}]")] {
                let text = format!("layers = {layers}\nfallback.hold = 0\nfallback.fade = 0\n");
                let mut puppet = super::stage::with_top(&text);
                assert_eq!(puppet.step(0.1).set("go", true).step(0.1).events(), events, "{text}");
                assert_near(puppet.set("x", 0.0).step(0.1).y("hand"), y);
                assert!(puppet.events().is_empty());
            }
        }
    }
}

#[test]
fn a_nested_machine_is_heard_before_its_fade_has_any_weight() {
    let inner = "{ machine = { initial = 'one', states.one = { source = 'ten', entry_event = 'in' } } }";
    let mut puppet = started(&super::stage::by_number(&format!("'zero', {inner}"), "0.5"));
    assert_eq!(puppet.set("n", 1.0).step(0.0).events(), ["in"]);
}

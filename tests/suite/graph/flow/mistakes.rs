//! Each mistake is reported at its line.

use super::stage::{PREAMBLE, compile, node};
use poseplan_compiler::{Code, Problem};

/// Each problem's code, and its line among the trait's settings, from 1.
fn located(problems: &[Problem]) -> Vec<(usize, Code)> {
    let before = PREAMBLE.lines().count() + node("", "").lines().count() - 1;
    let line = |problem: &Problem| problem.place.as_ref().unwrap().line.unwrap() - before;
    problems.iter().map(|problem| (line(problem), problem.code)).collect()
}

#[track_caller]
fn assert_refused(name: &str, settings: &str, expected: &[(usize, Code)]) {
    let refusal = compile(&node(name, settings)).err().unwrap_or_else(|| panic!("accepted: {settings}"));
    let errors: Vec<_> = refusal.0.iter().filter(|problem| problem.is_error()).cloned().collect();
    assert_eq!(located(&errors), expected, "{refusal}");
}

#[test]
fn cases_must_fit_what_they_are_chosen_by() {
    let cases = [
        ("go", "{ true = 'ten' }", Code::MissingKey),
        ("go", "['ten', 'ten', 'ten']", Code::InvalidValue),
        ("stance", "{ stand = 'ten', crouhc = 'ten', else = 'ten' }", Code::UnknownKey),
        ("n", "{ 1 = 'ten' }", Code::MissingKey),
        ("n", "{ true = 'ten', else = 'ten' }", Code::UnknownKey),
        ("n", "[]", Code::InvalidValue),
        ("n", "'ten'", Code::TypeMismatch),
        ("n", "['ten', 'plus_ten']", Code::AdditiveMismatch),
    ];
    for (by, cases, code) in cases {
        assert_refused("select", &format!("by = '{by}'\ncases = {cases}"), &[(2, code)]);
    }
}

#[test]
fn transitions_and_limits_are_checked() {
    let lines = [
        ("transition = -1", Code::InvalidValue),
        ("transition = true", Code::TypeMismatch),
        ("transition = 'state_time'", Code::InvalidExpression),
        ("transition = { kind = 'inertia' }", Code::InvalidValue),
        ("transition = { easing = 'bounce' }", Code::InvalidValue),
        ("transition = { profile = 'slow' }", Code::UnknownMask),
        ("transition = { secs = 1 }", Code::UnknownKey),
        ("max = 0", Code::InvalidValue),
        ("max = 17", Code::InvalidValue),
    ];
    for (line, code) in lines {
        assert_refused("stack", &format!("source = 'ten'\npush = 'n'\n{line}"), &[(3, code)]);
    }
    assert_refused("chooser", "rows = []", &[(1, Code::InvalidValue)]);
    let rows = "rows = [\n{ when = 'x', source = 'ten' },\n{ when = 'go' },\n]";
    assert_refused("chooser", rows, &[(2, Code::TypeMismatch), (3, Code::MissingKey)]);
}

#[test]
fn a_machines_mistakes_are_all_reported_at_once() {
    let settings = "initial = 'idel'
        states.idle = { source = 'zero', on_entry = { x = 1 } }
        states.gate = { conduit = true }
        states.odd = { conduit = true, source = 'ten' }
        states.bare = {}
        aliases.some = ['idle', 'wlak']
        aliases.idle = ['gate']
        transitions = [
            { from = 'nowhere', to = 'idle' },
            { from = 'idle', to = 'some' },
            { from = 'gate', to = 'idle', at_end = true },
            { from = 'idle', to = 'gate', when = 'x' },
            { from = [], to = 'gate' },
        ]
        max_transitions = 0";
    let expected = [
        (1, Code::UnknownState),
        (2, Code::TypeMismatch),
        (4, Code::InvalidValue),
        (5, Code::MissingKey),
        (6, Code::UnknownState),
        (7, Code::DuplicateName),
        (9, Code::UnknownState),
        (10, Code::UnknownState),
        (11, Code::InvalidValue),
        (12, Code::TypeMismatch),
        (13, Code::InvalidValue),
        (15, Code::InvalidValue),
    ];
    assert_refused("machine", settings, &expected);
    let refusal = compile(&node("machine", settings)).err().unwrap();
    let first = refusal.0.iter().find(|problem| problem.is_error()).unwrap();
    assert_eq!(first.suggestion.as_deref(), Some("idle"), "{refusal}");
    assert_refused("machine", "initial = 'a'\nstates.a.conduit = true", &[(2, Code::InvalidValue)]);
}

#[test]
fn states_that_nothing_leads_to_are_warned_of() {
    let settings = "initial = 'idle'
        states.idle = { source = 'zero' }
        states.hit = { source = 'ten' }
        states.gate = { conduit = true }
        states.beyond = { source = 'ten' }
        states.island = { source = 'ten' }
        states.shore = { source = 'ten' }
        states.barred = { source = 'ten' }
        aliases.hurt = ['hit']
        transitions = [
            { from = '*', to = 'hit', when = 'go' }, { from = 'hurt', to = 'gate' }, { from = 'gate', to = 'beyond' },
            { from = 'island', to = 'shore' }, { from = 'shore', to = 'island' }, { from = 'idle', to = 'barred', when = false },
        ]";
    let mut warnings = compile(&node("machine", settings)).unwrap().warnings;
    warnings.retain(|warning| warning.code == Code::UnreachableState);
    assert_eq!(located(&warnings), [6, 7, 8].map(|line| (line, Code::UnreachableState)));
}

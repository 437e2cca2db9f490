//! What is refused or warned of, and where.

use super::stage::{cycle, try_plan};
use crate::puppet::layer;
use poseplan_compiler::{Code, Problem};

const FEET: &[(&str, f64)] = &[("left", 0.0), ("right", 0.5)];

/// The problem must be at the line that has `# here`.
#[track_caller]
fn assert_one(problems: &[Problem], text: &str, code: Code) {
    let line = 7 + text.lines().position(|line| line.contains("# here")).unwrap();
    let found: Vec<_> = problems.iter().map(|it| (it.code, it.place.as_ref().unwrap().line)).collect();
    assert_eq!(found, [(code, Some(line))], "{text}\n{problems:?}");
}

fn warnings(text: &str) -> Vec<Problem> {
    let mut warnings = try_plan(&[text.to_owned()]).unwrap_or_else(|refusal| panic!("{refusal}")).warnings;
    warnings.retain(|warning| warning.code == Code::MissingMarker);
    warnings
}

#[test]
fn each_mistake_is_refused_at_its_line() {
    let line = |second: &str| {
        format!("blend_space = {{ x = 'x', samples = [{{ at = 0, source = 'a' }},\n{second} # here\n] }}")
    };
    let axis = |axis: &str| {
        format!("blend_space = {{ samples = [{{ at = 0, source = 'a' }}\n], x = {axis} # here\n}}")
    };
    let seam = "blend_space = { x = { value = 'x', wrap = [0, 1] }, samples = [{ at = 0, source = 'a' },\n";
    for (source, code) in [
        (line("{ at = 0, source = 'b' }"), Code::CoincidentSamples),
        (line("{ at = [1, 1], source = 'b' }"), Code::TypeMismatch),
        (line("{ at = 'x', source = 'b' }"), Code::TypeMismatch),
        (line("{ at = 1 }"), Code::MissingKey),
        (line("{ at = 1, source = 'c' }"), Code::UnknownClip),
        (format!("{seam}{{ at = 1, source = 'b' }} # here\n] }}"), Code::CoincidentSamples),
        (format!("{seam}{{ at = 2, source = 'b' }} # here\n] }}"), Code::InvalidValue),
        (axis("{ value = 'x', wrap = [1, 1] }"), Code::InvalidValue),
        (axis("{ value = 'x', wrap = [0, 1], range = [0, 1] }"), Code::InvalidValue),
        (axis("{ value = 'x', smoothing = -1 }"), Code::InvalidValue),
        (axis("{ value = 'x', smooth = 1 }"), Code::UnknownKey),
        ("blend_space = { x = 'x', samples = [] } # here\n".into(), Code::InvalidValue),
        ("clip = 'a', sync = true # here\n".into(), Code::TypeMismatch),
        ("clip = 'a', sync = { group = 'g', role = 'boss' } # here\n".into(), Code::InvalidValue),
        ("sync = 'g' # here\n".into(), Code::NothingBeneath),
        (
            "clip = 'a', aim_offset = { x = 'x', samples = [\n{ at = 0, source = 'b' } # here\n] }".into(),
            Code::AdditiveMismatch,
        ),
    ] {
        let text = [cycle("a", 1000, &[]), cycle("b", 1000, &[]), layer("a", &source, "")].concat();
        let Err(refusal) = try_plan(std::slice::from_ref(&text)) else { panic!("accepted: {source}") };
        assert_one(&refusal.0, &text, code);
    }
    assert!(
        warnings(
            &(cycle("a", 1000, &[]) + &layer("a", &format!("{seam}{{ at = 1, source = 'a' }}] }}"), ""))
        )
        .is_empty()
    );
}

#[test]
fn a_missing_marker_is_a_warning_at_the_member_that_lacks_it() {
    let plan = |markers: &[(&str, f64)], group: &str| {
        let layers = [
            layer("b", "clip = 'b', sync = 'g' # here\n", ""),
            layer("a", &format!("clip = 'a', sync = '{group}'"), ""),
        ];
        [cycle("a", 1000, FEET), cycle("b", 1000, markers), layers.concat()].concat()
    };
    for markers in [&FEET[..1], &[]] {
        let text = plan(markers, "g");
        assert_one(&warnings(&text), &text, Code::MissingMarker);
        assert!(warnings(&plan(markers, "another")).is_empty());
    }
    assert!(warnings(&plan(&FEET[..1], "g"))[0].message.contains("no marker `right`"));
    assert!(
        warnings(&plan(&[("left", 0.0), ("left", 0.2), ("right", 0.5)], "g"))[0]
            .message
            .contains("another order")
    );
    assert!(warnings(&plan(&[("right", 0.1), ("left", 0.2), ("right", 0.5), ("left", 0.7)], "g")).is_empty());
}

#[test]
fn a_blend_space_is_checked_as_a_group() {
    let plan = |idle: &str| {
        let space = format!(
            "blend_space = {{ x = 'x', samples = [{{ at = 1, source = 'a' }},\n{{ at = 0, source = {idle} }} # here\n] }}"
        );
        [cycle("a", 1000, FEET), cycle("idle", 2000, &[]), layer("a", &space, "")].concat()
    };
    assert_one(&warnings(&plan("'idle'")), &plan("'idle'"), Code::MissingMarker);
    assert!(warnings(&plan("{ clip = 'idle', sync = false }")).is_empty());
}

#[test]
fn feet_must_be_two_bones_that_step() {
    let plan = |feet: &str| {
        format!("{}foot_markers = {feet} # here\n{}", cycle("a", 1000, &[]), layer("a", "clip = 'a'", ""))
    };
    for (feet, code) in [
        ("{ left = 'leg', right = 'foot' }", Code::UnknownBone),
        ("{ left = 'leg', right = 'leg' }", Code::InvalidValue),
        ("{ left = 'leg' }", Code::MissingKey),
    ] {
        let mut problems = try_plan(&[plan(feet)]).err().unwrap().0;
        problems.retain(|problem| problem.code != Code::MissingMarker);
        assert_one(&problems, &plan(feet), code);
    }
    assert_eq!(warnings(&plan("{ left = 'leg', right = 'hand' }")).len(), 2);
}

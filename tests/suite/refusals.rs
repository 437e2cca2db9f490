//! What the compiler says about plans that cannot play.

use crate::puppet::{PREAMBLE, Puppet, assert_near, declare, layer, try_compile};
use crate::support::PLAN_FILE;
use poseplan::limits;
use poseplan_compiler::{Code, Refusal};

/// Each problem's line, code and suggestion.
pub fn summary<'a>(refusal: &'a Refusal, file: &str) -> Vec<(usize, Code, &'a str)> {
    let line = |problem: &'a poseplan_compiler::Problem| {
        let place = problem.place.as_ref().unwrap();
        assert_eq!(place.file, file);
        (place.line.unwrap(), problem.code, problem.suggestion.as_deref().unwrap_or_default())
    };
    refusal.0.iter().map(line).collect()
}

fn codes(text: &str) -> Vec<Code> {
    let refusal = try_compile(text).err().unwrap_or(Refusal(Vec::new()));
    assert!(
        refusal.0.iter().all(|problem| problem.place.as_ref().is_some_and(|place| place.file == PLAN_FILE))
    );
    refusal.0.iter().map(|problem| problem.code).collect()
}

fn constraint(body: &str) -> String {
    format!("[[constraints]]\nname = 'c'\n{body}\n")
}

#[test]
fn every_problem_is_reported_at_once_with_its_place_and_the_nearest_name() {
    let text = r#"skeleton = "puppet"
params = { swing = 0.0 }
masks.upper = { spien = 1.0 }
clips.attack = { file = "puppet", name = "twenyt" }
[[layers]]
name = "a"
priorty = 3
mask = "uper"
weight = "1 - swnig"
source = { clip = "atack" }
[[constraints]]
name = "reach"
two_bone_ik = { tip = "Hand", target = [0, "sqr(2)", 0] }
"#;
    let expected = [
        (3, Code::UnknownBone, "spine"),
        (4, Code::UnknownClip, "twenty"),
        (7, Code::UnknownKey, "priority"),
        (8, Code::UnknownMask, "upper"),
        (9, Code::UnknownParameter, "swing"),
        (10, Code::UnknownClip, "attack"),
        (13, Code::UnknownBone, "hand"),
        (13, Code::InvalidExpression, "sqrt"),
    ];
    for text in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        let refusal = try_compile(&text).unwrap_err();
        assert_eq!(summary(&refusal, PLAN_FILE), expected);
        assert_eq!(
            refusal.0[0].to_string(),
            "test.plan.toml:3:17: error[UnknownBone]: the skeleton has no bone `spien`; did you mean `spine`?"
        );
    }
}

#[test]
fn one_mistake_does_not_hide_another() {
    let late_event = "events = [{ name = 'e', time = 5 }]";
    for (text, expected) in [
        (
            layer("a", "clip = 'nope'", "stage = 'later'; weight = true"),
            &[Code::UnknownClip, Code::InvalidValue, Code::TypeMismatch][..],
        ),
        (declare("turn", &format!("loop = 1\n{late_event}")), &[Code::TypeMismatch, Code::InvalidValue]),
        (layer("a", "clip = 'ten'", "weight = 'speed * lean'"), &[Code::UnknownParameter; 2]),
        (constraint("two_bone_ik = { target = 'nope' }"), &[Code::MissingKey, Code::UnknownParameter]),
        (
            constraint("write_bone = { bone = 'nope', scale = ['a', 'b', 1] }"),
            &[Code::UnknownBone, Code::UnknownParameter, Code::UnknownParameter],
        ),
        (
            "[clips.c]\nfile = 'puppet'\nindex = 0\ncurves.c = [[0, true], [1, 'x']]".into(),
            &[Code::TypeMismatch; 2],
        ),
    ] {
        assert_eq!(codes(&format!("{PREAMBLE}{text}")), expected, "{text}");
    }
    assert_eq!(codes("skeleton = 'gone'\nmax_events = -1"), [Code::FileUnreadable, Code::InvalidValue]);
}

#[test]
fn each_mistake_gets_one_problem_with_its_own_code() {
    for (text, code) in [
        ("skeleton = 'puppet", Code::Syntax),
        ("skeleton = 'puppet'\nskeleton = 'puppet'", Code::Syntax),
        ("format = 2\nnovelty = 1", Code::UnsupportedFormat),
        ("", Code::MissingKey),
        ("skelton = 'puppet'", Code::UnknownKey),
        ("skeleton = 3", Code::TypeMismatch),
        ("skeleton = 'gone'\nmasks.m.spine = 1\nclips.c = { file = 'gone' }", Code::FileUnreadable),
        ("skeleton = 'puppet'\nroot_motion = 'all'", Code::InvalidValue),
        ("skeleton = 'puppet'\ntolerance = -1", Code::InvalidValue),
        ("skeleton = 'puppet'\nparams.p = nan", Code::InvalidValue),
        ("skeleton = 'puppet'\nparams.p = [1, 2]", Code::TypeMismatch),
        ("skeleton = 'puppet'\nlayers = 1", Code::TypeMismatch),
    ] {
        assert_eq!(codes(text), [code], "{text}");
    }
    let weighted = |weight: &str| layer("a", "clip = 'ten'", &format!("weight = {weight}"));
    for (text, code) in [
        ("[clips.c]\nfile = 'puppet'".into(), Code::AmbiguousClip),
        ("[clips.c]\nfile = 'puppet'\nindex = 99".into(), Code::UnknownClip),
        (declare("turn", "index = 0"), Code::InvalidValue),
        (declare("turn", "base = 'reference'"), Code::MissingKey),
        (declare("turn", "additive = 'local'\nbase = { clip = 'ten', time = 2 }"), Code::InvalidValue),
        (declare("turn", "additive = 'local'\nroot_motion = true"), Code::InvalidValue),
        (declare("turn", "events = [{ name = 'e', time = 1.1 }]"), Code::InvalidValue),
        (declare("turn", "curves.c = [[1, 0], [0, 1]]"), Code::InvalidValue),
        (declare("turn", "curves.c = []"), Code::InvalidValue),
        (declare("turn", "curves = { 'a.b' = [[0, 1]], a.b = [[0, 2]] }"), Code::DuplicateName),
        ("[masks.m]\nspine = 1.5".into(), Code::InvalidValue),
        ("[masks.m]\nspine = {}".into(), Code::TypeMismatch),
        ("[masks.m]\nspine = 1\n'pelvis/spine' = 0".into(), Code::DuplicateName),
        (weighted("1").repeat(2), Code::DuplicateName),
        (weighted("'1 +'"), Code::InvalidExpression),
        (weighted("'(on'"), Code::InvalidExpression),
        (weighted("'on on'"), Code::InvalidExpression),
        (weighted("'min(1)'"), Code::InvalidExpression),
        (weighted("''"), Code::InvalidExpression),
        (weighted("'grip'"), Code::TypeMismatch),
        (weighted("'grip.w'"), Code::TypeMismatch),
        (weighted("inf"), Code::InvalidValue),
        (layer("a", "", ""), Code::MissingKey),
        (layer("a", "clip = 'ten', tracks = 1", ""), Code::InvalidValue),
        (layer("a", "tracks = 0", ""), Code::InvalidValue),
        (layer("a", "tracks = 1, rate = 2", ""), Code::UnknownKey),
        (layer("a", "tracks = 1", "priority = 0.5"), Code::TypeMismatch),
        (layer("a", "tracks = 1", "on_mismatch = { substitute = 'plus_ten' }"), Code::AdditiveMismatch),
        ("[fallback]\nthen = 'plus_ten'".into(), Code::AdditiveMismatch),
        ("[fallback]\nhold = -1".into(), Code::InvalidValue),
        (constraint(""), Code::MissingKey),
        (constraint("write_bone = { bone = 'hand' }"), Code::MissingKey),
        (constraint("write_bone = { bone = 'hand', rotation = 'grip' }"), Code::TypeMismatch),
        (constraint("two_bone_ik = { tip = 'pelvis', target = 'grip' }"), Code::InvalidChain),
    ] {
        assert_eq!(codes(&format!("{PREAMBLE}{text}")), [code], "{text}");
    }
}

#[test]
fn a_plan_may_reach_each_limit_but_not_pass_it() {
    let many = |count: usize, line: &dyn Fn(usize) -> String| (0..count).map(line).collect::<String>();
    let tracks = |at: usize, most: usize| layer(&format!("l{at}"), &format!("tracks = {most}"), "");
    let weighted = |weight: String| layer("a", "tracks = 1", &format!("weight = '{weight}'"));
    let write = "write_bone = { bone = 'hand', scale = 1 }";
    let curves = |count| declare("turn", &many(count, &|at| format!("curves.c{at} = [[0, 1]]\n")));
    let plans: [(usize, &dyn Fn(usize) -> String); 8] = [
        (limits::PARAMS, &|count| many(count, &|at| format!("params.p{at} = 0\n"))),
        (limits::MASKS, &|count| many(count, &|at| format!("masks.m{at}.spine = 1\n"))),
        (limits::LAYERS, &|count| many(count, &|at| tracks(at, 1))),
        (limits::CONSTRAINTS, &|count| {
            many(count, &|at| format!("[[constraints]]\nname = 'c{at}'\n{write}\n"))
        }),
        (limits::PLAYBACKS / limits::TRACKS_PER_LAYER, &|count| {
            many(count, &|at| tracks(at, limits::TRACKS_PER_LAYER))
        }),
        (limits::CURVES, &curves),
        (limits::EXPRESSION_DEPTH, &|count| weighted(format!("{}1", "-".repeat(count - 1)))),
        (limits::EXPRESSION_DEPTH, &|count| weighted(vec!["1"; count + 1].join("+"))),
    ];
    for (index, (limit, plan)) in plans.into_iter().enumerate() {
        let text = |count| format!("skeleton = 'puppet'\n{}", plan(count));
        let compiled = try_compile(&text(limit)).unwrap_or_else(|refusal| panic!("plan {index}: {refusal}"));
        assert_near(
            Puppet::of(&poseplan::Plan::load(&compiled.artifact).unwrap()).step(0.1).position("hand").x,
            20.0,
        );
        assert_eq!(codes(&text(limit + 1)), [Code::LimitExceeded], "plan {index}");
    }
}

#[test]
fn absurd_nesting_is_refused() {
    const DEPTH: usize = 100_000;
    for text in [
        layer("a", "tracks = 1", &format!("weight = '{}1'", "(".repeat(DEPTH))),
        layer("a", "tracks = 1", &format!("weight = '{}1'", "1+".repeat(DEPTH))),
        format!("params.p = {}", "[".repeat(DEPTH)),
        format!("masks.m = {}", "{ a = ".repeat(DEPTH)),
        format!("masks{} = 1", ".a".repeat(DEPTH)),
    ] {
        assert!(!codes(&format!("skeleton = 'puppet'\n{text}")).is_empty());
    }
}

//! How the compiler reads sub-plans.

use super::biped::{BIPED, assert_mirrored, biped};
use super::files::{ALONE, Files};
use crate::puppet::{PREAMBLE, assert_near, layer};
use poseplan::{Clip, Target};
use poseplan_compiler::{Code, sub_plans};

fn including(path: &str) -> String {
    format!("{PREAMBLE}{}", layer("sub", &format!("plan = '{path}'"), ""))
}

#[test]
fn paths_lead_from_each_file_and_names_are_its_own() {
    let rifle = format!("skeleton = '../puppet'\n{}", layer("a", "plan = './arms/hold.plan.toml'", ""));
    let hold = "params = { on = 0.0, lift = 0.5 }\nmasks.upper = { leg = 1.0 }
clips.ten = { name = 'twenty', file = '../../puppet' }\nclips.own = { file = '../../puppet', name = 'lean' }\n"
        .to_owned()
        + &layer("a", "clip = 'ten'", "mask = 'upper'; weight = 'on * lift'");
    let files = Files(&[("guns/rifle.plan.toml", &rifle), ("guns/arms/hold.plan.toml", &hold)]);
    let top = including("guns/rifle.plan.toml");
    let mut puppet = files.play(&top);
    assert_near(puppet.y("leg"), 10.0);
    assert_near(puppet.y("hand"), 0.0);

    let clips: Vec<&str> = puppet.plan.clips().iter().map(Clip::name).collect();
    assert_eq!(clips[6..], ["hold/own"], "its `ten` is the top plan's `twenty`");
    let dependencies = files.compile(&top).manifest.dependencies;
    let names: Vec<&str> = dependencies.iter().map(|record| record.name.as_str()).collect();
    assert_eq!(names, ["guns/arms/hold.plan.toml", "guns/rifle.plan.toml", "puppet"]);
    assert_eq!(
        sub_plans(&top, &files),
        files.0.iter().map(|&(a, b)| (a.into(), b.into())).collect::<Vec<_>>()
    );
}

#[test]
fn an_additives_base_is_a_clip_of_its_own_file() {
    let sub = "clips.zero = { file = 'puppet', name = 'ten' }
clips.more = { file = 'puppet', name = 'twenty', additive = 'local', base = { clip = 'zero' } }\n"
        .to_owned()
        + &layer("a", "reference = true, add = { source = 'more' }", "");
    assert_near(Files(&[("sub.toml", &sub)]).play(&including("sub.toml")).y("hand"), 10.0);
}

#[test]
fn a_sub_plan_has_its_own_mirrors() {
    let sub = format!("[mirrors.own]\n{}", layer("a", "clip = 'walk', mirror = 'own'", ""));
    let top = format!("{BIPED}[mirrors.own]\naxis = 'x'\n{}", layer("a", "plan = 'sub.toml'", ""));
    assert_mirrored(
        &mut Files(&[("sub.toml", &sub)]).play(&top),
        &mut biped(&[layer("a", "clip = 'walk'", "")]),
    );
}

#[test]
fn a_case_may_be_called_plan() {
    let source = "select = { by = 'mood', cases = { plan = 'ten', linked = 'twenty' } }";
    let text = format!("{PREAMBLE}[params.mood]\nchoices = ['plan', 'linked']\n{}", layer("a", source, ""));
    assert_near(ALONE.play(&text).y("hand"), 10.0);
}

fn marked(source: &str) -> String {
    format!("[[layers]]\nname = 'a'\nsource = {{ {source} }} # here\n")
}

#[test]
fn a_cycle_is_refused_at_the_line_that_closes_it() {
    let first = layer("a", "plan = 'deep/second.toml'", "");
    for (back, chain) in [
        ("../first.toml", "first.toml → deep/second.toml → first.toml"),
        ("../test.plan.toml", "test.plan.toml → first.toml → deep/second.toml → test.plan.toml"),
        ("second.toml", "deep/second.toml → deep/second.toml"),
    ] {
        let second = marked(&format!("plan = '{back}'"));
        let files = Files(&[("first.toml", &first), ("deep/second.toml", &second)]);
        assert_eq!(
            files.refuses(&including("first.toml"), Code::PlanCycle).message,
            format!("a plan includes itself: {chain}")
        );
    }
}

#[test]
fn a_sub_plans_mistakes_are_refused_once_at_its_own_lines() {
    let top = including("sub.toml") + &layer("again", "plan = 'sub.toml'", "");
    for (sub, code) in [
        (marked("clip = 'eleven'"), Code::UnknownClip),
        (marked("tracks = 2"), Code::InvalidValue),
        (marked("plan = 'missing.toml'"), Code::FileUnreadable),
        ("[[constraints]]\nname = 'a'\nscripted = 4 # here".into(), Code::InvalidValue),
        ("\nformat = = # here".into(), Code::Syntax),
        ("\nformat = 2 # here".into(), Code::UnsupportedFormat),
        ("\nlayer = [] # here".into(), Code::UnknownKey),
        ("[params]\non = false # here".into(), Code::TypeMismatch),
        ("[variables]\non = 1.0 # here".into(), Code::TypeMismatch),
        ("[masks]\nupper = { paw = 1.0 } # here".into(), Code::UnknownBone),
        ("[clips]\na = { file = 'nothing' } # here".into(), Code::FileUnreadable),
    ] {
        Files(&[("sub.toml", &sub)]).refuses(&top, code);
    }
    let other = Files(&[("sub.toml", "skeleton = 'biped' # here")]).refuses(&top, Code::RestPoseMismatch);
    assert!(other.message.contains("does not pair"));
}

#[test]
fn mistakes_in_naming_one_are_refused_at_their_lines() {
    for (source, code) in [
        ("plan = 'sub'", Code::TypeMismatch),
        ("plan = 'sub.toml', clip = 'ten'", Code::InvalidValue),
        ("linked = { name = 'gun' }", Code::MissingKey),
        ("linked = { plans = { a = 'sub.toml' } }", Code::MissingKey),
        ("linked = { name = 'gun', plans = {} }", Code::InvalidValue),
        ("linked = { name = 'gun', plans = { a = 3 } }", Code::TypeMismatch),
        ("linked = { name = 'gun', plans = { a = 'sub.toml' }, fade = 1 }", Code::UnknownKey),
        ("linked = { name = 'on', plans = { a = 'sub.toml' } }", Code::UnknownKey),
    ] {
        Files(&[("sub.toml", "")]).refuses(&format!("{PREAMBLE}{}", marked(source)), code);
    }
}

#[test]
fn files_that_each_include_the_next_many_times_meet_a_limit() {
    let text = |next: usize| {
        (0..16).map(|at| layer(&at.to_string(), &format!("plan = '{next}.toml'"), "")).collect()
    };
    let texts: Vec<(String, String)> =
        (0..10).map(|at| (format!("{at}.toml"), if at < 9 { text(at + 1) } else { String::new() })).collect();
    let files: Vec<(&str, &str)> = texts.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
    let refusal = Files(&files).cook(&including("0.toml"), Target::Client).unwrap_err();
    assert_eq!(
        refusal.0.iter().filter(|it| it.is_error()).map(|it| it.code).collect::<Vec<_>>(),
        [Code::LimitExceeded]
    );
}

//! Sub-plans that are written for any team's clips and bones: `[wants]`, `[presets]`, `[bones]` and stock plans.

use super::files::{ALONE, Files};
use crate::puppet::{PREAMBLE, Puppet, assert_near, layer};
use poseplan::Target;
use poseplan::def::{Function, Number, ParamDef};
use poseplan::expression::{Names, parse};
use poseplan_compiler::{Code, sub_plans};

const WANTS: &str = "[wants]
ten = { adds = 'standing', required = true }
twenty = { adds = 'walking', else = 'ten' }
jog = { adds = 'running', else = 'twenty' }
sprint = { adds = 'running', else = 'jog' }
hop = { adds = 'jumping' }
leap = { adds = 'jumping', else = 'hop' }
";

fn top() -> String {
    format!("{PREAMBLE}{}", layer("sub", "plan = 'sub.toml'", "priority = 1"))
}

fn playing(sub: &str, more: &str) -> Puppet {
    Files(&[("sub.toml", &format!("{WANTS}{sub}"))]).play(&(top() + more))
}

#[test]
fn a_missing_clip_stands_for_its_else_and_then_for_nothing() {
    let beneath = layer("beneath", "clip = 'ramp', start = 0.5", "");
    for (clip, y) in [("ten", 10.0), ("twenty", 20.0), ("sprint", 20.0), ("hop", 5.0), ("leap", 5.0)] {
        let sub = layer("a", &format!("clip = '{clip}', rate = 2, time_scale = 3"), "");
        assert_near(playing(&sub, &beneath).step(0.0).y("hand"), y);
    }
    let half = "blend = { from = 'leap', to = 'plus_ten', weight = 0.5 }";
    let sub = layer("a", "clip = 'ten'", "") + &layer("b", half, "stage = 'additive'");
    assert_near(playing(&sub, "").y("hand"), 15.0);
}

#[test]
fn has_and_plays_say_what_was_supplied() {
    for (clip, has, plays) in [("twenty", 1.0, 1.0), ("sprint", 0.0, 1.0), ("leap", 0.0, 0.0)] {
        let sub = format!(
            "{}[[constraints]]\nname = 'a'\n\
             write_bone = {{ bone = 'hand', translation = [\"has('{clip}')\", \"plays({clip})\", 0] }}",
            layer("a", "clip = 'ten'", "")
        );
        assert_eq!(playing(&sub, "").step(0.0).local("hand").translation.to_array(), [has, plays, 0.0]);
    }
}

#[test]
fn each_includer_supplies_its_own_clips() {
    let hold = "wants.hold = { adds = 'holding', with = { loop = true } }\n".to_owned()
        + &layer("a", "clip = 'hold'", "");
    let bare = layer("a", "plan = 'hold.toml'", "");
    let rifle = format!("clips.hold = {{ file = 'puppet', name = 'twenty' }}\n{bare}");
    let files = Files(&[("hold.toml", &hold), ("rifle.toml", &rifle), ("bare.toml", &bare)]);
    let linked = "linked = { name = 'gun', plans = { a = 'rifle.toml', b = 'bare.toml' }, transition = 0 }";
    let text =
        format!("{PREAMBLE}{}{}", layer("gun", linked, "priority = 1"), layer("legs", "clip = 'ten'", ""));
    let mut puppet = files.play(&text);
    assert!(puppet.plan.clips()[puppet.plan.clip("rifle/hold").unwrap().get()].is_looping());
    assert_near(puppet.step(0.1).y("hand"), 20.0);
    assert_near(puppet.set("gun", 1.0).step(0.1).y("hand"), 10.0);
    assert_eq!(files.compile(&text).notes[0].clips, ["hold"]);
}

#[test]
fn missing_clips_are_notes_and_not_warnings() {
    let compiled = Files(&[("sub.toml", WANTS)]).compile(&top());
    let notes: Vec<_> = compiled.notes.iter().map(|note| (&*note.adds, note.clips.join(" "))).collect();
    assert_eq!(notes, [("running", "jog sprint".to_owned()), ("jumping", "hop leap".to_owned())]);
    assert_eq!(compiled.warnings, Files(&[("sub.toml", "")]).compile(&top()).warnings);
}

#[test]
fn defaults_go_under_the_includers_own_keys() {
    let sub = "curves = ['a', 'b', 'c', 'absent']
[presets]
first = { loop = true, curves = { a = [[0, 1]], b = [[0, 2]], c = [[0, 3]] } }
second = { curves = { b = [[0, 20]] }, root_motion = { from = 'nowhere', yaw = 'wrong' } }
[wants]
own = { adds = 'all', with = ['first', 'second'] }
"
    .to_owned()
        + &layer("a", "clip = 'own'", "weight = \"1 + curve('absent')\"");
    let play = |keys: &str| {
        let own = format!("[clips.own]\nfile = 'puppet'\nname = 'walk'\n{keys}\n");
        let mut puppet = Files(&[("sub.toml", &sub)]).play(&(top() + &own));
        let is_looping = puppet.plan.clips()[puppet.plan.clip("own").unwrap().get()].is_looping();
        (is_looping, ["a", "b", "c", "absent"].map(|curve| puppet.step(0.1).curve(curve)))
    };
    assert_eq!(play("root_motion = { from = 'root' }\ncurves.c = [[0, 30]]"), (true, [1.0, 20.0, 30.0, 0.0]));
    assert_eq!(play("root_motion = true\nloop = false\ncurves = false"), (false, [0.0; 4]));
}

#[test]
fn mistakes_in_wants_are_refused_at_their_lines() {
    for (sub, code) in [
        (
            "[wants]\na = { adds = 'x', else = 'b' }\nb = { adds = 'x', else = 'a' } # here",
            Code::InvalidValue,
        ),
        ("[wants]\na = { adds = 'x', else = 'a' } # here", Code::InvalidValue),
        ("[wants]\na = { adds = 'x', else = 'c' } # here", Code::UnknownClip),
        ("[wants]\na = {} # here", Code::MissingKey),
        ("[wants]\na = 1 # here", Code::TypeMismatch),
        ("[wants]\na = { adds = 'x', with = 'b' } # here", Code::InvalidValue),
        ("presets.b = 1 # here\nwants.a = { adds = 'x', with = 'b' }", Code::TypeMismatch),
        ("\nwants.ten = { adds = 'x', with = { lop = true } } # here", Code::UnknownKey),
        ("clips.a = { file = 'puppet', name = 'ten' }\nwants.a = { adds = 'x' } # here", Code::DuplicateName),
        (
            "wants.a = { adds = 'x' }\nmontages.m.segments = ['a'] # here\n[[layers]]\nname = 'a'\nsource.slot = 'DefaultSlot'",
            Code::MissingClip,
        ),
        ("[[layers]]\nname = 'a'\nsource = 'ten'\nweight = 'has(ten)' # here", Code::UnknownClip),
    ] {
        Files(&[("sub.toml", sub)]).refuses(&top(), code);
    }
    ALONE.refuses("skeleton = 'puppet'\n[wants] # here", Code::InvalidValue);
    let bare = "skeleton = 'puppet'\n[[layers]]\nname = 'a'\nsource.plan = 'sub.toml' # here";
    let missing = Files(&[("sub.toml", WANTS)]).refuses(bare, Code::MissingClip);
    assert_eq!(missing.message, "`sub.toml` needs a clip called `ten`, which adds: standing");
}

#[test]
fn an_alias_stands_for_its_bone_in_every_file() {
    let sub = "masks.arm = { chest = 0.2, upper_chest = 0.5 }
wants.walk = { adds = 'x' }
wants.own = { adds = 'x', with = { root_motion = { from = 'base' } } }
"
    .to_owned()
        + &layer("a", "clip = 'twenty', write_bone = { bone = 'paw', scale = 3 }", "mask = 'arm'");
    let more = "[bones]\nchest = 'spine'\nupper_chest = 'spine'\npaw = 'hand'\nbase = 'root'\nshin = 'leg'
[clips.own]\nfile = 'puppet'\nname = 'run'
[[lods]]\ndrop = ['paw']
[[constraints]]\nname = 'a'\nwrite_bone = { bone = 'shin', scale = 4 }\n";
    let mut puppet = Files(&[("sub.toml", &sub)]).play(&(top() + more + &layer("b", "clip = 'zero'", "")));
    assert_near(puppet.step(0.0).y("spine"), 10.0);
    assert_near(puppet.y("leg"), 0.0);
    assert_near(puppet.local("hand").scale.x, 2.0);
    assert_near(puppet.local("leg").scale.x, 4.0);
}

#[test]
fn a_wrong_alias_is_reported_once_and_a_missing_one_is_suggested() {
    let sub = "masks.arm = { paw = 1.0 }\n".to_owned()
        + &layer("a", "clip = 'ten', write_bone = { bone = 'paw', scale = 3 }", "");
    let files = Files(&[("sub.toml", &sub)]);
    files.refuses(&(top() + "[bones]\npaw = 'hnad' # here"), Code::UnknownBone);
    let refusal = files.cook(&top(), Target::Client).unwrap_err();
    assert_eq!(refusal.0.iter().filter(|it| it.message.contains("`[bones]`")).count(), 2, "{refusal}");
}

#[test]
fn a_stock_plan_is_read_from_the_compiler() {
    let including =
        |source: &str| format!("{PREAMBLE}[[layers]]\nname = 'a'\nsource = {{ {source} }} # here\n");
    let text = include_str!("../../../../Content/Plans/rifle.plan.toml");
    for source in ["plan.stock = 'rifle'", "linked = { name = 'gun', plans.a = { stock = 'rifle' } }"] {
        let found = sub_plans(&including(source), &ALONE);
        assert_eq!(found, [("<stock>/rifle.plan.toml".to_owned(), text.to_owned())]);
    }
    let unknown = ALONE.refuses(&including("plan.stock = 'rifel'"), Code::InvalidValue);
    assert_eq!(unknown.suggestion.as_deref(), Some("rifle"));
    ALONE.refuses(&including("plan.stock = 1"), Code::TypeMismatch);
}

#[test]
fn constants_are_folded() {
    let read =
        |text: &str| parse(text, &mut Names::new(vec![ParamDef::new("x", 0.0.into())], vec![])).unwrap().0;
    for (text, same) in [
        ("max(1, 2) * 3 + x", "6 + x"),
        ("false and x > 1", "false"),
        ("true or x > 1", "true"),
        ("true and x > 1 or false", "x > 1"),
        ("false or x > 1 and not false", "x > 1"),
        ("if(1 < 2, x, 3) + if(2 < 1, x, 3)", "x + 3"),
    ] {
        assert_eq!(read(text), read(same), "{text}");
    }
    assert_eq!(read("-2"), Number::Constant(-2.0));
    assert!(matches!(read("1 / 0"), Number::Call(Function::Divide, _)), "it is reported as it plays");
}

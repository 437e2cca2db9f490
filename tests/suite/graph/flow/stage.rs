//! The puppet, with parameters and clips for going from one thing to another.

use crate::puppet::{Puppet, assert_near, clip, keys, puppet_file, turn};
use crate::support::compile_with;
use poseplan::glam::Quat;
use poseplan::keys::BoneChannels;
use poseplan_compiler::{Compiled, Refusal, SourceDocument};

pub const PREAMBLE: &str = r#"skeleton = "puppet"
root_motion = "everything"
[params]
go = false
other = false
n = { default = 0, integer = true }
x = 1.0
stance = { choices = ["stand", "crouch", "prone"] }
[variables]
a = 0.0
b = 0.0
[clips]
zero = { file = "puppet", name = "zero" }
ten = { file = "puppet", name = "ten" }
twenty = { file = "puppet", name = "twenty" }
ramp = { file = "puppet", name = "ramp" }
saw = { file = "puppet", name = "ramp", loop = true }
plus_ten = { file = "puppet", name = "ten", additive = "local", base = "reference" }
plus_ramp = { file = "puppet", name = "ramp", additive = "local", base = "reference" }
run = { file = "puppet", name = "run", loop = true, root_motion = true, events = [{ name = "step", time = 0.5 }] }
flip = { file = "puppet", name = "flip" }
negated = { file = "puppet", name = "negated" }
round = { file = "puppet", name = "round" }
nod = { file = "puppet", name = "nod" }
grow = { file = "puppet", name = "grow" }
[masks]
upper = { spine = 1.0 }
quick = { spine = 0.5, hand = 1.0 }
"#;

fn file() -> SourceDocument {
    let mut file = puppet_file();
    let nod = |degrees: f32| Quat::from_rotation_x(degrees.to_radians());
    let turns = [
        ("negated", vec![-turn(90.0)]),
        ("round", (0..=60).map(|key| turn(150.0 + key as f32)).collect()),
        ("nod", (0..=60).map(|key| nod(20.0 + key as f32)).collect()),
    ];
    for (name, values) in turns {
        let rotation = |bone: &str| keys(&values).filter(|_| bone == "spine");
        file.clips.push(clip(&file.skeleton, name, |bone| BoneChannels {
            rotation: rotation(&bone.name),
            ..Default::default()
        }));
    }
    file
}

pub fn compile(text: &str) -> Result<Compiled, Refusal> {
    compile_with(&format!("{PREAMBLE}{text}"), [("puppet", file())])
}

/// Before its first update.
pub fn unstarted(text: &str) -> Puppet {
    Puppet::of(&compile(text).unwrap_or_else(|refusal| panic!("{refusal}")).plan)
}

/// Before its first update, with all of its own text among the top-level keys.
pub fn with_top(text: &str) -> Puppet {
    let compiled = compile_with(&format!("{text}{PREAMBLE}"), [("puppet", file())]);
    Puppet::of(&compiled.unwrap_or_else(|refusal| panic!("{refusal}")).plan)
}

/// After a step of no time.
pub fn started(text: &str) -> Puppet {
    let mut puppet = unstarted(text);
    puppet.step(0.0);
    puppet
}

/// A layer whose source is one trait, with these lines for its settings.
pub fn node(name: &str, settings: &str) -> String {
    format!("[[layers]]\nname = 'main'\npriority = 1\n[layers.source.{name}]\n{settings}\n")
}

/// A layer beneath [`node`]'s.
pub fn base(clip: &str) -> String {
    format!("[[layers]]\nname = 'base'\nsource = {{ clip = '{clip}' }}\n")
}

/// A layer that selects by `n`.
pub fn by_number(cases: &str, transition: &str) -> String {
    node("select", &format!("by = 'n'\ncases = [{cases}]\ntransition = {transition}"))
}

/// The hand's Y after each of some equal steps.
#[track_caller]
pub fn assert_path(puppet: &mut Puppet, step: f64, expected: &[f32]) {
    for &expected in expected {
        assert_near(puppet.step(step).y("hand"), expected);
    }
}

pub fn samples(puppet: &Puppet) -> usize {
    puppet.character.explain().program.iter().filter(|line| line.trim_start().starts_with("sample")).count()
}

pub fn variable(puppet: &Puppet, name: &str) -> f32 {
    puppet.character.explain().variables.iter().find(|(known, _)| known == name).unwrap().1
}

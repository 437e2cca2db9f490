//! The demo character in plans of a few lines.

use crate::puppet::Puppet;
use crate::support::compile_with;
use poseplan::glam::Vec3;
use poseplan_compiler::{Compiled, Refusal};

pub const LEGS: &str = "pelvis = 'pelvis', feet = ['foot_l', 'foot_r']";

pub fn try_compile(text: &str) -> Result<Compiled, Refusal> {
    let preamble = "skeleton = 'demo'
        [params]
        on = 1.0
        planted = 1.0
        goal = [0.0, 0.0, 0.0]
        [clips]
        idle = { file = 'demo', name = 'Idle', curves = { down = [[0, 1]] } }
        walk = { file = 'demo', name = 'Walk', loop = true }
        attack = { file = 'demo', name = 'Attack' }
        hit = { file = 'demo', name = 'Hit', additive = 'local' }\n";
    compile_with(&format!("{preamble}{text}"), [("demo", poseplan_demo_character::document())])
}

pub fn dummy(text: &str) -> Puppet {
    let mut puppet = Puppet::of(&try_compile(text).unwrap_or_else(|refusal| panic!("{refusal}")).plan);
    puppet.step(0.0);
    puppet
}

/// A frame of a clip with one constraint, whose weight is `on`.
pub fn constrained(clip: &str, time: f32, constraint: &str) -> Puppet {
    dummy(&text(clip, time, constraint))
}

pub fn text(clip: &str, time: f32, constraint: &str) -> String {
    format!(
        "[[layers]]\nname = 'body'\nsource = {{ clip = '{clip}', time = {time} }}
        [[constraints]]\nname = 'it'\nweight = 'on'\n{constraint}\n"
    )
}

/// What is read from its pose with `on` at 0, and then at 1.
pub fn off_and_on<T>(puppet: &mut Puppet, read: impl Fn(&mut Puppet) -> T) -> [T; 2] {
    [0.0, 1.0].map(|on| read(puppet.set("on", on).step(0.0)))
}

#[track_caller]
pub fn assert_within(found: Vec3, expected: Vec3, tolerance: f32) {
    assert!(found.distance(expected) <= tolerance, "found {found}, expected {expected}");
}

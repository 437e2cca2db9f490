//! The bridge's calls, made as C++ makes them.

mod allocation;
mod binding;
mod crowd;
mod frames;
mod graph;
mod montages;
mod node;
mod owner;
mod panics;
mod statuses;

use crate::character::Character;
use crate::controls::{Controls, Snapshot};
use crate::convert::default_play;
use crate::ffi::{Part, Play, Status, Transform};
use crate::plan::{Plan, load_plan};
use crate::workspace::{Workspace, new_workspace};
use poseplan::Ticks;
use poseplan::glam::Vec3;
use poseplan::keys::{Channel, Interpolation};
use poseplan_compiler::{AssetRef, compile};
use std::cell::Cell;
use std::sync::{Arc, LazyLock};

/// Its run moves forward at 100 cm/s.
static ARTIFACT: LazyLock<Vec<u8>> = LazyLock::new(|| cook_with_travel(include_str!("test.plan.toml")));
/// Its montage `dash` is 1.5 s of that run.
static WITH_MONTAGES: LazyLock<Vec<u8>> =
    LazyLock::new(|| cook_with_travel(include_str!("montages.plan.toml")));

fn cook_with_travel(plan: &str) -> Vec<u8> {
    let mut document = poseplan_demo_character::document();
    // The generated clips stay in place, and root motion needs one that travels.
    let run = &mut document.clips[2];
    let (times, places) =
        (vec![Ticks::ZERO, run.duration], vec![Vec3::ZERO, Vec3::Y * 100.0 * run.duration.seconds() as f32]);
    run.bones[0].translation = Some(Channel::new(Interpolation::Linear, times, places).unwrap());
    let document = Arc::new(document);
    let resolver = |_: &AssetRef| Ok(document.clone());
    compile("test.plan.toml", plan, &resolver).unwrap().artifact
}

thread_local! {
    static IS_ARMED: Cell<bool> = const { Cell::new(false) };
}

/// Stands in for a bug in the runtime.
pub(crate) fn panic_if_armed() {
    assert!(!IS_ARMED.take(), "a planted bug");
}

/// Makes the first thing that `call` contains panic.
fn with_panic<T>(call: impl FnOnce() -> T) -> T {
    IS_ARMED.set(true);
    let result = call();
    assert!(!IS_ARMED.take(), "the call would not have contained a panic");
    result
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

/// Everything that one character needs.
struct Game {
    plan: Box<Plan>,
    controls: Box<Controls>,
    snapshot: Box<Snapshot>,
    character: Box<Character>,
    workspace: Box<Workspace>,
    bones: Vec<Transform>,
    matrices: Vec<[f32; 16]>,
    curves: Vec<f32>,
}

impl Game {
    fn new() -> Self {
        Self::load(&ARTIFACT)
    }

    fn load(artifact: &[u8]) -> Self {
        let plan = load_plan(artifact);
        let (mut controls, bones) = (plan.new_controls(), plan.count(Part::Bone) as usize);
        Self {
            snapshot: controls.new_snapshot(),
            controls,
            character: plan.new_character(),
            workspace: new_workspace(),
            bones: vec![Transform::default(); bones],
            matrices: vec![[0.0; 16]; bones],
            curves: vec![f32::NAN; plan.count(Part::Curve) as usize],
            plan,
        }
    }

    fn find(&self, part: Part, name: &str) -> i32 {
        let mut index = 0;
        assert_eq!(self.plan.find(part, name.as_bytes(), &mut index), Status::Ok, "{name}");
        index
    }

    fn play(&mut self, clip: &str, adjust: impl FnOnce(&mut Play)) -> u64 {
        let (mut how, mut track) = (default_play(self.find(Part::Clip, clip)), 0);
        adjust(&mut how);
        assert_eq!(self.controls.play(self.find(Part::Layer, "actions"), &how, &mut track), Status::Ok);
        track
    }

    fn update(&mut self, seconds: f32) -> Status {
        self.controls.take_snapshot(&mut self.snapshot);
        self.character.update(&self.snapshot, seconds)
    }

    fn evaluate_local(&mut self) -> Status {
        self.character.evaluate_local(&mut self.workspace, &mut self.bones, &mut self.curves)
    }

    fn evaluate_matrices(&mut self) -> Status {
        self.character.evaluate_matrices(&mut self.workspace, &mut self.matrices, &mut self.curves)
    }
}

//! A small character whose poses can be worked out by hand.
//!
//! At rest every bone has a local Y of 0, and the arm lies along X: `shoulder` at (0, 0, 120), then `elbow` and
//! `hand` 10 cm apart. Most clips move only local Y, so that a bone's Y is the weighted sum of its clips' values.

use crate::support::{compile_with, document};
use poseplan::glam::{Quat, Vec3};
use poseplan::keys::{BoneChannels, Channel, Interpolation, KeyValue};
use poseplan::{
    Bone, BoneIndex, Character, Controls, Diagnostic, LayerId, ParamValue, Plan, Play, Skeleton, Step, Ticks,
    TrackId, Transform, Workspace,
};
use poseplan_compiler::{Compiled, Refusal, SourceClip, SourceDocument};
use std::sync::Arc;

/// A test's own text comes after this.
pub const PREAMBLE: &str = r#"skeleton = "puppet"
[params]
on = 1.0
off = 0.0
grip = [0.0, 0.0, 0.0]
pole = [0.0, 0.0, 200.0]
[clips]
zero = { file = "puppet", name = "zero" }
ten = { file = "puppet", name = "ten" }
twenty = { file = "puppet", name = "twenty" }
ramp = { file = "puppet", name = "ramp" }
plus_ten = { file = "puppet", name = "ten", additive = "local", base = "reference" }
walk = { file = "puppet", name = "walk", loop = true, root_motion = true, events = [{ name = "step", time = 0.5 }] }
[masks]
upper = { spine = 1.0 }
lower = { root = 1.0, spine = 0.0 }
"#;

pub fn skeleton_of(bones: &[(&str, Option<u16>, Vec3)]) -> Skeleton {
    let bone = |&(name, parent, translation): &(&str, Option<u16>, Vec3)| Bone {
        name: name.into(),
        parent: parent.map(BoneIndex),
        rest: Transform::rigid(translation, Quat::IDENTITY),
    };
    Skeleton::new(bones.iter().map(bone).collect()).unwrap()
}

pub fn skeleton() -> Skeleton {
    skeleton_of(&[
        ("root", None, Vec3::ZERO),
        ("pelvis", Some(0), Vec3::Z * 100.0),
        ("leg", Some(1), Vec3::Z * -50.0),
        ("spine", Some(1), Vec3::Z * 10.0),
        ("shoulder", Some(3), Vec3::Z * 10.0),
        ("elbow", Some(4), Vec3::X * 10.0),
        ("hand", Some(5), Vec3::X * 10.0),
    ])
}

/// Linear keys, spread evenly over one second.
pub fn keys<T: KeyValue>(values: &[T]) -> Option<Channel<T>> {
    let time = |key: usize| Ticks::from_seconds(key as f64 / (values.len() - 1).max(1) as f64);
    Some(Channel::new(Interpolation::Linear, (0..values.len()).map(time).collect(), values.to_vec()).unwrap())
}

/// One second long.
pub fn clip(skeleton: &Skeleton, name: &str, channels: impl Fn(&Bone) -> BoneChannels) -> SourceClip {
    let bones = skeleton.bones().iter().map(channels).collect();
    SourceClip::new(name, Ticks::SECOND, bones, Vec::new())
}

/// Takes every bone's local Y through `values`.
pub fn slide(skeleton: &Skeleton, name: &str, values: &[f32]) -> SourceClip {
    clip(skeleton, name, |bone| BoneChannels {
        translation: keys(&values.iter().map(|&y| bone.rest.translation.with_y(y)).collect::<Vec<_>>()),
        ..Default::default()
    })
}

pub fn turn(degrees: f32) -> Quat {
    Quat::from_rotation_z(degrees.to_radians())
}

pub fn puppet_file() -> SourceDocument {
    let skeleton = skeleton();
    let one_bone = |name, moved: &str, channels: BoneChannels| {
        clip(&skeleton, name, |bone| if bone.name == moved { channels.clone() } else { Default::default() })
    };
    let travel = |length: f32| BoneChannels {
        translation: keys(&[Vec3::ZERO, Vec3::X * length]),
        ..Default::default()
    };
    let turned = |values: &[Quat]| BoneChannels { rotation: keys(values), ..Default::default() };
    let scaled = |values: &[Vec3]| BoneChannels { scale: keys(values), ..Default::default() };
    let swerve = BoneChannels {
        translation: keys(&[Vec3::new(5.0, 7.0, 0.0), Vec3::new(5.0, 107.0, 0.0)]),
        ..turned(&[turn(90.0), turn(180.0)])
    };
    let clips = vec![
        slide(&skeleton, "zero", &[0.0]),
        slide(&skeleton, "ten", &[10.0]),
        slide(&skeleton, "twenty", &[20.0]),
        slide(&skeleton, "ramp", &[0.0, 10.0]),
        SourceClip::new("instant", Ticks::ZERO, slide(&skeleton, "", &[10.0]).bones, Vec::new()),
        one_bone("walk", "root", travel(100.0)),
        one_bone("run", "root", travel(200.0)),
        one_bone("turn", "root", turned(&[turn(0.0), turn(90.0)])),
        one_bone("swerve", "root", swerve),
        one_bone("twist", "spine", turned(&[turn(90.0)])),
        one_bone("flip", "spine", turned(&[turn(90.0), -turn(90.0)])),
        one_bone("lean", "pelvis", turned(&[Quat::from_rotation_x(90f32.to_radians())])),
        one_bone("double", "shoulder", scaled(&[Vec3::splat(2.0)])),
        one_bone("grow", "shoulder", scaled(&[Vec3::ONE, Vec3::splat(1.5)])),
        one_bone("appear", "shoulder", scaled(&[Vec3::ZERO, Vec3::ONE])),
    ];
    document(skeleton, clips)
}

pub fn try_compile(text: &str) -> Result<Compiled, Refusal> {
    compile_with(text, [("puppet", puppet_file())])
}

/// Plan text for one of the file's clips, with more keys a line each.
pub fn declare(name: &str, keys: &str) -> String {
    format!("[clips.{name}]\nfile = 'puppet'\nname = '{name}'\n{keys}\n")
}

/// Plan text for a layer. `source` is what stands inside its braces, and `keys` are separated by `;`.
pub fn layer(name: &str, source: &str, keys: &str) -> String {
    format!("[[layers]]\nname = '{name}'\nsource = {{ {source} }}\n{}\n", keys.replace(';', "\n"))
}

pub fn seconds(seconds: f64) -> Step {
    Step::from_seconds(seconds).unwrap()
}

pub struct Puppet {
    pub plan: Arc<Plan>,
    pub controls: Controls,
    pub character: Character,
    pub workspace: Workspace,
}

impl Puppet {
    pub fn new(parts: &[String]) -> Self {
        Self::with_top("root_motion = 'everything'", parts)
    }

    /// `top` has the plan's top-level keys.
    pub fn with_top(top: &str, parts: &[String]) -> Self {
        let compiled = try_compile(&format!("{top}\n{PREAMBLE}{}", parts.concat()));
        Self::of(&compiled.unwrap_or_else(|refusal| panic!("{refusal}")).plan)
    }

    pub fn of(plan: &Arc<Plan>) -> Self {
        Self {
            plan: plan.clone(),
            controls: Controls::new(plan),
            character: Character::new(plan),
            workspace: Workspace::new(),
        }
    }

    pub fn set(&mut self, param: &str, value: impl Into<ParamValue>) -> &mut Self {
        self.controls.set(self.plan.param(param).unwrap(), value).unwrap();
        self
    }

    /// Plays on the first layer.
    pub fn play(&mut self, clip: &str, adjust: impl FnOnce(&mut Play)) -> TrackId {
        let mut play = Play::new(self.plan.clip(clip).unwrap());
        adjust(&mut play);
        self.controls.play(LayerId(0), play).unwrap()
    }

    /// Stops the first layer's tracks while `clip` comes in.
    pub fn cross_fade(&mut self, clip: &str, fade: f32) -> TrackId {
        self.controls.stop_all(LayerId(0), fade).unwrap();
        self.play(clip, |play| play.fade = fade)
    }

    pub fn step(&mut self, length: f64) -> &mut Self {
        self.character.update(&self.controls.snapshot(), seconds(length));
        self
    }

    pub fn local(&mut self, bone: &str) -> Transform {
        self.character.evaluate(&mut self.workspace).local(self.plan.skeleton().find(bone).unwrap())
    }

    pub fn locals(&mut self) -> Vec<Transform> {
        self.character.evaluate(&mut self.workspace).locals().collect()
    }

    pub fn y(&mut self, bone: &str) -> f32 {
        self.local(bone).translation.y
    }

    pub fn component(&mut self, bone: &str) -> Transform {
        let bone = self.plan.skeleton().find(bone).unwrap();
        self.character.evaluate(&mut self.workspace).component_transforms()[bone.get()]
    }

    pub fn position(&mut self, bone: &str) -> Vec3 {
        self.component(bone).translation
    }

    pub fn events(&self) -> Vec<String> {
        self.character.events().map(|event| event.name.to_owned()).collect()
    }

    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.character.diagnostics().to_vec()
    }
}

pub trait Near: Copy + std::fmt::Debug {
    fn is_near(self, other: Self) -> bool;
}

/// Within ten microns, which leaves room for 16-bit keys over this puppet's 10 cm moves.
impl Near for f32 {
    fn is_near(self, other: Self) -> bool {
        (self - other).abs() <= 1e-3
    }
}

impl Near for Vec3 {
    fn is_near(self, other: Self) -> bool {
        self.distance(other).is_near(0.0)
    }
}

impl Near for Quat {
    fn is_near(self, other: Self) -> bool {
        self.abs_diff_eq(other, 1e-4) || self.abs_diff_eq(-other, 1e-4)
    }
}

#[track_caller]
pub fn assert_near<T: Near>(found: T, expected: T) {
    assert!(found.is_near(expected), "found {found:?}, expected {expected:?}");
}

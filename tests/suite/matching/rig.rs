//! A walker whose every feature has a formula. It faces +Y, and its feet swing along Y once a second.

use crate::puppet::{Puppet, skeleton_of};
use crate::support::{cook_with, document};
use poseplan::explain::MotionSearch;
use poseplan::glam::{Quat, Vec2, Vec3};
use poseplan::host::Owner;
use poseplan::keys::{BoneChannels, Channel, Interpolation, KeyValue};
use poseplan::matching::TrajectorySample;
use poseplan::{Controls, ParamId, Plan, Step, Target, Ticks};
use poseplan_compiler::{Compiled, Refusal, SourceClip, SourceDocument};
use std::f32::consts::TAU;
use std::sync::Arc;

pub const PLAN: &str = r#"skeleton = "walker"
root_motion = "everything"
[params]
low = false
phase = 0.0
[clips]
idle = { file = "walker", name = "idle", loop = true, root_motion = true }
walk = { file = "walker", name = "walk", loop = true, root_motion = true, events = [{ name = "step_l", time = 0.25 }] }
run = { file = "walker", name = "run", loop = true, root_motion = true }
arc = { file = "walker", name = "arc", loop = true, root_motion = true, events = [{ name = "step_l", time = 0.25 }] }
sneak = { file = "walker", name = "sneak", loop = true, root_motion = true }
once = { file = "walker", name = "once", root_motion = true }
[schemas.legs]
bones = [{ bone = "foot_l" }, { bone = "foot_r" }]
trajectory = [{ time = 0.5, position = 20, facing = 5 }, { time = 1.0, position = 20, facing = 5 }, { time = -0.5, position = 0.1, facing = 0 }]
"#;
pub const EVERY_GAIT: &str = "mirror = true\nclips = ['idle', 'walk', 'run', 'arc']";

/// Centimetres and degrees a second.
#[derive(Clone, Copy)]
pub struct Gait(pub f32, pub f32);

pub const GAITS: [(&str, Gait); 6] = [
    ("idle", Gait(0.0, 0.0)),
    ("walk", Gait(100.0, 0.0)),
    ("run", Gait(300.0, 0.0)),
    ("arc", Gait(100.0, 60.0)),
    ("sneak", Gait(60.0, 0.0)),
    ("once", Gait(200.0, 0.0)),
];

impl Gait {
    pub fn place(self, time: f32) -> Vec2 {
        let (Self(speed, _), rate) = (self, self.1.to_radians());
        if rate == 0.0 {
            return Vec2::Y * speed * time;
        }
        let (sine, cosine) = sin_cos(rate * time);
        Vec2::new(cosine - 1.0, sine) * speed / rate
    }

    /// `side` is 1 for the left foot, and −1 for the right.
    pub fn foot(self, side: f32, time: f32) -> Vec3 {
        Vec3::new(10.0 * side, side * self.0 / 5.0 * sin_cos(TAU * time).0, 0.0)
    }
}

/// A series, since the platform's sine would give other keys on Arm.
fn sin_cos(angle: f32) -> (f32, f32) {
    let (mut sums, mut term) = ([0.0; 2], 1.0);
    for power in 0..80 {
        sums[power % 2] += if power % 4 < 2 { term } else { -term };
        term *= f64::from(angle) / (power + 1) as f64;
    }
    (sums[1] as f32, sums[0] as f32)
}

pub fn keyed<T: KeyValue>(seconds: i64, mut value: impl FnMut(f32) -> T) -> Option<Channel<T>> {
    let times: Vec<Ticks> = (0..=60 * seconds).map(|key| Ticks(Ticks::SECOND.0 * key / 60)).collect();
    let values = times.iter().map(|time| value(time.seconds() as f32)).collect();
    Some(Channel::new(Interpolation::Linear, times, values).unwrap())
}

pub fn walker() -> SourceDocument {
    let skeleton = skeleton_of(&[
        ("root", None, Vec3::ZERO),
        ("head", Some(0), Vec3::Z * 150.0),
        ("foot_l", Some(0), Vec3::X * 10.0),
        ("foot_r", Some(0), Vec3::X * -10.0),
    ]);
    let clip = |(name, gait): (&str, Gait)| {
        let seconds = if name == "once" { 3 } else { 1 };
        let moved = |translation| BoneChannels { translation, ..Default::default() };
        let turned = |time: f32| {
            let (sine, cosine) = sin_cos(gait.1.to_radians() * time / 2.0);
            Quat::from_xyzw(0.0, 0.0, sine, cosine)
        };
        let root = moved(keyed(seconds, |time| gait.place(time).extend(0.0)));
        let [left, right] = [1.0, -1.0].map(|side| moved(keyed(seconds, |time| gait.foot(side, time))));
        let bones = vec![BoneChannels { rotation: keyed(seconds, turned), ..root }, moved(None), left, right];
        SourceClip::new(name, Ticks(Ticks::SECOND.0 * seconds), bones, Vec::new())
    };
    document(skeleton, GAITS.map(clip).into())
}

/// A plan whose one layer has `node` inside its `motion_match`, with `database` in `[databases.main]`.
pub fn text(node: &str, database: &str) -> String {
    let layer = "[[layers]]\nname = 'body'\n[layers.source.motion_match]";
    let named = if node.contains("database") { "" } else { "database = 'main'" };
    format!("{PLAN}{layer}\n{named}\n{node}\n[databases.main]\nschema = 'legs'\n{database}\n")
}

pub fn cook(text: &str, target: Target) -> Result<Compiled, Refusal> {
    cook_with(text, [("walker", walker())], target)
}

pub fn matcher(node: &str, database: &str) -> Puppet {
    Puppet::of(
        &cook(&text(node, database), Target::Client).unwrap_or_else(|refusal| panic!("{refusal}")).plan,
    )
}

impl Puppet {
    pub fn head_for(&mut self, gait: Gait) -> &mut Self {
        let samples = [0.5, 1.0].map(|time| TrajectorySample::new(time, gait.place(time), gait.1 * time));
        self.controls.set_trajectory(&samples).unwrap();
        self
    }

    pub fn frames(&mut self, frames: usize) -> &mut Self {
        (0..frames).for_each(|_| _ = self.step(1.0 / 60.0));
        self
    }

    pub fn last_search(&self) -> MotionSearch {
        self.character.explain().searches.remove(0)
    }

    /// The newest playback's clip and time.
    pub fn take(&self) -> (String, f64) {
        let clip = self.character.explain().overrides.remove(0).clips.remove(0);
        (clip.clip, clip.time)
    }
}

/// With every feature of the node.
pub fn busy(target: Target) -> Arc<Plan> {
    let node = "database = [{ when = 'low', database = 'low', transition = 0.15 }, 'main']\ntags = { fast = 'phase > 0.7' }
        rate = [0.8, 1.25]\nsteer = 45\ntransition = { kind = 'inertial' }";
    let databases = "mirror = true\nclips = ['idle', 'walk', 'arc', { clip = 'run', tags = { fast = true } }]
        [databases.low]\nschema = 'legs'\nclips = ['sneak', { clip = 'once', exclude = [1, 1.2] }]";
    Plan::load(&cook(&text(node, databases), target).unwrap().artifact).unwrap()
}

/// Gives one tick's inputs for that plan, and returns its step. It allocates nothing.
pub fn direct(controls: &mut Controls, seed: u64, tick: u64) -> Step {
    let mut rng = fastrand::Rng::with_seed(seed << 32 | tick);
    let gait = Gait(rng.f32() * 350.0, rng.f32() * 160.0 - 80.0);
    match rng.u8(..40) {
        0 => controls.set(ParamId(0), rng.bool()).unwrap(),
        1 => controls.set(ParamId(1), rng.f32()).unwrap(),
        2 => controls.set_trajectory(&[]).unwrap(),
        3..6 => controls.set_trajectory(&[TrajectorySample::new(1.0, gait.place(1.0), gait.1)]).unwrap(),
        6..9 => {
            let mut owner = Owner::default();
            owner.velocity = gait.place(1.0).extend(0.0).into();
            owner.acceleration.x = f64::from(gait.1) * f64::from(rng.u8(..3));
            (owner.movement.top_speed, owner.movement.friction, owner.movement.braking) = (200.0, 4.0, 300.0);
            controls.set_owner(&owner);
        }
        _ => {}
    }
    crate::puppet::seconds([0.0, 1.0 / 60.0, 1.0 / 60.0, 0.05][usize::from(rng.u8(..4))])
}

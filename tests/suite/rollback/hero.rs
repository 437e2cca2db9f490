//! A plan with every kind of state, and a game whose every tick follows from its number alone.

use crate::support::PLAN_FILE;
use poseplan::glam::{Quat, Vec3};
use poseplan::montage::{Blend, PlayMontage, Which};
use poseplan::{Controls, MontageId, Plan, Play, SectionId, Step, Target, Ticks, Transform, WarpId};
use poseplan_compiler::{AssetRef, CookOptions, cook_plan};
use std::sync::Arc;

const PLAN: &str = r#"skeleton = "puppet"
root_motion = "MODE"
max_events = 6
targets = { server.bones = ["leg"], lite.drop = ["hand"] }
slots = { groups.arms = "Arms", max_montages = 3 }
[params]
speed = 0.0
go = false
[variables]
lean = { default = 0.0, spring = { frequency = 2.0 } }
[clips]
zero = { file = "puppet", name = "zero" }
ramp = { file = "puppet", name = "ramp", events = [{ name = "up", time = 0.1 }], curves = { c = [[0, 0], [1, 1]] } }
plus = { file = "puppet", name = "ramp", additive = "local" }
walk = { file = "puppet", name = "walk", loop = true, root_motion = true, events = [{ name = "step", time = 0.5 }] }
run = { file = "puppet", name = "run", loop = true, root_motion = true, events = [{ name = "step", time = 0.2 }] }
swerve = { file = "puppet", name = "swerve", root_motion = true }
[masks]
upper = { spine = 1.0 }
[[layers]]
name = "legs"
weight = "min(speed / 20, 1)"
[layers.source.machine]
initial = "idle"
transitions = [
    { from = "idle", to = "move", when = "speed > 100 or curve('c') > 0.9", transition = { kind = "inertial" } },
    { from = "move", to = "idle", when = "speed < 100", transition = { easing = "sine", profile = "upper" } },
]
[layers.source.machine.states]
idle = { source = { select = { by = "go", cases = ["zero", "ramp"] } }, entry_event = "rest" }
move.on_update = { lean = "speed" }
move.source = { sync = "feet", blend_space = { x = { value = "lean", smoothing = 0.1 }, samples = [{ at = 100, source = "walk" }, { at = 300, source = "run" }] } }
[[layers]]
name = "sway"
stage = "additive"
source = { clip = "plus", rate = "speed / 100 - 1" }
[[layers]]
name = "tracks"
priority = 1
source = { tracks = 2 }
[[layers]]
name = "body"
priority = 2
source = { slot = "DefaultSlot" }
[[layers]]
name = "arms"
priority = 3
mask = "upper"
source = { slot = "Arms" }
[montages.combo]
segments = ["swerve", { clip = "walk", rate = 3 }, { clip = "ramp", rate = 2 }]
sections = [{ name = "a" }, { name = "b", segment = 1, next = "b" }, { name = "c", segment = 2 }]
branches = [{ name = "leave", section = "b", time = 0.2, when = "go", next = "c" }]
states = [{ name = "blade", time = 0.1, duration = 1.0 }]
warps = [{ name = "spot", time = 0.05, duration = 0.4 }]
[montages.wave]
slot = "Arms"
segments = ["plus"]
blend_out = { seconds = 0.2, kind = "dead" }
[montages.dance]
source = { stack = { source = "ramp", push = "go" } }
"#;

pub fn plan(target: Target, mode: &str) -> Arc<Plan> {
    let (file, text) = (Arc::new(crate::puppet::puppet_file()), PLAN.replace("MODE", mode));
    let cooked = cook_plan(PLAN_FILE, &text, &|_: &AssetRef| Ok(file.clone()), &CookOptions::new(target));
    Plan::load(&cooked.unwrap_or_else(|refusal| panic!("{refusal}")).artifact).unwrap()
}

/// Gives one tick's inputs, without allocating, and returns its step.
pub fn direct(controls: &mut Controls, seed: u64, tick: u64) -> Step {
    let (plan, rng) = (controls.plan().clone(), &mut fastrand::Rng::with_seed(seed << 32 | tick));
    let (combo, section) = (plan.montage("combo").unwrap(), SectionId(rng.u16(..3)));
    match rng.usize(..60) {
        0..5 => controls.set(plan.param("speed").unwrap(), rng.choice([0.0, 10.0, 150.0, 280.0]).unwrap()),
        5..8 => controls.set(plan.param("go").unwrap(), f32::from(rng.bool())),
        8..12 => {
            let mut play = PlayMontage::new(MontageId(rng.u16(..7).saturating_sub(2)));
            play.blend_in =
                rng.choice([None, None, Some(Blend::inertial(0.2)), Some(Blend::fade(0.0))]).unwrap();
            controls.play_montage(play).map(drop)
        }
        12 => controls.stop_montage(Which::All, None),
        13 => controls.jump_to_section(combo, section),
        14 => controls.set_next_section(combo, section, Some(SectionId(0))),
        15 => controls.set_montage_rate(Which::All, rng.choice([1.0, 1.7, -0.6]).unwrap()),
        16 => controls.set_montage_paused(combo, rng.usize(..3) == 0),
        17..20 => {
            let facing = Quat::from_xyzw(0.0, 0.0, rng.f32(), 0.5);
            controls.set_warp_target(
                WarpId(0),
                Some(&Transform::rigid(Vec3::new(rng.f32() * 200.0, 40.0, 0.0), facing)),
            )
        }
        20 => {
            let mut play = Play::new(plan.clip("ramp").unwrap());
            (play.fade, play.fade_out) = (0.1, Some(0.2));
            controls.play(plan.layer("tracks").unwrap(), play).map(drop)
        }
        _ => Ok(()),
    }
    .unwrap();
    Step::from_ticks(Ticks(Ticks::SECOND.0 / 60 * rng.choice([0, 1, 1, 1, 1, 2, 3]).unwrap())).unwrap()
}

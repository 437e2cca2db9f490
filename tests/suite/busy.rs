//! A plan that uses every feature at once, and a game that keeps changing its mind.

use crate::support::compile_with;
use poseplan::glam::Vec3;
use poseplan::{Controls, Plan, Play, TrackId};
use poseplan_compiler::Compiled;

pub const PLAN: &str = r#"format = 1
skeleton = "hero"
root_motion = "everything"
max_events = 2

[params]
speed = 1.0
grip = [25.0, 30.0, 120.0]
nod = [0.0, 0.0, 0.0, 1.0]

[clips]
idle = { file = "hero", name = "Idle", loop = true, curves = { blink = [[0.0, 0.0], [0.1, 1.0]] } }
run = { file = "hero", name = "Run", loop = true, root_motion = true, events = [{ name = "step", time = 0.2 }] }
attack = { file = "hero", name = "Attack", tolerance = 0, events = [{ name = "swing", time = 0.0 }] }
flinch = { file = "hero", name = "Hit", additive = "local", base = { clip = "idle", time = 0.1 } }
aim = { file = "hero", name = "Walk", additive = "mesh", loop = true, curves = { blink = [[0, 0], [0.5, 1]] } }
exact_aim = { file = "hero", name = "Hit", additive = "mesh", base = "reference", tolerance = 0 }

[masks]
upper = { spine_01 = 0.3, spine_02 = 0.7, spine_03 = 1.0, blink = 0.5 }

[[layers]]
name = "legs"
weight = "clamp(speed / 2, 0, 1)"
source = { clip = "run", rate = "speed * 3 - 1", start = 0.1 }

[[layers]]
name = "actions"
priority = 10
mask = "upper"
on_mismatch = "demote"
source = { tracks = 3 }

[[layers]]
name = "aim"
stage = "additive"
weight = "0.5 / speed"
events = false
source = { clip = "aim" }

[[constraints]]
name = "left_hand"
two_bone_ik = { tip = "hand_l", target = "grip", pole = [80.0, -40.0, "grip.z"] }

[[constraints]]
name = "look"
weight = 0.5
write_bone = { bone = "head", space = "component", mode = "add", rotation = "nod", scale = 1.1 }

[fallback]
hold = 0.05
fade = 0.1
then = "idle"
"#;

pub fn compiled() -> Compiled {
    compile_with(PLAN, [("hero", hero())]).unwrap_or_else(|refusal| panic!("{refusal}"))
}

pub fn hero() -> poseplan_compiler::SourceDocument {
    poseplan_demo_character::document()
}

/// Drives one character, without allocating. One seed always gives the same game.
pub struct Game {
    rng: fastrand::Rng,
    latest: Option<TrackId>,
}

impl Game {
    pub fn new(seed: u64) -> Self {
        Self { rng: fastrand::Rng::with_seed(seed), latest: None }
    }

    pub fn direct(&mut self, plan: &Plan, controls: &mut Controls) {
        let (rng, layer) = (&mut self.rng, plan.layer("actions").unwrap());
        let grip = Vec3::new(rng.f32() * 60.0, rng.f32() * 60.0, 120.0);
        controls.set(plan.param("grip").unwrap(), grip).unwrap();
        match (rng.usize(..16), self.latest) {
            (0..2, _) => {
                controls.set(plan.param("speed").unwrap(), [0.0, 1.0, 2.0, 90.0, f32::NAN][rng.usize(..5)])
            }
            (2..6, _) => {
                let mut play =
                    Play::new(plan.clip(["attack", "run", "flinch", "exact_aim"][rng.usize(..4)]).unwrap());
                (play.fade, play.fade_out, play.priority) = (rng.f32() / 8.0, Some(0.1), rng.i32(0..2));
                controls.play(layer, play).map(|track| self.latest = Some(track))
            }
            (6, _) => controls.stop_all(layer, 0.2),
            (7, Some(track)) => controls.stop(track, 0.0),
            (8, Some(track)) => controls.set_weight(track, rng.f32(), 0.1),
            (9, Some(track)) => controls.set_rate(track, -2.0),
            (10, Some(track)) => controls.set_paused(track, rng.bool()),
            _ => Ok(()),
        }
        .unwrap();
    }
}

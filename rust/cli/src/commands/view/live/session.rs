//! One character on a live plan, and the game that the page stands in for.

use crate::commands::view::frames::{FrameWriter, Moment, param_values};
use poseplan::glam::{DVec2, Quat, Vec3};
use poseplan::host::Placement;
use poseplan::montage::{PlayMontage, Which};
use poseplan::{
    Character, ControlError, Controls, LayerId, ParamValue, Plan, Play, SimdLevel, Step, Ticks, Workspace,
};
use poseplan_compiler::scenario::{Mover, MoverSettings};
use poseplan_compiler::{Code, Problem};
use serde::Deserialize;
use serde_json::{Value, json};
use std::sync::Arc;

const STEP: Ticks = Ticks(Ticks::SECOND.0 / 60);
/// In centimetres a second.
const WALKING_SPEED: f64 = 150.0;
const DEGREES_A_STEP: f64 = 3.0;
/// Of a track, in and out, in seconds.
const FADE: f32 = 0.1;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// A parameter and its numbers.
    Set(String, Vec<f32>),
    /// A montage or a clip, and perhaps a slot.
    Montage(String, Option<String>),
    /// A clip and a tracks layer.
    Track(String, String),
    Stop,
    Jump,
    Reload,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Steering {
    stick: [f32; 2],
    turn: i8,
    walks: bool,
    crouches: bool,
}

pub struct Session {
    pub scene: Value,
    pub writer: FrameWriter,
    controls: Controls,
    character: Character,
    /// For a plan that asks about its owner or the ground, or matches motion.
    mover: Option<Mover>,
    travelled: Placement,
    workspace: Workspace,
    frames: usize,
}

impl Session {
    /// As in a game's reload, parameters carry over from `old`, and so does the capsule.
    pub fn new(plan: &Arc<Plan>, scene: Value, old: Option<Self>, simd: SimdLevel) -> Self {
        let controls = old.as_ref().map_or_else(|| Controls::new(plan), |old| old.controls.carried_to(plan));
        let travelled = old.as_ref().map(|old| old.travelled).unwrap_or_default();
        let is_steered = !plan.bound_params().is_empty()
            || !plan.ground_probes().is_empty()
            || !plan.databases().is_empty();
        Self {
            scene,
            writer: FrameWriter::new(plan, simd),
            controls,
            character: Character::new(plan),
            mover: is_steered.then(|| old.and_then(|old| old.mover).unwrap_or_default()),
            travelled,
            workspace: Workspace::with_simd(simd),
            frames: 0,
        }
    }

    fn tracks_layers(&self) -> Vec<(LayerId, String)> {
        let plan = self.character.plan();
        let layers = plan.layer_names().zip(0..).map(|(name, id)| (LayerId(id), name.to_owned()));
        layers.filter(|(layer, _)| Controls::new(plan).stop_all(*layer, 0.0).is_ok()).collect()
    }

    /// What the page may ask for.
    pub fn offer(&self) -> Value {
        let plan = self.character.plan();
        let bound =
            plan.bound_params().iter().filter_map(|(param, _)| Some(plan.params().nth(param.get())?.0));
        json!({
            "steers": self.mover.is_some(),
            "bound": bound.collect::<Value>(),
            "values": param_values(&self.controls),
            "montages": plan.declared_montages().iter().map(|montage| montage.name()).collect::<Value>(),
            "slots": plan.slot_names(),
            "tracks": self.tracks_layers().into_iter().map(|(_, name)| name).collect::<Value>(),
            "clips": plan.clips().iter().map(|clip| clip.name()).collect::<Value>(),
        })
    }

    pub fn obey(&mut self, order: &Order) -> Result<(), Problem> {
        let plan = self.character.plan();
        let lacks = |code, what, name: &str| Problem::error(code, format!("the plan has no {what} `{name}`"));
        match order {
            Order::Set(name, numbers) => {
                let param =
                    plan.param(name).ok_or_else(|| lacks(Code::UnknownParameter, "parameter", name))?;
                let value: ParamValue = match numbers[..] {
                    [value] => value.into(),
                    [x, y, z] => Vec3::new(x, y, z).into(),
                    [x, y, z, w] => Quat::from_xyzw(x, y, z, w).into(),
                    _ => return Err(Problem::error(Code::TypeMismatch, "a value has 1, 3 or 4 numbers")),
                };
                self.controls.set(param, value)?;
            }
            Order::Montage(name, slot) => {
                let montage = plan.montage(name).or_else(|| plan.montage_of(plan.clip(name)?));
                let mut play =
                    PlayMontage::new(montage.ok_or_else(|| lacks(Code::UnknownMontage, "montage", name))?);
                let find =
                    |name: &String| plan.slot(name).ok_or_else(|| lacks(Code::UnknownSlot, "slot", name));
                play.slot = slot.as_ref().map(find).transpose()?;
                self.controls.play_montage(play)?;
            }
            Order::Track(clip, layer) => {
                let mut play =
                    Play::new(plan.clip(clip).ok_or_else(|| lacks(Code::UnknownClip, "clip", clip))?);
                let layer = plan.layer(layer).ok_or_else(|| lacks(Code::UnknownLayer, "layer", layer))?;
                (play.fade, play.fade_out) = (FADE, Some(FADE));
                self.controls.play(layer, play)?;
            }
            Order::Stop => self.stop_all()?,
            Order::Jump => self.mover.iter_mut().for_each(|mover| mover.input.jump = true),
            Order::Reload => {}
        }
        Ok(())
    }

    fn stop_all(&mut self) -> Result<(), ControlError> {
        if self.character.montages().next().is_some() {
            self.controls.stop_montage(Which::All, None)?;
        }
        self.tracks_layers().into_iter().try_for_each(|(layer, _)| self.controls.stop_all(layer, FADE))
    }

    /// A step of no time makes frame 0, or a frame that is wanted with no `steps`.
    pub fn advance(&mut self, steps: usize, wants_frame: bool, steering: &Steering) {
        if self.frames == 0 || (steps == 0 && wants_frame) {
            self.step(Step::ZERO, &Steering { turn: 0, ..*steering });
        }
        (0..steps).for_each(|_| self.step(Step::from_ticks(STEP).unwrap_or_default(), steering));
    }

    fn step(&mut self, step: Step, steering: &Steering) {
        if let Some(mover) = &mut self.mover {
            mover.input.stick = DVec2::from(steering.stick.map(|part| part.clamp(-1.0, 1.0).into()));
            mover.input.face = Some(mover.yaw() + DEGREES_A_STEP * f64::from(steering.turn.signum()));
            mover.input.crouch = steering.crouches;
            mover.settings.max_speed =
                if steering.walks { WALKING_SPEED } else { MoverSettings::default().max_speed };
            mover.step(step);
            mover.drive(
                &mut self.controls,
                self.character.evaluate(&mut self.workspace).component_transforms(),
            );
        }
        self.character.update(&self.controls.snapshot(), step);
        self.travelled.travel(&self.character.root_motion());
        self.writer.add(&Moment {
            number: self.frames,
            seconds: self.character.clock().seconds(),
            character: &self.character,
            controls: &self.controls,
            placement: self.mover.as_ref().map_or(self.travelled, |mover| mover.owner().placement),
            lod: 0,
        });
        self.frames += 1;
    }
}

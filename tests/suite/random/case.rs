//! A plan and its inputs as plain data. The compiler reads it as text, and the reference reads it as it is.

use super::setting::{Inputs, Number, Rotation, Vector};
use poseplan::{Play, Skeleton};
use poseplan_compiler::SourceClip;
use std::collections::BTreeMap;

pub struct Case {
    pub skeleton: Skeleton,
    pub defaults: Inputs,
    pub clips: Vec<ClipSpec>,
    /// Weights by the name of a bone or curve.
    pub masks: Vec<BTreeMap<String, f32>>,
    pub layers: Vec<Layer>,
    /// Each with its weight.
    pub constraints: Vec<(Number, Constraint)>,
    pub fallback: Fallback,
    pub max_events: usize,
    pub cues: Vec<Cue>,
}

pub struct ClipSpec {
    pub source: SourceClip,
    pub looping: bool,
    /// Their times, all different.
    pub events: Vec<i64>,
    pub additive: Option<Additive>,
    pub tolerance: f64,
}

impl ClipSpec {
    pub fn duration(&self) -> i64 {
        self.source.duration.0
    }
}

#[derive(Clone, Copy)]
pub struct Additive {
    pub is_mesh: bool,
    pub base: Base,
}

#[derive(Clone, Copy)]
pub enum Base {
    FirstFrame,
    Reference,
    Frame { clip: usize, time: i64 },
}

pub struct Layer {
    pub is_additive: bool,
    pub priority: i32,
    pub weight: Number,
    pub mask: Option<usize>,
    pub has_events: bool,
    pub source: Source,
}

impl Layer {
    pub fn most_tracks(&self) -> usize {
        if let Source::Tracks(most) = self.source { most } else { 0 }
    }
}

pub enum Source {
    Clip { clip: usize, rate: Number, start: Option<f32> },
    Tracks(usize),
}

pub enum Constraint {
    Ik { tip: usize, target: Vector, pole: Option<Vector> },
    Write(Write),
}

pub struct Write {
    pub bone: usize,
    pub is_component: bool,
    pub is_added: bool,
    pub translation: Option<Vector>,
    pub rotation: Option<Rotation>,
    pub scale: Option<Vector>,
}

pub struct Fallback {
    pub hold: i64,
    pub fade: i64,
    pub then: Option<usize>,
}

/// What the game does in one frame.
#[derive(Debug)]
pub struct Cue {
    pub inputs: Inputs,
    pub commands: Vec<Command>,
    pub step: i64,
}

/// A track's serial is how many were played before it.
#[derive(Clone, Copy, Debug)]
pub enum Command {
    Play { serial: usize, layer: usize, play: Play },
    Stop { serial: usize, fade: f32 },
    StopAll { layer: usize, fade: f32 },
    Weight { serial: usize, to: f32, fade: f32 },
    Rate { serial: usize, rate: f32 },
    Pause { serial: usize, is_paused: bool },
}

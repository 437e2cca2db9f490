//! Frames, as three lines of JSON each: what the timeline needs, what only the shown frame needs, and the pose.

use super::feet::{self, Foot};
use crate::commands::poses::rounded;
use poseplan::explain::{Explanation, LayerShare};
use poseplan::host::Placement;
use poseplan::{Character, Controls, EventKind, ParamId, ParamValue, Plan, SimdLevel, Transform, Workspace};
use serde_json::{Map, Value, json};
use std::fmt::Write;

/// Steps in a centimetre, in a quaternion's component and in a scale of 1.
const POSE_STEPS: [f64; 10] = [1e2, 1e2, 1e2, 1e4, 1e4, 1e4, 1e4, 1e6, 1e6, 1e6];
/// A clip whose time moves by more than this many of the frame's steps has jumped, and passes no marker.
const FASTEST_RATE: f64 = 8.0;

pub struct Moment<'a> {
    pub number: usize,
    pub seconds: f64,
    pub character: &'a Character,
    pub controls: &'a Controls,
    pub placement: Placement,
    pub lod: u8,
}

pub struct FrameWriter {
    workspace: Workspace,
    feet: Vec<Foot>,
    lines: String,
    last_pose: Vec<i64>,
    last_seconds: f64,
    /// The name and time of each clip that played in the last frame.
    last_clips: Vec<(String, f64)>,
}

impl FrameWriter {
    pub fn new(plan: &Plan, simd: SimdLevel) -> Self {
        Self {
            workspace: Workspace::with_simd(simd),
            feet: feet::find(plan),
            lines: String::new(),
            last_pose: vec![0; POSE_STEPS.len() * plan.skeleton().bones().len()],
            last_seconds: 0.0,
            last_clips: Vec::new(),
        }
    }

    /// `head`, and the frames that were added since the last call.
    pub fn take(&mut self, head: &Value) -> String {
        self.last_pose.fill(0);
        format!("{head}{}", std::mem::take(&mut self.lines))
    }

    /// A frame that is not shown is still posed, since later poses depend on it.
    pub fn skip(&mut self, moment: &Moment<'_>) {
        self.workspace.set_lod(moment.lod);
        moment.character.evaluate(&mut self.workspace);
    }

    pub fn add(&mut self, moment: &Moment<'_>) {
        let (character, plan) = (moment.character, moment.character.plan());
        self.workspace.set_lod(moment.lod);
        let mut evaluated = character.evaluate(&mut self.workspace);
        let (pose, curves) = (evaluated.component_transforms().to_vec(), evaluated.curves().to_vec());
        let explanation = character.explain();
        let strongest = |name| {
            let layers =
                explanation.overrides.iter().chain(&explanation.additives).filter(|it| it.name == name);
            rounded(layers.flat_map(|layer| &layer.weights).fold(0.0, |most, &weight| weight.max(most)))
        };
        let Placement { translation, rotation, scale } = moment.placement;
        let place = [&translation.to_array()[..], &rotation.to_array(), &scale.to_array()].concat();
        let sections =
            explanation.montages.iter().rev().map(|it| (&*it.slot, format!("{}: {}", it.name, it.section)));
        let states = character.machine_states().map(|(layer, state)| {
            (plan.layer_names().nth(layer.get()).unwrap_or_default(), state.to_owned())
        });
        let diagnostics =
            character.diagnostics().iter().map(|it| format!("{}: {}", it.code(), it.describe(plan)));
        let summary = json!({
            "frame": moment.number,
            "time": moment.seconds,
            "place": place,
            "weights": plan.layer_names().map(strongest).collect::<Value>(),
            "states": lanes(states),
            "sections": lanes(sections),
            "markers": self.markers(plan, &explanation, moment.seconds),
            "events": events(character),
            "diagnostics": diagnostics.collect::<Value>(),
            "contacts": self.feet.iter().map(|foot| rounded(foot.contact(&pose, &curves))).collect::<Value>(),
            "curves": curves.into_iter().map(rounded).collect::<Value>(),
        });
        let pose = json!(self.differences(&pose));
        _ = write!(self.lines, "\n{summary}\n{}\n{pose}", detail(moment, &explanation));
    }

    /// Whole numbers, so that their sums never drift.
    fn differences(&mut self, pose: &[Transform]) -> Vec<i64> {
        let parts = pose.iter().flat_map(|it| {
            it.translation.to_array().into_iter().chain(it.rotation.to_array()).chain(it.scale.to_array())
        });
        let difference = |((part, steps), last): ((f32, &f64), &mut i64)| {
            let now = (f64::from(part) * steps).round().clamp(-1e15, 1e15) as i64;
            now - std::mem::replace(last, now)
        };
        parts.zip(POSE_STEPS.iter().cycle()).zip(&mut self.last_pose).map(difference).collect()
    }

    /// The sync markers that any clip with weight has just passed.
    fn markers(&mut self, plan: &Plan, explanation: &Explanation, seconds: f64) -> Vec<String> {
        let playing = explanation.overrides.iter().flat_map(|layer| &layer.clips);
        let (reach, mut passed) = (FASTEST_RATE * (seconds - self.last_seconds), Vec::new());
        for share in playing.clone().filter(|clip| clip.weights.iter().any(|&weight| weight > 0.0)) {
            let Some(clip) = plan.clip(&share.clip).map(|clip| &plan.clips()[clip.get()]) else { continue };
            let length = clip.duration().seconds();
            let since = |time: f64| match share.time - time {
                gap if clip.is_looping() && length > 0.0 => gap - length * (gap / length).round(),
                gap => gap,
            };
            let moves =
                self.last_clips.iter().filter(|(name, _)| *name == share.clip).map(|(_, time)| since(*time));
            let Some(moved) = moves.filter(|it| it.abs() <= reach).min_by(|a, b| a.abs().total_cmp(&b.abs()))
            else {
                continue;
            };
            let marks = clip
                .markers()
                .iter()
                .filter(|mark| (0.0..1.0).contains(&(since(mark.time.seconds()) / moved)));
            passed.extend(marks.map(|mark| format!("{} of {}", mark.name, share.clip)));
        }
        (self.last_seconds, self.last_clips) =
            (seconds, playing.map(|it| (it.clip.clone(), it.time)).collect());
        passed
    }
}

/// A second text for one lane takes another.
fn lanes<'a>(texts: impl Iterator<Item = (&'a str, String)>) -> Map<String, Value> {
    let mut lanes = Map::new();
    for (name, text) in texts {
        let mut names = [name.to_owned()].into_iter().chain((2..).map(|count| format!("{name} {count}")));
        let free = names.find(|name| !lanes.contains_key(name)).unwrap_or_default();
        lanes.insert(free, text.into());
    }
    lanes
}

fn events(character: &Character) -> Value {
    let words = |event: poseplan::Event<'_>| match event.kind {
        EventKind::Point => event.name.to_owned(),
        kind => format!(
            "{} {}{}",
            kind.name(),
            event.name,
            if event.was_interrupted { ", interrupted" } else { "" }
        ),
    };
    character.events().map(words).collect()
}

/// Each parameter's numbers, as it was last set.
pub fn param_values(controls: &Controls) -> Value {
    let numbers = |value| match value {
        ParamValue::Float(value) => json!([rounded(value)]),
        ParamValue::Vector(value) => json!(value.to_array().map(rounded)),
        ParamValue::Rotation(value) => json!(value.to_array().map(rounded)),
        _ => json!([]),
    };
    (0..=u16::MAX).map_while(|param| controls.get(ParamId(param))).map(numbers).collect()
}

fn detail(moment: &Moment<'_>, explanation: &Explanation) -> Value {
    let Explanation { overrides, gap, additives, constraints, program, montages, .. } = explanation;
    json!({
        "lod": moment.lod,
        "overrides": overrides.iter().map(layer).collect::<Value>(),
        "gap": { "held": runs(&gap.held), "fallback": runs(&gap.fallback), "then": gap.then },
        "additives": additives.iter().map(layer).collect::<Value>(),
        "constraints": constraints,
        "program": program,
        "montages": montages.iter().map(ToString::to_string).collect::<Value>(),
        "searches": explanation.searches.iter().map(ToString::to_string).collect::<String>(),
        "warps": explanation.warp_targets,
        "params": param_values(moment.controls),
        "variables": explanation.variables.iter().map(|(name, it)| json!([name, rounded(*it)])).collect::<Value>(),
    })
}

fn layer(layer: &LayerShare) -> Value {
    let clips = layer
        .clips
        .iter()
        .map(|it| json!({ "name": it.clip, "time": rounded(it.time as f32), "weights": runs(&it.weights) }));
    json!({
        "name": layer.name,
        "priority": layer.priority,
        "weight": rounded(layer.weight),
        "weights": runs(&layer.weights),
        "clips": clips.collect::<Value>(),
        "notes": layer.refusal.iter().chain(&layer.mismatch).chain(&layer.bindings).cloned().collect::<Value>(),
        "nodes": layer.nodes,
    })
}

fn runs(weights: &[f32]) -> Value {
    weights.chunk_by(|a, b| a == b).flat_map(|run| [run.len().into(), rounded(run[0])]).collect()
}

//! `poseplan explain`.

use super::playable::Playable;
use super::poses::{label_width, number};
use crate::output::{Outcome, Output};
use poseplan::explain::{Explanation, LayerShare};
use poseplan::{BoneIndex, Plan, SimdLevel};
use poseplan_compiler::scenario::Player;
use poseplan_compiler::{Code, Problem, find_bone};
use poseplan_import::Files;
use serde_json::{Map, Value, json};
use std::io::Write;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    playable: Playable,
    /// The frame, from 0
    #[arg(long, value_name = "N")]
    frame: usize,
    /// Only this bone [default: all]
    #[arg(long, value_name = "B")]
    bone: Option<String>,
}

impl Args {
    pub fn run(self, inputs: &Files, out: &mut Output, simd: SimdLevel) -> Outcome {
        let (scenario, _) = self.playable.open(inputs, None)?;
        let (plan, skeleton) = (scenario.plan(), scenario.plan().skeleton());
        let placed = |problem| self.playable.placed(problem);
        let bones: Vec<BoneIndex> = match &self.bone {
            Some(name) => vec![find_posed_bone(plan, name).map_err(placed)?],
            None => skeleton.indices().collect(),
        };
        if self.frame >= scenario.frames() {
            let message = format!(
                "there is no frame {}: the scenario's {} frames count from 0",
                self.frame,
                scenario.frames()
            );
            return Err(placed(Problem::error(Code::InvalidValue, message)).into());
        }
        let mut player = Player::new(&scenario);
        while player.advance()?.is_some_and(|frame| frame < self.frame) {}
        let (explanation, seconds) = (player.character().explain(), scenario.time(self.frame).seconds());
        if out.is_json {
            let mut value = json!({ "frame": self.frame, "time": seconds, "simd": simd.name() });
            value
                .as_object_mut()
                .into_iter()
                .for_each(|fields| fields.extend(fields_of(&explanation, &bones)));
            return out.json(&value);
        }
        writeln!(out, "frame {} at {seconds:.3} s, on the {simd} path", self.frame)?;
        write!(out, "{explanation}")?;
        for diagnostic in player.character().diagnostics() {
            writeln!(out, "{}: {}", diagnostic.code(), diagnostic.describe(plan))?;
        }
        writeln!(out, "bones")?;
        let width = label_width(skeleton);
        Ok(bones.iter().try_for_each(|&bone| {
            writeln!(out, "  {:width$}  {}", skeleton.label(bone), explanation.makers(bone))
        })?)
    }
}

fn find_posed_bone(plan: &Plan, name: &str) -> Result<BoneIndex, Problem> {
    find_bone(plan.skeleton(), name).map_err(|problem| match plan.contract().skeleton.find(name) {
        Ok(_) => Problem::error(
            Code::BonesNotCooked,
            format!("the {} target does not pose `{name}`", plan.target()),
        ),
        Err(_) => problem,
    })
}

fn fields_of(explanation: &Explanation, bones: &[BoneIndex]) -> Map<String, Value> {
    let by_bone = |value: &dyn Fn(usize) -> Value| -> Value {
        bones
            .iter()
            .map(|bone| (explanation.bones[bone.get()].clone(), value(bone.get())))
            .collect::<Map<_, _>>()
            .into()
    };
    let by_layer = |layers: &[LayerShare], bone: usize| -> Value {
        layers
            .iter()
            .map(|layer| (layer.name.clone(), number(layer.weights[bone])))
            .collect::<Map<_, _>>()
            .into()
    };
    let stages = [("override", &explanation.overrides), ("additive", &explanation.additives)];
    let layers =
        stages.iter().flat_map(|(stage, layers)| layers.iter().map(|layer| layer_json(stage, layer)));
    let constraints = explanation.constraints.iter().map(|constraint| {
        let bones: Vec<&String> = constraint.bones.iter().map(|bone| &explanation.bones[bone.get()]).collect();
        json!({ "name": constraint.name, "kind": constraint.kind, "weight": number(constraint.weight), "bones": bones })
    });
    let gap = &explanation.gap;
    let fields = [
        ("program", json!(explanation.program)),
        ("weights", by_bone(&|bone| by_layer(&explanation.overrides, bone))),
        (
            "gap",
            by_bone(
                &|bone| json!({ "held": number(gap.held[bone]), "fallback": number(gap.fallback[bone]) }),
            ),
        ),
        ("additives", by_bone(&|bone| by_layer(&explanation.additives, bone))),
        ("layers", layers.collect()),
        ("constraints", constraints.collect()),
        ("searches", json!(explanation.searches)),
        ("montages", json!(explanation.montages)),
        (
            "warp_targets",
            explanation.warp_targets.iter().map(|(name, at)| (name.clone(), json!(at.map(number)))).collect(),
        ),
        (
            "variables",
            explanation
                .variables
                .iter()
                .map(|(name, value)| (name.clone(), number(*value)))
                .collect::<Map<_, _>>()
                .into(),
        ),
    ];
    fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

fn layer_json(stage: &str, layer: &LayerShare) -> Value {
    json!({
        "name": layer.name,
        "stage": stage,
        "priority": layer.priority,
        "weight": number(layer.weight),
        "bones": layer.weights.iter().filter(|weight| **weight > 0.0).count(),
        "clips": layer.clips.iter().map(|clip| json!({ "name": clip.clip, "time": clip.time })).collect::<Value>(),
        "refusal": layer.refusal,
        "mismatch": layer.mismatch,
        "bindings": layer.bindings,
        "nodes": layer.nodes,
    })
}

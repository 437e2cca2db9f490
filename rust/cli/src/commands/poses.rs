//! Poses as JSON, text and pictures.

use poseplan::explain::Explanation;
use poseplan::glam::Vec3;
use poseplan::{BoneIndex, Skeleton, Transform};
use poseplan_cli::picture::{self, NEUTRAL_COLOUR, Panel, Sheet};
use poseplan_compiler::Problem;
use poseplan_compiler::scenario::Mover;
use serde_json::{Map, Value, json};
use std::io::{self, Write};
use std::path::Path;

/// With the digits that `f32` has, not the tail that widening it would add.
pub fn number(value: f32) -> Value {
    value.to_string().parse::<f64>().map_or(Value::Null, Value::from)
}

/// To four places, for people to read.
pub fn rounded(value: f32) -> Value {
    ((f64::from(value) * 1e4).round() / 1e4).into()
}

pub fn numbers(values: impl IntoIterator<Item = f32>) -> Value {
    values.into_iter().map(number).collect()
}

pub fn bones_json(skeleton: &Skeleton, pose: &[Transform]) -> Value {
    let entry = |(bone, transform): (BoneIndex, &Transform)| {
        let value = json!({
            "position": numbers(transform.translation.to_array()),
            "rotation": numbers(transform.rotation.to_array()),
            "scale": numbers(transform.scale.to_array()),
        });
        (skeleton.label(bone), value)
    };
    skeleton.indices().zip(pose).map(entry).collect::<Map<_, _>>().into()
}

pub fn curves_json<'a>(curves: impl Iterator<Item = (&'a String, f32)>) -> Value {
    curves.map(|(name, value)| (name.clone(), number(value))).collect::<Map<_, _>>().into()
}

pub fn label_width(skeleton: &Skeleton) -> usize {
    skeleton.indices().map(|bone| skeleton.label(bone).chars().count()).max().unwrap_or(0)
}

pub fn write_bones(out: &mut impl Write, skeleton: &Skeleton, pose: &[Transform]) -> io::Result<()> {
    let width = label_width(skeleton).max(4);
    let row = |values: &[f32], digits: usize| {
        values.iter().map(|value| format!("{value:9.digits$}")).collect::<Vec<_>>().join(" ")
    };
    writeln!(out, "{:width$}  {:^29}  {:^39}  {:^29}", "bone", "position (cm)", "rotation", "scale")?;
    skeleton.indices().zip(pose).try_for_each(|(bone, Transform { translation, rotation, scale })| {
        let (position, rotation, scale) =
            (row(&translation.to_array(), 3), row(&rotation.to_array(), 5), row(&scale.to_array(), 3));
        writeln!(out, "{:width$}  {position}  {rotation}  {scale}", skeleton.label(bone))
    })
}

/// Frames of a run, with each bone coloured by what had the last word on it.
#[derive(Default)]
pub struct ContactSheet {
    panels: Vec<Panel>,
    makers: Vec<String>,
}

impl ContactSheet {
    pub fn add(&mut self, caption: String, pose: Vec<Transform>, explanation: &Explanation) {
        let colours = (0..pose.len()).map(|bone| self.colour(explanation, BoneIndex(bone as u16))).collect();
        let markers = explanation
            .constraints
            .iter()
            .filter_map(|constraint| constraint.target)
            .map(Vec3::from)
            .collect();
        let additives = explanation.additives.iter().filter(|layer| layer.refusal.is_none());
        let caption = additives.fold(caption, |caption, layer| format!("{caption} + {}", layer.name));
        self.panels.push(Panel { caption, pose, colours, markers, mover: None });
    }

    /// Puts the frame that was added last on a mover's ground.
    pub fn stand_on(&mut self, mover: &Mover) {
        let Some(panel) = self.panels.last_mut() else { return };
        let points = panel.pose.iter_mut().map(|bone| &mut bone.translation).chain(&mut panel.markers);
        points.for_each(|point| point.z += mover.ground_distance() as f32);
        panel.mover = Some(mover.clone());
    }

    fn colour(&mut self, explanation: &Explanation, bone: BoneIndex) -> usize {
        let constraint = explanation
            .constraints
            .iter()
            .rfind(|constraint| constraint.weight >= 0.5 && constraint.bones.contains(&bone));
        let layers = explanation.overrides.iter().filter(|layer| layer.weights[bone.get()] > 0.0);
        let layer = layers.rev().max_by(|a, b| a.weights[bone.get()].total_cmp(&b.weights[bone.get()]));
        let Some(name) = constraint.map(|constraint| &constraint.name).or(layer.map(|layer| &layer.name))
        else {
            return NEUTRAL_COLOUR;
        };
        self.makers.iter().position(|known| known == name).unwrap_or_else(|| {
            self.makers.push(name.clone());
            self.makers.len() - 1
        })
    }

    pub fn write(self, path: &Path, title: String, skeleton: &Skeleton) -> Result<(), Problem> {
        let legend = self.makers.into_iter().enumerate().collect();
        let is_uneven = self.panels.iter().flat_map(|panel| &panel.mover).any(|it| !it.ground().0.is_empty());
        let view = if is_uneven { picture::SLOPE_VIEW } else { picture::THREE_QUARTER_VIEW };
        let sheet = Sheet { skeleton, title, panels: self.panels, legend, view };
        let png = picture::render(&sheet).map_err(|error| super::files::unwritable(path, error))?;
        super::files::replace_artifact(path, &png, [])
    }
}

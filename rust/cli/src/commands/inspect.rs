//! `poseplan inspect`.

use super::edit::mark_text;
use super::poses::{number, numbers};
use crate::output::{Outcome, Output, problems_json, report};
use poseplan::def::Notify;
use poseplan::glam::Vec3;
use poseplan::{Mark, Skeleton, Ticks};
use poseplan_compiler::{SourceClip, SourceDocument};
use poseplan_import::Files;
use serde_json::{Value, json};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A glTF, GLB, FBX or BVH file, or a source document
    file: PathBuf,
}

impl Args {
    pub fn run(self, inputs: &Files, out: &mut Output) -> Outcome {
        let document = inputs.import(&self.file)?;
        report(&document.warnings);
        if out.is_json { out.json(&to_json(&document)) } else { write_text(out, &document) }
    }
}

/// From the clip's first frame to its last.
fn root_travel(clip: &SourceClip, skeleton: &Skeleton) -> Vec3 {
    let position = |time| clip.bones[0].sample(time, &skeleton.bones()[0].rest).translation;
    position(clip.duration) - position(Ticks::ZERO)
}

fn curve_names(clip: &SourceClip) -> Vec<&str> {
    clip.curves.iter().map(|curve| curve.name.as_str()).collect()
}

fn marks_json(marks: &[Mark]) -> Value {
    marks.iter().map(|mark| json!({ "name": mark.name, "time": mark.time.seconds() })).collect()
}

fn notify_json(Notify { name, time, duration }: &Notify) -> Value {
    json!({ "name": name, "time": time.seconds(), "duration": duration.seconds() })
}

fn notify_text(Notify { name, time, duration }: &Notify) -> String {
    let start = mark_text(&Mark { name: name.clone(), time: *time });
    if *duration == Ticks::ZERO { start } else { format!("{start} for {:.3} s", duration.seconds()) }
}

fn to_json(document: &SourceDocument) -> Value {
    let skeleton = &document.skeleton;
    let rest = skeleton.to_component(skeleton.rest_pose());
    let bones = skeleton.indices().map(|bone| {
        json!({
            "name": skeleton.label(bone),
            "parent": skeleton.bone(bone).parent.map(|parent| skeleton.label(parent)),
            "position": numbers(rest[bone.get()].translation.to_array()),
        })
    });
    let clips = document.clips.iter().enumerate().map(|(index, clip)| {
        let travel = root_travel(clip, skeleton);
        json!({
            "index": index,
            "name": clip.name,
            "duration": clip.duration.seconds(),
            "root_travel": numbers(travel.to_array()),
            "root_distance": number(travel.length()),
            "curves": curve_names(clip),
            "events": marks_json(&clip.events),
            "markers": marks_json(&clip.markers),
            "requires": clip.requires,
            "loop": clip.looping,
            "additive": clip.additive_name(),
            "notifies": clip.notifies.iter().map(notify_json).collect::<Value>(),
        })
    });
    let virtual_bones = document.virtual_bones.iter().map(|bone| {
        json!({ "name": bone.name, "source": skeleton.label(bone.source), "target": skeleton.label(bone.target) })
    });
    json!({
        "format": document.origin.format,
        "centimetres_per_unit": document.origin.centimetres_per_unit,
        "up_axis": document.origin.up_axis,
        "rest_is_trusted": document.rest_is_trusted,
        "revision": document.revision,
        "root_policy": document.root_policy.name(),
        "contract_hash": document.contract().hash(),
        "bones": bones.collect::<Value>(),
        "virtual_bones": virtual_bones.collect::<Value>(),
        "clips": clips.collect::<Value>(),
        "problems": problems_json(&document.warnings),
    })
}

fn write_text(out: &mut Output, document: &SourceDocument) -> Outcome {
    /// Deeper bones are still listed, but no further to the right.
    const MOST_INDENTS: usize = 24;
    let (skeleton, origin) = (&document.skeleton, &document.origin);
    writeln!(
        out,
        "{}, {} cm a unit, {} up; shown in centimetres, Z up",
        origin.format, origin.centimetres_per_unit, origin.up_axis
    )?;
    writeln!(out, "revision {}, root policy {}", document.revision, document.root_policy.name())?;
    writeln!(out, "contract {}", document.contract().hash())?;
    let trust = if document.rest_is_trusted { "a rest pose" } else { "no rest pose that can be trusted" };
    writeln!(out, "\nbones: {}, with {trust}", skeleton.bones().len())?;
    for bone in skeleton.indices() {
        writeln!(
            out,
            "{}{}",
            "  ".repeat(skeleton.lineage(bone).take(MOST_INDENTS).count()),
            skeleton.label(bone)
        )?;
    }
    for bone in &document.virtual_bones {
        let (source, target) = (skeleton.label(bone.source), skeleton.label(bone.target));
        writeln!(out, "  {} (virtual, from {source} to {target})", bone.name)?;
    }
    writeln!(out, "\nclips: {}", document.clips.len())?;
    let width = document.clips.iter().map(|clip| clip.name.chars().count()).max().unwrap_or(0);
    for (index, clip) in document.clips.iter().enumerate() {
        let (seconds, travel) = (clip.duration.seconds(), root_travel(clip, skeleton).length());
        write!(out, "  {index:>3}  {:width$}  {seconds:8.3} s  root travel {travel:6.1} cm", clip.name)?;
        if clip.looping {
            write!(out, "  loops")?;
        }
        if let Some(space) = clip.additive_name() {
            write!(out, "  additive: {space}")?;
        }
        if !clip.curves.is_empty() {
            write!(out, "  curves: {}", curve_names(clip).join(", "))?;
        }
        writeln!(out)?;
        let marks = |marks: &[Mark]| marks.iter().map(mark_text).collect::<Vec<_>>();
        let lists = [
            ("events", marks(&clip.events)),
            ("markers", marks(&clip.markers)),
            ("notifies", clip.notifies.iter().map(notify_text).collect()),
            ("requires", clip.requires.clone()),
        ];
        for (title, items) in lists.iter().filter(|(_, items)| !items.is_empty()) {
            writeln!(out, "       {title}: {}", items.join(", "))?;
        }
    }
    Ok(())
}

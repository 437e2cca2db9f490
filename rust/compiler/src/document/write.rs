//! Lays a document out so that a small change is a small diff.

use super::{FORMAT, INTERPOLATIONS, signature};
use crate::{SourceClip, SourceCurve, SourceDocument};
use poseplan::contract::VirtualBone;
use poseplan::def::Notify;
use poseplan::glam::{Quat, Vec3};
use poseplan::keys::{BoneChannels, Channel, KeyValue};
use poseplan::{Bone, BoneIndex, Mark, Skeleton, Ticks};
use serde_json::Value;

type Entry = (&'static str, String);

pub(super) fn document(document: &SourceDocument) -> String {
    let (skeleton, origin) = (&document.skeleton, &document.origin);
    let origin = [
        ("format", string(&origin.format)),
        ("centimetres_per_unit", Value::from(origin.centimetres_per_unit).to_string()),
        ("up_axis", string(&origin.up_axis)),
    ];
    let rig = [
        ("signature", string(&signature(skeleton, document.rest_is_trusted))),
        ("rest_is_trusted", document.rest_is_trusted.to_string()),
        ("virtual_bones", list(document.virtual_bones.iter().map(|bone| virtual_bone(skeleton, bone)))),
        ("bones", list(skeleton.bones().iter().map(|each| bone(skeleton, each)))),
    ];
    object([
        ("format", FORMAT.to_string()),
        ("revision", document.revision.to_string()),
        ("origin", line(origin)),
        ("root_policy", string(document.root_policy.name())),
        ("skeleton", object(rig)),
        ("clips", list(document.clips.iter().map(|each| clip(skeleton, each)))),
    ]) + "\n"
}

fn bone(skeleton: &Skeleton, bone: &Bone) -> String {
    line([
        ("name", string(&bone.name)),
        ("parent", bone.parent.map_or("null".into(), |parent| reference(skeleton, parent))),
        ("translation", row(bone.rest.translation.to_array().map(float))),
        ("rotation", row(bone.rest.rotation.to_array().map(float))),
        ("scale", row(bone.rest.scale.to_array().map(float))),
    ])
}

fn virtual_bone(skeleton: &Skeleton, bone: &VirtualBone) -> String {
    let (source, target) = (reference(skeleton, bone.source), reference(skeleton, bone.target));
    line([("name", string(&bone.name)), ("source", source), ("target", target)])
}

/// A bone's name, or its position if that is not enough. One that does not exist is left for the reader to refuse.
fn reference(skeleton: &Skeleton, bone: BoneIndex) -> String {
    let named = skeleton.bones().get(bone.get()).filter(|bone| skeleton.named(&bone.name).len() == 1);
    named.map_or_else(|| bone.0.to_string(), |bone| string(&bone.name))
}

fn clip(skeleton: &Skeleton, clip: &SourceClip) -> String {
    let mark = |mark: &Mark| line([("name", string(&mark.name)), ("time", seconds(mark.time))]);
    let curve = |curve: &SourceCurve| {
        line([("name", string(&curve.name))].into_iter().chain(keys(&curve.keys, |value| [*value])))
    };
    let bones = clip.bones.iter().zip(0..=u16::MAX);
    let notify = |Notify { name, time, duration }: &Notify| {
        line([("name", string(name)), ("time", seconds(*time)), ("duration", seconds(*duration))])
    };
    let head = [
        Some(("name", string(&clip.name))),
        Some(("duration", seconds(clip.duration))),
        clip.looping.then(|| ("loop", true.to_string())),
        clip.additive_name().map(|name| ("additive", string(name))),
        (!clip.notifies.is_empty()).then(|| ("notifies", list(clip.notifies.iter().map(notify)))),
    ];
    object(head.into_iter().flatten().chain([
        ("events", list(clip.events.iter().map(mark))),
        ("markers", list(clip.markers.iter().map(mark))),
        ("requires", list(clip.requires.iter().map(|name| string(name)))),
        ("curves", list(clip.curves.iter().map(curve))),
        (
            "channels",
            list(bones.flat_map(|(bone, index)| channels(reference(skeleton, BoneIndex(index)), bone))),
        ),
    ]))
}

fn channels(bone: String, channels: &BoneChannels) -> impl Iterator<Item = String> {
    let parts = [
        ("translation", channels.translation.as_ref().map(|channel| keys(channel, Vec3::to_array))),
        ("rotation", channels.rotation.as_ref().map(|channel| keys(channel, |key: &Quat| key.to_array()))),
        ("scale", channels.scale.as_ref().map(|channel| keys(channel, Vec3::to_array))),
    ];
    parts.into_iter().filter_map(move |(part, keys)| {
        Some(line([("bone", bone.clone()), ("part", string(part))].into_iter().chain(keys?)))
    })
}

fn keys<T: KeyValue, const N: usize>(channel: &Channel<T>, numbers: fn(&T) -> [f32; N]) -> [Entry; 2] {
    let name = INTERPOLATIONS.iter().find(|(_, each)| *each == channel.interpolation());
    let values = channel.values().chunks(channel.values().len() / channel.times().len());
    let key = |(&time, values): (&Ticks, &[T])| {
        row([seconds(time)].into_iter().chain(values.iter().flat_map(numbers).map(float)))
    };
    [
        ("interpolation", string(name.expect("every interpolation has a name").0)),
        ("keys", list(channel.times().iter().zip(values).map(key))),
    ]
}

/// The fewest digits that read back as the same bits.
fn float(value: f32) -> String {
    format!("{value:?}")
}

/// A tick is longer than a nanosecond, so nine decimals always read back as the same tick.
fn seconds(time: Ticks) -> String {
    format!("{:.9}", time.seconds()).trim_end_matches('0').trim_end_matches('.').to_owned()
}

fn string(text: &str) -> String {
    Value::from(text).to_string()
}

fn row(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}

/// An object that starts no line of its own.
fn line(entries: impl IntoIterator<Item = Entry>) -> String {
    format!("{{{}}}", entries.into_iter().map(entry).collect::<Vec<_>>().join(", "))
}

fn entry((key, value): Entry) -> String {
    format!("\"{key}\": {value}")
}

fn object(entries: impl IntoIterator<Item = Entry>) -> String {
    format!("{{{}}}", indented(entries.into_iter().map(entry)))
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", indented(items))
}

fn indented(items: impl Iterator<Item = String>) -> String {
    let body = items.collect::<Vec<_>>().join(",\n");
    if body.is_empty() { body } else { format!("\n  {}\n", body.replace('\n', "\n  ")) }
}

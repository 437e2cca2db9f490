//! Reads and checks a document's clips.

use super::node::{Node, Object};
use super::read::{BoneNames, nonempty};
use super::{ADDITIVE_SPACES, INTERPOLATIONS};
use crate::source::END_SLACK;
use crate::{Code, Problem, SourceClip, SourceCurve};
use poseplan::def::{AdditiveSpace, Notify};
use poseplan::glam::{Quat, Vec3};
use poseplan::keys::{BoneChannels, Channel, Interpolation, KeyError, KeyValue};
use poseplan::{Mark, Ticks, limits};
use std::collections::HashSet;

/// Even empty, a bone's entry in a clip takes the room of eight keys.
const CLIP_AND_BONE_PAIRS: usize = limits::KEYS / 8;
/// Events, markers, notifies or requirements of one clip.
const ANNOTATIONS: usize = 1 << 16;
const KEYS: &[&str] = &[
    "name", "duration", "loop", "additive", "notifies", "events", "markers", "requires", "curves", "channels",
];

pub(super) fn read(root: &Object<'_>, bones: &BoneNames) -> Result<Vec<SourceClip>, Problem> {
    let most_clips = limits::CLIPS.min(CLIP_AND_BONE_PAIRS / bones.count);
    let mut reader = Reader { bones, keys: 0 };
    root.list("clips", most_clips)?.into_iter().map(|node| reader.clip(node)).collect()
}

struct Reader<'a> {
    bones: &'a BoneNames,
    /// In the document so far.
    keys: usize,
}

impl Reader<'_> {
    fn clip(&mut self, node: Node<'_>) -> Result<SourceClip, Problem> {
        let clip = node.object(KEYS)?;
        let duration = duration(clip.required("duration")?)?;
        let requires = clip.list("requires", ANNOTATIONS)?.into_iter();
        let notifies = clip.list("notifies", ANNOTATIONS)?.into_iter();
        Ok(SourceClip {
            name: clip.required("name")?.string()?,
            duration,
            looping: clip.get("loop").map_or(Ok(false), |node| node.value("true or false"))?,
            additive: clip.get("additive").map(additive).transpose()?,
            notifies: notifies.map(|node| notify(node, duration)).collect::<Result<_, _>>()?,
            events: marks(clip.list("events", ANNOTATIONS)?, "an event", duration)?,
            markers: marks(clip.list("markers", ANNOTATIONS)?, "a marker", duration)?,
            requires: requires.map(|node| nonempty(node, "a requirement")).collect::<Result<_, _>>()?,
            curves: self.curves(&clip)?,
            bones: self.bone_channels(&clip)?,
        })
    }

    fn curves(&mut self, clip: &Object<'_>) -> Result<Vec<SourceCurve>, Problem> {
        let mut taken = HashSet::new();
        let curve = |node: Node<'_>| {
            let entry = node.object(&["name", "interpolation", "keys"])?;
            let name = entry.required("name")?.string()?;
            if !taken.insert(name.clone()) {
                return Err(node.problem(Code::DuplicateName, format!("there is already a curve `{name}`")));
            }
            Ok(SourceCurve { name, keys: self.channel(&entry, |[value]| value)? })
        };
        clip.list("curves", limits::CURVES)?.into_iter().map(curve).collect()
    }

    fn bone_channels(&mut self, clip: &Object<'_>) -> Result<Vec<BoneChannels>, Problem> {
        let mut bones = vec![BoneChannels::default(); self.bones.count];
        for node in clip.list("channels", limits::BONES * 3)? {
            let entry = node.object(&["bone", "part", "interpolation", "keys"])?;
            let bone = &mut bones[self.bones.find(entry.required("bone")?)?.get()];
            let part = entry.required("part")?.string()?;
            let is_repeat = match part.as_str() {
                "translation" => bone.translation.replace(self.channel(&entry, Vec3::from_array)?).is_some(),
                "rotation" => bone.rotation.replace(self.channel(&entry, Quat::from_array)?).is_some(),
                "scale" => bone.scale.replace(self.channel(&entry, Vec3::from_array)?).is_some(),
                _ => {
                    let message = format!("`part` is `translation`, `rotation` or `scale`, not `{part}`");
                    return Err(node.problem(Code::InvalidValue, message));
                }
            };
            if is_repeat {
                return Err(node.problem(Code::DuplicateName, format!("this bone's {part} already has keys")));
            }
        }
        Ok(bones)
    }

    fn channel<T: KeyValue, const N: usize>(
        &mut self,
        entry: &Object<'_>,
        value_of: fn([f32; N]) -> T,
    ) -> Result<Channel<T>, Problem> {
        let interpolation = interpolation(entry.required("interpolation")?)?;
        let (list, keys) = (entry.required("keys")?, entry.list("keys", limits::KEYS_PER_CHANNEL)?);
        self.keys += keys.len();
        if self.keys > limits::KEYS {
            return Err(list.problem(Code::LimitExceeded, format!("there are over {} keys", limits::KEYS)));
        }
        let width = if interpolation == Interpolation::Cubic { 3 * N } else { N };
        let (mut times, mut numbers) = (Vec::new(), Vec::new());
        for key in &keys {
            let items = key.items()?;
            if items.len() != 1 + width {
                let message =
                    format!("a key here has {} numbers, with its time, not {}", 1 + width, items.len());
                return Err(key.problem(Code::InvalidKey, message));
            }
            times.push(Ticks::from_seconds(items[0].number()?));
            for item in &items[1..] {
                numbers.push(item.number()?);
            }
        }
        let values = numbers.as_chunks().0.iter().copied().map(value_of).collect();
        Channel::new(interpolation, times, values).map_err(|error| {
            let (node, code) = match error {
                KeyError::TimeOutOfRange(key) => (keys[key], Code::LimitExceeded),
                KeyError::OutOfOrder(key) | KeyError::NotFinite(key) | KeyError::ZeroRotation(key) => {
                    (keys[key], Code::InvalidKey)
                }
                _ => (list, Code::InvalidKey),
            };
            node.problem(code, error.to_string())
        })
    }
}

fn interpolation(node: Node<'_>) -> Result<Interpolation, Problem> {
    let name = node.string()?;
    INTERPOLATIONS.iter().find(|(known, _)| *known == name).map(|&(_, found)| found).ok_or_else(|| {
        node.problem(
            Code::InvalidValue,
            format!("`interpolation` is `step`, `linear` or `cubic`, not `{name}`"),
        )
    })
}

fn additive(node: Node<'_>) -> Result<AdditiveSpace, Problem> {
    let name = node.string()?;
    let found = ADDITIVE_SPACES.iter().find(|(known, _)| *known == name).map(|&(_, space)| space);
    found.ok_or_else(|| {
        node.problem(Code::InvalidValue, format!("`additive` is `local` or `mesh`, not `{name}`"))
    })
}

fn duration(node: Node<'_>) -> Result<Ticks, Problem> {
    let seconds = node.number()?;
    if !(0.0..=limits::CLIP_SECONDS).contains(&seconds) {
        let message = format!("a clip lasts from 0 to {} s, not {seconds:?}", limits::CLIP_SECONDS);
        return Err(node.problem(Code::InvalidValue, message));
    }
    Ok(Ticks::from_seconds(seconds))
}

/// In order of time, whatever order they were typed in.
fn marks(nodes: Vec<Node<'_>>, what: &str, duration: Ticks) -> Result<Vec<Mark>, Problem> {
    let marks = nodes.into_iter().map(|node| mark(node, &["name", "time"], what, duration));
    let mut marks: Vec<Mark> = marks.collect::<Result<_, _>>()?;
    marks.sort_by_key(|mark| mark.time);
    Ok(marks)
}

fn mark(node: Node<'_>, keys: &[&str], what: &str, duration: Ticks) -> Result<Mark, Problem> {
    let entry = node.object(keys)?;
    let (name, seconds) = (nonempty(entry.required("name")?, what)?, entry.required("time")?.number()?);
    let time = Ticks::from_seconds(seconds);
    if !(Ticks::ZERO..=duration + END_SLACK).contains(&time) {
        let length = duration.seconds();
        let message =
            format!("{what} `{name}` at {seconds:?} s is outside the clip, which is {length:.4} s long");
        return Err(node.problem(Code::InvalidValue, message));
    }
    Ok(Mark { name, time: time.min(duration) })
}

fn notify(node: Node<'_>, clip_duration: Ticks) -> Result<Notify, Problem> {
    let Mark { name, time } = mark(node, &["name", "time", "duration"], "a notify", clip_duration)?;
    let seconds = node.any_object()?.get("duration").map_or(Ok(0.0), Node::number)?;
    let (duration, room) = (Ticks::from_seconds(seconds), clip_duration - time);
    if !(Ticks::ZERO..=room + END_SLACK).contains(&duration) {
        let message = format!("notify `{name}` can last from 0 to {:.4} s, not {seconds:?}", room.seconds());
        return Err(node.problem(Code::InvalidValue, message));
    }
    Ok(Notify { name, time, duration: duration.min(room) })
}

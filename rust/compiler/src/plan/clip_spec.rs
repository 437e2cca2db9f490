//! One entry of `[clips]`, as written.

use super::sources::{Named, asset_ref};
use crate::source::END_SLACK;
use crate::text::{Node, Table};
use crate::{ClipChoice, Code, Problem, SourceCurve};
use poseplan::contract::RootPolicy;
use poseplan::def::{AdditiveSpace, ClipHeader, Mark, Stage};
use poseplan::keys::{Channel, Interpolation};
use poseplan::{ClipId, Ticks, limits};

const KEYS: &[&str] = &[
    "file",
    "cooked",
    "name",
    "index",
    "loop",
    "events",
    "markers",
    "requires",
    "curves",
    "additive",
    "base",
    "root_motion",
    "tolerance",
    "retarget",
];
/// The keys that leave a clip's keys alone.
const KEYS_OF_A_COOKED_CLIP: &[&str] = &["cooked", "loop", "events", "markers", "requires"];
const SPACES: &[(&str, AdditiveSpace)] = &[("local", AdditiveSpace::Local), ("mesh", AdditiveSpace::Mesh)];

pub(super) struct ClipSpec<'a> {
    pub node: Node<'a>,
    pub file: Option<Named<'a>>,
    pub cooked: Option<Named<'a>>,
    pub retarget: Option<Named<'a>>,
    pub choice: Option<(ClipChoice, Node<'a>)>,
    looping: Option<bool>,
    events: Vec<(Mark, Node<'a>)>,
    markers: Vec<(Mark, Node<'a>)>,
    requires: Vec<String>,
    pub curves: Vec<SourceCurve>,
    pub additive: Option<(AdditiveSpace, Base<'a>)>,
    root_motion: Option<bool>,
    pub tolerance: f32,
}

/// The pose that an additive clip's deltas are taken against.
#[derive(Clone, Copy)]
pub(super) enum Base<'a> {
    FirstFrame,
    Reference,
    Frame { clip: ClipId, time: Ticks, node: Node<'a> },
}

pub(super) fn tolerance(node: Node<'_>) -> Option<f32> {
    node.number_in(0.0..=1000.0).map(|tolerance| tolerance as f32)
}

impl<'a> ClipSpec<'a> {
    pub fn read(node: Node<'a>, all_clips: &[Node<'a>], default_tolerance: f32) -> Self {
        let table = node.table(KEYS);
        let get = |key| table.as_ref().and_then(|table| table.get(key));
        let marks = |key| get(key).and_then(Node::items).into_iter().flatten().filter_map(mark).collect();
        let source = table.as_ref().and_then(|table| table.one_of(&["file", "cooked"]));
        let named = |key| source.filter(|source| source.key == key).and_then(asset_ref);
        let spec = Self {
            node,
            file: named("file"),
            cooked: named("cooked"),
            retarget: get("retarget").and_then(asset_ref),
            choice: table.as_ref().and_then(choice),
            looping: get("loop").and_then(Node::boolean),
            events: marks("events"),
            markers: marks("markers"),
            requires: get("requires")
                .and_then(Node::items)
                .into_iter()
                .flatten()
                .filter_map(Node::text)
                .map(str::to_owned)
                .collect(),
            curves: get("curves").map(Node::dotted_entries).into_iter().flatten().filter_map(curve).collect(),
            additive: get("additive").map(|space| {
                let base = get("base").and_then(|node| base(node, all_clips)).unwrap_or(Base::FirstFrame);
                (space.choice(SPACES).unwrap_or(AdditiveSpace::Local), base)
            }),
            root_motion: get("root_motion").and_then(Node::boolean),
            tolerance: get("tolerance").and_then(tolerance).unwrap_or(default_tolerance),
        };
        if spec.cooked.is_some() {
            for fixed in
                KEYS.iter().filter(|key| !KEYS_OF_A_COOKED_CLIP.contains(key)).filter_map(|key| get(key))
            {
                let message = format!("`{}` was settled when the clip was cooked", fixed.key);
                fixed.report_at_key(Problem::error(Code::UnknownKey, message));
            }
            return spec;
        }
        if let Some(base) = get("base").filter(|_| spec.additive.is_none()) {
            base.report_at_key(Problem::error(
                Code::MissingKey,
                "`base` needs `additive = \"local\"` or `\"mesh\"` beside it",
            ));
        }
        if let Some(flag) =
            get("root_motion").filter(|_| spec.root_motion == Some(true) && spec.additive.is_some())
        {
            flag.report(Problem::error(Code::InvalidValue, "an additive clip cannot have root motion"));
        }
        spec
    }

    pub fn stage(&self) -> Stage {
        if self.additive.is_some() { Stage::Additive } else { Stage::Override }
    }

    /// What the root's keys mean here, given what they mean in the clip's document.
    pub fn root_policy(&self, documented: &RootPolicy) -> RootPolicy {
        match (self.root_motion, documented) {
            (Some(true), _) => RootPolicy::RootMotion,
            (Some(false), _) => RootPolicy::Animated,
            // Only override layers hand out motion.
            (None, RootPolicy::RootMotion) if self.additive.is_some() => RootPolicy::Locked,
            (None, policy) => policy.clone(),
        }
    }

    /// Adds what the plan says to what the clip's own file does.
    pub fn add_to(&self, header: &mut ClipHeader) {
        let placed = |(mark, node): &(Mark, Node<'_>)| {
            Some(Mark { time: inside(&header.name, header.duration, mark.time, *node)?, ..mark.clone() })
        };
        let [events, markers] =
            [&self.events, &self.markers].map(|marks| marks.iter().filter_map(placed).collect());
        header.extend(events, markers, self.requires.clone());
        header.looping = self.looping.unwrap_or(header.looping);
    }
}

pub(super) fn inside(clip: &str, duration: Ticks, time: Ticks, node: Node<'_>) -> Option<Ticks> {
    if time > duration + END_SLACK {
        let (time, length) = (time.seconds(), duration.seconds());
        let message = format!("{time} s is past the end of `{clip}`, which is {length:.4} s long");
        return node.refuse(Code::InvalidValue, message);
    }
    Some(time.min(duration))
}

fn choice<'a>(table: &Table<'a>) -> Option<(ClipChoice, Node<'a>)> {
    if table.get("name").or(table.get("index")).is_none() {
        return Some((ClipChoice::Only, table.node));
    }
    let node = table.one_of(&["name", "index"])?;
    let choice = match node.key {
        "name" => ClipChoice::Name(node.text()?.to_owned()),
        _ => ClipChoice::Index(node.count(0..=limits::CLIPS)?),
    };
    Some((choice, node))
}

fn mark(node: Node<'_>) -> Option<(Mark, Node<'_>)> {
    let table = node.table(&["name", "time"])?;
    let (name, time) = (table.require("name").and_then(Node::text), table.require("time")?);
    Some((Mark { time: time.seconds()?, name: name?.to_owned() }, time))
}

fn curve((name, node): (String, Node<'_>)) -> Option<SourceCurve> {
    let key =
        |key: Node<'_>| key.array(Node::number).map(|[time, value]| (Ticks::from_f32_seconds(time), value));
    let keys: Vec<_> = node.items()?.into_iter().map(key).collect();
    let (times, values) = keys.into_iter().collect::<Option<(Vec<_>, Vec<_>)>>()?;
    let keys = Channel::new(Interpolation::Linear, times, values);
    let keys = node.check(
        keys.map_err(|error| Problem::error(Code::InvalidValue, format!("curve `{name}`: {error}"))),
    )?;
    Some(SourceCurve { name, keys })
}

fn base<'a>(node: Node<'a>, all_clips: &[Node<'a>]) -> Option<Base<'a>> {
    if !node.is_table() {
        return node.choice(&[("first_frame", Base::FirstFrame), ("reference", Base::Reference)]);
    }
    let table = node.table(&["clip", "time"])?;
    let time = table.read("time", Node::seconds).unwrap_or(Ticks::ZERO);
    let clip = table.require("clip")?.name_among(
        "clip",
        Code::UnknownClip,
        all_clips.iter().map(|clip| clip.key),
    )?;
    Some(Base::Frame { clip: ClipId(clip), time, node })
}

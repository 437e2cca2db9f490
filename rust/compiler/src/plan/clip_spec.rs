//! One entry of `[clips]`, as written.

use super::sources::{Named, asset_ref};
use crate::text::{Node, Table};
use crate::{ClipChoice, Code, Problem, SourceCurve};
use poseplan::def::{AdditiveSpace, Mark, Stage};
use poseplan::keys::{Channel, Interpolation};
use poseplan::{ClipId, Ticks, limits};

const KEYS: &[&str] =
    &["file", "name", "index", "loop", "events", "curves", "additive", "base", "root_motion", "tolerance"];
const SPACES: &[(&str, AdditiveSpace)] = &[("local", AdditiveSpace::Local), ("mesh", AdditiveSpace::Mesh)];

pub(super) struct ClipSpec<'a> {
    pub node: Node<'a>,
    pub file: Option<Named<'a>>,
    pub choice: Option<(ClipChoice, Node<'a>)>,
    pub looping: bool,
    pub events: Vec<(Mark, Node<'a>)>,
    pub curves: Vec<SourceCurve>,
    pub additive: Option<(AdditiveSpace, Base<'a>)>,
    pub root_motion: bool,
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
        let spec = Self {
            node,
            file: table.as_ref().and_then(|table| table.require("file")).and_then(asset_ref),
            choice: table.as_ref().and_then(choice),
            looping: get("loop").and_then(Node::boolean).unwrap_or(false),
            events: get("events").and_then(Node::items).into_iter().flatten().filter_map(event).collect(),
            curves: get("curves").map(Node::dotted_entries).into_iter().flatten().filter_map(curve).collect(),
            additive: get("additive").map(|space| {
                let base = get("base").and_then(|node| base(node, all_clips)).unwrap_or(Base::FirstFrame);
                (space.choice(SPACES).unwrap_or(AdditiveSpace::Local), base)
            }),
            root_motion: get("root_motion").and_then(Node::boolean).unwrap_or(false),
            tolerance: get("tolerance").and_then(tolerance).unwrap_or(default_tolerance),
        };
        if let Some(base) = get("base").filter(|_| spec.additive.is_none()) {
            base.report_at_key(Problem::error(
                Code::MissingKey,
                "`base` needs `additive = \"local\"` or `\"mesh\"` beside it",
            ));
        }
        if let Some(flag) = get("root_motion").filter(|_| spec.root_motion && spec.additive.is_some()) {
            flag.report(Problem::error(Code::InvalidValue, "an additive clip cannot have root motion"));
        }
        spec
    }

    pub fn stage(&self) -> Stage {
        if self.additive.is_some() { Stage::Additive } else { Stage::Override }
    }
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

fn event(node: Node<'_>) -> Option<(Mark, Node<'_>)> {
    let table = node.table(&["name", "time"])?;
    let (name, time) = (table.require("name").and_then(Node::text), table.require("time")?);
    Some((Mark { time: time.seconds()?, name: name?.to_owned() }, time))
}

fn curve((name, node): (String, Node<'_>)) -> Option<SourceCurve> {
    let key =
        |key: Node<'_>| key.array(Node::number).map(|[time, value]| (Ticks::from_f32_seconds(time), value));
    let (times, values) = node.items()?.into_iter().map(key).collect::<Option<(Vec<_>, Vec<_>)>>()?;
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

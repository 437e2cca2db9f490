//! One entry of `[clips]`, as written.

use super::foot_markers::FootMarkers;
use super::made_curves::MadeCurves;
use super::root_spec::RootSpec;
use super::shape_spec::ShapeSpec;
use super::sources::{Named, asset_ref};
use crate::cook::root_policy_of;
use crate::document::ADDITIVE_SPACES;
use crate::source::END_SLACK;
use crate::text::{Node, Table};
use crate::{AssetRef, ClipChoice, Code, Problem, SourceClip, SourceCurve};
use poseplan::contract::RootPolicy;
use poseplan::def::{AdditiveSpace, ClipHeader, Mark};
use poseplan::keys::{Channel, Interpolation};
use poseplan::{ClipId, Ticks, limits};

pub(crate) const KEYS: &[&str] = &[
    "file",
    "cooked",
    "name",
    "index",
    "range",
    "loop",
    "close_loop",
    "events",
    "markers",
    "foot_markers",
    "requires",
    "curves",
    "make_curves",
    "additive",
    "base",
    "root_motion",
    "root_lock",
    "tolerance",
    "retarget",
    "sampled_by",
];
/// The keys that leave a clip's keys alone.
pub(super) const KEYS_OF_A_COOKED_CLIP: &[&str] = &["cooked", "loop", "events", "markers", "requires"];
const SAMPLERS: &[(&str, bool)] = &[("poseplan", false), ("engine", true)];

pub(super) struct ClipSpec<'a> {
    pub node: Node<'a>,
    pub file: Option<Named<'a>>,
    pub cooked: Option<Named<'a>>,
    pub retarget: Option<Named<'a>>,
    pub choice: Option<(ClipChoice, Node<'a>)>,
    pub shape: ShapeSpec<'a>,
    looping: Option<bool>,
    events: Vec<(Mark, Node<'a>)>,
    markers: Vec<(Mark, Node<'a>)>,
    pub foot_markers: Option<FootMarkers<'a>>,
    requires: Vec<String>,
    pub curves: Vec<SourceCurve>,
    pub made_curves: MadeCurves<'a>,
    /// `None` leaves it to the clip's document.
    pub additive: Option<Option<AdditiveSpace>>,
    base: Option<Base<'a>>,
    pub root: RootSpec<'a>,
    pub tolerance: f32,
    /// Where it says `sampled_by = "engine"`.
    pub engine_sampled: Option<Node<'a>>,
}

/// The pose that an additive clip's deltas are taken against.
#[derive(Clone, Copy)]
pub(super) enum Base<'a> {
    FirstFrame,
    Reference,
    /// The rest pose of a document that says it is additive.
    Documented,
    Frame {
        clip: ClipId,
        time: Ticks,
        node: Node<'a>,
    },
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
        let curves: Vec<_> =
            get("curves").map(Node::dotted_entries).into_iter().flatten().filter_map(curve).collect();
        let shape = ShapeSpec::read(get("range"), get("close_loop"));
        let looping = get("loop").and_then(Node::boolean);
        if let Some(closing) = shape.closing.filter(|_| looping == Some(false)) {
            closing.report(Problem::error(
                Code::InvalidValue,
                "`close_loop` makes a loop, and `loop` is `false`",
            ));
        }
        let spec = Self {
            node,
            file: named("file"),
            cooked: named("cooked"),
            retarget: get("retarget").and_then(asset_ref),
            choice: table.as_ref().and_then(choice),
            looping: looping.or(shape.closing.map(|_| true)),
            shape,
            events: marks("events"),
            markers: marks("markers"),
            foot_markers: get("foot_markers").and_then(FootMarkers::read),
            requires: get("requires")
                .and_then(Node::items)
                .into_iter()
                .flatten()
                .filter_map(Node::text)
                .map(str::to_owned)
                .collect(),
            made_curves: get("make_curves")
                .and_then(|node| MadeCurves::read(node, &curves))
                .unwrap_or_default(),
            curves,
            additive: get("additive").map(additive),
            base: get("base").and_then(|node| base(node, all_clips)),
            root: RootSpec::read(get("root_motion"), get("root_lock"), get("range")),
            engine_sampled: get("sampled_by").filter(|node| node.choice(SAMPLERS) == Some(true)),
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
        if let Some(base) = get("base").filter(|_| spec.additive.flatten().is_none()) {
            base.report_at_key(Problem::error(
                Code::MissingKey,
                "`base` needs `additive = \"local\"` or `\"mesh\"` beside it",
            ));
        }
        spec.check_root_motion(spec.additive.flatten().is_some());
        spec
    }

    pub fn check_root_motion(&self, is_additive: bool) {
        if let Some((true, flag)) = self.root.motion.filter(|_| is_additive) {
            flag.report(Problem::error(Code::InvalidValue, "an additive clip cannot have root motion"));
        }
    }

    /// The host's asset that it names.
    pub fn asset(&self) -> Option<&str> {
        match &self.file.as_ref()?.asset {
            AssetRef::Asset(name) => Some(name),
            AssetRef::File(_) => None,
        }
    }

    /// Whether it is additive here, given what its document says.
    pub fn additive(&self, documented: &SourceClip) -> Option<(AdditiveSpace, Base<'a>)> {
        let base = if documented.additive.is_some() { Base::Documented } else { Base::FirstFrame };
        self.additive.unwrap_or(documented.additive).map(|space| (space, self.base.unwrap_or(base)))
    }

    /// What the root's keys mean here, given what they mean in the clip's document.
    pub fn root_policy(&self, documented: &RootPolicy, clip: &SourceClip) -> RootPolicy {
        match self.root.motion {
            Some((true, _)) => RootPolicy::RootMotion,
            Some((false, _)) => RootPolicy::Animated,
            None => root_policy_of(documented, self.additive(clip).is_some()),
        }
    }

    /// The first key by which its poses or curves differ from its document's.
    pub fn departure(&self, documented: &RootPolicy, clip: &SourceClip) -> Option<&'static str> {
        let own_root = root_policy_of(documented, clip.additive.is_some());
        let departures = [
            ("retarget", self.retarget.is_some()),
            ("range", self.shape.range.is_some()),
            ("close_loop", self.shape.closing.is_some()),
            ("curves", !self.curves.is_empty()),
            ("make_curves", self.made_curves.names().next().is_some()),
            ("additive", self.additive.is_some_and(|additive| additive != clip.additive)),
            ("base", self.base.is_some()),
            ("root_motion", self.root_policy(documented, clip) != own_root || self.root.extracts()),
            ("root_lock", self.root.moves_lock()),
        ];
        departures.into_iter().find(|(_, departs)| *departs).map(|(key, _)| key)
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

fn additive(node: Node<'_>) -> Option<AdditiveSpace> {
    (node.as_boolean() != Some(false)).then(|| node.choice(&ADDITIVE_SPACES).unwrap_or(AdditiveSpace::Local))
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

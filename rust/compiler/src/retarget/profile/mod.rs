//! A profile's text, checked against the two skeletons that it records.

mod parts;

use super::body::{Body, is_under};
use super::math;
use super::record::Record;
use crate::text::{self, Node, Table};
use crate::{ClipChoice, Code, Problem, Refusal, find_bone};
use parts::BodyReader;
use poseplan::glam::{Quat, Vec3};
use poseplan::{BoneIndex, Skeleton, Ticks};

pub const FORMAT: usize = 1;
const KEYS: &[&str] = &[
    "format",
    "scale",
    "facing",
    "travel",
    "align",
    "start",
    "bones",
    "body",
    "feet",
    "quality",
    "corrections",
    "source",
    "target",
];

/// How clips of one skeleton are to play on another.
#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    pub(super) file: String,
    pub(super) source: Side,
    pub(super) target: Side,
    /// For each of the target's recorded bones.
    pub(super) source_of: Vec<Option<BoneIndex>>,
    pub(super) scale: Scale,
    pub(super) facing: Facing,
    pub(super) root_travels: bool,
    pub(super) aligns_limbs: bool,
    /// Earlier frames hold the pose of this one.
    pub(super) start: Ticks,
    pub(super) corrections: Turns,
    pub(super) feet: Feet,
    pub(super) thresholds: Thresholds,
}

/// Turns about the component's axes, each of a bone and all below it.
pub type Turns = Vec<(BoneIndex, Quat)>;
/// Where a reference pose comes from, if not from the rest pose. No choice means the clip being moved.
pub type Reference = Option<(Option<ClipChoice>, Ticks)>;

#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    pub record: Record,
    pub body: Body,
    pub reference: Reference,
    pub turns: Turns,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    LegLength,
    Height,
    Factor(f32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Facing {
    Reference,
    Start,
    Degrees(f32),
}

/// Heights are in leg lengths, and speeds in leg lengths a second, so that they suit a source in any unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Feet {
    pub plant: bool,
    pub toes_follow_ground: bool,
    pub contact_height: f32,
    pub contact_speed: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thresholds {
    pub foot_height: f32,
    pub foot_slide: f32,
    pub limb_angle: f32,
}

impl Feet {
    pub const DEFAULT: Self =
        Self { plant: true, toes_follow_ground: false, contact_height: 0.12, contact_speed: 1.0 };

    fn read(node: Node<'_>) -> Option<Self> {
        let table = node.table(&["plant", "toes", "contact_height", "contact_speed"])?;
        let toes = table.read("toes", |node| node.choice(&[("source", false), ("ground", true)]));
        Some(Self {
            plant: table.read("plant", Node::boolean).unwrap_or(Self::DEFAULT.plant),
            toes_follow_ground: toes.unwrap_or(Self::DEFAULT.toes_follow_ground),
            contact_height: amount(&table, "contact_height", 1.0).unwrap_or(Self::DEFAULT.contact_height),
            contact_speed: amount(&table, "contact_speed", 100.0).unwrap_or(Self::DEFAULT.contact_speed),
        })
    }
}

impl Thresholds {
    pub const DEFAULT: Self = Self { foot_height: 2.0, foot_slide: 2.0, limb_angle: 45.0 };

    fn read(node: Node<'_>) -> Option<Self> {
        let table = node.table(&["foot_height", "foot_slide", "limb_angle"])?;
        Some(Self {
            foot_height: amount(&table, "foot_height", 1e6).unwrap_or(Self::DEFAULT.foot_height),
            foot_slide: amount(&table, "foot_slide", 1e6).unwrap_or(Self::DEFAULT.foot_slide),
            limb_angle: amount(&table, "limb_angle", 180.0).unwrap_or(Self::DEFAULT.limb_angle),
        })
    }
}

impl Profile {
    /// Reads a profile, or gives every problem in it. `file` is its name in problems.
    pub fn read(file: &str, text: &str) -> Result<Self, Refusal> {
        Ok(text::read(file, text, |top| read_profile(file, top))?.0)
    }

    pub(super) fn place(&self, problem: Problem) -> Problem {
        problem.in_file(&self.file, None)
    }
}

fn read_profile(file: &str, top: Node<'_>) -> Option<Profile> {
    top.check_format(FORMAT)?;
    let table = top.table(KEYS)?;
    table.require("format");
    let scale = table.read("scale", read_scale).unwrap_or(Scale::LegLength);
    let facing = table.read("facing", read_facing).unwrap_or(Facing::Reference);
    let root_travels = table.read("travel", |node| node.choice(&[("hips", false), ("root", true)]));
    let aligns_limbs = table.read("align", |node| node.choice(&[("limbs", true), ("none", false)]));
    let start = table.read("start", Node::seconds).unwrap_or_default();
    let feet = table.read("feet", Feet::read).unwrap_or(Feet::DEFAULT);
    let thresholds = table.read("quality", Thresholds::read).unwrap_or(Thresholds::DEFAULT);
    let [source, target] = ["source", "target"].map(|key| read_side(table.require(key)?));
    let ((from, source_reference, source_turns), (to, target_reference, target_turns)) = (source?, target?);

    let corrections = table.get("corrections").map(|node| by_bone(node, &to.skeleton, read_turn));
    let map = table.require("bones")?;
    let mut source_of = vec![None; to.skeleton.bones().len()];
    let entries = by_bone(map, &to.skeleton, |node| Some(bone(node, &from.skeleton)));
    entries.iter().for_each(|&(target, source)| source_of[target.get()] = source);
    let reader = BodyReader { from: &from.skeleton, to: &to.skeleton, entries: &entries };
    let body = reader.read(table.require("body")?)?;
    if scale == Scale::Height && body.head.is_none() {
        table.get("scale")?.refuse::<()>(Code::MissingKey, "scaling by height needs `head` under `[body]`");
    }
    if root_travels == Some(true) && !is_under(&to.skeleton, body.hips, BoneIndex::ROOT) {
        table.get("travel")?.refuse::<()>(Code::InvalidValue, "the target has no root above its hips");
    }
    let source_body = body.mapped(|bone| source_of[bone.get()])?;
    Some(Profile {
        file: file.to_owned(),
        source: Side { record: from, body: source_body, reference: source_reference, turns: source_turns },
        target: Side { record: to, body, reference: target_reference, turns: target_turns },
        source_of,
        scale,
        facing,
        root_travels: root_travels.unwrap_or(false),
        aligns_limbs: aligns_limbs.unwrap_or(true),
        start,
        corrections: corrections.unwrap_or_default(),
        feet,
        thresholds,
    })
}

fn read_side(node: Node<'_>) -> Option<(Record, Reference, Turns)> {
    let table = node.table(&["reference", "pose", "contract"])?;
    let reference = table.read("reference", |reference| {
        if !reference.is_table() {
            return reference.choice(&[("rest", ())]).and(None);
        }
        let table = reference.table(&["clip", "time"])?;
        let clip = table.read("clip", Node::text).map(|name| ClipChoice::Name(name.to_owned()));
        Some((clip, table.require("time")?.seconds()?))
    });
    let record = Record::read(table.require("contract")?)?;
    let turns = table.get("pose").map(|node| by_bone(node, &record.skeleton, read_turn));
    Some((record, reference, turns.unwrap_or_default()))
}

fn read_scale(node: Node<'_>) -> Option<Scale> {
    if node.as_number().is_some() {
        return node.number_in(1e-4..=1e4).map(|factor| Scale::Factor(factor as f32));
    }
    node.choice(&[("leg_length", Scale::LegLength), ("height", Scale::Height), ("none", Scale::Factor(1.0))])
}

fn read_facing(node: Node<'_>) -> Option<Facing> {
    if node.as_number().is_some() {
        return node.number_in(-360.0..=360.0).map(|degrees| Facing::Degrees(degrees as f32));
    }
    node.choice(&[("reference", Facing::Reference), ("start", Facing::Start)])
}

fn read_turn(node: Node<'_>) -> Option<Quat> {
    let degrees = node.array(|node| node.number_in(-360.0..=360.0).map(|degrees| degrees as f32))?;
    Some(math::from_degrees(Vec3::from_array(degrees)))
}

fn amount(table: &Table<'_>, key: &str, most: f64) -> Option<f32> {
    table.read(key, |node| node.number_in(0.0..=most)).map(|amount| amount as f32)
}

fn bone(node: Node<'_>, skeleton: &Skeleton) -> Option<BoneIndex> {
    node.check(find_bone(skeleton, node.text()?))
}

/// A table whose keys are bones, in the skeleton's order.
fn by_bone<T>(
    table: Node<'_>,
    skeleton: &Skeleton,
    read: impl Fn(Node<'_>) -> Option<T>,
) -> Vec<(BoneIndex, T)> {
    let mut values = std::collections::BTreeMap::new();
    for (name, node) in table.dotted_entries() {
        let bone = find_bone(skeleton, &name).map_err(|problem| node.report_at_key(problem));
        if let (Ok(bone), Some(value)) = (bone, read(node))
            && values.insert(bone, value).is_some()
        {
            let message = format!("`{}` is given twice", skeleton.label(bone));
            node.report_at_key(Problem::error(Code::DuplicateName, message));
        }
    }
    values.into_iter().collect()
}

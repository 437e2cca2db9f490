//! The cues for what an engine would supply: montage slots, bone scripts and the owner's movement.

use super::cues::Action;
use crate::plan::{MODES, SPACES};
use crate::text::{Node, Table};
use crate::{Code, find_bone};
use poseplan::glam::{DQuat, Quat, Vec3, Vec4};
use poseplan::host::{BoneWrite, Owner, SlotClip, SlotSource};
use poseplan::{BoneIndex, ClipId, Plan, SlotId, Ticks, limits};

/// One clip in a slot, advanced as the engine would advance a montage.
#[derive(Clone, Copy, Debug)]
pub(super) struct Montage {
    clip: ClipId,
    weight: f32,
    start: Ticks,
    rate: f64,
}

impl Montage {
    pub fn after(&self, elapsed: Ticks, slot: SlotId, plan: &Plan) -> SlotClip {
        let clip = &plan.clips()[self.clip.get()];
        let (time, length) =
            (self.start + Ticks::from_seconds(elapsed.seconds() * self.rate), clip.duration().0.max(1));
        let time = if clip.is_looping() { time.0.rem_euclid(length) } else { time.0.clamp(0, length) };
        SlotClip::new(slot, SlotSource::Clip(self.clip), time as f64 / length as f64, self.weight)
    }
}

pub(super) fn slot(node: Node<'_>, plan: &Plan, frame: usize) -> Option<Action> {
    let table = node.table(&["name", "clip", "weight", "start", "rate"])?;
    let slot = table
        .require("name")
        .and_then(|name| name.name_among("slot", Code::UnknownSlot, plan.slot_names()))
        .map(SlotId);
    let is_emptied = ["clip", "weight", "start", "rate"].iter().all(|key| table.get(key).is_none());
    let montage = if is_emptied { None } else { Some(montage(&table, plan)?) };
    Some(Action::Slot { slot: slot?, frame, montage })
}

fn montage(table: &Table<'_>, plan: &Plan) -> Option<Montage> {
    let fastest = f64::from(limits::RATE);
    let rate = table.read("rate", |rate| rate.number_in(-fastest..=fastest)).unwrap_or(1.0);
    let (weight, start) = (weight(table), table.read("start", Node::seconds));
    let clip = super::cues::clip(table.require("clip")?, plan)?;
    let own_start = if rate < 0.0 { plan.clips()[clip.get()].duration() } else { Ticks::ZERO };
    Some(Montage { clip, weight, start: start.unwrap_or(own_start), rate })
}

pub(super) fn write(node: Node<'_>, plan: &Plan) -> Option<Action> {
    const PARTS: [&str; 3] = ["translation", "rotation", "scale"];
    let table = node.table(&[["bone", "space", "mode", "weight"].as_slice(), &PARTS].concat())?;
    if PARTS.iter().all(|part| table.get(part).is_none()) {
        table.one_of(&PARTS);
    }
    let mut write = BoneWrite::default();
    write.space = table.read("space", |space| space.choice(SPACES)).unwrap_or(write.space);
    write.mode = table.read("mode", |mode| mode.choice(MODES)).unwrap_or(write.mode);
    (write.translation, write.rotation) =
        (table.read("translation", vector), table.read("rotation", rotation));
    write.scale =
        table.read(
            "scale",
            |scale| if scale.is_array() { vector(scale) } else { scale.number().map(Vec3::splat) },
        );
    Some(Action::Write { weight: weight(&table), bone: bone(&table, "bone", plan)?, write })
}

pub(super) fn reach(node: Node<'_>, plan: &Plan) -> Option<Action> {
    let table = node.table(&["tip", "target", "pole", "weight"])?;
    let (target, pole) = (table.require("target").and_then(vector), table.read("pole", vector));
    Some(Action::Reach { weight: weight(&table), tip: bone(&table, "tip", plan)?, target: target?, pole })
}

pub(super) fn clear(node: Node<'_>, plan: &Plan) -> Option<Action> {
    bone(&node.table(&["bone"])?, "bone", plan).map(Action::Clear)
}

/// What it does not give stays as it was in `owner`.
pub(super) fn owner(node: Node<'_>, owner: &mut Owner) -> Option<Action> {
    let table = node.table(&["velocity", "acceleration", "rotation", "falling", "crouching"])?;
    owner.velocity = table.read("velocity", vector).map_or(owner.velocity, Into::into);
    owner.acceleration = table.read("acceleration", vector).map_or(owner.acceleration, Into::into);
    let facing: Option<DQuat> = table.read("rotation", rotation).map(Quat::as_dquat);
    owner.placement.rotation = facing.unwrap_or(owner.placement.rotation);
    owner.is_falling = table.read("falling", Node::boolean).unwrap_or(owner.is_falling);
    owner.is_crouching = table.read("crouching", Node::boolean).unwrap_or(owner.is_crouching);
    Some(Action::Owner(Box::new(*owner)))
}

fn weight(table: &Table<'_>) -> f32 {
    table.read("weight", Node::number).unwrap_or(1.0)
}

fn bone(table: &Table<'_>, key: &str, plan: &Plan) -> Option<BoneIndex> {
    let node = table.require(key)?;
    node.check(find_bone(plan.skeleton(), node.text()?))
}

pub(super) fn vector(node: Node<'_>) -> Option<Vec3> {
    node.array(Node::number).map(Vec3::from_array)
}

/// `[x, y, z, w]`, or `{ axis, degrees }`.
pub(super) fn rotation(node: Node<'_>) -> Option<Quat> {
    let rotation = if node.is_table() {
        let table = node.table(&["axis", "degrees"])?;
        let (axis, degrees) = (table.require("axis").and_then(vector), table.require("degrees")?.number()?);
        let (sine, cosine) = libm::sincosf(degrees.to_radians() / 2.0);
        axis?.try_normalize().map(|axis| (axis * sine).extend(cosine))
    } else {
        Vec4::from_array(node.array(Node::number)?).try_normalize()
    };
    rotation
        .map(Quat::from_vec4)
        .or_else(|| node.refuse(Code::InvalidValue, "a rotation or its axis cannot have length 0"))
}

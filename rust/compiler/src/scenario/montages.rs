//! The cues for the plan's own montages.

use super::cues::fade;
use super::hosting::{rotation, vector};
use crate::text::{Node, Table};
use crate::{Code, Problem};
use poseplan::graph::{Easing, TransitionKind};
use poseplan::montage::{Blend, PlayMontage, Which};
use poseplan::{ControlError, Controls, MontageId, Plan, SectionId, SlotId, Transform, WarpId};

#[derive(Debug)]
pub(super) enum Order {
    Play(PlayMontage),
    Stop(Which, Option<Blend>),
    Change {
        montage: MontageId,
        link: Option<(SectionId, Option<SectionId>)>,
        rate: Option<f32>,
        jump: Option<SectionId>,
        position: Option<f32>,
        paused: Option<bool>,
    },
    Warp(WarpId, Option<Transform>),
}

impl Order {
    pub fn read(node: Node<'_>, plan: &Plan) -> Option<Self> {
        match node.key {
            "play_montage" => play(node, plan),
            "stop_montage" => stop(node, plan),
            "change_montage" => change(node, plan),
            _ => warp(node, plan),
        }
    }

    pub fn give(&self, controls: &mut Controls) -> Result<(), ControlError> {
        match *self {
            Self::Play(play) => controls.play_montage(play).map(drop),
            Self::Stop(which, blend) => controls.stop_montage(which, blend),
            Self::Warp(warp, ref target) => controls.set_warp_target(warp, target.as_ref()),
            Self::Change { montage, link, rate, jump, position, paused } => {
                link.map_or(Ok(()), |(from, to)| controls.set_next_section(montage, from, to))?;
                rate.map_or(Ok(()), |rate| controls.set_montage_rate(montage, rate))?;
                jump.map_or(Ok(()), |section| controls.jump_to_section(montage, section))?;
                position.map_or(Ok(()), |seconds| controls.set_montage_position(montage, seconds))?;
                paused.map_or(Ok(()), |paused| controls.set_montage_paused(montage, paused))
            }
        }
    }
}

fn montage(node: Node<'_>, plan: &Plan) -> Option<MontageId> {
    if plan.slot_names().is_empty() {
        return node.refuse(Code::UnknownSlot, "the plan has no slot for a montage to play in");
    }
    node.name_among("montage", Code::UnknownMontage, plan.montages().iter().map(|it| it.name()))
        .map(MontageId)
}

fn slot(node: Node<'_>, plan: &Plan) -> Option<SlotId> {
    plan.slot(node.text()?)
        .or_else(|| node.name_among("slot", Code::UnknownSlot, plan.slot_names()).map(SlotId))
}

fn section(node: Node<'_>, plan: &Plan, montage: MontageId) -> Option<SectionId> {
    let montage = &plan.montages()[montage.get()];
    let names = montage.sections().iter().map(|section| section.name.as_str());
    montage
        .section(node.text()?)
        .or_else(|| node.name_among("section", Code::UnknownSection, names).map(SectionId))
}

/// Seconds, or `{ seconds, kind, easing }`.
fn blend(node: Node<'_>) -> Option<Blend> {
    if !node.is_table() {
        return fade(node).map(Blend::fade);
    }
    let table = node.table(&["seconds", "kind", "easing"])?;
    let mut blend = Blend::fade(fade(table.require("seconds")?)?);
    blend.kind = table.read("kind", |kind| kind.choice(TransitionKind::NAMED)).unwrap_or(blend.kind);
    blend.easing = table.read("easing", |easing| easing.choice(Easing::NAMED)).unwrap_or(blend.easing);
    Some(blend)
}

fn named(table: &Table<'_>, plan: &Plan) -> Option<MontageId> {
    montage(table.require("name")?, plan)
}

fn play(node: Node<'_>, plan: &Plan) -> Option<Order> {
    let table =
        node.table(&["name", "slot", "rate", "section", "start", "blend_in", "blend_out", "paused"])?;
    let mut play = PlayMontage::new(named(&table, plan)?);
    play.slot = table.read("slot", |name| slot(name, plan));
    play.rate = table.read("rate", Node::number).unwrap_or(play.rate);
    play.section = table.read("section", |name| section(name, plan, play.montage));
    play.start = table.read("start", fade);
    (play.blend_in, play.blend_out) = (table.read("blend_in", blend), table.read("blend_out", blend));
    play.paused = table.read("paused", Node::boolean).unwrap_or(play.paused);
    Some(Order::Play(play))
}

fn stop(node: Node<'_>, plan: &Plan) -> Option<Order> {
    let table = node.table(&["name", "slot", "blend_out"])?;
    let which = match table.get("name").or(table.get("slot")).map(|_| table.one_of(&["name", "slot"])) {
        Some(given) if given?.key == "name" => montage(given?, plan)?.into(),
        Some(given) => slot(given?, plan)?.into(),
        None => Which::All,
    };
    Some(Order::Stop(which, table.read("blend_out", blend)))
}

fn change(node: Node<'_>, plan: &Plan) -> Option<Order> {
    let table = node.table(&["name", "from", "next", "rate", "jump", "position", "paused"])?;
    let montage = named(&table, plan)?;
    let link = table.get("from").or(table.get("next")).and_then(|_| {
        let (from, next) = (section(table.require("from")?, plan, montage), table.require("next")?);
        let to = if next.as_boolean() == Some(false) { None } else { Some(section(next, plan, montage)?) };
        Some((from?, to))
    });
    Some(Order::Change {
        montage,
        link,
        rate: table.read("rate", Node::number),
        jump: table.read("jump", |name| section(name, plan, montage)),
        position: table.read("position", fade),
        paused: table.read("paused", Node::boolean),
    })
}

fn warp(node: Node<'_>, plan: &Plan) -> Option<Order> {
    let table = node.table(&["name", "translation", "rotation"])?;
    let name = table.require("name")?;
    let warp = plan
        .warp(name.text()?)
        .or_else(|| name.name_among("warp window", Code::UnknownWarp, plan.warp_names()).map(WarpId));
    if let (None, Some(alone)) = (table.get("translation"), table.get("rotation")) {
        alone.report(Problem::error(Code::MissingKey, "`rotation` needs a `translation` beside it"));
    }
    let facing = table.read("rotation", rotation).unwrap_or_default();
    Some(Order::Warp(warp?, table.read("translation", vector).map(|place| Transform::rigid(place, facing))))
}

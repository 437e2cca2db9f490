//! Reading `[[expect]]`. What could never be judged is refused, so that no expectation holds by default.

use super::{Claim, Expectation, Planted};
use crate::scenario::hosting::vector;
use crate::scenario::timing::Timing;
use crate::text::{Node, Table};
use crate::{Code, Problem, find_bone};
use poseplan::{BoneIndex, Diagnostic, EventKind, LayerId, Plan, limits};
use std::ops::RangeInclusive;

const WHEN: [&str; 4] = ["frame", "time", "frames", "times"];
const CLAIMS: [&str; 5] = ["state", "event", "diagnostic", "position", "foot_slide"];
const KINDS: [EventKind; 6] = {
    use EventKind::*;
    [Point, StateBegin, StateEnd, Branch, BlendingOut, Ended]
};
/// The compiler's default tolerance for a clip.
const WITHIN: f64 = 0.1;

pub(in crate::scenario) fn read_all(entries: &[Node<'_>], plan: &Plan, timing: Timing) -> Vec<Expectation> {
    let mut all = Vec::new();
    for table in entries.iter().filter_map(|entry| entry.table(&[&["name"][..], &WHEN, &CLAIMS].concat())) {
        let (title, frames) = (table.read("name", Node::text), frames(&table, timing));
        let nodes: Vec<_> =
            CLAIMS.iter().filter_map(|key| table.get(key)).flat_map(Node::one_or_more).collect();
        if CLAIMS.iter().all(|key| table.get(key).is_none()) {
            table.one_of(&CLAIMS);
        } else if nodes.is_empty() {
            table.node.report(Problem::error(Code::InvalidValue, "this expects nothing"));
        }
        for &node in &nodes {
            let Some(((claim, subject), frames)) = claim(node, plan).zip(frames.clone()) else { continue };
            let name = match (title, frames.clone().into_inner()) {
                (Some(title), _) if nodes.len() == 1 => title.to_owned(),
                (Some(title), _) => format!("{title}, {} `{subject}`", node.key),
                (None, (first, last)) if first == last => {
                    format!("{} `{subject}` at frame {first}", node.key)
                }
                (None, (first, last)) => format!("{} `{subject}` in frames {first} to {last}", node.key),
            };
            all.push(Expectation { name, place: node.place(), frames, claim });
        }
    }
    all
}

fn frames(entry: &Table<'_>, timing: Timing) -> Option<RangeInclusive<usize>> {
    let count = timing.frames?;
    let is_timed = WHEN.iter().any(|key| entry.get(key).is_some());
    let node = if is_timed { entry.one_of(&WHEN)? } else { entry.node };
    let [first, last] = match node.key {
        "frame" | "time" => [timing.frame_at(node)?; 2],
        "frames" => node.array(|end| timing.frame_at(end))?,
        "times" => {
            node.array(Some).and_then(|[from, to]| Some([timing.frame_at(from)?, timing.frame_until(to)?]))?
        }
        _ => [0, count.saturating_sub(1)],
    };
    if first > last {
        return node
            .refuse(Code::InvalidValue, format!("`{}` is `[first, last]`, with a frame between", node.key));
    }
    if last >= count {
        let cause = format!("frame {last} never comes: the scenario's {count} frames count from 0");
        return node.refuse(Code::InvalidValue, cause);
    }
    Some(first..=last)
}

/// With the name of what it is about.
fn claim<'a>(node: Node<'a>, plan: &Plan) -> Option<(Claim, &'a str)> {
    let keys: &[&str] = match node.key {
        "state" => &["name", "layer", "ever"],
        "event" => &["name", "kind", "count"],
        "diagnostic" => &["code", "count"],
        "position" => &["bone", "at", "within", "space"],
        _ => &["bone", "max", "contact", "below"],
    };
    let is_short = keys[0] != "bone" && !node.is_table();
    let table = if is_short { None } else { Some(node.table(keys)?) };
    let subject = table.as_ref().map_or(Some(node), |table| table.require(keys[0]))?;
    let (name, get) = (subject.text()?, |key| table.as_ref()?.get(key));
    let count = || get("count").map_or(Some(1..=usize::MAX), count);
    let claim = match node.key {
        "state" => {
            let layers: Vec<&str> = plan.layer_names().collect();
            let layer = get("layer").and_then(|it| it.name_among("layer", Code::UnknownLayer, &layers));
            subject.name_among("state", Code::UnknownState, &plan.state_names().collect::<Vec<_>>())?;
            let is_once_enough = get("ever").and_then(Node::boolean).unwrap_or(false);
            Claim::State { name: name.to_owned(), layer: layer.map(LayerId), is_once_enough }
        }
        "event" => {
            // Only a warning, since a late clip brings events of its own.
            if plan.event_names().all(|known| known != name) {
                let cause = format!("none of the plan's clips, states or montages has an event `{name}`");
                subject
                    .report(Problem::warning(Code::InvalidValue, cause).suggesting(name, plan.event_names()));
            }
            let kind = get("kind").and_then(|it| it.choice(&KINDS.map(|kind| (kind.name(), kind.name()))));
            Claim::Event { name: name.to_owned(), kind, count: count()? }
        }
        "diagnostic" => {
            subject.name_among("diagnostic", Code::InvalidValue, Diagnostic::CODES)?;
            Claim::Diagnostic { code: name.to_owned(), count: count()? }
        }
        key => {
            match subject.check(find_bone(&plan.contract().skeleton, name)).map(|bone| plan.posed_bone(bone))
            {
                Some(None) => Claim::Unposed,
                bone if key == "position" => position(table.as_ref()?, bone.flatten())?,
                bone => foot_slide(table.as_ref()?, bone.flatten(), plan)?,
            }
        }
    };
    Some((claim, name))
}

fn position(table: &Table<'_>, bone: Option<BoneIndex>) -> Option<Claim> {
    let space = table.read("space", |it| it.choice(&[("component", false), ("world", true)]));
    Some(Claim::Position {
        within: table.read("within", distance).unwrap_or(WITHIN),
        is_in_world: space.unwrap_or(false),
        at: vector(table.require("at")?)?.into(),
        bone: bone?,
    })
}

fn foot_slide(table: &Table<'_>, bone: Option<BoneIndex>, plan: &Plan) -> Option<Claim> {
    let (most, rule) = (table.require("max").and_then(distance), table.one_of(&["contact", "below"])?);
    let planted = match rule.key {
        "contact" => Planted::ByCurve(rule.name_among("curve", Code::UnknownCurve, plan.curves())?.into()),
        _ => Planted::Below(distance(rule)?),
    };
    Some(Claim::FootSlide { bone: bone?, planted, most: most? })
}

fn distance(node: Node<'_>) -> Option<f64> {
    node.number_in(0.0..=f64::from(limits::MAGNITUDE))
}

/// A number, or `[least, most]`.
fn count(node: Node<'_>) -> Option<RangeInclusive<usize>> {
    let whole = |node: Node<'_>| node.count(0..=u32::MAX as usize);
    match if node.is_array() { node.array(whole)? } else { [whole(node)?; 2] } {
        [least, most] if least > most => node.refuse(Code::InvalidValue, "`count` is `[least, most]`"),
        [least, most] => Some(least..=most),
    }
}

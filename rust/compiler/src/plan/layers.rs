//! `[[layers]]`, and the `[fallback]` beneath them.

use super::scope::{Scope, unique_name};
use crate::text::{Node, Table};
use crate::{Code, Problem};
use poseplan::def::{FallbackDef, LayerDef, Number, OnMismatch, SourceDef, Stage};
use poseplan::limits;

pub(crate) const KEYS: &[&str] =
    &["name", "stage", "priority", "weight", "mask", "events", "on_mismatch", "source"];
/// Two montages blending over two that are blending out.
const SLOT_CLIPS: usize = 4;
pub(crate) const STAGES: &[(&str, Stage)] = &[("override", Stage::Override), ("additive", Stage::Additive)];

pub(super) fn read_all<'a>(nodes: &[Node<'a>], scope: &Scope<'a>) -> Vec<LayerDef> {
    let mut names = Vec::new();
    nodes.iter().filter_map(|&node| layer(node, scope, &mut names)).collect()
}

fn layer<'a>(node: Node<'a>, scope: &Scope<'a>, names: &mut Vec<&'a str>) -> Option<LayerDef> {
    let table = node.table(KEYS)?;
    let name = table.require("name").and_then(|name| unique_name(name, "layer", names));
    let stage = table.get("stage").map_or(Some(Stage::Override), |stage| stage.choice(STAGES));
    let on_mismatch =
        table.get("on_mismatch").map_or(Some(OnMismatch::Refuse), |node| on_mismatch(node, scope, stage));
    let priority = table.read("priority", Node::priority).unwrap_or(0);
    let weight = table.read("weight", |weight| scope.number(weight)).unwrap_or(Number::Constant(1.0));
    let mask = table.read("mask", |mask| scope.mask(mask));
    let events = table.read("events", Node::boolean).unwrap_or(true);
    let source = source(table.require("source")?, scope, stage.zip(on_mismatch))?;
    Some(LayerDef {
        name: name?,
        stage: stage?,
        priority,
        weight,
        mask,
        events,
        on_mismatch: on_mismatch?,
        source,
    })
}

fn source<'a>(node: Node<'a>, scope: &Scope<'a>, rules: Option<(Stage, OnMismatch)>) -> Option<SourceDef> {
    const PLAIN_KEYS: &[&str] = &["clip", "rate", "start", "tracks", "slot", "max", "input"];
    let keys: Vec<&str> =
        if node.is_table() { node.entries()?.iter().map(|entry| entry.key).collect() } else { Vec::new() };
    // Only a graph can play another.
    let is_plain = keys.iter().all(|key| PLAIN_KEYS.contains(key));
    let is_slot_of_graphs = keys.contains(&"slot") && scope.injects_sources;
    if node.as_text().is_some() || !(keys.contains(&"tracks") || (is_plain && !is_slot_of_graphs)) {
        return scope.origins.value(node).map(SourceDef::Graph);
    }
    let table = node.table(PLAIN_KEYS)?;
    let rate = table.read("rate", |rate| scope.number(rate)).unwrap_or(Number::Constant(1.0));
    let start = table.read("start", |start| scope.number(start));
    let kind = table.one_of(&["clip", "tracks", "slot", "input"])?;
    report_strays(&table, kind.key);
    let room = |node: Node<'_>| node.count(1..=limits::TRACKS_PER_LAYER);
    match (kind.key, rules.map(|(stage, _)| stage)) {
        ("tracks", _) => return room(kind).map(|max| SourceDef::Tracks { max }),
        ("slot", Some(Stage::Additive)) => {
            let message =
                "a slot's layer is an override layer; its additive clips go to their stage by themselves";
            return kind.refuse(Code::AdditiveMismatch, message);
        }
        ("input", Some(Stage::Additive)) => {
            return kind.refuse(Code::AdditiveMismatch, "the input pose is not additive, and this layer is");
        }
        ("slot", _) => {
            let max = table.read("max", room).unwrap_or(SLOT_CLIPS);
            return match kind.text()? {
                "" => kind.refuse(Code::InvalidValue, "a slot needs a name, such as `DefaultSlot`"),
                name => Some(SourceDef::Slot { name: name.to_owned(), max }),
            };
        }
        ("input", _) if kind.boolean()? => return Some(SourceDef::Input),
        ("input", _) => return kind.refuse(Code::InvalidValue, "`input` can only be `true`"),
        _ => {}
    }
    let (clip, clip_stage) = scope.clip(kind)?;
    if let Some((_, on_mismatch)) = rules.filter(|(stage, _)| *stage != clip_stage) {
        let cause = mismatch_cause(kind, clip_stage, "this layer");
        kind.report(match on_mismatch {
            OnMismatch::Refuse => Problem::error(Code::AdditiveMismatch, cause),
            OnMismatch::Substitute(_) => {
                Problem::warning(Code::AdditiveMismatch, format!("{cause}, so the substitute plays"))
            }
            OnMismatch::Demote => {
                Problem::warning(Code::AdditiveMismatch, format!("{cause}, so it plays in its own stage"))
            }
        });
    }
    Some(SourceDef::Clip { clip, rate, start })
}

/// Keys that go with another kind of source.
fn report_strays(source: &Table<'_>, kind: &str) {
    for (key, owner) in [("rate", "clip"), ("start", "clip"), ("max", "slot")] {
        let Some(stray) = source.get(key).filter(|_| kind != owner) else { continue };
        let message = match (kind, owner) {
            ("tracks", "clip") => format!("each track has its own `{key}`, given when it is played"),
            _ => format!("`{key}` goes with `{owner}`, not `{kind}`"),
        };
        stray.report_at_key(Problem::error(Code::UnknownKey, message));
    }
}

fn mismatch_cause(clip: Node<'_>, clip_stage: Stage, user: &str) -> String {
    let name = clip.as_text().unwrap_or_default();
    match clip_stage {
        Stage::Additive => format!("clip `{name}` is additive, and {user} is not"),
        Stage::Override => format!("clip `{name}` is not additive, and {user} is"),
    }
}

fn on_mismatch(node: Node<'_>, scope: &Scope<'_>, stage: Option<Stage>) -> Option<OnMismatch> {
    if node.as_text() == Some("substitute") {
        return node.refuse(
            Code::InvalidValue,
            "say which clip to substitute: `on_mismatch = { substitute = \"clip\" }`",
        );
    }
    if !node.is_table() {
        return node.choice(&[("refuse", OnMismatch::Refuse), ("demote", OnMismatch::Demote)]);
    }
    let substitute = node.table(&["substitute"])?.require("substitute")?;
    let (clip, clip_stage) = scope.clip(substitute)?;
    if clip_stage != stage? {
        return substitute
            .refuse(Code::AdditiveMismatch, mismatch_cause(substitute, clip_stage, "this layer"));
    }
    Some(OnMismatch::Substitute(clip))
}

pub(super) fn fallback(node: Node<'_>, scope: &Scope<'_>, defaults: FallbackDef) -> Option<FallbackDef> {
    let table = node.table(&["hold", "fade", "then"])?;
    let then = table.get("then").filter(|then| then.as_text() != Some("reference")).and_then(|then| {
        match scope.clip(then)? {
            (clip, Stage::Override) => Some(clip),
            (_, stage) => then.refuse(Code::AdditiveMismatch, mismatch_cause(then, stage, "the fallback")),
        }
    });
    Some(FallbackDef {
        hold: table.read("hold", Node::seconds).unwrap_or(defaults.hold),
        fade: table.read("fade", Node::seconds).unwrap_or(defaults.fade),
        then,
    })
}

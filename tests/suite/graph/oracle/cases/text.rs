//! Graphs as plan text.

mod scene;

use super::VARIABLE;
use super::node::*;
use crate::random::case::Constraint;
use crate::random::clips::CURVES;
use crate::random::setting::Number;
use poseplan_compiler::SourceDocument;
use std::fmt::Display;
use std::sync::Arc;

/// A key and its value, or nothing.
type Entry = Option<String>;

fn key(name: impl Display, value: impl Display) -> Entry {
    Some(format!("{name} = {value}"))
}

fn maybe(name: &str, value: Option<impl Display>) -> Entry {
    key(name, value?)
}

fn joined(entries: impl IntoIterator<Item = Entry>, by: &str) -> String {
    entries.into_iter().flatten().collect::<Vec<_>>().join(by)
}

fn table(entries: impl IntoIterator<Item = Entry>) -> String {
    format!("{{ {} }}", joined(entries, ", "))
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[\n{}]", joined(items.into_iter().map(Some), ",\n"))
}

fn quoted(prefix: &str, name: impl Display) -> String {
    format!("'{prefix}{name}'")
}

fn mask(name: &str, mask: Option<usize>) -> Entry {
    key(name, quoted("m", mask?))
}

fn reading(it: Reading) -> String {
    match it {
        Reading::Spring => "sprung".into(),
        Reading::Curve(curve) => format!("curve(\"{}\")", CURVES[curve]),
    }
}

fn condition(it: &Condition) -> String {
    match it {
        Condition::Above(param, least) => format!("n{param} > {least}"),
        Condition::ReadingAbove(it, least) => format!("{} > {least}", reading(*it)),
        Condition::Stance(stance) => format!("stance == k{stance}"),
        Condition::StateTimeAbove(seconds) => format!("state_time > {seconds}"),
        Condition::TimeLeftBelow(seconds) => format!("time_left < {seconds}"),
        Condition::Not(inner) => format!("not ({})", condition(inner)),
        Condition::And(both) => format!("({}) and ({})", condition(&both[0]), condition(&both[1])),
    }
}

fn when(it: &Condition) -> Entry {
    key("when", quoted("", condition(it)))
}

fn transition(it: Option<&Transition>) -> Entry {
    let Transition { seconds, kind, easing, profile } = it?;
    let [kind, easing] = [("kind", kind), ("easing", easing)].map(|(name, it)| key(name, quoted("", it)));
    key("transition", table([key("seconds", seconds), kind, easing, mask("profile", *profile)]))
}

fn constraint(it: &Constraint, weight: Option<&Number>) -> Entry {
    let weight = maybe("weight", weight);
    match it {
        Constraint::Ik { tip, target, pole } => {
            let own =
                [key("tip", quoted("b", tip)), key("target", target), maybe("pole", pole.as_ref()), weight];
            key("two_bone_ik", table(own))
        }
        Constraint::Write(write) => {
            let own = [
                key("bone", quoted("b", write.bone)),
                maybe("space", write.is_component.then_some("'component'")),
                maybe("mode", write.is_added.then_some("'add'")),
                maybe("translation", write.translation.as_ref()),
                maybe("rotation", write.rotation.as_ref()),
                maybe("scale", write.scale.as_ref()),
                weight,
            ];
            key("write_bone", table(own))
        }
    }
}

fn axis(name: &str, axis: &Axis) -> Entry {
    let ends = axis.ends.and_then(|ends| key(ends, format!("{AXIS_ENDS:?}")));
    key(name, table([key("value", &axis.value), maybe("smoothing", axis.smoothing), ends]))
}

/// The plan's files, with the top one last.
struct Files {
    params: String,
    texts: Vec<String>,
    rig: Arc<SourceDocument>,
}

impl Files {
    fn node(&mut self, node: &Node) -> String {
        let (mut base, mut traits) = (node, Vec::new());
        while let Node::Stacked(beneath, top) = base {
            traits.insert(0, self.additive_trait(top));
            base = beneath;
        }
        let more = traits.split_off(traits.len().min(1)).into_iter().map(|top| table([top]));
        let more = maybe("traits", (more.len() > 0).then(|| list(more)));
        table([self.base(base)].into_iter().chain(traits).chain([more]))
    }

    fn base(&mut self, node: &Node) -> Entry {
        match node {
            Node::Clip { clip, rate, start } => Some(joined(
                [key("clip", quoted("c", clip)), key("rate", rate), maybe("start", start.as_ref())],
                ", ",
            )),
            Node::Evaluator { clip, time } => Some(format!("clip = 'c{clip}', time = {time}")),
            Node::Still(Still::Snapshot) => key("snapshot", "'fallen'"),
            Node::Still(still) => key(format!("{still:?}").to_lowercase(), true),
            Node::Blend { sources, weight } => {
                let [from, to] = sources.each_ref().map(|source| self.node(source));
                let weight = match weight {
                    Weight::Given(number) => number.to_string(),
                    Weight::Follows(it) => format!("'clamp(0.4 + {} / 4, 0.1, 0.9)'", reading(*it)),
                };
                key("blend", table([key("from", from), key("to", to), key("weight", weight)]))
            }
            Node::Switch(switch) => self.switch(switch),
            Node::Space(space) => {
                key("blend_space", table([self.space(space), key("sync", space.is_synced)]))
            }
            Node::Difference { of_and_base, kind } => {
                let [of, base] = of_and_base.each_ref().map(|source| self.node(source));
                let space = quoted("", format!("{kind:?}").to_lowercase());
                key("difference", table([key("of", of), key("base", base), key("space", space)]))
            }
            Node::Plan(plan) if plan.layers.len() == 2 => key("plan", table(self.plan(plan))),
            Node::Plan(plan) => key("plan", self.file(plan)),
            Node::Stacked(..) => unreachable!("it is not a base"),
        }
    }

    fn additive_trait(&mut self, top: &Trait) -> Entry {
        match top {
            Trait::Add { source, weight, mask: own_mask, is_aim_offset, .. } => {
                let (name, source) = match source {
                    Node::Space(space) if *is_aim_offset => ("aim_offset", self.space(space)),
                    _ => ("add", key("source", self.node(source))),
                };
                key(name, table([source, key("weight", weight), mask("mask", *own_mask)]))
            }
            Trait::TimeScale(factor) => key("time_scale", factor),
            Trait::MaxLod(lod) => key("max_lod", lod),
            Trait::Sync(None) => key("sync", false),
            Trait::Sync(Some((group, role))) => {
                key("sync", table([key("group", quoted("g", group)), key("role", quoted("", role.name()))]))
            }
            Trait::Mirror(it) => key("mirror", table([key("table", "'across'"), when(it)])),
            Trait::Constraint(weight, it) => constraint(it, Some(weight)),
        }
    }

    /// The samples are written out of order.
    fn space(&mut self, space: &Space) -> Entry {
        let sample = |(at, source): &([f64; 2], Node)| {
            let at = if space.axes.len() == 1 { format!("{:?}", at[0]) } else { format!("{at:?}") };
            table([key("at", at), key("source", self.node(source))])
        };
        let samples = key("samples", list(space.samples.iter().rev().map(sample)));
        Some(joined(
            ["x", "y"].iter().zip(&space.axes).map(|(name, it)| axis(name, it)).chain([samples]),
            ", ",
        ))
    }

    fn switch(&mut self, switch: &Switch) -> Entry {
        let source = |source: &Node| match (&switch.choice, source) {
            (Choice::Linked, Node::Plan(plan)) => self.file(plan),
            _ => self.node(source),
        };
        let sources: Vec<String> = switch.sources.iter().map(source).collect();
        let named =
            |names: &[&str]| table(names.iter().zip(&sources).map(|(name, source)| key(name, source)));
        let select = |by: String, cases: String| ("select", vec![key("by", by), key("cases", cases)]);
        let (name, mut own) = match &switch.choice {
            Choice::Bool(by) => select(quoted("", condition(by)), named(&["false", "true"])),
            Choice::Position(by) => select(by.to_string(), list(sources.clone())),
            Choice::Stance if sources.len() == 2 => select("'stance'".into(), named(&["k0", "else"])),
            Choice::Stance => select("'stance'".into(), named(&["k0", "k1", "k2"])),
            Choice::Linked => {
                ("linked", vec![key("name", "'link'"), key("plans", named(&["k0", "k1", "k2"]))])
            }
            Choice::Chooser(rows) => {
                let row = |((it, own), source): (&(_, Option<_>), _)| {
                    table([when(it), transition(own.as_ref()), key("source", source)])
                };
                ("chooser", vec![key("rows", list(rows.iter().zip(&sources).map(row)))])
            }
            Choice::Stack(push) => ("stack", vec![key("push", push), key("source", &sources[0])]),
            Choice::Machine(it) => ("machine", machine(it, &sources)),
        };
        own.extend([transition(Some(&switch.transition)), key("max", switch.max)]);
        key(name, table(own))
    }

    fn layers(&mut self, layers: &[Layer]) -> Entry {
        let layer = |(index, layer): (usize, &Layer)| {
            table([
                key("name", quoted("l", index)),
                maybe("stage", (layer.kind != Kind::Pose).then_some("'additive'")),
                key("priority", layer.priority),
                key("weight", &layer.weight),
                mask("mask", layer.mask),
                key("events", layer.has_events),
                key("source", self.node(&layer.source)),
            ])
        };
        key("layers", list(layers.iter().enumerate().map(layer)))
    }

    fn plan(&mut self, plan: &SubPlan) -> [Entry; 2] {
        let one = |(index, (weight, it)): (usize, &(Number, Constraint))| {
            table([
                key("name", quoted("k", index)),
                key("weight", weight),
                maybe("max_lod", plan.max_lods[index]),
                constraint(it, None),
            ])
        };
        [self.layers(&plan.layers), key("constraints", list(plan.constraints.iter().enumerate().map(one)))]
    }

    fn file(&mut self, plan: &SubPlan) -> String {
        let text = joined(self.plan(plan), "\n");
        self.texts.push(format!("{text}\n{}", self.params));
        format!("'{}.plan.toml'", self.texts.len() - 1)
    }
}

fn machine(machine: &Machine, sources: &[String]) -> Vec<Entry> {
    let state = |(index, source): (usize, &String)| {
        let assignments = ["on_entry", "on_update", "on_exit"].into_iter().zip(&machine.assignments[index]);
        let assignments = assignments.map(|(name, value)| {
            key(name, table([key("sprung", value.as_ref()?), key(format!("n{VARIABLE}"), value.as_ref()?)]))
        });
        let events = [key("entry_event", quoted("enter", index)), key("exit_event", quoted("exit", index))];
        key(format!("s{index}"), table(assignments.chain(events).chain([key("source", source)])))
    };
    let conduit = key(format!("s{}", sources.len()), "{ conduit = true }").filter(|_| machine.has_conduit);
    let rule = |rule: &Rule| {
        let from = match rule.from {
            Leaves::State(state) => quoted("s", state),
            Leaves::Alias => "'pair'".into(),
            Leaves::Any => "'*'".into(),
        };
        let (at_end, own) =
            (maybe("at_end", rule.at_end.then_some(true)), transition(rule.transition.as_ref()));
        table([
            key("from", from),
            key("to", quoted("s", rule.to)),
            rule.when.as_ref().and_then(when),
            at_end,
            own,
        ])
    };
    vec![
        key("initial", quoted("s", machine.initial)),
        key("aliases", "{ pair = ['s0', 's1'] }"),
        key("max_transitions", machine.max_transitions),
        key("transitions", list(machine.rules.iter().map(rule))),
        key("states", table(sources.iter().enumerate().map(state).chain([conduit]))),
    ]
}

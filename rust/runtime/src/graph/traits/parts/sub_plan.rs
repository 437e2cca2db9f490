//! `plan`: layers budgeted among themselves, then their additives and constraints. The compiler makes it from a file.

use crate::MaskId;
use crate::def::AdditiveSpace;
use crate::graph::{
    Builder, Constraint, Evaluate, Fills, Hierarchy, NodeId, Number, Preamble, Query, Setting, Table,
    Timeline, Trait, Update,
};
use crate::limits;
use std::cmp::Reverse;

const LAYER_KEYS: &[&str] =
    &["name", "stage", "priority", "weight", "mask", "events", "on_mismatch", "source"];

/// Its state is each constraint's values, then for each layer whether it is asleep.
#[derive(Debug)]
struct SubPlan {
    name: String,
    preamble: Preamble,
    /// Overrides by falling priority, then additives, each in the order of the text.
    layers: Vec<Layer>,
    constraints: Vec<Constraint>,
    values_bytes: usize,
}

#[derive(Debug)]
struct Layer {
    name: String,
    source: NodeId,
    additive: Option<AdditiveSpace>,
    priority: i32,
    weight: Number,
    mask: Option<MaskId>,
    events: bool,
}

pub(super) fn build(own: Setting<'_>, _: &Table<'_>, builder: &mut Builder<'_>) -> Option<Box<dyn Trait>> {
    if !own.is_table() {
        return own.mismatch("a path that ends in `.toml`, or `{ layers, constraints }`");
    }
    if builder.is_additive() {
        return own.refuse("AdditiveMismatch", "a sub-plan is not additive, and this source is");
    }
    let table = own.table(&["name", "initially", "assign", "layers", "constraints"])?;
    let name = table.read("name", Setting::text).unwrap_or_default();
    let preamble =
        builder.in_scope(name, |builder| Preamble::read(Preamble::KEYS.map(|key| table.get(key)), builder));
    let mut layers = builder.in_scope(name, |builder| {
        each(table.get("layers"), limits::LAYERS, |item, names| layer(item, names, builder))
    });
    let constraints = builder.in_scope(name, |builder| {
        each(table.get("constraints"), limits::CONSTRAINTS, |item, names| {
            constraint(item, (names, !name.is_empty()), builder)
        })
    });
    layers
        .as_mut()?
        .sort_by_key(|it| it.additive.map_or((false, Reverse(it.priority)), |_| (true, Reverse(0))));
    let constraints: Vec<_> = constraints?.into_iter().flatten().collect();
    if constraints.iter().filter(|it| builder.graph.tasks[it.task.get()].has_history()).count() > 1 {
        return own.refuse("LimitExceeded", "a sub-plan's `[[constraints]]` can have one `foot_placement`");
    }
    let values_bytes = constraints.iter().map(Constraint::state_bytes).sum();
    Some(Box::new(SubPlan { name: name.to_owned(), preamble, layers: layers?, constraints, values_bytes }))
}

/// The compiler turns every `linked` that has `plans` into a `select`.
pub(super) fn unexpanded_link(
    own: Setting<'_>,
    _: &Table<'_>,
    _: &mut Builder<'_>,
) -> Option<Box<dyn Trait>> {
    own.table(&["name", "plans", "transition", "max"])?.require("plans")?.mismatch("a table of paths")
}

/// Each is read even after one fails.
fn each<'s, T>(
    list: Option<Setting<'s>>,
    limit: usize,
    mut read: impl FnMut(Setting<'s>, &mut Vec<&'s str>) -> Option<T>,
) -> Option<Vec<T>> {
    let (items, mut names) = (list.map_or(Some(Vec::new()), Setting::items)?, Vec::new());
    if let Some(excess) = items.get(limit) {
        return excess.refuse("LimitExceeded", format!("there are over {limit} {}", excess.key));
    }
    items.into_iter().map(|item| read(item, &mut names)).collect::<Vec<_>>().into_iter().collect()
}

fn unique_name<'s>(table: &Table<'s>, taken: &mut Vec<&'s str>) -> Option<&'s str> {
    let setting = table.require("name")?;
    let name = setting.text()?;
    if taken.contains(&name) {
        return setting.refuse("DuplicateName", format!("another one here is already called `{name}`"));
    }
    taken.push(name);
    Some(name)
}

fn only_at_the_top<T>(setting: Setting<'_>) -> Option<T> {
    let cause = format!(
        "`{}` cannot be in a sub-plan, since the game addresses it; put it in the top plan",
        setting.key
    );
    setting.refuse("InvalidValue", cause)
}

fn layer<'s>(item: Setting<'s>, names: &mut Vec<&'s str>, builder: &mut Builder<'_>) -> Option<Layer> {
    let table = item.table(LAYER_KEYS)?;
    let name = unique_name(&table, names);
    let priority = table.read("priority", |it| it.whole(i32::MIN..=i32::MAX)).unwrap_or(0);
    let weight = table.read("weight", |it| builder.number(it)).unwrap_or(Number::Constant(1.0));
    let mask = table.read("mask", |mask| builder.mask(mask));
    let events = table.read("events", Setting::flag).unwrap_or(true);
    let stages = [("override", false), ("additive", true)];
    let is_additive = table.get("stage").map_or(Some(false), |stage| stage.choice(&stages));
    let source = table.require("source")?;
    let keys = if source.is_table() { source.entries()? } else { Vec::new() };
    if let Some(site) = keys.into_iter().find(|entry| entry.key == "tracks") {
        return only_at_the_top(site);
    }
    let (source, additive) = match is_additive? {
        true => builder.additive_source(source).map(|(node, space)| (node, Some(space)))?,
        false => (builder.source(source)?, None),
    };
    Some(Layer { name: name?.to_owned(), source, additive, priority, weight, mask, events })
}

/// The compiler has given one that is `last` to the top plan.
fn constraint<'s>(
    item: Setting<'s>,
    (names, is_file): (&mut Vec<&'s str>, bool),
    builder: &mut Builder<'_>,
) -> Option<Option<Constraint>> {
    let kinds = crate::graph::constraint_names().chain(["scripted"]);
    let table =
        item.table(&kinds.clone().chain(["name", "weight", "max_lod", "last"]).collect::<Vec<_>>())?;
    let name = unique_name(&table, names);
    if let Some(last) = table.get("last").filter(|last| last.flag() == Some(true)) {
        return if is_file {
            Some(None)
        } else {
            last.refuse("InvalidValue", "only a plan file's constraint can be `last`")
        };
    }
    let constraint = match kinds.filter_map(|kind| table.get(kind)).collect::<Vec<_>>()[..] {
        [.., scripted] if scripted.key == "scripted" => only_at_the_top(scripted),
        [own] => Constraint::read(own, table.get("weight"), builder),
        [own, extra, ..] => {
            extra.refuse("InvalidValue", format!("give `{}` or `{}`, not both", own.key, extra.key))
        }
        [] if table.has_unknown_keys => None,
        [] => item.refuse("MissingKey", "`two_bone_ik`, or another constraint, is missing"),
    };
    let max_lod = table.read("max_lod", Setting::lod);
    let (name, constraint) = name.zip(constraint)?;
    name.clone_into(&mut builder.graph.captions.last_mut()?.name);
    Some(Some(constraint.up_to(max_lod)))
}

impl Trait for SubPlan {
    fn fills(&self) -> Fills {
        let is_whole = |layer: &&Layer| {
            layer.additive.is_none()
                && layer.mask.is_none()
                && matches!(layer.weight, Number::Constant(1.0..))
        };
        Fills::IfAnyOf(self.layers.iter().filter(is_whole).map(|layer| layer.source).collect())
    }

    fn state_bytes(&self) -> usize {
        self.values_bytes + self.layers.len()
    }

    fn hierarchy(&self) -> Hierarchy {
        Hierarchy::of(self.layers.iter().map(|layer| layer.source))
    }

    fn on_relevant(&self, _: &mut [u8], update: &mut Update<'_>) {
        update.assign(&self.preamble.initially);
    }

    fn update(&self, state: &mut [u8], update: &mut Update<'_>) {
        update.assign(&self.preamble.always);
        let (mut values, are_asleep) = state.split_at_mut(self.values_bytes);
        for (index, (layer, is_asleep)) in self.layers.iter().zip(are_asleep).enumerate() {
            let weight = update.number(&layer.weight);
            let was_asleep = std::mem::replace(is_asleep, (weight <= 0.0).into()) != 0;
            if weight > 0.0 {
                let visit = update.visit(index).weight(weight).mask(layer.mask).heard(layer.events);
                // As in the top plan, a layer shows its start on the frame that it wakes.
                visit.branch.flow.is_waking |= was_asleep;
                match layer.additive {
                    Some(space) => visit.added(space),
                    None => visit.priority(layer.priority),
                };
            }
        }
        for constraint in &self.constraints {
            constraint.note(values.split_off_mut(..constraint.state_bytes()).unwrap_or_default(), update);
        }
    }

    fn evaluate(&self, mut state: &[u8], evaluate: &mut Evaluate<'_>) {
        for constraint in &self.constraints {
            constraint.evaluate(state.split_off(..constraint.state_bytes()).unwrap_or_default(), evaluate);
        }
    }

    /// That of the awake layer of highest priority that has one, and no mask if there is such a layer.
    fn timeline(&self, _: &[u8], query: &mut Query<'_>) -> Option<Timeline> {
        let first = |is_masked: bool| {
            let counts = |layer: &Layer| {
                layer.additive.is_none()
                    && layer.mask.is_some() == is_masked
                    && query.number(&layer.weight) > 0.0
            };
            self.layers
                .iter()
                .enumerate()
                .filter(|(_, layer)| counts(layer))
                .find_map(|(at, _)| query.child(at, 0))
        };
        first(false).or_else(|| first(true))
    }

    fn describe(&self, state: &[u8], _: &mut Query<'_>) -> String {
        let awake =
            self.layers.iter().zip(&state[self.values_bytes..]).filter(|(_, is_asleep)| **is_asleep == 0);
        let names: Vec<&str> = awake.map(|(layer, _)| layer.name.as_str()).collect();
        format!("{} ({})", self.name, names.join(", ")).trim_start().to_owned()
    }
}

//! `select`: one of several sources, by a condition, a whole number or an enum.

use super::all;
use super::playbacks::Playbacks;
use crate::expression::Type;
use crate::graph::{
    Builder, Evaluate, Fault, Fills, Hierarchy, NodeId, Number, Query, Setting, Table, Timeline, Trait,
    Update,
};

const ELSE: &str = "else";

#[derive(Debug)]
struct Select {
    by: Number,
    /// Sorted values, each with its case. With none, a value is a position.
    values: Vec<(i32, usize)>,
    otherwise: usize,
    names: Vec<String>,
    playbacks: Playbacks,
}

pub(super) fn build(own: Setting<'_>, _: &Table<'_>, builder: &mut Builder<'_>) -> Option<Box<dyn Trait>> {
    let table = own.table(&["by", "cases", "transition", "max"])?;
    let by = table.require("by").and_then(|by| builder.expression(by));
    let cases = table.require("cases")?;
    let listed = if cases.is_list() { cases.items() } else { cases.entries() }?;
    let sources = all(listed.iter().map(|&case| builder.source(case)));
    let (by, kind) = by?;
    if listed.is_empty() {
        return cases.refuse("InvalidValue", "`cases` needs at least one source");
    }
    let known = match kind {
        Type::Bool => vec!["false".to_owned(), "true".to_owned()],
        _ => builder.names.choices(kind).to_vec(),
    };
    if cases.is_list() {
        if !known.is_empty() && known.len() != listed.len() {
            let message = format!("`cases` must have one source for each of {}", known.join(", "));
            return cases.refuse("InvalidValue", message);
        }
        let name = |case: usize| known.get(case).cloned().unwrap_or_else(|| case.to_string());
        return Some(among(by, (0..).map(name).zip(sources?).collect(), &table, builder));
    }
    let (values, otherwise) = (kind != Type::Unknown).then(|| values(cases, &listed, &known))??;
    let names = listed.iter().map(|case| case.key.to_owned()).collect();
    let playbacks = Playbacks::read(&table, sources?, [], builder);
    Some(Box::new(Select { by, values, otherwise, names, playbacks }))
}

/// Selects by position among named sources, of which there is at least one. It reads `transition` and `max`.
pub(in crate::graph::traits) fn among(
    by: Number,
    cases: Vec<(String, NodeId)>,
    table: &Table<'_>,
    builder: &mut Builder<'_>,
) -> Box<dyn Trait> {
    let (names, sources) = cases.into_iter().unzip();
    let playbacks = Playbacks::read(table, sources, [], builder);
    Box::new(Select { by, values: Vec::new(), otherwise: 0, names, playbacks })
}

/// What each key stands for, and the case for any other value. With no `known` names, keys are whole numbers.
fn values(
    cases: Setting<'_>,
    listed: &[Setting<'_>],
    known: &[String],
) -> Option<(Vec<(i32, usize)>, usize)> {
    let value = |(case, setting): (usize, &Setting<'_>)| {
        let key = setting.key;
        let (value, expected) = if known.is_empty() {
            (key.parse().ok().filter(|value: &i32| value.to_string() == key), "a whole number".to_owned())
        } else {
            (known.iter().position(|name| name == key).map(|at| at as i32), known.join(", "))
        };
        if value.is_none() {
            let message = format!("`by` is never `{key}`; a case is {expected}, or `{ELSE}`");
            setting.report_at_key(Fault::new("UnknownKey", message).suggesting(key, known));
        }
        value.map(|value| (value, case))
    };
    let mut values = all(listed.iter().enumerate().filter(|(_, case)| case.key != ELSE).map(value))?;
    values.sort_unstable();
    if let Some(otherwise) = listed.iter().position(|case| case.key == ELSE) {
        return Some((values, otherwise));
    }
    let is_missing = |at: &usize| values.binary_search_by_key(&(*at as i32), |(value, _)| *value).is_err();
    match (0..known.len()).find(is_missing) {
        Some(at) => cases.refuse("MissingKey", format!("`cases` needs `{}`, or `{ELSE}`", known[at])),
        None if known.is_empty() => cases.refuse("MissingKey", format!("cases of a number need `{ELSE}`")),
        None => Some((values, 0)),
    }
}

impl Select {
    fn case(&self, by: f32) -> usize {
        let value = libm::roundf(by) as i32;
        if self.values.is_empty() {
            return (value.max(0) as usize).min(self.names.len() - 1);
        }
        let found = self.values.binary_search_by_key(&value, |(value, _)| *value);
        found.map_or(self.otherwise, |at| self.values[at].1)
    }
}

impl Trait for Select {
    fn fills(&self) -> Fills {
        Fills::IfEveryChildDoes
    }

    fn state_bytes(&self) -> usize {
        self.playbacks.state_bytes()
    }

    fn hierarchy(&self) -> Hierarchy {
        self.playbacks.hierarchy()
    }

    fn update(&self, state: &mut [u8], update: &mut Update<'_>) {
        self.playbacks.switch(state, self.case(update.number(&self.by)), None, update);
        Playbacks::play(state, update);
    }

    fn evaluate(&self, state: &[u8], evaluate: &mut Evaluate<'_>) {
        self.playbacks.evaluate(state, evaluate);
    }

    fn timeline(&self, state: &[u8], query: &mut Query<'_>) -> Option<Timeline> {
        Playbacks::timeline(state, query, || Some(self.case(query.number(&self.by))))
    }

    fn is_valid(&self, state: &[u8], plan: &crate::Plan) -> bool {
        self.playbacks.is_valid(state, plan)
    }

    fn describe(&self, state: &[u8], _: &mut Query<'_>) -> String {
        Playbacks::describe(state, |case| self.names[case].clone())
    }
}

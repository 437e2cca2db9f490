//! The node's settings.

use super::{MOST_STEER, MotionMatch, RATES, Row, take};
use crate::Ticks;
use crate::graph::traits::flow::all;
use crate::graph::traits::flow::playbacks::Playbacks;
use crate::graph::traits::flow::transition::Transition;
use crate::graph::{Builder, Fault, Number, Setting, Table, Trait};
use crate::matching::Spec;

const KEYS: &[&str] = &[
    "database",
    "tags",
    "interval",
    "stagger",
    "favour",
    "nearest_jump",
    "turn_rate",
    "rate",
    "steer",
    "transition",
    "max",
];
const ALWAYS: Number = Number::Constant(1.0);

pub(in crate::graph) fn build(
    own: Setting<'_>,
    _: &Table<'_>,
    builder: &mut Builder<'_>,
) -> Option<Box<dyn Trait>> {
    if builder.is_additive() {
        return own.refuse("AdditiveMismatch", "`motion_match` gives a pose, and this source is additive");
    }
    let table = own.table(KEYS)?;
    let rows = table.require("database").and_then(|database| rows(database, builder));
    let named = table.read("tags", Setting::entries).unwrap_or_default();
    let tags = all(named.iter().map(|&tag| builder.condition(tag)));
    let mut setting = |key, most| {
        table.read(key, |it| match it.as_number() {
            Some(_) => it.fixed_in(0.0..=most).map(Number::Constant),
            None => builder.number(it),
        })
    };
    let (stagger, favour) = (setting("stagger", 1.0), setting("favour", 1e6));
    let (turn_rate, steer) = (setting("turn_rate", 1e6), setting("steer", MOST_STEER));
    let seconds = |key, default| table.read(key, Setting::seconds).unwrap_or(Ticks::from_seconds(default));
    let (interval, nearest_jump) = (seconds("interval", 0.1), seconds("nearest_jump", 0.3));
    let rates = table.read("rate", |rate| match rate.array(|bound| bound.fixed_in(RATES))? {
        [least, most] if least > most => rate.refuse("InvalidValue", "`rate` must have its least first"),
        rates => Some(rates),
    });

    let (mut rows, mut children) = (rows?, Vec::new());
    for index in 0..rows.len() {
        let (earlier, [row, ..]) = rows.split_at_mut(index) else { continue };
        let known = &builder.graph.databases[row.database].spec.tags;
        let bit =
            |tag: &Setting<'_>| known.iter().position(|known| known == tag.key).map_or(0, |bit| 1 << bit);
        row.bits = named.iter().map(bit).collect();
        let twin = earlier.iter().find(|other| other.database == row.database);
        row.first_child = twin.map_or(children.len(), |twin| twin.first_child);
        if twin.is_none() {
            children.extend(take::nodes(own, row.database, builder)?);
        }
    }
    for (_, tag) in named.iter().enumerate().filter(|(at, _)| rows.iter().all(|row| row.bits[*at] == 0)) {
        let known = rows.iter().flat_map(|row| builder.graph.databases[row.database].tags());
        let fault =
            Fault::new("UnknownTag", format!("no clip of this node's databases has the tag `{}`", tag.key));
        tag.report_at_key(fault.suggesting(tag.key, known));
    }
    let playbacks = Playbacks::read(&table, children, rows.iter().flat_map(|row| &row.transition), builder);
    if let Some(fade) = playbacks.default.fixed_fade() {
        let specs = rows.iter().map(|row| &builder.graph.databases[row.database].spec);
        warn_of_long_fade(table.get("transition").unwrap_or(own), fade, specs);
    }
    Some(Box::new(MotionMatch {
        width: builder.graph.databases[rows[0].database].spec.width(),
        rows,
        tags: tags?,
        interval,
        stagger,
        favour: favour.unwrap_or(Number::Constant(0.1)),
        nearest_jump,
        turn_rate: turn_rate.unwrap_or(Number::Constant(360.0)),
        rates: rates.unwrap_or([1.0; 2]),
        steer: steer.unwrap_or(Number::Constant(0.0)),
        playbacks,
    }))
}

/// A take is left with half the margin to go, and plays on as it fades out.
fn warn_of_long_fade<'s>(place: Setting<'_>, fade: f32, mut specs: impl Iterator<Item = &'s Spec>) {
    let has_exclusions = |spec: &Spec| spec.takes.iter().any(|take| !take.excluded.is_empty());
    let needed = 2.0 * fade;
    if let Some(spec) = specs.find(|spec| has_exclusions(spec) && (spec.margin.seconds() as f32) < needed) {
        let name = &spec.name;
        let cause = format!(
            "a fade of {fade} s runs into what `{name}` excludes; give that a `margin` of {needed} s"
        );
        place.report(Fault::warning("InvalidValue", cause));
    }
}

/// A name, or a chooser's rows.
fn rows(setting: Setting<'_>, builder: &mut Builder<'_>) -> Option<Vec<Row>> {
    let mut row = |entry: Setting<'_>| {
        let table =
            if entry.is_table() { Some(entry.table(&["when", "database", "transition"])?) } else { None };
        let when = table.as_ref().and_then(|table| table.get("when"));
        let when = when.map_or(Some(ALWAYS), |when| builder.condition(when));
        let transition = table.as_ref().and_then(|table| Transition::of(table, builder));
        let database = builder.database(table.map_or(Some(entry), |table| table.require("database"))?)?;
        Some(Row { when: when?, database, transition, bits: Vec::new(), first_child: 0 })
    };
    let entries = setting.one_or_more();
    let rows = all(entries.iter().map(|&entry| row(entry)))?;
    if rows.last().is_none_or(|last| last.when != ALWAYS) {
        let place = entries.last().unwrap_or(&setting);
        return place
            .refuse("MissingKey", "`database` needs a last row with no `when`, for when no other holds");
    }
    let spec = |row: &Row| &builder.graph.databases[row.database].spec;
    let measures = |row: &Row| spec(row).terms.iter().map(|term| term.measure).collect::<Vec<_>>();
    match rows.iter().position(|row| measures(row) != measures(&rows[0])) {
        Some(odd) => {
            let (name, first) = (&spec(&rows[odd]).name, &spec(&rows[0]).name);
            let cause = format!(
                "`{name}` and `{first}` must have the same bones and trajectory samples, in one order, to share a node"
            );
            entries[odd].refuse("InvalidValue", cause)
        }
        None => Some(rows),
    }
}

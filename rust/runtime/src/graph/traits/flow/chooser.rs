//! `chooser`: the source of the first row whose condition holds.

use super::playbacks::Playbacks;
use super::transition::Transition;
use super::{all, empty};
use crate::graph::{
    Builder, Evaluate, Fills, Hierarchy, Number, Query, Setting, Table, Timeline, Trait, Update,
};

#[derive(Debug)]
struct Row {
    when: Number,
    /// Into it.
    transition: Option<Transition>,
}

/// Its children are the rows' sources, and then an empty one unless some row always holds.
#[derive(Debug)]
struct Chooser {
    rows: Vec<Row>,
    playbacks: Playbacks,
}

pub(super) fn build(own: Setting<'_>, _: &Table<'_>, builder: &mut Builder<'_>) -> Option<Box<dyn Trait>> {
    const ALWAYS: Number = Number::Constant(1.0);
    let table = own.table(&["rows", "transition", "max"])?;
    let row = |row: Setting<'_>| {
        let row = row.table(&["when", "source", "transition"])?;
        let when = row.read("when", |when| builder.condition(when)).unwrap_or(ALWAYS);
        let transition = Transition::of(&row, builder);
        Some((Row { when, transition }, builder.source(row.require("source")?)?))
    };
    let listed = table.require("rows")?;
    let (rows, mut sources): (Vec<_>, Vec<_>) =
        all(listed.items()?.into_iter().map(row))?.into_iter().unzip();
    if rows.is_empty() {
        return listed.refuse("InvalidValue", "`rows` needs at least one row");
    }
    if rows.iter().all(|row| row.when != ALWAYS) {
        sources.push(empty::implied(own, builder)?);
    }
    let playbacks = Playbacks::read(&table, sources, rows.iter().flat_map(|row| &row.transition), builder);
    Some(Box::new(Chooser { rows, playbacks }))
}

impl Chooser {
    fn choice(&self, mut value: impl FnMut(&Number) -> f32) -> usize {
        self.rows.iter().position(|row| value(&row.when) != 0.0).unwrap_or(self.rows.len())
    }
}

impl Trait for Chooser {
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
        let choice = self.choice(|when| update.number(when));
        let transition = self.rows.get(choice).and_then(|row| row.transition.as_ref());
        self.playbacks.switch(state, choice, transition, update);
        Playbacks::play(state, update);
    }

    fn evaluate(&self, state: &[u8], evaluate: &mut Evaluate<'_>) {
        self.playbacks.evaluate(state, evaluate);
    }

    fn timeline(&self, state: &[u8], query: &mut Query<'_>) -> Option<Timeline> {
        Playbacks::timeline(state, query, || Some(self.choice(|when| query.number(when))))
    }

    fn is_valid(&self, state: &[u8], plan: &crate::Plan) -> bool {
        self.playbacks.is_valid(state, plan)
    }

    fn describe(&self, state: &[u8], _: &mut Query<'_>) -> String {
        Playbacks::describe(state, |row| {
            if row < self.rows.len() { format!("row {}", row + 1) } else { "no row".to_owned() }
        })
    }
}

//! `mirror`: left for right, in the bones, curves, markers, events and root motion of all beneath.

use crate::graph::mirror::Reflect;
use crate::graph::{Builder, Evaluate, Fills, Number, Query, Setting, Table, TaskId, Trait, Update};

#[derive(Debug)]
struct Mirror {
    table: u16,
    when: Number,
    task: TaskId,
}

pub(super) fn build(own: Setting<'_>, _: &Table<'_>, builder: &mut Builder<'_>) -> Option<Box<dyn Trait>> {
    let (name, when) = match (own.as_text(), own.as_flag()) {
        (Some(_), _) => (Some(own), None),
        (_, Some(_)) => (None, Some(own)),
        _ if own.is_table() => own.table(&["table", "when"]).map(|it| (it.get("table"), it.get("when")))?,
        _ => return own.mismatch("`true`, a mirror's name, or `{ table, when }`"),
    };
    let when = when.map_or(Some(Number::Constant(1.0)), |when| builder.condition(when));
    let table = builder.mirror(own, name)?;
    let task = builder.task(Reflect { table, space: builder.space() });
    Some(Box::new(Mirror { table, when: when?, task }))
}

/// Its state is whether it is on.
impl Trait for Mirror {
    fn fills(&self) -> Fills {
        Fills::IfBeneathDoes
    }

    fn state_bytes(&self) -> usize {
        1
    }

    fn update(&self, state: &mut [u8], update: &mut Update<'_>) {
        state[0] = update.holds(&self.when).into();
        let beneath = update.pass_down();
        if state[0] != 0 {
            beneath.mirrored(self.table);
        }
    }

    fn evaluate(&self, state: &[u8], evaluate: &mut Evaluate<'_>) {
        if state[0] != 0 {
            evaluate.push(self.task, ());
        }
    }

    fn describe(&self, state: &[u8], query: &mut Query<'_>) -> String {
        let label = &query.plan.graph.mirrors[usize::from(self.table)].label;
        format!("{label} {}", if state[0] != 0 { "on" } else { "off" }).trim_start().to_owned()
    }
}

//! `blend`: two sources. One with no weight sleeps.

use crate::graph::{
    Builder, Fills, Hierarchy, NodeId, Number, Query, Setting, Table, Timeline, Trait, Update,
};

#[derive(Debug)]
struct Blend {
    sources: [NodeId; 2],
    weight_of_to: Number,
}

pub(super) fn build(own: Setting<'_>, _: &Table<'_>, builder: &mut Builder<'_>) -> Option<Box<dyn Trait>> {
    let table = own.table(&["from", "to", "weight"])?;
    let [from, to] = ["from", "to"].map(|key| builder.source(table.require(key)?));
    Some(Box::new(Blend { weight_of_to: builder.number(table.require("weight")?)?, sources: [from?, to?] }))
}

impl Trait for Blend {
    fn fills(&self) -> Fills {
        Fills::IfEveryChildDoes
    }

    fn hierarchy(&self) -> Hierarchy {
        Hierarchy::of(self.sources)
    }

    fn update(&self, _: &mut [u8], update: &mut Update<'_>) {
        let to = update.number(&self.weight_of_to).clamp(0.0, 1.0);
        for (child, weight) in [1.0 - to, to].into_iter().enumerate().filter(|(_, weight)| *weight > 0.0) {
            update.visit(child).weight(weight);
        }
    }

    fn timeline(&self, _: &[u8], query: &mut Query<'_>) -> Option<Timeline> {
        query.child((query.number(&self.weight_of_to) > 0.5).into(), 0)
    }
}

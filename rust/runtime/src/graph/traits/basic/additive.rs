//! `add`: an additive source on one node's pose. At weight 0 it sleeps.

use crate::MaskId;
use crate::def::AdditiveSpace;
use crate::graph::{Builder, Fills, Hierarchy, NodeId, Number, Setting, Table, Trait, Update};

#[derive(Debug)]
struct Add {
    source: NodeId,
    space: AdditiveSpace,
    weight: Number,
    mask: Option<MaskId>,
}

pub(in crate::graph::traits) fn build(
    own: Setting<'_>,
    _: &Table<'_>,
    builder: &mut Builder<'_>,
) -> Option<Box<dyn Trait>> {
    let table = own.table(&["source", "weight", "mask"])?;
    let weight = table.read("weight", |weight| builder.number(weight)).unwrap_or(Number::Constant(1.0));
    let mask = table.read("mask", |mask| builder.mask(mask));
    let (source, space) = builder.additive_source(table.require("source")?)?;
    if builder.is_additive() {
        return own.refuse("AdditiveMismatch", "`add` needs a pose beneath it, and this source is additive");
    }
    Some(Box::new(Add { source, space, weight, mask }))
}

impl Trait for Add {
    fn fills(&self) -> Fills {
        Fills::IfBeneathDoes
    }

    fn hierarchy(&self) -> Hierarchy {
        Hierarchy::of([self.source])
    }

    fn update(&self, _: &mut [u8], update: &mut Update<'_>) {
        update.pass_down();
        let weight = update.number(&self.weight);
        if weight > 0.0 {
            update.visit(0).added(self.space).weight(weight).mask(self.mask);
        }
    }
}

//! `empty`: a source that covers nothing, so that what is beneath its layer shows.

use crate::def::{Data, Value};
use crate::graph::{Builder, Graph, NodeId, Setting, Table, Trait, Update};

pub(super) const NAME: &str = "empty";

#[derive(Debug)]
struct Empty;

pub(super) fn build(own: Setting<'_>, _: &Table<'_>, _: &mut Builder<'_>) -> Option<Box<dyn Trait>> {
    if own.flag()? { Some(Box::new(Empty)) } else { own.refuse("InvalidValue", "`empty` can only be `true`") }
}

/// One that the plan does not spell out, for the trait at `owner`.
pub(super) fn implied(owner: Setting<'_>, builder: &mut Builder<'_>) -> Option<NodeId> {
    let value = |data| Value { data, origin: owner.value.origin };
    let table = value(Data::Table(vec![(NAME.to_owned(), value(Data::Flag(true)))]));
    builder.source(Setting { value: &table, ..owner })
}

pub(super) fn is(graph: &Graph, node: NodeId) -> bool {
    graph.node(node).name == NAME
}

impl Trait for Empty {
    fn update(&self, _: &mut [u8], _: &mut Update<'_>) {}
}

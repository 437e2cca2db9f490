//! `aim_offset`: `add` with a blend space for its source, so that the samples are mixed first and added once.

use super::blend_space::KEYS;
use crate::def::{Data, Value};
use crate::graph::traits::basic::additive;
use crate::graph::{Builder, Setting, Table, Trait};

pub(super) fn build(own: Setting<'_>, node: &Table<'_>, builder: &mut Builder<'_>) -> Option<Box<dyn Trait>> {
    let given = own.table(&[KEYS, &["weight", "mask"]].concat())?;
    if builder.is_additive() {
        let cause = "`aim_offset` needs a pose beneath it, and this source is additive; use `blend_space`";
        return own.refuse("AdditiveMismatch", cause);
    }
    let table = |entries| Value { data: Data::Table(entries), origin: own.value.origin };
    let entries = given.entries.iter().map(|entry| (entry.key.to_owned(), entry.value.clone()));
    let (space, mut add): (Vec<_>, Vec<_>) = entries.partition(|(key, _)| KEYS.contains(&key.as_str()));
    add.push(("source".to_owned(), table(vec![("blend_space".to_owned(), table(space))])));
    additive::build(Setting { value: &table(add), ..own }, node, builder)
}

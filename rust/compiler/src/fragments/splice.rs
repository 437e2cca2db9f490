//! Moving parsed TOML from one text into another.

use std::borrow::Cow;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(super) type Value<'a> = Spanned<DeValue<'a>>;

pub(super) fn table_in(value: Value<'_>) -> Option<DeTable<'_>> {
    match value.into_inner() {
        DeValue::Table(table) => Some(table),
        _ => None,
    }
}

pub(super) fn child_mut<'t, 'a>(table: &'t mut DeTable<'a>, key: &str) -> Option<&'t mut DeTable<'a>> {
    match table.get_mut(key)?.get_mut() {
        DeValue::Table(child) => Some(child),
        _ => None,
    }
}

pub(super) fn put<'a>(table: &mut DeTable<'a>, key: &str, value: DeValue<'a>, at: usize) {
    table.insert(Spanned::new(at..at, Cow::Owned(key.to_owned())), Spanned::new(at..at, value));
}

/// Adds the keys that `table` lacks.
pub(super) fn fill<'a>(table: &mut DeTable<'a>, others: DeTable<'a>) {
    for (key, value) in others {
        table.entry(key).or_insert(value);
    }
}

/// The same, with every key and value at one offset.
pub(super) fn moved_to(table: DeTable<'_>, at: usize) -> DeTable<'_> {
    let entries = table.into_iter();
    entries.map(|(key, value)| (Spanned::new(at..at, key.into_inner()), value_moved_to(value, at))).collect()
}

fn value_moved_to(value: Value<'_>, at: usize) -> Value<'_> {
    let moved = match value.into_inner() {
        DeValue::Table(table) => DeValue::Table(moved_to(table, at)),
        DeValue::Array(items) => {
            DeValue::Array(items.into_iter().map(|item| value_moved_to(item, at)).collect())
        }
        other => other,
    };
    Spanned::new(at..at, moved)
}

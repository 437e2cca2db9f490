//! `[clips]` or `[params]`, rewritten to have one entry for each row.

use crate::problems::lossy;
use poseplan_compiler::{Code, Problem};
use std::collections::{BTreeMap, BTreeSet};
use toml_edit::{DocumentMut, Item, Key, TableLike};

/// The new name of each entry that was renamed, and `None` for each that was removed.
pub(super) type Fates = BTreeMap<String, Option<String>>;

pub(super) trait Row {
    const SECTION: &str;

    /// An entry that is not listed has no row, and is kept all the same.
    fn is_listed(entry: &Item) -> bool;
    fn listed_as(&self) -> &[u8];
    /// `None` if it has nothing to be named by.
    fn name(&self) -> Option<String>;
    /// What to start from, or `None` if a new row is not yet complete.
    fn blank(&self) -> Option<Item>;
    fn write(&self, entry: &mut Item) -> Result<(), Problem>;
}

/// A name that is not blank.
pub(super) fn given(name: &[u8]) -> Option<String> {
    Some(lossy(name).into_owned()).filter(|name| !name.trim().is_empty())
}

pub(super) fn rewrite<R: Row>(plan: &mut DocumentMut, rows: &[R]) -> Result<Fates, Problem> {
    let is_new_section = !plan.contains_key(R::SECTION);
    let section = plan.entry(R::SECTION).or_insert_with(toml_edit::table).as_table_like_mut();
    let section = section
        .ok_or_else(|| Problem::error(Code::TypeMismatch, format!("`{}` must be a table", R::SECTION)))?;
    let entries = take_entries(section);
    let places: Vec<usize> = (0..entries.len()).filter(|&place| !R::is_listed(&entries[place].1)).collect();
    let (listed, unlisted): (Vec<_>, Vec<_>) =
        entries.into_iter().partition(|(_, entry)| R::is_listed(entry));

    let mut fates: Fates = listed.iter().map(|(key, _)| (key.get().to_owned(), None)).collect();
    let mut taken: BTreeSet<String> = unlisted.iter().map(|(key, _)| key.get().to_owned()).collect();
    // Rows that keep their names have first claim on them.
    let keeps_name = |row: &&R| row.name().is_none_or(|name| name.as_bytes() == row.listed_as());
    let kept = rows.iter().filter(keeps_name).map(|row| lossy(row.listed_as()).into_owned());
    let mut reserved: BTreeSet<String> = kept.filter(|name| fates.contains_key(name)).collect();
    taken.extend(reserved.iter().cloned());

    let mut written = Vec::new();
    for row in rows {
        let old = listed.iter().find(|(key, _)| key.get().as_bytes() == row.listed_as());
        let Some(mut entry) = old.map(|(_, entry)| entry.clone()).or_else(|| row.blank()) else { continue };
        let Some(wanted) = row.name().or(old.map(|(key, _)| key.get().to_owned())) else { continue };
        let name = if keeps_name(&row) && reserved.remove(&wanted) {
            wanted
        } else {
            unused_name(&wanted, &mut taken)
        };
        row.write(&mut entry)?;
        let original = old.map(|(key, _)| key).filter(|key| fates[key.get()].is_none());
        let key = original.map_or_else(|| Key::new(&name), |key| renamed(key, &name));
        fates.extend(original.map(|key| (key.get().to_owned(), Some(name))));
        written.push((key, entry));
    }
    for (place, entry) in places.into_iter().zip(unlisted) {
        written.insert(place.min(written.len()), entry);
    }
    for (key, entry) in written {
        section.entry_format(&key).or_insert(entry);
    }
    if is_new_section && section.is_empty() {
        plan.remove(R::SECTION);
    }
    fates.retain(|old, new| new.as_ref() != Some(old));
    Ok(fates)
}

/// Empties the table. Each key carries the comments above its line.
pub(super) fn take_entries(table: &mut dyn TableLike) -> Vec<(Key, Item)> {
    let entries =
        table.iter().filter_map(|(name, entry)| Some((table.key(name)?.clone(), entry.clone()))).collect();
    table.clear();
    entries
}

pub(super) fn renamed(key: &Key, name: &str) -> Key {
    if key.get() == name { key.clone() } else { Key::new(name).with_leaf_decor(key.leaf_decor().clone()) }
}

/// `wanted`, with a number if that is taken. It is taken from then on.
pub(crate) fn unused_name(wanted: &str, taken: &mut BTreeSet<String>) -> String {
    let (mut name, mut number) = (wanted.to_owned(), 1);
    while !taken.insert(name.clone()) {
        number += 1;
        name = format!("{wanted}_{number}");
    }
    name
}

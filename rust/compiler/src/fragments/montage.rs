//! A montage's fragment: the asset gives its timeline, and the plan what only a plan can say.

use super::clips::clip_for;
use super::splice::{Value, child_mut, fill, put, table_in};
use crate::{Code, Problem};
use toml::de::{DeArray, DeTable, DeValue};

/// A slot, and the group that its skeleton puts it in.
pub(super) type Membership<'a> = (String, Value<'a>);

/// In a fragment, a segment's `clip` is an asset. `clips` gains an entry for each that needs one.
pub(super) fn expand<'a>(
    given: &mut DeTable<'a>,
    mut montage: DeTable<'a>,
    clips: &mut DeTable<'a>,
    (asset, at): (&str, usize),
) -> Result<Vec<Membership<'a>>, Problem> {
    if let Some(key) = ["segments", "slots", "source"].into_iter().find(|&key| given.contains_key(key)) {
        return Err(Problem::error(Code::InvalidValue, format!("give `asset` or `{key}`, not both")));
    }
    let mut groups = montage.remove("groups").and_then(table_in).unwrap_or_default();
    let mut slots = montage.remove("slots").and_then(table_in).unwrap_or_default();
    for segment in slots.iter_mut().flat_map(|(_, segments)| tables_in(segments)) {
        if let Some(DeValue::String(name)) = segment.get_mut("clip").map(Value::get_mut) {
            *name = clip_for(name, None, clips, at).into();
        }
    }
    match (slots.len(), given.contains_key("slot")) {
        (0, _) => return Err(Problem::error(Code::InvalidAsset, format!("`{asset}` has no segments"))),
        (1, true) => {
            slots.into_iter().for_each(|(_, segments)| put(given, "segments", segments.into_inner(), at));
            groups.clear();
        }
        (_, true) => {
            let message = format!("`{asset}` has several slots, so `slot` cannot move it");
            return Err(Problem::error(Code::InvalidValue, message));
        }
        _ => put(given, "slots", DeValue::Table(slots), at),
    }
    put(given, "asset", DeValue::String(asset.to_owned().into()), at);
    join_marks(given, &mut montage);
    fill(given, montage);
    Ok(groups.into_iter().map(|(slot, group)| (slot.get_ref().to_string(), group)).collect())
}

/// The plan's marks are added to the asset's. A branch with no time of its own is the asset's branching point of that
/// name, and a warp window with none spans its notify state of that name.
fn join_marks<'a>(given: &mut DeTable<'a>, montage: &mut DeTable<'a>) {
    for (key, lender) in [("warps", "states"), ("branches", "branches")] {
        let mut lent = montage.get(lender).map(items_of).unwrap_or_default();
        for mark in given.get_mut(key).into_iter().flat_map(tables_in).filter(|it| !it.contains_key("time")) {
            let is_named = |other: &Value<'_>| is_same_name(other.get_ref().get("name"), mark.get("name"));
            if let Some(found) = lent.iter().position(is_named).and_then(|at| table_in(lent.remove(at))) {
                fill(mark, found);
            }
        }
        if let Some(rest) = montage.get_mut(key) {
            *rest.get_mut() = DeValue::Array(lent.into_iter().collect());
        }
    }
    for key in ["events", "states", "branches"] {
        if let (Some(own), Some(baked)) = (given.get_mut(key), montage.get(key)) {
            *own.get_mut() = DeValue::Array(items_of(baked).into_iter().chain(items_of(own)).collect());
        }
    }
}

/// Adds to `[slots.groups]` each slot that the plan has not put in a group itself.
pub(super) fn join_groups<'a>(top: &mut DeTable<'a>, memberships: Vec<Membership<'a>>) {
    for (slot, group) in memberships {
        let (at, Some(group)) = (group.span().start, group.get_ref().as_str()) else { continue };
        let Some(groups) = table_at(top, "slots", at).and_then(|slots| table_at(slots, "groups", at)) else {
            return;
        };
        let slot = Value::new(at..at, DeValue::String(slot.into()));
        if groups.values().flat_map(items_of).any(|member| is_same_name(Some(&member), Some(&slot))) {
            continue;
        }
        match groups.iter_mut().find(|(known, _)| known.get_ref().eq_ignore_ascii_case(group)) {
            Some((_, members)) => {
                *members.get_mut() = DeValue::Array(items_of(members).into_iter().chain([slot]).collect());
            }
            None => put(groups, group, DeValue::Array(DeArray::from_iter([slot])), at),
        }
    }
}

/// It is made if it is missing. Anything but a table is left for the reader to refuse.
fn table_at<'t, 'a>(parent: &'t mut DeTable<'a>, key: &str, at: usize) -> Option<&'t mut DeTable<'a>> {
    if !parent.contains_key(key) {
        put(parent, key, DeValue::Table(DeTable::new()), at);
    }
    child_mut(parent, key)
}

/// One thing may stand for a list of it.
fn items_of<'a>(list: &Value<'a>) -> Vec<Value<'a>> {
    list.get_ref().as_array().map_or_else(|| vec![list.clone()], |items| items.to_vec())
}

fn tables_in<'t, 'a>(list: &'t mut Value<'a>) -> Vec<&'t mut DeTable<'a>> {
    match list.get_mut() {
        DeValue::Array(items) => items.iter_mut().flat_map(tables_in).collect(),
        DeValue::Table(table) => vec![table],
        _ => Vec::new(),
    }
}

/// Unreal's names keep no case.
fn is_same_name(one: Option<&Value<'_>>, other: Option<&Value<'_>>) -> bool {
    let names = one.and_then(|it| it.get_ref().as_str()).zip(other.and_then(|it| it.get_ref().as_str()));
    names.is_some_and(|(one, other)| one.eq_ignore_ascii_case(other))
}

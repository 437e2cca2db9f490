//! Following a renamed asset, clip or parameter to the places that use it.

use super::replace;
use super::section::{Fates, renamed, take_entries};
use crate::ffi::AssetMove;
use crate::named::object_path;
use crate::problems::lossy;
use poseplan_compiler::Problem;
use poseplan_import::AssetName;
use std::collections::BTreeMap;
use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{DocumentMut, Item, KeyMut, Value};

/// The last keys on the way to a value, with arrays passed over. `*` is a name of the author's, or a case's position.
type Places = &'static [&'static [&'static str]];

/// The tables whose keys are the author's names.
const OF_NAMES: &[&str] = &[
    "params",
    "variables",
    "bind",
    "clips",
    "masks",
    "mirrors",
    "montages",
    "slots",
    "databases",
    "tags",
    "states",
    "aliases",
    "cases",
    "plans",
    "on_entry",
    "on_update",
    "on_exit",
];
const ASSETS: Places = &[&["asset"]];
const CLIP_USES: Places = &[
    &["clip"],
    &["source"],
    &["blend", "from"],
    &["blend", "to"],
    &["cases", "*"],
    &["difference", "of"],
    &["difference", "base"],
    &["on_mismatch", "substitute"],
    &["fallback", "then"],
    &["segments"],
    &["databases", "*", "clips"],
    &["mirrors", "*", "pose"],
    &["montages", "*", "slots", "*"],
];
const SETTINGS: Places = &[
    &["weight"],
    &["rate"],
    &["start"],
    &["time"],
    &["time_scale"],
    &["by"],
    &["when"],
    &["until"],
    &["push"],
    &["transition"],
    &["seconds"],
    &["x"],
    &["y"],
    &["value"],
    &["smoothing"],
    &["tags", "*"],
    &["stagger"],
    &["favour"],
    &["turn_rate"],
    &["steer"],
    &["on_entry", "*"],
    &["on_update", "*"],
    &["on_exit", "*"],
    &["target"],
    &["pole"],
    &["translation"],
    &["rotation"],
    &["scale"],
];

pub(super) fn follow_assets(plan: &mut DocumentMut, moves: &[AssetMove<'_>]) -> Result<(), Problem> {
    let identity = |name: &str| object_path(name).to_lowercase();
    let entry =
        |each: &AssetMove<'_>| Ok((identity(&lossy(each.from)), AssetName::new(&lossy(each.to))?.short()));
    let moves = moves.iter().map(entry).collect::<Result<BTreeMap<_, _>, Problem>>()?;
    let rewrite = |name: &str| moves.get(&identity(name)).cloned();
    Rewriter { places: ASSETS, path: Vec::new(), rewrite }.visit_document_mut(plan);
    Ok(())
}

/// A use of one that was removed is left for the compiler to point at.
pub(super) fn follow_clips(plan: &mut DocumentMut, fates: &Fates) {
    let rewrite = |name: &str| fates.get(name).cloned().flatten();
    Rewriter { places: CLIP_USES, path: Vec::new(), rewrite }.visit_document_mut(plan);
}

/// One that was removed is no longer bound.
pub(super) fn follow_params(plan: &mut DocumentMut, fates: &Fates) {
    let rewrite = |text: &str| fates.get(text).cloned().unwrap_or_else(|| Some(with_new_names(text, fates)));
    Rewriter { places: SETTINGS, path: Vec::new(), rewrite }.visit_document_mut(plan);
    let Some(bind) = plan.get_mut("bind").and_then(Item::as_table_like_mut) else { return };
    for (key, entry) in take_entries(bind) {
        if let Some(name) = fates.get(key.get()).map_or(Some(key.get()), Option::as_deref) {
            bind.entry_format(&renamed(&key, name)).or_insert(entry);
        }
    }
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The nearest name that an expression can hold.
pub(super) fn identifier(name: &str) -> String {
    let name = name.trim().replace(|letter| !is_in_name(letter), "_");
    if name.starts_with(char::is_numeric) { format!("_{name}") } else { name }
}

/// What is in quotes is a curve or a choice.
fn with_new_names(expression: &str, fates: &Fates) -> String {
    let (mut result, mut rest) = (String::new(), expression);
    while let Some(open) = rest.find(['\'', '"']) {
        let (code, tail) = rest.split_at(open);
        let (quoted, after) = tail.split_at(tail[1..].find(&tail[..1]).map_or(tail.len(), |close| close + 2));
        result = result + &with_new_words(code, fates) + quoted;
        rest = after;
    }
    result + &with_new_words(rest, fates)
}

fn with_new_words(expression: &str, fates: &Fates) -> String {
    let (mut result, mut rest) = (String::new(), expression);
    while let Some(start) = rest.find(is_in_name) {
        let (between, tail) = rest.split_at(start);
        let (word, after) = tail.split_at(tail.find(|letter| !is_in_name(letter)).unwrap_or(tail.len()));
        let is_component_or_function =
            between.trim_end().ends_with('.') || after.trim_start().starts_with('(');
        let new_name = fates.get(word).and_then(Option::as_deref).filter(|_| !is_component_or_function);
        result.extend([between, new_name.unwrap_or(word)]);
        rest = after;
    }
    result + rest
}

struct Rewriter<F> {
    places: Places,
    path: Vec<String>,
    rewrite: F,
}

impl<F: Fn(&str) -> Option<String>> VisitMut for Rewriter<F> {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut<'_>, item: &mut Item) {
        let (depth, is_name) =
            (self.path.len(), self.path.last().is_some_and(|last| OF_NAMES.contains(&&**last)));
        self.path.push(if is_name { "*" } else { key.get() }.to_owned());
        if !is_name && key.get() == "cases" && !item.is_table_like() {
            self.path.push("*".to_owned());
        }
        visit_mut::visit_table_like_kv_mut(self, key, item);
        self.path.truncate(depth);
    }

    fn visit_value_mut(&mut self, value: &mut Value) {
        let Some(text) = value.as_str() else { return visit_mut::visit_value_mut(self, value) };
        let is_here = |place: &&[&str]| {
            self.path.len().checked_sub(place.len()).is_some_and(|start| self.path[start..] == **place)
        };
        if let Some(new) = (self.rewrite)(text).filter(|new| new != text && self.places.iter().any(is_here)) {
            replace(value, new.into());
        }
    }
}

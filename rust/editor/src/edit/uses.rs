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

/// Keys from the top, with arrays passed over. `*` is any key, and a path covers all that is below it.
type Places = &'static [&'static [&'static str]];

const ASSETS: Places = &[&["skeleton", "asset"], &["clips", "*", "file", "asset"]];
const CLIP_USES: Places = &[
    &["layers", "source", "clip"],
    &["layers", "on_mismatch", "substitute"],
    &["clips", "*", "base", "clip"],
    &["fallback", "then"],
];
const SETTINGS: Places = &[
    &["layers", "weight"],
    &["layers", "source", "rate"],
    &["layers", "source", "start"],
    &["constraints", "weight"],
    &["constraints", "two_bone_ik", "target"],
    &["constraints", "two_bone_ik", "pole"],
    &["constraints", "write_bone", "translation"],
    &["constraints", "write_bone", "rotation"],
    &["constraints", "write_bone", "scale"],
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

fn with_new_names(expression: &str, fates: &Fates) -> String {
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
        self.path.push(key.get().to_owned());
        visit_mut::visit_table_like_kv_mut(self, key, item);
        self.path.pop();
    }

    fn visit_value_mut(&mut self, value: &mut Value) {
        let Some(text) = value.as_str() else { return visit_mut::visit_value_mut(self, value) };
        let is_here = |place: &&[&str]| {
            place.len() <= self.path.len()
                && place.iter().zip(&self.path).all(|(wanted, key)| *wanted == "*" || wanted == key)
        };
        if let Some(new) = (self.rewrite)(text).filter(|new| new != text && self.places.iter().any(is_here)) {
            replace(value, new.into());
        }
    }
}

//! A blend space's fragment: the plan gives the inputs, and the asset the axes and samples.

use super::clips::clip_for;
use super::splice::{Value, child_mut, fill, put, table_in};
use crate::{Code, Problem};
use toml::de::{DeTable, DeValue};

/// In a fragment, a sample's `clip` is an asset. `clips` gains an entry for each that needs one.
pub(super) fn expand<'a>(
    given: &mut DeTable<'a>,
    mut space: DeTable<'a>,
    clips: &mut DeTable<'a>,
    (asset, at): (&str, usize),
) -> Result<(), Problem> {
    if given.contains_key("samples") {
        return Err(Problem::error(Code::InvalidValue, "give `asset` or `samples`, not both"));
    }
    let is_looping = given.remove("loop").map_or(Some(true), |flag| flag.get_ref().as_bool());
    let is_looping =
        is_looping.ok_or_else(|| Problem::error(Code::TypeMismatch, "`loop` must be true or false"))?;
    for name in ["x", "y"] {
        match (given.get_mut(name), space.remove(name).and_then(table_in)) {
            (Some(input), Some(axis)) => join(input, axis),
            (None, None) => {}
            (None, Some(_)) => {
                return Err(Problem::error(Code::MissingKey, format!("`{asset}` needs an input `{name}`")));
            }
            (Some(_), None) => {
                return Err(Problem::error(Code::UnknownKey, format!("`{asset}` has no axis `{name}`")));
            }
        }
    }
    if let Some(DeValue::Array(samples)) = space.get_mut("samples").map(Value::get_mut) {
        for sample in samples.iter_mut() {
            if let DeValue::Table(sample) = sample.get_mut()
                && let Some(clip) = child_mut(sample, "source").and_then(|source| source.get_mut("clip"))
                && let DeValue::String(name) = clip.get_mut()
            {
                *name = clip_for(name, Some(is_looping), clips, at).into();
            }
        }
    }
    fill(given, space);
    Ok(())
}

/// What the plan says about an axis comes before what the asset does.
fn join<'a>(input: &mut Value<'a>, mut axis: DeTable<'a>) {
    let at = input.span().start;
    match input.get_mut() {
        DeValue::Table(table) => {
            if table.contains_key("wrap") || table.contains_key("range") {
                axis.remove("wrap");
                axis.remove("range");
            }
            fill(table, axis);
        }
        setting => {
            put(&mut axis, "value", setting.clone(), at);
            *setting = DeValue::Table(axis);
        }
    }
}

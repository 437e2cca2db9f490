//! Making a plan's text agree with the rows of a Details panel, with its comments and layout kept.

mod clip_row;
mod param_row;
mod section;
mod uses;

pub(crate) use clip_row::{clip_name, file_value};
pub(crate) use section::unused_name;

use crate::ffi::{self, AssetMove, ClipRow, ParamRow, Status};
use crate::problems::{deliver, plan_text, reporting};
use poseplan_compiler::{Code, Problem};
use toml_edit::{DocumentMut, Item, TableLike, Value};

pub(crate) fn edit_plan(
    text: &[u8],
    clips: &[ClipRow<'_>],
    params: &[ParamRow<'_>],
    edited: &mut Vec<u8>,
    problems: &mut Vec<ffi::Problem>,
) -> Status {
    let change = |plan: &mut DocumentMut| {
        let (clip_fates, param_fates) = (section::rewrite(plan, clips)?, section::rewrite(plan, params)?);
        uses::follow_clips(plan, &clip_fates);
        uses::follow_params(plan, &param_fates);
        Ok(())
    };
    deliver(reporting(problems, Status::InvalidValue, |_| Ok(edit(plan_text(text)?, change)?)), edited)
}

pub(crate) fn move_assets(
    text: &[u8],
    moves: &[AssetMove<'_>],
    edited: &mut Vec<u8>,
    problems: &mut Vec<ffi::Problem>,
) -> Status {
    let change = |plan: &mut DocumentMut| uses::follow_assets(plan, moves);
    deliver(reporting(problems, Status::InvalidValue, |_| Ok(edit(plan_text(text)?, change)?)), edited)
}

fn edit(text: &str, change: impl FnOnce(&mut DocumentMut) -> Result<(), Problem>) -> Result<String, Problem> {
    let mut plan: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| {
        Problem::error(Code::Syntax, format!("the plan's text must be mended first: {}", error.message()))
    })?;
    let before = plan.to_string();
    change(&mut plan)?;
    let after = plan.to_string();
    if after == before {
        return Ok(text.to_owned());
    }
    // The printer drops both.
    let mark = if text.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    let lines = if text.contains("\r\n") { after.replace("\r\n", "\n").replace('\n', "\r\n") } else { after };
    Ok(format!("{mark}{lines}"))
}

/// By way of text, so that 0.1 is not written as 0.10000000149.
pub(crate) fn number(number: f32) -> Value {
    Value::from(number.to_string().parse().unwrap_or(f64::from(number)))
}

/// Keeps the spaces and comments round the old value.
fn replace(slot: &mut Value, mut value: Value) {
    *value.decor_mut() = slot.decor().clone();
    *slot = value;
}

/// `None` removes the key.
fn set(table: &mut dyn TableLike, key: &str, value: Option<Value>) {
    match (table.get_mut(key).and_then(Item::as_value_mut), value) {
        (Some(slot), Some(value)) => replace(slot, value),
        (None, Some(value)) => _ = table.insert(key, value.into()),
        (_, None) => _ = table.remove(key),
    }
}

/// For after a change of keys: the space before the closing brace belongs to whichever value was last.
fn tidy(item: &mut Item) {
    if let Some(inline) =
        item.as_inline_table_mut().filter(|inline| !inline.to_string().trim().contains('\n'))
    {
        inline.fmt();
    }
}

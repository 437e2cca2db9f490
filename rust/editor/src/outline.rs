//! A plan's clips and parameters, as a Details panel shows them.

use crate::ffi::{ClipRow, ParamKind, ParamRow};
use crate::named::object_path;
use poseplan_bridge::shared::contain;
use toml_edit::{DocumentMut, Item, TableLike, Value};

#[derive(Default)]
pub struct Outline {
    clips: Vec<(String, Clip)>,
    params: Vec<(String, Vec<f32>)>,
}

/// What a row shows of an entry of `[clips]`.
pub(crate) struct Clip {
    /// In full; empty for a file.
    pub asset: String,
    pub looping: Option<bool>,
    pub is_engine_sampled: bool,
}

/// `None` for an entry that no row can show.
pub(crate) fn clip_of(entry: &Item) -> Option<Clip> {
    let entry = entry.as_table_like()?;
    let asset = entry.get("file").and_then(|file| file.get("asset")?.as_str());
    Some(Clip {
        asset: asset.map(object_path).unwrap_or_default(),
        looping: entry.get("loop").and_then(Item::as_bool),
        is_engine_sampled: entry.get("sampled_by").and_then(Item::as_str) == Some("engine"),
    })
}

/// Its default's 1, 3 or 4 numbers. `None` for an entry that no row can show.
pub(crate) fn param_of(entry: &Item) -> Option<Vec<f32>> {
    let number = |value: &Value| {
        value.as_float().or(value.as_integer().map(|whole| whole as f64)).map(|number| number as f32)
    };
    match entry.get("default").unwrap_or(entry).as_value()? {
        Value::Array(parts) if matches!(parts.len(), 3 | 4) => parts.iter().map(number).collect(),
        value => Some(vec![number(value)?]),
    }
}

pub(crate) fn new_outline(text: &[u8]) -> Box<Outline> {
    fn listed<T>(plan: &DocumentMut, section: &str, read: fn(&Item) -> Option<T>) -> Vec<(String, T)> {
        let entries = plan.get(section).and_then(Item::as_table_like).into_iter().flat_map(TableLike::iter);
        entries.filter_map(|(name, entry)| Some((name.to_owned(), read(entry)?))).collect()
    }
    let outline = contain(|| {
        let plan = str::from_utf8(text).ok()?.parse().ok()?;
        Some(Outline { clips: listed(&plan, "clips", clip_of), params: listed(&plan, "params", param_of) })
    });
    Box::new(outline.ok().flatten().unwrap_or_default())
}

impl Outline {
    pub(crate) fn clip_count(&self) -> i32 {
        self.clips.len().try_into().unwrap_or(i32::MAX)
    }

    pub(crate) fn clip(&self, index: i32) -> ClipRow<'_> {
        let Some((name, clip)) = at(&self.clips, index) else { return ClipRow::default() };
        ClipRow {
            listed_as: name.as_bytes(),
            name: name.as_bytes(),
            asset: clip.asset.as_bytes(),
            sets_loop: clip.looping.is_some(),
            is_looping: clip.looping == Some(true),
            is_engine_sampled: clip.is_engine_sampled,
        }
    }

    pub(crate) fn param_count(&self) -> i32 {
        self.params.len().try_into().unwrap_or(i32::MAX)
    }

    pub(crate) fn param(&self, index: i32) -> ParamRow<'_> {
        let Some((name, numbers)) = at(&self.params, index) else { return ParamRow::default() };
        let kind = match numbers.len() {
            1 => ParamKind::Float,
            3 => ParamKind::Vector,
            _ => ParamKind::Rotation,
        };
        let value = std::array::from_fn(|part| numbers.get(part).copied().unwrap_or(0.0));
        ParamRow { listed_as: name.as_bytes(), name: name.as_bytes(), kind, value }
    }
}

fn at<T>(list: &[T], index: i32) -> Option<&T> {
    list.get(usize::try_from(index).ok()?)
}

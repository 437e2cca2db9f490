//! A plan's clips and parameters, as a Details panel shows them.

use crate::ffi::{ClipRow, ParamRow, ParamRowKind};
use crate::named::object_path;
use poseplan::Transform;
use poseplan::glam::{Quat, Vec3};
use poseplan_bridge::shared::contain;
use toml_edit::{DocumentMut, Item, TableLike, Value};

#[derive(Default)]
pub struct Outline {
    clips: Vec<(String, Clip)>,
    params: Vec<(String, Param)>,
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

/// The default of an entry of `[params]`.
pub(crate) enum Param {
    /// 1, 3 or 4 of them.
    Numbers(Vec<f32>),
    Bool(bool),
    /// `choices` has commas between.
    Enum {
        choice: String,
        choices: String,
    },
    Transform(Transform),
}

/// `None` for an entry that no row can show.
pub(crate) fn param_of(entry: &Item) -> Option<Param> {
    let default = entry.get("default");
    if let Some(choices) = choices_of(entry) {
        let choice = default.map_or(choices.first().copied(), Item::as_str)?.to_owned();
        return Some(Param::Enum { choice, choices: choices.join(", ") });
    }
    if let Some(parts) = default.and_then(Item::as_table_like) {
        return transform_of(parts).map(Param::Transform);
    }
    let default = default.unwrap_or(entry);
    default.as_bool().map(Param::Bool).or_else(|| numbers_of(default).map(Param::Numbers))
}

pub(crate) fn choices_of(entry: &Item) -> Option<Vec<&str>> {
    entry.get("choices")?.as_array()?.iter().map(Value::as_str).collect()
}

fn numbers_of(item: &Item) -> Option<Vec<f32>> {
    let number = |value: &Value| {
        value.as_float().or(value.as_integer().map(|whole| whole as f64)).map(|number| number as f32)
    };
    match item.as_value()? {
        Value::Array(parts) if matches!(parts.len(), 3 | 4) => parts.iter().map(number).collect(),
        value => Some(vec![number(value)?]),
    }
}

fn transform_of(parts: &dyn TableLike) -> Option<Transform> {
    fn part<const N: usize>(given: Option<&Item>, neutral: [f32; N]) -> Option<[f32; N]> {
        given.map_or(Some(neutral), |item| numbers_of(item)?.try_into().ok())
    }
    Some(Transform {
        translation: Vec3::from_array(part(parts.get("translation"), [0.0; 3])?),
        rotation: Quat::from_array(part(parts.get("rotation"), Quat::IDENTITY.to_array())?),
        scale: Vec3::from_array(part(parts.get("scale"), [1.0; 3])?),
    })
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
        let Some((name, param)) = at(&self.params, index) else { return ParamRow::default() };
        let mut row = ParamRow { listed_as: name.as_bytes(), name: name.as_bytes(), ..ParamRow::default() };
        match param {
            Param::Numbers(numbers) => {
                row.kind = match numbers.len() {
                    1 => ParamRowKind::Float,
                    3 => ParamRowKind::Vector,
                    _ => ParamRowKind::Rotation,
                };
                row.value[..numbers.len()].copy_from_slice(numbers);
            }
            Param::Bool(flag) => (row.kind, row.value[0]) = (ParamRowKind::Bool, f32::from(*flag)),
            Param::Enum { choice, choices } => {
                (row.kind, row.choice, row.choices) =
                    (ParamRowKind::Enum, choice.as_bytes(), choices.as_bytes());
            }
            Param::Transform(transform) => {
                (row.kind, row.transform) = (ParamRowKind::Transform, (*transform).into())
            }
        }
        row
    }
}

fn at<T>(list: &[T], index: i32) -> Option<&T> {
    list.get(usize::try_from(index).ok()?)
}

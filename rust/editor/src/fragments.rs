//! Blend spaces, blend profiles, mirror tables and plan assets, written as the fragments that the compiler puts into a plan.

use crate::edit::number;
use crate::ffi::{BlendAxis, BlendProfile, BlendSample, MirrorAxis, NamePair, ProfileMode, SkeletonBone};
use crate::problems::lossy;
use poseplan_compiler::FRAGMENT_FORMAT;
use poseplan_import::AssetName;
use std::collections::BTreeSet;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, Value};

pub(crate) struct Fragment {
    pub text: String,
    /// The sequences that it plays.
    pub clips: Vec<String>,
}

impl Fragment {
    pub fn new(key: &str, table: Table) -> Self {
        let mut document = DocumentMut::new();
        document["format"] = toml_edit::value(i64::from(FRAGMENT_FORMAT));
        document[key] = Item::Table(table);
        Self { text: document.to_string(), clips: Vec::new() }
    }

    /// `file` is empty if it has no source file.
    pub fn of_plan(file: &str, text: &str) -> Self {
        let mut plan = Table::new();
        if !file.is_empty() {
            plan["file"] = toml_edit::value(file);
        }
        plan["text"] = toml_edit::value(text);
        Self::new("plan", plan)
    }

    /// A sample with no sequence is left out.
    pub fn of_blend_space(axes: &[BlendAxis], samples: &[BlendSample<'_>]) -> Self {
        let mut space = Table::new();
        for (name, axis) in ["x", "y"].into_iter().zip(axes) {
            let ends: Value = [axis.least, axis.most].into_iter().map(number).collect();
            let mut keys = InlineTable::from_iter([(if axis.wraps { "wrap" } else { "range" }, ends)]);
            if axis.smoothing > 0.0 {
                keys.insert("smoothing", number(axis.smoothing));
            }
            space[name] = keys.into();
        }
        let (mut rows, mut clips) = (Vec::new(), Vec::new());
        for sample in samples.iter().filter(|sample| !sample.asset.is_empty()) {
            let clip = short_name(sample.asset);
            let mut source = InlineTable::from_iter([("clip", clip.as_str())]);
            if sample.rate_scale != 1.0 {
                source.insert("rate", number(sample.rate_scale));
            }
            let at = if axes.len() > 1 {
                sample.at.into_iter().map(number).collect()
            } else {
                number(sample.at[0])
            };
            rows.push(Value::from_iter([("at", at), ("source", source.into())]));
            clips.push(clip);
        }
        space["samples"] = one_a_line(rows);
        Self { clips, ..Self::new("blend_space", space) }
    }

    /// A mask's weight holds for all below a bone, so only those that differ from their parents are written.
    pub fn of_profiles(bones: &[SkeletonBone<'_>], profiles: &[BlendProfile<'_>]) -> Self {
        let mut all = Table::new();
        for profile in profiles {
            let weights: Vec<f32> = profile.scales.iter().map(|&scale| weight(profile.mode, scale)).collect();
            let mut mask = Table::new();
            for (bone, &weight) in bones.iter().zip(&weights) {
                let inherited = usize::try_from(bone.parent).ok().and_then(|parent| weights.get(parent));
                if inherited != Some(&weight) {
                    mask[&lossy(bone.name)] = number(weight).into();
                }
            }
            all[&lossy(profile.name)] = Item::Table(mask);
        }
        Self::new("profiles", all)
    }

    pub fn of_mirror(axis: MirrorAxis, [bones, curves, markers]: [&[NamePair<'_>]; 3]) -> Self {
        let mut mirror = Table::new();
        let named = [(MirrorAxis::X, "x"), (MirrorAxis::Y, "y"), (MirrorAxis::Z, "z")];
        if let Some((_, name)) = named.into_iter().find(|(known, _)| *known == axis) {
            mirror["axis"] = toml_edit::value(name);
        }
        mirror["pairs"] = toml_edit::value(Array::new());
        for (key, pairs) in [("bones", bones), ("curves", curves), ("markers", markers)] {
            mirror[key] = one_a_line(each_once(pairs));
        }
        Self::new("mirror", mirror)
    }
}

/// As a plan would name it.
pub(crate) fn short_name(asset: &[u8]) -> String {
    let given = lossy(asset);
    AssetName::new(&given).map_or_else(|_| given.to_string(), AssetName::short)
}

/// In a transition, a bone with weight `w` takes `1 − w` of the time. None can take longer than the transition.
fn weight(mode: ProfileMode, scale: f32) -> f32 {
    let weight = match mode {
        ProfileMode::TimeFactor => 1.0 - scale,
        ProfileMode::WeightFactor => 1.0 - 1.0 / scale.max(1.0),
        _ => scale,
    };
    weight.clamp(0.0, 1.0)
}

/// Unreal lists a pair both ways round. A name keeps the first partner that it is given.
fn each_once(pairs: &[NamePair<'_>]) -> Vec<Value> {
    let mut taken = BTreeSet::new();
    let first = |pair: &NamePair<'_>| {
        let names = [pair.name, pair.mirrored].map(|name| lossy(name).into_owned());
        let is_free = names.iter().all(|name| !taken.contains(name));
        is_free.then(|| {
            taken.extend(names.clone());
            Value::from_iter(names)
        })
    };
    pairs.iter().filter_map(first).collect()
}

pub(crate) fn one_a_line(rows: Vec<Value>) -> Item {
    let mut array = Array::new();
    if !rows.is_empty() {
        array.set_trailing("\n");
        array.set_trailing_comma(true);
    }
    rows.into_iter().for_each(|row| array.push_formatted(row.decorated("\n  ", "")));
    toml_edit::value(array)
}

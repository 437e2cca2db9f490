//! The assets that a plan's text names, found without judging the text.

use crate::ffi::NamedAsset;
use poseplan_compiler::{fragment_assets, plan_assets};
use poseplan_import::AssetName;
use toml::de::{DeTable, DeValue};

/// The skeletons and clips of some plans, and then the clips of their blend spaces and montages.
pub(crate) fn named_assets<'a>(
    plans: &[String],
    samples: impl Iterator<Item = &'a String>,
) -> Vec<NamedAsset> {
    let mut assets = Vec::new();
    plans.iter().for_each(|text| add_named(text, &mut assets));
    samples.for_each(|name| entry(&mut assets, name).is_clip = true);
    assets
}

pub(crate) fn named_fragments(plans: &[String]) -> Vec<NamedAsset> {
    let mut assets = Vec::new();
    for text in plans.iter().map(|text| without_faulty_lines(text)) {
        for name in plan_assets(&text).into_iter().chain(fragment_assets(&text)) {
            entry(&mut assets, &name);
        }
    }
    assets
}

fn add_named(text: &str, assets: &mut Vec<NamedAsset>) {
    let text = without_faulty_lines(text);
    let top = DeValue::Table(DeTable::parse_recoverable(&text).0.into_inner());
    if let Some(name) = text_at(&top, &["skeleton", "asset"]) {
        entry(assets, name);
    }
    let clips = top.get("clips").and_then(|clips| clips.get_ref().as_table());
    for clip in clips.into_iter().flat_map(DeTable::values).map(|clip| clip.get_ref()) {
        if let Some(name) = text_at(clip, &["file", "asset"]) {
            let asset = entry(assets, name);
            asset.is_clip = true;
            asset.is_engine_sampled |= text_at(clip, &["sampled_by"]) == Some("engine");
        }
    }
}

/// The parser can lose all that follows a slip.
fn without_faulty_lines(text: &str) -> String {
    const MOST_SLIPS: usize = 32;
    let mut text = text.trim_start_matches('\u{feff}').to_owned();
    for _ in 0..MOST_SLIPS {
        let faults = DeTable::parse_recoverable(&text).1;
        let first = faults.iter().filter_map(|fault| Some(fault.span()?.start)).min();
        let Some((before, after)) = first.and_then(|at| text.split_at_checked(at)) else { break };
        let start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let end = after.find('\n').map_or(text.len(), |newline| before.len() + newline + 1);
        text.replace_range(start..end, "");
    }
    text
}

/// A name that is no asset's is left for the host to fail to load.
pub(crate) fn object_path(name: &str) -> String {
    AssetName::new(name).map_or_else(|_| name.to_owned(), AssetName::object_path)
}

fn text_at<'a>(value: &'a DeValue<'_>, keys: &[&str]) -> Option<&'a str> {
    keys.iter().try_fold(value, |value, key| Some(value.get(*key)?.get_ref()))?.as_str()
}

fn entry<'a>(assets: &'a mut Vec<NamedAsset>, name: &str) -> &'a mut NamedAsset {
    let index = assets.iter().position(|asset| asset.name == name.as_bytes()).unwrap_or_else(|| {
        assets.push(NamedAsset {
            name: name.into(),
            object_path: object_path(name).into(),
            ..NamedAsset::default()
        });
        assets.len() - 1
    });
    &mut assets[index]
}

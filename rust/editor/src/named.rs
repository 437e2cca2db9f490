//! The assets that a plan's text names, found without judging the text.

use crate::ffi::NamedAsset;
use poseplan_import::AssetName;
use toml::de::{DeTable, DeValue};

pub(crate) fn named_assets(text: &str) -> Vec<NamedAsset> {
    let top = DeValue::Table(DeTable::parse_recoverable(text.trim_start_matches('\u{feff}')).0.into_inner());
    let mut assets = Vec::new();
    if let Some(name) = text_at(&top, &["skeleton", "asset"]) {
        entry(&mut assets, name);
    }
    let clips = top.get("clips").and_then(|clips| clips.get_ref().as_table());
    for clip in clips.into_iter().flat_map(DeTable::values).map(|clip| clip.get_ref()) {
        if let Some(asset) = text_at(clip, &["file", "asset"]).map(|name| entry(&mut assets, name)) {
            asset.is_clip = true;
            asset.is_engine_sampled |= text_at(clip, &["sampled_by"]) == Some("engine");
        }
    }
    assets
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

//! The entries of `[clips]` that play the sequences which a fragment names.

use super::splice::put;
use toml::de::{DeTable, DeValue};

/// The name of the entry that plays all of `asset`: one that the plan has, so that its events count, or else a new one.
/// Without `is_looping`, it may loop or not.
pub(super) fn clip_for(asset: &str, is_looping: Option<bool>, clips: &mut DeTable<'_>, at: usize) -> String {
    let plays_it = |entry: &DeValue<'_>| {
        let named = entry.get("file").and_then(|file| file.get_ref().get("asset")?.get_ref().as_str());
        named.is_some_and(|named| package(named).eq_ignore_ascii_case(package(asset)))
            && (is_looping.is_none()
                || entry.get("loop").and_then(|flag| flag.get_ref().as_bool()) == is_looping)
            && ["additive", "range"].iter().all(|key| entry.get(*key).is_none())
    };
    if let Some((name, _)) = clips.iter().find(|(_, entry)| plays_it(entry.get_ref())) {
        return name.get_ref().to_string();
    }
    let mut name = asset.to_owned();
    while clips.contains_key(name.as_str()) {
        name.push('\'');
    }
    let (mut entry, mut file) = (DeTable::new(), DeTable::new());
    put(&mut file, "asset", DeValue::String(asset.to_owned().into()), at);
    put(&mut entry, "file", DeValue::Table(file), at);
    is_looping.into_iter().for_each(|flag| put(&mut entry, "loop", DeValue::Boolean(flag), at));
    put(clips, &name, DeValue::Table(entry), at);
    name
}

/// What all of Unreal's spellings of one sequence have in common.
fn package(asset: &str) -> &str {
    let path = asset.split('\'').nth(1).unwrap_or(asset);
    path.split('.').next().unwrap_or(path)
}

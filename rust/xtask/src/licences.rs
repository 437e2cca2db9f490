//! Gathers the licences of the crates that went into the archives and the command.

use crate::checkout;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

/// Each text once, under the names of the crates that carry it.
pub fn notices<'a>(crates: impl IntoIterator<Item = &'a PathBuf>) -> Result<String> {
    let mut users: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for folder in crates.into_iter().filter(|folder| !is_ours(folder)) {
        let texts =
            texts(folder).with_context(|| format!("cannot read the licence in {}", folder.display()))?;
        for text in texts {
            users.entry(text).or_default().push(folder.file_name().unwrap_or_default().display().to_string());
        }
    }
    let mut sections: Vec<_> =
        users.iter().map(|(text, crates)| format!("==== {} ====\n\n{text}\n\n", crates.join(", "))).collect();
    sections.sort();
    Ok("The Rust standard library (MIT OR Apache-2.0) and these crates went into this build.\n\n".to_owned()
        + &sections.concat())
}

fn is_ours(folder: &std::path::Path) -> bool {
    folder == checkout() || folder.starts_with(checkout().join("rust"))
}

fn texts(folder: &std::path::Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        let is_licence =
            ["LICEN", "UNLICEN", "COPYING", "NOTICE"].iter().any(|start| name.starts_with(start));
        if is_licence && path.is_file() {
            texts.push(String::from_utf8_lossy(&fs::read(path)?).trim().replace("\r\n", "\n"));
        }
    }
    // Some crates publish only the licence's name.
    if texts.is_empty() {
        let manifest = fs::read_to_string(folder.join("Cargo.toml"))?;
        let line = manifest.lines().find(|line| line.starts_with("license"));
        texts.push(line.context("the crate names no licence")?.to_owned());
    }
    Ok(texts)
}

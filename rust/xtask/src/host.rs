//! The project that the specs and the benchmark run in, and the folders for their results.

use crate::engine::Engine;
use crate::folder::Files;
use crate::{checkout, target_folder};
use anyhow::{Context, Result};
use std::fs;
use std::path::PathBuf;

/// One for each engine version, since neither binaries nor saved assets carry back, and for each `purpose`, so that
/// an error in the specs cannot stop the benchmark.
pub fn folder(engine: &Engine, purpose: &str) -> PathBuf {
    target_folder().join(format!("ue5.{}-{purpose}", engine.minor_version))
}

/// Brings the host project up to date, with `content` in it, and returns its folder.
pub fn project(engine: &Engine, purpose: &str, mut content: Files) -> Result<PathBuf> {
    let project = folder(engine, purpose).join("Host");
    content.copy_tree("", &checkout().join("Plugin/Host"))?;
    content.changes(&project, |_| false)?.apply()?;
    Ok(project)
}

/// Emptied, so that no earlier run's report can pass for this one's.
pub fn results(engine: &Engine, purpose: &str) -> Result<PathBuf> {
    let results = folder(engine, purpose).join("results");
    let emptied = if results.exists() { fs::remove_dir_all(&results) } else { Ok(()) };
    emptied
        .and_then(|()| fs::create_dir_all(&results))
        .with_context(|| format!("cannot empty {}", results.display()))?;
    Ok(results)
}

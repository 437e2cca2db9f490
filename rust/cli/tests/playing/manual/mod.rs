//! The manual against the code.

mod codes;
mod plans;
mod stand_ins;

use std::path::{Path, PathBuf};

fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(checkout().join(path)).unwrap().replace("\r\n", "\n")
}

/// At any depth.
fn files(folder: impl AsRef<Path>, extension: &str) -> Vec<PathBuf> {
    let entries = checkout().join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let found = entries.flat_map(|path| if path.is_dir() { files(path, extension) } else { vec![path] });
    found.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}

/// Each with its text.
fn pages() -> Vec<(PathBuf, String)> {
    let paths = files("docs", "md").into_iter().chain([checkout().join("README.md")]);
    paths.map(|path| (path.clone(), read(path))).collect()
}

//! Finds the real animation files that tests read. They live outside the repository, in `../shared/data`.

use serde::Deserialize;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io, thread};

/// The data folder, or `None` after saying that the calling test is skipped.
///
/// # Panics
/// If the folder is absent and `CI` is `true`.
pub fn data_dir() -> Option<PathBuf> {
    let beside_repository = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3);
    let found = beside_repository.map(|dir| dir.join("shared").join("data")).filter(|dir| dir.is_dir());
    if found.is_none() {
        assert!(env::var("CI").as_deref() != Ok("true"), "CI needs the test data in ../shared/data");
        let test = thread::current().name().unwrap_or("a test").to_owned();
        // The test harness captures `eprintln!`, but not a write to the stream itself.
        let _ = writeln!(io::stderr(), "skipped {test}: there is no ../shared/data");
    }
    found
}

/// Every glTF, GLB, FBX and BVH file under `dir`, sorted by path.
pub fn animation_files(dir: &Path) -> Vec<PathBuf> {
    files_under(dir, &["gltf", "glb", "fbx", "bvh"])
}

/// Joint positions of one file, computed by other implementations.
#[derive(Clone, Debug, Deserialize)]
pub struct ExpectedFile {
    /// The animation file, ready to open.
    pub file: PathBuf,
    /// Its poses.
    pub cases: Vec<ExpectedCase>,
}

/// One pose of one clip.
#[derive(Clone, Debug, Deserialize)]
pub struct ExpectedCase {
    /// The clip's name.
    pub clip: String,
    /// The clip's place in its file.
    pub clip_index: usize,
    /// In seconds.
    pub time: f64,
    /// Component-space positions in centimetres, by bone name.
    pub bones: BTreeMap<String, [f32; 3]>,
}

/// The contents of `expected/*.json` under the data folder `dir`, sorted by path.
///
/// # Panics
/// If there are none, or one cannot be read.
pub fn expected_files(dir: &Path) -> Vec<ExpectedFile> {
    let paths = files_under(&dir.join("expected"), &["json"]);
    assert!(!paths.is_empty(), "there are no expected poses under {}", dir.display());
    let load = |path: &PathBuf| {
        let parsed = fs::read(path).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?));
        let expected: ExpectedFile = parsed.unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        ExpectedFile { file: dir.join(&expected.file), ..expected }
    };
    paths.iter().map(load).collect()
}

fn files_under(dir: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(dir).unwrap_or_else(|error| panic!("{}: {error}", dir.display())) {
        let path = entry.unwrap_or_else(|error| panic!("{}: {error}", dir.display())).path();
        let extension = path.extension().unwrap_or_default();
        if path.is_dir() {
            files.extend(files_under(&path, extensions));
        } else if extensions.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted)) {
            files.push(path);
        }
    }
    files.sort();
    files
}

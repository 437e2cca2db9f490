//! The sub-plans and retarget profiles that a build has read, and whether they have changed since.

use parking_lot::Mutex;
use poseplan_bridge::shared::contain;
use poseplan_compiler::{AssetRef, Problem, Resolver};
use poseplan_import::Folder;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Each is read once, so that the stamp is of the text that was compiled.
#[derive(Default)]
pub(crate) struct TextFiles(Mutex<BTreeMap<String, Result<String, Problem>>>);

/// Each file's path, and its hash if it could be read.
type Stamp = Vec<(String, Option<[u8; 32]>)>;

impl TextFiles {
    pub fn read(&self, path: &Path) -> Result<String, Problem> {
        self.0.lock().entry(path.to_string_lossy().into_owned()).or_insert_with_key(|path| read(path)).clone()
    }

    pub fn stamp(&self) -> Vec<u8> {
        let stamp: Stamp = self.0.lock().iter().map(|(path, text)| (path.clone(), hash(text))).collect();
        postcard::to_stdvec(&stamp).unwrap_or_default()
    }
}

/// Plans are small, and comparing their text misses nothing that a coarse time stamp would.
pub(crate) fn have_files_changed(stamp: &[u8]) -> bool {
    let stamp: Stamp = postcard::from_bytes(stamp).unwrap_or_default();
    contain(|| stamp.iter().any(|(path, before)| hash(&read(path)) != *before)).unwrap_or(false)
}

fn read(path: &str) -> Result<String, Problem> {
    Folder(PathBuf::new()).read_text(&AssetRef::File(path.to_owned()))
}

fn hash(text: &Result<String, Problem>) -> Option<[u8; 32]> {
    Some(blake3::hash(text.as_ref().ok()?.replace("\r\n", "\n").as_bytes()).into())
}

//! The `--cache` and `--no-cache` options, and the folder behind them.

use super::files;
use etcetera::BaseStrategy;
use poseplan_compiler::{Cache, Problem};
use std::fs;
use std::path::PathBuf;
use std::sync::OnceLock;

#[derive(clap::Args)]
pub struct CacheArgs {
    /// Where compressed clips are kept between cooks [default: `poseplan` in your cache folder]
    #[arg(long, value_name = "DIR", env = "POSEPLAN_CACHE")]
    cache: Option<PathBuf>,
    /// Neither read nor write the cache
    #[arg(long)]
    no_cache: bool,
}

impl CacheArgs {
    pub fn open(&self) -> Option<FolderCache> {
        let default = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("poseplan"));
        let folder = self.cache.clone().or_else(default).filter(|_| !self.no_cache)?;
        Some(FolderCache { folder, first_failure: OnceLock::new() })
    }
}

/// One file an entry. Several cooks may use it at once.
pub struct FolderCache {
    folder: PathBuf,
    first_failure: OnceLock<Problem>,
}

impl FolderCache {
    /// A cache that cannot be written costs only time.
    pub fn warning(self) -> Option<Problem> {
        self.first_failure.into_inner().map(Problem::into_warning)
    }
}

impl Cache for FolderCache {
    fn get(&self, key: &str) -> Option<Vec<u8>> {
        let path = self.folder.join(key);
        path.is_file().then(|| fs::read(&path).ok()).flatten()
    }

    fn put(&self, key: &str, entry: &[u8]) {
        let made = fs::create_dir_all(&self.folder).map_err(|error| files::unwritable(&self.folder, error));
        if let Err(problem) = made.and_then(|()| files::replace(&self.folder.join(key), entry)) {
            self.first_failure.get_or_init(|| problem);
        }
    }
}

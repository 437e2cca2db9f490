//! What the host implements, and the requests that it answers.

use super::BindError;
use super::load::Load;
use std::fmt;
use std::sync::{Arc, Weak};

/// A cooked clip as the host knows it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct AssetKey {
    /// Any text: only the host's loader reads it.
    pub id: String,
    /// The source revision in the artifact's manifest. No other binds.
    pub revision: u64,
}

impl AssetKey {
    /// One revision of one asset.
    pub fn new(id: impl Into<String>, revision: u64) -> Self {
        Self { id: id.into(), revision }
    }
}

impl fmt::Display for AssetKey {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "`{}` revision {}", self.id, self.revision)
    }
}

/// The host's way to its assets. It may answer a request at once or later, on any thread. No lock is held when it
/// is called. A request that is dropped unanswered fails.
pub trait Loader: Send + Sync {
    /// Fetches a cooked clip's bytes.
    fn load(&self, request: LoadRequest);

    /// Makes ready one of the host's own assets that a loaded clip requires.
    fn mount(&self, request: MountRequest);
}

/// A load, held so that an unanswered request keeps nothing alive and leaves nobody waiting.
#[derive(Debug)]
struct Unanswered(Weak<Load>);

impl Unanswered {
    fn take(&mut self) -> Option<Arc<Load>> {
        std::mem::take(&mut self.0).upgrade()
    }

    fn priority(&self) -> i32 {
        self.0.upgrade().map_or(i32::MIN, |load| load.priority())
    }

    fn is_wanted(&self) -> bool {
        self.0.upgrade().is_some_and(|load| load.is_wanted())
    }
}

const DROPPED: &str = "the loader dropped the request without an answer";

/// Asks for one cooked clip, on behalf of everyone who waits for it.
#[derive(Debug)]
pub struct LoadRequest {
    asset: AssetKey,
    load: Unanswered,
}

impl LoadRequest {
    pub(super) fn new(load: &Arc<Load>) -> Self {
        Self { asset: load.asset.clone(), load: Unanswered(Arc::downgrade(load)) }
    }

    /// What to fetch.
    pub fn asset(&self) -> &AssetKey {
        &self.asset
    }

    /// The highest of its waiters' so far. A track that is already playing has `i32::MAX`.
    pub fn priority(&self) -> i32 {
        self.load.priority()
    }

    /// Whether anyone still waits. Once it says no it always will, and the request can be dropped.
    pub fn is_wanted(&self) -> bool {
        self.load.is_wanted()
    }

    /// Gives the artifact's bytes, or the reason why there are none. They are checked and fitted on this thread.
    pub fn complete(mut self, result: Result<&[u8], String>) {
        if let Some(load) = self.load.take() {
            load.loaded(result);
        }
    }
}

impl Drop for LoadRequest {
    fn drop(&mut self) {
        if let Some(load) = self.load.take() {
            load.loaded(Err(DROPPED.to_owned()));
        }
    }
}

/// Asks for one of the things that a clip's manifest `requires`.
#[derive(Debug)]
pub struct MountRequest {
    dependency: String,
    load: Unanswered,
}

impl MountRequest {
    pub(super) fn new(load: &Arc<Load>, dependency: String) -> Self {
        Self { dependency, load: Unanswered(Arc::downgrade(load)) }
    }

    /// What to mount.
    pub fn dependency(&self) -> &str {
        &self.dependency
    }

    /// As [`LoadRequest::priority`].
    pub fn priority(&self) -> i32 {
        self.load.priority()
    }

    /// As [`LoadRequest::is_wanted`].
    pub fn is_wanted(&self) -> bool {
        self.load.is_wanted()
    }

    /// Says that it is mounted, or why not.
    pub fn complete(mut self, result: Result<(), String>) {
        self.answer(result);
    }

    fn answer(&mut self, result: Result<(), String>) {
        if let Some(load) = self.load.take() {
            let dependency = std::mem::take(&mut self.dependency);
            load.mounted(result.map_err(|cause| BindError::DependencyMissing { dependency, cause }));
        }
    }
}

impl Drop for MountRequest {
    fn drop(&mut self) {
        self.answer(Err(DROPPED.to_owned()));
    }
}

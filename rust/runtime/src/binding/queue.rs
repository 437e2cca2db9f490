//! A loader for hosts that would rather ask for work than be called.

use super::{LoadRequest, Loader, MountRequest};
use parking_lot::Mutex;

/// Keeps requests until the host takes them: by priority, then in order, less those that nobody wants any more.
#[derive(Debug, Default)]
pub struct LoadQueue {
    loads: Mutex<Vec<LoadRequest>>,
    mounts: Mutex<Vec<MountRequest>>,
}

impl LoadQueue {
    /// The most urgent clip to fetch.
    pub fn next_load(&self) -> Option<LoadRequest> {
        std::iter::from_fn(|| most_urgent(&self.loads, LoadRequest::priority)).find(LoadRequest::is_wanted)
    }

    /// The most urgent dependency to mount.
    pub fn next_mount(&self) -> Option<MountRequest> {
        std::iter::from_fn(|| most_urgent(&self.mounts, MountRequest::priority)).find(MountRequest::is_wanted)
    }
}

fn most_urgent<R>(requests: &Mutex<Vec<R>>, priority: impl Fn(&R) -> i32) -> Option<R> {
    let mut requests = requests.lock();
    let first_of_highest = (0..requests.len()).rev().max_by_key(|&at| priority(&requests[at]))?;
    Some(requests.remove(first_of_highest))
}

impl Loader for LoadQueue {
    fn load(&self, request: LoadRequest) {
        self.loads.lock().push(request);
    }

    fn mount(&self, request: MountRequest) {
        self.mounts.lock().push(request);
    }
}

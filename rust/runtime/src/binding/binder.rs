//! Merging requests, so that each asset is loaded once however many wait for it.

use super::load::Load;
use super::{AssetKey, BindError, Claim, LoadRequest, Loader, Progress, Ticket};
use crate::{Plan, Target};
use parking_lot::Mutex;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Weak};

/// A game's way to late clips. Share one between all characters and threads.
///
/// It keeps no asset alive: tickets, preloads and playing tracks do. A failed load is tried again by the next request.
pub struct Binder {
    loader: Arc<dyn Loader>,
    target: Target,
    loads: Mutex<HashMap<AssetKey, Weak<Load>>>,
}

impl Binder {
    /// It binds only clips that were cooked for `target`.
    pub fn new(loader: Arc<dyn Loader>, target: Target) -> Self {
        Self { loader, target, loads: Mutex::default() }
    }

    /// Starts loading a set of assets, highest priority first. One named twice takes the higher of its priorities.
    pub fn preload(&self, assets: impl IntoIterator<Item = (AssetKey, i32)>) -> Preload {
        let mut priorities = BTreeMap::new();
        for (asset, priority) in assets {
            priorities
                .entry(asset)
                .and_modify(|known: &mut i32| *known = priority.max(*known))
                .or_insert(priority);
        }
        let mut assets: Vec<(AssetKey, i32)> = priorities.into_iter().collect();
        assets.sort_by_key(|(_, priority)| std::cmp::Reverse(*priority));
        Preload(assets.into_iter().map(|(asset, priority)| self.hold(asset, priority)).collect())
    }

    /// How many assets something still holds, loaded or not.
    pub fn resident(&self) -> usize {
        self.loads.lock().values().filter(|load| load.strong_count() > 0).count()
    }

    pub(crate) fn ticket(&self, asset: AssetKey, claim: Claim) -> Arc<Ticket> {
        let load = self.hold(asset, i32::MAX);
        let ticket = Ticket::new(claim, load.clone());
        load.add_waiter(&ticket);
        load.release();
        ticket
    }

    /// A load that the caller must release.
    fn hold(&self, asset: AssetKey, priority: i32) -> Arc<Load> {
        let mut loads = self.loads.lock();
        if let Some(load) = loads.get(&asset).and_then(Weak::upgrade).filter(|load| load.hold(priority)) {
            return load;
        }
        if loads.len() == loads.capacity() {
            loads.retain(|_, load| load.strong_count() > 0);
        }
        let load = Load::new(asset.clone(), self.loader.clone(), self.target);
        load.hold(priority);
        loads.insert(asset, Arc::downgrade(&load));
        drop(loads);
        self.loader.load(LoadRequest::new(&load));
        load
    }
}

impl std::fmt::Debug for Binder {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Binder for {} with {} assets", self.target, self.resident())
    }
}

/// Keeps a set of assets loaded until it is dropped.
#[derive(Debug)]
#[must_use = "dropping a preload lets its assets go"]
pub struct Preload(Vec<Arc<Load>>);

impl Preload {
    /// Each asset, highest priority first, with how far it has come or why it stopped.
    pub fn assets(&self) -> impl ExactSizeIterator<Item = (&AssetKey, Result<Progress, &BindError>)> {
        self.0.iter().map(|load| (&load.asset, load.error().map_or(Ok(load.progress()), Err)))
    }

    /// Whether every asset is mounted or has failed.
    pub fn is_finished(&self) -> bool {
        self.assets().all(|(_, progress)| progress.is_err() || progress == Ok(Progress::DependenciesMounted))
    }

    /// Fits the mounted assets to `plan` now, which their first play would otherwise do on the game thread.
    /// Returns those that cannot play on it.
    pub fn fit(&self, plan: &Plan) -> Vec<(AssetKey, BindError)> {
        self.0.iter().filter_map(|load| Some((load.asset.clone(), load.fit(plan)?.err()?))).collect()
    }
}

impl Drop for Preload {
    fn drop(&mut self) {
        self.0.iter().for_each(|load| load.release());
    }
}

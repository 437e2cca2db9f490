//! One asset on its way in, shared by everyone who asked for it. It lives as long as any of them does.

use super::fit::Fitted;
use super::{AssetKey, BindError, Loader, MountRequest, Progress, Ticket};
use crate::def::Definition;
use crate::{ArtifactKind, Plan, Target};
use parking_lot::Mutex;
use std::fmt;
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{Arc, OnceLock, Weak};

pub(super) struct Load {
    pub asset: AssetKey,
    loader: Arc<dyn Loader>,
    target: Target,
    priority: AtomicI32,
    content: OnceLock<Definition>,
    /// Set under the lock on `waiting`, so that no waiter can join and be missed.
    outcome: OnceLock<Result<(), BindError>>,
    waiting: Mutex<Waiting>,
    /// By [`Plan::fit_key`].
    fits: Mutex<Vec<(blake3::Hash, Fit)>>,
}

type Fit = Result<Arc<Fitted>, BindError>;

#[derive(Default)]
struct Waiting {
    tickets: Vec<Weak<Ticket>>,
    preloads: usize,
    unmounted: usize,
    /// The loader has been told that nobody waits, so newcomers must start again.
    is_abandoned: bool,
}

impl Load {
    pub fn new(asset: AssetKey, loader: Arc<dyn Loader>, target: Target) -> Arc<Self> {
        let (content, outcome, priority) = (OnceLock::new(), OnceLock::new(), AtomicI32::new(i32::MIN));
        Arc::new(Self {
            asset,
            loader,
            target,
            priority,
            content,
            outcome,
            waiting: Mutex::default(),
            fits: Mutex::default(),
        })
    }

    pub fn priority(&self) -> i32 {
        self.priority.load(Ordering::Relaxed)
    }

    pub fn progress(&self) -> Progress {
        match (self.content.get(), self.outcome.get()) {
            (None, _) => Progress::Requested,
            (Some(_), Some(Ok(()))) => Progress::DependenciesMounted,
            (Some(_), _) => Progress::Preloaded,
        }
    }

    pub fn error(&self) -> Option<&BindError> {
        self.outcome.get()?.as_ref().err()
    }

    /// Keeps the load wanted until [`Self::release`]. False if it has failed or been abandoned.
    pub fn hold(&self, priority: i32) -> bool {
        let mut waiting = self.waiting.lock();
        let is_usable = self.outcome.get().map_or(!waiting.is_abandoned, Result::is_ok);
        if is_usable {
            waiting.preloads += 1;
            self.priority.fetch_max(priority, Ordering::Relaxed);
        }
        is_usable
    }

    pub fn release(&self) {
        self.waiting.lock().preloads -= 1;
    }

    /// Answers `ticket` when the load ends, or now if it has.
    pub fn add_waiter(&self, ticket: &Arc<Ticket>) {
        let mut waiting = self.waiting.lock();
        if self.outcome.get().is_none() {
            // A load that never ends must not collect every ticket that ever gave up on it.
            if waiting.tickets.len() == waiting.tickets.capacity() {
                waiting.tickets.retain(|ticket| ticket.strong_count() > 0);
            }
            return waiting.tickets.push(Arc::downgrade(ticket));
        }
        drop(waiting);
        self.answer(ticket);
    }

    pub fn is_wanted(&self) -> bool {
        let mut waiting = self.waiting.lock();
        let has_waiter = waiting.tickets.iter().filter_map(Weak::upgrade).any(|ticket| ticket.is_pending());
        waiting.is_abandoned |= self.outcome.get().is_some() || !(has_waiter || waiting.preloads > 0);
        !waiting.is_abandoned
    }

    pub fn loaded(self: &Arc<Self>, bytes: Result<&[u8], String>) {
        let content = match self.check(bytes) {
            Ok(content) => self.content.get_or_init(|| content),
            Err(error) => return self.finish(Err(error)),
        };
        let requires = &content.clips[0].header.requires;
        // One more than there are, so that the load cannot end while requests are still going out.
        self.waiting.lock().unmounted = requires.len() + 1;
        requires.iter().for_each(|dependency| self.loader.mount(MountRequest::new(self, dependency.clone())));
        self.mounted(Ok(()));
    }

    fn check(&self, bytes: Result<&[u8], String>) -> Result<Definition, BindError> {
        let bytes = bytes.map_err(BindError::LoadFailed)?;
        let (manifest, content) = Definition::from_artifact(bytes, ArtifactKind::Clip, Some(self.target))?;
        let (locked, found) = (self.asset.revision, manifest.source.revision);
        if locked == found { Ok(content) } else { Err(BindError::RevisionMismatch { locked, found }) }
    }

    pub fn mounted(&self, result: Result<(), BindError>) {
        // A failure is never counted off, so no success can overtake it.
        let is_last = result.is_err() || {
            let mut waiting = self.waiting.lock();
            waiting.unmounted -= 1;
            waiting.unmounted == 0
        };
        if is_last {
            self.finish(result);
        }
    }

    fn finish(&self, outcome: Result<(), BindError>) {
        let tickets = {
            let mut waiting = self.waiting.lock();
            self.outcome.get_or_init(|| outcome);
            std::mem::take(&mut waiting.tickets)
        };
        tickets.iter().filter_map(Weak::upgrade).for_each(|ticket| self.answer(&ticket));
    }

    fn answer(&self, ticket: &Ticket) {
        if let Some(fit) = ticket.is_pending().then(|| self.fit(&ticket.claim.plan)).flatten() {
            ticket.answer(fit);
        }
    }

    /// `None` until the load has ended.
    pub fn fit(&self, plan: &Plan) -> Option<Fit> {
        if let Err(error) = self.outcome.get()? {
            return Some(Err(error.clone()));
        }
        let (content, key, mut fits) = (self.content.get()?, plan.fit_key(), self.fits.lock());
        if !fits.iter().any(|(known, _)| *known == key) {
            fits.push((key, Fitted::new(content, plan).map(Arc::new)));
        }
        fits.iter().find(|(known, _)| *known == key).map(|(_, fit)| fit.clone())
    }
}

impl fmt::Debug for Load {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} at {:?}", self.asset, self.progress())
    }
}

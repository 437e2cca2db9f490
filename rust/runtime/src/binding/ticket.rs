//! One track's wait for one clip.
//!
//! Its whole fate is one atomic. A commit and a withdrawal race for the same exchange, so exactly one of them wins.

use super::fit::Fitted;
use super::load::Load;
use super::{AssetKey, BindError};
use crate::contract::{Finding, SkeletonContract};
use crate::{ClipId, Plan, TrackId};
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Arc, OnceLock};

/// A clip to play that the plan does not have.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LateClip {
    /// What to load.
    pub asset: AssetKey,
    /// What the track shows until it binds, and for good if it never does.
    pub placeholder: Placeholder,
}

impl LateClip {
    /// With the layers below showing through until it binds.
    pub fn new(asset: AssetKey) -> Self {
        Self { asset, placeholder: Placeholder::LowerLayers }
    }
}

/// What stands in for a late clip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Placeholder {
    /// The track covers nothing.
    LowerLayers,
    /// One of the plan's clips plays, with the track's settings.
    Clip(ClipId),
}

/// What became of one waiter. Others who wait for the same asset each have their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TicketStatus {
    /// The asset is on its way.
    Pending,
    /// The clip fits. Until an update has bound it, it can still be cancelled or go stale.
    Ready,
    /// [`BindingTicket::error`] says why.
    Failed,
    /// By [`BindingTicket::cancel`].
    Cancelled,
    /// Its character was destroyed, its mesh changed, or its track stopped, before it bound.
    Stale,
}

/// How far a late clip has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Progress {
    /// The loader has been asked.
    Requested,
    /// The artifact is in memory, whole, and of the right target and revision.
    Preloaded,
    /// The host has mounted all that it requires.
    DependenciesMounted,
    /// An update has put it on its track.
    Bound,
    /// An evaluation has sampled it with weight on some bone. A placeholder or the reference pose does not count.
    FirstPoseSampled,
}

/// Who wants a clip.
#[derive(Debug)]
pub(crate) struct Claim {
    pub host: u64,
    pub generation: u64,
    pub track: TrackId,
    pub plan: Arc<Plan>,
    pub placeholder: Placeholder,
}

const PENDING: u8 = 0;
const FITTED: u8 = 1;
const BOUND: u8 = 2;
const SAMPLED: u8 = 3;
const FAILED: u8 = 4;
const CANCELLED: u8 = 5;
const STALE: u8 = 6;

#[derive(Debug)]
pub(crate) struct Ticket {
    pub claim: Claim,
    load: Arc<Load>,
    stage: AtomicU8,
    /// Set before `stage` leaves `PENDING` for `FITTED` or `FAILED`.
    answer: OnceLock<Result<Arc<Fitted>, BindError>>,
}

/// What an update finds when it tries to bind.
pub(crate) enum Commit<'a> {
    NotYet,
    Bound(&'a Fitted),
    Failed(&'a BindError),
    Withdrawn,
}

impl Ticket {
    pub(super) fn new(claim: Claim, load: Arc<Load>) -> Arc<Self> {
        Arc::new(Self { claim, load, stage: AtomicU8::new(PENDING), answer: OnceLock::new() })
    }

    fn stage(&self) -> u8 {
        self.stage.load(Ordering::Acquire)
    }

    fn advance(&self, from: &[u8], to: u8) -> bool {
        self.stage
            .fetch_update(Ordering::AcqRel, Ordering::Acquire, |stage| from.contains(&stage).then_some(to))
            .is_ok()
    }

    pub(super) fn is_pending(&self) -> bool {
        self.stage() == PENDING
    }

    pub(super) fn answer(&self, fit: Result<Arc<Fitted>, BindError>) {
        let layer = &self.claim.plan.def.layers[self.claim.track.layer().get()];
        let admit = |fitted: Arc<Fitted>| {
            layer.plays(fitted.clip.header.stage()).then_some(fitted).ok_or(BindError::AdditiveMismatch)
        };
        let answer = self.answer.get_or_init(|| fit.and_then(admit));
        self.advance(&[PENDING], if answer.is_ok() { FITTED } else { FAILED });
    }

    pub fn make_stale(&self) {
        self.advance(&[PENDING, FITTED], STALE);
    }

    pub fn commit(&self) -> Commit<'_> {
        self.advance(&[FITTED], BOUND);
        match (self.stage(), self.answer.get()) {
            (PENDING | FITTED, _) => Commit::NotYet,
            (BOUND | SAMPLED, Some(Ok(fitted))) => Commit::Bound(fitted),
            (FAILED, Some(Err(error))) => Commit::Failed(error),
            _ => Commit::Withdrawn,
        }
    }

    #[inline]
    pub fn fitted(&self) -> Option<&Fitted> {
        self.answer.get()?.as_deref().ok()
    }

    pub fn note_sampled(&self) {
        self.advance(&[BOUND], SAMPLED);
    }
}

/// A late clip's receipt. Any thread may read or cancel it. While it is held, so is the asset.
#[derive(Clone, Debug)]
pub struct BindingTicket(pub(crate) Arc<Ticket>);

impl BindingTicket {
    /// The [`crate::Controls::host`] that asked.
    pub fn host(&self) -> u64 {
        self.0.claim.host
    }

    /// That host's [`crate::Controls::generation`] when it asked.
    pub fn generation(&self) -> u64 {
        self.0.claim.generation
    }

    /// The track, which takes commands as any other does, bound or not.
    pub fn track(&self) -> TrackId {
        self.0.claim.track
    }

    /// The asset, and the revision that is locked.
    pub fn asset(&self) -> &AssetKey {
        &self.0.load.asset
    }

    /// What the clip must fit.
    pub fn expected_contract(&self) -> &SkeletonContract {
        self.0.claim.plan.contract()
    }

    /// What stands in for the clip.
    pub fn placeholder(&self) -> Placeholder {
        self.0.claim.placeholder
    }

    /// What became of it.
    pub fn status(&self) -> TicketStatus {
        match self.0.stage() {
            PENDING => TicketStatus::Pending,
            FAILED => TicketStatus::Failed,
            CANCELLED => TicketStatus::Cancelled,
            STALE => TicketStatus::Stale,
            _ => TicketStatus::Ready,
        }
    }

    /// How far it has come. It never goes back.
    pub fn progress(&self) -> Progress {
        match self.0.stage() {
            SAMPLED => Progress::FirstPoseSampled,
            BOUND => Progress::Bound,
            _ => self.0.load.progress(),
        }
    }

    /// Why it failed, if it did.
    pub fn error(&self) -> Option<&BindError> {
        (self.0.stage() == FAILED).then(|| self.0.answer.get()?.as_ref().err()).flatten()
    }

    /// What is doubtful about a clip that fits.
    pub fn warnings(&self) -> &[Finding] {
        self.0.fitted().map_or(&[], |fitted| &fitted.warnings)
    }

    /// Whether anything holds the ticket beside this one handle and its controls: a command, a track or a held pose.
    #[doc(hidden)]
    pub fn is_in_use(&self) -> bool {
        Arc::strong_count(&self.0) > 2
    }

    /// Gives up on the clip, and returns true, unless it has already bound or ended. A placeholder plays on.
    pub fn cancel(&self) -> bool {
        self.0.advance(&[PENDING, FITTED], CANCELLED)
    }
}

/// The asset and its fate, as `explain` says it.
impl std::fmt::Display for BindingTicket {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{} is {:?}", self.asset(), self.status())?;
        match self.error() {
            Some(error) => write!(out, " ({}: {error})", error.code()),
            None => write!(out, " ({:?})", self.progress()),
        }
    }
}

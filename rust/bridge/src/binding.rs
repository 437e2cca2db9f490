//! Late clips. C++ asks for work instead of being called back, so no host code ever runs beneath Rust.

use crate::contain::{attempt, contain};
use crate::convert::nth;
use crate::ffi::{BindProgress, BindStatus, PreloadEntry, RequestKind, Status, Target, TicketInfo};
use crate::plan::Plan;
use poseplan::binding::{
    self, AssetKey, BindError, BindingTicket, LoadQueue, LoadRequest, MountRequest, Progress, TicketStatus,
};
use std::sync::Arc;

pub(crate) struct Binder {
    /// Missing if it was given a target that does not exist.
    pub binder: Option<binding::Binder>,
    queue: Arc<LoadQueue>,
}

pub(crate) fn new_binder(target: Target) -> Box<Binder> {
    let queue = Arc::new(LoadQueue::default());
    let binder = target.try_into().ok().map(|target| binding::Binder::new(queue.clone(), target));
    Box::new(Binder { binder, queue })
}

pub(crate) fn asset_key(id: &[u8], revision: u64) -> AssetKey {
    AssetKey::new(String::from_utf8_lossy(id), revision)
}

impl Binder {
    pub fn next_request(&self) -> Box<Request> {
        // A mount is the last thing that its clip waits for.
        let next = || {
            self.queue.next_mount().map(Request::Mount).or_else(|| self.queue.next_load().map(Request::Load))
        };
        Box::new(contain(next).ok().flatten().unwrap_or_default())
    }

    pub fn preload(&self, entries: &[PreloadEntry<'_>]) -> Box<Preload> {
        let assets = entries.iter().map(|entry| (asset_key(entry.asset, entry.revision), entry.priority));
        let preload = self.binder.as_ref().ok_or(Status::InvalidValue);
        Box::new(Preload(
            preload.and_then(|binder| contain(|| binder.preload(assets)).map_err(|_| Status::Panicked)),
        ))
    }
}

#[derive(Default)]
pub(crate) enum Request {
    #[default]
    None,
    Load(LoadRequest),
    Mount(MountRequest),
}

impl Request {
    pub fn kind(&self) -> RequestKind {
        match self {
            Self::None => RequestKind::Nothing,
            Self::Load(_) => RequestKind::Load,
            Self::Mount(_) => RequestKind::Mount,
        }
    }

    pub fn asset(&self) -> &[u8] {
        match self {
            Self::None => &[],
            Self::Load(request) => request.asset().id.as_bytes(),
            Self::Mount(request) => request.dependency().as_bytes(),
        }
    }

    pub fn revision(&self) -> u64 {
        if let Self::Load(request) = self { request.asset().revision } else { 0 }
    }

    pub fn priority(&self) -> i32 {
        match self {
            Self::None => i32::MIN,
            Self::Load(request) => request.priority(),
            Self::Mount(request) => request.priority(),
        }
    }

    pub fn is_wanted(&self) -> bool {
        let is_wanted = contain(|| match self {
            Self::None => false,
            Self::Load(request) => request.is_wanted(),
            Self::Mount(request) => request.is_wanted(),
        });
        is_wanted.unwrap_or(false)
    }

    pub fn complete(&mut self, artifact: &[u8]) -> Status {
        self.answer(Ok(artifact))
    }

    pub fn fail(&mut self, cause: &[u8]) -> Status {
        self.answer(Err(String::from_utf8_lossy(cause).into_owned()))
    }

    fn answer(&mut self, result: Result<&[u8], String>) -> Status {
        let request = std::mem::take(self);
        attempt(|| {
            match request {
                Self::None => return Err(Status::InvalidValue),
                Self::Load(request) => request.complete(result),
                Self::Mount(request) => request.complete(result.map(|_| ())),
            }
            Ok(())
        })
    }
}

/// If the controls refused the play, it holds their status.
pub(crate) struct Ticket(pub Result<BindingTicket, Status>);

impl Ticket {
    pub fn info(&self, info: &mut TicketInfo) -> Status {
        attempt(|| {
            let ticket = self.0.as_ref().map_err(|status| *status)?;
            let (status, progress) = (ticket.status().into(), ticket.progress().into());
            *info = TicketInfo {
                track: ticket.track().to_bits(),
                status,
                progress,
                code: code_of(ticket.error()),
            };
            Ok(())
        })
    }

    pub fn describe(&self, text: &mut Vec<u8>) -> Status {
        text.clear();
        attempt(|| {
            *text = self.0.as_ref().map_err(|status| *status)?.to_string().into_bytes();
            Ok(())
        })
    }

    pub fn cancel(&self) -> bool {
        contain(|| self.0.as_ref().is_ok_and(BindingTicket::cancel)).unwrap_or(false)
    }
}

pub(crate) struct Preload(Result<binding::Preload, Status>);

impl Preload {
    fn get(&self) -> Result<&binding::Preload, Status> {
        self.0.as_ref().map_err(|status| *status)
    }

    pub fn count(&self) -> i32 {
        self.get().map_or(0, |preload| preload.assets().len() as i32)
    }

    pub fn info(&self, index: i32, asset: &mut Vec<u8>, info: &mut TicketInfo) -> Status {
        asset.clear();
        attempt(|| {
            let (key, progress) = nth(self.get()?.assets(), index)?;
            asset.extend_from_slice(key.id.as_bytes());
            let status = match progress {
                Err(_) => BindStatus::Failed,
                Ok(Progress::DependenciesMounted) => BindStatus::Ready,
                Ok(_) => BindStatus::Pending,
            };
            *info = TicketInfo {
                track: 0,
                status,
                progress: progress.unwrap_or(Progress::Requested).into(),
                code: code_of(progress.err()),
            };
            Ok(())
        })
    }

    pub fn fit(&self, plan: &Plan) -> Status {
        attempt(
            || if self.get()?.fit(plan.loaded()?).is_empty() { Ok(()) } else { Err(Status::InvalidValue) },
        )
    }
}

fn code_of(error: Option<&BindError>) -> &'static [u8] {
    error.map_or("", BindError::code).as_bytes()
}

impl From<TicketStatus> for BindStatus {
    fn from(status: TicketStatus) -> Self {
        match status {
            TicketStatus::Pending => Self::Pending,
            TicketStatus::Ready => Self::Ready,
            TicketStatus::Cancelled => Self::Cancelled,
            TicketStatus::Stale => Self::Stale,
            _ => Self::Failed,
        }
    }
}

impl From<Progress> for BindProgress {
    fn from(progress: Progress) -> Self {
        match progress {
            Progress::Preloaded => Self::Preloaded,
            Progress::DependenciesMounted => Self::DependenciesMounted,
            Progress::Bound => Self::Bound,
            Progress::FirstPoseSampled => Self::FirstPoseSampled,
            _ => Self::Requested,
        }
    }
}

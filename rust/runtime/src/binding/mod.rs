//! Clips that arrive while a plan is playing.
//!
//! A [`Binder`] asks the host's [`Loader`] for cooked clips. [`crate::Controls::play_late`] starts a track at once,
//! with a placeholder, and gives a [`BindingTicket`]. The clip takes over in a later update only if it was proved to
//! fit, and only if that character still wants it.
//!
//! ```no_run
//! use poseplan::binding::{AssetKey, Binder, LateClip, LoadQueue};
//! use poseplan::{Controls, Plan, Play, Target};
//! use std::sync::Arc;
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let plan = Plan::load_for(&std::fs::read("hero.cooked")?, Target::Client)?;
//! let queue = Arc::new(LoadQueue::default());
//! let binder = Binder::new(queue.clone(), Target::Client);
//! let mut controls = Controls::new(&plan);
//!
//! let layer = plan.layer("emotes").ok_or("no such layer")?;
//! let ticket = controls.play_late(&binder, layer, Play::new(LateClip::new(AssetKey::new("wave.cooked", 3))))?;
//!
//! // On any thread, at any later time:
//! while let Some(request) = queue.next_load() {
//!     let bytes = std::fs::read(&request.asset().id);
//!     request.complete(bytes.as_deref().map_err(ToString::to_string));
//! }
//! println!("{:?}, {:?}", ticket.status(), ticket.progress());
//! # Ok(())
//! # }
//! ```

mod binder;
mod error;
mod fit;
mod load;
mod loader;
mod pins;
mod queue;
mod ticket;

pub use binder::{Binder, Preload};
pub use error::BindError;
pub use loader::{AssetKey, LoadRequest, Loader, MountRequest};
pub(crate) use pins::{Pin, Pins};
pub use queue::LoadQueue;
pub use ticket::{BindingTicket, LateClip, Placeholder, Progress, TicketStatus};
pub(crate) use ticket::{Claim, Commit, Ticket};

//! Things that the game starts and stops while a plan runs.

mod command;
mod fade;
mod tracks;

pub(crate) use command::{Action, Command};
pub use command::{Play, TrackId};
pub use tracks::TrackStatus;
pub(crate) use tracks::{Track, Tracks};

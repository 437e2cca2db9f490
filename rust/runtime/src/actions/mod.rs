//! Things that the game starts and stops while a plan runs.

mod command;
mod fade;
mod track;
mod tracks;

pub(crate) use command::{Action, Command};
pub use command::{Play, TrackId};
pub(crate) use track::Track;
pub use track::TrackStatus;
pub(crate) use tracks::Tracks;

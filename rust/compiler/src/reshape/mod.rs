//! Cutting a clip out of a take, and making a loop of it.

mod close;
mod trim;

pub(crate) use close::{close_bone, close_channel};
pub(crate) use trim::{nearest_key, trim};

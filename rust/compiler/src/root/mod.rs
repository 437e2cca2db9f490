//! Reshaping a clip's keys so that its root track starts where its pose is held.
//!
//! The runtime knows only that one kind of track, so neither a lock nor an extraction needs a place in an artifact.
//! The arithmetic is scalar `f64`, which gives the same keys on every processor.

mod extract;
mod facing;
mod heading;
mod line;
mod lock;
mod rigid;

pub(crate) use extract::{Extracted, Taken, extract};
pub(crate) use heading::twist;
pub(crate) use lock::{Lock, start_at_lock};
pub(crate) use rigid::{Rigid, at_rest, composed, placed};

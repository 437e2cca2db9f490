//! Motion matching: databases of poses, and the trajectory that a search follows. See `docs/motion-matching.md`.
//!
//! Features and costs are integers, so a search gives one answer at every SIMD level and on every processor.

mod database;
mod predict;
mod spec;
mod steering;
mod tree;

pub use database::{Database, Match, Pose, Search};
#[doc(hidden)]
pub use spec::{DatabaseDef, Measure, Reflection, Spec, Take, Term};
pub use steering::TrajectorySample;

pub(crate) use database::Neighbours;
pub(crate) use steering::{Aim, Steering};

//! A plain scalar evaluator in `f64`, written from the manual. It shares no code with the runtime.
//!
//! It is slow and obvious on purpose: every bone is budgeted alone, the gap keeps real poses, and clocks walk
//! through every loop.

pub mod budget;
mod character;
pub mod clock;
pub mod constraints;
pub mod keys;
pub mod math;
mod pose;
mod tracks;

pub use character::{Frame, Reference};
pub use pose::Bounded;

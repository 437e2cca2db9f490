//! The PosePlan compiler.

mod code;
mod problem;
mod source;

pub use code::Code;
pub use problem::{Place, Problem, Severity};
pub use source::{Origin, SourceClip, SourceCurve, SourceDocument};

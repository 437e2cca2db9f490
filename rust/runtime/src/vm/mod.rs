//! The stack machine that turns a [`Program`] into a pose.

mod additive;
mod blend;
mod dense;
mod graph;
mod kernels;
mod machine;
mod program;
mod source;
mod weights;
mod workspace;

pub(crate) use machine::Host;
pub(crate) use program::{Program, Task};
pub(crate) use weights::{BoneWeights, Weights};
pub use workspace::Workspace;

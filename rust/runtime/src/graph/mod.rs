//! The graph: sources that are trees of traits. `docs/graph.md` has the built-in ones, and `docs/traits.md` how to
//! write another.
//!
//! A node is a stack: one base trait, and additive traits on top that pass each call down. A [`Trait`] holds only
//! settings, which every character shares. Its state is plain bytes that the runtime keeps and hands to it.
//!
//! An update walks the nodes that are relevant, and records them as a tree of weights whose leaves are clips. Those
//! enter the budget as any layer's do. Emission then walks what has weight: a node with no task is a linear mix, so its
//! clips go straight into the blend above it.

mod assignments;
mod builder;
mod drive;
mod emit;
mod fault;
mod frame;
mod history;
mod mirror;
mod node;
mod registry;
mod setting;
mod share;
mod states;
mod sync;
mod task;
mod traits;
mod update;
mod validate;
mod walk;
mod weigh;

pub use crate::def::{Number, Rotation, Vector};
pub use assignments::Assignment;
pub use builder::Builder;
pub use bytemuck;
pub use fault::Fault;
pub use node::{Hierarchy, NodeId, Query, Timeline, Trait};
pub use registry::{TraitType, Traits};
pub use setting::{Setting, Table};
pub use share::{Combine, Easing, Share};
pub use task::{Args, Evaluate, Needs, Run, Task, TaskId};
pub use traits::flow::transition::Kind as TransitionKind;
pub use update::{EventId, Update, Visit};

pub(crate) use assignments::{Preamble, assign};
pub(crate) use builder::build;
#[doc(hidden)]
pub use builder::{Declared, Survey, check, databases, survey};
pub(crate) use emit::Emitter;
pub(crate) use frame::{Frame, NO_BRANCH};
pub(crate) use history::{PoseHistory, Stamp};
pub(crate) use mirror::Mirror;
#[doc(hidden)]
pub use node::Fills;
pub(crate) use node::{Graph, Root};
pub(crate) use task::Call;
#[doc(hidden)]
pub use traits::constraints::constraint_names;
pub(crate) use traits::constraints::{Caption, Constraint, Pinned};
pub(crate) use traits::flow::inertia::Request;
pub(crate) use traits::flow::transition::Passage;
pub(crate) use walk::Walk;
pub(crate) use weigh::{Channel, Scales};

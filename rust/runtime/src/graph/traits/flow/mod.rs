//! Choosing between sources over time, and the transitions between them.

mod blend_stack;
mod chooser;
mod empty;
pub(in crate::graph) mod inertia;
mod machine;
mod motion_match;
mod playbacks;
pub(super) mod select;
pub(in crate::graph) mod transition;

use crate::graph::TraitType;

pub(super) const TRAITS: &[TraitType] = &[
    TraitType::base("select", select::build),
    TraitType::base("chooser", chooser::build),
    TraitType::base("stack", blend_stack::build),
    TraitType::base("machine", machine::build),
    TraitType::base("motion_match", motion_match::build),
    TraitType::base(empty::NAME, empty::build),
];

/// Every one is read, even after one fails, so that all their mistakes are reported.
fn all<T>(read: impl IntoIterator<Item = Option<T>>) -> Option<Vec<T>> {
    read.into_iter().collect::<Vec<_>>().into_iter().collect()
}

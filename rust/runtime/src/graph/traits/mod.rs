//! The built-in traits, a file each.

mod basic;
pub(super) mod constraints;
pub(super) mod flow;
mod parts;
mod spaces;

use super::TraitType;

pub(super) const BUILT_IN: &[&[TraitType]] =
    &[basic::TRAITS, constraints::TRAITS, flow::TRAITS, parts::TRAITS, spaces::TRAITS];

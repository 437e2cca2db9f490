//! Sub-plans, constraints on one node, and poses that are not clips.

use crate::graph::TraitType;

pub(super) const TRAITS: &[TraitType] = &[];

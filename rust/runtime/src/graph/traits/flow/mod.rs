//! Choosing between sources over time, and the transitions between them.

use crate::graph::TraitType;

pub(super) const TRAITS: &[TraitType] = &[];

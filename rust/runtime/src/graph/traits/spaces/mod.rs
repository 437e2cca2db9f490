//! Blend spaces, sync groups and mirroring.

use crate::graph::TraitType;

pub(super) const TRAITS: &[TraitType] = &[];

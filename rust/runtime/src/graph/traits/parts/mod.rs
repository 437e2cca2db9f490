//! Sub-plans, mirroring, and poses that are not clips.

mod difference;
mod mirror;
mod slot;
mod snapshot;
mod sub_plan;

use crate::graph::TraitType;

pub(super) const TRAITS: &[TraitType] = &[
    TraitType::base("difference", difference::build),
    TraitType::base("slot", slot::build).with_keys(&["source", "max"]),
    TraitType::base("snapshot", snapshot::build),
    TraitType::base("plan", sub_plan::build),
    TraitType::base("linked", sub_plan::unexpanded_link),
    TraitType::additive("mirror", mirror::build),
];

//! Clips, and the simplest ways to mix them.

pub(super) mod additive;
mod blend;
mod clip;
mod distance_match;
mod max_lod;
mod neutral;
mod time_scale;

use crate::graph::TraitType;

pub(super) const TRAITS: &[TraitType] = &[
    TraitType::base("clip", clip::build).with_keys(&["rate", "start", "time"]),
    TraitType::base("blend", blend::build),
    TraitType::base("input", neutral::input),
    TraitType::base("reference", neutral::reference),
    TraitType::base("identity", neutral::identity),
    TraitType::additive("add", additive::build),
    TraitType::additive("max_lod", max_lod::build),
    TraitType::additive("time_scale", time_scale::build),
    TraitType::additive("distance_match", distance_match::build),
];

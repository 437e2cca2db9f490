//! Blend spaces, sync groups and mirroring.

mod aim_offset;
mod axis;
mod blend_space;
mod samples;
mod space;
mod sync;

use crate::graph::TraitType;

pub(super) const TRAITS: &[TraitType] = &[
    TraitType::base("blend_space", blend_space::build),
    TraitType::additive("aim_offset", aim_offset::build),
    TraitType::additive("sync", sync::build),
];

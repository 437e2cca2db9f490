//! Retargeting: drafts, profiles, their results and their commands.

mod bad_profiles;
mod captures;
mod commands;
mod naming;
mod rigs;
mod same_rig;
mod settings;
#[path = "../support/mod.rs"]
mod support;

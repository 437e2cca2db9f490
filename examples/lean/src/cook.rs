//! Compiling a plan that may name `lean`, on the demo character.

use poseplan_compiler::{AssetRef, CookOptions, Refusal, cook_plan};
use std::sync::Arc;

pub const PLAN: &str = include_str!("../lean.plan.toml");

pub fn artifact(text: &str) -> Result<Vec<u8>, Refusal> {
    let (traits, character) = (poseplan_lean::traits(), Arc::new(poseplan_demo_character::document()));
    let mut options = CookOptions::default();
    options.traits = Some(&traits);
    Ok(cook_plan("lean.plan.toml", text, &|_: &AssetRef| Ok(character.clone()), &options)?.artifact)
}

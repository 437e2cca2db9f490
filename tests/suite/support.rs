//! Compiling from memory.

use poseplan::{Skeleton, Target};
use poseplan_compiler::{
    AssetRef, Code, Compiled, CookOptions, Origin, Problem, Refusal, SourceClip, SourceDocument, cook_plan,
};
use std::sync::Arc;

pub const PLAN_FILE: &str = "test.plan.toml";

pub fn document(skeleton: Skeleton, clips: Vec<SourceClip>) -> SourceDocument {
    let origin = Origin { format: "test".into(), centimetres_per_unit: 1.0, up_axis: "+Z".into() };
    SourceDocument::new(skeleton, true, clips, origin)
}

pub fn compile_with<const N: usize>(
    text: &str,
    files: [(&str, SourceDocument); N],
) -> Result<Compiled, Refusal> {
    cook_with(text, files, Target::Client)
}

pub fn cook_with<const N: usize>(
    text: &str,
    files: [(&str, SourceDocument); N],
    target: Target,
) -> Result<Compiled, Refusal> {
    let files = files.map(|(name, document)| (AssetRef::File(name.into()), Arc::new(document)));
    let resolver = |asset: &AssetRef| {
        let found = files.iter().find(|(name, _)| name == asset).map(|(_, document)| document.clone());
        found.ok_or_else(|| Problem::error(Code::FileUnreadable, format!("there is no `{asset}`")))
    };
    cook_plan(PLAN_FILE, text, &resolver, &CookOptions::new(target))
}

//! Compiling from memory.

use poseplan::Skeleton;
use poseplan_compiler::{
    AssetRef, Code, Compiled, Origin, Problem, Refusal, SourceClip, SourceDocument, compile,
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
    let files = files.map(|(name, document)| (AssetRef::File(name.into()), Arc::new(document)));
    compile(PLAN_FILE, text, &|asset: &AssetRef| {
        let found = files.iter().find(|(name, _)| name == asset).map(|(_, document)| document.clone());
        found.ok_or_else(|| Problem::error(Code::FileUnreadable, format!("there is no `{asset}`")))
    })
}

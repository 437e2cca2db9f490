//! The PosePlan compiler: plan text and source documents in, a plan that can play out, or every reason why not.
//!
//! It reads no files. The host's [`Resolver`] turns the names in a plan into [`SourceDocument`]s.

mod code;
mod compress;
mod cook;
mod document;
mod fragments;
mod lint;
mod matching;
mod motion;
mod plan;
mod problem;
mod reshape;
mod resolver;
pub mod retarget;
mod root;
pub mod scenario;
pub mod schema;
mod source;
mod starter;
mod text;
mod verify;

pub use code::Code;
pub use compress::{CookedClip, DEFAULT_TOLERANCE};
pub use cook::{
    Cache, Compiled, CookOptions, Progress, cache_keys, compile, cook_document_clip, cook_plan,
    cook_plan_clip,
};
pub use document::WorkingCopy;
pub use fragments::{FRAGMENT_FORMAT, fragment_assets};
pub use plan::{Note, find_bone, named_path, plan_assets, sub_plans};
pub use problem::{Place, Problem, Refusal, Severity};
pub use resolver::{AssetRef, Resolver};
pub use source::{ClipChoice, Origin, SourceClip, SourceCurve, SourceDocument};
pub use starter::{Starter, starter_plan};
pub use verify::{ClipComparison, Source, Verification, verify};

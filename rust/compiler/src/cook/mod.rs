//! Making artifacts: a whole plan or one clip, for one target. Equal sources give equal bytes.

mod build;
mod cache;
mod recipe;
mod targets;

pub use cache::Cache;
pub(crate) use recipe::{BoundClip, Entry, Keys, Recipe, document_record, record, root_policy_of};
pub(crate) use targets::TargetSettings;

use crate::{ClipChoice, Note, Problem, Refusal, Resolver, SourceDocument, plan};
use poseplan::{Manifest, Plan, Target};
use std::collections::BTreeSet;
use std::sync::Arc;

/// How to cook. Only `target` and `host_samples` change the bytes.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct CookOptions<'a> {
    /// What will load the artifact.
    pub target: Target,
    /// Whether the host will sample the clips that say `sampled_by = "engine"`. If not, they are baked too.
    pub host_samples: bool,
    /// The traits that plan text can name, if they are not just the built-in ones.
    pub traits: Option<&'a poseplan::graph::Traits>,
    /// Where compressed clips are kept between cooks.
    pub cache: Option<&'a dyn Cache>,
    /// Called before the first clip and after each one, from any thread but never from two at once.
    pub progress: Option<&'a (dyn Fn(Progress) + Sync)>,
}

impl CookOptions<'_> {
    /// With no cache and no progress.
    pub fn new(target: Target) -> Self {
        Self { target, ..Self::default() }
    }
}

/// How far a cook has come, in clips.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Those that are ready.
    pub done: usize,
    /// All of them.
    pub total: usize,
    /// Those of `done` that came from the cache.
    pub cache_hits: usize,
}

/// A plan that can play.
#[derive(Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// Ready for characters. For a clip cooked alone, it has that clip and no layers.
    pub plan: Arc<Plan>,
    /// The same as the bytes that a game loads.
    pub artifact: Vec<u8>,
    /// What the artifact says about itself.
    pub manifest: Manifest,
    /// For each of the plan's clips, the largest error that compression was measured to add, in centimetres.
    pub clip_errors: Vec<f32>,
    /// How many clips came from the cache.
    pub cache_hits: usize,
    /// What is doubtful about it.
    pub warnings: Vec<Problem>,
    /// What its sub-plans would do with the clips that they want and were not given.
    pub notes: Vec<Note>,
}

/// Compiles plan text for the `client` target. `file` is its name in problems.
pub fn compile(file: &str, text: &str, resolver: &dyn Resolver) -> Result<Compiled, Refusal> {
    cook_plan(file, text, resolver, &CookOptions::default())
}

/// As [`compile`], with options.
pub fn cook_plan(
    file: &str,
    text: &str,
    resolver: &dyn Resolver,
    options: &CookOptions<'_>,
) -> Result<Compiled, Refusal> {
    plan::read(file, text, resolver, (options.target, &options.traits.cloned().unwrap_or_default()))?
        .build(options)
}

/// The keys that [`cook_plan`] would ask its cache for, so that a host can fetch them beforehand.
pub fn cache_keys(
    file: &str,
    text: &str,
    resolver: &dyn Resolver,
    options: &CookOptions<'_>,
) -> Result<BTreeSet<String>, Refusal> {
    Ok(plan::read(file, text, resolver, (options.target, &options.traits.cloned().unwrap_or_default()))?
        .cache_keys(options))
}

/// Cooks one entry of a plan's `[clips]` alone, on the plan's skeleton and at the plan's `revision`.
pub fn cook_plan_clip(
    file: &str,
    text: &str,
    clip: &str,
    resolver: &dyn Resolver,
    options: &CookOptions<'_>,
) -> Result<Compiled, Refusal> {
    plan::read(file, text, resolver, (options.target, &options.traits.cloned().unwrap_or_default()))?
        .narrowed_to(clip)?
        .build(options)
}

/// Cooks one of a document's clips alone, on the document's skeleton and at its revision.
pub fn cook_document_clip(
    file: &str,
    document: &SourceDocument,
    clip: &ClipChoice,
    options: &CookOptions<'_>,
) -> Result<Compiled, Refusal> {
    Recipe::of_document(file, document, clip, options.target)?.build(options)
}

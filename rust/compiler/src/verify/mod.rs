//! Proving that an artifact loads as a game loads it, and plays what its source says.

mod bones;
mod clip;
mod times;

use crate::cook::Recipe;
use crate::{ClipChoice, Code, Problem, Refusal, Resolver, SourceDocument, plan};
use poseplan::def::Definition;
use poseplan::{ArtifactKind, LoadError, Manifest, Plan, SourceRecord, Target};
use rayon::prelude::*;

/// What an artifact was cooked from. `file` is its name in problems.
#[derive(Clone, Copy)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are the arguments of the cook that made it")]
pub enum Source<'a> {
    /// The plan, or the plan that the clip came out of.
    Plan { file: &'a str, text: &'a str, resolver: &'a dyn Resolver },
    /// The animation file that the clip came out of.
    Document { file: &'a str, document: &'a SourceDocument },
}

/// What [`verify`] found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Verification {
    /// The source, as it is now, compiles and loads with its own keys. This says nothing of the artifact.
    pub source_preview_ready: bool,
    /// The artifact loads, was cooked from the source as it is now, and agrees with it.
    pub target_artifact_verified: bool,
    /// `None` if the artifact is damaged.
    pub manifest: Option<Manifest>,
    /// The clips whose keys were compared.
    pub clips: Vec<ClipComparison>,
    /// Why a result is false.
    pub problems: Vec<Problem>,
}

/// One cooked clip's bones beside its source's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipComparison {
    /// Its name in the artifact.
    pub name: String,
    /// How many poses were compared. It is 0 for a shared clip, whose keys must equal those of its cooked file.
    pub poses: usize,
    /// The furthest that a point 3 cm from a joint strayed, in centimetres.
    pub error: f32,
    /// How far it may, by the source's settings.
    pub tolerance: f32,
}

/// Checks `artifact`, which is `file` in problems, against its source, or the reason why there is none.
///
/// With a `target`, it must have been cooked for that one.
pub fn verify(
    file: &str,
    artifact: &[u8],
    target: Option<Target>,
    source: Result<Source<'_>, Problem>,
) -> Verification {
    let manifest = Manifest::read(artifact);
    let loaded = manifest.clone().and_then(|manifest| Ok((load(artifact, &manifest, target)?, manifest)));
    let mut found = Verification { manifest: manifest.ok(), ..Verification::default() };
    let recipe =
        source.map_err(Refusal::from).and_then(|source| read(source, found.manifest.as_ref(), target));
    found.source_preview_ready = recipe.is_ok();

    let mut problems = match (loaded, &recipe) {
        (Err(error), _) => vec![error.into()],
        (Ok(_), Err(_)) => Vec::new(),
        (Ok((definition, manifest)), Ok(recipe)) => {
            [changed_sources(&manifest, recipe), differences(&definition, recipe, &mut found.clips)].concat()
        }
    };
    problems = problems.into_iter().map(|problem| problem.in_file(file, None)).collect();
    problems.extend(recipe.err().into_iter().flat_map(|refusal| refusal.0).filter(Problem::is_error));
    Verification {
        target_artifact_verified: found.source_preview_ready && problems.is_empty(),
        problems,
        ..found
    }
}

fn load(artifact: &[u8], manifest: &Manifest, target: Option<Target>) -> Result<Definition, LoadError> {
    let target = target.unwrap_or(manifest.target);
    let (_, definition) = Definition::from_artifact(artifact, manifest.kind, Some(target))?;
    match manifest.kind {
        ArtifactKind::Plan => Plan::load_for(artifact, target)?,
        _ => Plan::new(definition.clone())?,
    };
    Ok(definition)
}

/// The source, read as it was for the cook that `manifest` tells of, and shown to load.
fn read(source: Source<'_>, manifest: Option<&Manifest>, target: Option<Target>) -> Result<Recipe, Refusal> {
    let target = manifest.map(|manifest| manifest.target).or(target).unwrap_or_default();
    let lone_clip = manifest
        .filter(|manifest| manifest.kind == ArtifactKind::Clip)
        .and_then(|manifest| manifest.clips.first());
    let recipe = match (source, lone_clip) {
        (Source::Plan { file, text, resolver }, None) => {
            plan::read(file, text, resolver, (target, &Default::default()))?
        }
        (Source::Plan { file, text, resolver }, Some(clip)) => {
            plan::read(file, text, resolver, (target, &Default::default()))?.narrowed_to(&clip.name)?
        }
        (Source::Document { file, document }, clip) => {
            let choice = clip.map_or(ClipChoice::Index(0), |clip| ClipChoice::Name(clip.name.clone()));
            Recipe::of_document(file, document, &choice, target)?
        }
    };
    recipe.preview()?;
    Ok(recipe)
}

/// A file that was added or removed shows as a change to the plan that names it.
fn changed_sources(manifest: &Manifest, recipe: &Recipe) -> Vec<Problem> {
    let dependencies = recipe.dependencies();
    let namesakes = dependencies
        .iter()
        .filter(|now| !manifest.dependencies.contains(now))
        .filter_map(|now| Some((manifest.dependencies.iter().find(|then| then.name == now.name)?, now)));
    let change = |(then, now): (&SourceRecord, &SourceRecord)| {
        let revisions = (then.revision != now.revision)
            .then(|| format!(", from revision {} to {}", then.revision, now.revision));
        (revisions.is_some() || then.hash != now.hash).then(|| {
            let message =
                format!("`{}` has changed since the cook{}", now.name, revisions.unwrap_or_default());
            Problem::error(Code::SourceChanged, message)
        })
    };
    [(&manifest.source, &recipe.source)].into_iter().chain(namesakes).filter_map(change).collect()
}

fn differences(cooked: &Definition, recipe: &Recipe, comparisons: &mut Vec<ClipComparison>) -> Vec<Problem> {
    let mismatch = |message: String| Problem::error(Code::ArtifactMismatch, message);
    let part = |part: &str| mismatch(format!("its {part} not the source's"));
    if cooked.contract.skeleton != recipe.contract.skeleton
        || cooked.plan.kept_bones != recipe.plan.kept_bones
    {
        return vec![part("bones are")];
    }
    let mut problems = Vec::new();
    problems.extend((cooked.contract != recipe.contract).then(|| part("contract is")));
    problems.extend((cooked.plan != recipe.plan).then(|| part("layers, masks, constraints or settings are")));
    if !cooked
        .clips
        .iter()
        .map(|clip| &clip.header.name)
        .eq(recipe.clips.iter().map(|entry| &entry.header.name))
    {
        problems.push(part("list of clips is"));
        return problems;
    }
    let compare = |(clip, entry)| clip::compare(clip, entry, recipe);
    let results: Vec<_> = cooked.clips.par_iter().zip(&recipe.clips).map(compare).collect();
    for (clip, (comparison, faults)) in cooked.clips.iter().zip(results) {
        comparisons.extend(comparison);
        problems.extend(faults.iter().map(|fault| mismatch(format!("clip `{}`: {fault}", clip.header.name))));
    }
    problems
}

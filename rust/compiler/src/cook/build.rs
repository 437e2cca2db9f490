//! From a recipe to an artifact: clips are compressed in parallel, or taken from the cache.

use super::cache::CacheKey;
use super::{BoundClip, Compiled, CookOptions, Entry, Keys, Progress, Recipe};
use crate::compress::{BasePose, Job};
use crate::{Code, Problem, Refusal};
use poseplan::contract::RootPolicy;
use poseplan::def::{BoneKeys, ClipDef, ClipHeader, ClipKeys, Definition};
use poseplan::{BoneIndex, ClipRecord, Manifest, Plan, Skeleton};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

struct Built {
    clip: ClipDef,
    record: ClipRecord,
    is_cache_hit: bool,
}

impl Recipe {
    pub fn build(&self, options: &CookOptions<'_>) -> Result<Compiled, Refusal> {
        let (mut problems, mut built) = (self.warnings.clone(), Vec::new());
        for (entry, result) in self.clips.iter().zip(self.build_clips(options)) {
            let problem = result.as_ref().map_or_else(|problem| Some(problem.clone()), slow_encoding);
            problems.extend(
                problem.map(|problem| Problem { place: Some(Box::new(entry.place.clone())), ..problem }),
            );
            built.extend(result);
        }
        problems.sort_by_key(|problem| {
            problem
                .place
                .as_ref()
                .map(|it| ((it.file != self.file).then(|| it.file.clone()), it.line, it.column))
        });
        if built.len() < self.clips.len() {
            return Err(Refusal(problems));
        }
        let cache_hits = built.iter().filter(|each| each.is_cache_hit).count();
        let (clips, records) = built.into_iter().map(|each| (each.clip, each.record)).unzip();
        let definition = Definition { contract: self.contract.clone(), plan: self.plan.clone(), clips };
        let artifact = definition.to_artifact(self.manifest(records));
        let (manifest, plan) = Manifest::read(&artifact)
            .and_then(|manifest| Ok((manifest, Plan::new_with(definition, &self.traits)?)))
            .map_err(|error| {
                Refusal([&problems[..], &[Problem::from(error).in_file(&self.file, None)]].concat())
            })?;
        let clip_errors = manifest.clips.iter().map(|clip| clip.error).collect();
        let notes = self.notes.clone();
        Ok(Compiled { plan, artifact, manifest, clip_errors, cache_hits, warnings: problems, notes })
    }

    /// The key of each clip that [`Self::build`] would look for, once.
    pub fn cache_keys(&self, options: &CookOptions<'_>) -> BTreeSet<String> {
        let (kept, skeleton) = self.posed();
        let key = |Entry { header, keys, .. }: &Entry| match keys {
            Keys::Source(bound) if !bound.is_hosted(options) => {
                Some(CacheKey::new(&bound.job(header, &kept), &skeleton).0)
            }
            _ => None,
        };
        self.clips.par_iter().filter_map(key).collect()
    }

    /// Shows that the source can play with its own keys, which needs no compression.
    pub fn preview(&self) -> Result<(), Problem> {
        let (kept, skeleton) = self.posed();
        let exact = |Entry { header, keys, place, .. }: &Entry| match keys {
            Keys::Shared(keys, _) => Ok(ClipDef { header: header.clone(), keys: keys.clone() }),
            Keys::Source(bound) => Job { tolerance: 0.0, ..bound.job(header, &kept) }
                .cook(&skeleton)
                .map(|(mut keys, _)| {
                    bound.settle_root_track(&mut keys);
                    ClipDef { header: header.clone(), keys }
                })
                .map_err(|problem| Problem { place: Some(Box::new(place.clone())), ..problem }),
        };
        let clips = self.clips.iter().map(exact).collect::<Result<_, _>>()?;
        let plan = Plan::new_with(
            Definition { contract: self.contract.clone(), plan: self.plan.clone(), clips },
            &self.traits,
        );
        plan.map(drop).map_err(|error| Problem::from(error).in_file(&self.file, None))
    }

    fn manifest(&self, clips: Vec<ClipRecord>) -> Manifest {
        let mut manifest = Manifest::default();
        (manifest.kind, manifest.target) = (self.kind, self.target);
        manifest.compiler = env!("CARGO_PKG_VERSION").to_owned();
        (manifest.source, manifest.dependencies) = (self.source.clone(), self.dependencies());
        manifest.clips = clips;
        manifest
    }

    fn build_clips(&self, options: &CookOptions<'_>) -> Vec<Result<Built, Problem>> {
        let (kept, skeleton) = self.posed();
        let progress = Mutex::new(Progress { total: self.clips.len(), ..Progress::default() });
        let advance = |clips: usize, is_cache_hit: bool| {
            let mut progress = progress.lock().unwrap_or_else(PoisonError::into_inner);
            progress.done += clips;
            progress.cache_hits += usize::from(is_cache_hit);
            options.progress.inspect(|report| report(*progress));
        };
        advance(0, false);
        let build = |entry: &Entry| {
            let built = build_clip(entry, &kept, &skeleton, options);
            advance(1, built.as_ref().is_ok_and(|built| built.is_cache_hit));
            built
        };
        self.clips.par_iter().map(build).collect()
    }
}

fn build_clip(
    Entry { header, keys, .. }: &Entry,
    kept: &[BoneIndex],
    skeleton: &Skeleton,
    options: &CookOptions<'_>,
) -> Result<Built, Problem> {
    let (mut clip_keys, tolerance, error, is_cache_hit) = match keys {
        Keys::Shared(keys, record) => (keys.clone(), record.tolerance, record.error, false),
        Keys::Source(bound) if bound.is_hosted(options) => {
            (bound.job(header, kept).hosted(skeleton)?, 0.0, 0.0, false)
        }
        Keys::Source(bound) => {
            let job = bound.job(header, kept);
            let slot = options.cache.map(|cache| (cache, CacheKey::new(&job, skeleton)));
            let cached = slot.as_ref().and_then(|(cache, key)| key.fetch(*cache));
            let is_cache_hit = cached.is_some();
            let bare_header = job.bare_header();
            let (keys, error) = cached.map_or_else(|| job.cook(skeleton), Ok)?;
            if let Some((cache, key)) = slot.filter(|_| !is_cache_hit) {
                key.store(cache, skeleton, ClipDef { header: bare_header, keys: keys.clone() }, error);
            }
            (keys, bound.tolerance, error, is_cache_hit)
        }
    };
    if let Keys::Source(bound) = keys {
        bound.settle_root_track(&mut clip_keys);
    }
    let (clip, mut record) = (ClipDef { header: header.clone(), keys: clip_keys }, ClipRecord::default());
    (record.name, record.encoding) = (header.name.clone(), clip.keys.bones.encoding().to_owned());
    (record.tolerance, record.error) = (tolerance, error);
    Ok(Built { clip, record, is_cache_hit })
}

impl BoundClip {
    fn is_hosted(&self, options: &CookOptions<'_>) -> bool {
        self.is_engine_sampled && options.host_samples
    }

    /// Compression holds a root and knows no more, so the cache's entries serve every use of its travel.
    fn settle_root_track(&self, keys: &mut ClipKeys) {
        if self.root != RootPolicy::RootMotion {
            keys.root_track.clone_from(&self.extracted);
        }
    }

    /// The work of compressing it on the `kept` bones.
    fn job(&self, header: &ClipHeader, kept: &[BoneIndex]) -> Job {
        let base = self.base.as_ref().map(|base| BasePose {
            bones: kept.iter().map(|bone| base.bones[bone.get()]).collect(),
            curves: base.curves.clone(),
        });
        Job {
            additive: header.additive,
            clip: self.clip.reordered(&kept.iter().copied().map(Some).collect::<Vec<_>>()),
            base,
            root_motion: self.root != RootPolicy::Animated,
            tolerance: self.tolerance,
        }
    }
}

fn slow_encoding(Built { clip, record, .. }: &Built) -> Option<Problem> {
    (matches!(clip.keys.bones, BoneKeys::Exact { .. }) && record.tolerance > 0.0).then(|| {
        let ClipRecord { name, tolerance, .. } = record;
        let message =
            format!("quantised keys cannot keep `{name}` within {tolerance} cm, so it keeps its source keys");
        Problem::warning(Code::ExactEncoding, message)
    })
}

//! Compressed clips, kept by a hash of everything that compression reads.

use crate::compress::{COMPRESSOR_VERSION, Job};
use poseplan::contract::SkeletonContract;
use poseplan::def::{ClipDef, ClipKeys, Definition, PlanDef};
use poseplan::{ArtifactKind, ClipRecord, Manifest, Skeleton};

/// A store of compressed clips, used from several threads at once.
///
/// It need not be reliable: an entry that is missing, damaged or under the wrong key is made again.
pub trait Cache: Sync {
    /// What was last put under `key`, which is 64 hexadecimal digits.
    fn get(&self, key: &str) -> Option<Vec<u8>>;

    /// Keeps `entry` under `key`, in place of any other.
    fn put(&self, key: &str, entry: &[u8]);
}

/// An entry is an artifact of one clip whose source is its key, so the loader's checks cover it.
pub(super) struct CacheKey(pub String);

impl CacheKey {
    /// A retargeted clip's keys are hashed after retargeting, which covers its profile.
    /// What a plan calls the clip, and its events, are not: plans share one entry.
    pub fn new(job: &Job, skeleton: &Skeleton) -> Self {
        let Job { clip, additive, base, root_motion, tolerance } = job;
        let curves: Vec<_> = clip.curves.iter().map(|curve| (&curve.name, &curve.keys)).collect();
        let inputs = (
            (env!("CARGO_PKG_VERSION"), COMPRESSOR_VERSION),
            skeleton,
            (additive, root_motion, tolerance),
            (clip.duration, &clip.bones, curves),
            base.as_ref().map(|base| (&base.bones, &base.curves)),
        );
        let bytes = postcard::to_stdvec(&inputs).expect("clips hold only sequences of known length");
        Self(blake3::hash(&bytes).to_string())
    }

    /// The keys and their measured error.
    pub fn fetch(&self, cache: &dyn Cache) -> Option<(ClipKeys, f32)> {
        let (manifest, mut definition) =
            Definition::from_artifact(&cache.get(&self.0)?, ArtifactKind::Clip, None).ok()?;
        let record = manifest.clips.first().filter(|_| manifest.source.hash == self.0)?;
        Some((definition.clips.pop()?.keys, record.error))
    }

    pub fn store(&self, cache: &dyn Cache, skeleton: &Skeleton, clip: ClipDef, error: f32) {
        let (mut manifest, mut record) = (Manifest::default(), ClipRecord::default());
        record.error = error;
        (manifest.kind, manifest.source.hash, manifest.clips) =
            (ArtifactKind::Clip, self.0.clone(), vec![record]);
        let contract = SkeletonContract::new(skeleton.clone(), false);
        let definition = Definition { contract, plan: PlanDef::default(), clips: vec![clip] };
        cache.put(&self.0, &definition.to_artifact(manifest));
    }
}

//! The clips that a starter plan chooses among, and how each one moves.

use super::bones;
use super::words::Meaning;
use crate::resolver::file_name;
use crate::retarget::quoted;
use crate::{SourceClip, SourceDocument};
use poseplan::{BoneIndex, Ticks, Transform};

const SAMPLES: i64 = 16;
/// As shares of the skeleton's size: how far a bone goes to be travelling, and how far to be moving at all.
const TRAVEL: f32 = 0.2;
const STIR: f32 = 1e-3;
/// Hips that turn by more carry a turn.
const TURN_DEGREES: f32 = 45.0;

pub(super) struct Take<'a> {
    path: &'a str,
    document: &'a SourceDocument,
    index: usize,
    pub meaning: Option<Meaning>,
}

/// Which bone carries a take's travel.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Travel {
    InPlace,
    OnRoot,
    OnHips,
}

impl<'a> Take<'a> {
    pub fn all_of(path: &'a str, document: &'a SourceDocument) -> impl Iterator<Item = Self> {
        document.clips.iter().enumerate().map(move |(index, clip)| {
            let stem = file_name(path).split('.').next().filter(|_| document.clips.len() == 1);
            // A file of one take is usually named for it, and the take is called something like `Take 001`.
            let by_file =
                stem.map(Meaning::of).filter(|it| it.as_ref().is_none_or(|it| !it.terms.is_empty()));
            Self { path, document, index, meaning: by_file.unwrap_or_else(|| Meaning::of(&clip.name)) }
        })
    }

    fn clip(&self) -> &'a SourceClip {
        &self.document.clips[self.index]
    }

    /// The keys of `[clips]` that name it.
    pub fn keys(&self) -> String {
        let (file, name, clips) = (quoted(self.path), &self.clip().name, &self.document.clips);
        match clips.iter().filter(|clip| clip.name == *name).count() {
            _ if clips.len() == 1 => format!("file = {file}"),
            1 => format!("file = {file}, name = {}", quoted(name)),
            _ => format!("file = {file}, index = {}", self.index),
        }
    }

    /// Poses through it, and the size of the first.
    fn poses(&self) -> (Vec<Vec<Transform>>, f32) {
        let time = |sample: i64| Ticks(self.clip().duration.0 / SAMPLES * sample);
        let pose = |sample| self.clip().component_pose(&self.document.skeleton, time(sample));
        let poses: Vec<_> = (0..=SAMPLES).map(pose).collect();
        let hips = bones::hips(&self.document.skeleton).unwrap_or(BoneIndex::ROOT);
        let reach = |bone: &Transform| bone.translation.distance(poses[0][hips.get()].translation);
        let size = 2.0 * poses[0].iter().map(reach).fold(0.0, f32::max);
        (poses, size)
    }

    /// With `counts_turns`, turning on the spot is travel too.
    pub fn travel(&self, counts_turns: bool) -> Travel {
        let (poses, size) = self.poses();
        let travels = |bone: BoneIndex| {
            let (first, last) = (poses[0][bone.get()], poses[poses.len() - 1][bone.get()]);
            let gone = |pose: &Vec<Transform>| (pose[bone.get()].translation - first.translation).truncate();
            poses.iter().any(|pose| gone(pose).length() > TRAVEL * size)
                || counts_turns && first.rotation.angle_between(last.rotation).to_degrees() > TURN_DEGREES
        };
        match bones::hips(&self.document.skeleton) {
            hips if hips != Some(BoneIndex::ROOT) && travels(BoneIndex::ROOT) => Travel::OnRoot,
            Some(hips) if travels(hips) => Travel::OnHips,
            _ => Travel::InPlace,
        }
    }

    /// How far its bones stray from its first pose, as a share of its size. `None` for a still pose or a journey.
    pub fn restlessness(&self) -> Option<f32> {
        let (poses, size) = self.poses();
        let strays = poses.iter().flat_map(|pose| pose.iter().zip(&poses[0]));
        let farthest =
            strays.map(|(now, first)| now.translation.distance(first.translation)).fold(0.0, f32::max);
        Some(farthest / size).filter(|&share| share > STIR && self.travel(false) == Travel::InPlace)
    }
}

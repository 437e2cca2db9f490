//! What a plan costs, worked out without running it.

use super::{Plan, Site};
use crate::def::{AdditiveSpace, ConstraintKind};
use crate::{Clip, MaskId};
use serde::Serialize;

// Nanoseconds, fitted to `poseplan bench` on the machine in docs/performance.md.
const FRAME: f32 = 50.0;
const MATRIX_A_BONE: f32 = 4.0;
const PLAYBACK: f32 = 60.0;
const QUANTISED_A_BONE: f32 = 1.2;
const EXACT_A_BONE: f32 = 58.0;
const TWO_BONE_IK: f32 = 230.0;
// Judged from the work that each does, beside those.
const UNEVENLY_SCALED_MATRIX_A_BONE: f32 = 14.0;
const MESH_ADDITIVE_A_BONE: f32 = 15.0;
const CURVE_SAMPLE: f32 = 20.0;
const HOST_POSE_A_BONE: f32 = 5.0;
const BONE_WRITE: f32 = 40.0;

/// A plan's memory, and its time with every layer awake and every track in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Cost {
    /// Shared by all characters.
    pub clip_bytes: usize,
    /// For each character.
    pub state_bytes: usize,
    /// One for each clip or input layer, and each tracks or slot layer's maximum.
    pub most_clips_playing: usize,
    /// A rough time for one character's frame on a desktop core with AVX2. It is a model, not a measurement.
    pub estimated_nanoseconds: u64,
}

impl Plan {
    /// What it costs.
    pub fn cost(&self) -> Cost {
        let matrix = if self.scales_are_uniform { MATRIX_A_BONE } else { UNEVENLY_SCALED_MATRIX_A_BONE };
        let host_pose = PLAYBACK + HOST_POSE_A_BONE * self.skeleton.bones().len() as f32;
        let layers = self.def.layers.iter().zip(&self.sites).map(|(layer, site)| match site {
            Site::Clip { clip, .. } => self.playback_nanoseconds(&self.clips[clip.get()], layer.mask),
            Site::Tracks(places) => {
                let playable = self.clips.iter().filter(|clip| clip.header.stage() == layer.stage);
                places.len() as f32
                    * playable.map(|clip| self.playback_nanoseconds(clip, layer.mask)).fold(0.0, f32::max)
            }
            Site::Slot { max, .. } => *max as f32 * host_pose,
            Site::Input => host_pose,
            Site::Graph(leaves, _) => {
                let costliest = self
                    .clips
                    .iter()
                    .map(|clip| self.playback_nanoseconds(clip, layer.mask))
                    .fold(0.0, f32::max);
                *leaves as f32 * costliest
            }
        });
        let constraints = self.def.constraints.iter().map(|constraint| match constraint.kind {
            ConstraintKind::TwoBoneIk { .. } => TWO_BONE_IK,
            ConstraintKind::Trait(..) => 2.0 * TWO_BONE_IK,
            ConstraintKind::WriteBone(_) => BONE_WRITE,
            ConstraintKind::Scripted { max } => max as f32 * TWO_BONE_IK,
        });
        let nanoseconds =
            FRAME + matrix * self.skeleton.bones().len() as f32 + layers.chain(constraints).sum::<f32>();
        Cost {
            clip_bytes: self.clips.iter().map(Clip::bytes).sum(),
            state_bytes: self.state_layout.bytes(),
            most_clips_playing: self.capacity.playbacks,
            estimated_nanoseconds: (nanoseconds / 10.0).round() as u64 * 10,
        }
    }

    fn playback_nanoseconds(&self, clip: &Clip, mask: Option<MaskId>) -> f32 {
        let reached = self
            .skeleton
            .indices()
            .filter(|&bone| self.masks.class_weight(mask, self.masks.class_of(bone)) > 0.0);
        let sampling = if clip.is_exact() { EXACT_A_BONE } else { QUANTISED_A_BONE };
        let turning =
            if clip.header.additive == Some(AdditiveSpace::Mesh) { MESH_ADDITIVE_A_BONE } else { 0.0 };
        PLAYBACK + reached.count() as f32 * (sampling + turning) + clip.curves.len() as f32 * CURVE_SAMPLE
    }
}

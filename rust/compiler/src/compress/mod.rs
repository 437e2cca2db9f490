//! Source keys to the runtime's, within a tolerance that is measured through the runtime's own sampler.

mod choose;
mod dense;
mod measure;
mod quantise;

use crate::{Code, Problem, SourceClip};
use poseplan::def::{AdditiveSpace, BoneKeys, ClipDef, ClipHeader, ClipKeys};
use poseplan::keys::{BoneChannels, Channel, Interpolation, KeyError, KeyValue};
use poseplan::{Probe, Skeleton, Ticks, Transform};
use std::collections::BTreeMap;

/// How far compression may move a point 3 cm from any joint, in component space, in centimetres.
pub const DEFAULT_TOLERANCE: f32 = 0.1;

/// Part of the cache's key. Raise it whenever the same job would be cooked to other keys.
pub(crate) const COMPRESSOR_VERSION: u32 = 4;

/// One clip through compression, to compare with its source.
pub struct CookedClip(Probe);

impl CookedClip {
    /// Compresses `clip` to within `tolerance` centimetres.
    pub fn new(skeleton: &Skeleton, clip: &SourceClip, tolerance: f32) -> Result<Self, Problem> {
        let header = ClipHeader::new(clip.name.clone(), clip.duration);
        let job = Job { clip: clip.clone(), additive: None, base: None, root_motion: false, tolerance };
        let (keys, _) = job.cook(skeleton)?;
        Ok(Self(Probe::new(skeleton, ClipDef { header, keys }, None)?))
    }

    /// The clip as the runtime holds it.
    pub fn clip(&self) -> &poseplan::Clip {
        self.0.clip()
    }

    /// Each bone's component-space transform at `time`, which is clamped to the clip.
    pub fn component_pose(&mut self, time: Ticks) -> Vec<Transform> {
        self.0.component_pose(time)
    }
}

/// What an additive clip's deltas are taken against.
pub(crate) struct BasePose {
    pub bones: Vec<Transform>,
    pub curves: BTreeMap<String, f32>,
}

impl BasePose {
    pub fn without_curves(bones: Vec<Transform>) -> Self {
        Self { bones, curves: BTreeMap::new() }
    }

    pub fn of(clip: &SourceClip, skeleton: &Skeleton, time: Ticks) -> Self {
        let curves = clip.curves.iter().map(|curve| (curve.name.clone(), curve.keys.sample(time))).collect();
        Self { bones: clip.local_pose(skeleton, time), curves }
    }
}

/// A clip that is bound to the plan's skeleton, and waits to be compressed.
pub(crate) struct Job {
    pub clip: SourceClip,
    pub additive: Option<AdditiveSpace>,
    pub base: Option<BasePose>,
    pub root_motion: bool,
    pub tolerance: f32,
}

impl Job {
    /// All that sampling its keys needs of a header.
    pub fn bare_header(&self) -> ClipHeader {
        ClipHeader { additive: self.additive, ..ClipHeader::new(String::new(), self.clip.duration) }
    }

    /// The keys, and the largest error measured.
    pub fn cook(mut self, skeleton: &Skeleton) -> Result<(ClipKeys, f32), Problem> {
        let root_track = self.prepare(skeleton).map_err(|error| self.invalid(error))?;
        let curves = self.curves().map_err(|error| self.invalid(error))?;
        let (bones, error) = choose::quantised(&self, skeleton).unwrap_or_else(|| {
            (BoneKeys::Exact { bones: self.clip.bones, base: self.base.map(|base| base.bones) }, 0.0)
        });
        Ok((ClipKeys { bones, curves, root_track }, error))
    }

    /// For a clip that the host samples: its root track and the names of its curves.
    pub fn hosted(mut self, skeleton: &Skeleton) -> Result<ClipKeys, Problem> {
        let root_track = self.prepare(skeleton).map_err(|error| self.invalid(error))?;
        let zero = Channel::constant(0.0).map_err(|error| self.invalid(error))?;
        let curves = self.clip.curves.into_iter().map(|curve| (curve.name, zero.clone())).collect();
        Ok(ClipKeys { bones: BoneKeys::Hosted, curves, root_track })
    }

    fn invalid(&self, error: KeyError) -> Problem {
        Problem::error(Code::InvalidKey, format!("clip `{}`: {error}", self.clip.name))
    }

    /// Tidies the bones' keys, and takes the root track out of them.
    fn prepare(&mut self, skeleton: &Skeleton) -> Result<Option<BoneChannels>, KeyError> {
        self.clip.bones.resize(skeleton.bones().len(), BoneChannels::default());
        for bone in &mut self.clip.bones {
            shorten_if_constant(&mut bone.translation);
            shorten_if_constant(&mut bone.rotation);
            shorten_if_constant(&mut bone.scale);
        }
        self.root_motion.then(|| lock_root(&mut self.clip.bones[0])).transpose()
    }

    fn curves(&self) -> Result<Vec<(String, Channel<f32>)>, KeyError> {
        let relative = self.clip.curves.iter().map(|curve| {
            let base =
                self.base.as_ref().and_then(|base| base.curves.get(&curve.name)).copied().unwrap_or(0.0);
            let is_cubic = curve.keys.interpolation() == Interpolation::Cubic;
            let values = curve.keys.values().iter().enumerate();
            let values =
                values.map(|(at, value)| if is_cubic && at % 3 != 1 { *value } else { value - base });
            Ok((
                curve.name.clone(),
                Channel::new(curve.keys.interpolation(), curve.keys.times().to_vec(), values.collect())?,
            ))
        });
        relative.collect()
    }
}

fn shorten_if_constant<T: KeyValue>(channel: &mut Option<Channel<T>>) {
    let is_constant = |keys: &&Channel<T>| {
        let (first, is_cubic) = (keys.key(0), keys.interpolation() == Interpolation::Cubic);
        keys.values()
            .iter()
            .enumerate()
            .all(|(at, value)| *value == if is_cubic && at % 3 != 1 { first * 0.0 } else { first })
    };
    if let Some(constant) =
        channel.as_ref().filter(is_constant).and_then(|keys| Channel::constant(keys.key(0)).ok())
    {
        *channel = Some(constant);
    }
}

/// Holds the root at its first frame, and returns the keys that it had.
fn lock_root(root: &mut BoneChannels) -> Result<BoneChannels, KeyError> {
    let track = BoneChannels { scale: None, ..root.clone() };
    root.translation =
        track.translation.as_ref().map(|keys| Channel::constant(keys.sample(Ticks::ZERO))).transpose()?;
    root.rotation =
        track.rotation.as_ref().map(|keys| Channel::constant(keys.sample(Ticks::ZERO))).transpose()?;
    Ok(track)
}

//! Measuring how a clip moves over the ground, and the curves that are made of that.
//!
//! Distances are shares of the skeleton's size. The arithmetic is scalar `f64`, so every processor makes the same keys.

mod contacts;
mod distance;
mod feet;
mod frames;
mod landing;
mod settle;
mod travel;
mod turn;

pub(crate) use distance::Zero;
pub(crate) use frames::Frames;

use crate::SourceClip;
use crate::lint::assumed_size;
use crate::root::{Rigid, placed};
use feet::Foot;
use poseplan::glam::DVec3;
use poseplan::keys::BoneChannels;
use poseplan::{BoneIndex, Skeleton, Ticks, Transform};

/// A clip as it plays with its root motion applied. Every list has a value for each frame.
pub(crate) struct Motion {
    pub frames: Frames,
    is_loop: bool,
    size: f64,
    /// The root track or, failing that, the first bone.
    root: Vec<Rigid>,
    /// Whether `root` is root motion, and not a bone that may only be swaying.
    root_is_held: bool,
    /// Left and right, or none.
    feet: Vec<Foot>,
}

/// Where a clip's travel is.
#[derive(Clone, Copy)]
pub(crate) enum Carrier<'a> {
    /// In its pose, if anywhere.
    Pose,
    /// In its first bone, which will be held.
    Root,
    /// In a track that was taken out of it.
    Track(&'a BoneChannels),
}

impl Motion {
    pub fn new(
        skeleton: &Skeleton,
        clip: &SourceClip,
        carrier: Carrier<'_>,
        ankles: &[BoneIndex],
        is_loop: bool,
    ) -> Self {
        let frames = Frames::of(clip);
        let root_at = |time: Ticks| match carrier {
            Carrier::Track(track) => Rigid::of(&track.sample(time, &Transform::IDENTITY)),
            _ => placed(skeleton, clip, BoneIndex::ROOT, time),
        };
        let root: Vec<Rigid> = frames.times().map(root_at).collect();
        let path = |bone: BoneIndex| -> Vec<DVec3> {
            let place = |(time, &now): (Ticks, &Rigid)| {
                let posed = placed(skeleton, clip, bone, time).translation;
                if let Carrier::Track(_) = carrier { (now * root[0].inverse()).point(posed) } else { posed }
            };
            frames.times().zip(&root).map(place).collect()
        };
        let feet = ankles.iter().map(|&ankle| Foot::new(skeleton, ankle, frames, path)).collect();
        let (size, root_is_held) = (f64::from(assumed_size(skeleton)), !matches!(carrier, Carrier::Pose));
        Self { frames, is_loop, size, root, root_is_held, feet }
    }
}

fn least(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::INFINITY, f64::min)
}

fn greatest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::NEG_INFINITY, f64::max)
}

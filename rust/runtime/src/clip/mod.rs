//! Clips ready to sample. Sampling keeps no state, so seeking is free.

mod exact;
mod packed;
mod packed_dense;
mod root_track;

pub(crate) use exact::ExactKeys;
pub(crate) use packed::{Frame, PackedKeys, RotationKey, VectorBlock};
pub(crate) use packed_dense::DenseBlock;
pub(crate) use root_track::RootTrack;

use crate::def::{BoneKeys, ClipDef, ClipHeader, Mark};
use crate::keys::Channel;
use crate::layout::Layout;
use crate::time::Timeline;
use crate::{BoneIndex, Skeleton, Ticks};

/// A clip in a plan.
#[derive(Debug)]
pub struct Clip {
    pub(crate) header: ClipHeader,
    encoding: &'static str,
    pub(crate) keys: Keys,
    pub(crate) root_track: Option<RootTrack>,
    /// With each one's position among the plan's curves, in that order.
    pub(crate) curves: Vec<(usize, Channel<f32>)>,
}

#[derive(Debug)]
pub(crate) enum Keys {
    Packed(PackedKeys),
    Exact(ExactKeys),
}

impl Clip {
    /// `curves` are the plan's, sorted by name.
    pub(crate) fn new(def: ClipDef, skeleton: &Skeleton, layout: &Layout, curves: &[String]) -> Self {
        let ClipDef { header, keys } = def;
        let root_track =
            keys.root_track.map(|keys| RootTrack::new(keys, skeleton.bone(BoneIndex::ROOT).rest));
        let placed = keys
            .curves
            .into_iter()
            .filter_map(|(name, keys)| Some((curves.binary_search(&name).ok()?, keys)));
        let mut curves: Vec<_> = placed.collect();
        curves.sort_by_key(|(curve, _)| *curve);
        let encoding = keys.bones.encoding();
        let keys = match keys.bones {
            BoneKeys::Quantised { frames, bones } => {
                Keys::Packed(PackedKeys::new(&header, frames, &bones, layout))
            }
            BoneKeys::Exact { bones, base } => {
                Keys::Exact(ExactKeys::new(bones, header.additive.zip(base), skeleton))
            }
        };
        Self { header, encoding, keys, root_track, curves }
    }

    /// Its name in the plan.
    pub fn name(&self) -> &str {
        &self.header.name
    }

    /// Its length.
    pub fn duration(&self) -> Ticks {
        self.header.duration
    }

    /// Whether it loops.
    pub fn is_looping(&self) -> bool {
        self.header.looping
    }

    /// Whether it holds differences from a base pose.
    pub fn is_additive(&self) -> bool {
        self.header.additive.is_some()
    }

    /// Whether it keeps its source's keys, which is slower, because quantised keys could not meet its tolerance.
    pub fn is_exact(&self) -> bool {
        matches!(self.keys, Keys::Exact(_))
    }

    /// How its keys are stored: `quantised`, `dense` or `exact`.
    pub fn encoding(&self) -> &'static str {
        self.encoding
    }

    /// Its events, in time order.
    pub fn events(&self) -> &[Mark] {
        &self.header.events
    }

    /// Its sync markers, in time order.
    pub fn markers(&self) -> &[Mark] {
        &self.header.markers
    }

    /// The memory that its keys take, with everything needed to decode them.
    pub fn bytes(&self) -> usize {
        let bones = match &self.keys {
            Keys::Packed(keys) => keys.bytes(),
            Keys::Exact(keys) => keys.bytes(),
        };
        let curves: usize = self.curves.iter().map(|(_, keys)| keys.bytes()).sum();
        bones + curves + self.root_track.as_ref().map_or(0, RootTrack::bytes)
    }

    #[inline]
    pub(crate) fn timeline(&self) -> Timeline {
        Timeline { length: self.header.duration, looping: self.header.looping }
    }

    pub(crate) fn curve(&self, curve: usize) -> Option<&Channel<f32>> {
        // Most clips with any curves have them all.
        let guess = self.curves.get(curve).filter(|(found, _)| *found == curve).map(|_| curve);
        let position =
            guess.or_else(|| self.curves.binary_search_by_key(&curve, |(found, _)| *found).ok())?;
        Some(&self.curves[position].1)
    }
}

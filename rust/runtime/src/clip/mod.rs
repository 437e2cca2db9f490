//! Clips ready to sample. Sampling keeps no state, so seeking is free.

mod exact;
mod key_index;
mod packed;
mod packed_dense;
mod root_track;

pub(crate) use exact::ExactKeys;
pub(crate) use packed::{ConstantRotations, Frame, PackedKeys, RotationKey};
pub(crate) use packed_dense::DenseBlock;
pub(crate) use root_track::RootTrack;

use crate::def::{BoneKeys, ClipDef, ClipHeader, Mark, Notify};
use crate::host::Shelf;
use crate::keys::Channel;
use crate::layout::Layout;
use crate::pose::Slot;
use crate::time::Timeline;
use crate::{BoneIndex, Skeleton, Ticks, Transform};
use std::sync::Arc;

/// A clip in a plan.
#[derive(Debug)]
pub struct Clip {
    pub(crate) header: ClipHeader,
    encoding: &'static str,
    pub(crate) data: Arc<ClipData>,
    /// Each curve's position among the plan's, in that order, with its position among the clip's own.
    pub(crate) curves: Vec<(usize, usize)>,
    /// The host's own number for a [`crate::host::HostClip`].
    pub(crate) handle: Option<u32>,
    /// The bones that its asset has no keys for. An additive needs no list, as it leaves those alone.
    pub(crate) unkeyed: Vec<Slot>,
}

/// The bulk of a clip, which plans with one bone order can share.
#[derive(Debug)]
pub(crate) struct ClipData {
    pub keys: Keys,
    pub root_track: Option<RootTrack>,
    curves: Vec<Channel<f32>>,
}

#[derive(Debug)]
pub(crate) enum Keys {
    Packed(PackedKeys),
    Exact(ExactKeys),
    Hosted,
}

impl ClipData {
    fn new(ClipDef { header, keys }: ClipDef, skeleton: &Skeleton, layout: &Layout) -> Self {
        Self {
            root_track: keys.root_track.map(|keys| RootTrack::new(keys, skeleton.bone(BoneIndex::ROOT).rest)),
            curves: keys.curves.into_iter().map(|(_, keys)| keys).collect(),
            keys: match keys.bones {
                BoneKeys::Quantised { frames, bones } => {
                    Keys::Packed(PackedKeys::new(&header, frames, &bones, layout))
                }
                BoneKeys::Exact { bones, base } => {
                    Keys::Exact(ExactKeys::new(bones, header.additive.zip(base), skeleton))
                }
                BoneKeys::Hosted => Keys::Hosted,
            },
        }
    }

    pub fn bytes(&self) -> usize {
        let bones = match &self.keys {
            Keys::Packed(keys) => keys.bytes(),
            Keys::Exact(keys) => keys.bytes(),
            Keys::Hosted => 0,
        };
        let curves: usize = self.curves.iter().map(Channel::bytes).sum();
        bones + curves + self.root_track.as_ref().map_or(0, RootTrack::bytes)
    }
}

impl Clip {
    /// `curves` are the plan's, sorted by name.
    pub(crate) fn new(
        def: ClipDef,
        (skeleton, layout): (&Skeleton, &Layout),
        curves: &[String],
        shelf: Option<&Shelf<'_>>,
    ) -> Self {
        let placed = |(own, (name, _)): (usize, &(String, _))| Some((curves.binary_search(name).ok()?, own));
        let mut curves: Vec<_> = def.keys.curves.iter().enumerate().filter_map(placed).collect();
        curves.sort_unstable();
        let (header, encoding) = (def.header.clone(), def.keys.bones.encoding());
        let pack = |def| ClipData::new(def, skeleton, layout);
        let data = match shelf {
            Some(shelf) => shelf.share(def, pack),
            None => Arc::new(pack(def)),
        };
        let names =
            header.asset.iter().filter(|_| header.additive.is_none()).flat_map(|asset| &asset.unkeyed);
        let unkeyed = names.flat_map(|name| skeleton.named(name)).map(|&bone| layout.slot(bone)).collect();
        Self { header, encoding, data, curves, handle: None, unkeyed }
    }

    pub(crate) fn hosted(header: ClipHeader, handle: Option<u32>) -> Self {
        let data = Arc::new(ClipData { keys: Keys::Hosted, root_track: None, curves: Vec::new() });
        Self {
            header,
            encoding: BoneKeys::Hosted.encoding(),
            data,
            curves: Vec::new(),
            handle,
            unkeyed: Vec::new(),
        }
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
        matches!(self.data.keys, Keys::Exact(_))
    }

    /// Whether it has no keys, because the host samples it.
    #[inline]
    pub fn is_hosted(&self) -> bool {
        matches!(self.data.keys, Keys::Hosted)
    }

    /// The host's asset that it was made from, as the plan names it.
    pub fn asset(&self) -> Option<&str> {
        self.header.asset.as_ref().map(|asset| asset.name.as_str())
    }

    /// Whether it plays just as that asset does, and so may stand for it in a slot.
    pub fn is_verbatim(&self) -> bool {
        self.header.asset.as_ref().is_some_and(|asset| asset.is_verbatim)
    }

    /// Its notifies, in the host's order.
    pub fn notifies(&self) -> &[Notify] {
        &self.header.notifies
    }

    /// How its keys are stored: `quantised`, `dense`, `exact` or `hosted`.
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

    /// Whether it has a root track, and so can move a character.
    pub fn has_root_motion(&self) -> bool {
        self.data.root_track.is_some()
    }

    /// How it moves a character between two of its times, in the character's own frame at `from`.
    ///
    /// `to` may be the earlier. A loop goes on without end in both directions, and any other clip holds at its
    /// ends. The cost depends on neither the clip's length nor the window's, but for a step each time that the
    /// number of whole loops doubles.
    pub fn root_motion(&self, from: Ticks, to: Ticks) -> Transform {
        let motion = self.data.root_track.as_ref().map(|track| track.across(self.timeline(), from, to));
        motion.map_or(Transform::IDENTITY, |motion| motion.to_transform())
    }

    /// The memory that its keys take, with everything needed to decode them.
    pub fn bytes(&self) -> usize {
        self.data.bytes()
    }

    /// A time as a share of its length.
    pub(crate) fn phase(&self, time: Ticks) -> f64 {
        time.0 as f64 / self.header.duration.0.max(1) as f64
    }

    #[inline]
    pub(crate) fn timeline(&self) -> Timeline {
        Timeline { length: self.header.duration, looping: self.header.looping }
    }

    /// One of [`crate::Plan::curves`] at a time, if it has keys for that one.
    pub fn curve_at(&self, curve: usize, time: Ticks) -> Option<f32> {
        Some(self.curve(curve)?.sample(time))
    }

    pub(crate) fn curve(&self, curve: usize) -> Option<&Channel<f32>> {
        // Most clips with any curves have them all.
        let guess = self.curves.get(curve).filter(|(found, _)| *found == curve).map(|_| curve);
        let position =
            guess.or_else(|| self.curves.binary_search_by_key(&curve, |(found, _)| *found).ok())?;
        Some(&self.data.curves[self.curves[position].1])
    }
}

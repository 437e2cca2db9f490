//! Levels of detail: which bones an evaluation poses.

use crate::layout::{Layout, Link};
use crate::pose::Slot;
use crate::simd::WIDTH;
use crate::{BoneIndex, Skeleton};
use glam::Mat4;

/// For each of `kept`, the last LOD that has it. `drops` has the bones that each LOD from 1 leaves out.
pub(crate) fn last_lods(whole: &Skeleton, kept: &[BoneIndex], drops: &[Vec<BoneIndex>]) -> Vec<u8> {
    let mut last = vec![drops.len() as u8; whole.bones().len()];
    for (before, bones) in drops.iter().enumerate().rev() {
        bones.iter().for_each(|bone| last[bone.get()] = before as u8);
    }
    for bone in whole.indices() {
        if let Some(parent) = whole.bone(bone).parent {
            last[bone.get()] = last[bone.get()].min(last[parent.get()]);
        }
    }
    kept.iter().map(|bone| last[bone.get()]).collect()
}

/// The bones that one LOD or one mesh needs, closed under parents.
#[derive(Debug, Default)]
pub(crate) struct PosedBones {
    /// For each block up to the last that has any, a bit for each lane that holds one.
    pub lanes: Vec<u8>,
    /// Their part of the layout's, and how many of those have no parent.
    pub hierarchy: Vec<Link>,
    pub roots: usize,
    /// The others, parents first, with their rest poses.
    pub dropped: Vec<(Link, Mat4)>,
}

impl PosedBones {
    /// Those that are `wanted`, and all above them.
    pub fn new(layout: &Layout, wanted: impl Iterator<Item = Slot>) -> Self {
        const { assert!(WIDTH == u8::BITS as usize) };
        let mut is_posed = vec![false; layout.slots().len()];
        wanted.for_each(|slot| is_posed[layout.bone_at(slot).get()] = true);
        for link in layout.hierarchy.iter().rev() {
            is_posed[usize::from(link.parent)] |= is_posed[usize::from(link.bone)];
        }
        let (hierarchy, dropped): (Vec<Link>, Vec<Link>) =
            layout.hierarchy.iter().partition(|link| is_posed[usize::from(link.bone)]);
        let mut lanes = Vec::new();
        for (block, lane) in hierarchy.iter().map(|link| link.slot.block_and_lane()) {
            lanes.resize(lanes.len().max(block + 1), 0);
            lanes[block] |= 1 << lane;
        }
        Self {
            lanes,
            roots: hierarchy.iter().filter(|link| link.is_root()).count(),
            hierarchy,
            dropped: dropped.into_iter().map(|link| (link, layout.rest.get(link.slot).to_matrix())).collect(),
        }
    }

    /// One for each LOD, from 0 to `last`.
    pub fn of_lods(layout: &Layout, last_lods: &[u8], last: u8) -> Vec<Self> {
        let bones = || layout.slots().iter().zip(last_lods);
        let of_lod =
            |lod| Self::new(layout, bones().filter(|(_, last)| **last >= lod).map(|(slot, _)| *slot));
        (0..=last).map(of_lod).collect()
    }

    /// How many blocks of a pose are made. Later ones are stale.
    #[inline(always)]
    pub fn blocks(&self) -> usize {
        self.lanes.len()
    }

    #[inline(always)]
    pub fn has(&self, slot: Slot) -> bool {
        let (block, lane) = slot.block_and_lane();
        self.lanes.get(block).is_some_and(|lanes| lanes >> lane & 1 == 1)
    }

    /// `chain`, or none of it if its last bone is not posed.
    #[inline(always)]
    pub fn whole_chain<'a>(&self, chain: &'a [Slot]) -> &'a [Slot] {
        if chain.last().is_some_and(|&end| self.has(end)) { chain } else { &[] }
    }
}

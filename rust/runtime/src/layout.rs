//! The kernels' own bone order: by LOD, then often-animated bones together, then by mask class, so that whole
//! blocks are dropped, constant or out of a layer's reach.

use crate::def::{BoneKeys, ClipDef, RotationKeys, VectorKeys};
use crate::masks::Masks;
use crate::pose::{PoseBuffer, Slot, first_row};
use crate::simd::WIDTH;
use crate::{BoneIndex, Skeleton, Transform};
use std::cmp::Reverse;
use std::sync::Arc;

#[derive(Debug)]
pub(crate) struct Layout {
    slots: Vec<Slot>,
    bones: Arc<[BoneIndex]>,
    pub block_classes: Vec<BlockClasses>,
    /// The same, as the bytes that pick each lane's weight from four. Empty if there are more classes than that.
    pub class_pickers: Vec<[u8; 4 * WIDTH]>,
    /// Shallow bones first, so that neighbours do not wait for each other.
    pub hierarchy: Vec<Link>,
    pub rest: PoseBuffer,
    pub identity: PoseBuffer,
}

/// The mask class of each lane of a block.
#[derive(Clone, Copy, Debug)]
pub(crate) enum BlockClasses {
    Same(u16),
    Mixed([u16; WIDTH]),
}

/// One step from local to component space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub bone: u16,
    pub parent: u16,
    pub slot: Slot,
    pub first_row: u16,
}

impl Link {
    #[inline]
    pub fn is_root(&self) -> bool {
        self.parent == self.bone
    }
}

impl Layout {
    /// The order that suits these masks and clips. Each LOD is a prefix of it.
    pub fn best_order(
        skeleton: &Skeleton,
        last_lods: &[u8],
        masks: &Masks,
        clips: &[ClipDef],
    ) -> Arc<[BoneIndex]> {
        let mut bones: Vec<BoneIndex> = skeleton.indices().collect();
        bones.sort_by_cached_key(|&bone| {
            let (turns, moves) = times_animated(bone, clips);
            let is_often_animated = turns * 2 > clips.len();
            (
                Reverse(last_lods[bone.get()]),
                Reverse(is_often_animated),
                Reverse(turns > 0),
                masks.class_of(bone),
                Reverse(moves),
                Reverse(turns),
            )
        });
        bones.into()
    }

    pub fn new(skeleton: &Skeleton, masks: &Masks, bones: Arc<[BoneIndex]>) -> Self {
        let mut slots = vec![Slot(0); bones.len()];
        let identity = PoseBuffer::identity(bones.len().div_ceil(WIDTH));
        let mut rest = identity.clone();
        for (slot, &bone) in bones.iter().enumerate() {
            slots[bone.get()] = Slot(slot as u16);
            rest.set(Slot(slot as u16), &skeleton.bone(bone).rest);
        }
        let block_classes: Vec<_> =
            bones.chunks(WIDTH).map(|block| BlockClasses::new(block, masks)).collect();
        let class_pickers =
            block_classes.iter().filter(|_| masks.classes() <= 4).map(|it| it.picker()).collect();
        Self {
            hierarchy: hierarchy(skeleton, &slots),
            slots,
            bones,
            block_classes,
            class_pickers,
            rest,
            identity,
        }
    }

    #[inline]
    pub fn blocks(&self) -> usize {
        self.block_classes.len()
    }

    #[inline]
    pub fn slot(&self, bone: BoneIndex) -> Slot {
        self.slots[bone.get()]
    }

    /// Each bone's slot, in the skeleton's order.
    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    pub fn bone_at(&self, slot: Slot) -> BoneIndex {
        self.bones[usize::from(slot.0)]
    }

    /// The bones of each block. The last block may be short.
    pub fn bones_by_block(&self) -> impl Iterator<Item = &[BoneIndex]> {
        self.bones.chunks(WIDTH)
    }

    /// What a channel without keys holds.
    #[inline]
    pub fn neutral(&self, is_additive: bool) -> &PoseBuffer {
        if is_additive { &self.identity } else { &self.rest }
    }

    pub fn neutral_transform(&self, bone: BoneIndex, is_additive: bool) -> Transform {
        self.neutral(is_additive).get(self.slot(bone))
    }
}

impl BlockClasses {
    fn new(bones: &[BoneIndex], masks: &Masks) -> Self {
        let classes: [u16; WIDTH] =
            std::array::from_fn(|lane| masks.class_of(bones[lane.min(bones.len() - 1)]) as u16);
        if classes == [classes[0]; WIDTH] { Self::Same(classes[0]) } else { Self::Mixed(classes) }
    }

    fn picker(self) -> [u8; 4 * WIDTH] {
        let classes = match self {
            Self::Same(class) => [class; WIDTH],
            Self::Mixed(classes) => classes,
        };
        std::array::from_fn(|byte| classes[byte / 4] as u8 * 4 + byte as u8 % 4)
    }
}

/// In how many clips the bone turns, and in how many it moves.
fn times_animated(bone: BoneIndex, clips: &[ClipDef]) -> (usize, usize) {
    let (mut turns, mut moves) = (0, 0);
    for clip in clips {
        if let BoneKeys::Quantised { bones, .. } = &clip.keys.bones {
            let keys = &bones[bone.get()];
            turns += usize::from(!matches!(keys.rotation, RotationKeys::Neutral | RotationKeys::Constant(_)));
            moves += usize::from(matches!(keys.translation, VectorKeys::Animated { .. }));
        }
    }
    (turns, moves)
}

fn hierarchy(skeleton: &Skeleton, slots: &[Slot]) -> Vec<Link> {
    let mut depths: Vec<u16> = Vec::with_capacity(slots.len());
    let mut links = Vec::with_capacity(slots.len());
    for (bone, &slot) in skeleton.indices().zip(slots) {
        let parent = skeleton.bone(bone).parent;
        depths.push(parent.map_or(0, |parent| depths[parent.get()] + 1));
        links.push(Link { bone: bone.0, parent: parent.unwrap_or(bone).0, slot, first_row: first_row(slot) });
    }
    links.sort_by_key(|link| depths[usize::from(link.bone)]);
    links
}

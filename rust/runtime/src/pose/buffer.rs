//! A local pose as blocks of eight bones, in the layout's order.

use crate::Transform;
use crate::simd::{Lanes, WIDTH};
use glam::{Quat, Vec3};

/// A bone's position in the layout's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot(pub u16);

impl Slot {
    #[inline]
    pub fn block_and_lane(self) -> (usize, usize) {
        (usize::from(self.0) / WIDTH, usize::from(self.0) % WIDTH)
    }
}

#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct PoseBlock {
    pub rotation: [Lanes; 4],
    pub translation: [Lanes; 3],
    pub scale: [Lanes; 3],
}

impl PoseBlock {
    const IDENTITY: Self = {
        let (zero, one) = (Lanes([0.0; WIDTH]), Lanes([1.0; WIDTH]));
        Self { rotation: [zero, zero, zero, one], translation: [zero; 3], scale: [one; 3] }
    };
}

#[derive(Clone, Debug, Default)]
pub(crate) struct PoseBuffer {
    pub blocks: Vec<PoseBlock>,
}

impl PoseBuffer {
    pub fn identity(blocks: usize) -> Self {
        Self { blocks: vec![PoseBlock::IDENTITY; blocks] }
    }

    pub fn resize(&mut self, blocks: usize) {
        self.blocks.resize(blocks, PoseBlock::IDENTITY);
    }

    /// Takes the first `blocks` of another.
    #[inline]
    pub fn copy_from(&mut self, other: &Self, blocks: usize) {
        self.blocks[..blocks].copy_from_slice(&other.blocks[..blocks]);
    }

    #[inline]
    pub fn rotation(&self, slot: Slot) -> Quat {
        let (block, lane) = slot.block_and_lane();
        Quat::from_array(column(&self.blocks[block].rotation, lane))
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> Transform {
        let (block, lane) = slot.block_and_lane();
        let block = &self.blocks[block];
        Transform {
            translation: Vec3::from_array(column(&block.translation, lane)),
            rotation: Quat::from_array(column(&block.rotation, lane)),
            scale: Vec3::from_array(column(&block.scale, lane)),
        }
    }

    #[inline]
    pub fn set_rotation(&mut self, slot: Slot, rotation: Quat) {
        let (block, lane) = slot.block_and_lane();
        set_column(&mut self.blocks[block].rotation, lane, rotation.to_array());
    }

    #[inline]
    pub fn set(&mut self, slot: Slot, transform: &Transform) {
        let (block, lane) = slot.block_and_lane();
        let block = &mut self.blocks[block];
        set_column(&mut block.translation, lane, transform.translation.to_array());
        set_column(&mut block.rotation, lane, transform.rotation.to_array());
        set_column(&mut block.scale, lane, transform.scale.to_array());
    }
}

#[inline(always)]
fn column<const N: usize>(rows: &[Lanes; N], lane: usize) -> [f32; N] {
    std::array::from_fn(|row| rows[row].0[lane])
}

#[inline(always)]
fn set_column<const N: usize>(rows: &mut [Lanes; N], lane: usize, values: [f32; N]) {
    for (row, value) in rows.iter_mut().zip(values) {
        row.0[lane] = value;
    }
}

//! Dense rotations in the kernel's order: frame by frame, in blocks of eight bones.

use crate::def::{DenseKey, Grid, RotationKeys};
use crate::simd::{Lanes, WIDTH};
use glam::{Quat, Vec3, Vec4};

/// Turns the keys of eight bones into points: `offset + step × field`, with each field left where it is in the key.
#[derive(Clone, Debug, Default)]
pub(crate) struct DenseBlock {
    pub offset: [Lanes; 3],
    pub step: [Lanes; 3],
    /// The bits of x and of y. The rest are z's.
    pub fields: [[i32; WIDTH]; 2],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct DensePlace {
    pub block: u16,
    /// Where lane 0 would be in a frame's keys.
    pub row: u16,
}

/// A frame stores only each block's lanes from the first animated one to the last. A row is read eight keys wide
/// all the same, and the neighbours that come with it meet a step of zero.
#[derive(Debug)]
pub(crate) struct PackedDense {
    pub places: Box<[DensePlace]>,
    pub blocks: Box<[DenseBlock]>,
    /// A block's width of padding, the frames, and the same padding again.
    keys: Box<[i32]>,
    keys_per_frame: usize,
}

/// One bone's keys, and the rotation that it has if they are neutral.
pub(super) type DenseLane<'a> = (&'a RotationKeys, Quat);

/// The kernel converts signed numbers, so z's field is stored less half its range.
const SIGN_BIT: u32 = 1 << 31;

impl PackedDense {
    /// `source` has each block's index and its lanes.
    pub(super) fn new(frames: usize, source: &[(u16, Vec<DenseLane<'_>>)]) -> Self {
        let mut columns: Vec<&[DenseKey]> = Vec::new();
        let mut places = Vec::new();
        for (block, lanes) in source {
            let first = lanes.iter().position(|lane| !keys_of(lane).is_empty()).unwrap_or(0);
            let last = lanes.iter().rposition(|lane| !keys_of(lane).is_empty()).unwrap_or(0);
            places.push(DensePlace { block: *block, row: (WIDTH + columns.len() - first) as u16 });
            columns.extend(lanes[first..=last].iter().map(keys_of));
        }
        let mut keys = vec![0; columns.len() * frames + 2 * WIDTH];
        for (column, channel) in columns.iter().enumerate() {
            for (frame, key) in channel.iter().enumerate() {
                keys[WIDTH + frame * columns.len() + column] = (key.0 ^ SIGN_BIT).cast_signed();
            }
        }
        let blocks = source.iter().map(|(_, lanes)| DenseBlock::new(lanes)).collect();
        Self { places: places.into(), blocks, keys: keys.into(), keys_per_frame: columns.len() }
    }

    /// The keys from a frame's start, padding first.
    #[inline(always)]
    pub fn frame(&self, frame: u32) -> &[i32] {
        &self.keys[frame as usize * self.keys_per_frame..]
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.places) + size_of_val(&*self.blocks) + size_of_val(&*self.keys)
    }
}

impl DenseBlock {
    fn new(lanes: &[DenseLane<'_>]) -> Self {
        let mut block = Self::default();
        for (lane, &(keys, neutral)) in lanes.iter().enumerate() {
            match keys {
                RotationKeys::Dense(dense) => block.set_grid(lane, &dense.grid),
                RotationKeys::Constant(words) => {
                    let rotation = Vec4::from(words.map(|word| f32::from(word.0)));
                    block.set_constant(lane, Quat::from_vec4(rotation));
                }
                // A checked clip has no 16-bit rotations beside dense ones.
                RotationKeys::Neutral | RotationKeys::Animated(_) => block.set_constant(lane, neutral),
            }
        }
        block
    }

    fn set_grid(&mut self, lane: usize, grid: &Grid) {
        let (levels, shifts) = (grid.levels(), grid.shifts());
        let step = grid.step() / Vec3::from(shifts.map(|shift| (1u32 << shift) as f32));
        self.set(lane, grid.least + Vec3::Z * step.z * SIGN_BIT as f32, step);
        for (axis, field) in self.fields.iter_mut().enumerate() {
            field[lane] = (levels[axis] << shifts[axis]).cast_signed();
        }
    }

    fn set_constant(&mut self, lane: usize, rotation: Quat) {
        self.set(lane, Grid::project(rotation.normalize() * rotation.w.signum()), Vec3::ZERO);
    }

    fn set(&mut self, lane: usize, offset: Vec3, step: Vec3) {
        for axis in 0..3 {
            (self.offset[axis].0[lane], self.step[axis].0[lane]) = (offset[axis], step[axis]);
        }
    }
}

fn keys_of<'a>((keys, _): &DenseLane<'a>) -> &'a [DenseKey] {
    match keys {
        RotationKeys::Dense(dense) => &dense.keys,
        _ => &[],
    }
}

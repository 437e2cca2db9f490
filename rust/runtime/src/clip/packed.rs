//! Quantised keys in the kernels' order: frame by frame, in blocks of eight bones, with constants kept apart.

use super::packed_dense::{DenseLane, PackedDense};
use crate::def::{ClipHeader, QuantisedBone, RotationKeys, VectorKeys, Word};
use crate::layout::Layout;
use crate::simd::{Lanes, WIDTH};
use crate::{BoneIndex, Ticks, Transform};
use glam::Vec3;

/// One block's rotations at one frame, in the order that `mix_words` reads.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(crate) struct RotationKey {
    pub xy: [i16; 16],
    pub zw: [i16; 16],
}

impl RotationKey {
    fn set(&mut self, lane: usize, [x, y, z, w]: [Word; 4]) {
        let at = lane / 4 * 8 + lane % 4;
        (self.xy[at], self.xy[at + 4], self.zw[at], self.zw[at + 4]) = (x.0, y.0, z.0, w.0);
    }
}

/// A block in which no bone turns.
#[derive(Clone, Debug)]
pub(crate) struct ConstantRotations {
    pub block: u16,
    /// x, y, z and w.
    pub rows: [[i16; WIDTH]; 4],
}

/// A block's translations or scales, as differences from neutral: `offset + step × key`.
#[derive(Clone, Debug)]
pub(crate) struct VectorBlock {
    pub offset: [Lanes; 3],
    pub block: u16,
    pub animated: Option<Box<AnimatedVectors>>,
}

/// A frame stores only the lanes from the first animated one to the last. A row is read eight words wide all the
/// same, and the neighbours that come with it meet a step of zero.
#[derive(Clone, Debug)]
pub(crate) struct AnimatedVectors {
    pub step: [Lanes; 3],
    /// Where lane 0 of each row would be in a frame's words.
    pub rows: [usize; 3],
}

#[derive(Debug, Default)]
pub(crate) struct PackedKeys {
    intervals: u32,
    intervals_per_tick: f64,
    pub animated_blocks: Vec<u16>,
    rotation_frames: Vec<RotationKey>,
    /// In place of the animated blocks.
    pub dense: Option<Box<PackedDense>>,
    /// An additive clip leaves out blocks that do not turn at all.
    pub constant_rotations: Vec<ConstantRotations>,
    pub translations: Vec<VectorBlock>,
    pub scales: Vec<VectorBlock>,
    /// A block's width of padding, the frames, and the same padding again.
    vector_frames: Vec<i16>,
    words_per_frame: usize,
}

/// The two frames around a time.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub keys: &'a PackedKeys,
    pub early: u32,
    pub late: u32,
    /// How far the time is from the early frame to the late one.
    pub share: f32,
}

impl PackedKeys {
    /// From a frame's first animated block on.
    #[inline(always)]
    pub fn rotations(&self, frame: u32) -> &[RotationKey] {
        &self.rotation_frames[frame as usize * self.animated_blocks.len()..]
    }

    /// One of [`AnimatedVectors::rows`] at a frame.
    #[inline(always)]
    pub fn vector_row(&self, frame: u32, row: usize) -> &[i16] {
        let start = frame as usize * self.words_per_frame + row;
        &self.vector_frames[start..start + WIDTH]
    }

    pub fn new(header: &ClipHeader, frames: u32, bones: &[QuantisedBone], layout: &Layout) -> Self {
        let intervals = frames - 1;
        let intervals_per_tick =
            if header.duration > Ticks::ZERO { f64::from(intervals) / header.duration.0 as f64 } else { 0.0 };
        let mut keys = Self { intervals, intervals_per_tick, ..Self::default() };
        let source =
            Unpacked { frames: frames as usize, bones, layout, is_additive: header.additive.is_some() };
        keys.pack_rotations(&source);

        let mut words = Vec::new();
        keys.translations =
            source.vector_blocks(|bone| &bone.translation, |neutral| neutral.translation, &mut words);
        keys.scales = source.vector_blocks(|bone| &bone.scale, |neutral| neutral.scale, &mut words);
        keys.words_per_frame = words.len();
        keys.vector_frames = vec![0; words.len() * source.frames + 2 * WIDTH];
        for (word, (channel, axis)) in words.iter().enumerate() {
            for (frame, key) in channel.iter().enumerate() {
                keys.vector_frames[WIDTH + frame * words.len() + word] = key[*axis].0;
            }
        }
        keys.animated_blocks.shrink_to_fit();
        keys.constant_rotations.shrink_to_fit();
        keys
    }

    fn pack_rotations(&mut self, source: &Unpacked<'_>) {
        let (mut animated, mut dense) = (Vec::new(), Vec::new());
        for (block, bones) in source.layout.bones_by_block().enumerate() {
            let channels = || bones.iter().map(|bone| &source.bones[bone.get()].rotation);
            if channels().any(|keys| matches!(keys, RotationKeys::Dense(_))) {
                dense.push((block as u16, bones.iter().map(|&bone| source.dense_lane(bone)).collect()));
            } else if channels().any(|keys| matches!(keys, RotationKeys::Animated(_))) {
                self.animated_blocks.push(block as u16);
                animated.push(bones);
            } else if !source.is_additive || channels().any(|keys| *keys != RotationKeys::Neutral) {
                let word = |lane: usize, row: usize| {
                    bones.get(lane).map_or(0, |&bone| source.rotation(bone, 0)[row].0)
                };
                let rows = std::array::from_fn(|row| std::array::from_fn(|lane| word(lane, row)));
                self.constant_rotations.push(ConstantRotations { block: block as u16, rows });
            }
        }
        self.dense = (!dense.is_empty()).then(|| Box::new(PackedDense::new(source.frames, &dense)));
        if !animated.is_empty() {
            self.rotation_frames.reserve_exact(source.frames * animated.len());
            for frame in 0..source.frames {
                self.rotation_frames.extend(animated.iter().map(|bones| source.rotation_key(bones, frame)));
            }
        }
    }

    #[inline(always)]
    pub fn frame(&self, time: Ticks) -> Frame<'_> {
        let position = time.0 as f64 * self.intervals_per_tick;
        let early = (position as u32).min(self.intervals);
        let (share, late) = ((position - f64::from(early)) as f32, (early + 1).min(self.intervals));
        Frame { keys: self, early, late, share }
    }

    pub fn bytes(&self) -> usize {
        let vector_bytes =
            |block: &VectorBlock| size_of::<VectorBlock>() + block.animated.as_deref().map_or(0, size_of_val);
        size_of::<Self>()
            + size_of_val(self.animated_blocks.as_slice())
            + size_of_val(self.rotation_frames.as_slice())
            + size_of_val(self.constant_rotations.as_slice())
            + self.translations.iter().chain(&self.scales).map(vector_bytes).sum::<usize>()
            + self.dense.as_deref().map_or(0, PackedDense::bytes)
            + size_of_val(self.vector_frames.as_slice())
    }
}

struct Unpacked<'a> {
    frames: usize,
    bones: &'a [QuantisedBone],
    layout: &'a Layout,
    is_additive: bool,
}

/// The channel and axis that fill one word of every frame.
type WordSource<'a> = (&'a [[Word; 3]], usize);

impl<'a> Unpacked<'a> {
    fn dense_lane(&self, bone: BoneIndex) -> DenseLane<'a> {
        (&self.bones[bone.get()].rotation, self.layout.neutral_transform(bone, self.is_additive).rotation)
    }

    fn rotation(&self, bone: BoneIndex, frame: usize) -> [Word; 4] {
        match &self.bones[bone.get()].rotation {
            // A block with dense rotations never comes here.
            RotationKeys::Neutral | RotationKeys::Dense(_) => {
                Word::quaternion(self.layout.neutral_transform(bone, self.is_additive).rotation)
            }
            RotationKeys::Constant(rotation) => *rotation,
            RotationKeys::Animated(keys) => keys[frame],
        }
    }

    fn rotation_key(&self, bones: &[BoneIndex], frame: usize) -> RotationKey {
        let mut key = RotationKey::default();
        for (lane, &bone) in bones.iter().enumerate() {
            key.set(lane, self.rotation(bone, frame));
        }
        key
    }

    fn vector_blocks(
        &self,
        channel: impl Fn(&'a QuantisedBone) -> &'a VectorKeys,
        neutral: impl Fn(Transform) -> Vec3,
        words: &mut Vec<WordSource<'a>>,
    ) -> Vec<VectorBlock> {
        let mut blocks = Vec::new();
        for (block, bones) in self.layout.bones_by_block().enumerate() {
            let (mut offset, mut step) = ([Lanes::default(); 3], [Lanes::default(); 3]);
            let mut lane_keys: [&[[Word; 3]]; WIDTH] = [&[]; WIDTH];
            for (lane, &bone) in bones.iter().enumerate() {
                let (centre, extent) = match channel(&self.bones[bone.get()]) {
                    VectorKeys::Neutral => continue,
                    VectorKeys::Constant(value) => (*value, Vec3::ZERO),
                    VectorKeys::Animated { centre, extent, keys } => {
                        lane_keys[lane] = keys;
                        (*centre, *extent)
                    }
                };
                let difference = centre - neutral(self.layout.neutral_transform(bone, self.is_additive));
                for axis in 0..3 {
                    (offset[axis].0[lane], step[axis].0[lane]) = (difference[axis], extent[axis] / Word::ONE);
                }
            }
            let first = lane_keys.iter().position(|keys| !keys.is_empty());
            let last = lane_keys.iter().rposition(|keys| !keys.is_empty());
            let animated = first.zip(last).map(|(first, last)| {
                let rows = std::array::from_fn(|axis| {
                    let row = WIDTH + words.len() - first;
                    words.extend(lane_keys[first..=last].iter().map(|keys| (*keys, axis)));
                    row
                });
                Box::new(AnimatedVectors { step, rows })
            });
            if animated.is_some() || offset != [Lanes::default(); 3] {
                blocks.push(VectorBlock { offset, block: block as u16, animated });
            }
        }
        blocks.shrink_to_fit();
        blocks
    }
}

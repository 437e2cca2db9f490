//! A bone's rotations in 32 bits a key.
//!
//! A unit quaternion is projected to the point `xyz / (1 + w)`, which needs no square root to undo and is well
//! conditioned everywhere but near `w = −1`. A key is a cell of a grid over the box that the bone's points fill.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DenseRotations {
    pub grid: Grid,
    /// Any bits are a rotation, and neighbours may be in either hemisphere.
    pub keys: Vec<DenseKey>,
}

/// Steps along the grid: x in the lowest bits, then y, then z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DenseKey(#[serde(with = "postcard::fixint::le")] pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    pub least: Vec3,
    pub most: Vec3,
    /// Each axis's share of a key.
    pub bits: [u8; 3],
}

impl Grid {
    pub const MOST_BITS_AN_AXIS: u8 = 16;
    /// How far from the origin a corner may be on any axis. It keeps the kernel's squares finite.
    const REACH: f32 = 16.0;

    /// The other methods may be called only if this holds.
    pub fn is_valid(&self) -> bool {
        self.bits.iter().all(|bits| (1..=Self::MOST_BITS_AN_AXIS).contains(bits))
            && u32::from(self.bits.iter().sum::<u8>()) == u32::BITS
            && self.least.cmpge(Vec3::splat(-Self::REACH)).all()
            && self.least.cmple(self.most).all()
            && self.most.cmple(Vec3::splat(Self::REACH)).all()
    }

    /// The number of steps from `least` to `most`, which is also each field's mask.
    pub(crate) fn levels(&self) -> [u32; 3] {
        self.bits.map(|bits| (1 << bits) - 1)
    }

    /// Where each axis's field starts in a key.
    pub(crate) fn shifts(&self) -> [u8; 3] {
        [0, self.bits[0], self.bits[0] + self.bits[1]]
    }

    pub fn step(&self) -> Vec3 {
        (self.most - self.least) / Vec3::from(self.levels().map(|levels| levels as f32))
    }

    /// The key nearest to `point`.
    pub fn key(&self, point: Vec3) -> DenseKey {
        let steps = ((point - self.least) / self.step().max(Vec3::splat(f32::MIN_POSITIVE))).round();
        let field = |axis: usize| (steps[axis] as u32).min(self.levels()[axis]) << self.shifts()[axis];
        DenseKey(field(0) | field(1) | field(2))
    }

    /// What `key` stands for.
    pub fn rotation(&self, key: DenseKey) -> Quat {
        let steps = [0, 1, 2].map(|axis| (key.0 >> self.shifts()[axis] & self.levels()[axis]) as f32);
        let point = self.least + self.step() * Vec3::from(steps);
        let scale = 2.0 / (1.0 + point.length_squared());
        Quat::from_vec4((point * scale).extend(scale - 1.0))
    }

    /// Where a unit quaternion lies. With `w` not negative, that is inside the unit ball.
    pub fn project(rotation: Quat) -> Vec3 {
        rotation.xyz() / (1.0 + rotation.w).max(f32::EPSILON)
    }
}

//! Unreal's translation retargeting, which fits a skeleton's clips to one mesh's proportions.
//!
//! Every mode is linear in the pose, so a blend of clips can be retargeted once, after it is made.

use crate::Transform;
use crate::pose::{PoseBlock, PoseBuffer, Slot};
use crate::simd::{Lanes, Quat8, WIDTH};
use crate::transform::divide_or;
use fearless_simd::prelude::*;
use glam::{Mat3, Quat, Vec3};

/// How one bone of a mesh takes the keys that were made for the plan's skeleton.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Retargeting {
    /// As they are.
    #[default]
    Animation,
    /// With the mesh's own translation. An additive does not move it.
    Skeleton,
    /// With the translation scaled by the ratio of the two bones' lengths, an additive's too.
    AnimationScaled,
    /// With the difference between the two rest poses added, in rotation and scale as well.
    AnimationRelative,
    /// With the translation turned and scaled as the one rest translation must be to become the other.
    OrientAndScale,
}

/// `translation → matrix × translation + offset`, `rotation → rotation × turn`, `scale → scale × growth`.
#[derive(Clone, Copy, PartialEq)]
struct Change {
    matrix: Mat3,
    offset: Vec3,
    turn: Quat,
    growth: Vec3,
    additive_factor: f32,
}

impl Change {
    const NONE: Self = Self {
        matrix: Mat3::IDENTITY,
        offset: Vec3::ZERO,
        turn: Quat::IDENTITY,
        growth: Vec3::ONE,
        additive_factor: 1.0,
    };

    fn new(mode: Retargeting, from: &Transform, to: &Transform) -> Self {
        const LEAST_LENGTH: f32 = 1e-4;
        let (source, target) = (from.translation.length(), to.translation.length());
        match mode {
            Retargeting::Skeleton => {
                Self { matrix: Mat3::ZERO, offset: to.translation, additive_factor: 0.0, ..Self::NONE }
            }
            _ if from == to => Self::NONE,
            Retargeting::AnimationScaled if source > LEAST_LENGTH => {
                let ratio = target / source;
                Self { matrix: Mat3::IDENTITY * ratio, additive_factor: ratio, ..Self::NONE }
            }
            Retargeting::AnimationRelative => Self {
                offset: to.translation - from.translation,
                turn: from.rotation.conjugate() * to.rotation,
                growth: divide_or(to.scale, from.scale, Vec3::ONE),
                ..Self::NONE
            },
            Retargeting::OrientAndScale if source.min(target) > LEAST_LENGTH => {
                let arc = Quat::from_rotation_arc(from.translation / source, to.translation / target);
                Self { matrix: Mat3::from_quat(arc) * (target / source), ..Self::NONE }
            }
            _ => Self::NONE,
        }
    }
}

#[derive(Debug)]
struct BlockChange {
    block: usize,
    /// For each axis of the result, its row of the matrix and its offset.
    rows: [[Lanes; 4]; 3],
    /// Only `AnimationRelative` has these.
    turn_and_growth: Option<([Lanes; 4], [Lanes; 3])>,
}

/// One mesh's retargeting, in a plan's bone order.
#[derive(Debug)]
pub(crate) struct Retarget {
    changes: Vec<BlockChange>,
    /// For every block, what an additive's translations are multiplied by.
    pub additive_factors: Vec<Lanes>,
}

impl Retarget {
    /// Each bone comes with its mode, the skeleton's rest and the mesh's. `None` if no bone changes.
    pub fn new(
        blocks: usize,
        bones: impl Iterator<Item = (Slot, Retargeting, Transform, Transform)>,
    ) -> Option<Self> {
        let mut lanes = vec![[Change::NONE; WIDTH]; blocks];
        for (slot, mode, from, to) in bones {
            let (block, lane) = slot.block_and_lane();
            lanes[block][lane] = Change::new(mode, &from, &to);
        }
        let spread = |changes: &[Change; WIDTH], part: &dyn Fn(Change) -> f32| Lanes(changes.map(part));
        let change = |(block, changes): (usize, &[Change; WIDTH])| {
            let row = |axis| {
                std::array::from_fn(|at| {
                    spread(changes, &|it| it.matrix.row(axis).extend(it.offset[axis])[at])
                })
            };
            let turn = std::array::from_fn(|at| spread(changes, &|it| it.turn.to_array()[at]));
            let growth = std::array::from_fn(|at| spread(changes, &|it| it.growth[at]));
            let is_relative = changes.iter().any(|it| (it.turn, it.growth) != (Quat::IDENTITY, Vec3::ONE));
            BlockChange {
                block,
                rows: [0, 1, 2].map(row),
                turn_and_growth: is_relative.then_some((turn, growth)),
            }
        };
        let changed = lanes.iter().enumerate().filter(|(_, changes)| **changes != [Change::NONE; WIDTH]);
        let changes: Vec<BlockChange> = changed.map(change).collect();
        let additive_factors =
            lanes.iter().map(|changes| spread(changes, &|it| it.additive_factor)).collect();
        (!changes.is_empty()).then_some(Self { changes, additive_factors })
    }

    pub fn apply_to_deltas(&self, deltas: &mut [PoseBlock]) {
        for (block, factors) in deltas.iter_mut().zip(&self.additive_factors) {
            for lanes in &mut block.translation {
                lanes.0.iter_mut().zip(factors.0).for_each(|(delta, factor)| *delta *= factor);
            }
        }
    }

    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, pose: &mut PoseBuffer) {
        for BlockChange { block, rows, turn_and_growth } in &self.changes {
            let bones = &mut pose.blocks[*block];
            let [x, y, z] = &bones.translation;
            let (x, y, z) = (x.load(simd), y.load(simd), z.load(simd));
            for (out, [a, b, c, offset]) in bones.translation.iter_mut().zip(rows) {
                let sum = z.mul_add(c.load(simd), offset.load(simd));
                out.store(x.mul_add(a.load(simd), y.mul_add(b.load(simd), sum)));
            }
            if let Some((turn, growth)) = turn_and_growth {
                Quat8::load(simd, &bones.rotation).after(Quat8::load(simd, turn)).store(&mut bones.rotation);
                for (scale, growth) in bones.scale.iter_mut().zip(growth) {
                    scale.store(scale.load(simd) * growth.load(simd));
                }
            }
        }
    }
}

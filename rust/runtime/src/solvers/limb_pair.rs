//! Two-bone IK for two limbs at once. A solve is one long wait for roots and quotients, so the second is nearly free.

use super::{TwoBoneIk, end_of};
use crate::pose::{PoseBuffer, Slot};
use crate::simd::{Quat8, Vector8};
use fearless_simd::{f32x4, f32x8, prelude::*};
use glam::{Quat, Vec3};

/// What [`TwoBoneIk::apply`] is given.
#[derive(Clone, Copy)]
pub(crate) struct Reach<'a> {
    pub chain: &'a [Slot],
    pub weight: f32,
    pub goal: &'a TwoBoneIk,
}

/// Solves both as [`TwoBoneIk::apply`] would in turn. Returns false, with the pose unchanged, for that to handle: limbs
/// that depend on each other, mirroring scales, and every singular case.
#[inline(always)]
pub(crate) fn solve_pair<S: Simd>(simd: S, [first, second]: [Reach<'_>; 2], pose: &mut PoseBuffer) -> bool {
    let (Some((above, slots)), Some((other_above, other_slots))) =
        (first.chain.split_last_chunk::<3>(), second.chain.split_last_chunk::<3>())
    else {
        return false;
    };
    if second.chain.get(above.len()) == Some(&slots[0]) {
        return false;
    }
    let parent = end_of(above, pose);
    let other_parent = if above.last() == other_above.last() { parent } else { end_of(other_above, pose) };
    let (upper, lower) = ([slots[0], other_slots[0]], [slots[1], other_slots[1]]);
    let (upper, lower) = (Both::read(simd, upper, pose), Both::read(simd, lower, pose));
    let tip = Both::read(simd, [slots[2], other_slots[2]], pose);

    // Everything is worked from the first joint, along the parent's axes.
    let parent_scale = vectors(simd, parent.scale, other_parent.scale);
    let upper_scale = parent_scale * upper.scale;
    let lower_scale = upper_scale * lower.scale;
    let to_parent = quaternions(simd, parent.rotation, other_parent.rotation).conjugate();
    let (origin, base) =
        (vectors(simd, parent.translation, other_parent.translation), parent_scale * upper.translation);
    let target = to_parent.turn(vectors(simd, first.goal.target, second.goal.target) - origin) - base;
    let poles = vectors(simd, first.goal.pole.unwrap_or_default(), second.goal.pole.unwrap_or_default());
    let mut pole = to_parent.turn(poles - origin) - base;
    let (upper_own, lower_own) = (upper_scale * lower.translation, lower_scale * tip.translation);
    let (upper_bone, shin) = (upper.rotation.turn(upper_own), lower.rotation.turn(lower_own));
    let (a, b) = (upper_own.dot(upper_own).sqrt(), lower_own.dot(lower_own).sqrt());
    let (one, distance_squared) = (f32x8::splat(simd, 1.0), target.dot(target));
    let distance = distance_squared.sqrt();
    let axis = target.scaled(distance * (one / distance_squared));

    // In an ordinary limb, none of these comes near 0.
    let mut least = parent_scale.least().min(upper_scale.least()).min(a).min(b).min(distance);
    if first.goal.pole.is_none() || second.goal.pole.is_none() {
        let limb = upper_bone + upper.rotation.turn(shin);
        let length = limb.dot(limb).sqrt();
        let (swing, openness) = arc(limb, axis, length);
        let has_pole = both(simd, first.goal.pole.is_some().into(), second.goal.pole.is_some().into());
        let has_pole = has_pole.simd_gt(0.0);
        let own = swing.normalized().turn(upper_bone);
        pole = Vector8 {
            x: has_pole.select(pole.x, own.x),
            y: has_pole.select(pole.y, own.y),
            z: has_pole.select(pole.z, own.z),
        };
        least = has_pole.select(least, least.min(openness).min(length));
    }
    let offset = pole - axis.scaled(pole.dot(axis));
    let offset_squared = offset.dot(offset);
    let reach = distance.max((a - b).abs()).min(a + b);
    let area_squared = (a + b - reach) * (a + b + reach) * (reach + (a - b)) * (reach - (a - b));
    let half_inverse = f32x8::splat(simd, 0.5) / reach;
    let along = reach.mul_add(reach, (a - b) * (a + b)) * half_inverse;
    let out = (area_squared.max(0.0) / offset_squared).sqrt() * half_inverse;
    let middle = axis.scaled(along) + offset.scaled(out);

    let (upper_turn, upper_openness) = arc(upper_bone, middle, a * a);
    let mut upper_solved = upper_turn.after(upper.rotation).normalized();
    let (lower_turn, lower_openness) =
        arc(shin, upper_solved.conjugate().turn(axis.scaled(reach) - middle), b * b);
    let mut lower_solved = lower_turn.after(lower.rotation).normalized();
    if first.weight < 1.0 || second.weight < 1.0 {
        let weight = both(simd, first.weight, second.weight);
        upper_solved = upper.rotation.nlerp(upper_solved, weight);
        lower_solved = lower.rotation.nlerp(lower_solved, weight);
    }

    let least = least.min(upper_openness).min(lower_openness).min(reach / (a + b));
    // An overflow anywhere leaves a result that is not of unit length.
    let lengths = upper_solved.dot(upper_solved) * lower_solved.dot(lower_solved);
    let is_ordinary =
        least.simd_gt(1e-3) & offset_squared.simd_gt(pole.dot(pole) * 1e-6) & lengths.simd_gt(0.5);
    if !is_ordinary.all_true() {
        return false;
    }
    for (lane, slots) in [(0, slots), (4, other_slots)] {
        for (slot, Quat8 { x, y, z, w }) in [(slots[0], upper_solved), (slots[1], lower_solved)] {
            pose.set_rotation(slot, Quat::from_xyzw(x[lane], y[lane], z[lane], w[lane]));
        }
    }
    true
}

/// The shortest arc, at any length, and one more than its cosine. `lengths` is the product of the vectors'.
#[inline(always)]
fn arc<S: Simd>(from: Vector8<S>, to: Vector8<S>, lengths: f32x8<S>) -> (Quat8<S>, f32x8<S>) {
    let inverse = f32x8::splat(lengths.simd, 1.0) / lengths;
    let (Vector8 { x, y, z }, w) = (from.cross(to).scaled(inverse), from.dot(to).mul_add(inverse, 1.0));
    (Quat8 { x, y, z, w }, w)
}

/// One local transform in each half of the lanes.
struct Both<S: Simd> {
    translation: Vector8<S>,
    rotation: Quat8<S>,
    scale: Vector8<S>,
}

impl<S: Simd> Both<S> {
    #[inline(always)]
    fn read(simd: S, [first, second]: [Slot; 2], pose: &PoseBuffer) -> Self {
        let ((a, at), (b, bt)) = (first.block_and_lane(), second.block_and_lane());
        let (a, b) = (&pose.blocks[a], &pose.blocks[b]);
        macro_rules! row {
            ($part:ident, $row:literal) => {
                both(simd, a.$part[$row].0[at], b.$part[$row].0[bt])
            };
        }
        Self {
            translation: Vector8 {
                x: row!(translation, 0),
                y: row!(translation, 1),
                z: row!(translation, 2),
            },
            rotation: Quat8 {
                x: row!(rotation, 0),
                y: row!(rotation, 1),
                z: row!(rotation, 2),
                w: row!(rotation, 3),
            },
            scale: Vector8 { x: row!(scale, 0), y: row!(scale, 1), z: row!(scale, 2) },
        }
    }
}

#[inline(always)]
fn both<S: Simd>(simd: S, first: f32, second: f32) -> f32x8<S> {
    f32x4::splat(simd, first).combine(f32x4::splat(simd, second))
}

#[inline(always)]
fn vectors<S: Simd>(simd: S, a: Vec3, b: Vec3) -> Vector8<S> {
    Vector8 { x: both(simd, a.x, b.x), y: both(simd, a.y, b.y), z: both(simd, a.z, b.z) }
}

#[inline(always)]
fn quaternions<S: Simd>(simd: S, a: Quat, b: Quat) -> Quat8<S> {
    let Vector8 { x, y, z } = vectors(simd, a.xyz(), b.xyz());
    Quat8 { x, y, z, w: both(simd, a.w, b.w) }
}

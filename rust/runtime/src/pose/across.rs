//! Local poses to component-space matrices for eight characters at once, one in each lane.
//!
//! It does the sums of [`super::matrices`] in the same order, so which kernel a character gets changes nothing.

use super::matrices::local_rows;
use super::{Matrix, PoseBlock, PoseBuffer};
use crate::lod::PosedBones;
use crate::simd::{Lanes, Quat8, WIDTH, transpose_halves};
use fearless_simd::{f32x4, f32x8, prelude::*};

/// One bone of eight characters: rotation, translation and scale.
pub(super) type AcrossBone = [Lanes; 8];
/// One matrix of eight characters: three rows.
pub(super) type AcrossMatrix = [[Lanes; 4]; 3];

const IDENTITY: AcrossMatrix = {
    let (o, i) = (Lanes([0.0; WIDTH]), Lanes([1.0; WIDTH]));
    [[i, o, o, o], [o, i, o, o], [o, o, i, o]]
};

#[inline(always)]
pub(super) fn to_component<S: Simd>(
    simd: S,
    posed: &PosedBones,
    poses: &[PoseBuffer; WIDTH],
    (bones, matrices): (&mut [[AcrossBone; WIDTH]], &mut [AcrossMatrix]),
    outs: &mut [&mut [Matrix]; WIDTH],
) {
    for (block, bones) in bones[..posed.blocks()].iter_mut().enumerate() {
        gather(simd, std::array::from_fn(|lane| &poses[lane].blocks[block]), bones);
    }
    let bones = bones.as_flattened();
    for link in &posed.hierarchy {
        let [x, y, z, w, tx, ty, tz, scale] = &bones[usize::from(link.slot.0)];
        let rotation = Quat8 { x: x.load(simd), y: y.load(simd), z: z.load(simd), w: w.load(simd) };
        let [a, b, c] = local_rows(rotation, [tx.load(simd), ty.load(simd), tz.load(simd)], scale.load(simd));
        let parent = if link.is_root() { &IDENTITY } else { &matrices[usize::from(link.parent)] };
        let rows = [
            row(simd, &parent[0], [a, b, c]),
            row(simd, &parent[1], [a, b, c]),
            row(simd, &parent[2], [a, b, c]),
        ];
        let bone = usize::from(link.bone);
        let kept = &mut matrices[bone];
        for at in 0..12 {
            kept[at / 4][at % 4].store(rows[at / 4][at % 4]);
        }
        let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
        let [a, b, c] = rows;
        let (first, second) =
            (transpose_halves([a[0], b[0], c[0], zero]), transpose_halves([a[1], b[1], c[1], zero]));
        let (third, fourth) =
            (transpose_halves([a[2], b[2], c[2], zero]), transpose_halves([a[3], b[3], c[3], one]));
        for lane in 0..4 {
            let (a, b, c, d) =
                (first[lane].split(), second[lane].split(), third[lane].split(), fourth[lane].split());
            outs[lane][bone] = bytemuck::cast([*a.0.combine(b.0), *c.0.combine(d.0)]);
            outs[lane + 4][bone] = bytemuck::cast([*a.1.combine(b.1), *c.1.combine(d.1)]);
        }
    }
}

/// One row of `parent × local`.
#[inline(always)]
fn row<S: Simd>(simd: S, parent: &[Lanes; 4], [a, b, c]: [[f32x8<S>; 4]; 3]) -> [f32x8<S>; 4] {
    let (x, y, z) = (parent[0].load(simd), parent[1].load(simd), parent[2].load(simd));
    [
        z.mul_add(c[0], y.mul_add(b[0], x * a[0])),
        z.mul_add(c[1], y.mul_add(b[1], x * a[1])),
        z.mul_add(c[2], y.mul_add(b[2], x * a[2])),
        z.mul_add(c[3], y.mul_add(b[3], x.mul_add(a[3], parent[3].load(simd)))),
    ]
}

/// From eight bones of each character to eight characters of each bone.
#[inline(always)]
fn gather<S: Simd>(simd: S, blocks: [&PoseBlock; WIDTH], bones: &mut [AcrossBone; WIDTH]) {
    let halves: [&[[f32; 4]; 20]; WIDTH] = blocks.map(bytemuck::cast_ref);
    for channel in 0..8 {
        for half in 0..2 {
            let at = 2 * channel + half;
            let turned = transpose_halves([
                pair(simd, &halves[0][at], &halves[4][at]),
                pair(simd, &halves[1][at], &halves[5][at]),
                pair(simd, &halves[2][at], &halves[6][at]),
                pair(simd, &halves[3][at], &halves[7][at]),
            ]);
            for bone in 0..4 {
                bones[4 * half + bone][channel].store(turned[bone]);
            }
        }
    }
}

#[inline(always)]
fn pair<S: Simd>(simd: S, low: &[f32; 4], high: &[f32; 4]) -> f32x8<S> {
    f32x4::load_array_ref(simd, low).combine(f32x4::load_array_ref(simd, high))
}

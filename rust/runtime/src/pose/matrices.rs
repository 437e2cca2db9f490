//! Local pose to component-space matrices, for poses whose scales are all uniform. Only then does a product of
//! matrices equal composition without shear.

use super::{PoseBlock, PoseBuffer, Slot};
use crate::layout::Link;
use crate::lod::PosedBones;
use crate::simd::{Ahead, Lanes, Quat8, Spreader, transpose_halves};
use fearless_simd::{f32x4, f32x8, prelude::*};
use glam::Mat4;

/// A block's local matrices. Entry `[k][row]` holds that row for lane `k`, then for lane `k + 4`.
pub(crate) type LocalRows = [[Lanes; 3]; 4];

/// Four columns.
pub(crate) type Matrix = [[f32; 4]; 4];

const IDENTITY: Matrix =
    [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [0.0, 0.0, 0.0, 1.0]];

#[inline(always)]
pub(super) fn to_component<S: Simd>(
    simd: S,
    posed: &PosedBones,
    pose: &PoseBuffer,
    locals: &mut [LocalRows],
    out: &mut [Matrix],
) {
    for (block, rows) in pose.blocks[..posed.blocks()].iter().zip(locals.iter_mut()) {
        local_matrices(simd, block, rows);
    }
    let (roots, children) = posed.hierarchy.split_at(posed.roots);
    let (rows, spreader): (&[[f32; 4]], _) = (bytemuck::cast_slice(locals), Spreader::new(simd));
    let rows_of = |link: &Link| &rows[usize::from(link.first_row)..usize::from(link.first_row) + 5];
    for link in roots {
        out[usize::from(link.bone)] = multiply(simd, spreader, &IDENTITY, rows_of(link));
    }
    for link in children {
        out[usize::from(link.bone)] = multiply(simd, spreader, &out[usize::from(link.parent)], rows_of(link));
    }
}

/// One character of a crowd, on its way to component space.
pub(crate) struct Pending<'a> {
    pub pose: &'a PoseBuffer,
    pub out: &'a mut [Matrix],
    /// A later character's matrices.
    pub ahead: Ahead,
}

/// [`to_component`] for characters in step, so that one's bones fill the time in which another's wait for their parents.
/// With each bone it asks for a line of a later character's matrices, which hides a large crowd's trips to memory.
///
/// Two at once is as fast as four. Eight, with a character in each lane, loses more to transposing than it saves.
#[inline(always)]
pub(super) fn in_step<S: Simd, const N: usize>(
    simd: S,
    posed: &PosedBones,
    locals: &mut [LocalRows],
    characters: &mut [Pending<'_>; N],
) {
    let (blocks, bones) = (posed.blocks(), posed.hierarchy.len() + posed.dropped.len());
    for (character, locals) in characters.iter().zip(locals.chunks_mut(blocks)) {
        for (block, rows) in character.pose.blocks[..blocks].iter().zip(locals) {
            local_matrices(simd, block, rows);
        }
    }
    // Equal lengths let one check of an index serve every character.
    let rows: [&[[f32; 4]]; N] =
        std::array::from_fn(|at| &bytemuck::cast_slice(&locals[at * blocks..])[..blocks * 24]);
    let aheads: [Ahead; N] = std::array::from_fn(|at| characters[at].ahead);
    let (outs, spreader) = (characters.each_mut().map(|it| &mut it.out[..bones]), Spreader::new(simd));
    let (roots, children) = posed.hierarchy.split_at(posed.roots);
    for link in roots {
        for at in 0..N {
            let rows = &rows[at][usize::from(link.first_row)..][..5];
            outs[at][usize::from(link.bone)] = multiply(simd, spreader, &IDENTITY, rows);
        }
    }
    for (line, link) in children.iter().enumerate() {
        let (bone, parent, first_row) =
            (usize::from(link.bone), usize::from(link.parent), usize::from(link.first_row));
        for at in 0..N {
            aheads[at].prefetch(line);
            outs[at][bone] = multiply(simd, spreader, &outs[at][parent], &rows[at][first_row..first_row + 5]);
        }
    }
    for line in children.len()..bones {
        aheads.iter().for_each(|ahead| ahead.prefetch(line));
    }
}

/// After the posed bones: puts each of the others at rest under its parent.
pub(super) fn rest_dropped(posed: &PosedBones, out: &mut [Matrix]) {
    for (link, rest) in &posed.dropped {
        let parent = if link.is_root() { &IDENTITY } else { &out[usize::from(link.parent)] };
        out[usize::from(link.bone)] = (Mat4::from_cols_array_2d(parent) * *rest).to_cols_array_2d();
    }
}

/// Where a slot's first row is among all blocks' [`LocalRows`], counted in fours. The others are 2 and 4 further.
pub(crate) fn first_row(slot: Slot) -> u16 {
    let (block, lane) = slot.block_and_lane();
    (block * 24 + lane % 4 * 6 + lane / 4) as u16
}

#[inline(always)]
fn local_matrices<S: Simd>(simd: S, block: &PoseBlock, out: &mut LocalRows) {
    let Quat8 { x, y, z, w } = Quat8::load(simd, &block.rotation);
    let scale = block.scale[0].load(simd);
    let twice = scale + scale;
    let (x2, y2, z2) = (x * twice, y * twice, z * twice);
    let (xx, yy, zz) = (x * x2, y * y2, z * z2);
    let (wx, wy, wz) = (w * x2, w * y2, w * z2);
    let [tx, ty, tz] = &block.translation;
    store_row(out, 0, [scale - yy - zz, x.mul_sub(y2, wz), x.mul_add(z2, wy), tx.load(simd)]);
    store_row(out, 1, [x.mul_add(y2, wz), scale - xx - zz, y.mul_sub(z2, wx), ty.load(simd)]);
    store_row(out, 2, [x.mul_sub(z2, wy), y.mul_add(z2, wx), scale - xx - yy, tz.load(simd)]);
}

#[inline(always)]
fn store_row<S: Simd>(out: &mut LocalRows, row: usize, columns: [f32x8<S>; 4]) {
    let [a, b, c, d] = transpose_halves(columns);
    out[0][row].store(a);
    out[1][row].store(b);
    out[2][row].store(c);
    out[3][row].store(d);
}

/// `parent × local`, two columns at a time.
#[inline(always)]
fn multiply<S: Simd>(simd: S, spreader: Spreader<S>, parent: &Matrix, rows: &[[f32; 4]]) -> Matrix {
    let (r0, r1, r2) = (spreader.spread(&rows[0]), spreader.spread(&rows[2]), spreader.spread(&rows[4]));
    let p0 = f32x8::block_splat(f32x4::load_array_ref(simd, &parent[0]));
    let p1 = f32x8::block_splat(f32x4::load_array_ref(simd, &parent[1]));
    let p2 = f32x8::block_splat(f32x4::load_array_ref(simd, &parent[2]));
    let origin = f32x4::splat(simd, 0.0).combine(f32x4::load_array_ref(simd, &parent[3]));
    let left = p2.mul_add(r2.0, p1.mul_add(r1.0, p0 * r0.0));
    let right = p2.mul_add(r2.1, p1.mul_add(r1.1, p0.mul_add(r0.1, origin)));
    bytemuck::cast([*left, *right])
}

/// A matrix's rows, where [`multiply`] looks for them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct InverseBind([[f32; 4]; 5]);

impl InverseBind {
    pub fn new(matrix: &Mat4) -> Self {
        Self([0, 0, 1, 1, 2].map(|row| matrix.row(row).to_array()))
    }
}

#[inline(always)]
pub(super) fn skin<S: Simd>(simd: S, component: &[Matrix], skin: &[InverseBind], out: &mut [Matrix]) {
    let spreader = Spreader::new(simd);
    for ((out, component), inverse_bind) in out.iter_mut().zip(component).zip(skin) {
        *out = multiply(simd, spreader, component, &inverse_bind.0);
    }
}

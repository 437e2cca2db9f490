//! The search: a tree of boxes, eight to a node, over blocks of eight poses.
//!
//! No pose in a box costs less than the box's nearest point, so skipping a box that costs too much changes no answer.

use super::{DatabaseDef, Match};
use crate::simd::{WIDTH, dispatch};
use crate::{SimdLevel, limits};
use bytemuck::{Pod, Zeroable};
use fearless_simd::{i16x16, i32x8, prelude::*};

/// A query is clamped to this, so that no cost overflows.
pub(super) const REACH: i16 = 3745;
const _: () = {
    let furthest = REACH as usize + DatabaseDef::LARGEST as usize;
    assert!(furthest * furthest * limits::POSE_FEATURES < i32::MAX as usize);
};
/// Each level leaves fewer than eight boxes waiting.
const MOST_WAITING: usize = WIDTH * limits::DATABASE_POSES.ilog2().div_ceil(3) as usize;

/// Two features of each of eight poses, so that one instruction squares both and adds them.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(32))]
struct Pairs([i16; 2 * WIDTH]);

impl Pairs {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> i16x16<S> {
        i16x16::load_array_ref(simd, &self.0)
    }
}

/// The tags that some of the poses in a box have, and those that all have.
#[derive(Clone, Copy, Debug)]
struct Tags {
    some: u32,
    all: u32,
}

/// Which tags a pose must have, and must not.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub with: u32,
    pub without: u32,
}

impl Wanted {
    #[inline(always)]
    fn admits(self, tags: Tags) -> bool {
        (self.with & !tags.some) | (self.without & tags.all) == 0
    }
}

#[derive(Debug)]
struct Level {
    /// For each node and each pair of features, the least and most in each of its boxes.
    bounds: Vec<[Pairs; 2]>,
    /// For each box.
    tags: Vec<Tags>,
}

#[derive(Debug, Default)]
pub(super) struct Tree {
    pairs: usize,
    blocks: Vec<Pairs>,
    /// Each lane's pose and its tags. The last pose repeats to fill its block.
    poses: Vec<(u32, u32)>,
    /// From the boxes round blocks up to the root.
    levels: Vec<Level>,
}

impl Tree {
    /// `def` has been checked.
    pub fn new(def: &DatabaseDef, tags: impl Fn(u32) -> u32) -> Self {
        let (width, order) = (def.centres.len(), &def.order);
        let (pairs, lanes) = (width.div_ceil(2), order.len().next_multiple_of(WIDTH));
        let filled = (0..lanes).map(|lane| order[lane.min(order.len() - 1)]);
        let poses: Vec<_> = filled.map(|pose| (pose, tags(pose))).collect();
        let mut blocks = vec![Pairs::zeroed(); lanes / WIDTH * pairs];
        for (lane, (pose, _)) in poses.iter().enumerate() {
            for (feature, word) in def.features[*pose as usize * width..][..width].iter().enumerate() {
                blocks[lane / WIDTH * pairs + feature / 2].0[lane % WIDTH * 2 + feature % 2] = word.0;
            }
        }
        let points = Level {
            bounds: blocks.iter().map(|&block| [block; 2]).collect(),
            tags: poses.iter().map(|&(_, tags)| Tags { some: tags, all: tags }).collect(),
        };
        let above = |level: &Level| (level.tags.len() > WIDTH).then(|| level.enclosed(pairs));
        let levels = std::iter::successors(Some(points.enclosed(pairs)), above).collect();
        Self { pairs, blocks, poses, levels }
    }

    /// The cheapest pose that costs under `below`, and the first of equals.
    #[inline(never)]
    pub fn nearest(
        &self,
        level: SimdLevel,
        query: &[i16],
        (wanted, below): (Wanted, u32),
        is_skipped: &dyn Fn(u32) -> bool,
    ) -> Option<Match> {
        let mut spread = [Pairs::zeroed(); limits::POSE_FEATURES / 2];
        for (spread, pair) in spread.iter_mut().zip(query.chunks(2)) {
            let pair = [pair[0], pair.get(1).copied().unwrap_or(0)].map(|it| it.clamp(-REACH, REACH));
            *spread = bytemuck::cast([pair; WIDTH]);
        }
        let most = i32::try_from(below).unwrap_or(i32::MAX) - 1;
        dispatch!(level, simd => self.descend(simd, &spread[..self.pairs], (wanted, most), is_skipped))
    }

    #[inline(always)]
    fn descend<S: Simd>(
        &self,
        simd: S,
        query: &[Pairs],
        (wanted, mut most): (Wanted, i32),
        is_skipped: &dyn Fn(u32) -> bool,
    ) -> Option<Match> {
        // Each is a box's cost, its level and its place there. The nearest of a node's is on top.
        let (mut waiting, mut count) = ([(0, 0u32, 0u32); MOST_WAITING], 1);
        waiting[0] = (0, self.levels.len() as u32, 0);
        let mut best = u32::MAX;
        while count > 0 {
            count -= 1;
            let (least, height, node) = waiting[count];
            if least > most {
                continue;
            }
            let (level, first) = (&self.levels[height as usize - 1], node as usize * WIDTH);
            let bounds = &level.bounds[node as usize * query.len()..][..query.len()];
            let (costs, near) = within(simd, box_costs(simd, query, bounds), most);
            let boxes = lanes(near)
                .filter(|lane| level.tags.get(first + lane).is_some_and(|&tags| wanted.admits(tags)));
            if height > 1 {
                let siblings = count;
                for lane in boxes {
                    let mut at = count;
                    while at > siblings && waiting[at - 1].0 < costs[lane] {
                        waiting[at] = waiting[at - 1];
                        at -= 1;
                    }
                    (waiting[at], count) = ((costs[lane], height - 1, (first + lane) as u32), count + 1);
                }
                continue;
            }
            for lane in boxes {
                if costs[lane] > most {
                    continue;
                }
                let block = &self.blocks[(first + lane) * query.len()..][..query.len()];
                let (costs, cheap) = within(simd, pose_costs(simd, query, block), most);
                for own in lanes(cheap) {
                    let (pose, tags) = self.poses[(first + lane) * WIDTH + own];
                    if (costs[own], pose) < (most, best)
                        && wanted.admits(Tags { some: tags, all: tags })
                        && !is_skipped(pose)
                    {
                        (most, best) = (costs[own], pose);
                    }
                }
            }
        }
        (best != u32::MAX).then_some(Match { pose: best as usize, cost: most as u32 })
    }

    pub fn bytes(&self) -> usize {
        let of_level = |level: &Level| size_of_val(&*level.bounds) + size_of_val(&*level.tags);
        size_of_val(&*self.blocks)
            + size_of_val(&*self.poses)
            + self.levels.iter().map(of_level).sum::<usize>()
    }
}

impl Level {
    /// The level with a box round each of this one's nodes.
    fn enclosed(&self, pairs: usize) -> Self {
        let merged = |a: Tags, b: Tags| Tags { some: a.some | b.some, all: a.all & b.all };
        let tags: Vec<Tags> =
            self.tags.chunks(WIDTH).filter_map(|node| node.iter().copied().reduce(merged)).collect();
        let mut bounds = vec![[Pairs::zeroed(); 2]; tags.len().div_ceil(WIDTH) * pairs];
        for (node, boxes) in self.tags.chunks(WIDTH).enumerate() {
            for feature in 0..2 * pairs {
                let [least, most] = &self.bounds[node * pairs + feature / 2];
                let own = || (0..boxes.len()).map(|lane| 2 * lane + feature % 2);
                let ([low, high], at) =
                    (&mut bounds[node / WIDTH * pairs + feature / 2], node % WIDTH * 2 + feature % 2);
                low.0[at] = own().map(|at| least.0[at]).fold(i16::MAX, i16::min);
                high.0[at] = own().map(|at| most.0[at]).fold(i16::MIN, i16::max);
            }
        }
        Self { bounds, tags }
    }
}

#[inline(always)]
fn pose_costs<S: Simd>(simd: S, query: &[Pairs], block: &[Pairs]) -> i32x8<S> {
    let mut sum = i32x8::splat(simd, 0);
    for (query, features) in query.iter().zip(block) {
        let gap = features.load(simd) - query.load(simd);
        sum += simd.pairwise_dot_product_i16x16(gap, gap);
    }
    sum
}

#[inline(always)]
fn box_costs<S: Simd>(simd: S, query: &[Pairs], bounds: &[[Pairs; 2]]) -> i32x8<S> {
    let mut sum = i32x8::splat(simd, 0);
    for (query, [least, most]) in query.iter().zip(bounds) {
        let query = query.load(simd);
        let gap = query.max(least.load(simd)).min(most.load(simd)) - query;
        sum += simd.pairwise_dot_product_i16x16(gap, gap);
    }
    sum
}

/// The costs, and a bit for each that is at most `most`.
#[inline(always)]
fn within<S: Simd>(simd: S, costs: i32x8<S>, most: i32) -> ([i32; WIDTH], u32) {
    (costs.into(), costs.simd_le(i32x8::splat(simd, most)).to_bitmask() as u32)
}

#[inline(always)]
fn lanes(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % WIDTH);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

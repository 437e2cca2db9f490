//! The arithmetic of transitions from a remembered pose.

use super::LEAST_SECONDS;
use super::bones::Bones;
use crate::graph::Easing;
use crate::graph::traits::flow::transition::{Kind, Passage};
use crate::layout::BlockClasses;
use crate::pose::{PoseBlock, PoseBuffer};
use crate::simd::{Lanes, WIDTH, dispatch};
use crate::{Plan, SimdLevel};
use fearless_simd::prelude::*;

/// A pose or an offset, and its change in a second.
#[derive(Clone, Copy)]
pub(super) struct Motion<'a> {
    pub pose: &'a PoseBuffer,
    pub velocity: &'a PoseBuffer,
}

type MotionMut<'a> = (&'a mut PoseBuffer, &'a mut PoseBuffer);

impl<'a> Motion<'a> {
    pub fn at(poses: &'a [PoseBuffer], first: usize) -> Self {
        Self { pose: &poses[first], velocity: &poses[first + 1] }
    }

    #[inline(always)]
    fn load<S: Simd>(self, simd: S, block: usize) -> [Bones<S>; 2] {
        [Bones::load(simd, &self.pose.blocks[block]), Bones::load(simd, &self.velocity.blocks[block])]
    }
}

/// A transition at one moment.
pub(super) struct Blend<'a> {
    pub plan: &'a Plan,
    pub passage: Passage,
    /// For each block, the lanes that take part. The others show the new source.
    pub bones: &'a [u8],
}

impl Blend<'_> {
    /// How much is left of the origin, and for how many seconds its velocity counts.
    ///
    /// The first is flat at both ends and the second starts as the time itself, which keeps velocity continuous.
    fn factors(&self, haste: f32) -> [f32; 2] {
        let (progress, seconds) = (self.passage.progress(), self.passage.elapsed.seconds() as f32);
        if progress >= 1.0 - haste {
            return [0.0; 2];
        }
        let (left, done) =
            (1.0 - Easing::Smooth.at(self.passage.share().at(haste)), progress / (1.0 - haste));
        match self.passage.kind() {
            Kind::Dead => [left, left * seconds * (1.0 - done / 2.0)],
            _ => [left, seconds * (1.0 - done) * (1.0 - done)],
        }
    }

    /// Each block that takes part, with its bones' factors.
    fn blocks(&self) -> impl Iterator<Item = (usize, [Lanes; 2])> {
        let (profile, unhurried) = (self.passage.profile(), self.factors(0.0));
        // A profile mostly has one weight beside 0.
        let mut hurried = (0.0, unhurried);
        let mut of_class = move |class: u16| match self.plan.masks.class_weight(profile, class.into()) {
            0.0 => unhurried,
            haste => {
                if haste != hurried.0 {
                    hurried = (haste, self.factors(haste));
                }
                hurried.1
            }
        };
        self.bones.iter().enumerate().map(move |(block, &bones)| {
            let lanes = match self.plan.layout.block_classes[block] {
                _ if profile.is_none() => [unhurried; WIDTH],
                BlockClasses::Same(class) => [of_class(class); WIDTH],
                BlockClasses::Mixed(classes) => classes.map(&mut of_class),
            };
            (block, [0, 1].map(|factor| only(bones, |lane| lanes[lane][factor])))
        })
    }
}

/// Zero in the other lanes.
#[inline(always)]
fn only(bones: u8, value: impl Fn(usize) -> f32) -> Lanes {
    Lanes(std::array::from_fn(|lane| if bones >> lane & 1 == 1 { value(lane) } else { 0.0 }))
}

/// Keeps a pose and its velocity. `earlier` is the last such record, how long ago that was unless no time has passed,
/// and the bones that it has; the others are taken as still.
#[inline(never)]
pub(super) fn remember(
    level: SimdLevel,
    pose: &[PoseBlock],
    earlier: Option<(Motion<'_>, Option<f32>, &[u8])>,
    (kept, kept_velocity): MotionMut<'_>,
) {
    dispatch!(level, simd => for (block, now) in pose.iter().enumerate() {
        let mut now = Bones::load(simd, now);
        let mut velocity = now.scaled(now.splat(0.0));
        if let Some((earlier, seconds, bones)) = earlier {
            let [then, old_velocity] = earlier.load(simd, block);
            now = now.signed_like(then);
            let (change, rate) = match seconds {
                Some(seconds) => (now.minus(then), 1.0 / seconds),
                None => (old_velocity, 1.0),
            };
            velocity = change.scaled(only(bones[block], |_| rate).load(simd));
        }
        now.store(&mut kept.blocks[block]);
        velocity.store(&mut kept_velocity.blocks[block]);
    });
}

/// Where a motion's first blocks have got to after some seconds.
#[inline(never)]
pub(super) fn coast(level: SimdLevel, from: Motion<'_>, seconds: f32, blocks: usize, to: MotionMut<'_>) {
    dispatch!(level, simd => for block in 0..blocks {
        let [start, velocity] = from.load(simd, block);
        start.plus(velocity, start.splat(seconds)).store(&mut to.0.blocks[block]);
        velocity.store(&mut to.1.blocks[block]);
    });
}

/// Fades from the old pose, as it slows evenly to a stop, to `pose`.
#[inline(never)]
pub(super) fn dead_blend(level: SimdLevel, blend: &Blend<'_>, old: Motion<'_>, pose: &mut [PoseBlock]) {
    dispatch!(level, simd => for (block, [left, seconds]) in blend.blocks() {
        let [start, velocity] = old.load(simd, block);
        let new = Bones::load(simd, &pose[block]).signed_like(start);
        let mixed = new.plus(start.minus(new), left.load(simd)).plus(velocity, seconds.load(simd));
        mixed.normalized().store(&mut pose[block]);
    });
}

/// The offset from the new source to the old motion at the transition's start, and its velocity, from two sights of
/// the new source and their times.
#[inline(always)]
fn offset<S: Simd>([start, velocity]: [Bones<S>; 2], sights: [(Bones<S>, f32); 2]) -> [Bones<S>; 2] {
    let [(first, early), (second, late)] = sights;
    let first = start.plus(velocity, start.splat(early)).offset_from(first).signed_like(start.no_offset());
    let second = start.plus(velocity, start.splat(late)).offset_from(second).signed_like(first);
    let velocity = second.minus(first).scaled(start.splat(1.0 / (late - early).max(LEAST_SECONDS)));
    [first.plus(velocity, start.splat(-early)), velocity]
}

/// With no easing, this is the cubic from the offset and its velocity to none of either.
#[inline(always)]
fn decay<S: Simd>(
    simd: S,
    new: Bones<S>,
    [offset, velocity]: [Bones<S>; 2],
    factors: [Lanes; 2],
) -> Bones<S> {
    let ([left, seconds], none) = (factors, new.no_offset());
    new.offset_by(none.plus(offset.minus(none), left.load(simd)).plus(velocity, seconds.load(simd)))
}

/// Inertializes from the old motion to a source that is taken to be still.
#[inline(never)]
pub(super) fn open(level: SimdLevel, blend: &Blend<'_>, old: Motion<'_>, pose: &mut [PoseBlock]) {
    let elapsed = blend.passage.elapsed.seconds() as f32;
    dispatch!(level, simd => for (block, factors) in blend.blocks() {
        let new = Bones::load(simd, &pose[block]);
        let offset = offset(old.load(simd, block), [(new, 0.0), (new, elapsed)]);
        decay(simd, new, offset, factors).store(&mut pose[block]);
    });
}

/// Turns the old motion into its offset from the new source.
#[inline(never)]
pub(super) fn to_offset(level: SimdLevel, sights: [(&[PoseBlock], f32); 2], (pose, velocity): MotionMut<'_>) {
    let [(first, early), (second, late)] = sights;
    dispatch!(level, simd => for (block, (first, second)) in first.iter().zip(second).enumerate() {
        let sights = [(Bones::load(simd, first), early), (Bones::load(simd, second), late)];
        let [start, change] = offset(Motion { pose, velocity }.load(simd, block), sights);
        start.store(&mut pose.blocks[block]);
        change.store(&mut velocity.blocks[block]);
    });
}

/// Adds what is left of an offset.
#[inline(never)]
pub(super) fn inertialize(level: SimdLevel, blend: &Blend<'_>, offset: Motion<'_>, pose: &mut [PoseBlock]) {
    dispatch!(level, simd => for (block, factors) in blend.blocks() {
        let new = Bones::load(simd, &pose[block]);
        decay(simd, new, offset.load(simd, block), factors).store(&mut pose[block]);
    });
}

//! Inertialization and dead blending: transitions that need the old source's last pose, and not the source.
//!
//! The task runs at every evaluation of its node, to keep the pose that it gave and that pose's velocity.

mod bones;
mod kernels;

use super::transition::{Kind, Passage};
use crate::graph::history::Banks;
use crate::graph::{Args, Run, Task};
use crate::{Plan, Ticks};
use bytemuck::{Pod, Zeroable};
use kernels::{Blend, Motion};

/// Over less time than this, the difference between two poses is mostly rounding.
const LEAST_SECONDS: f32 = 1e-5;

/// What a node's state says to its task.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Request {
    /// The latest transition.
    passage: Passage,
    serial: u32,
    /// How often the pose has jumped, which is not motion to carry on.
    snaps: u32,
}

impl Request {
    pub fn begin(&mut self, passage: Passage) {
        (self.passage, self.serial) = (passage, self.serial.wrapping_add(1));
    }

    pub fn cut(&mut self) {
        self.passage = Passage::default();
        self.note_snap();
    }

    pub fn note_snap(&mut self) {
        self.snaps = self.snaps.wrapping_add(1);
    }

    pub fn advance(&mut self, step: Ticks) {
        self.passage.advance(step);
    }

    #[inline]
    pub fn is_valid(&self, masks: usize) -> bool {
        self.passage.is_valid(masks)
    }

    /// `None` between transitions.
    pub fn describe(&self) -> Option<String> {
        let name = if self.passage.kind() == Kind::Dead { "dead blend" } else { "inertialize" };
        (!self.passage.is_over()).then(|| format!("{name} {}", self.passage.describe()))
    }
}

/// What goes with a bank's poses. Its bones are those that were posed, and those that take part in the transition.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Notes {
    serial: u32,
    snaps: u32,
    /// The time over which the velocity was measured.
    span: f32,
    /// How far into the transition the new source was first seen.
    first_seen: f32,
    /// 1 if the bank holds the transition's origin.
    is_blending: u32,
    /// 1 once the origin is an offset from the new source, no longer the old pose.
    is_offset: u32,
    padding: u64,
}

#[derive(Debug)]
pub(in crate::graph) struct Inertia;

impl Task for Inertia {
    fn describe(&self, args: &Args, _: &Plan) -> String {
        args.get::<Request>().describe().unwrap_or_else(|| "remember the pose".to_owned())
    }

    fn may_scale_unevenly(&self) -> bool {
        false
    }

    /// The pose given and its velocity, the transition's origin and its velocity, and the new source as first seen.
    fn history_poses(&self) -> usize {
        5
    }

    fn run(&self, args: &Args, run: &mut Run<'_>) {
        let (lanes, simd) = (run.lanes(), run.simd);
        let Some(Banks { previous, next }) = &mut run.history else { return };
        let [shown, velocity, origin, drift, first, ..] = &mut next.poses[..] else { return };
        let (Request { passage, serial, snaps }, [posed, blending]) = (args.get(), &mut next.bones);
        let (pose, mut notes) =
            (&mut run.pose.blocks[..lanes.len()], Notes { serial, snaps, ..Notes::zeroed() });
        posed[..lanes.len()].copy_from_slice(lanes);
        posed[lanes.len()..].fill(0);
        let Some(previous) = previous else {
            kernels::remember(simd, pose, None, (shown, velocity));
            next.notes = bytemuck::cast(notes);
            return;
        };
        let (before, [was_posed, was_blending]) =
            (bytemuck::cast::<_, Notes>(previous.notes), &previous.bones);
        let (last, elapsed) = (Motion::at(&previous.poses, 0), passage.elapsed.seconds() as f32);
        let since = (next.stamp.clock - previous.stamp.clock).seconds() as f32;

        let is_new = serial != before.serial;
        if !passage.is_over() && (is_new || before.is_blending != 0) {
            // A bone that is not posed now keeps its origin, so that it can come back where it would have been.
            blending.copy_from_slice(if is_new { was_posed } else { was_blending });
            let blocks = blending.iter().rposition(|&lanes| lanes != 0).map_or(0, |last| last + 1);
            // If evaluations were skipped, the old pose went on for a while unseen.
            let unseen = (since - elapsed).clamp(0.0, before.span);
            let (from, seconds) = if is_new { (last, unseen) } else { (Motion::at(&previous.poses, 2), 0.0) };
            kernels::coast(simd, from, seconds, blocks, (origin, drift));
            (notes.is_blending, notes.is_offset) = (1, if is_new { 0 } else { before.is_offset });

            let is_dead = passage.kind() == Kind::Dead;
            if !is_dead && notes.is_offset == 0 {
                blending.iter_mut().zip(posed.iter()).for_each(|(blending, posed)| *blending &= posed);
                if is_new || elapsed - before.first_seen < LEAST_SECONDS {
                    notes.first_seen = elapsed;
                    first.blocks[..pose.len()].copy_from_slice(pose);
                } else {
                    let sights = [(&previous.poses[4].blocks[..], before.first_seen), (&*pose, elapsed)];
                    kernels::to_offset(simd, sights, (origin, drift));
                    notes.is_offset = 1;
                }
            }
            let kernel = match notes.is_offset {
                _ if is_dead => kernels::dead_blend,
                // One sight of the new source gives no velocity. Taking it as still is wrong only in the second order.
                0 => kernels::open,
                _ => kernels::inertialize,
            };
            let blend = Blend { plan: run.plan, passage, bones: &blending[..blocks.min(pose.len())] };
            kernel(simd, &blend, Motion { pose: origin, velocity: drift }, pose);
        }

        let seconds = (since >= LEAST_SECONDS).then_some(since);
        let earlier = (snaps == before.snaps).then_some((last, seconds, &was_posed[..]));
        kernels::remember(simd, pose, earlier, (shown, velocity));
        notes.span = seconds.unwrap_or(before.span);
        next.notes = bytemuck::cast(notes);
    }
}

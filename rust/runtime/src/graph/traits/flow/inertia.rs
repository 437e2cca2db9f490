//! Inertialization and dead blending: transitions that need the old source's last pose, and not the source.
//!
//! The task runs at every evaluation of its node, to keep the pose that it gave and that pose's velocity.

mod bones;
mod kernels;

use super::transition::{Kind, Passage};
use crate::graph::history::Banks;
use crate::graph::{Args, Run, Task};
use crate::simd::WIDTH;
use crate::{Plan, Ticks};
use bytemuck::{Pod, Zeroable};
use kernels::{Blend, Motion};

/// Over less time than this, the difference between two poses is mostly rounding.
const LEAST_SECONDS: f32 = 1e-5;

/// What a node's state says to its task.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Request {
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
        self.passage.elapsed = (self.passage.elapsed + step).min(self.passage.length);
    }

    /// `None` between transitions.
    pub fn describe(&self) -> Option<String> {
        let name = if self.passage.kind() == Kind::Dead { "dead blend" } else { "inertialize" };
        (!self.passage.is_over()).then(|| format!("{name} {}", self.passage.describe()))
    }
}

/// What goes with a bank's poses. Bones are counted in the layout's order, from the first.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Notes {
    serial: u32,
    snaps: u32,
    /// The time over which the velocity was measured.
    span: f32,
    /// How far into the transition the new source was first seen.
    first_seen: f32,
    /// Bones whose pose is known.
    posed: u32,
    /// Bones that take part in the transition.
    blending: u32,
    /// 1 once the origin is an offset from the new source, no longer the old pose.
    is_offset: u32,
    padding: u32,
}

#[derive(Debug)]
pub(super) struct Inertia;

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
        let posed = (run.pose.blocks.len() * WIDTH) as u32;
        let Some(Banks { previous, next }) = &mut run.history else { return };
        let [shown, velocity, origin, drift, first, ..] = &mut next.poses[..] else { return };
        let (Request { passage, serial, snaps }, pose, simd) = (args.get(), &mut *run.pose, run.simd);
        let mut notes = Notes { serial, snaps, posed, ..Notes::zeroed() };
        let Some(previous) = previous else {
            kernels::remember(simd, pose, None, (shown, velocity));
            next.notes = bytemuck::cast(notes);
            return;
        };
        let before: Notes = bytemuck::cast(previous.notes);
        let (last, elapsed) = (Motion::at(&previous.poses, 0), passage.elapsed.seconds() as f32);
        let since = (next.stamp.clock - previous.stamp.clock).seconds() as f32;

        let is_new = serial != before.serial;
        if !passage.is_over() && (is_new || before.blending > 0) {
            if is_new {
                // If evaluations were skipped, the old pose went on for a while unseen.
                kernels::coast(simd, last, (since - elapsed).clamp(0.0, before.span), (origin, drift));
                notes.blending = before.posed.min(posed);
            } else {
                kernels::copy(&previous.poses[2], origin);
                kernels::copy(&previous.poses[3], drift);
                (notes.blending, notes.is_offset) = (before.blending, before.is_offset);
            }
            let mut blend = Blend { plan: run.plan, passage, bones: notes.blending as usize };
            if passage.kind() == Kind::Dead {
                kernels::dead_blend(simd, &blend, Motion { pose: origin, velocity: drift }, pose);
            } else if notes.is_offset == 0 && (is_new || elapsed - before.first_seen < LEAST_SECONDS) {
                // One sight of the new source gives no velocity. Taking it as still is wrong only in the second order.
                notes.first_seen = elapsed;
                kernels::copy(pose, first);
                kernels::open(simd, &blend, Motion { pose: origin, velocity: drift }, pose);
            } else {
                if notes.is_offset == 0 {
                    let sights = [(&previous.poses[4], before.first_seen), (&*pose, elapsed)];
                    kernels::to_offset(simd, sights, (origin, drift));
                    (notes.blending, notes.is_offset) = (notes.blending.min(posed), 1);
                    blend.bones = notes.blending as usize;
                }
                kernels::inertialize(simd, &blend, Motion { pose: origin, velocity: drift }, pose);
            }
        }

        let seconds = (since >= LEAST_SECONDS).then_some(since);
        let moving = if snaps == before.snaps { before.posed as usize } else { 0 };
        kernels::remember(simd, pose, Some((last, seconds, moving)), (shown, velocity));
        notes.span = seconds.unwrap_or(before.span);
        next.notes = bytemuck::cast(notes);
    }
}

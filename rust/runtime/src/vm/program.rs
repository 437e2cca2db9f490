//! What update hands to evaluate: a flat list of tasks.

use super::Weights;
use crate::binding::Pins;
use crate::def::{AdditiveSpace, Stage};
use crate::graph::{Call, Stamp};
use crate::host::{Ground, Requests, StandIn};
use crate::solvers::{BoneWrite, TwoBoneIk};
use crate::{ClipId, MaskId, Plan, Ticks};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Task {
    /// Pushes a clip at a time. It is decoded by the blend that pops it, straight into that blend's sum.
    Sample { clip: ClipId, time: Ticks, weights: Weights },
    /// Pushes the rest pose.
    Reference { weights: Weights },
    /// Pops `inputs` operands and pushes their weighted sum, which enters a later blend at `weights`.
    Blend { inputs: u32, weights: Weights },
    /// As `Blend`, inside a graph. A bone that no operand reaches is neutral.
    Group { inputs: u32, weights: Weights, is_additive: bool },
    /// Changes the weights at which the top pose enters a later blend.
    Weigh(Weights),
    /// Pops a pose of deltas, and adds it to the one beneath.
    Add { space: AdditiveSpace, weights: Weights },
    /// Runs a trait's task on the top poses.
    Call(Call),
    /// Past `max_lod`, skips the next `tasks`. If they would have pushed a pose, a neutral one stands in.
    Threshold { max_lod: u8, tasks: u32, pushes: Option<Stage> },
    /// Adds a clip to the top pose. `weights` are zero outside `mask`.
    Additive { clip: ClipId, time: Ticks, weights: Weights, mask: Option<MaskId> },
    /// Solves IK on the top pose. Here and below, `constraint` is a place among the plan's chains.
    TwoBoneIk { constraint: u16, weight: f32, goal: TwoBoneIk },
    /// Writes a bone of the top pose.
    WriteBone { constraint: u16, weight: f32, write: BoneWrite },
}

/// It always leaves exactly one pose on the stack.
#[derive(Debug, Default)]
pub(crate) struct Program {
    pub tasks: Vec<Task>,
    /// Effective weights: for each mask class, `rows` numbers.
    pub table: Vec<f32>,
    pub rows: usize,
    /// Whether it has graphs, and gives every class the same.
    pub is_uniform: bool,
    /// The weights of a graph's operands: for each, a number for every class.
    pub kept: Vec<f32>,
    pub stamp: Stamp,
    pub pins: Pins,
    /// The host gives these, and no update touches them.
    pub snapshots: Vec<crate::instance::PoseSnapshot>,
    pub requests: Requests,
    pub ground: Option<Box<Ground>>,
    /// Whether a bone script scales unevenly.
    pub scales_unevenly: bool,
}

impl Program {
    /// Tells the ticket of each late clip in it that a pose is being made from that clip.
    pub fn note_sampled(&self, plan: &Plan) {
        for task in &self.tasks {
            if let Task::Sample { clip, .. } | Task::Additive { clip, .. } = *task {
                self.pins.ticket(plan, clip).into_iter().for_each(|ticket| ticket.note_sampled());
            }
        }
    }

    #[inline]
    pub fn show_reference(&mut self) {
        self.tasks.clear();
        self.tasks.extend([
            Task::Reference { weights: Weights::FULL },
            Task::Blend { inputs: 1, weights: Weights::FULL },
        ]);
    }

    /// What is pushed from here until [`Self::close_threshold`] runs only up to `max_lod`.
    pub fn open_threshold(&mut self, max_lod: u8, pushes: Option<Stage>) {
        self.tasks.push(Task::Threshold { max_lod, tasks: 0, pushes });
    }

    /// Ends the innermost open threshold. One that would skip nothing is left out, so only open ones count 0.
    pub fn close_threshold(&mut self) {
        for (after, task) in self.tasks.iter_mut().rev().enumerate() {
            if let Task::Threshold { tasks: tasks @ 0, .. } = task {
                *tasks = after as u32;
                return self.tasks.truncate(self.tasks.len() - usize::from(after == 0));
            }
        }
    }

    #[inline]
    pub fn weight(&self, row: usize, class: usize) -> f32 {
        self.table[class * self.rows + row]
    }

    pub fn largest_weight(&self, row: usize, classes: usize) -> f32 {
        (0..classes).map(|class| self.weight(row, class)).fold(0.0, f32::max)
    }

    /// Which of the host's poses holds a hosted clip, numbered as [`crate::host::HostPoses`] does.
    pub fn host_pose(&self, clip: ClipId, time: Ticks) -> Option<usize> {
        if clip == StandIn::Input.id() {
            Some(0)
        } else {
            self.requests.place(clip, time).map(|place| place + 1)
        }
    }

    /// The cheapest way to say a weight for each class, or `None` if they are all 0.
    pub fn keep_weights(&mut self, weights: impl Iterator<Item = f32>) -> Option<Weights> {
        let start = self.kept.len();
        self.kept.extend(weights);
        let first = self.kept[start];
        if self.kept[start..].iter().any(|&weight| weight != first) {
            return Some(Weights::Kept(start as u32));
        }
        self.kept.truncate(start);
        (first > 0.0).then_some(Weights::Whole(first))
    }

    /// The cheapest way to say one row of the table, or `None` if it reaches no bone.
    #[inline]
    pub fn row_weights(&self, row: usize, classes: usize) -> Option<Weights> {
        let first = self.table[row];
        if classes == 1 || (1..classes).all(|class| self.weight(row, class) == first) {
            return (first > 0.0).then_some(Weights::Whole(first));
        }
        Some(Weights::Row(row as u32))
    }
}

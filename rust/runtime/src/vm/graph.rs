//! The tasks that only graphs need.

use super::machine::Machine;
use super::source::Source;
use super::workspace::Operand;
use super::{Task, Weights, Workspace, kernels};
use crate::def::{AdditiveSpace, Stage};
use crate::graph::{Call, PoseHistory, Run};

impl Machine<'_> {
    /// As `blend`, for additives.
    #[inline(never)]
    pub(super) fn blend_deltas(self, inputs: usize, live_poses: usize, workspace: &mut Workspace) -> usize {
        if let Some(pose) = workspace.take_lone_pose(inputs) {
            return pose;
        }
        let Workspace { stack, poses, scratch, turns, .. } = workspace;
        let ((live, free), neutral) = (poses.split_at_mut(live_poses), &self.plan.layout.identity);
        let (sum, first, mut result) = (&mut free[0], stack.len() - inputs, live_poses);
        let blocks = self.posed.blocks();
        kernels::begin_group(self.simd, neutral, &mut sum.blocks[..blocks]);
        for (operand, weights) in stack.drain(first..) {
            let pose = match operand {
                Operand::Reference => neutral,
                Operand::Pose(pose) => {
                    result = result.min(pose);
                    &live[pose]
                }
                Operand::Clip(clip, time) => {
                    // An additive's keys leave out the blocks that do not turn, and those count in a sum.
                    turns.copy_from(neutral, blocks);
                    let source = self.clip_source((clip, time), weights, scratch);
                    kernels::copy(self.simd, &source, neutral, &mut turns.blocks[..blocks]);
                    if let Some(retarget) = self.retarget().filter(|_| self.has_keys(operand)) {
                        retarget.apply_to_deltas(&mut turns.blocks[..blocks]);
                    }
                    &*turns
                }
            };
            kernels::add(self.simd, &Source::Pose { pose, neutral }, &self.spread(weights), sum);
        }
        kernels::finish(self.simd, &mut sum.blocks[..blocks]);
        poses.swap(result, live_poses);
        result
    }

    /// In place of the tasks under a threshold. Returns how many poses it has pushed.
    #[inline(never)]
    pub(super) fn skip(
        self,
        (tasks, pushes): (&[Task], Option<Stage>),
        live_poses: usize,
        workspace: &mut Workspace,
        history: Option<&mut PoseHistory>,
    ) -> usize {
        if let Some(history) = history {
            let calls =
                tasks.iter().filter_map(|task| if let Task::Call(call) = task { Some(call) } else { None });
            let has_history = |call: &&Call| self.plan.graph.tasks[call.task.get()].has_history();
            calls.filter(has_history).for_each(|call| history.forget(call));
        }
        let Some(stage) = pushes else { return 0 };
        let neutral = if stage == Stage::Additive { &self.plan.layout.identity } else { self.reference() };
        workspace.poses[live_poses].copy_from(neutral, self.posed.blocks());
        workspace.stack.push((Operand::Pose(live_poses), Weights::FULL));
        1
    }

    /// Pops pose number `deltas`, and adds it to the one beneath.
    #[inline(never)]
    pub(super) fn add_pose(
        self,
        space: AdditiveSpace,
        weights: Weights,
        deltas: usize,
        workspace: &mut Workspace,
    ) {
        let Workspace { stack, poses, scratch, turns, .. } = workspace;
        let (beneath, above) = poses.split_at_mut(deltas);
        let (pose, deltas) =
            (&mut beneath[deltas - 1], Source::Pose { pose: &above[0], neutral: &self.plan.layout.identity });
        kernels::move_and_scale(self.simd, &deltas, &self.spread(weights), None, pose);
        self.turn(&deltas, (space, weights, None), (turns, &mut scratch.transforms), pose);
        stack.pop();
    }

    /// Returns how many poses it has consumed.
    #[inline(never)]
    pub(super) fn call(
        self,
        call: &Call,
        live_poses: usize,
        workspace: &mut Workspace,
        history: Option<&mut PoseHistory>,
    ) -> usize {
        if call.max_lod.is_some_and(|max_lod| workspace.lod() > max_lod) {
            return 0;
        }
        let task = &self.plan.graph.tasks[call.task.get()];
        let (own, operands) = workspace.poses[..live_poses].split_at_mut(live_poses - task.operands());
        let mut run = Run {
            plan: self.plan,
            simd: self.simd,
            posed: self.posed,
            pose: own.last_mut().expect("a task has a pose"),
            operands,
            scratch: &mut workspace.turns,
            reference: self.reference(),
            curves: &workspace.curves.values,
            ground: self.program.ground.as_deref(),
            pinned: &mut workspace.pinned,
            history: history
                .filter(|_| task.has_history())
                .map(|history| history.open(call, self.program.stamp)),
        };
        task.run(&call.args, &mut run);
        workspace.stack.truncate(workspace.stack.len() - task.operands());
        task.operands()
    }
}

//! The interpreter, and the pooled buffers that it works in.

use super::source::Source;
use super::{BoneWeights, Program, Task, Weights, additive, blend};
use crate::clip::Keys;
use crate::def::AdditiveSpace;
use crate::pose::{LocalRows, PoseBuffer};
use crate::simd::dispatch;
use crate::solvers::turn_in_component_space;
use crate::{ClipId, LocalPose, MaskId, Plan, SimdLevel, Ticks, Transform};
use fearless_simd::Simd;

/// Buffers for evaluation. Keep one for each thread, and share it between all characters and plans: it grows to
/// fit the largest, and carries nothing from one evaluation to the next.
#[derive(Debug)]
pub struct Workspace {
    simd: SimdLevel,
    /// The plan that the buffers are sized for.
    sized_for: Option<u64>,
    stack: Vec<(Operand, Weights)>,
    /// Those in use are at the front.
    poses: [PoseBuffer; POSE_POOL],
    scratch: Scratch,
    turns: PoseBuffer,
    local_rows: Vec<LocalRows>,
    pub(crate) curves: Vec<f32>,
    pub(crate) curve_weights: Vec<f32>,
}

/// The gap's held pose, and the sum that it enters.
const POSE_POOL: usize = 2;

#[derive(Debug, Default)]
struct Scratch {
    pose: PoseBuffer,
    transforms: Vec<Transform>,
}

#[derive(Clone, Copy, Debug)]
enum Operand {
    Clip(ClipId, Ticks),
    Reference,
    Pose(usize),
}

impl Default for Workspace {
    fn default() -> Self {
        Self::new()
    }
}

impl Workspace {
    /// Uses this processor's fastest kernels.
    pub fn new() -> Self {
        Self::with_simd(SimdLevel::best())
    }

    /// Uses the kernels for `simd`.
    pub fn with_simd(simd: SimdLevel) -> Self {
        Self {
            simd,
            sized_for: None,
            stack: Vec::new(),
            poses: Default::default(),
            scratch: Scratch::default(),
            turns: PoseBuffer::default(),
            local_rows: Vec::new(),
            curves: Vec::new(),
            curve_weights: Vec::new(),
        }
    }

    /// The kernels in use.
    pub fn simd(&self) -> SimdLevel {
        self.simd
    }

    /// Changes the kernels in use.
    pub fn set_simd(&mut self, simd: SimdLevel) {
        self.simd = simd;
    }

    /// Grows to fit `plan` now, so that its first evaluation does not allocate either.
    #[inline]
    pub fn prepare(&mut self, plan: &Plan) {
        if self.sized_for != Some(plan.serial) {
            self.resize(plan);
        }
    }

    fn resize(&mut self, plan: &Plan) {
        let blocks = plan.layout.blocks();
        for pose in self.poses.iter_mut().chain([&mut self.scratch.pose, &mut self.turns]) {
            pose.resize(blocks);
        }
        self.local_rows.resize(blocks, LocalRows::default());
        self.scratch.transforms.resize(plan.skeleton().bones().len(), Transform::IDENTITY);
        self.stack.clear();
        self.stack.reserve(plan.capacity.tasks);
        self.curves.resize(plan.curves().len(), 0.0);
        self.curve_weights.resize(plan.capacity.playbacks, 0.0);
        self.sized_for = Some(plan.serial);
    }

    /// Runs `program`, in a workspace prepared for `plan`.
    pub(crate) fn run<'a>(&'a mut self, plan: &'a Plan, program: &Program) -> LocalPose<'a> {
        dispatch!(self.simd, simd => Machine { simd, plan, program }.run(self));
        LocalPose {
            plan,
            simd: self.simd,
            scales_are_uniform: plan.scales_are_uniform && program.pins.scales_are_uniform(),
            bones: &self.poses[0],
            curves: &self.curves,
            local_rows: &mut self.local_rows,
            transforms: &mut self.scratch.transforms,
        }
    }
}

#[derive(Clone, Copy)]
struct Machine<'a, S> {
    simd: S,
    plan: &'a Plan,
    program: &'a Program,
}

impl<'a, S: Simd> Machine<'a, S> {
    #[inline(always)]
    fn run(self, workspace: &mut Workspace) {
        workspace.stack.clear();
        let mut live_poses = 0;
        for task in &self.program.tasks {
            match *task {
                Task::Sample { clip, time, weights } => {
                    workspace.stack.push((Operand::Clip(clip, time), weights))
                }
                Task::Reference { weights } => workspace.stack.push((Operand::Reference, weights)),
                Task::Blend { inputs, weights } => {
                    let result = self.blend(inputs as usize, live_poses, workspace);
                    workspace.stack.push((Operand::Pose(result), weights));
                    live_poses = result + 1;
                }
                Task::Additive { clip, time, weights, mask } => {
                    self.additive((clip, time), weights, mask, live_poses - 1, workspace);
                }
                Task::TwoBoneIk { constraint, weight, ref goal } => {
                    goal.apply(self.plan.chain(constraint), weight, &mut workspace.poses[live_poses - 1]);
                }
                Task::WriteBone { constraint, weight, ref write } => {
                    write.apply(self.plan.chain(constraint), weight, &mut workspace.poses[live_poses - 1]);
                }
            }
        }
    }

    /// Pops `inputs` operands, and returns which pose holds their sum.
    #[inline(always)]
    fn blend(self, inputs: usize, live_poses: usize, workspace: &mut Workspace) -> usize {
        let Workspace { stack, poses, scratch, .. } = workspace;
        let (live, free) = poses.split_at_mut(live_poses);
        let (sum, rest) = (&mut free[0], &self.plan.layout.rest);
        let first = stack.len() - inputs;
        let mut result = live_poses;
        if let [(Operand::Clip(clip, time), Weights::Whole(_))] = stack[first..] {
            let source = self.clip_source((clip, time), Weights::FULL, scratch);
            blend::copy(self.simd, &source, &self.spread(Weights::FULL), rest, sum);
        } else {
            blend::begin(rest, sum);
            for &(operand, weights) in &stack[first..] {
                let source = match operand {
                    Operand::Clip(clip, time) => self.clip_source((clip, time), weights, scratch),
                    Operand::Reference => Source::Pose { pose: rest, neutral: rest },
                    Operand::Pose(pose) => {
                        result = result.min(pose);
                        Source::Pose { pose: &live[pose], neutral: rest }
                    }
                };
                blend::add(self.simd, &source, &self.spread(weights), sum);
            }
            blend::finish(self.simd, sum);
        }
        stack.truncate(first);
        if result != live_poses {
            poses.swap(result, live_poses);
        }
        result
    }

    #[inline(always)]
    fn additive(
        self,
        sample: (ClipId, Ticks),
        weights: Weights,
        mask: Option<MaskId>,
        top: usize,
        workspace: &mut Workspace,
    ) {
        let Workspace { poses, scratch, turns, .. } = workspace;
        let (plan, pose, amounts) = (self.plan, &mut poses[top], self.spread(weights));
        let deltas = self.clip_source(sample, weights, scratch);
        additive::move_and_scale(self.simd, &deltas, &amounts, pose);
        if self.program.pins.clip(plan, sample.0).header.additive == Some(AdditiveSpace::Mesh) {
            turns.blocks.copy_from_slice(&plan.layout.identity.blocks);
            additive::rotate(self.simd, &deltas, &amounts, turns);
            let bones = plan.masks.surroundings(mask);
            turn_in_component_space(
                (plan.skeleton(), &plan.layout),
                bones,
                turns,
                &mut scratch.transforms,
                pose,
            );
        } else {
            additive::rotate(self.simd, &deltas, &amounts, pose);
        }
    }

    #[inline(always)]
    fn clip_source<'s>(
        self,
        (clip, time): (ClipId, Ticks),
        weights: Weights,
        scratch: &'s mut Scratch,
    ) -> Source<'s>
    where
        'a: 's,
    {
        let (plan, program) = (self.plan, self.program);
        let clip = program.pins.clip(plan, clip);
        match &clip.keys {
            Keys::Packed(keys) => Source::Keys(keys.frame(time)),
            Keys::Exact(keys) => {
                let needed = |bone| weights.on_class(program, plan.masks.class_of(bone)) > 0.0;
                keys.sample(
                    (plan.skeleton(), &plan.layout),
                    time,
                    needed,
                    &mut scratch.transforms,
                    &mut scratch.pose,
                );
                Source::Pose { pose: &scratch.pose, neutral: plan.layout.neutral(clip.is_additive()) }
            }
        }
    }

    #[inline(always)]
    fn spread(self, weights: Weights) -> BoneWeights<'a> {
        BoneWeights { weights, program: self.program, layout: &self.plan.layout }
    }
}

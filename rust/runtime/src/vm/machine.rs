//! The interpreter.

use super::source::Source;
use super::workspace::{Operand, Scratch};
use super::{BoneWeights, Program, Task, Weights, Workspace, kernels};
use crate::clip::Keys;
use crate::def::AdditiveSpace;
use crate::graph::PoseHistory;
use crate::host::{HostPoses, Mesh, Retarget};
use crate::lod::PosedBones;
use crate::pose::{PoseBuffer, Slot};
use crate::solvers::{Reach, turn_in_component_space};
use crate::{Clip, ClipId, MaskId, Plan, SimdLevel, Ticks, Transform};

/// The mesh that is being posed, and what its host has sampled.
#[derive(Clone, Copy)]
pub(crate) struct Host<'a> {
    pub mesh: &'a Mesh,
    pub poses: HostPoses<'a>,
}

#[derive(Clone, Copy)]
pub(super) struct Machine<'a> {
    pub simd: SimdLevel,
    pub plan: &'a Plan,
    pub program: &'a Program,
    pub host: Option<&'a Host<'a>>,
    pub posed: &'a PosedBones,
}

impl<'a> Machine<'a> {
    #[inline(always)]
    pub fn run(self, workspace: &mut Workspace, history: Option<&mut PoseHistory>) {
        // Most of a crowd plays one clip, and needs no stack.
        if let (&[Task::Sample { clip, time, weights: Weights::Whole(_) }, Task::Blend { .. }], None) =
            (&self.program.tasks[..], self.host)
        {
            let source = self.clip_source((clip, time), Weights::FULL, &mut workspace.scratch);
            return kernels::copy(
                self.simd,
                &source,
                &self.plan.layout.rest,
                &mut workspace.poses[0].blocks[..self.posed.blocks()],
            );
        }
        self.interpret(workspace, history);
    }

    #[inline(never)]
    fn interpret(self, workspace: &mut Workspace, mut history: Option<&mut PoseHistory>) {
        workspace.stack.clear();
        let (mut live_poses, mut remaining) = (0, self.program.tasks.iter());
        while let Some(task) = remaining.next() {
            match *task {
                Task::Sample { clip, time, weights } => {
                    workspace.stack.push((Operand::Clip(clip, time), weights))
                }
                Task::Reference { weights } => workspace.stack.push((Operand::Reference, weights)),
                Task::Blend { inputs, weights } | Task::Group { inputs, weights, is_additive: false } => {
                    let is_group = matches!(task, Task::Group { .. });
                    let result = self.blend(inputs as usize, is_group, live_poses, workspace);
                    workspace.stack.push((Operand::Pose(result), weights));
                    live_poses = result + 1;
                }
                Task::Group { inputs, weights, is_additive: true } => {
                    let result = self.blend_deltas(inputs as usize, live_poses, workspace);
                    workspace.stack.push((Operand::Pose(result), weights));
                    live_poses = result + 1;
                }
                Task::Weigh(weights) => {
                    workspace.stack.last_mut().into_iter().for_each(|top| top.1 = weights)
                }
                Task::Add { space, weights } => {
                    live_poses -= 1;
                    self.add_pose(space, weights, live_poses, workspace);
                }
                Task::Call(ref call) => {
                    live_poses -= self.call(call, live_poses, workspace, history.as_deref_mut())
                }
                Task::Threshold { max_lod, tasks, pushes } => {
                    if workspace.lod() > max_lod {
                        let (skipped, later) = remaining.as_slice().split_at(tasks as usize);
                        remaining = later.iter();
                        live_poses +=
                            self.skip((skipped, pushes), live_poses, workspace, history.as_deref_mut());
                    }
                }
                Task::Additive { clip, time, weights, mask } => {
                    self.additive((clip, time), weights, mask, live_poses - 1, workspace);
                }
                Task::TwoBoneIk { constraint, weight, ref goal } => {
                    let (chain, pose) = (self.chain(constraint), &mut workspace.poses[live_poses - 1]);
                    let first = Reach { chain, weight, goal };
                    if let &[Task::TwoBoneIk { constraint, weight, ref goal }, ..] = remaining.as_slice()
                        && let second = (Reach { chain: self.chain(constraint), weight, goal })
                        && kernels::reach_with_both(self.simd, [first, second], pose)
                    {
                        remaining.next();
                    } else {
                        goal.apply(chain, weight, pose);
                    }
                }
                Task::WriteBone { constraint, weight, ref write } => {
                    write.apply(self.chain(constraint), weight, &mut workspace.poses[live_poses - 1]);
                }
            }
        }
    }

    #[inline(always)]
    fn chain(self, constraint: u16) -> &'a [Slot] {
        self.posed.whole_chain(self.plan.chain(constraint))
    }

    /// Pops `inputs` operands, and returns which pose holds their sum.
    #[inline(always)]
    fn blend(self, inputs: usize, is_group: bool, live_poses: usize, workspace: &mut Workspace) -> usize {
        if let Some(pose) = workspace.take_lone_pose(inputs) {
            return pose;
        }
        let Workspace { stack, poses, scratch, turns, .. } = workspace;
        let (live, free) = poses.split_at_mut(live_poses);
        let (sum, rest, blocks) = (&mut free[0], &self.plan.layout.rest, self.posed.blocks());
        let first = stack.len() - inputs;
        let mut result = live_poses;
        // Only keys are fitted to the mesh. Where they all take the same change, once will do for the whole blend.
        let (mut retarget_sum, mut fit_each) = (self.retarget(), None);
        if let Some(mesh) = self.host.map(|host| host.mesh).filter(|mesh| mesh.has_own_proportions()) {
            let is_apart = |&(operand, _): &(Operand, Weights)| match self.keyed_clip(operand) {
                Some(clip) => mesh.left_at_own_rest(clip).next().is_some(),
                None => mesh.retarget.is_some(),
            };
            if stack[first..].iter().any(is_apart) {
                (retarget_sum, fit_each) = (None, Some(mesh));
            }
        }
        if let ([(Operand::Clip(clip, time), Weights::Whole(_))], None) = (&stack[first..], fit_each) {
            let (clip, time) = (*clip, *time);
            let source = self.clip_source((clip, time), Weights::FULL, scratch);
            kernels::copy(self.simd, &source, rest, &mut sum.blocks[..blocks]);
        } else {
            let mut first_weight = None;
            match stack.get(first) {
                Some(&(_, Weights::Whole(weight))) if !is_group => first_weight = Some(weight),
                _ if is_group => kernels::begin_group(self.simd, rest, &mut sum.blocks[..blocks]),
                _ => kernels::begin(self.simd, rest, &mut sum.blocks[..blocks]),
            }
            for &(operand, weights) in &stack[first..] {
                let mut source = match operand {
                    Operand::Clip(clip, time) => self.clip_source((clip, time), weights, scratch),
                    Operand::Reference => Source::Pose { pose: self.reference(), neutral: rest },
                    Operand::Pose(pose) => {
                        result = result.min(pose);
                        Source::Pose { pose: &live[pose], neutral: rest }
                    }
                };
                if let Some((mesh, clip)) = fit_each.and_then(|mesh| Some((mesh, self.keyed_clip(operand)?)))
                {
                    kernels::copy(self.simd, &source, rest, &mut turns.blocks[..blocks]);
                    mesh.retarget.iter().for_each(|retarget| kernels::retarget(self.simd, retarget, turns));
                    mesh.left_at_own_rest(clip).for_each(|slot| turns.set(slot, &mesh.rest.get(slot)));
                    source = Source::Pose { pose: turns, neutral: rest };
                }
                match first_weight.take() {
                    Some(weight) => {
                        kernels::begin_with(self.simd, &source, weight, rest, &mut sum.blocks[..blocks])
                    }
                    None => kernels::add(self.simd, &source, &self.spread(weights), sum),
                }
            }
            kernels::finish(self.simd, &mut sum.blocks[..blocks]);
        }
        if let Some(retarget) = retarget_sum {
            kernels::retarget(self.simd, retarget, sum);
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
        let Scratch { pose: sampled, transforms } = scratch;
        let deltas = self.decoded(sample, weights, sampled, transforms);
        let retarget = self.retarget().filter(|_| self.has_keys(Operand::Clip(sample.0, sample.1)));
        let factors = retarget.map(|retarget| &retarget.additive_factors[..]);
        kernels::move_and_scale(self.simd, &deltas, &self.spread(weights), factors, &mut poses[top]);
        let space =
            self.program.pins.clip(self.plan, sample.0).header.additive.unwrap_or(AdditiveSpace::Local);
        self.turn(&deltas, (space, weights, mask), (turns, transforms), &mut poses[top]);
    }

    /// The rotation part of any additive. `weights` are zero outside `mask`.
    #[inline(always)]
    pub(super) fn turn(
        self,
        deltas: &Source<'_>,
        (space, weights, mask): (AdditiveSpace, Weights, Option<MaskId>),
        (turns, transforms): (&mut PoseBuffer, &mut [Transform]),
        pose: &mut PoseBuffer,
    ) {
        let (plan, amounts) = (self.plan, self.spread(weights));
        if space == AdditiveSpace::Local {
            return kernels::rotate(self.simd, deltas, &amounts, pose);
        }
        turns.copy_from(&plan.layout.identity, self.posed.blocks());
        kernels::rotate(self.simd, deltas, &amounts, turns);
        turn_in_component_space(
            (plan.skeleton(), &plan.layout),
            plan.masks
                .surroundings(mask)
                .iter()
                .copied()
                .filter(|&bone| self.posed.has(plan.layout.slot(bone))),
            turns,
            transforms,
            pose,
        );
    }

    #[inline(always)]
    pub(super) fn clip_source<'s>(
        self,
        sample: (ClipId, Ticks),
        weights: Weights,
        scratch: &'s mut Scratch,
    ) -> Source<'s>
    where
        'a: 's,
    {
        self.decoded(sample, weights, &mut scratch.pose, &mut scratch.transforms)
    }

    #[inline(always)]
    fn decoded<'s>(
        self,
        (clip, time): (ClipId, Ticks),
        weights: Weights,
        buffer: &'s mut PoseBuffer,
        transforms: &mut [Transform],
    ) -> Source<'s>
    where
        'a: 's,
    {
        let (plan, program) = (self.plan, self.program);
        let (id, clip) = (clip, program.pins.clip(plan, clip));
        match &clip.data.keys {
            Keys::Packed(keys) => Source::Keys(keys.frame(time)),
            Keys::Exact(keys) => {
                let needed = |bone| weights.on_class(program, plan.masks.class_of(bone)) > 0.0;
                keys.sample((plan.skeleton(), &plan.layout, self.posed), time, needed, transforms, buffer);
                Source::Pose { pose: buffer, neutral: plan.layout.neutral(clip.is_additive()) }
            }
            Keys::Hosted => self.hosted_source((id, time), clip.is_additive(), buffer),
        }
    }

    #[inline(never)]
    fn hosted_source<'s>(
        self,
        (clip, time): (ClipId, Ticks),
        is_additive: bool,
        buffer: &'s mut PoseBuffer,
    ) -> Source<'s>
    where
        'a: 's,
    {
        let neutral = self.plan.layout.neutral(is_additive);
        if let Some(crate::host::StandIn::Snapshot(place)) = crate::host::StandIn::of(clip) {
            let snapshot = &self.program.snapshots[place];
            return Source::Pose {
                pose: if snapshot.is_given { &snapshot.pose } else { self.reference() },
                neutral,
            };
        }
        let unsampled = if is_additive { neutral } else { self.reference() };
        let sampled = self.host.and_then(|Host { mesh, poses }| {
            Some((mesh, poses.pose(self.program.host_pose(clip, time)?, mesh.bones())?))
        });
        let Some((mesh, pose)) = sampled else { return Source::Pose { pose: unsampled, neutral } };
        buffer.copy_from(unsampled, self.posed.blocks());
        mesh.read(pose, is_additive, buffer);
        Source::Pose { pose: buffer, neutral }
    }

    #[inline(always)]
    pub(super) fn has_keys(self, operand: Operand) -> bool {
        self.keyed_clip(operand).is_some()
    }

    #[inline(always)]
    fn keyed_clip(self, operand: Operand) -> Option<&'a Clip> {
        let Operand::Clip(clip, _) = operand else { return None };
        Some(self.program.pins.clip(self.plan, clip)).filter(|clip| !clip.is_hosted())
    }

    #[inline(always)]
    pub(super) fn reference(self) -> &'a PoseBuffer {
        self.host.map_or(&self.plan.layout.rest, |host| &host.mesh.rest)
    }

    #[inline(always)]
    pub(super) fn retarget(self) -> Option<&'a Retarget> {
        self.host?.mesh.retarget.as_ref()
    }

    #[inline(always)]
    pub(super) fn spread(self, weights: Weights) -> BoneWeights<'a> {
        BoneWeights { weights, program: self.program, plan: self.plan, blocks: self.posed.blocks() }
    }
}

//! Emission: from the tree of weights to tasks, on an explicit stack. What reaches no bone is left out.

use super::frame::{Branch, Role, Shape};
use super::{Call, Evaluate, Frame, Needs, Scales};
use crate::Plan;
use crate::def::Stage;
use crate::vm::{Program, Task, Weights};

#[derive(Clone, Copy, Debug)]
enum Work {
    /// A branch whose row of `shares` is filled, as one or more operands of the open blend.
    Mix(usize),
    /// A branch that is not part of its parent's mix, as a pose of its own.
    Aside(usize),
    /// Ends the open blend, and goes back to the one that had this many operands.
    Close {
        outer: u32,
        weights: Weights,
        is_additive: bool,
    },
    Task(Task),
    OpenThreshold(u8, Option<Stage>),
    CloseThreshold,
}

/// Buffers that live as long as the character.
#[derive(Debug, Default)]
pub(crate) struct Emitter {
    work: Vec<Work>,
    calls: Vec<Call>,
    /// For each branch and class, what its coverage is multiplied by in the blend that it enters.
    shares: Vec<f32>,
    /// Per class: whether the pose that is being opened is wanted there.
    wanted: Vec<bool>,
    /// Of the open blend.
    operands: u32,
}

/// All that is the same throughout one emission.
#[derive(Clone, Copy)]
struct Scene<'a> {
    plan: &'a Plan,
    frame: &'a Frame,
    /// Class by class, each with room for the most branches.
    scales: &'a [Scales],
    arena: &'a [u64],
    classes: usize,
}

impl Scene<'_> {
    /// The budget is of the final pose. Beneath a mirror, a branch makes each class for the opposite one.
    #[inline(always)]
    fn scales(&self, branch: usize, class: usize) -> Scales {
        let class = self.across(branch, class);
        self.scales[class * self.plan.graph.extent.branches + branch]
    }

    #[inline(always)]
    fn across(&self, branch: usize, class: usize) -> usize {
        self.plan.masks.mirrored_class(self.frame.branches[branch].flow.mirror, class)
    }

    /// The lowest threshold of a branch's trait, and of those above it in its own stack.
    fn max_lod(&self, branch: usize) -> Option<u8> {
        let (graph, branches) = (&self.plan.graph, &self.frame.branches);
        if !graph.has_thresholds {
            return None;
        }
        let stack = std::iter::successors(Some(&branches[branch]), |below| {
            let above = branches.get(usize::from(below.parent))?;
            (graph.node(above.node).beneath?.node == below.node).then_some(above)
        });
        stack.filter_map(|branch| graph.node(branch.node).behaviour.max_lod()).min()
    }
}

impl Emitter {
    pub fn new(plan: &Plan) -> Self {
        let (extent, classes) = (plan.graph.extent, plan.masks.classes());
        Self {
            work: Vec::with_capacity(extent.tasks + extent.branches),
            calls: Vec::with_capacity(extent.tasks),
            shares: vec![0.0; extent.branches * classes],
            wanted: vec![false; if plan.graph.is_empty() { 0 } else { classes }],
            operands: 0,
        }
    }

    /// One layer. Returns how many operands it has left for the plan's own blend; an additive layer leaves none.
    pub fn layer(
        &mut self,
        (plan, frame, scales): (&Plan, &Frame, &[Scales]),
        arena: &[u64],
        root: usize,
        program: &mut Program,
    ) -> u32 {
        let classes = if program.is_uniform { 1 } else { plan.masks.classes() };
        let scene = Scene { plan, frame, scales, arena, classes };
        self.fill_shares(scene, root, |class, _| scene.scales(root, class).factor);
        self.work.push(if frame.branches[root].role == Role::Mixed {
            Work::Mix(root)
        } else {
            Work::Aside(root)
        });
        self.operands = 0;
        while let Some(work) = self.work.pop() {
            match work {
                Work::Mix(branch) => self.mix(scene, branch, program),
                Work::Aside(branch) => self.aside(scene, branch, program),
                Work::Close { outer, weights, is_additive } => {
                    program.tasks.push(Task::Group {
                        inputs: std::mem::replace(&mut self.operands, outer),
                        weights,
                        is_additive,
                    });
                }
                Work::Task(task) => program.tasks.push(task),
                Work::OpenThreshold(max_lod, pushes) => program.open_threshold(max_lod, pushes),
                Work::CloseThreshold => program.close_threshold(),
            }
        }
        self.operands
    }

    fn fill_shares(&mut self, scene: Scene<'_>, branch: usize, share: impl Fn(usize, &Self) -> f32) {
        for class in 0..scene.classes {
            self.shares[branch * scene.classes + class] = share(class, self);
        }
    }

    /// The weight at which a branch enters, or `None` if it reaches no bone.
    fn weights(&self, scene: Scene<'_>, branch: usize, program: &mut Program) -> Option<Weights> {
        program.keep_weights((0..scene.classes).map(|class| self.entering(scene, branch, class)))
    }

    fn entering(&self, scene: Scene<'_>, branch: usize, class: usize) -> f32 {
        self.shares[branch * scene.classes + class] * scene.scales(branch, class).coverage
    }

    /// Need flows backwards: from the classes where a branch's pose is used, to those that it must be made on.
    fn want(&mut self, scene: Scene<'_>, branch: usize, needs: Needs) {
        self.wanted.fill(needs == Needs::All);
        for class in 0..scene.classes {
            if needs != Needs::All && self.entering(scene, branch, class) > 0.0 {
                let above =
                    if needs == Needs::Ancestors { scene.plan.masks.classes_above(class) } else { &[] };
                above
                    .iter()
                    .map(|&it| usize::from(it))
                    .chain([class])
                    .for_each(|class| self.wanted[class] = true);
            }
        }
    }

    /// What brings a branch's coverage up to a whole pose, where that is wanted.
    fn to_whole(&self, scene: Scene<'_>, branch: usize, class: usize) -> f32 {
        let coverage = scene.scales(branch, class).coverage;
        if self.wanted[class] && coverage > 0.0 { 1.0 / coverage } else { 0.0 }
    }

    fn aside(&mut self, scene: Scene<'_>, index: usize, program: &mut Program) {
        let branch = &scene.frame.branches[index];
        if let Role::Added(space) = branch.role {
            let Some(weights) = self.weights(scene, index, program) else { return };
            self.work.push(Work::Task(Task::Add { space, weights }));
        }
        self.want(scene, index, Needs::Own);
        self.fill_shares(scene, index, |class, emitter| emitter.to_whole(scene, index, class));
        let (outer, is_additive) =
            (std::mem::take(&mut self.operands), scene.plan.graph.node(branch.node).is_additive);
        self.work.extend([Work::Close { outer, weights: Weights::FULL, is_additive }, Work::Mix(index)]);
    }

    fn mix(&mut self, scene: Scene<'_>, top: usize, program: &mut Program) {
        let Scene { plan, frame, classes, .. } = scene;
        if (0..classes).all(|class| self.entering(scene, top, class) == 0.0) {
            return;
        }
        let passes_on =
            |branch: &Branch| branch.shape == Shape::Through && !plan.graph.node(branch.node).has_tasks;
        let index = top + frame.branches[top..].iter().take_while(|branch| passes_on(branch)).count();
        self.fill_shares(scene, index, |class, it| it.shares[top * classes + class]);
        let (branch, first_work) = (&frame.branches[index], self.work.len());
        let node = plan.graph.node(branch.node);
        self.calls.clear();
        if node.has_tasks {
            let own = bytemuck::cast_slice(&scene.arena[branch.state as usize + 1..]);
            let weight_on = |bone| {
                let scales = plan.posed(bone).map(|bone| scene.scales(index, plan.masks.class_of(bone)));
                scales.map_or(0.0, |it| it.reach * it.coverage)
            };
            let mut evaluate = Evaluate {
                calls: &mut self.calls,
                history: branch.history as u16,
                born: branch.born,
                drives: &frame.drives,
                weight_on: &weight_on,
                branches: index as u16..branch.end,
            };
            node.behaviour.evaluate(&own[..node.own_bytes], &mut evaluate);
        }
        let role = |child: &usize| frame.branches[*child].role;
        let is_aside = |child: &usize| role(child) != Role::Mixed;
        let asides = frame.children(index).filter(is_aside);
        let mixed = frame
            .children(index)
            .filter(|child| !is_aside(child) && frame.branches[*child].shape != Shape::Bare);

        if self.calls.is_empty() && asides.clone().next().is_none() {
            if let Some((leaf, weights)) =
                branch.leaf.and_then(|leaf| Some((leaf, self.weights(scene, index, program)?)))
            {
                program.tasks.push(Task::Sample { clip: leaf.clip, time: leaf.time, weights });
                self.operands += 1;
            }
            for child in mixed {
                self.fill_shares(scene, child, |class, it| {
                    it.shares[index * classes + class] * scene.scales(child, class).factor
                });
                self.work.push(Work::Mix(child));
            }
            return self.work[first_work..].reverse();
        }

        let weights = self.weights(scene, index, program).expect("it reaches a bone");
        let in_mesh_space = |child| role(&child) == Role::Added(crate::def::AdditiveSpace::Mesh);
        let of_tasks = self.calls.iter().map(|call| plan.graph.tasks[call.task.get()].needs());
        let of_additives = asides.clone().any(in_mesh_space).then_some(Needs::Ancestors);
        self.want(scene, index, of_tasks.chain(of_additives).max().unwrap_or(Needs::Own));
        self.operands += 1;
        if branch.leaf.is_some() || mixed.clone().next().is_some() {
            let outer = std::mem::take(&mut self.operands);
            if let Some(leaf) = branch.leaf {
                let weights = program
                    .keep_weights(self.wanted[..classes].iter().map(|&is_wanted| f32::from(is_wanted)));
                program.tasks.extend(weights.map(|weights| Task::Sample {
                    clip: leaf.clip,
                    time: leaf.time,
                    weights,
                }));
                self.operands += u32::from(weights.is_some());
            }
            for child in mixed {
                self.fill_shares(scene, child, |class, it| {
                    let above = scene.across(index, scene.across(child, class));
                    it.to_whole(scene, index, above) * scene.scales(child, class).factor
                });
                self.work.push(Work::Mix(child));
            }
            self.work.push(Work::Close { outer, weights, is_additive: node.is_additive });
        }
        let (has_own_pose, max_lod) = (self.work.len() > first_work, scene.max_lod(index));
        let stage = if node.is_additive { Stage::Additive } else { Stage::Override };
        self.work
            .extend(max_lod.map(|max_lod| Work::OpenThreshold(max_lod, (!has_own_pose).then_some(stage))));
        for child in asides {
            self.fill_shares(scene, child, |class, it| {
                f32::from(it.wanted[class]) * scene.scales(child, class).factor
            });
            self.work.push(Work::Aside(child));
        }
        self.work.extend(self.calls.iter().map(|&call| Work::Task(Task::Call(call))));
        self.work.extend(max_lod.map(|_| Work::CloseThreshold));
        if !has_own_pose {
            self.work.push(Work::Task(Task::Weigh(weights)));
        }
        self.work[first_work..].reverse();
    }
}

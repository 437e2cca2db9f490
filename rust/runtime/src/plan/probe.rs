//! One clip sampled by the real kernels, so that the compiler measures what will play.

use crate::contract::SkeletonContract;
use crate::def::{ClipDef, Definition, PlanDef};
use crate::vm::{Program, Task, Weights};
use crate::{Clip, ClipId, LoadError, Plan, SimdLevel, Skeleton, Ticks, Transform, Workspace};
use std::sync::Arc;

/// Samples a clip at any time. An additive clip is applied to `base`, or else to the rest pose.
pub struct Probe {
    plan: Arc<Plan>,
    base: Option<ClipId>,
    workspace: Workspace,
}

impl Probe {
    /// Checks the clips as a plan would.
    pub fn new(skeleton: &Skeleton, clip: ClipDef, base: Option<ClipDef>) -> Result<Self, LoadError> {
        let base = base.filter(|base| base.header.additive.is_none());
        let base_id = base.as_ref().map(|_| ClipId(1));
        let clips = std::iter::once(clip).chain(base).collect();
        let plan = Plan::new(Definition {
            contract: SkeletonContract::new(skeleton.clone(), true),
            plan: PlanDef::default(),
            clips,
        })?;
        // What is measured decides what is cooked, which must not depend on the processor's fused multiply-add.
        Ok(Self { plan, base: base_id, workspace: Workspace::with_simd(SimdLevel::scalar()) })
    }

    /// The clip as it was loaded.
    pub fn clip(&self) -> &Clip {
        &self.plan.clips()[0]
    }

    /// Every bone in component space.
    pub fn component_pose(&mut self, time: Ticks) -> Vec<Transform> {
        let (clip, time, weights) =
            (ClipId(0), time.min(self.clip().duration()).max(Ticks::ZERO), Weights::FULL);
        let blend = Task::Blend { inputs: 1, weights };
        let tasks = if self.clip().is_additive() {
            let base = self.base.map_or(Task::Reference { weights }, |clip| Task::Sample {
                clip,
                time: Ticks::ZERO,
                weights,
            });
            vec![base, blend, Task::Additive { clip, time, weights, mask: None }]
        } else {
            vec![Task::Sample { clip, time, weights }, blend]
        };
        self.workspace.prepare(&self.plan);
        self.workspace
            .run(&self.plan, &Program { tasks, ..Program::default() }, None, None)
            .component_transforms()
            .to_vec()
    }
}

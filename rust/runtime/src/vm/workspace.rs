//! The pooled buffers that the interpreter works in.

use super::machine::{Host, Machine};
use super::{Program, Weights};
use crate::compose::Curves;
use crate::graph::{Pinned, PoseHistory};
use crate::pose::{LocalRows, PoseBuffer};
use crate::{ClipId, LocalPose, Plan, SimdLevel, Ticks, Transform};

/// Buffers for evaluation. Keep one for each thread, and share it between all characters and plans: it grows to
/// fit the largest, and carries nothing but its settings from one evaluation to the next.
#[derive(Debug)]
pub struct Workspace {
    simd: SimdLevel,
    lod: u8,
    /// The plan that the buffers are sized for.
    sized_for: Option<u64>,
    pub(super) stack: Vec<(Operand, Weights)>,
    /// Those in use are at the front.
    pub(super) poses: Vec<PoseBuffer>,
    pub(super) scratch: Scratch,
    /// A mesh-space additive's turns, or one clip while it is retargeted.
    pub(super) turns: PoseBuffer,
    local_rows: Vec<LocalRows>,
    pub(crate) curves: Curves,
    /// For each virtual bone.
    pub(super) pinned: Vec<Pinned>,
}

/// The gap's held pose, and the sum that it enters. A graph can need one more for each relevant node.
const POSE_POOL: usize = 2;

#[derive(Debug, Default)]
pub(super) struct Scratch {
    pub pose: PoseBuffer,
    pub transforms: Vec<Transform>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Operand {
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
            lod: 0,
            sized_for: None,
            stack: Vec::new(),
            poses: Default::default(),
            scratch: Scratch::default(),
            turns: PoseBuffer::default(),
            local_rows: Vec::new(),
            curves: Curves::default(),
            pinned: Vec::new(),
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

    /// The LOD at which it evaluates.
    #[inline]
    pub fn lod(&self) -> u8 {
        self.lod
    }

    /// Evaluates at this LOD from now on; 0 is everything. It decides which `max_lod` thresholds are passed and, unless
    /// a [`crate::host::Mesh`] is being posed, which bones are dropped.
    #[inline]
    pub fn set_lod(&mut self, lod: u8) {
        self.lod = lod;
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
        self.poses
            .resize_with(self.poses.len().max(POSE_POOL + plan.graph.extent.branches), PoseBuffer::default);
        for pose in self.poses.iter_mut().chain([&mut self.scratch.pose, &mut self.turns]) {
            pose.resize(blocks);
        }
        self.local_rows.resize(blocks, LocalRows::default());
        self.scratch.transforms.resize(plan.skeleton().bones().len(), Transform::IDENTITY);
        self.stack.clear();
        self.stack.reserve(plan.capacity.tasks);
        self.curves.resize(plan);
        self.pinned.resize(plan.graph.virtual_bones(), Pinned::default());
        self.sized_for = Some(plan.serial);
    }

    /// Trades the last evaluation's pose for a buffer of the same size.
    #[inline]
    pub(crate) fn swap_result(&mut self, other: &mut PoseBuffer) {
        std::mem::swap(&mut self.poses[0], other);
    }

    /// Where a blend has one whole pose and nothing else, pops that: it is the result already.
    #[inline(always)]
    pub(super) fn take_lone_pose(&mut self, inputs: usize) -> Option<usize> {
        let [(Operand::Pose(pose), Weights::Whole(_))] = self.stack[self.stack.len() - inputs..] else {
            return None;
        };
        self.stack.pop();
        Some(pose)
    }

    /// Runs `program`, in a workspace prepared for `plan`.
    #[inline(always)]
    pub(crate) fn run<'a>(
        &'a mut self,
        plan: &'a Plan,
        program: &Program,
        host: Option<Host<'a>>,
        history: Option<&mut PoseHistory>,
    ) -> LocalPose<'a> {
        let posed = host.map_or_else(|| plan.lod(self.lod), |host| &host.mesh.posed);
        if !self.pinned.is_empty() {
            self.pinned.fill(Pinned::default());
        }
        Machine { simd: self.simd, plan, program, host: host.as_ref(), posed }.run(self, history);
        // Nothing is known of a host's scales, or of those that a trait's task makes.
        let may_be_uneven = host.is_some()
            || plan.graph.may_scale_unevenly
            || program.scales_unevenly
            || !program.pins.scales_are_uniform();
        LocalPose {
            plan,
            simd: self.simd,
            scales_are_uniform: plan.scales_are_uniform && !may_be_uneven,
            host: host.map(|host| (host.mesh, host.poses.input)),
            bones: &self.poses[0],
            posed,
            curves: &self.curves,
            local_rows: &mut self.local_rows,
            transforms: &mut self.scratch.transforms,
        }
    }
}

//! VM tasks that traits bring, and what those can do to a pose.

use super::history::Banks;
use crate::lod::PosedBones;
use crate::pose::{PoseBuffer, Slot};
use crate::{BoneIndex, Plan, SimdLevel, Transform};
use bytemuck::Pod;
use std::fmt::Debug;

/// A task that a trait has added to its plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TaskId(pub(super) u32);

impl TaskId {
    pub(crate) fn get(self) -> usize {
        self.0 as usize
    }
}

/// Work on a pose. Like a trait it holds only settings; what changes from frame to frame comes in its [`Args`].
pub trait Task: Debug + Send + Sync {
    /// Its line in a program's listing, beginning with its name.
    fn describe(&self, args: &Args, plan: &Plan) -> String;

    /// The bones that it must read to make one bone.
    fn needs(&self) -> Needs {
        Needs::All
    }

    /// How many poses above its own it consumes: those of the children that were visited as operands. In an additive source
    /// that visits nothing else, the first operand is its own pose.
    fn operands(&self) -> usize {
        0
    }

    /// Whether it can make an even scale uneven. Matrices are made faster in a plan where nothing can.
    fn may_scale_unevenly(&self) -> bool {
        true
    }

    /// The point that it reaches for or aims at, in component space, for explanations.
    fn target(&self, _args: &Args) -> Option<glam::Vec3> {
        None
    }

    #[doc(hidden)]
    fn history_poses(&self) -> usize {
        0
    }

    #[doc(hidden)]
    fn history_numbers(&self) -> usize {
        0
    }

    /// Changes the pose. It must give the same result each time that it is run for one update.
    fn run(&self, args: &Args, run: &mut Run<'_>);
}

impl dyn Task {
    pub(crate) fn has_history(&self) -> bool {
        self.history_poses() + self.history_numbers() > 0
    }
}

/// Bones that nothing needs are not sampled, and hold the rest pose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Needs {
    /// That bone alone.
    Own,
    /// That bone and those above it.
    Ancestors,
    /// Any bone.
    All,
}

/// Up to 48 plain bytes, from a trait to its task.
#[derive(Clone, Copy, Debug)]
pub struct Args([u8; Self::BYTES]);

impl Args {
    const BYTES: usize = 48;

    /// What was given to [`Evaluate::push`].
    pub fn get<T: Pod>(&self) -> T {
        const { assert!(size_of::<T>() <= Self::BYTES) };
        bytemuck::pod_read_unaligned(&self.0[..size_of::<T>()])
    }
}

/// One run of a trait's task.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Call {
    pub task: TaskId,
    /// Its node's history, and who may read what is there.
    pub history: u16,
    pub born: u16,
    /// A threshold of its own, for a task with no operands and no history.
    pub max_lod: Option<u8>,
    pub args: Args,
}

impl Call {
    /// Of a task that has no arguments and no history.
    pub fn plain(task: TaskId) -> Self {
        Self { task, history: 0, born: 0, max_lod: None, args: Args([0; Args::BYTES]) }
    }

    pub fn with<T: Pod>(mut self, given: T) -> Self {
        const { assert!(size_of::<T>() <= Args::BYTES) };
        self.args.0[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(&given));
        self
    }
}

/// One trait's view of emission.
pub struct Evaluate<'a> {
    pub(super) calls: &'a mut Vec<Call>,
    pub(super) history: u16,
    pub(super) born: u16,
    pub(super) drives: &'a [super::drive::Drive],
    /// Its node's effective weight on a bone.
    pub(super) weight_on: &'a dyn Fn(BoneIndex) -> f32,
    /// Its own branch and those beneath it.
    pub(super) branches: std::ops::Range<u16>,
}

impl Evaluate<'_> {
    /// The stride that the first `distance_match` beneath asks for.
    pub(super) fn stride(&self) -> f32 {
        self.drives
            .iter()
            .find(|drive| self.branches.contains(&drive.branch))
            .map_or(1.0, |drive| drive.stride())
    }

    /// Runs a task on this node's pose, after any pushed before it.
    pub fn push<T: Pod>(&mut self, task: TaskId, given: T) {
        self.push_up_to(None, task, given);
    }

    pub(super) fn push_up_to<T: Pod>(&mut self, max_lod: Option<u8>, task: TaskId, given: T) {
        self.calls
            .push(Call { history: self.history, born: self.born, max_lod, ..Call::plain(task) }.with(given));
    }
}

/// A task's view of one evaluation. Bones are those of [`super::Builder::skeleton`]; one that is not being posed reads
/// as its rest, and ignores what is written to it.
pub struct Run<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) simd: SimdLevel,
    pub(crate) posed: &'a PosedBones,
    pub(crate) pose: &'a mut PoseBuffer,
    pub(crate) operands: &'a [PoseBuffer],
    /// Of the same size, to use as it likes.
    pub(crate) scratch: &'a mut PoseBuffer,
    /// The mesh's.
    pub(crate) reference: &'a PoseBuffer,
    pub(crate) history: Option<Banks<'a>>,
    /// As they are in the final pose.
    pub(crate) curves: &'a [f32],
    pub(crate) ground: Option<&'a crate::host::Ground>,
    pub(crate) pinned: &'a mut [super::Pinned],
}

impl<'a> Run<'a> {
    /// How many blocks of each pose are made. Later ones are stale.
    pub(crate) fn blocks(&self) -> usize {
        self.posed.blocks()
    }

    /// For each of those, a bit for each lane that holds a posed bone.
    pub(crate) fn lanes(&self) -> &'a [u8] {
        &self.posed.lanes
    }

    pub(crate) fn is_posed(&self, slot: Slot) -> bool {
        self.posed.has(slot)
    }

    /// The slots from a root down to a bone; none if it is not being posed.
    pub(crate) fn posed_chain(&self, bone: BoneIndex) -> &'a [Slot] {
        let plan = self.plan;
        plan.posed(bone).map_or(&[], |bone| self.posed.whole_chain(plan.chain(plan.script_chain(bone))))
    }

    pub(crate) fn slot(&self, bone: BoneIndex) -> Option<Slot> {
        self.plan.posed(bone).map(|bone| self.plan.layout.slot(bone)).filter(|&slot| self.is_posed(slot))
    }

    /// Whether a bone is being posed: neither the cook target, nor the LOD, nor the mesh leaves it out.
    pub fn has(&self, bone: BoneIndex) -> bool {
        self.slot(bone).is_some()
    }

    fn read(&self, pose: &PoseBuffer, bone: BoneIndex) -> Transform {
        self.slot(bone).map_or_else(|| self.plan.contract().skeleton.bone(bone).rest, |slot| pose.get(slot))
    }

    /// A bone, relative to its parent.
    pub fn local(&self, bone: BoneIndex) -> Transform {
        self.read(self.pose, bone)
    }

    /// The same in one of [`Task::operands`].
    pub fn operand(&self, operand: usize, bone: BoneIndex) -> Transform {
        self.read(&self.operands[operand], bone)
    }

    /// Changes a bone.
    pub fn set_local(&mut self, bone: BoneIndex, local: &Transform) {
        if let Some(slot) = self.slot(bone) {
            self.pose.set(slot, local);
        }
    }

    /// A bone in component space.
    pub fn component(&self, bone: BoneIndex) -> Transform {
        if let chain @ [_, ..] = self.posed_chain(bone) {
            return crate::solvers::end_of(chain, self.pose);
        }
        let skeleton = &self.plan.contract().skeleton;
        let dropped = skeleton.lineage(bone).take_while(|&bone| !self.has(bone)).count();
        let upward = |steps| skeleton.lineage(bone).nth(steps);
        let posed = upward(dropped).map_or(&[][..], |end| self.posed_chain(end));
        let at_rest = (0..dropped).rev().filter_map(upward).map(|bone| skeleton.bone(bone).rest);
        let locals = posed.iter().map(|&slot| self.pose.get(slot)).chain(at_rest);
        locals.fold(Transform::IDENTITY, |parent, local| parent * local)
    }
}

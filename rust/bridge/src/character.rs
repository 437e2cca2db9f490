//! The worker's half of a character: update and evaluate, and what stands in for them after a panic.

use crate::contain::{Panic, attempt, contain};
use crate::controls::{Controls, Snapshot};
use crate::convert::id;
use crate::ffi::{Status, Transform};
use crate::status::Refusal;
use crate::workspace::Workspace;
use poseplan::{LocalPose, Plan, PoseSnapshotId, Skeleton, Step};
use std::sync::{Arc, OnceLock};

#[derive(Default)]
pub(crate) struct Character {
    plan: Option<Arc<Plan>>,
    /// Lost to a panic in update, which may leave it half changed. Evaluate never changes it.
    state: Option<poseplan::Character>,
    /// The first panic. From then on the character shows the reference pose.
    panic: OnceLock<Panic>,
    /// Whether the last update ran. After one that was refused, older events and motion are not handed out again.
    is_updated: bool,
}

impl Character {
    pub fn new(plan: Option<&Arc<Plan>>) -> Self {
        let Some(plan) = plan else { return Self::default() };
        let (state, panic) = match contain(|| poseplan::Character::new(plan)) {
            Ok(state) => (Some(state), OnceLock::new()),
            Err(panic) => (None, panic.into()),
        };
        Self { plan: Some(plan.clone()), state, panic, is_updated: false }
    }

    pub fn state(&self) -> Result<&poseplan::Character, Status> {
        self.state.as_ref().ok_or_else(|| self.why_stateless())
    }

    /// The state, if it holds the results of the last call to update.
    pub fn updated(&self) -> Option<&poseplan::Character> {
        self.state.as_ref().filter(|_| self.is_updated)
    }

    pub fn panic(&self) -> Option<&Panic> {
        self.panic.get()
    }

    fn why_stateless(&self) -> Status {
        if self.plan.is_some() { Status::Panicked } else { Status::NoPlan }
    }

    pub fn update(&mut self, snapshot: &Snapshot, seconds: f32) -> Status {
        self.advance(snapshot, seconds, poseplan::Character::update)
    }

    pub fn simulate(&mut self, snapshot: &Snapshot, seconds: f32) -> Status {
        self.advance(snapshot, seconds, poseplan::Character::simulate)
    }

    #[inline]
    fn advance(
        &mut self,
        snapshot: &Snapshot,
        seconds: f32,
        run: impl FnOnce(&mut poseplan::Character, &poseplan::Snapshot, Step),
    ) -> Status {
        let Some(state) = &mut self.state else { return self.why_stateless() };
        let outcome = contain(|| {
            let step = Step::from_f32_seconds(seconds).map_err(|_| Status::InvalidValue)?;
            run(state, snapshot.0.as_ref().map_err(|status| *status)?, step);
            Ok(())
        });
        let outcome = outcome.unwrap_or_else(|panic| {
            self.state = None;
            self.panic.get_or_init(|| panic);
            Err(Status::Panicked)
        });
        self.is_updated = outcome.is_ok();
        outcome.err().unwrap_or(Status::Ok)
    }

    pub fn end_montages(&mut self) -> Status {
        let status = self.change(|state| {
            state.end_montages();
            Ok(())
        });
        self.is_updated = status == Status::Ok;
        status
    }

    pub fn restore(&mut self, bytes: &[u8], controls: &mut Controls) -> Status {
        let Some(state) = &mut self.state else { return self.why_stateless() };
        controls.try_change(|controls| state.restore(bytes, controls).map_err(Refusal::Restore))
    }

    pub fn teleport(&mut self) -> Status {
        self.change(|state| {
            state.teleport();
            Ok(())
        })
    }

    pub fn set_pose_snapshot(&mut self, index: i32, bones: &[Transform]) -> Status {
        self.change(|state| {
            let snapshot = PoseSnapshotId(id(index, "pose snapshot")?);
            let locals: Vec<poseplan::Transform> = bones.iter().map(|&bone| bone.into()).collect();
            match locals.len() {
                0 => Ok(state.clear_pose_snapshot(snapshot)?),
                count if count != state.plan().skeleton().bones().len() => Err(Status::WrongLength),
                _ => Ok(state.set_pose_snapshot(snapshot, &locals)?),
            }
        })
    }

    fn change(&mut self, body: impl FnOnce(&mut poseplan::Character) -> Result<(), Status>) -> Status {
        let Some(state) = &mut self.state else { return self.why_stateless() };
        attempt(|| body(state))
    }

    pub fn evaluate_local(
        &self,
        workspace: &mut Workspace,
        bones: &mut [Transform],
        curves: &mut [f32],
    ) -> Status {
        self.evaluate(workspace, bones, curves)
    }

    pub fn evaluate_matrices(
        &self,
        workspace: &mut Workspace,
        bones: &mut [[f32; 16]],
        curves: &mut [f32],
    ) -> Status {
        self.evaluate(workspace, bones, curves)
    }

    pub fn evaluate_unread(&self, workspace: &mut Workspace) -> Status {
        let Some(state) = &self.state else { return self.why_stateless() };
        let outcome = workspace.lend(|buffers| {
            std::hint::black_box(state.evaluate(buffers));
        });
        outcome.map_or(Status::Panicked, |()| Status::Ok)
    }

    fn evaluate<B: BoneFormat>(
        &self,
        workspace: &mut Workspace,
        bones: &mut [B],
        curves: &mut [f32],
    ) -> Status {
        let Some(plan) = &self.plan else { return Status::NoPlan };
        if bones.len() != plan.skeleton().bones().len() || curves.len() != plan.curves().len() {
            return Status::WrongLength;
        }
        if let (Some(state), None) = (&self.state, self.panic()) {
            let outcome = workspace.lend(|buffers| {
                let mut pose = state.evaluate(buffers);
                curves.copy_from_slice(pose.curves());
                B::write_pose(&mut pose, bones);
            });
            let Err(panic) = outcome else { return Status::Ok };
            self.panic.get_or_init(|| panic);
        }
        curves.fill(0.0);
        // A second panic would leave nothing else to try, and the status already says so.
        let _ = contain(|| B::write_reference(plan.skeleton(), bones));
        Status::Panicked
    }
}

/// A form in which C++ takes a bone. `out` has one entry for each.
trait BoneFormat: Sized {
    fn write_pose(pose: &mut LocalPose<'_>, out: &mut [Self]);

    /// It uses none of the kernels, which may be what failed.
    fn write_reference(skeleton: &Skeleton, out: &mut [Self]);
}

impl BoneFormat for Transform {
    fn write_pose(pose: &mut LocalPose<'_>, out: &mut [Self]) {
        out.iter_mut().zip(pose.locals()).for_each(|(out, local)| *out = local.into());
    }

    fn write_reference(skeleton: &Skeleton, out: &mut [Self]) {
        out.iter_mut().zip(skeleton.bones()).for_each(|(out, bone)| *out = bone.rest.into());
    }
}

impl BoneFormat for [f32; 16] {
    fn write_pose(pose: &mut LocalPose<'_>, out: &mut [Self]) {
        pose.write_matrices(out).expect("the length was checked");
    }

    fn write_reference(skeleton: &Skeleton, out: &mut [Self]) {
        let pose = skeleton.to_component(skeleton.rest_pose());
        out.iter_mut().zip(pose).for_each(|(out, bone)| *out = bone.to_matrix().to_cols_array());
    }
}

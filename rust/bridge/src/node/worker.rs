//! The worker's half of a node, and what stands in for its plan when there is none, or after a panic.

use super::driver::Driver;
use super::ffi::{self, CurveValue, MontageClip, NotifyHit, Owner, PoseBone, PoseRequest, Room, Updated};
use super::mailbox::Mailbox;
use super::playback::Playback;
use super::recording::Tape;
use super::saved_poses::SavedPoses;
use crate::contain::{Panic, attempt, contain};
use crate::ffi::Status;
use crate::workspace::Workspace;
use poseplan::host::{Mesh, MeshBone, pose_bone};
use poseplan::{Character, SlotId, Step, Transform};
use std::cell::RefCell;

thread_local! {
    pub(super) static WORKSPACE: RefCell<Workspace> = RefCell::default();
}

#[derive(Default)]
pub(crate) struct Node {
    pub(super) playback: Option<Playback>,
    bones: Vec<MeshBone>,
    lod: u8,
    poses: SavedPoses,
    pub(super) tape: Tape,
    pub(super) reports: Mailbox,
    pub(super) is_stepped_by_game: bool,
    /// Whether the engine has updated it since the last `collect`. A replay's steps do not count.
    is_fresh: bool,
    /// While there is one, the playback may be half changed, and is not run.
    pub(super) panic: Option<Panic>,
    wants_panic: bool,
    /// The last one reported, so that a change of LOD does not repeat it.
    misfit: Option<String>,
}

pub(crate) fn new_node() -> Box<Node> {
    Box::default()
}

impl Node {
    #[inline]
    pub(super) fn guard<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> Option<T> {
        contain(|| body(self)).map_err(|panic| self.fail(panic)).ok()
    }

    #[cold]
    fn fail(&mut self, panic: Panic) {
        if self.panic.is_none() {
            self.reports.post_diagnostic("Panicked", &self.panic.insert(panic).0);
        }
    }

    pub(super) fn running(&self) -> Option<&Playback> {
        self.playback.as_ref().filter(|_| self.panic.is_none())
    }

    pub(super) fn running_mut(&mut self) -> Option<&mut Playback> {
        self.playback.as_mut().filter(|_| self.panic.is_none())
    }

    pub(super) fn character(&self) -> Result<&Character, Status> {
        self.running().map(|playback| &playback.character).ok_or_else(|| self.why_not_running())
    }

    pub(super) fn why_not_running(&self) -> Status {
        if self.panic.is_some() { Status::Panicked } else { Status::NoPlan }
    }

    pub fn take_snapshot(&mut self, driver: &mut Driver, owner: &Owner) -> bool {
        self.collect(driver);
        self.wants_panic |= std::mem::take(&mut driver.wants_panic);
        self.lod = owner.lod.clamp(0, u8::MAX.into()) as u8;
        let mut has_changed = false;
        self.guard(|node| {
            if driver.follow(&owner.into()) == Status::Panicked && node.panic.is_none() {
                node.fail(Panic(String::from_utf8_lossy(&driver.controls.last_refusal()).into_owned()));
            }
            node.tape.follow(driver, node.lod);
            node.is_stepped_by_game = owner.is_stepped_by_game;
            if !node.is_stepped_by_game {
                driver.send_commands();
            }
            match (driver.controls.working(), &mut node.playback) {
                (Some(controls), Some(playback)) if playback.host == controls.host() => {
                    controls.snapshot_into(&mut playback.snapshot);
                }
                (Some(controls), _) => {
                    (has_changed, node.playback, node.panic) = (true, None, None);
                    node.playback = Some(Playback::new(controls, &node.bones));
                    node.report_misfit();
                }
                (None, playback) => has_changed = playback.take().is_some(),
            }
            node.playback.iter_mut().for_each(|playback| playback.keep_past(owner.past_ticks, owner.tick));
            if node.poses.follow(&driver.poses) || has_changed {
                node.give_poses();
            }
        });
        has_changed
    }

    pub fn is_behind(&self, driver: &mut Driver) -> bool {
        driver.controls.working().map(|controls| controls.host()) != self.playback.as_ref().map(|it| it.host)
    }

    fn give_poses(&mut self) {
        self.playback.iter_mut().for_each(|playback| self.poses.give(playback, &self.bones));
    }

    pub fn collect(&mut self, driver: &mut Driver) -> bool {
        self.guard(|node| {
            let is_fresh = std::mem::take(&mut node.is_fresh);
            if !node.reports.is_empty() || !driver.owed.is_empty() || driver.is_corrected {
                node.hand_over(driver, is_fresh);
            }
            node.playback.iter_mut().for_each(|playback| playback.describe_diagnostics(&mut driver.reports));
            driver.settle();
        });
        !driver.reports.is_empty()
    }

    fn hand_over(&mut self, driver: &mut Driver, is_fresh: bool) {
        // The montages of older controls were ended when those were replaced.
        let host = driver.controls.working().map(|controls| controls.host());
        let current = self.playback.as_ref().filter(|playback| Some(playback.host) == host);
        self.reports.forward_to(&mut driver.reports, |envelope, name| {
            (current.is_some() || envelope.montage.is_none()) && driver.owed.admit(envelope, name)
        });
        match current {
            Some(playback) if self.panic.is_some() => {
                driver.owed.end(playback.character.plan(), &mut driver.reports)
            }
            Some(playback) => {
                if driver.is_corrected {
                    driver.owed.note_live(&playback.character);
                }
                if is_fresh {
                    driver.owed.settle(&playback.character, &mut driver.reports);
                }
            }
            None => {}
        }
    }

    pub fn restart(&mut self) {
        let has_panicked = self.panic.take().is_some();
        self.guard(|node| match &mut node.playback {
            Some(Playback { character, .. }) if has_panicked => *character = Character::new(character.plan()),
            // One that the game steps would part from its server's.
            Some(playback) if !node.is_stepped_by_game => playback.character.restart(),
            _ => {}
        });
        if has_panicked {
            self.guard(Self::give_poses);
        }
    }

    pub fn teleport(&mut self) {
        self.guard(|node| node.playback.iter_mut().for_each(|playback| playback.character.teleport()));
    }

    pub fn set_bones(&mut self, bones: &[ffi::MeshBone<'_>]) -> Status {
        let status = self.guard(|node| {
            node.bones = bones.iter().map(MeshBone::from).collect();
            let refusal = Mesh::check(&node.bones).err();
            if let Some(error) = &refusal {
                node.bones.clear();
                node.reports.post_diagnostic("MeshMismatch", &error.to_string());
            }
            if let Some(playback) = &mut node.playback {
                playback.mesh =
                    Mesh::new(playback.character.plan(), &node.bones).expect("the bones were checked");
            }
            node.give_poses();
            node.report_misfit();
            refusal.map_or(Status::Ok, |_| Status::InvalidValue)
        });
        status.unwrap_or(Status::Panicked)
    }

    fn report_misfit(&mut self) {
        let misfit = self.playback.as_ref().and_then(|playback| playback.misfit(&self.bones));
        if let Some(cause) = misfit.filter(|cause| self.misfit.as_ref() != Some(cause)) {
            self.reports.post_diagnostic("MeshMismatch", self.misfit.insert(cause));
        }
    }

    pub fn room(&self) -> Room {
        self.playback.as_ref().map(Playback::room).unwrap_or_default()
    }

    pub fn requests(&self, requests: &mut [PoseRequest]) -> i32 {
        contain(|| self.running().map_or(0, |playback| playback.write_requests(requests))).unwrap_or(0)
    }

    pub fn update(
        &mut self,
        seconds: f32,
        montages: &[MontageClip],
        slot_weights: &mut [f32],
        requests: &mut [PoseRequest],
        notifies: &mut [NotifyHit],
        updated: &mut Updated,
    ) -> Status {
        let step = Step::from_f32_seconds(seconds);
        let outcome = self.guard(|node| {
            let playback = node.playback.as_mut().filter(|_| node.panic.is_none())?;
            assert!(!std::mem::take(&mut node.wants_panic), "a panic was asked for");
            let advances = !node.is_stepped_by_game;
            if advances {
                node.tape.record(playback, step.unwrap_or(Step::ZERO), montages);
                playback.update(step.unwrap_or(Step::ZERO), montages, &mut node.reports);
            }
            node.is_fresh = true;
            let notifies = if advances { playback.write_notifies(notifies) } else { 0 };
            let character = &playback.character;
            slot_weights
                .iter_mut()
                .zip(0..=u16::MAX)
                .for_each(|(out, slot)| *out = character.slot_weight(SlotId(slot)));
            Some(Updated {
                requests: playback.write_requests(requests),
                notifies,
                input_weight: character.input_weight(),
                has_root_motion: advances && character.has_root_motion(),
                root_motion: character.root_motion().into(),
            })
        });
        if let Some(outcome) = outcome.flatten() {
            *updated = outcome;
            return step.map_or(Status::InvalidValue, |_| Status::Ok);
        }
        // Gameplay hangs on montages' notifies and root motion, so those go on without a pose.
        slot_weights.fill(1.0);
        *updated =
            Updated { input_weight: 1.0, root_motion: Transform::IDENTITY.into(), ..Updated::default() };
        self.why_not_running()
    }

    pub fn evaluate(
        &mut self,
        input: &[PoseBone],
        requested: &[PoseBone],
        host_curves: &[CurveValue],
        bones: &mut [PoseBone],
        curves: &mut [CurveValue],
    ) -> Status {
        let plan_curves = self.playback.as_ref().map_or(0, |it| it.character.plan().curves().len());
        if bones.len() != self.bones.len()
            || curves.len() < plan_curves
            || ![0, bones.len()].contains(&input.len())
        {
            return Status::WrongLength;
        }
        if let Some(playback) = self.running() {
            let run =
                |buffers: &mut _| playback.evaluate((input, requested, host_curves), buffers, bones, curves);
            let lend = |workspace: &RefCell<Workspace>| {
                let mut workspace = workspace.borrow_mut();
                workspace.set_lod(self.lod);
                workspace.lend(run)
            };
            match WORKSPACE.try_with(lend) {
                Ok(Ok(())) => return Status::Ok,
                Ok(Err(panic)) => self.fail(panic),
                Err(_) => self.fail(Panic("PosePlan was run on a thread that is ending".to_owned())),
            }
        }
        curves.fill(CurveValue::default());
        for (index, (out, bone)) in bones.iter_mut().zip(&self.bones).enumerate() {
            let passed = input.get(index).filter(|_| self.panic.is_none()).copied();
            *out = passed.unwrap_or_else(|| bytemuck::cast(pose_bone(&bone.rest)));
        }
        self.why_not_running()
    }

    pub fn explain(&self, text: &mut Vec<u8>) -> Status {
        text.clear();
        if let Some(Panic(message)) = &self.panic {
            text.extend_from_slice(message.as_bytes());
            return Status::Panicked;
        }
        attempt(|| {
            let playback = self.playback.as_ref().ok_or(Status::NoPlan)?;
            let mesh = format!(
                "mesh\n  {} of {} bones are the plan's\n",
                playback.mesh.driven_bones(),
                self.bones.len()
            );
            let misfit = playback.misfit(&self.bones).map(|cause| format!("  {cause}\n")).unwrap_or_default();
            *text = (playback.character.explain().to_string() + &mesh + &misfit).into_bytes();
            Ok(())
        })
    }
}

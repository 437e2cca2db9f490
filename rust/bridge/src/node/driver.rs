//! The game thread's half of a node.

use super::ffi::{self, BoneWrite, HostNotify, PosedBone, Reach, Report, ReportKind, Space};
use super::mailbox::{Envelope, Mailbox};
use super::montages::Aims;
use super::owed::Owed;
use super::saved_poses::SavedPoses;
use super::world::{NOT_LOCAL, Setting};
use crate::binding::Binder;
use crate::contain::contain;
use crate::controls::Controls;
use crate::convert::id;
use crate::ffi::{Play, Status, TrajectorySample, WideTransform};
use crate::plan::Plan;
use crate::trajectory;
use poseplan::binding::{BindError, BindingTicket, Progress, TicketStatus};
use poseplan::host::{HostClip, Notify, Owner, Placement};
use poseplan::{BoneIndex, ControlError, LayerId, ParamId, Ticks, Transform};
use std::sync::Arc;

pub(crate) struct Driver {
    pub(super) controls: Controls,
    pub(super) reports: Mailbox,
    pub(super) wants_panic: bool,
    pub(super) poses: SavedPoses,
    pub(super) owed: Owed,
    /// Whether a save or a replica may have started playbacks that the game did not.
    pub(super) is_corrected: bool,
    pub(super) aims: Aims,
    /// Converted again at every snapshot, since the component moves.
    in_world: Vec<Setting>,
    trajectory_in_world: Vec<TrajectorySample>,
    hosted: Vec<(i32, HostClip)>,
    /// Those whose end has not been reported.
    tickets: Vec<BindingTicket>,
}

pub(crate) fn new_driver() -> Box<Driver> {
    Box::new(Driver {
        controls: Controls::new(None),
        reports: Mailbox::default(),
        wants_panic: false,
        poses: SavedPoses::default(),
        owed: Owed::default(),
        is_corrected: false,
        aims: Aims::default(),
        in_world: Vec::new(),
        trajectory_in_world: Vec::new(),
        hosted: Vec::new(),
        tickets: Vec::new(),
    })
}

impl Driver {
    pub fn set_plan(&mut self, plan: &Plan) -> Status {
        let Ok(plan) = plan.loaded() else { return Status::NoPlan };
        let Some(old) = self.controls.working().map(|controls| controls.plan().clone()) else {
            self.controls = Controls::new(Some(plan));
            self.in_world.clear();
            return self.controls.change(|_| Ok(()));
        };
        if Arc::ptr_eq(&old, plan) {
            return Status::Ok;
        }
        self.renew(&old, plan)
    }

    /// New controls, which make a node start again.
    pub(super) fn renew(&mut self, old: &poseplan::Plan, plan: &Arc<poseplan::Plan>) -> Status {
        self.controls.change(|controls| {
            self.owed.end(old, &mut self.reports);
            self.aims.carry(old, plan);
            *controls = controls.carried_to(plan);
            self.trajectory_in_world.clear();
            let carried = self.in_world.iter().filter_map(|setting| setting.carried(old, plan));
            self.in_world =
                carried.filter(|setting| setting.apply(&Placement::default(), controls).is_ok()).collect();
            Ok(())
        })
    }

    pub fn controls(&mut self) -> &mut Controls {
        &mut self.controls
    }

    pub fn set_position(&mut self, param: i32, value: [f64; 3], space: Space) -> Status {
        self.set(Setting::Position(param, value, space))
    }

    pub fn set_trajectory(&mut self, samples: &[TrajectorySample], space: Space) -> Status {
        self.controls.change(|controls| {
            // Until the next snapshot says where the mesh is, the first sample stands for it, so that none is too far.
            let mut owner = Owner::default();
            owner.placement.translation = samples.first().map_or([0.0; 3], |first| first.position).into();
            let in_world = match space {
                Space::World => samples,
                Space::Component => &[],
                _ => return Err(super::world::NOT_LOCAL),
            };
            trajectory::set(controls, samples, Some(&owner).filter(|_| space == Space::World))?;
            in_world.clone_into(&mut self.trajectory_in_world);
            Ok(())
        })
    }

    pub fn set_rotation(&mut self, param: i32, value: [f64; 4], space: Space) -> Status {
        self.set(Setting::Rotation(param, value, space))
    }

    pub fn set_transform(&mut self, param: i32, value: &WideTransform, space: Space) -> Status {
        // Once this has passed, no part can be refused.
        let checked = self.controls.change(|controls| match space {
            Space::Local => Err(NOT_LOCAL),
            _ => controls.set_transform(ParamId(id(param, "parameter")?), &Transform::IDENTITY),
        });
        if checked != Status::Ok {
            return checked;
        }
        self.set(Setting::Position(param, value.translation, space));
        self.set(Setting::Rotation(param + 1, value.rotation, space));
        self.set(Setting::Scale(param + 2, value.scale, space))
    }

    pub fn save_pose(&mut self, pose_snapshot: i32, bones: &[PosedBone<'_>]) -> Status {
        self.controls.change(|controls| {
            let name =
                controls.plan().pose_snapshot_names().get(usize::from(id(pose_snapshot, "pose snapshot")?));
            self.poses.save(name.ok_or(ControlError::UnknownId("pose snapshot"))?, bones)
        })
    }

    pub fn write_bone(&mut self, write: &BoneWrite) -> Status {
        self.set(Setting::Write(*write))
    }

    pub fn reach(&mut self, reach: &Reach) -> Status {
        self.set(Setting::Reach(*reach))
    }

    fn set(&mut self, setting: Setting) -> Status {
        self.controls.change(|controls| {
            // For a value in the world this is only the check: no snapshot is taken without converting it again.
            setting.apply(&Placement::default(), controls)?;
            self.in_world.retain(|&other| !setting.replaces(other));
            self.in_world.extend((setting.space() == Space::World).then_some(setting));
            Ok(())
        })
    }

    pub fn clear_bone(&mut self, bone: i32) -> Status {
        self.controls.change(|controls| {
            controls.clear_bone(BoneIndex(id(bone, "bone")?));
            self.in_world.retain(|setting| setting.bone() != Some(bone));
            Ok(())
        })
    }

    pub fn play_hosted(
        &mut self,
        layer: i32,
        how: &Play,
        clip: &ffi::HostClip<'_>,
        notifies: &[HostNotify<'_>],
        track: &mut u64,
    ) -> Status {
        *track = 0;
        self.controls.change(|controls| {
            let (play, hosted) = (poseplan::Play::try_from(how)?, host_clip(clip, notifies)?);
            *track = controls.play_hosted(LayerId(id(layer, "layer")?), play.with_clip(&hosted))?.to_bits();
            self.hosted.push((clip.handle, hosted));
            Ok(())
        })
    }

    pub fn play_late(
        &mut self,
        binder: &Binder,
        layer: i32,
        how: &Play,
        asset: &[u8],
        revision: u64,
        track: &mut u64,
    ) -> Status {
        let ticket = self.controls.play_late(binder, layer, how, asset, revision).0;
        *track = ticket.as_ref().map_or(0, |ticket| ticket.track().to_bits());
        ticket.map(|ticket| self.tickets.push(ticket)).err().unwrap_or(Status::Ok)
    }

    pub fn next_report(&mut self, report: &mut Report) -> bool {
        contain(|| self.reports.take(report)).unwrap_or(false)
    }

    pub fn rehearse_panic(&mut self) {
        self.wants_panic = true;
    }

    /// Brings everything that follows the owner up to date.
    #[inline]
    pub(super) fn follow(&mut self, owner: &Owner) -> Status {
        self.controls.change(|controls| {
            for setting in &self.in_world {
                // It passed when it was set, so only a component that is not finite can fail. The last value holds.
                let _ = setting.apply(&owner.placement, controls);
            }
            if !self.trajectory_in_world.is_empty() {
                let _ = trajectory::set(controls, &self.trajectory_in_world, Some(owner));
            }
            controls.set_owner(owner);
            self.aims.component = owner.placement;
            Ok(())
        })
    }

    /// Reports the late clips that have come to an end, and the host's clips that it may let go.
    #[inline]
    pub(super) fn settle(&mut self) {
        let reports = &mut self.reports;
        self.tickets.retain(|ticket| !report_end(ticket, reports));
        self.hosted.retain(|(handle, clip)| {
            let is_in_use = clip.is_in_use();
            if !is_in_use {
                reports.post(Envelope { handle: *handle, ..Envelope::new(ReportKind::Released) }, "", "");
            }
            is_in_use
        });
    }
}

/// False while there is more to come. A clip that bound, but whose track ended unseen, ends in silence.
fn report_end(ticket: &BindingTicket, reports: &mut Mailbox) -> bool {
    let (kind, code) = match ticket.status() {
        _ if ticket.progress() == Progress::FirstPoseSampled => (ReportKind::FirstPose, ""),
        TicketStatus::Pending => return false,
        TicketStatus::Ready => return ticket.progress() == Progress::Bound && !ticket.is_in_use(),
        TicketStatus::Cancelled | TicketStatus::Stale => (ReportKind::BindFailed, "Stale"),
        _ => (ReportKind::BindFailed, ticket.error().map_or("", BindError::code)),
    };
    let (track, text) = (ticket.track(), ticket.to_string());
    let envelope =
        Envelope { code, track: track.to_bits(), layer: track.layer().0.into(), ..Envelope::new(kind) };
    reports.post(envelope, &ticket.asset().id, &text);
    true
}

/// The clip's own rate is folded into its times, as it is when a clip is baked.
fn host_clip(clip: &ffi::HostClip<'_>, notifies: &[HostNotify<'_>]) -> Result<HostClip, ControlError> {
    if !(clip.rate_scale > 0.0 && clip.rate_scale.is_finite()) {
        return Err(ControlError::InvalidValue { setting: "the clip's rate scale", value: clip.rate_scale });
    }
    let (rate, text) = (f64::from(clip.rate_scale), |bytes| String::from_utf8_lossy(bytes).into_owned());
    let notify = |notify: &HostNotify<'_>| Notify {
        name: String::from_utf8_lossy(notify.name).into_owned(),
        time: Ticks::from_seconds(notify.time / rate),
        duration: Ticks::from_seconds(notify.duration / rate),
    };
    let (handle, notifies) = (clip.handle.cast_unsigned(), notifies.iter().map(notify).collect());
    HostClip::new(
        &text(clip.name),
        handle,
        clip.duration / rate,
        clip.is_looping,
        clip.additive.into(),
        notifies,
    )
}

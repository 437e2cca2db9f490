//! One plan playing on one node. The node contains its panics.

use super::convert::owner_and_index;
use super::ffi::{self, CurveValue, MontageClip, NotifyHit, PoseBone, ReportKind, Room};
use super::mailbox::{CAPACITY, Envelope, Mailbox};
use super::owed::montage_name;
use crate::rollback::{MOST_TICKS, PastTicks};
use bytemuck::{cast_slice, cast_slice_mut};
use poseplan::host::{HostPoses, Mesh, MeshBone, SlotClip};
use poseplan::rollback::EventLedger;
use poseplan::{Character, Controls, Diagnostic, EventKind, Snapshot, Step, Workspace};

/// Notify states are reported in every update, so they need room even where a plan allows few events.
const LEAST_NOTIFIES: usize = 32;

pub(super) struct Playback {
    pub character: Character,
    pub snapshot: Snapshot,
    /// Which controls the snapshot is from.
    pub host: u64,
    pub mesh: Mesh,
    /// Only for a character that may be rolled back.
    pub ledger: Option<EventLedger>,
    pub past: Option<Box<PastTicks>>,
    /// How many ticks that keeps, and the number of the next.
    ticks: (i32, u64),
    slots: Vec<SlotClip>,
    /// Put into words on the game thread, since that allocates.
    diagnostics: Vec<Diagnostic>,
}

impl Playback {
    /// `bones` have been checked.
    pub fn new(controls: &mut Controls, bones: &[MeshBone]) -> Self {
        Self {
            snapshot: controls.snapshot(),
            host: controls.host(),
            character: Character::new(controls.plan()),
            mesh: Mesh::new(controls.plan(), bones).expect("the bones were checked"),
            ledger: None,
            past: None,
            ticks: (0, 0),
            slots: Vec::new(),
            diagnostics: Vec::new(),
        }
    }

    pub fn room(&self) -> Room {
        let plan = self.character.plan();
        Room {
            slots: plan.slot_names().len() as i32,
            requests: plan.most_requests() as i32,
            notifies: plan.most_events().max(LEAST_NOTIFIES) as i32,
            curves: plan.curves().len() as i32,
        }
    }

    /// Why the plan is not meant for these bones, if it is not.
    pub fn misfit(&self, bones: &[MeshBone]) -> Option<String> {
        let fewest = bones.len().min(self.character.plan().skeleton().bones().len());
        if let Some(&bone) = self.mesh.misplaced_bones().first() {
            let name = &bones[bone].name;
            return Some(format!(
                "mesh bone `{name}` has another parent than in the plan, which leaves it alone"
            ));
        }
        (self.mesh.driven_bones() * 4 < fewest).then(|| {
            "the plan's skeleton has under a quarter of the mesh's bones, so it is another rig's".to_owned()
        })
    }

    #[inline]
    pub fn keep_past(&mut self, count: i32, next: u64) {
        let count = count.clamp(0, MOST_TICKS);
        if std::mem::replace(&mut self.ticks, (count, next)).0 != count {
            self.past = (count > 0).then(|| PastTicks::new(Ok(self.character.plan()), count));
        }
    }

    #[inline]
    fn record(&mut self, step: Step) {
        if let Some(past) = &mut self.past {
            // Only another plan's character is refused, and this one's plan never changes.
            let _ = past.record_step(self.ticks.1, &self.character, &self.snapshot, step);
        }
    }

    #[inline]
    pub fn update(&mut self, step: Step, montages: &[MontageClip], reports: &mut Mailbox) {
        self.slots.clear();
        self.slots.extend(montages.iter().map(SlotClip::from));
        self.record(step);
        self.character.update_with_slots(&self.snapshot, step, &self.slots);
        self.report(reports);
    }

    pub fn step(&mut self, step: Step, wants_pose: bool, reports: &mut Mailbox) {
        self.record(step);
        if wants_pose {
            self.character.update(&self.snapshot, step);
        } else {
            self.character.simulate(&self.snapshot, step);
        }
        self.report(reports);
    }

    #[inline]
    fn report(&mut self, reports: &mut Mailbox) {
        for mut event in self.character.events() {
            // The driver pairs begins with ends, since a state may be older than the ledger.
            let kind = std::mem::replace(&mut event.kind, EventKind::Point);
            let envelope = Envelope {
                layer: event.layer.0.into(),
                event: kind.into(),
                montage: event.montage,
                was_interrupted: event.was_interrupted,
                identity: event.identity,
                is_repeat: self.ledger.as_mut().is_some_and(|ledger| !ledger.admit(&event)),
                ..Envelope::new(ReportKind::Event)
            };
            let montage =
                event.montage.map_or("", |(montage, _)| montage_name(self.character.plan(), montage));
            reports.post(envelope, event.name, montage);
        }
        for at in 0..self.character.diagnostics().len() {
            self.note(self.character.diagnostics()[at]);
        }
    }

    fn note(&mut self, diagnostic: Diagnostic) {
        // The ticket's own report says more.
        if !matches!(diagnostic, Diagnostic::BindFailed { .. }) && self.diagnostics.len() < CAPACITY {
            self.diagnostics.push(diagnostic);
        }
    }

    #[inline]
    pub fn describe_diagnostics(&mut self, reports: &mut Mailbox) {
        for diagnostic in self.diagnostics.drain(..) {
            let mut envelope = Envelope { code: diagnostic.code(), ..Envelope::new(ReportKind::Diagnostic) };
            if let Diagnostic::TrackEvicted(track) = diagnostic {
                (envelope.track, envelope.layer) = (track.to_bits(), track.layer().0.into());
            }
            reports.post(envelope, diagnostic.code(), &diagnostic.describe(self.character.plan()));
        }
    }

    #[inline]
    pub fn write_requests(&self, out: &mut [ffi::PoseRequest]) -> i32 {
        out.iter_mut().zip(self.character.requests()).map(|(out, request)| *out = request.into()).count()
            as i32
    }

    #[inline]
    pub fn write_notifies(&mut self, out: &mut [NotifyHit]) -> i32 {
        let mut count = 0;
        let mut add = |hit| {
            out.get_mut(count).into_iter().for_each(|out| *out = hit);
            count += 1;
        };
        self.character.visit_notifies(|hit| {
            // A late clip has no asset whose notifies the engine could queue.
            let Some((owner, index)) = hit.source.map(owner_and_index) else { return };
            add(NotifyHit { owner, index, notify: hit.index as i32, weight: hit.weight, phase: hit.phase });
        });
        self.character.visit_montage_notifies(|montage, notify| {
            let (owner, index) = (ffi::ClipOwner::PlanMontage, montage.0.into());
            add(NotifyHit { owner, index, notify: notify as i32, weight: 1.0, phase: 0.0 });
        });
        if count > out.len() {
            self.note(Diagnostic::EventsDropped((count - out.len()) as u64));
        }
        count.min(out.len()) as i32
    }

    /// The lengths of `bones` and `curves` have been checked.
    #[inline]
    pub fn evaluate(
        &self,
        (input, requested, host_curves): (&[PoseBone], &[PoseBone], &[CurveValue]),
        workspace: &mut Workspace,
        bones: &mut [PoseBone],
        curves: &mut [CurveValue],
    ) {
        let count = curves.len();
        let curve = |pose: usize, curve: usize| {
            host_curves.get(pose * count + curve).filter(|given| given.is_set).map(|given| given.value)
        };
        let poses = HostPoses { input: cast_slice(input), requested: cast_slice(requested), curve: &curve };
        let pose =
            self.character.evaluate_on(&self.mesh, &poses, workspace).expect("the mesh is for this plan");
        pose.write_bones(cast_slice_mut(bones)).expect("the length was checked");
        for (out, (&value, &is_set)) in curves.iter_mut().zip(pose.curves().iter().zip(pose.curves_are_set()))
        {
            *out = CurveValue { value, is_set };
        }
        for (other, out) in curves.iter_mut().enumerate().skip(self.character.plan().curves().len()) {
            let value = self.character.other_curve(|pose| curve(pose, other), workspace);
            *out = CurveValue { value: value.unwrap_or_default(), is_set: value.is_some() };
        }
    }
}

//! What a character offers to a host that has a mesh, montages and poses of its own.

use super::update::Outcome;
use crate::graph::{Easing, Passage, TransitionKind};
use crate::host::{HostPoses, Mesh, NotifyHit, PoseRequest, SlotClip, StandIn, notify_hits, shown_weight};
use crate::montage::{Order, Stage};
use crate::vm::Host;
use crate::{Character, LocalPose, MontageId, SlotId, Snapshot, Step, Workspace};

impl Character {
    /// As [`Self::update`], with what the host is playing in the plan's slots.
    pub fn update_with_slots(&mut self, snapshot: &Snapshot, step: Step, slots: &[SlotClip]) {
        self.advance(snapshot, step, slots, true);
    }

    /// As [`crate::Controls::inertialize`], for a host that learns of a cut only after the snapshot. It does nothing
    /// in a plan that cannot inertialize.
    pub fn inertialize(&mut self, length: Step) {
        if self.plan.can_inertialize() {
            let order =
                Order::Inertialize(Passage::new(length.ticks(), TransitionKind::Inertial, Easing::Linear));
            let mut stage = Stage::new(&self.plan.graph.repertoire, self.state.parts(&self.plan).stage);
            stage.obey(&order, 0, &mut self.outcome.notices);
        }
    }

    /// The poses that the host must sample before it evaluates. There are at most [`crate::Plan::most_requests`].
    pub fn requests(&self) -> impl ExactSizeIterator<Item = PoseRequest> {
        self.outcome.program.requests.iter(&self.plan, &self.outcome.program.pins)
    }

    /// As [`Self::evaluate`], in a mesh's proportions and with the host's poses. `None` if the mesh was made for
    /// another plan.
    pub fn evaluate_on<'a>(
        &'a self,
        mesh: &'a Mesh,
        poses: &HostPoses<'a>,
        workspace: &'a mut Workspace,
    ) -> Option<LocalPose<'a>> {
        (mesh.plan_serial == self.plan.serial)
            .then(|| self.pose(Some(Host { mesh, poses: *poses }), workspace))
    }

    /// Mixes a curve that the plan does not know, given its value in each of the host's poses that has it: 0 is the
    /// input, and then come the requests. `None` if no pose with weight has it.
    pub fn other_curve(
        &self,
        value_in: impl Fn(usize) -> Option<f32>,
        workspace: &mut Workspace,
    ) -> Option<f32> {
        workspace.prepare(&self.plan);
        workspace.curves.other(&self.plan, &self.outcome.lineup, &self.outcome.program, value_in)
    }

    /// How much of a slot would show if a clip filled it, on the bone where that is most.
    pub fn slot_weight(&self, slot: SlotId) -> f32 {
        let (plan, Outcome { lineup, program, .. }) = (&*self.plan, &self.outcome);
        let seats = lineup.frame.seats.iter().filter(|seat| seat.slot == slot);
        let shown = seats.map(|seat| shown_weight(plan, lineup, program, seat.layer, seat.weight));
        shown.fold(0.0, f32::max)
    }

    /// The input pose's effective weight, on the bone where that is most.
    pub fn input_weight(&self) -> f32 {
        let (lineup, program) = (&self.outcome.lineup, &self.outcome.program);
        let rows = || (0..lineup.overrides).filter(|&row| lineup.playing[row].clip == StandIn::Input.id());
        if rows().next().is_none() {
            return 0.0;
        }
        let on_class = |class| rows().map(|row| program.weight(row, class)).sum();
        (0..self.plan.masks.classes()).map(on_class).fold(0.0, f32::max)
    }

    /// The notifies of [`crate::montage::Montage::asset`]s that the last update passed or is inside, by their places there.
    pub fn visit_montage_notifies(&self, mut visit: impl FnMut(MontageId, usize)) {
        let montages = self.plan.declared_montages();
        if montages.is_empty() {
            return;
        }
        let stage = self.state.view(&self.plan).stage;
        let fired = self.outcome.events.iter().filter_map(|fired| {
            fired.playback.filter(|of| of.is_own).map(|of| (of.id, of.montage, fired.index))
        });
        let over = fired.filter(|mark| stage.open_marks().all(|open| open != *mark));
        for (_, montage, mark) in over.chain(stage.open_marks()) {
            let notify = montages.get(montage.get()).and_then(|it| it.notify_of(mark));
            notify.into_iter().for_each(|notify| visit(montage, notify));
        }
    }

    /// Visits each notify that the last update touched, once for each playback of its clip.
    pub fn visit_notifies<'a>(&'a self, visit: impl FnMut(NotifyHit<'a>)) {
        if self.outcome.is_real {
            let Outcome { lineup, program, runs, .. } = &self.outcome;
            notify_hits(&self.plan, (lineup, runs), program, visit);
        }
    }
}

//! The worker's half of a character.

use super::state::State;
use super::update::{Outcome, Update};
use crate::actions::Track;
use crate::explain::{Explanation, explain};
use crate::graph::{PoseHistory, Walk};
use crate::host::SlotClip;
use crate::vm::Host;
use crate::{Clip, ClipId, Controls, Diagnostic, LocalPose, Plan, Snapshot, Step, TrackStatus, Workspace};
use parking_lot::Mutex;
use std::sync::Arc;

/// One character's state, and what its last update produced.
///
/// Update may run any number of times between evaluations. Evaluate may be skipped, repeated, or called first.
#[derive(Debug)]
pub struct Character {
    pub(super) plan: Arc<Plan>,
    /// Whose snapshots it has been given.
    pub(super) host: u64,
    /// For [`Snapshot::restores`].
    pub(super) restores: u32,
    /// How a recorder notices one.
    pub(super) teleports: u32,
    pub(super) state: State,
    pub(super) outcome: Outcome,
    /// Locked only by evaluate, and only in a plan that has any.
    pub(super) history: Mutex<PoseHistory>,
    /// Where a save is checked before it takes the state's place. The first restore makes it.
    pub(super) spare: Option<State>,
}

impl Character {
    /// At the start of its plan, with every parameter at its default.
    pub fn new(plan: &Arc<Plan>) -> Self {
        let defaults = Controls::new(plan).snapshot();
        let mut character = Self {
            plan: plan.clone(),
            host: defaults.host,
            restores: 0,
            teleports: 0,
            spare: None,
            state: State::initial(plan),
            outcome: Outcome::new(plan),
            history: Mutex::new(PoseHistory::new(plan)),
        };
        // A rehearsal makes the first program. The state keeps only the defaults and which layers start awake, so
        // that the first real update still fires start events and reports.
        character.update(&defaults, Step::ZERO);
        let rehearsed = std::mem::replace(&mut character.state, State::initial(plan));
        let state = character.state.parts(plan);
        state
            .layers
            .iter_mut()
            .zip(rehearsed.view(plan).layers)
            .for_each(|(layer, rehearsed)| layer.weight = rehearsed.weight);
        character.outcome.is_real = false;
        character.outcome.events.clear();
        character.outcome.diagnostics.clear();
        character
    }

    /// The plan that it plays.
    pub fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    /// From the next update, every clip layer and graph starts again and the gap holds no pose. Tracks go on.
    pub fn restart(&mut self) {
        let state = self.state.parts(&self.plan);
        state.layers.iter_mut().for_each(|layer| layer.has_started = 0);
        bytemuck::fill_zeroes(state.gap.timers);
        Walk::forget(state.graph);
    }

    /// Forgets the earlier poses that transitions blend from. Call it when the character is moved by a jump.
    pub fn teleport(&mut self) {
        self.teleports = self.teleports.wrapping_add(1);
        self.history.get_mut().clear();
    }

    /// Applies the snapshot's parameters and new commands, then advances by `step`.
    ///
    /// A snapshot from other [`Controls`] than the last one's takes over: the old controls' tracks and montages end at once.
    pub fn update(&mut self, snapshot: &Snapshot, step: Step) {
        self.advance(snapshot, step, &[], true);
    }

    /// As [`Self::update`], to the same state, events and root motion, for a server or a replay that wants no pose.
    /// Until the next update, the character evaluates to the reference pose.
    pub fn simulate(&mut self, snapshot: &Snapshot, step: Step) {
        self.advance(snapshot, step, &[], false);
    }

    pub(super) fn advance(&mut self, snapshot: &Snapshot, step: Step, slots: &[SlotClip], is_posed: bool) {
        if self.host != snapshot.host && snapshot.plan.serial == self.plan.serial {
            (self.host, self.restores) = (snapshot.host, snapshot.restores);
            self.state.forget_commands(&self.plan);
            self.interrupt_montages();
        }
        let (plan, restores) = (&*self.plan, self.restores);
        Update {
            plan,
            state: self.state.parts(plan),
            outcome: &mut self.outcome,
            step,
            slots,
            restores,
            is_posed,
        }
        .run(snapshot);
    }

    /// Makes the pose and curves that the last update decided on. What only a host can sample is the rest pose.
    pub fn evaluate<'a>(&'a self, workspace: &'a mut Workspace) -> LocalPose<'a> {
        self.pose(None, workspace)
    }

    #[inline]
    pub(super) fn pose<'a>(&'a self, host: Option<Host<'a>>, workspace: &'a mut Workspace) -> LocalPose<'a> {
        workspace.prepare(&self.plan);
        let Outcome { lineup, program, .. } = &self.outcome;
        if !program.pins.is_empty() {
            program.note_sampled(&self.plan);
        }
        if !self.plan.curves().is_empty() {
            workspace.curves.mix(
                &self.plan,
                lineup,
                program,
                &host.map(|host| host.poses).unwrap_or_default(),
            );
        }
        // The rehearsal's pose is not one that the character moves on from.
        let mut history =
            (self.plan.graph.extent.histories > 0 && self.outcome.is_real).then(|| self.history.lock());
        workspace.run(&self.plan, program, host, history.as_deref_mut())
    }

    /// The clip that an event or a track names: one of the plan's, or a late one. A late clip's id holds only
    /// until the next update.
    pub fn clip(&self, clip: ClipId) -> Option<&Clip> {
        self.outcome.program.pins.find(&self.plan, clip)
    }

    /// What the last update had to work around.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.outcome.diagnostics
    }

    /// Every run-time track that has not ended.
    pub fn tracks(&self) -> impl Iterator<Item = TrackStatus> {
        self.state.view(&self.plan).tracks.iter().filter_map(Track::status)
    }

    /// The whole state, for comparing or hashing. Its layout may change between versions.
    pub fn state_bytes(&self) -> &[u8] {
        self.state.bytes()
    }

    /// The current state of each machine that the last update visited, outer ones first, with its layer.
    pub fn machine_states(&self) -> impl Iterator<Item = (crate::LayerId, &str)> {
        self.outcome.lineup.frame.states(&self.plan, self.state.view(&self.plan).graph)
    }

    /// Who made each bone of the present pose, and who did not and why. It allocates.
    pub fn explain(&self) -> Explanation {
        let state = self.state.view(&self.plan);
        let weights: Vec<f32> = state.layers.iter().map(|layer| layer.weight).collect();
        let Outcome { lineup, program, .. } = &self.outcome;
        explain(
            &self.plan,
            &weights,
            (state.tracks, state.graph, state.params, &state.stage),
            lineup,
            program,
        )
    }
}

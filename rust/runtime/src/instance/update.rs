//! Update: plan, state and snapshot in; new state, events and a program out. It never reads a pose.

use super::graphs::GraphBuffers;
use super::settings::Settings;
use super::state::Parts;
use crate::actions::Tracks;
use crate::binding::Pins;
use crate::compose::{FiredEvent, Lineup, Playing, TrackClaim, fill_table};
use crate::def::ConstraintKind;
use crate::graph::{Frame, NO_BRANCH};
use crate::host::{Ground, Requests, Script, ScriptKind, SlotClip, StandIn, slot_playbacks};
use crate::matching::Steering;
use crate::montage::{NO_PLACE, Notices, Runs};
use crate::plan::Site;
use crate::time::{Playhead, Rate, Travel};
use crate::vm::{Program, Task, Weights};
use crate::{Diagnostic, LayerId, ParamId, Plan, Snapshot, Step, Ticks, Transform};

/// What the last update produced. Each buffer has all the room that the plan can need.
#[derive(Debug)]
pub(crate) struct Outcome {
    pub lineup: Lineup,
    pub program: Program,
    pub events: Vec<FiredEvent>,
    pub diagnostics: Vec<Diagnostic>,
    pub root_motion: Transform,
    pub step: Step,
    pub graphs: GraphBuffers,
    pub runs: Runs,
    pub notices: Notices,
    /// False until the first update, when all this is from a rehearsal.
    pub is_real: bool,
}

impl Outcome {
    pub fn new(plan: &Plan) -> Self {
        let capacity = plan.capacity;
        Self {
            lineup: Lineup {
                playing: Vec::with_capacity(capacity.playbacks),
                overrides: 0,
                frame: Frame::new(plan),
            },
            graphs: GraphBuffers::new(plan),
            program: Program {
                tasks: Vec::with_capacity(capacity.tasks),
                table: vec![0.0; capacity.table],
                rows: 0,
                is_uniform: false,
                kept: Vec::with_capacity(3 * plan.graph.extent.branches * plan.masks.classes()),
                stamp: Default::default(),
                pins: Pins::new(plan),
                snapshots: plan
                    .graph
                    .snapshots
                    .iter()
                    .map(|_| super::PoseSnapshot { pose: plan.layout.rest.clone(), is_given: false })
                    .collect(),
                requests: Requests::new(plan),
                ground: Ground::new(plan),
                scales_unevenly: false,
            },
            events: Vec::with_capacity(if plan.has_events { plan.most_events() } else { 0 }),
            step: Step::ZERO,
            runs: Runs::new(&plan.graph.repertoire),
            notices: Notices::new(capacity.notices),
            diagnostics: Vec::with_capacity(capacity.diagnostics),
            root_motion: Transform::IDENTITY,
            is_real: false,
        }
    }

    /// For when the state is no longer the one that this came from. It leaves the reference pose, and nothing to report.
    #[inline]
    pub fn forget(&mut self) {
        self.lineup.clear();
        self.lineup.frame.clear();
        self.runs.clear();
        self.events.clear();
        self.diagnostics.clear();
        self.program.requests.clear();
        self.program.show_reference();
        (self.root_motion, self.is_real) = (Transform::IDENTITY, false);
    }
}

pub(super) struct Update<'a> {
    pub plan: &'a Plan,
    pub state: Parts<'a>,
    pub outcome: &'a mut Outcome,
    pub step: Step,
    pub slots: &'a [SlotClip],
    /// The character's count, for [`Snapshot::restores`].
    pub restores: u32,
    /// Whether it makes a program for the pose.
    pub is_posed: bool,
}

impl Update<'_> {
    #[inline(always)]
    pub fn run(mut self, snapshot: &Snapshot) {
        let plan = self.plan;
        self.outcome.events.clear();
        self.outcome.diagnostics.clear();
        self.outcome.lineup.clear();
        (self.outcome.is_real, self.outcome.step) = (true, self.step);
        *self.state.clock = *self.state.clock + self.step.ticks();
        let mut scripts: &[Script] = &[];
        if snapshot.plan.serial == plan.serial {
            scripts = &snapshot.scripts;
            Ground::copy(&mut self.outcome.program.ground, &snapshot.ground);
            self.take_params(snapshot);
            self.take_commands(snapshot);
        } else {
            self.outcome.diagnostics.push(Diagnostic::ForeignSnapshot);
        }
        let has_late_clips = !self.outcome.program.pins.is_empty();
        if has_late_clips {
            self.bind_late_clips();
        }
        let has_logic = plan.has_logic;
        if has_logic {
            self.outcome.lineup.frame.clear();
            self.begin_logic();
            self.fill_slots();
        }
        for &layer in &plan.layer_order {
            self.advance_layer(layer);
        }
        if has_logic {
            self.synchronise();
            self.add_slots_additives();
        }

        let is_weighed = self.is_posed || plan.logic_reads_weights || self.may_hear_a_layer();
        let Outcome { lineup, program, diagnostics, graphs, .. } = self.outcome;
        if is_weighed {
            fill_table(plan, lineup, &mut graphs.scales, program);
        } else {
            lineup.clear();
        }
        if !plan.gap_classes.is_empty() && self.state.gap.update(plan, lineup, self.step, program) {
            diagnostics.push(Diagnostic::MissingBaseContribution);
        }
        if plan.has_events {
            self.fire_events();
        }
        if plan.hands_out_root_motion {
            self.hand_out_motion();
        }
        self.outcome.program.requests.clear();
        if self.is_posed {
            self.emit_layers();
            if has_logic {
                self.emit_inertia();
            }
            self.emit_constraints(scripts);
            if plan.has_hosted_clips || has_late_clips || !self.slots.is_empty() {
                Requests::gather(plan, &self.outcome.lineup, &mut self.outcome.program);
            }
        } else {
            self.emit_nothing();
        }
        if has_logic {
            self.read_curves();
            self.sweep_montages();
            if !is_weighed {
                self.outcome.lineup.frame.clear();
            }
        }
        if has_late_clips {
            self.release_pins();
        }
    }

    /// `bit` counts through the parameters, the layers and the constraints. Slots count from the end.
    #[cold]
    pub(super) fn report_once(&mut self, bit: usize, diagnostic: Diagnostic) {
        let (word, flag) = (&mut self.state.reported[bit / 64], 1 << (bit % 64));
        if *word & flag == 0 {
            *word |= flag;
            self.outcome.diagnostics.push(diagnostic);
        }
    }

    #[inline]
    fn take_params(&mut self, snapshot: &Snapshot) {
        for (index, value) in snapshot.params.iter().enumerate() {
            if glam::Vec4::from_array(*value).is_finite() {
                self.plan.packing.put(index, *value, self.state.params);
            } else {
                self.report_once(index, Diagnostic::NonFiniteInput(ParamId(index as u16)));
            }
        }
        if !snapshot.steering.is_empty() {
            self.state.params[Steering::numbers(self.plan)].copy_from_slice(snapshot.steering.as_flattened());
        }
    }

    #[inline]
    fn advance_layer(&mut self, layer: LayerId) {
        let (plan, def, pins) = (self.plan, &self.plan.def.layers[layer.get()], &self.outcome.program.pins);
        let (state, lineup) = (&mut self.state.layers[layer.get()], &mut self.outcome.lineup);
        let mut settings = Settings::new(self.plan, self.state.params);
        let weight = settings.number(&def.weight);
        let (was_awake, is_awake) = (state.weight > 0.0, weight > 0.0);
        // A layer shows its start on the frame that it wakes.
        let step = if was_awake { self.step } else { Step::ZERO };
        let mut add = |track, clip: crate::ClipId, time, travel| {
            let (layer_priority, layer_weight, layer_mask) = (def.priority, weight, def.mask);
            let playing = Playing {
                layer,
                layer_priority,
                layer_weight,
                layer_mask,
                track,
                clip,
                time,
                travel,
                branch: NO_BRANCH,
                mover: NO_PLACE,
            };
            lineup.add(playing, pins.clip(plan, clip).is_additive());
        };
        let mut slot_faults = [false; 2];
        match &self.plan.sites[layer.get()] {
            Site::Clip { clip, rate, start } if is_awake => {
                let (timeline, rate) =
                    (plan.clips()[clip.get()].timeline(), Rate::new(settings.number(rate)));
                if state.has_started == 0 {
                    let start = start.as_ref().map(|start| Ticks::from_f32_seconds(settings.number(start)));
                    state.playhead = Playhead::start(timeline, start.unwrap_or(timeline.default_start(rate)));
                }
                let travel = state.playhead.advance(timeline, step, rate);
                add(None, *clip, state.playhead.position(), travel);
            }
            Site::Input if is_awake => add(None, StandIn::Input.id(), Ticks::ZERO, Travel::NONE),
            &Site::Slot { slot, max } if is_awake && !self.slots.is_empty() => {
                let faults = slot_playbacks(plan, (slot, max), self.slots, |clip, time, weight| {
                    add(Some(TrackClaim { priority: 0, weight, mask: None }), clip, time, Travel::NONE);
                });
                slot_faults = [faults.has_invalid, faults.is_overfull];
            }
            Site::Clip { .. } | Site::Input | Site::Slot { .. } | Site::Graph(..) => {}
            Site::Tracks(places) => {
                let mut tracks = Tracks(&mut self.state.tracks[places.clone()]);
                tracks.advance_fades(self.step);
                if is_awake {
                    for (claim, clip, time, travel) in tracks.advance(step, plan, pins) {
                        add(Some(claim), clip, time, travel);
                    }
                } else if was_awake {
                    tracks.rewind(plan, pins);
                }
            }
        }
        (state.weight, state.has_started) = (if is_awake { weight } else { 0.0 }, is_awake.into());
        if settings.met_non_finite | (is_awake && plan.has_logic && self.walk(layer, weight, step)) {
            self.report_once(
                self.plan.def.params.len() + layer.get(),
                Diagnostic::NonFiniteLayerSetting(layer),
            );
        }
        if slot_faults != [false; 2] {
            self.report_slot(layer, slot_faults);
        }
    }

    #[cold]
    pub(super) fn report_slot(&mut self, layer: LayerId, faults: [bool; 2]) {
        let diagnostics = [Diagnostic::InvalidSlotClip(layer), Diagnostic::SlotFull(layer)];
        let first = self.plan.capacity.reported - 2 * (layer.get() + 1);
        for at in (0..2).filter(|&at| faults[at]) {
            self.report_once(first + at, diagnostics[at]);
        }
    }

    /// Override layers, then the gap, then additive layers. What reaches no bone is left out.
    #[inline]
    fn emit_layers(&mut self) {
        let Outcome { lineup, program, graphs, .. } = self.outcome;
        let (plan, classes, mut inputs) = (self.plan, self.plan.masks.classes(), 0);
        program.tasks.clear();
        program.kept.clear();
        for (row, &Playing { clip, time, branch, .. }) in
            lineup.playing[..lineup.overrides].iter().enumerate()
        {
            if branch != NO_BRANCH {
                inputs += graphs.emit(plan, lineup, row, self.state.graph, program);
            } else if let Some(weights) = program.row_weights(row, classes) {
                program.tasks.push(Task::Sample { clip, time, weights });
                inputs += 1;
            }
        }
        if !plan.gap_classes.is_empty() {
            inputs += self.state.gap.emit(plan, program);
        }
        program.tasks.push(Task::Blend { inputs, weights: Weights::FULL });
        for (row, &Playing { clip, time, layer_mask, branch, .. }) in
            lineup.playing.iter().enumerate().skip(lineup.overrides)
        {
            if branch != NO_BRANCH {
                graphs.emit(plan, lineup, row, self.state.graph, program);
            } else if let Some(weights) = program.row_weights(row, classes) {
                program.tasks.push(Task::Additive { clip, time, weights, mask: layer_mask });
            }
        }
    }

    /// The reference pose. A constraint's settings are still read, since their faults are noted in the state.
    #[inline(never)]
    fn emit_nothing(&mut self) {
        self.outcome.program.tasks.clear();
        self.emit_constraints(&[]);
        self.outcome.program.show_reference();
    }

    #[inline(always)]
    fn emit_constraints(&mut self, scripts: &[Script]) {
        let def = &self.plan.def;
        for (index, constraint) in def.constraints.iter().enumerate() {
            let mut settings = Settings::new(self.plan, self.state.params);
            if let Some(max_lod) = constraint.max_lod {
                self.outcome.program.open_threshold(max_lod, None);
            }
            if let ConstraintKind::Scripted { .. } = constraint.kind {
                let weight = settings.number(&constraint.weight).min(1.0);
                emit_scripts(self.plan, scripts, weight, &mut self.outcome.program);
            } else if let Some((own, history)) = &self.plan.graph.constraints[index] {
                let weight = settings.number(&constraint.weight).min(1.0);
                self.outcome.program.tasks.extend(own.call(weight, *history, &mut settings).map(Task::Call));
            } else if let Some(task) = settings.constraint_task(index as u16, constraint) {
                self.outcome.program.tasks.push(task);
            }
            if constraint.max_lod.is_some() {
                self.outcome.program.close_threshold();
            }
            if settings.met_non_finite {
                let bit = def.params.len() + def.layers.len() + index;
                self.report_once(bit, Diagnostic::NonFiniteConstraintSetting(index as u16));
            }
        }
    }
}

fn emit_scripts(plan: &Plan, scripts: &[Script], constraint_weight: f32, program: &mut Program) {
    program.scales_unevenly = scripts.iter().any(Script::scales_unevenly);
    for script in scripts {
        let (constraint, weight) = (plan.script_chain(script.bone), script.weight * constraint_weight);
        program.tasks.extend((weight > 0.0).then_some(match script.kind {
            ScriptKind::Write(write) => Task::WriteBone { constraint, weight, write },
            ScriptKind::Reach(goal) => Task::TwoBoneIk { constraint, weight, goal },
        }));
    }
}

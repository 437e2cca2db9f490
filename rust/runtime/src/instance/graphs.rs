//! The part of update that runs graphs, and keeps what their expressions read.

use super::update::{Outcome, Update};
use crate::compose::{Curves, Lineup, Playing};
use crate::def::ParamRole;
use crate::graph::{Emitter, Scales, Walk};
use crate::host::HostPoses;
use crate::vm::Program;
use crate::{LayerId, Plan, Step};

/// All empty for a plan without graphs that reads no curve.
#[derive(Debug)]
pub(crate) struct GraphBuffers {
    pub scales: Vec<Scales>,
    emitter: Emitter,
    curves: Curves,
    /// Each parameter that holds a curve, with that curve.
    read_curves: Vec<(usize, usize)>,
}

impl GraphBuffers {
    pub fn new(plan: &Plan) -> Self {
        let curve_of = |role: &ParamRole| match role {
            ParamRole::Curve(name) => plan.curves().binary_search(name).ok(),
            _ => None,
        };
        let params = plan.def.params.iter().enumerate();
        let read_curves: Vec<_> =
            params.filter_map(|(index, param)| Some((index, curve_of(&param.role)?))).collect();
        let mut curves = Curves::default();
        if !read_curves.is_empty() {
            curves.resize(plan);
        }
        let scales = vec![Scales::default(); plan.graph.extent.branches * plan.masks.classes()];
        Self { scales, emitter: Emitter::new(plan), curves, read_curves }
    }

    /// At a layer's first row in its own stage, emits its whole graph. Returns how many operands that leaves.
    #[inline(never)]
    pub fn emit(
        &mut self,
        plan: &Plan,
        lineup: &Lineup,
        row: usize,
        arena: &[u64],
        program: &mut Program,
    ) -> u32 {
        let (layer, frame, is_aside) = (lineup.playing[row].layer, &lineup.frame, row >= lineup.overrides);
        let is_first = row == 0 || row == lineup.overrides || lineup.playing[row - 1].layer != layer;
        let is_its_root = |root: &usize| {
            (frame.branches[*root].layer, frame.branches[*root].flow.is_aside) == (layer, is_aside)
        };
        let root = is_first.then(|| frame.roots().find(is_its_root)).flatten();
        root.map_or(0, |root| self.emitter.layer((plan, frame, &self.scales), arena, root, program))
    }
}

impl Update<'_> {
    /// Brings parameters into their ranges, moves springs, and counts the update.
    #[inline(never)]
    pub(super) fn begin_logic(&mut self) {
        let (plan, seconds) = (self.plan, self.step.ticks().seconds());
        for &index in &plan.tended {
            let def = &plan.def.params[index];
            let (numbers, start) = (&mut *self.state.params, plan.packing.start(index));
            match def.role {
                ParamRole::Input => numbers[start] = def.info.admit(numbers[start]),
                ParamRole::Variable(Some(spring)) => {
                    plan.packing.put(
                        index,
                        spring.advance(plan.packing.get(index, numbers), seconds),
                        numbers,
                    );
                }
                ParamRole::StateClock => numbers[start + 2] = seconds as f32,
                _ => {}
            }
        }
        if !plan.graph.is_empty() {
            self.outcome.program.stamp = Walk::begin_update(self.state.graph, self.step);
        }
        if !plan.graph.preamble.is_empty() {
            self.assign();
        }
    }

    /// A value that is not finite is reported against the first layer.
    fn assign(&mut self) {
        let (Plan { def, graph, .. }, params) = (self.plan, &mut *self.state.params);
        let is_first = self.outcome.program.stamp.update == Walk::FIRST_UPDATE;
        let initially = if is_first { &graph.preamble.initially[..] } else { &[] };
        let faults =
            [initially, &graph.preamble.always].map(|list| crate::graph::assign(list, self.plan, params));
        if faults != [false; 2] && !def.layers.is_empty() {
            self.report_once(def.params.len(), crate::Diagnostic::NonFiniteLayerSetting(LayerId(0)));
        }
    }

    /// Adds an awake layer's graph to the lineup, or its slot's montages. Returns whether a setting was not finite.
    #[inline(never)]
    pub(super) fn walk(&mut self, layer: LayerId, layer_weight: f32, step: Step) -> bool {
        let plan = self.plan;
        let Some(root) = &plan.graph.roots[layer.get()] else {
            self.seat_layer(layer, layer_weight);
            return false;
        };
        let lineup = &mut self.outcome.lineup;
        let (first, def) = (lineup.frame.branches.len(), &plan.def.layers[layer.get()]);
        let mut walk = Walk {
            plan,
            arena: self.state.graph,
            params: self.state.params,
            frame: &mut lineup.frame,
            step,
            met_non_finite: false,
        };
        walk.layer(layer, root, layer_weight);
        let met_non_finite = walk.met_non_finite;
        if std::mem::take(&mut lineup.frame.has_full_stack) {
            self.outcome.diagnostics.push(crate::Diagnostic::PlaybackEvicted(layer));
        }
        for index in first..lineup.frame.branches.len() {
            let branch = &lineup.frame.branches[index];
            let Some((leaf, travel)) = lineup.frame.leaf(index) else { continue };
            let playing = Playing {
                layer,
                layer_priority: def.priority,
                layer_weight,
                layer_mask: def.mask,
                track: None,
                clip: leaf.clip,
                time: leaf.time,
                travel,
                branch: index as u16,
                mover: branch.mover,
            };
            lineup.add(playing, branch.flow.is_aside);
        }
        met_non_finite
    }

    /// Once every layer has been walked, moves the clips that are in sync groups.
    #[inline(never)]
    pub(super) fn synchronise(&mut self) {
        let Lineup { playing, frame, .. } = &mut self.outcome.lineup;
        if !frame.synchronise(&self.plan.graph.sync, self.state.graph, self.step) {
            return;
        }
        for playing in playing {
            if let Some((leaf, travel)) = frame.leaf(playing.branch.into()) {
                (playing.time, playing.travel) = (leaf.time, travel);
            }
        }
    }

    /// For the next update's expressions. Only keys count, since no update reads a host's pose.
    pub(super) fn read_curves(&mut self) {
        let Outcome { lineup, program, graphs, .. } = self.outcome;
        for &(param, curve) in &graphs.read_curves {
            self.state.params[self.plan.packing.start(param)] = graphs
                .curves
                .one((self.plan, lineup, program), &HostPoses::default(), curve, &mut false)
                .unwrap_or(0.0);
        }
    }
}

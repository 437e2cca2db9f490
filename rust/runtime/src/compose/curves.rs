//! Curves are budgeted like bones, among the clips that have them. What is left over counts as 0.

use super::{Lineup, Playing, channel_weights};
use crate::Plan;
use crate::graph::{Channel, Scales};
use crate::host::HostPoses;
use crate::vm::Program;

/// A workspace's buffers for curves.
#[derive(Debug, Default)]
pub(crate) struct Curves {
    pub values: Vec<f32>,
    /// Whether anything with weight has each one.
    pub are_set: Vec<bool>,
    weights: Vec<f32>,
    /// Which clips had the curve that `weights` are for.
    weighed: Vec<bool>,
    samples: Vec<Option<f32>>,
    scales: Vec<Scales>,
}

impl Curves {
    pub fn resize(&mut self, plan: &Plan) {
        self.values.resize(plan.curves().len(), 0.0);
        self.are_set.resize(plan.curves().len(), false);
        self.weights.resize(plan.capacity.playbacks, 0.0);
        self.weighed.resize(plan.capacity.playbacks, false);
        self.samples.resize(plan.capacity.playbacks, None);
        self.scales.resize(plan.graph.extent.branches, Scales::default());
    }

    /// A curve that only the host's poses have, and so no mask names.
    pub fn other(
        &mut self,
        plan: &Plan,
        lineup: &Lineup,
        program: &Program,
        value_in: impl Fn(usize) -> Option<f32>,
    ) -> Option<f32> {
        let sample = |row: usize| {
            let Playing { clip, time, .. } = lineup.playing[row];
            program
                .pins
                .clip(plan, clip)
                .is_hosted()
                .then(|| value_in(program.host_pose(clip, time)?))
                .flatten()
        };
        let weights = &mut self.weights[..lineup.playing.len()];
        channel_weights(
            plan,
            lineup,
            Channel::OtherCurve,
            |row| sample(row).is_some(),
            (weights, &mut self.scales),
        );
        let weighted = weights.iter().enumerate().filter(|(_, weight)| **weight > 0.0);
        weighted.filter_map(|(row, weight)| Some(sample(row)? * weight)).reduce(|sum, part| sum + part)
    }

    pub fn mix(&mut self, plan: &Plan, lineup: &Lineup, program: &Program, host: &HostPoses<'_>) {
        // Neighbouring curves mostly have the same sources and masks, and so the same weights.
        let mut are_weighed = false;
        for curve in 0..self.values.len() {
            are_weighed &= curve > 0 && plan.masks.curve_is_like_last(curve);
            let value = self.one((plan, lineup, program), host, curve, &mut are_weighed);
            (self.values[curve], self.are_set[curve]) = (value.unwrap_or(0.0), value.is_some());
        }
    }

    /// A curve's value, if it is set. `are_weighed` is whether the weights of an earlier call are for its masks.
    #[inline]
    pub fn one(
        &mut self,
        (plan, lineup, program): (&Plan, &Lineup, &Program),
        host: &HostPoses<'_>,
        curve: usize,
        are_weighed: &mut bool,
    ) -> Option<f32> {
        let (samples, weights) =
            (&mut self.samples[..lineup.playing.len()], &mut self.weights[..lineup.playing.len()]);
        for (sample, &Playing { clip: id, time, branch, .. }) in samples.iter_mut().zip(&lineup.playing) {
            let clip = program.pins.clip(plan, id);
            let flow = lineup.frame.branches.get(usize::from(branch)).map(|branch| &branch.flow);
            let curve = plan.masks.mirrored_curve(flow.and_then(|flow| flow.mirror), curve);
            let found = if clip.is_hosted() {
                program.host_pose(id, time).and_then(|pose| (host.curve)(pose, curve))
            } else {
                clip.curve(curve).map(|keys| keys.sample(time))
            };
            let is_subtracted = flow.is_some_and(|flow| flow.is_subtracted);
            *sample = found.map(|value| if is_subtracted { -value } else { value });
        }
        if samples.iter().all(Option::is_none) {
            return None;
        }
        for (had, sample) in self.weighed.iter_mut().zip(&*samples) {
            *are_weighed &= std::mem::replace(had, sample.is_some()) == sample.is_some();
        }
        if !std::mem::replace(are_weighed, true) {
            channel_weights(
                plan,
                lineup,
                Channel::Curve(curve),
                |row| samples[row].is_some(),
                (weights, &mut self.scales),
            );
        }
        let weighted = samples.iter().zip(&*weights).filter(|(_, weight)| **weight > 0.0);
        weighted.fold(None, |sum, (sample, weight)| Some(sum.unwrap_or(0.0) + sample.unwrap_or(0.0) * weight))
    }
}

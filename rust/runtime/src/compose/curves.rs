//! Curves are budgeted like bones, among the clips that have them. What is left over counts as 0.

use super::{Lineup, Playing, effective_weights};
use crate::Plan;
use crate::host::HostPoses;
use crate::vm::Program;

/// A workspace's buffers for curves.
#[derive(Debug, Default)]
pub(crate) struct Curves {
    pub values: Vec<f32>,
    /// Whether anything with weight has each one.
    pub are_set: Vec<bool>,
    weights: Vec<f32>,
    samples: Vec<Option<f32>>,
}

impl Curves {
    pub fn resize(&mut self, plan: &Plan) {
        self.values.resize(plan.curves().len(), 0.0);
        self.are_set.resize(plan.curves().len(), false);
        self.weights.resize(plan.capacity.playbacks, 0.0);
        self.samples.resize(plan.capacity.playbacks, None);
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
        effective_weights(lineup, |_| 1.0, |row| sample(row).is_some(), weights);
        let weighted = weights.iter().enumerate().filter(|(_, weight)| **weight > 0.0);
        weighted.filter_map(|(row, weight)| Some(sample(row)? * weight)).reduce(|sum, part| sum + part)
    }

    pub fn mix(&mut self, plan: &Plan, lineup: &Lineup, program: &Program, host: &HostPoses<'_>) {
        let Self { values, are_set, weights, samples } = self;
        let samples = &mut samples[..lineup.playing.len()];
        for (curve, (value, is_set)) in values.iter_mut().zip(are_set).enumerate() {
            // Neighbouring curves mostly have the same sources and masks, and so the same weights.
            let mut is_like_last = curve > 0 && plan.masks.curve_is_like_last(curve);
            for (sample, &Playing { clip: id, time, .. }) in samples.iter_mut().zip(&lineup.playing) {
                let clip = program.pins.clip(plan, id);
                let found = if clip.is_hosted() {
                    program.host_pose(id, time).and_then(|pose| (host.curve)(pose, curve))
                } else {
                    clip.curve(curve).map(|keys| keys.sample(time))
                };
                is_like_last &= std::mem::replace(sample, found).is_some() == found.is_some();
            }
            if !is_like_last {
                let mask_weight = |mask| plan.masks.curve_weight(mask, curve);
                effective_weights(lineup, mask_weight, |row| samples[row].is_some(), weights);
            }
            (*value, *is_set) = (0.0, false);
            for (sample, weight) in samples.iter().zip(&*weights).filter(|(_, weight)| **weight > 0.0) {
                (*value, *is_set) = (*value + sample.unwrap_or(0.0) * weight, true);
            }
        }
    }
}

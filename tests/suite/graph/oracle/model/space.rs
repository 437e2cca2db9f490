//! Blend spaces, by trying every edge and triangle.

use super::super::cases::node::{AXIS_ENDS, Axis, Kind, Node, Role, Space, Trait};
use super::mix::Branch;
use super::sync::cycles;
use super::timeline::Timeline;
use super::walk::{Children, Flow, State, Walk};
use crate::reference::keys::seconds;
use poseplan::glam::DVec2;
use std::collections::BTreeMap;

/// A sample with less weight sleeps, and an input this near its target, as a share of the axis, has arrived.
const NEGLIGIBLE: f64 = 1e-5;

#[derive(Clone, Copy)]
pub struct Input {
    value: f64,
    speed: f64,
}

fn wraps(axis: &Axis) -> bool {
    axis.ends == Some("wrap")
}

fn admitted(axis: &Axis, value: f64) -> f64 {
    let [least, most] = AXIS_ENDS;
    match axis.ends {
        None => value,
        Some("wrap") => least + (value - least).rem_euclid(most - least),
        Some(_) => value.clamp(least, most),
    }
}

/// Where an axis begins, and its length.
fn extent(space: &Space, axis: usize) -> (f64, f64) {
    let at = space.samples.iter().map(|sample| sample.0[axis]);
    let own = [at.clone().fold(f64::MAX, f64::min), at.fold(f64::MIN, f64::max)];
    let [least, most] = if space.axes[axis].ends.is_some() { AXIS_ENDS } else { own };
    (least, most - least)
}

/// Of the mixes that come nearest to the input, the Delaunay one is that whose samples are least spread out.
fn all_weights(space: &Space, inputs: &[f64]) -> BTreeMap<usize, f64> {
    let place = |at: &[f64]| {
        let share = |axis| {
            if axis < space.axes.len() {
                (at[axis] - extent(space, axis).0) / extent(space, axis).1
            } else {
                0.0
            }
        };
        DVec2::new(share(0), share(1))
    };
    let shifts: &[f64] = if wraps(&space.axes[0]) { &[-1.0, 0.0, 1.0] } else { &[0.0] };
    let mut points: Vec<(usize, DVec2)> = Vec::new();
    for (sample, (at, _)) in space.samples.iter().enumerate() {
        let repeats = shifts.iter().map(|shift| (sample, place(at) + DVec2::X * *shift - place(inputs)));
        points.extend(repeats.filter(|point| shifts.len() == 1 || point.1.x.abs() <= 1.0));
    }
    let (mut best, mut mix) = ((f64::MAX, f64::MAX), Vec::new());
    let mut consider = |parts: &[((usize, DVec2), f64)]| {
        let distance = parts.iter().map(|(point, weight)| point.1 * *weight).sum::<DVec2>().length();
        // The last term splits a rectangle along its falling diagonal.
        let spread =
            parts.iter().map(|((_, at), weight)| weight * (at.length_squared() + 1e-6 * at.x * at.y)).sum();
        if distance < best.0 - 1e-12 || (distance < best.0 + 1e-12 && spread < best.1) {
            (best, mix) = ((distance, spread), parts.to_vec());
        }
    };
    for (first, &a) in points.iter().enumerate() {
        for (second, &b) in points[..first].iter().enumerate() {
            let along = (a.1.dot(a.1 - b.1) / a.1.distance_squared(b.1)).clamp(0.0, 1.0);
            consider(&[(a, 1.0 - along), (b, along)]);
            for &c in &points[..second] {
                let areas = [b.1.perp_dot(c.1), c.1.perp_dot(a.1), a.1.perp_dot(b.1)];
                let whole: f64 = areas.iter().sum();
                if whole.abs() > 1e-9 && areas.iter().all(|area| area / whole >= 0.0) {
                    consider(&[(a, areas[0] / whole), (b, areas[1] / whole), (c, areas[2] / whole)]);
                }
            }
        }
    }
    let mut weights = BTreeMap::new();
    mix.into_iter().for_each(|((sample, _), weight)| *weights.entry(sample).or_default() += weight);
    weights
}

fn weights(all: &BTreeMap<usize, f64>) -> Vec<(usize, f64)> {
    let kept = || all.iter().filter(|(_, weight)| **weight >= NEGLIGIBLE);
    let total: f64 = kept().map(|(_, weight)| weight).sum();
    // Rounded, so that the order in which they were worked out does not tell equal weights apart.
    let round = |weight: f64| (weight * 2f64.powi(40)).round() / 2f64.powi(40);
    kept().map(|(&sample, weight)| (sample, round(weight / total))).collect()
}

/// Whether a source may play a clip in its parent's group.
fn has_members(node: &Node) -> bool {
    match node {
        Node::Clip { .. } | Node::Still(_) => true,
        Node::Evaluator { .. } => false,
        Node::Blend { sources, .. } | Node::Difference { of_and_base: sources, .. } => {
            sources.iter().any(has_members)
        }
        Node::Switch(switch) => switch.sources.iter().any(has_members),
        Node::Space(space) => space.samples.iter().any(|sample| has_members(&sample.1)),
        Node::Plan(plan) => {
            plan.layers.iter().any(|layer| layer.kind == Kind::Pose && has_members(&layer.source))
        }
        Node::Stacked(beneath, top) => !matches!(**top, Trait::Sync(None)) && has_members(beneath),
    }
}

impl<'a> Walk<'a> {
    /// A critically damped spring, which takes the short way round a wrapping axis.
    fn smoothed(&mut self, space: &Space, index: usize, input: Option<Input>, step: i64) -> Input {
        let (axis, length) = (&space.axes[index], extent(space, index).1);
        let target = Input { value: admitted(axis, self.number(&axis.value)), speed: 0.0 };
        let Some((input, lag)) = input.zip(axis.smoothing) else { return target };
        if step == 0 {
            return input;
        }
        let (mut gap, omega, time) = (input.value - target.value, 2.0 / lag, seconds(step));
        gap -= if wraps(axis) { length * (gap / length).round() } else { 0.0 };
        let (slope, decay) = (input.speed + omega * gap, (-omega * time).exp());
        let (gap, speed) = ((gap + slope * time) * decay, (slope - omega * (gap + slope * time)) * decay);
        if gap.abs().max(speed.abs() / omega) < NEGLIGIBLE * length {
            return target;
        }
        Input { value: admitted(axis, target.value + gap), speed }
    }

    /// For each sample of the mix, what makes its cycle take their weighted mean time.
    fn paces(
        &self,
        space: &Space,
        mix: &[(usize, f64)],
        states: Option<&BTreeMap<usize, State>>,
    ) -> Vec<f64> {
        let period = |&(sample, _): &(usize, f64)| {
            let source =
                Some(&space.samples[sample].1).filter(|source| space.is_synced && has_members(source))?;
            let timeline = self.timeline(source, states.and_then(|states| states.get(&sample)))?;
            Some(timeline.length / cycles(self.scene, timeline.clip) as f64)
                .filter(|period| period.is_normal())
        };
        let periods: Vec<Option<f64>> = mix.iter().map(period).collect();
        let timed =
            || periods.iter().zip(mix).filter_map(|(period, part)| period.map(|period| (period, part.1)));
        let mean = timed().map(|it| it.0 * it.1).sum::<f64>() / timed().map(|it| it.1).sum::<f64>();
        periods.iter().map(|period| period.map_or(1.0, |period| period / mean)).collect()
    }

    pub fn space(&mut self, space: &'a Space, state: &mut State, flow: &Flow) -> Branch<'a> {
        let smoothed =
            |axis| self.smoothed(space, axis, state.inputs.as_ref().map(|inputs| inputs[axis]), flow.step);
        let inputs: Vec<Input> = (0..space.axes.len()).map(smoothed).collect();
        let all = all_weights(space, &inputs.iter().map(|input| input.value).collect::<Vec<_>>());
        self.doubt_if(
            all.values().any(|weight| (weight - NEGLIGIBLE).abs() < 2e-7),
            "whether a sample sleeps",
        );
        let (mix, mut flow) = (weights(&all), flow.clone());
        let kinds = [
            (inputs.iter().any(|input| input.speed != 0.0), "smoothing"),
            (wraps(&space.axes[0]) && mix.len() > 1, "wrapping axis"),
            (mix.len() == 3, "triangle"),
        ];
        flow.labels.extend(kinds.into_iter().filter(|kind| kind.0).map(|kind| kind.1));
        state.inputs = Some(inputs);
        flow.sync = flow.sync.or(space.is_synced.then(|| (state.group.clone(), Role::CanLead)));
        let (paces, mut children) =
            (self.paces(space, &mix, Some(&state.children)), Children::of(&mut state.children));
        let part = |(&(sample, weight), pace): (&(usize, f64), f64)| {
            let label = ["1D blend space", "2D blend space"][space.axes.len() - 1];
            let flow = Flow { pace: flow.pace * pace, ..flow.under(label, weight) };
            self.part(&space.samples[sample].1, weight, children.visit(sample), &flow)
        };
        Branch::Mix(mix.iter().zip(paces).map(part).collect())
    }

    /// That of the first of its strongest samples, at its pace.
    pub fn space_timeline(&self, space: &Space, state: Option<&State>) -> Option<Timeline> {
        let input = |(index, axis): (usize, &Axis)| match state.and_then(|state| state.inputs.as_ref()) {
            Some(inputs) if axis.smoothing.is_some() => inputs[index].value,
            _ => admitted(axis, self.number(&axis.value)),
        };
        let mix = weights(&all_weights(space, &space.axes.iter().enumerate().map(input).collect::<Vec<_>>()));
        let states = state.map(|state| &state.children);
        let paced = mix.iter().zip(self.paces(space, &mix, states));
        let (&(sample, _), pace) = paced.rev().max_by(|a, b| a.0.1.total_cmp(&b.0.1))?;
        Some(
            self.timeline(&space.samples[sample].1, states.and_then(|states| states.get(&sample)))?
                .scaled(pace),
        )
    }
}

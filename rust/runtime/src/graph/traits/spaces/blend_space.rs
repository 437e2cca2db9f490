//! `blend_space`: sources at points on a line or a plane, mixed by where an input lies among them.

use super::axis::{Axis, Motion};
use super::samples::{self, Sample};
use super::space::{Mix, Space};
use crate::graph::sync::{GROUP_WORDS, Membership, Part, SyncRole, SyncTables};
use crate::graph::{Builder, Fills, Hierarchy, Query, Setting, Table, Timeline, Trait, Update};
use bytemuck::{Pod, Zeroable};

pub(super) const KEYS: &[&str] = &["x", "y", "samples", "sync"];

#[derive(Debug)]
struct BlendSpace {
    axes: [Axis; 2],
    is_plane: bool,
    samples: Vec<Sample>,
    space: Space,
    is_synced: bool,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct State {
    /// First, where [`Update::own_word`] points.
    group: [u64; GROUP_WORDS],
    inputs: [Motion; 2],
    /// One more than the sample in each place, or 0. Only samples with weight have state.
    places: [u16; 3],
    has_begun: u16,
}

pub(super) fn build(own: Setting<'_>, _: &Table<'_>, builder: &mut Builder<'_>) -> Option<Box<dyn Trait>> {
    let table = own.table(KEYS)?;
    let (is_plane, is_synced) = (table.get("y").is_some(), table.read("sync", Setting::flag).unwrap_or(true));
    let x = table.require("x").and_then(|x| Axis::read(x, builder));
    let y = table.get("y").map_or(Some(Axis::FLAT), |y| Axis::read(y, builder));
    let written = samples::read(table.require("samples")?, is_plane, builder);
    let mut axes = [x?, y?];
    let (samples, points) = samples::arrange(written?, &mut axes)?;
    let space = Space::new(&points, axes.each_ref().map(Axis::wraps));
    Some(Box::new(BlendSpace { axes, is_plane, samples, space, is_synced }))
}

impl State {
    fn place_of(&self, sample: usize) -> Option<usize> {
        self.places.iter().position(|&held| usize::from(held) == sample + 1)
    }

    /// A sample keeps its place for as long as it has weight.
    fn seat(&mut self, mix: &Mix) {
        for held in &mut self.places {
            *held *= u16::from(mix.iter().any(|(sample, _)| usize::from(*held) == sample + 1));
        }
        for (sample, _) in mix.iter() {
            if let (None, Some(free)) =
                (self.place_of(sample), self.places.iter().position(|&held| held == 0))
            {
                self.places[free] = sample as u16 + 1;
            }
        }
    }
}

impl BlendSpace {
    fn places(&self) -> usize {
        self.space.most_mixed().min(self.samples.len())
    }

    fn mix(&self, inputs: [f32; 2]) -> Mix {
        self.space.mix([0, 1].map(|axis| self.axes[axis].normalised(inputs[axis].into())).into())
    }

    /// Outside its update, a smoothed input is where that left it.
    fn inputs(&self, state: &State, query: &Query<'_>) -> [f32; 2] {
        [0, 1].map(|at| match &self.axes[at] {
            Axis { smoothing: Some(_), .. } if state.has_begun != 0 => state.inputs[at].value,
            axis => axis.at_rest(query.number(&axis.value)).value,
        })
    }

    /// For each sample of the mix, what multiplies its rate so that its cycle takes their weighted mean time.
    fn paces(
        &self,
        mix: &Mix,
        tables: &SyncTables,
        timeline: impl Fn(usize) -> Option<Timeline>,
    ) -> [f32; 3] {
        let (mut periods, mut weighted, mut total) = ([None; 3], 0.0, 0.0);
        if !self.is_synced || mix.iter().count() == 1 {
            return [1.0; 3];
        }
        for (period, (sample, weight)) in periods.iter_mut().zip(mix.iter()) {
            let timeline = self.samples[sample].has_members.then(|| timeline(sample)).flatten();
            *period = timeline
                .map(|timeline| f64::from(timeline.length) / tables.cycles(timeline.clip) as f64)
                .filter(|period| period.is_normal());
            if let Some(period) = period {
                (weighted, total) = (weighted + *period * f64::from(weight), total + f64::from(weight));
            }
        }
        periods.map(|period| period.map_or(1.0, |period| (period * total / weighted) as f32))
    }
}

impl Trait for BlendSpace {
    fn fills(&self) -> Fills {
        Fills::IfEveryChildDoes
    }

    fn state_bytes(&self) -> usize {
        size_of::<State>()
    }

    fn hierarchy(&self) -> Hierarchy {
        let children = self.samples.iter().map(|sample| sample.source).collect();
        Hierarchy::Places { children, places: self.places() }
    }

    fn update(&self, state: &mut [u8], update: &mut Update<'_>) {
        let state: &mut State = bytemuck::from_bytes_mut(state);
        for (axis, input) in self.axes.iter().zip(&mut state.inputs) {
            let target = update.number(&axis.value);
            *input = match &axis.smoothing {
                Some(lag) if state.has_begun != 0 => {
                    axis.smoothed(*input, target, update.number(lag), update.step().ticks().seconds())
                }
                _ => axis.at_rest(target),
            };
        }
        state.has_begun = 1;
        let mix = self.mix(state.inputs.map(|input| input.value));
        state.seat(&mix);
        let place = |sample| state.place_of(sample).unwrap_or(0);
        let paces =
            self.paces(&mix, &update.plan.graph.sync, |sample| update.timeline(sample, place(sample)));
        let own = Membership { group: update.own_word(), role: SyncRole::CanLead, pace: 1.0 };
        let group = update.flow().sync.or(self.is_synced.then_some(own));
        for ((sample, weight), pace) in mix.iter().zip(paces) {
            let paced = group.map(|group| Membership { pace: group.pace * pace, ..group });
            update.visit_in(sample, place(sample)).weight(weight).synced(paced);
        }
    }

    fn timeline(&self, state: &[u8], query: &mut Query<'_>) -> Option<Timeline> {
        let state: &State = bytemuck::from_bytes(state);
        let mix = self.mix(self.inputs(state, query));
        // Each is asked once, or nested spaces would ask twice as often at every level.
        let mut timelines = [(usize::MAX, None); 3];
        for (asked, (sample, _)) in timelines.iter_mut().zip(mix.iter()) {
            *asked = (sample, query.child(sample, state.place_of(sample).unwrap_or(0)));
        }
        let timeline = |sample| timelines.iter().find(|(asked, _)| *asked == sample)?.1;
        let paced = mix.iter().zip(self.paces(&mix, &query.plan.graph.sync, timeline));
        let ((sample, _), pace) = paced.reduce(|best, next| if next.0.1 > best.0.1 { next } else { best })?;
        Some(timeline(sample)?.scaled(pace))
    }

    fn is_valid(&self, state: &[u8], _: &crate::Plan) -> bool {
        let state: &State = bytemuck::from_bytes(state);
        let is_seated = |(place, &held): (usize, &u16)| {
            held == 0 || (place < self.places() && !state.places[..place].contains(&held))
        };
        state.places.iter().enumerate().all(is_seated)
            && bytemuck::cast::<_, [f32; 4]>(state.inputs).iter().all(|number| number.abs() < 1e30)
    }

    fn describe(&self, state: &[u8], query: &mut Query<'_>) -> String {
        let [x, y] = self.inputs(bytemuck::from_bytes(state), query);
        let at = if self.is_plane { format!("({x:.3}, {y:.3})") } else { format!("{x:.3}") };
        format!("at {at} among {} samples", self.samples.len())
    }

    fn sync_part(&self) -> Part {
        if self.is_synced { Part::Space } else { Part::Passes }
    }
}

//! The poses that the host must sample between an update and its evaluation.

use super::{AdditiveSpace, StandIn};
use crate::binding::Pins;
use crate::compose::{Lineup, channel_weights};
use crate::graph::{Channel, Scales};
use crate::vm::{Program, Task};
use crate::{ClipId, Plan, Ticks};

/// A pose that the host must sample.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PoseRequest {
    /// Of what.
    pub source: PoseSource,
    /// Where, as a share of the clip's length.
    pub phase: f64,
    /// With a space, the host gives the clip's deltas.
    pub additive: Option<AdditiveSpace>,
}

/// A clip as the host knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PoseSource {
    /// One of the plan's.
    Clip(ClipId),
    /// By its place among the slot clips of the last update.
    Slot(usize),
    /// By the handle of a [`super::HostClip`].
    Hosted(u32),
}

impl PoseSource {
    /// `None` for a late clip and for the input pose.
    pub(super) fn of(plan: &Plan, pins: &Pins, clip: ClipId) -> Option<Self> {
        match StandIn::of(clip) {
            Some(StandIn::Montage(place, _)) => Some(Self::Slot(place)),
            Some(_) => None,
            None if clip.get() < plan.clips().len() => Some(Self::Clip(clip)),
            None => pins.clip(plan, clip).handle.map(Self::Hosted),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Requests {
    /// Each clip and time once.
    wanted: Vec<(ClipId, Ticks)>,
    curve_weights: Vec<f32>,
    scales: Vec<Scales>,
}

impl Requests {
    pub fn new(plan: &Plan) -> Self {
        let room = plan.capacity.requests;
        Self {
            wanted: Vec::with_capacity(room),
            curve_weights: vec![0.0; room.min(plan.capacity.playbacks)],
            scales: vec![Scales::default(); if room > 0 { plan.graph.extent.branches } else { 0 }],
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.wanted.clear();
    }

    /// Lists what a finished program needs. A clip that reaches no bone may still give curves.
    pub fn gather(plan: &Plan, lineup: &Lineup, program: &mut Program) {
        let Program { requests, pins, tasks, .. } = program;
        let is_sampled = |clip| pins.clip(plan, clip).is_hosted() && !StandIn::is_given(clip);
        if lineup.playing.iter().any(|playing| is_sampled(playing.clip)) {
            let covers = |row: usize| is_sampled(lineup.playing[row].clip);
            channel_weights(
                plan,
                lineup,
                Channel::OtherCurve,
                covers,
                (&mut requests.curve_weights[..lineup.playing.len()], &mut requests.scales),
            );
            for (row, playing) in lineup.playing.iter().enumerate() {
                if requests.curve_weights[row] > 0.0 {
                    requests.add(playing.clip, playing.time);
                }
            }
        }
        for task in &*tasks {
            if let Task::Sample { clip, time, .. } | Task::Additive { clip, time, .. } = *task
                && is_sampled(clip)
            {
                requests.add(clip, time);
            }
        }
    }

    fn add(&mut self, clip: ClipId, time: Ticks) {
        if self.place(clip, time).is_none() {
            self.wanted.push((clip, time));
        }
    }

    pub fn place(&self, clip: ClipId, time: Ticks) -> Option<usize> {
        self.wanted.iter().position(|wanted| *wanted == (clip, time))
    }

    pub fn iter<'a>(&'a self, plan: &'a Plan, pins: &'a Pins) -> impl ExactSizeIterator<Item = PoseRequest> {
        self.wanted.iter().map(|&(id, time)| {
            let clip = pins.clip(plan, id);
            PoseRequest {
                source: PoseSource::of(plan, pins, id).expect("only the host's own clips are requested"),
                phase: clip.phase(time),
                additive: clip.header.additive,
            }
        })
    }
}

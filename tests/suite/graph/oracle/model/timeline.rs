//! The time of a node's strongest clip, which `at_end`, `time_left` and a blend space's period read.

use super::super::cases::node::{Kind, Node, Trait};
use super::walk::{State, Walk, layer_order};
use crate::reference::keys::seconds;

/// In seconds of the step.
#[derive(Clone, Copy)]
pub struct Timeline {
    pub length: f64,
    pub remaining: f64,
    pub clip: usize,
}

fn at_rate(seconds: f64, rate: f64) -> f64 {
    if seconds == 0.0 { 0.0 } else { seconds / rate.abs() }
}

impl Timeline {
    pub fn scaled(self, factor: f64) -> Self {
        let turns_round = factor < 0.0 && self.length.is_finite();
        let remaining = if turns_round { self.length - self.remaining } else { self.remaining };
        Self { length: at_rate(self.length, factor), remaining: at_rate(remaining, factor), ..self }
    }
}

impl Walk<'_> {
    /// As the last update left it, but at the parameters' present values.
    pub fn timeline(&self, node: &Node, state: Option<&State>) -> Option<Timeline> {
        let child =
            |node: &Node, key: usize| self.timeline(node, state.and_then(|state| state.children.get(&key)));
        let of_clip = |clip: usize, rate: f64| {
            let playing = state.and_then(|state| state.playing.as_ref()).map(|playing| playing.borrow());
            let (time, led_rate) = playing.map_or((0, rate), |it| (it.clock.time, rate * it.haste));
            let spec = &self.scene.assets.clips[clip];
            let is_on_seam = spec.looping && time == 0;
            let ahead = if led_rate < 0.0 && !is_on_seam { time } else { spec.duration() - time };
            Timeline {
                length: at_rate(seconds(spec.duration()), rate),
                remaining: at_rate(seconds(ahead), led_rate),
                clip,
            }
        };
        match node {
            Node::Clip { clip, rate, .. } => Some(of_clip(*clip, self.number(rate))),
            Node::Evaluator { clip, .. } => Some(of_clip(*clip, 1.0)),
            Node::Still(_) => None,
            Node::Blend { sources, weight } => {
                let stronger = usize::from(self.number(weight) > 0.5);
                child(&sources[stronger], stronger)
            }
            Node::Switch(switch) => match state.and_then(|state| state.playbacks.stack.first()) {
                Some(newest) => child(&switch.sources[newest.source?], newest.serial),
                None => self.timeline(&switch.sources[self.chosen(switch)?], None),
            },
            Node::Space(space) => self.space_timeline(space, state),
            Node::Difference { of_and_base, .. } => child(&of_and_base[0], 0),
            Node::Plan(plan) => {
                let mut order = layer_order(&plan.layers);
                order.retain(|&at| {
                    plan.layers[at].kind == Kind::Pose && self.number(&plan.layers[at].weight) > 0.0
                });
                order.sort_by_key(|&at| plan.layers[at].mask.is_some());
                order.into_iter().find_map(|at| child(&plan.layers[at].source, at))
            }
            Node::Stacked(beneath, top) => match &**top {
                Trait::TimeScale(factor) => Some(child(beneath, 0)?.scaled(self.number(factor))),
                _ => child(beneath, 0),
            },
        }
    }
}

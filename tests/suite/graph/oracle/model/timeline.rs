//! The time of a node's strongest clip, which `at_end`, `time_left` and a blend space's period read.

use super::super::cases::node::{Kind, Node, Trait};
use super::walk::{State, Walk, layer_order};
use crate::reference::keys::seconds;

/// In seconds of the step.
#[derive(Clone, Copy)]
pub struct Timeline {
    pub length: f64,
    /// The same at the rate that a leader gives it.
    pub pass: f64,
    /// Until an end, as it is going and were it turned round.
    pub ahead: f64,
    behind: f64,
    /// Whether its last move reached a loop's end.
    pub has_wrapped: bool,
    pub clip: usize,
}

fn at_rate(seconds: f64, rate: f64) -> f64 {
    if seconds == 0.0 { 0.0 } else { seconds / rate.abs() }
}

impl Timeline {
    pub fn scaled(self, factor: f64) -> Self {
        let turns_round = factor < 0.0 && self.pass.is_finite();
        let (ahead, behind) = if turns_round { (self.behind, self.ahead) } else { (self.ahead, self.behind) };
        let [length, pass, ahead, behind] =
            [self.length, self.pass, ahead, behind].map(|it| at_rate(it, factor));
        Self { length, pass, ahead, behind, ..self }
    }
}

impl Walk<'_> {
    /// As the last update left it, but at the parameters' present values.
    pub fn timeline(&self, node: &Node, state: Option<&State>) -> Option<Timeline> {
        let child =
            |node: &Node, key: usize| self.timeline(node, state.and_then(|state| state.children.get(&key)));
        let of_clip = |clip: usize, rate: f64| {
            let playing = state.and_then(|state| state.playing.as_ref()).map(|playing| playing.borrow());
            let (time, haste, (from, to)) =
                playing.map_or((0, 1.0, (0, 0)), |it| (it.clock.time, it.haste, it.moved));
            let (spec, led_rate) = (&self.scene.assets.clips[clip], rate * haste);
            let (length, back) =
                (spec.duration(), if spec.looping && time == 0 { spec.duration() } else { time });
            let (ahead, behind) = if led_rate < 0.0 { (back, length - time) } else { (length - time, back) };
            let [pass, ahead, behind] = [length, ahead, behind].map(|it| at_rate(seconds(it), led_rate));
            let has_wrapped =
                spec.looping && length > 0 && (to >= length || to <= if from == 0 { -length } else { 0 });
            Timeline { length: at_rate(seconds(length), rate), pass, ahead, behind, has_wrapped, clip }
        };
        match node {
            Node::Clip { clip, rate, .. } => Some(of_clip(*clip, self.number(rate))),
            Node::Evaluator { clip, .. } => Some(of_clip(*clip, 1.0)),
            Node::Still(_) => None,
            Node::Blend { sources, weight } => {
                let stronger = usize::from(self.weight(weight) > 0.5);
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

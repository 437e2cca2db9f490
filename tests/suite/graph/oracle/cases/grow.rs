//! Random graphs.

use super::node::*;
use super::{STANCES, Scene};
use crate::random::case::Constraint;
use crate::random::clips::CURVES;
use crate::random::rigs::Scales;
use crate::random::setting::Number;
use crate::random::{Draw, plans};
use fastrand::Rng;

const DEPTH: usize = 4;

struct Grower<'a> {
    rng: &'a mut Rng,
    /// For LODs and readings, which change no graph's shape.
    trim: Rng,
    scene: &'a Scene,
    scales: Scales,
    /// How many more nodes may have children. It keeps deep graphs narrow.
    forks: usize,
}

pub(super) fn layers(rng: &mut Rng, scene: &Scene, scales: Scales) -> Vec<Layer> {
    let layer = |index: usize| {
        let (depth, forks) = (rng.usize(1..=DEPTH), rng.usize(2..8));
        Grower { trim: rng.clone().fork(), rng: &mut *rng, scene, scales, forks }.layer(depth, index == 0)
    };
    (0..1 + scene.assets.skeleton.bones().len() % 3).map(layer).collect()
}

impl Grower<'_> {
    fn layer(&mut self, depth: usize, is_base: bool) -> Layer {
        let kind = if is_base || self.rng.bool() { Kind::Pose } else { self.additive_kind() };
        let is_plain = is_base && self.rng.chance(0.7);
        Layer {
            kind,
            priority: self.rng.i32(-1..2),
            weight: if is_plain { Number::Constant(1.0) } else { Number::weight(self.rng) },
            mask: self.mask().filter(|_| !is_plain),
            has_events: self.rng.chance(0.9),
            source: self.node(kind, depth),
        }
    }

    fn additive_kind(&mut self) -> Kind {
        self.rng.pick(&[Kind::Local, Kind::Mesh])
    }

    fn mask(&mut self) -> Option<usize> {
        self.scene.assets.random_mask_use(self.rng)
    }

    fn param(&mut self) -> Number {
        Number::Param(self.rng.usize(..4))
    }

    fn node(&mut self, kind: Kind, depth: usize) -> Node {
        let depth = if self.forks == 0 { 0 } else { depth };
        self.forks -= usize::from(depth > 0);
        let mut node = if depth == 0 { self.leaf(kind) } else { self.fork(kind, depth - 1) };
        node = self.limited(node);
        while self.rng.chance(if depth == 0 { 0.25 } else { 0.45 }) {
            if let Some(top) = self.additive_trait(kind, depth) {
                node = self.limited(Node::Stacked(Box::new(node), Box::new(top)));
            }
        }
        node
    }

    fn max_lod(&mut self, probability: f64) -> Option<u8> {
        self.trim.maybe(probability, |rng| rng.u8(..2))
    }

    fn limited(&mut self, node: Node) -> Node {
        let Some(lod) = self.max_lod(0.1) else { return node };
        Node::Stacked(Box::new(node), Box::new(Trait::MaxLod(lod)))
    }

    fn reading(&mut self) -> Option<Reading> {
        self.trim.maybe(0.25, |rng| {
            if rng.bool() { Reading::Spring } else { Reading::Curve(rng.usize(..CURVES.len())) }
        })
    }

    fn blend(&mut self, kind: Kind, depth: usize) -> Node {
        let (sources, given) = (self.pair(kind, depth), Weight::Given(Number::weight(self.rng)));
        Node::Blend { sources, weight: self.reading().map_or(given, Weight::Follows) }
    }

    fn leaf(&mut self, kind: Kind) -> Node {
        let clip = self.rng.usize([0..4, 4..6, 6..8][kind as usize].clone());
        match self.rng.usize(..12) {
            0 | 1 if kind == Kind::Pose => {
                Node::Still(self.rng.pick(&[Still::Reference, Still::Input, Still::Snapshot]))
            }
            0 => Node::Still(Still::Identity),
            2 => Node::Evaluator { clip, time: Number::leaf(self.rng) },
            _ => Node::Clip {
                clip,
                rate: self.rng.maybe(0.5, Number::leaf).unwrap_or(Number::Constant(1.0)),
                start: self.rng.maybe(0.2, Number::leaf),
            },
        }
    }

    fn pair(&mut self, kind: Kind, depth: usize) -> Box<[Node; 2]> {
        Box::new([self.node(kind, depth), self.node(kind, depth)])
    }

    fn fork(&mut self, kind: Kind, depth: usize) -> Node {
        match self.rng.usize(..10) {
            0 | 1 => self.blend(kind, depth),
            2 | 3 => Node::Space(Box::new(self.space(kind, depth))),
            4 if kind == Kind::Pose => self.plan(depth),
            4 | 5 if kind != Kind::Pose => {
                Node::Difference { of_and_base: self.pair(Kind::Pose, depth), kind }
            }
            _ => Node::Switch(Box::new(self.switch(kind, depth))),
        }
    }

    fn additive_trait(&mut self, kind: Kind, depth: usize) -> Option<Trait> {
        Some(match self.rng.usize(..8) {
            0 => Trait::TimeScale(Number::leaf(self.rng)),
            1 | 2 if self.scene.has_sync => {
                let role =
                    self.rng.pick(&[Role::AlwaysFollow, Role::CanLead, Role::CanLead, Role::AlwaysLead]);
                Trait::Sync(self.rng.maybe(0.9, |rng| (rng.pick(&[0, 0, 1]), role)))
            }
            3 | 4 if self.scene.partners.is_some() => Trait::Mirror(self.condition(false)),
            5 if kind == Kind::Pose => {
                let (weight, constraint) = self.constraint();
                Trait::Constraint(weight, Box::new(constraint))
            }
            6 | 7 if kind == Kind::Pose && depth > 0 => {
                let (kind, is_aim_offset) = (self.additive_kind(), self.scene.has_sync && self.rng.bool());
                let source = match is_aim_offset {
                    true => Node::Space(Box::new(Space { is_synced: true, ..self.space(kind, 0) })),
                    false => self.node(kind, depth - 1),
                };
                Trait::Add {
                    source,
                    kind,
                    weight: Number::weight(self.rng),
                    mask: self.mask(),
                    is_aim_offset,
                }
            }
            _ => return None,
        })
    }

    fn constraint(&mut self) -> (Number, Constraint) {
        (Number::weight(self.rng), plans::constraint(self.rng, &self.scene.assets.skeleton, self.scales))
    }

    fn plan(&mut self, depth: usize) -> Node {
        let layers = (0..self.rng.usize(1..4)).map(|index| self.layer(depth, index == 0)).collect();
        let constraints: Vec<_> = (0..self.rng.pick(&[0, 0, 1, 2])).map(|_| self.constraint()).collect();
        let max_lods = constraints.iter().map(|_| self.max_lod(0.3)).collect();
        Node::Plan(SubPlan { layers, constraints, max_lods })
    }

    /// A line, a grid, or points scattered so that no four are on a circle.
    fn space(&mut self, kind: Kind, depth: usize) -> Space {
        let mut columns = vec![-0.5, 0.0, 0.75, 1.0];
        self.rng.shuffle(&mut columns);
        columns.truncate(self.rng.usize(2..4));
        let shape = self.rng.usize(..4);
        let mut points: Vec<[f64; 2]> = match shape {
            0 | 1 => columns.iter().map(|&x| [x, 0.0]).collect(),
            2 => columns.iter().flat_map(|&x| [[x, -0.5], [x, 1.0]]).collect(),
            _ => (0..self.rng.usize(3..6)).map(|_| [(); 2].map(|()| self.rng.f64() * 2.25 - 0.875)).collect(),
        };
        points.sort_by(|a, b| a.partial_cmp(b).unwrap());
        let axis = |index: usize| Axis {
            value: self.param(),
            smoothing: self.rng.maybe(0.4, |rng| rng.pick(&[0.125, 0.5])),
            ends: self
                .rng
                .maybe(0.4, |rng| if index == 0 && shape < 3 && rng.chance(0.7) { "wrap" } else { "range" }),
        };
        let axes = (0..if shape < 2 { 1 } else { 2 }).map(axis).collect();
        let samples = points.into_iter().map(|at| (at, self.node(kind, depth))).collect();
        Space { axes, samples, is_synced: self.scene.has_sync && self.rng.chance(0.8) }
    }

    fn condition(&mut self, is_a_rule: bool) -> Condition {
        match self.rng.usize(..if is_a_rule { 10 } else { 6 }) {
            0 => Condition::Not(Box::new(self.condition(is_a_rule))),
            1 => Condition::And(Box::new([self.condition(is_a_rule), self.condition(false)])),
            2 => Condition::Stance(self.rng.usize(..STANCES)),
            6..9 => Condition::StateTimeAbove(self.rng.pick(&[0.1, 0.3])),
            9 => Condition::TimeLeftBelow(self.rng.pick(&[0.11, 0.31])),
            _ => {
                let given = Condition::Above(self.rng.usize(..4), self.rng.pick(&[0.0, 0.5, 0.875]));
                self.reading().map_or(given, |reading| Condition::ReadingAbove(reading, 0.137))
            }
        }
    }

    fn transition(&mut self) -> Transition {
        let seconds = Number::Constant(self.rng.pick(&[0.0, 0.125, 0.25, 0.25, 0.5, 0.5, 1.0]));
        Transition {
            seconds: if self.rng.chance(0.15) { self.param() } else { seconds },
            kind: self.rng.pick(&["fade", "fade", "fade", "inertial", "dead"]),
            easing: self.rng.pick(&["linear", "linear", "smooth", "in", "out", "sine"]),
            profile: self.mask(),
        }
    }

    fn own_transition(&mut self) -> Option<Transition> {
        self.rng.chance(0.4).then(|| self.transition())
    }

    fn switch(&mut self, kind: Kind, depth: usize) -> Switch {
        let count = self.rng.usize(2..4);
        let (choice, count) = match self.rng.usize(..11) {
            0 => (Choice::Bool(self.condition(false)), 2),
            1 => (Choice::Position(self.param()), count),
            2 => (Choice::Stance, count),
            3 | 4 => {
                let rows = (0..count).map(|_| (self.condition(false), self.own_transition()));
                (Choice::Chooser(rows.collect()), count)
            }
            5 => (Choice::Stack(self.param()), 1),
            6 if kind == Kind::Pose => (Choice::Linked, STANCES),
            _ => (Choice::Machine(self.machine(count)), count),
        };
        let source =
            |_| if matches!(choice, Choice::Linked) { self.plan(depth) } else { self.node(kind, depth) };
        let sources = (0..count).map(source).collect();
        Switch { choice, sources, transition: self.transition(), max: self.rng.pick(&[1, 2, 3, 3, 4]) }
    }

    fn machine(&mut self, states: usize) -> Machine {
        let has_conduit = self.rng.chance(0.4);
        let mut sources: Vec<Leaves> = (0..states).map(Leaves::State).collect();
        sources.extend([Leaves::Alias, Leaves::Any].into_iter().filter(|_| self.rng.bool()));
        sources.extend([Leaves::State(states); 2].into_iter().filter(|_| has_conduit));
        self.rng.shuffle(&mut sources);
        let rule = |from: Leaves| {
            let leaves_conduit = from == Leaves::State(states);
            let at_end = !leaves_conduit && self.rng.chance(0.35);
            let to = match from {
                Leaves::State(state) if !leaves_conduit && self.rng.chance(0.6) => (state + 1) % states,
                _ => self.rng.usize(..states + usize::from(has_conduit && !leaves_conduit)),
            };
            let when = (!at_end || self.rng.chance(0.3)).then(|| self.condition(true));
            Rule { from, to, when, at_end, transition: self.own_transition() }
        };
        Machine {
            rules: sources.into_iter().map(rule).collect(),
            initial: self.rng.usize(..states),
            assignments: (0..states).map(|_| [(); 3].map(|()| self.rng.maybe(0.15, Number::leaf))).collect(),
            has_conduit,
            max_transitions: self.rng.usize(1..4),
        }
    }
}

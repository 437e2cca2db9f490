//! One update of a node: from its state and the parameters to a tree of weights.

use super::super::cases::node::{Condition, Kind, Layer, Node, Reading, Role, Still, SubPlan, Trait, Weight};
use super::super::cases::{Cue, Scene};
use super::mix::{Branch, Leaf, Part, Shown, Task};
use super::playing::Playing;
use super::spring::Spring;
use super::sync::{Group, Member};
use super::{Event, machine, space, switch};
use crate::random::case::Constraint;
use crate::random::clips::CURVES;
use crate::random::setting::Number;
use crate::reference::budget::{Subject, mask_weight};
use crate::reference::keys::ticks;
use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// One stretch of a node's relevance. A child that an update does not visit is forgotten.
#[derive(Default)]
pub struct State {
    pub children: BTreeMap<usize, State>,
    pub playing: Option<Rc<RefCell<Playing>>>,
    pub playbacks: switch::Playbacks,
    pub machine: Option<machine::Place>,
    pub inputs: Option<Vec<space::Input>>,
    pub group: Rc<RefCell<Group>>,
    asleep: BTreeSet<usize>,
}

/// What a node hands down.
#[derive(Clone)]
pub struct Flow {
    pub layer: usize,
    pub kind: Kind,
    pub step: i64,
    pub weight: f64,
    pub time_scale: f64,
    pub is_heard: bool,
    pub is_mirrored: bool,
    /// Whether it is the old source of an inertial or dead transition, or beneath one.
    pub is_echo: bool,
    pub sync: Option<(Rc<RefCell<Group>>, Role)>,
    /// What the blend spaces above multiply a member's rate by.
    pub pace: f64,
    pub labels: Vec<&'static str>,
}

impl Flow {
    pub fn top(layer: usize, step: i64) -> Self {
        let (kind, labels) = (Kind::Pose, Vec::new());
        let (is_heard, is_mirrored) = (true, false);
        Self {
            layer,
            kind,
            step,
            weight: 1.0,
            time_scale: 1.0,
            is_heard,
            is_mirrored,
            is_echo: false,
            sync: None,
            pace: 1.0,
            labels,
        }
    }

    pub fn under(&self, label: &'static str, weight: f64) -> Self {
        let mut flow = Self { weight: self.weight * weight, ..self.clone() };
        flow.labels.push(label);
        flow
    }

    /// An added source leaves its sync group.
    fn added(self, kind: Kind) -> Self {
        let flow = self.under(if kind == Kind::Mesh { "mesh additive" } else { "local additive" }, 1.0);
        Self { kind, sync: None, pace: 1.0, ..flow }
    }
}

pub struct Walk<'a> {
    pub scene: &'a Scene,
    /// With the variable as it now is.
    pub cue: Cue,
    pub spring: Spring,
    /// As the last update left them.
    pub curves: Vec<f64>,
    /// The kinds of reading that this update has made, of anything but 0.
    pub readings_met: RefCell<BTreeSet<&'static str>>,
    pub updates: usize,
    /// Those of the machine that is being updated.
    pub events: Vec<Event>,
    pub members: Vec<Member>,
    pub doubt: Option<&'static str>,
    groups: [Rc<RefCell<Group>>; 2],
}

/// A sub-plan's overrides by falling priority, then additives.
pub fn layer_order(layers: &[Layer]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..layers.len()).collect();
    order.sort_by_key(|&index| Reverse((layers[index].kind == Kind::Pose).then_some(layers[index].priority)));
    order
}

/// A node's children while it is updated.
pub struct Children<'s> {
    pub before: BTreeMap<usize, State>,
    after: &'s mut BTreeMap<usize, State>,
}

impl<'s> Children<'s> {
    pub fn of(after: &'s mut BTreeMap<usize, State>) -> Self {
        Self { before: std::mem::take(after), after }
    }

    pub fn visit(&mut self, child: usize) -> &mut State {
        self.after.entry(child).or_insert(self.before.remove(&child).unwrap_or_default())
    }
}

impl<'a> Walk<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let cue = Cue { inputs: scene.assets.defaults, stance: 0, step: 0, lod: 0 };
        let (events, members, spring, readings_met) = Default::default();
        Self {
            scene,
            cue,
            spring,
            curves: vec![0.0; CURVES.len()],
            readings_met,
            updates: 0,
            events,
            members,
            doubt: None,
            groups: Default::default(),
        }
    }

    pub fn number(&self, number: &Number) -> f64 {
        number.value(&self.cue.inputs)
    }

    fn read(&self, reading: Reading) -> f64 {
        let (value, label) = match reading {
            Reading::Spring => (self.spring.value(), "spring"),
            Reading::Curve(curve) => (self.curves[curve], "curve()"),
        };
        self.readings_met.borrow_mut().extend((value != 0.0).then_some(label));
        value
    }

    pub fn weight(&self, weight: &Weight) -> f64 {
        match weight {
            Weight::Given(number) => self.number(number),
            Weight::Follows(reading) => (0.4 + self.read(*reading) / 4.0).clamp(0.1, 0.9),
        }
    }

    /// `clock` is `state_time` and `time_left`.
    pub fn holds(&self, condition: &Condition, clock: [f64; 2]) -> bool {
        match condition {
            Condition::Above(param, least) => f64::from(self.cue.inputs.numbers[*param]) > *least,
            Condition::ReadingAbove(reading, least) => self.read(*reading) > *least,
            Condition::Stance(stance) => self.cue.stance == *stance,
            Condition::StateTimeAbove(seconds) => clock[0] > *seconds,
            Condition::TimeLeftBelow(seconds) => clock[1] < *seconds,
            Condition::Not(condition) => !self.holds(condition, clock),
            Condition::And(both) => both.iter().all(|condition| self.holds(condition, clock)),
        }
    }

    pub fn doubt_if(&mut self, is_in_doubt: bool, what: &'static str) {
        self.doubt = self.doubt.or(is_in_doubt.then_some(what));
    }

    /// For each bone and then each curve.
    pub fn masked(&self, weight: f64, mask: Option<usize>) -> Vec<f64> {
        let bones = (0..self.scene.assets.skeleton.bones().len()).map(Subject::Bone);
        let subjects = bones.chain(CURVES.map(Subject::Curve));
        subjects.map(|subject| weight * mask_weight(&self.scene.assets, mask, subject)).collect()
    }

    pub fn part(&mut self, node: &'a Node, weight: f64, state: &mut State, flow: &Flow) -> Part<'a> {
        Part { weights: self.masked(weight, None), priority: 0, branch: self.node(node, state, flow) }
    }

    pub fn layer(&mut self, layer: &'a Layer, weight: f64, state: &mut State, flow: &Flow) -> Part<'a> {
        let mut flow = flow.under(if layer.mask.is_some() { "masked layer" } else { "layer" }, weight);
        flow.is_heard &= layer.has_events;
        if layer.kind != Kind::Pose {
            flow = flow.under("additive layer", 1.0).added(layer.kind);
        }
        let branch = self.node(&layer.source, state, &flow);
        Part { weights: self.masked(weight, layer.mask), priority: layer.priority, branch }
    }

    /// A node reads all its own settings before any child is updated.
    pub fn node(&mut self, node: &'a Node, state: &mut State, flow: &Flow) -> Branch<'a> {
        match node {
            Node::Clip { clip, rate, start } => self.play(*clip, rate, start.as_ref(), state, flow),
            Node::Evaluator { clip, time } => {
                let playing = Playing::new(self.scene, *clip, Some(ticks(self.number(time))), 1.0);
                let playing = state.playing.insert(Rc::new(RefCell::new(playing)));
                Leaf::branch(Shown::Clip(playing.clone()), flow.under("evaluator", 1.0))
            }
            Node::Still(still) => {
                let label = match still {
                    Still::Reference => "reference",
                    Still::Identity => "identity",
                    Still::Input => "input",
                    Still::Snapshot => "snapshot",
                };
                Leaf::branch(Shown::Still(*still), flow.under(label, 1.0))
            }
            Node::Blend { sources, weight } => {
                let (to, mut children) =
                    (self.weight(weight).clamp(0.0, 1.0), Children::of(&mut state.children));
                let awake = [1.0 - to, to].into_iter().enumerate().filter(|(_, weight)| *weight > 0.0);
                let part = |(child, weight): (usize, f64)| {
                    self.part(&sources[child], weight, children.visit(child), &flow.under("blend", weight))
                };
                Branch::Mix(awake.map(part).collect())
            }
            Node::Switch(switch) => self.switch(switch, state, flow),
            Node::Space(space) => self.space(space, state, flow),
            Node::Difference { of_and_base, kind } => {
                let mut flow = Flow { kind: Kind::Pose, ..flow.under("difference", 1.0) };
                let of = self.node(&of_and_base[0], state.children.entry(0).or_default(), &flow);
                flow.is_heard = false;
                let base = self.node(&of_and_base[1], state.children.entry(1).or_default(), &flow);
                Branch::Difference(Box::new([of, base]), *kind)
            }
            Node::Plan(plan) => self.sub_plan(plan, state, flow),
            Node::Stacked(beneath, top) => self.stacked(beneath, top, state, flow),
        }
    }

    fn play(
        &mut self,
        clip: usize,
        rate: &Number,
        start: Option<&Number>,
        state: &mut State,
        flow: &Flow,
    ) -> Branch<'a> {
        let sync =
            flow.sync.clone().filter(|_| self.scene.assets.clips[clip].duration() > 0 && !flow.is_echo);
        let rate = self.number(rate) * flow.time_scale * if sync.is_some() { flow.pace } else { 1.0 };
        let (is_fresh, start) = (state.playing.is_none(), start.map(|start| ticks(self.number(start))));
        let fresh = || Rc::new(RefCell::new(Playing::new(self.scene, clip, start, rate)));
        let playing = state.playing.get_or_insert_with(fresh).clone();
        playing.borrow_mut().labels.clear();
        match sync {
            Some((group, role)) => {
                self.members.push(Member {
                    playing: playing.clone(),
                    group,
                    role,
                    rate,
                    is_fresh,
                    flow: flow.clone(),
                });
            }
            None => playing.borrow_mut().advance(self.scene, rate, flow.step),
        }
        Leaf::branch(Shown::Clip(playing), flow.under("clip", 1.0))
    }

    fn constraint(&self, weight: &Number, constraint: &'a Constraint, flow: &mut Flow) -> Option<Task<'a>> {
        let weight = Some(self.number(weight).min(1.0)).filter(|&weight| weight > 0.0)?;
        flow.labels.push(if matches!(constraint, Constraint::Ik { .. }) {
            "two_bone_ik"
        } else {
            "write_bone"
        });
        Some(Task::Constrain(weight, constraint, self.cue.inputs))
    }

    fn stacked(&mut self, beneath: &'a Node, top: &'a Trait, state: &mut State, above: &Flow) -> Branch<'a> {
        let (mut flow, mut tasks, mut children) =
            (above.clone(), Vec::new(), Children::of(&mut state.children));
        let mut amount = 0.0;
        match top {
            Trait::Add { weight, .. } => amount = self.number(weight),
            Trait::TimeScale(factor) => {
                flow = Flow {
                    time_scale: flow.time_scale * self.number(factor),
                    ..flow.under("time_scale", 1.0)
                };
            }
            Trait::Sync(None) => (flow.sync, flow.pace) = (None, 1.0),
            Trait::Sync(Some((group, role))) => {
                flow.sync = Some((self.groups[*group].clone(), *role));
                flow.labels.push(role.name());
            }
            Trait::Mirror(when) if self.holds(when, [0.0; 2]) => {
                let label = if flow.kind == Kind::Pose { "mirror" } else { "mirrored additive" };
                flow = Flow { is_mirrored: !flow.is_mirrored, ..flow.under(label, 1.0) };
                tasks.push(Task::Mirror);
            }
            Trait::Mirror(_) => {}
            Trait::MaxLod(lod) if self.cue.lod > *lod => {
                return self.node(beneath, children.visit(0), &flow.under("past a threshold", 1.0)).skipped();
            }
            Trait::MaxLod(_) => {}
            Trait::Constraint(weight, constraint) => {
                tasks.extend(self.constraint(weight, constraint, &mut flow))
            }
        }
        let branch = self.node(beneath, children.visit(0), &flow);
        if let (Trait::Add { source, kind, mask, is_aim_offset, .. }, true) = (top, amount > 0.0) {
            let flow = flow.under(if *is_aim_offset { "aim_offset" } else { "add" }, amount).added(*kind);
            let branch = self.node(source, children.visit(1), &flow);
            tasks.push(Task::Add(*kind, Part { weights: self.masked(amount, *mask), priority: 0, branch }));
        }
        branch.with(tasks, above.kind)
    }

    fn sub_plan(&mut self, plan: &'a SubPlan, state: &mut State, flow: &Flow) -> Branch<'a> {
        let (mut flow, mut children) = (flow.under("plan", 1.0), Children::of(&mut state.children));
        let weights: Vec<f64> = plan.layers.iter().map(|layer| self.number(&layer.weight)).collect();
        let constraint = |((weight, constraint), max_lod): (&'a (Number, Constraint), &Option<u8>)| {
            let task = self.constraint(weight, constraint, &mut flow)?;
            Some(if max_lod.is_some_and(|lod| self.cue.lod > lod) {
                Task::Skipped(Box::new(task))
            } else {
                task
            })
        };
        let constraints: Vec<Task<'a>> =
            plan.constraints.iter().zip(&plan.max_lods).filter_map(constraint).collect();
        let (mut overrides, mut tasks) = (Vec::new(), Vec::new());
        for index in layer_order(&plan.layers) {
            if weights[index] <= 0.0 {
                state.asleep.insert(index);
                continue;
            }
            let flow = Flow { step: if state.asleep.remove(&index) { 0 } else { flow.step }, ..flow.clone() };
            let part = self.layer(&plan.layers[index], weights[index], children.visit(index), &flow);
            match plan.layers[index].kind {
                Kind::Pose => overrides.push(part),
                kind => tasks.push(Task::Add(kind, part)),
            }
        }
        tasks.extend(constraints);
        Branch::Mix(overrides).with(tasks, Kind::Pose)
    }
}

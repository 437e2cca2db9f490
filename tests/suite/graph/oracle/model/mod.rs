//! A recursive evaluator of graphs in `f64`. It shares no code with the runtime.
//!
//! An update walks the graph into a tree of weights, and the tree is then resolved from the leaves up. Nothing is
//! pruned, every bone is budgeted alone, and state is a tree of maps.
//!
//! Two things cannot be checked, and say so. A bone that is not defined, as at a tie between two signs, is NaN. A
//! choice that `f32` rounding could decide either way, such as which of two nearly equal clips leads, is a *doubt*.

mod inertia;
mod machine;
mod mirror;
mod mix;
mod playing;
mod poses;
mod space;
mod spring;
mod switch;
mod sync;
mod timeline;
mod walk;

use super::cases::node::Kind;
use super::cases::{Cue, Scene, VARIABLE};
use crate::random::clips::CURVES;
use crate::reference::constraints::{BOUND, difference};
use crate::reference::keys::seconds;
use crate::reference::math::Placement;
use mix::{Mixer, Output, Part, Sound, Voice};
use poses::Pose;
use std::collections::{BTreeMap, BTreeSet};
use walk::{Flow, State, Walk};

/// Each frame is resolved once as it is, and again with noise the size of `f32` rounding at every stage.
const RUNS: usize = 3;

pub struct Model<'a> {
    walk: Walk<'a>,
    top: State,
    is_awake: Vec<bool>,
    mixers: [Mixer<'a>; RUNS],
    /// For each run and bone, when it last had no gap and where its clips then put it.
    held: [Vec<Option<(i64, Placement)>>; RUNS],
    now: i64,
}

pub struct Frame {
    /// `None` for a bone that is not defined, or that the noise moves by much of the bound.
    pub locals: Vec<Option<Placement>>,
    /// In the order of [`CURVES`].
    pub curves: Vec<f64>,
    pub events: Vec<Event>,
    pub root_motion: Placement,
    /// The traits and situations above the leaves that have weight on some bone.
    pub met: BTreeSet<&'static str>,
    pub doubt: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub struct Event {
    pub layer: usize,
    pub name: String,
    /// The clip and the time in it, unless a state fired it.
    pub place: Option<(usize, i64)>,
    /// In ticks of the step.
    pub offset: f64,
    /// How many of those a tick of the clip takes, and at least 1.
    pub slowness: f64,
}

impl<'a> Model<'a> {
    /// A layer starts awake if it has weight at the defaults, after what the first states assign.
    pub fn new(scene: &'a Scene) -> Self {
        let mut rehearsal = Self::asleep(scene);
        rehearsal.layers(0);
        Self { is_awake: rehearsal.is_awake, ..Self::asleep(scene) }
    }

    fn asleep(scene: &'a Scene) -> Self {
        let bones = scene.assets.skeleton.bones().len();
        Self {
            walk: Walk::new(scene),
            top: State::default(),
            is_awake: vec![false; scene.layers.len()],
            mixers: std::array::from_fn(|run| Mixer::new(scene, run)),
            held: std::array::from_fn(|_| vec![None; bones]),
            now: 0,
        }
    }

    pub fn update(&mut self, cue: &Cue) -> Frame {
        let (scene, variable) = (self.walk.scene, self.walk.cue.inputs.numbers[VARIABLE]);
        self.walk.cue = *cue;
        self.walk.cue.inputs.numbers[VARIABLE] = variable;
        self.walk.updates += 1;
        self.now += cue.step;
        self.walk.spring.advance(scene.spring, seconds(cue.step));
        self.mixers.iter_mut().for_each(|mixer| mixer.lod = cue.lod);
        let (overrides, additives) = self.layers(cue.step);
        self.walk.synchronise();

        let mut runs: Vec<_> = (0..RUNS).map(|run| self.resolve(run, &overrides, &additives)).collect();
        let (pose, voices) = runs.remove(0);
        let if_stable = |(bone, local): (usize, &Placement)| {
            runs.iter().all(|(shaken, _)| difference(local, &shaken[bone]) <= BOUND / 4.0).then_some(*local)
        };
        let mut frame = Frame {
            locals: pose.iter().enumerate().map(if_stable).collect(),
            curves: vec![0.0; CURVES.len()],
            events: Vec::new(),
            root_motion: playing::mix_root_motion(scene, &voices),
            met: BTreeSet::new(),
            doubt: self.walk.doubt.take(),
        };
        voices.iter().for_each(|voice| frame.hear(scene, voice));
        frame
            .met
            .extend((0..pose.len()).any(|bone| scene.is_dropped(bone, cue.lod)).then_some("dropped bones"));
        frame.met.extend(self.walk.readings_met.take());
        self.walk.curves.clone_from(&frame.curves);
        frame
    }

    /// They take turns by priority, whatever their stage, and each sees the assignments of those before it.
    fn layers(&mut self, step: i64) -> (Vec<Part<'a>>, Vec<(Kind, Part<'a>)>) {
        let (layers, mut before) = (&self.walk.scene.layers, std::mem::take(&mut self.top.children));
        let (mut overrides, mut additives) = (Vec::new(), BTreeMap::new());
        let mut order: Vec<usize> = (0..layers.len()).collect();
        order.sort_by_key(|&index| std::cmp::Reverse(layers[index].priority));
        for index in order {
            let (layer, weight) = (&layers[index], self.walk.number(&layers[index].weight));
            let was_awake = std::mem::replace(&mut self.is_awake[index], weight > 0.0);
            if weight > 0.0 {
                let state =
                    self.top.children.entry(index).or_insert(before.remove(&index).unwrap_or_default());
                let flow = Flow::top(index, if was_awake { step } else { 0 });
                let part = self.walk.layer(layer, weight, state, &flow);
                match layer.kind {
                    Kind::Pose => overrides.push(part),
                    kind => _ = additives.insert(index, (kind, part)),
                }
            }
        }
        (overrides, additives.into_values().collect())
    }

    fn resolve<'t>(
        &mut self,
        run: usize,
        overrides: &'t [Part<'a>],
        additives: &'t [(Kind, Part<'a>)],
    ) -> (Pose, Vec<Voice<'t>>) {
        let (scene, mixer) = (self.walk.scene, &mut self.mixers[run]);
        let Output { coverage, terms, mut voices } = mixer.budget(overrides, false);
        let (fallback, rest) = (&scene.assets.fallback, poses::neutral(scene, Kind::Pose));
        let plain = mixer.plain_pose(&voices);
        let mut pose = Pose::new();
        for (bone, held) in self.held[run].iter_mut().enumerate() {
            let gap = 1.0 - coverage[bone];
            if gap == 0.0 {
                *held = Some((self.now, plain[bone]));
            }
            let past_hold = held.map_or(i64::MAX, |(since, _)| self.now - since - fallback.hold);
            let expired =
                if past_hold <= 0 { 0.0 } else { (past_hold as f64 / fallback.fade as f64).min(1.0) };
            let parts = terms.iter().map(|(weights, pose)| (weights[bone], pose[bone]));
            let held = held.map(|(_, held)| (gap * (1.0 - expired), held));
            pose.push(poses::blend(parts.chain(held).chain([(gap * expired, rest[bone])])).unwrap());
        }
        for (kind, part) in additives {
            voices.extend(mixer.add(&mut pose, *kind, part));
        }
        for voice in &voices {
            if let (Sound::Memory(memories), false) = (voice.sound, voice.is_seen(pose.len())) {
                memories.borrow_mut()[run].blur();
            }
        }
        (mixer.without_dropped(pose, Kind::Pose), voices)
    }
}

impl Frame {
    fn hear(&mut self, scene: &Scene, voice: &Voice<'_>) {
        if let Sound::States(events @ [_, ..]) = voice.sound {
            let is_heard = voice.is_seen(self.locals.len());
            self.events.extend(events.iter().filter(|_| is_heard).cloned());
            self.met.insert(if is_heard { "state events" } else { "silenced state events" });
        }
        let (Sound::Leaf(leaf), bones) = (voice.sound, self.locals.len()) else { return };
        let is_seen = voice.is_seen(bones);
        self.met.extend(leaf.flow.labels.iter().filter(|_| is_seen));
        let has_curves = voice.weights[bones..].iter().any(|&weight| weight > 0.0);
        self.met.extend((leaf.flow.is_echo && has_curves).then_some("curves of an old source"));
        let Some(playing) = leaf.playing() else { return };
        self.met.extend(playing.labels.iter().filter(|_| is_seen));
        for (curve, sum) in self.curves.iter_mut().enumerate() {
            let name = CURVES[mirror::channel(scene, bones + curve, voice.is_mirrored) - bones];
            *sum += voice.sign * voice.weights[bones + curve] * playing.curve(scene, name).unwrap_or(0.0);
        }
        for &(offset, index) in playing.events.iter().filter(|_| is_seen && leaf.flow.is_heard) {
            self.events.push(Event {
                layer: leaf.flow.layer,
                name: mirror::name(&format!("e{index}"), voice.is_mirrored).to_owned(),
                place: Some((playing.clip, scene.assets.clips[playing.clip].events[index])),
                offset,
                slowness: playing.slowness,
            });
        }
    }
}

/// Whether `f32` might order two numbers the other way. Equal ones come from equal sums, and so are equal there too.
fn is_close(a: f64, b: f64) -> bool {
    a != b && (a - b).abs() < 5e-7
}

//! A tree of weights, resolved from the leaves up. Weights are by *channel*: each bone, then each curve.

use super::super::cases::Scene;
use super::super::cases::node::{Kind, Still};
use super::inertia::{Memories, Request};
use super::playing::Playing;
use super::poses::{self, Pose, UNDEFINED};
use super::walk::Flow;
use super::{Event, mirror};
use crate::random::case::{Constraint, Write};
use crate::random::clips::CURVES;
use crate::random::setting::Inputs;
use crate::reference::constraints;
use crate::reference::math::{Placement, parent};
use fastrand::Rng;
use poseplan::Transform;
use poseplan::glam::{DQuat, DVec3};
use std::cell::{OnceCell, Ref, RefCell};
use std::rc::Rc;

/// A few units in the last place of an `f32`, from end to end.
const NOISE: f64 = 2e-6;

pub enum Branch<'a> {
    Leaf(Box<Leaf>),
    Mix(Vec<Part<'a>>),
    /// The playbacks of a trait with transitions, and what its states fired.
    Playbacks(Vec<Part<'a>>, Vec<Event>),
    Difference(Box<[Branch<'a>; 2]>, Kind),
    /// It is made into a pose, which the tasks then change.
    Posed(Box<Branch<'a>>, Vec<Task<'a>>, Kind),
}

pub struct Part<'a> {
    pub weights: Vec<f64>,
    pub priority: i32,
    pub branch: Branch<'a>,
}

pub enum Task<'a> {
    Add(Kind, Part<'a>),
    Constrain(f64, &'a Constraint, Inputs),
    Mirror,
    Inertia(Request, Rc<Memories>),
    /// Past its threshold: it counts for all but the pose.
    Skipped(Box<Task<'a>>),
    /// Gives the additive that changes nothing.
    Cancel,
}

pub enum Shown {
    Clip(Rc<RefCell<Playing>>),
    Still(Still),
}

pub struct Leaf {
    shown: Shown,
    pub flow: Flow,
    pose: OnceCell<Pose>,
}

impl<'a> Branch<'a> {
    pub fn with(self, tasks: Vec<Task<'a>>, kind: Kind) -> Self {
        if tasks.is_empty() { self } else { Self::Posed(Box::new(self), tasks, kind) }
    }

    /// Without the tasks of its own stack. The nodes that it blends keep theirs.
    pub fn skipped(self) -> Self {
        match self {
            Self::Posed(beneath, tasks, kind) => {
                let tasks = tasks
                    .into_iter()
                    .map(|it| if matches!(it, Task::Cancel) { it } else { Task::Skipped(Box::new(it)) });
                beneath.skipped().with(tasks.collect(), kind)
            }
            Self::Difference(_, kind) => self.with(vec![Task::Cancel], kind),
            _ => self,
        }
    }
}

impl Leaf {
    pub fn branch<'a>(shown: Shown, flow: Flow) -> Branch<'a> {
        Branch::Leaf(Box::new(Self { shown, flow, pose: OnceCell::new() }))
    }

    pub fn playing(&self) -> Option<Ref<'_, Playing>> {
        if let Shown::Clip(playing) = &self.shown { Some(playing.borrow()) } else { None }
    }

    fn pose(&self, scene: &Scene) -> &Pose {
        let given = |pose: &[Transform]| pose.iter().map(|&local| local.into()).collect();
        self.pose.get_or_init(|| match (&self.shown, &scene.input) {
            (Shown::Clip(playing), _) => {
                poses::sample(scene, playing.borrow().clip, playing.borrow().clock.time)
            }
            (Shown::Still(Still::Snapshot), _) => given(&scene.snapshot),
            (Shown::Still(Still::Input), Some(input)) => given(input),
            (Shown::Still(_), _) => poses::neutral(scene, self.flow.kind),
        })
    }
}

#[derive(Clone, Copy)]
pub enum Sound<'t> {
    Leaf(&'t Leaf),
    Memory(&'t Memories),
    /// Its weights are those of masks and budgets alone.
    States(&'t [Event]),
}

/// Something whose effective weight matters.
pub struct Voice<'t> {
    pub sound: Sound<'t>,
    pub weights: Vec<f64>,
    /// Whether it is outside the budget.
    pub is_aside: bool,
    pub is_mirrored: bool,
    /// Of its curves.
    pub sign: f64,
}

impl<'t> Voice<'t> {
    fn new(sound: Sound<'t>, weights: Vec<f64>) -> Self {
        Self { sound, weights, is_aside: false, is_mirrored: false, sign: 1.0 }
    }

    /// By coverage or a fade.
    fn thin(&mut self, by: &[f64]) {
        if !matches!(self.sound, Sound::States(_)) {
            multiply(&mut self.weights, by);
        }
    }

    pub fn is_seen(&self, bones: usize) -> bool {
        self.weights[..bones].iter().any(|&weight| weight > 0.0)
    }
}

pub struct Output<'t> {
    pub coverage: Vec<f64>,
    /// The poses that it adds to the sum that it is part of.
    pub terms: Vec<(Vec<f64>, Pose)>,
    pub voices: Vec<Voice<'t>>,
}

fn multiply(weights: &mut [f64], by: &[f64]) {
    weights.iter_mut().zip(by).for_each(|(weight, factor)| *weight *= factor);
}

pub struct Mixer<'a> {
    scene: &'a Scene,
    bones: usize,
    /// The first has no noise.
    run: usize,
    rng: Rng,
    pub lod: u8,
}

impl<'a> Mixer<'a> {
    pub fn new(scene: &'a Scene, run: usize) -> Self {
        Self {
            scene,
            bones: scene.assets.skeleton.bones().len(),
            run,
            rng: Rng::with_seed(run as u64),
            lod: 0,
        }
    }

    pub fn without_dropped(&self, pose: Pose, kind: Kind) -> Pose {
        let both = pose.into_iter().zip(poses::neutral(self.scene, kind)).enumerate();
        both.map(|(bone, (local, rest))| if self.scene.is_dropped(bone, self.lod) { rest } else { local })
            .collect()
    }

    fn mirrored(&self, pose: Pose, kind: Kind) -> Pose {
        mirror::of(self.scene, &self.without_dropped(pose, kind), kind)
    }

    fn shaken(&mut self, mut pose: Pose) -> Pose {
        let mut noise = || (DVec3::new(self.rng.f64(), self.rng.f64(), self.rng.f64()) - 0.5) * NOISE;
        for local in pose.iter_mut().filter(|_| self.run > 0) {
            local.translation += noise() * (1.0 + local.translation.length());
            local.rotation = DQuat::from_vec4((noise() / 2.0).extend(1.0)) * local.rotation;
            local.scale *= 1.0 + noise();
        }
        pose
    }

    /// A bone that it does not cover is neutral, for the tasks that read it.
    fn whole(&self, output: &Output<'_>, kind: Kind) -> Pose {
        let local = |(bone, neutral): (usize, Placement)| {
            poses::blend(output.terms.iter().map(|(weights, pose)| (weights[bone], pose[bone])))
                .unwrap_or(neutral)
        };
        poses::neutral(self.scene, kind).into_iter().enumerate().map(local).collect()
    }

    /// What the gap holds: the clips alone, with those that are mirrored as one last term.
    pub fn plain_pose(&mut self, voices: &[Voice<'_>]) -> Pose {
        let mut sides = [Vec::new(), Vec::new()];
        for voice in voices.iter().filter(|voice| !voice.is_aside) {
            let Sound::Leaf(leaf) = voice.sound else { continue };
            let pose = self.shaken(leaf.pose(self.scene).clone());
            let pose = if voice.is_mirrored { self.mirrored(pose, Kind::Pose) } else { pose };
            sides[usize::from(voice.is_mirrored)].push((&voice.weights, pose));
        }
        let local = |bone: usize| {
            let side =
                |side: usize| sides[side].iter().map(move |(weights, pose)| (weights[bone], pose[bone]));
            let mirrored = poses::blend(side(1)).map(|local| (side(1).map(|part| part.0).sum(), local));
            poses::blend(side(0).chain(mirrored)).unwrap_or(UNDEFINED)
        };
        (0..self.bones).map(local).collect()
    }

    fn resolve<'t>(&mut self, branch: &'t Branch<'_>) -> Output<'t> {
        match branch {
            Branch::Leaf(leaf) => {
                let has =
                    |name| leaf.playing().is_some_and(|playing| playing.curve(self.scene, name).is_some());
                let mut coverage = vec![1.0; self.bones];
                coverage.extend(CURVES.map(|name| f64::from(has(name))));
                let terms = vec![(coverage.clone(), self.shaken(leaf.pose(self.scene).clone()))];
                Output { voices: vec![Voice::new(Sound::Leaf(leaf), coverage.clone())], terms, coverage }
            }
            Branch::Mix(parts) => self.budget(parts, false),
            Branch::Playbacks(parts, events) => {
                let mut output = self.budget(parts, true);
                output.voices.push(Voice::new(Sound::States(events), vec![1.0; output.coverage.len()]));
                output
            }
            Branch::Difference(of_and_base, kind) => {
                let [of, mut base] = of_and_base.each_ref().map(|branch| self.resolve(branch));
                let mut coverage: Vec<f64> =
                    (0..self.bones).map(|at| of.coverage[at].min(base.coverage[at])).collect();
                coverage.extend(CURVES.map(|_| 1.0));
                let pose = poses::subtract(
                    self.scene,
                    &self.whole(&of, Kind::Pose),
                    &self.whole(&base, Kind::Pose),
                    *kind,
                );
                base.voices.iter_mut().for_each(|voice| voice.sign *= -1.0);
                let mut voices: Vec<Voice<'t>> = of.voices.into_iter().chain(base.voices).collect();
                voices.iter_mut().for_each(|voice| voice.thin(&coverage));
                Output { terms: vec![(coverage.clone(), self.shaken(pose))], coverage, voices }
            }
            Branch::Posed(beneath, tasks, kind) => {
                let mut output = self.resolve(beneath);
                let mut pose = self.whole(&output, *kind);
                for task in tasks {
                    pose = self.run_task(task, pose, *kind, &mut output);
                    pose = self.shaken(pose);
                }
                Output { terms: vec![(output.coverage.clone(), pose)], ..output }
            }
        }
    }

    fn run_task<'t>(
        &mut self,
        task: &'t Task<'_>,
        mut pose: Pose,
        kind: Kind,
        output: &mut Output<'t>,
    ) -> Pose {
        let (scene, skeleton) = (self.scene, &self.scene.assets.skeleton);
        match task {
            Task::Add(kind, part) => {
                let mut voices = self.add(&mut pose, *kind, part);
                // It moves a bone only as far as there is a pose to add it to, but may bring a curve of its own.
                voices.iter_mut().for_each(|voice| voice.thin(&output.coverage[..self.bones]));
                output.voices.extend(voices);
                pose
            }
            Task::Skipped(task) => {
                self.run_task(task, pose.clone(), kind, output);
                pose
            }
            Task::Cancel => poses::neutral(scene, kind),
            Task::Constrain(
                _,
                Constraint::Ik { tip: bone, .. } | Constraint::Write(Write { bone, .. }),
                _,
            ) if scene.is_dropped(*bone, self.lod) => pose,
            Task::Constrain(weight, constraint, inputs) => {
                constraints::constrained(skeleton, &pose, constraint, *weight, inputs).unwrap_or_else(|| {
                    let above = |bone: &usize| parent(skeleton, *bone);
                    let changed: Vec<usize> = match constraint {
                        Constraint::Write(write) => vec![write.bone],
                        Constraint::Ik { tip, .. } => {
                            std::iter::successors(above(tip), above).take(2).collect()
                        }
                    };
                    changed.into_iter().for_each(|bone| pose[bone] = UNDEFINED);
                    pose
                })
            }
            Task::Mirror => {
                output.coverage = mirror::swapped(scene, &output.coverage);
                for voice in &mut output.voices {
                    (voice.weights, voice.is_mirrored) =
                        (mirror::swapped(scene, &voice.weights), !voice.is_mirrored);
                }
                self.mirrored(pose, kind)
            }
            Task::Inertia(request, memories) => {
                output.voices.push(Voice::new(Sound::Memory(memories), output.coverage.clone()));
                memories.borrow_mut()[self.run].show(request, pose)
            }
        }
    }

    pub fn add<'t>(&mut self, pose: &mut [Placement], kind: Kind, part: &'t Part<'_>) -> Vec<Voice<'t>> {
        let mut added = self.resolve(&part.branch);
        multiply(&mut added.coverage, &part.weights);
        poses::add(self.scene, pose, &self.whole(&added, kind), &added.coverage, kind);
        for voice in &mut added.voices {
            multiply(&mut voice.weights, &part.weights);
            voice.is_aside = true;
        }
        added.voices
    }

    /// `parts` are in falling priority.
    pub fn budget<'t>(&mut self, parts: &'t [Part<'_>], are_fades: bool) -> Output<'t> {
        let outputs: Vec<Output<'t>> = parts.iter().map(|part| self.resolve(&part.branch)).collect();
        let mut factors: Vec<Vec<f64>> = parts.iter().map(|part| part.weights.clone()).collect();
        let mut sum = Output { coverage: Vec::new(), terms: Vec::new(), voices: Vec::new() };
        for channel in 0..self.bones + CURVES.len() {
            let claim = |index: usize| parts[index].weights[channel] * outputs[index].coverage[channel];
            let (mut remaining, mut first) = (1.0f64, 0);
            for group in parts.chunk_by(|a, b| a.priority == b.priority) {
                let group = first..first + group.len();
                let claimed: f64 = group.clone().map(claim).sum();
                let share = if remaining == 0.0 { 0.0 } else { (remaining / claimed.abs()).min(1.0) };
                factors[group.clone()].iter_mut().for_each(|factors| factors[channel] *= share);
                (remaining, first) =
                    (if remaining - claimed < 1e-5 { 0.0 } else { remaining - claimed }, group.end);
            }
            sum.coverage.push(1.0 - remaining);
        }
        for (mut output, factors) in outputs.into_iter().zip(factors) {
            output.terms.iter_mut().for_each(|term| multiply(&mut term.0, &factors));
            for voice in &mut output.voices {
                if are_fades { voice.thin(&factors) } else { multiply(&mut voice.weights, &factors) }
            }
            sum.terms.extend(output.terms);
            sum.voices.extend(output.voices);
        }
        sum
    }
}

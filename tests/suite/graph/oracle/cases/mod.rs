//! Seeded plans whose layers are graphs, and what the game does to them.

mod grow;
pub mod node;
mod player;
mod text;

pub use player::Player;

use crate::random::case::{Base, Case, Fallback};
use crate::random::rigs::{self, Scales};
use crate::random::setting::Inputs;
use crate::random::{Draw, product};
use crate::reference::keys::{SECOND, ticks};
use fastrand::Rng;
use node::Layer;
use poseplan::glam::{Quat, Vec3};
use poseplan::{Bone, BoneIndex, Skeleton, Transform};
use std::ops::Range;

const FRAMES: usize = 32;
/// The last of [`Inputs::numbers`] is a variable, which states assign.
pub const VARIABLE: usize = 3;
pub const STANCES: usize = 3;

pub struct Scene {
    /// The rig, clips, masks and fallback. It has no layers of its own.
    pub assets: Case,
    pub has_root_motion: Vec<bool>,
    pub markers: Vec<Vec<(i64, &'static str)>>,
    /// Each bone's opposite across `x = 0`, if the rig is symmetric.
    pub partners: Option<Vec<usize>>,
    pub has_sync: bool,
    /// With none, there is no host, and `input` is the reference pose.
    pub input: Option<Vec<Transform>>,
    pub snapshot: Vec<Transform>,
    /// The bones that each LOD after the first drops.
    pub lods: Vec<Vec<usize>>,
    /// Its frequency and damping.
    pub spring: [f64; 2],
    pub layers: Vec<Layer>,
    pub cues: Vec<Cue>,
}

#[derive(Clone, Copy, Debug)]
pub struct Cue {
    pub inputs: Inputs,
    pub stance: usize,
    pub step: i64,
    pub lod: u8,
}

/// `POSEPLAN_SEEDS=1000..9000` tries other cases.
pub fn seeds(usual: Range<u64>) -> Range<u64> {
    let Ok(seeds) = std::env::var("POSEPLAN_SEEDS") else { return usual };
    let (first, end) = seeds.split_once("..").expect("POSEPLAN_SEEDS is a range, such as 0..400");
    first.parse().unwrap()..end.parse().unwrap()
}

impl Scene {
    pub fn random(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let (most_bones, mut scales) = (rng.pick(&[4, 6, 10, 20]), Scales::random(rng));
        let bones = rng.usize(3..=most_bones);
        let (skeleton, partners) = if rng.bool() {
            scales = if scales > Scales::NonUniform { Scales::NonUniform } else { scales };
            let (skeleton, partners) = symmetric_skeleton(rng, bones);
            (skeleton, Some(partners))
        } else {
            (rigs::skeleton(rng, bones, scales), None)
        };
        let assets = assets(rng, skeleton, scales);
        let is_a_base = |clip: usize| {
            let mut bases = assets.clips.iter().filter_map(|spec| Some(spec.additive?.base));
            bases.any(|base| matches!(base, Base::Frame { clip: other, .. } if other == clip))
        };
        let travels =
            |clip: usize| assets.clips[clip].additive.is_none() && !is_a_base(clip) && rng.chance(0.7);
        let mut scene = Self {
            has_root_motion: (0..assets.clips.len()).map(travels).collect(),
            markers: assets.clips.iter().map(|clip| markers(rng, clip.duration())).collect(),
            partners,
            has_sync: rng.bool(),
            input: rng.maybe(0.5, |rng| any_pose(rng, &assets.skeleton)),
            snapshot: any_pose(rng, &assets.skeleton),
            assets,
            lods: Vec::new(),
            spring: [1.0; 2],
            layers: Vec::new(),
            cues: Vec::new(),
        };
        scene.layers = grow::layers(rng, &scene, scales);
        scene.cues = scene.random_cues(rng);
        scene.spring = [rng.pick(&[0.5, 2.0, 5.0]), rng.pick(&[0.25, 1.0, 1.0, 3.0])];
        scene.choose_lods(rng);
        scene
    }

    /// Transitions from a remembered pose, and the gap's mirror, have tests of their own for a change of LOD.
    fn choose_lods(&mut self, rng: &mut Rng) {
        let bones = self.assets.skeleton.bones().len();
        self.lods =
            (0..rng.usize(..3)).map(|_| (0..rng.usize(..3)).map(|_| rng.usize(1..bones)).collect()).collect();
        let is_fixed = self.has_history() || self.partners.is_some();
        let mut lod = rng.pick(&[0, 0, 1, 2, 3]);
        for cue in &mut self.cues {
            lod = rng.maybe(if is_fixed { 0.0 } else { 0.3 }, |rng| rng.u8(..4)).unwrap_or(lod);
            cue.lod = lod;
        }
    }

    /// Whether any transition starts from the last pose that was made.
    pub fn has_history(&self) -> bool {
        let text = self.to_string();
        text.contains("'inertial'") || text.contains("'dead'")
    }

    /// A host's mesh has all its bones at every LOD.
    pub fn is_dropped(&self, bone: usize, lod: u8) -> bool {
        let is_named =
            |bone: BoneIndex| self.lods.iter().take(lod.into()).any(|drop| drop.contains(&bone.get()));
        self.input.is_none() && self.assets.skeleton.lineage(BoneIndex(bone as u16)).any(is_named)
    }

    /// Without sync every clock is exact, so steps are round and land right on events and ends. A group's rates are
    /// rounded, so there the steps are ragged, and no rounding decides whether an event is met.
    fn random_cues(&self, rng: &mut Rng) -> Vec<Cue> {
        let mut cue = Cue { inputs: self.assets.defaults, stance: 0, step: 0, lod: 0 };
        let restlessness = rng.pick(&[0.05, 0.15, 0.3]);
        let next = |_| {
            let fresh = Inputs::random(rng);
            let number = |at: usize| if rng.chance(restlessness) { fresh } else { cue.inputs }.numbers[at];
            cue.inputs = Inputs { numbers: std::array::from_fn(number), ..fresh };
            cue.stance = rng.maybe(restlessness, |rng| rng.usize(..STANCES)).unwrap_or(cue.stance);
            cue.step = rng.pick(&[0, 0, 1, 1, 1, 2, 2, 2, 2, 3, 4, 4, 4, 8, 8, 16, 150]) * (SECOND / 64);
            cue.step += if self.has_sync && cue.step > 0 { rng.i64(0..SECOND / 100) } else { 0 };
            cue
        };
        (0..FRAMES).map(next).collect()
    }
}

/// Clips are exact. The suite checks compression, which a graph does not touch.
fn assets(rng: &mut Rng, skeleton: Skeleton, scales: Scales) -> Case {
    let (hold, fade) = (ticks(rng.pick(&[0.0, 0.1, 0.25])), ticks(rng.pick(&[0.0, 0.2, 0.5])));
    let mut case = Case {
        skeleton,
        defaults: Inputs::random(rng),
        clips: Vec::new(),
        masks: Vec::new(),
        layers: Vec::new(),
        constraints: Vec::new(),
        fallback: Fallback { hold, fade, then: None },
        max_events: rng.pick(&[4, 256, 256]),
        cues: Vec::new(),
    };
    for index in 0..8 {
        let mut clip = case.random_clip(rng, index >= 4, scales, 0.0);
        clip.additive.iter_mut().for_each(|additive| additive.is_mesh = index >= 6);
        case.clips.push(clip);
    }
    case.masks = (0..3).map(|_| case.random_mask(rng)).collect();
    case
}

fn markers(rng: &mut Rng, duration: i64) -> Vec<(i64, &'static str)> {
    let runs: [&[&str]; 7] = [
        &[],
        &["a", "b"],
        &["a", "b"],
        &["b", "a"],
        &["a", "b", "a", "b"],
        &["a", "b", "c"],
        &["c", "b", "a"],
    ];
    let names = if duration == 0 { &[] } else { rng.pick(&runs) };
    let gap = duration / names.len().max(1) as i64;
    // On the grid to which a plan's times are rounded.
    let place = |(index, &name)| ((index * gap + rng.i64(gap / 8..gap * 3 / 4)) / 705_600 * 705_600, name);
    (0..).zip(names).map(place).collect()
}

fn any_pose(rng: &mut Rng, skeleton: &Skeleton) -> Vec<Transform> {
    let moved = |bone: &Bone| Transform {
        translation: bone.rest.translation + rng.vector(1.0),
        rotation: rng.turn(2.0) * bone.rest.rotation,
        ..bone.rest
    };
    skeleton.bones().iter().map(moved).collect()
}

/// Joints are opposite each other at rest, but every bone has axes of its own.
fn symmetric_skeleton(rng: &mut Rng, least_bones: usize) -> (Skeleton, Vec<usize>) {
    let mut joints: Vec<(Option<usize>, Vec3, Quat)> = vec![(None, Vec3::Z, rng.turn(6.0))];
    let mut partners = vec![0];
    while joints.len() < least_bones {
        let (next, parent) = (joints.len(), rng.usize(joints.len().saturating_sub(4)..joints.len()));
        let at = joints[parent].1 + rng.vector(1.0).normalize() * 3.0;
        if partners[parent] == parent && rng.bool() {
            joints.push((Some(parent), at.with_x(0.0), rng.turn(6.0)));
            partners.push(next);
        } else {
            joints.push((Some(parent), at, rng.turn(6.0)));
            joints.push((Some(partners[parent]), at.with_x(-at.x), rng.turn(6.0)));
            partners.extend([next + 1, next]);
        }
    }
    let bone = |(index, &(parent, at, axes)): (usize, &(Option<usize>, Vec3, Quat))| {
        let (_, origin, frame) = parent.map_or((None, Vec3::ZERO, Quat::IDENTITY), |parent| joints[parent]);
        let offset = frame.conjugate().as_dquat() * (at - origin).as_dvec3();
        let rest = Transform::rigid(offset.as_vec3(), product(frame.conjugate(), axes));
        Bone { name: format!("b{index}"), parent: parent.map(|parent| BoneIndex(parent as u16)), rest }
    };
    (Skeleton::new(joints.iter().enumerate().map(bone).collect()).unwrap(), partners)
}

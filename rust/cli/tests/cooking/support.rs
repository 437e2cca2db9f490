//! A host that holds its files in memory, and a way to play what it cooks.

use poseplan::def::Definition;
use poseplan::glam::{Quat, Vec3};
use poseplan::keys::{Channel, Interpolation};
use poseplan::{Bone, Manifest, Mark, Plan, Skeleton, Target, Ticks, Transform, Workspace};
use poseplan_compiler::scenario::{Player, Scenario};
use poseplan_compiler::*;
use std::collections::BTreeMap;
use std::sync::Arc;

pub const RUN: usize = 2;
pub const RUN_LAYER: &str = "layers = [{ name = 'base', source = { clip = 'run' } }]";

/// Masks, tracks, both kinds of additive, a gap, curves, root motion, IK and a write to a finger.
pub const BUSY_PLAN: &str = "
skeleton = 'hero'
root_motion = 'everything'
params = { legs = 1.0, swing = 0.0 }
targets.server.bones = ['hand_r', 'upperarm_l']
fallback = { hold = 0.1, fade = 0.2, then = 'idle' }
masks.upper = { spine_01 = 0.3, spine_03 = 1.0, thumb_01_r = 0.2, effort = 0.5 }
masks.fingers = { index_01_l = 1.0 }

layers = [
    { name = 'legs', weight = 'legs', source = { clip = 'run' } },
    { name = 'attack', priority = 5, mask = 'upper', weight = 'swing', source = { clip = 'attack' } },
    { name = 'actions', priority = 9, source = { tracks = 2 } },
    { name = 'flinch', stage = 'additive', source = { tracks = 2 } },
]
constraints = [
    { name = 'grip', two_bone_ik = { tip = 'hand_l', target = [14, 30, 118], pole = [70, -30, 90] } },
    { name = 'point', write_bone = { bone = 'index_02_r', rotation = { axis = [0, 0, 1], degrees = 20 } } },
]

[clips]
run = { file = 'hero', name = 'Run', loop = true, root_motion = true, events = [{ name = 'step', time = 0.3 }], markers = [{ name = 'left', time = 0.1 }] }
idle = { file = 'hero', name = 'Idle', loop = true }
wave = { file = 'hero', name = 'Walk', events = [{ name = 'wave', time = 0.1 }] }
attack = { file = 'hero', name = 'Attack', curves = { effort = [[0.0, 0.0], [0.4, 1.0], [0.8, 0.2]] } }
flinch = { file = 'hero', name = 'Hit', additive = 'local', curves = { pain = [[0.0, 0.5], [0.2, 1.0]] } }
twist = { file = 'hero', name = 'Hit', additive = 'mesh', base = { clip = 'idle', time = 0.5 } }
";

pub const BUSY_CUES: &str = "
at = [
    { frame = 10, set = { swing = 1.0 } },
    { frame = 20, play = { layer = 'actions', clip = 'wave', mask = 'fingers', fade = 0.1 } },
    { frame = 30, play = { layer = 'flinch', clip = 'flinch', fade_out = 0.1 } },
    { frame = 40, play = { layer = 'flinch', clip = 'twist', mask = 'upper', weight = 0.5 } },
    { frame = 60, set = { legs = 0.0 } },
    { frame = 100, set = { legs = 1.0 } },
]";

#[derive(Clone)]
pub struct Host {
    pub documents: BTreeMap<String, SourceDocument>,
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Resolver for Host {
    fn resolve(&self, asset: &AssetRef) -> Result<Arc<SourceDocument>, Problem> {
        self.documents.get(&asset.to_string()).cloned().map(Arc::new).ok_or_else(|| absent(asset))
    }

    fn read_bytes(&self, asset: &AssetRef) -> Result<Vec<u8>, Problem> {
        self.files.get(&asset.to_string()).cloned().ok_or_else(|| absent(asset))
    }
}

fn absent(asset: &AssetRef) -> Problem {
    Problem::error(Code::FileUnreadable, format!("there is no `{asset}`"))
}

impl Host {
    /// It has [`hero`] as `hero`.
    pub fn new() -> Self {
        Self { documents: [("hero".into(), hero())].into(), files: BTreeMap::new() }
    }

    pub fn with(mut self, name: &str, document: SourceDocument) -> Self {
        self.documents.insert(name.into(), document);
        self
    }

    pub fn with_file(mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.files.insert(name.into(), bytes.into());
        self
    }

    pub fn try_cook(&self, text: &str, target: Target) -> Result<Compiled, Refusal> {
        cook_plan("test.plan.toml", text, self, &CookOptions::new(target))
    }

    pub fn cook(&self, text: &str, target: Target) -> Compiled {
        self.try_cook(text, target).unwrap_or_else(|refusal| panic!("{refusal}"))
    }

    pub fn cook_clip(&self, text: &str, clip: &str, target: Target) -> Compiled {
        cook_plan_clip("test.plan.toml", text, clip, self, &CookOptions::new(target)).unwrap()
    }

    /// The one error of a plan that has exactly one.
    pub fn error(&self, text: &str, target: Target) -> Problem {
        let mut errors = self.try_cook(text, target).map(drop).expect_err(text).0;
        errors.retain(Problem::is_error);
        assert_eq!(errors.len(), 1, "{errors:?}");
        errors.remove(0)
    }

    pub fn verify(&self, artifact: &[u8], text: &str) -> Verification {
        verify(
            "test.cooked",
            artifact,
            None,
            Ok(Source::Plan { file: "test.plan.toml", text, resolver: self }),
        )
    }
}

/// The demo character, whose run travels 300 cm along Y.
pub fn hero() -> SourceDocument {
    let mut document = poseplan_demo_character::document();
    let run = &mut document.clips[RUN];
    let travel = Channel::new(
        Interpolation::Linear,
        vec![Ticks::ZERO, run.duration],
        vec![Vec3::ZERO, Vec3::Y * 300.0],
    );
    run.bones[0].translation = Some(travel.unwrap());
    document
}

/// [`hero`] with a change to one bone.
pub fn hero_but(bone: &str, change: impl FnOnce(&mut Bone)) -> SourceDocument {
    let mut document = hero();
    let mut bones = document.skeleton.bones().to_vec();
    change(&mut bones[document.skeleton.find(bone).unwrap().get()]);
    document.skeleton = Skeleton::new(bones).unwrap();
    document
}

pub fn bend(bone: &mut Bone) {
    bone.rest.rotation *= Quat::from_rotation_x(0.7);
}

pub fn mark(name: &str, seconds: f64) -> Mark {
    Mark { name: name.into(), time: Ticks::from_seconds(seconds) }
}

pub fn opened(artifact: &[u8]) -> (Manifest, Definition) {
    Definition::from_artifact(artifact, Manifest::read(artifact).unwrap().kind, None).unwrap()
}

/// All that a frame gives but its pose.
#[derive(Debug, PartialEq)]
pub struct Logic {
    pub state: Vec<u8>,
    pub events: Vec<(String, Ticks)>,
    pub diagnostics: Vec<&'static str>,
    pub curves: Vec<f32>,
    pub root_motion: Transform,
}

pub struct Frame {
    pub logic: Logic,
    pub positions: BTreeMap<String, Vec3>,
}

/// 120 frames at 60 a second.
pub fn play(plan: &Arc<Plan>, cues: &str) -> Vec<Frame> {
    let scenario =
        Scenario::read("test", &format!("plan = ''\nframes = 120\n{cues}"), |_| Ok(plan.clone())).unwrap();
    let (mut player, mut workspace, mut frames) = (Player::new(&scenario), Workspace::new(), Vec::new());
    while player.advance().unwrap().is_some() {
        let character = player.character();
        let mut pose = character.evaluate(&mut workspace);
        let logic = Logic {
            state: character.state_bytes().to_vec(),
            events: character.events().map(|event| (event.name.to_owned(), event.offset)).collect(),
            diagnostics: character.diagnostics().iter().map(|found| found.code()).collect(),
            curves: pose.curves().to_vec(),
            root_motion: character.root_motion(),
        };
        let names = plan.skeleton().bones().iter().map(|bone| bone.name.clone());
        frames.push(Frame {
            logic,
            positions: names.zip(pose.component_transforms().iter().map(|bone| bone.translation)).collect(),
        });
    }
    frames
}

/// The furthest that any bone of `frames` is from its namesake in `reference`.
pub fn furthest(frames: &[Frame], reference: &[Frame]) -> f32 {
    let pairs = frames.iter().zip(reference);
    let distances =
        pairs.flat_map(|(a, b)| a.positions.iter().map(|(name, at)| at.distance(b.positions[name])));
    distances.max_by(f32::total_cmp).unwrap()
}

/// A curve of the artifact's first clip.
pub fn curve(cooked: &Compiled, name: &str) -> Channel<f32> {
    let curves = opened(&cooked.artifact).1.clips.remove(0).keys.curves;
    curves.into_iter().find(|curve| curve.0 == name).unwrap_or_else(|| panic!("no curve `{name}`")).1
}

pub fn at(curve: &Channel<f32>, seconds: f64) -> f32 {
    curve.sample(Ticks::from_seconds(seconds))
}

#[track_caller]
pub fn assert_near(found: f32, wanted: f32, tolerance: f32) {
    assert!((found - wanted).abs() <= tolerance, "{found} is not within {tolerance} of {wanted}");
}

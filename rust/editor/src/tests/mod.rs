//! The calls as C++ makes them, against a small model of Unreal's sampling.

mod baking;
mod building;
mod editing;
mod fragments;
mod montages;
mod starting;
mod sub_plans;

use crate::bake::{Bake, new_clip_bake, new_skeleton_bake};
use crate::build::{Build, new_build};
use crate::ffi::{self, SampledCurve, SequenceMark, SequenceSettings, SkeletonBone, Status, Target};
use poseplan::glam::{Quat, Vec3};
use poseplan::{Character, Controls, Plan, Step, Ticks, Transform, Workspace};
use std::sync::Arc;

const SKELETON: &str = "/Game/Rig";
const NAMES: [&str; 4] = ["root", "pelvis", "spine_01", "head"];

/// No two bones are turned alike, so that a product in the wrong order shows.
fn rest_pose() -> Vec<Transform> {
    let bone = |index: u8| {
        let index = f32::from(index);
        let axis = Vec3::new(index, 1.0, 2.0 - index).normalize();
        Transform::rigid(Vec3::new(3.0, index, 30.0), Quat::from_axis_angle(axis, 0.4 + 0.2 * index))
    };
    (0..4).map(bone).collect()
}

/// A chain.
fn bones() -> Vec<SkeletonBone<'static>> {
    let bone = |((name, rest), parent): ((&&'static str, Transform), i32)| SkeletonBone {
        name: name.as_bytes(),
        parent,
        rest: rest.into(),
    };
    NAMES.iter().zip(rest_pose()).zip(-1..).map(bone).collect()
}

/// Every bone swings, and the root starts away from its rest and travels on a curve.
fn swing(seconds: f64) -> Vec<Transform> {
    let time = seconds as f32;
    let mut pose = rest_pose();
    for (bone, axis) in pose.iter_mut().zip([Vec3::Z, Vec3::X, Vec3::Y, Vec3::X]) {
        bone.rotation = Quat::from_axis_angle(axis, 0.3 + 0.8 * time) * bone.rotation;
    }
    pose[0].translation += Vec3::new(20.0 + 100.0 * time, 50.0 * time * time, 0.0);
    pose
}

fn settings() -> SequenceSettings<'static> {
    SequenceSettings { data_id: b"1", length: 1.0, keys: 11, rate_scale: 1.0, ..SequenceSettings::default() }
}

fn mark(name: &str, time: f64, duration: f64) -> SequenceMark<'_> {
    SequenceMark { name: name.as_bytes(), time, duration }
}

fn texts(problems: &[ffi::Problem]) -> String {
    problems.iter().map(|problem| format!("{}\n", String::from_utf8_lossy(&problem.text))).collect()
}

/// Samples `pose_at` when the bake asks, with a curve `blink` that equals the time.
fn finish(mut bake: Box<Bake>, pose_at: impl Fn(f64) -> Vec<Transform>) -> Result<Vec<u8>, String> {
    for time in bake.sample_times().to_vec() {
        let pose: Vec<ffi::Transform> = pose_at(time).into_iter().map(Into::into).collect();
        bake.add_frame(&pose, &[SampledCurve { name: b"blink", value: time as f32 }]);
    }
    let (mut document, mut problems) = (Vec::new(), Vec::new());
    let status = bake.finish(&mut document, &mut problems);
    if status == Status::Ok { Ok(document) } else { Err(texts(&problems)) }
}

fn start(settings: &SequenceSettings<'_>, notifies: &[SequenceMark<'_>]) -> Box<Bake> {
    new_clip_bake(b"/Game/Swing", &bones(), settings, notifies, &[], &mut Vec::new())
}

fn baked(settings: &SequenceSettings<'_>, pose_at: impl Fn(f64) -> Vec<Transform>) -> Vec<u8> {
    finish(start(settings, &[]), pose_at).unwrap()
}

/// With the skeleton, and these documents.
fn build_of(text: &str, documents: &[(&str, &[u8])]) -> Box<Build> {
    let mut build = new_build(b"test.plan.toml", b"", text.as_bytes());
    let rig = finish(new_skeleton_bake(SKELETON.as_bytes(), &bones(), &mut Vec::new()), swing).unwrap();
    for (asset, document) in documents.iter().chain(&[(SKELETON, &rig[..])]) {
        assert_eq!(build.add_document(asset.as_bytes(), document), Status::Ok);
    }
    build
}

fn compile(build: &mut Build, target: Target) -> (Vec<u8>, Vec<ffi::Problem>) {
    let (mut artifact, mut problems) = (Vec::new(), Vec::new());
    let status = build.compile(target, &mut artifact, &mut problems);
    assert_eq!(
        status == Status::Ok,
        !problems.iter().any(|problem| problem.is_error),
        "{}",
        texts(&problems)
    );
    (artifact, problems)
}

/// With the source's own keys.
fn plan_of(text: &str, documents: &[(&str, &[u8])]) -> Arc<Plan> {
    let (artifact, problems) = compile(&mut build_of(text, documents), Target::Editor);
    Plan::load(&artifact).unwrap_or_else(|_| panic!("{}", texts(&problems)))
}

/// A plan that plays `/Game/Swing`, with `keys` in its entry.
fn swing_plan(keys: &str) -> String {
    format!(
        "skeleton = {{ asset = '{SKELETON}' }}\nroot_motion = 'everything'\n\
         [clips.swing]\nfile = {{ asset = '/Game/Swing' }}\n{keys}\n\
         [[layers]]\nname = 'base'\nsource = {{ clip = 'swing' }}\n"
    )
}

/// The local pose after one step, and that step's root motion.
fn play(plan: &Arc<Plan>, seconds: f64) -> (Vec<Transform>, Transform) {
    let (mut character, snapshot) = (Character::new(plan), Controls::new(plan).snapshot());
    for step in [0.0, seconds] {
        character.update(&snapshot, Step::from_ticks(Ticks::from_seconds(step)).unwrap());
    }
    (character.evaluate(&mut Workspace::default()).locals().collect(), character.root_motion())
}

#[track_caller]
fn assert_near(found: &[Transform], wanted: &[Transform]) {
    assert_eq!(found.len(), wanted.len());
    for (found, wanted) in found.iter().zip(wanted) {
        assert!(found.to_matrix().abs_diff_eq(wanted.to_matrix(), 1e-3), "{found:?}\n{wanted:?}");
    }
}

//! Cooking a document's clips, playing them, and measuring what comes out.

use poseplan::def::Definition;
use poseplan::glam::{DAffine3, DVec3};
use poseplan::{
    ArtifactKind, Character, Controls, Plan, SimdLevel, Skeleton, Step, Ticks, Transform, Workspace,
};
use poseplan_compiler::{AssetRef, Compiled, SourceClip, SourceDocument, compile};
use poseplan_import::import_file;
use poseplan_test_data::{animation_files, data_dir};
use std::sync::Arc;

/// The default tolerance, in centimetres.
pub const MILLIMETRE: f64 = 0.1;

/// Every file in a folder of the test data, or none where there is no data.
pub fn documents(folder: &str) -> Vec<SourceDocument> {
    let files = data_dir().map(|dir| animation_files(&dir.join(folder))).unwrap_or_default();
    files.iter().map(|file| import_file(file).unwrap()).collect()
}

/// The same rig with only `clip`.
pub fn with_clip(document: &SourceDocument, clip: &SourceClip) -> SourceDocument {
    SourceDocument::new(document.skeleton.clone(), false, vec![clip.clone()], document.origin.clone())
}

/// Compiles a plan in which `document` is the file `rig`.
pub fn cook(document: &SourceDocument, plan: &str) -> Compiled {
    let document = Arc::new(document.clone());
    compile("test", &format!("skeleton = 'rig'\n{plan}"), &|_: &AssetRef| Ok(document.clone())).unwrap()
}

/// A plan that plays one of the document's clips and nothing else.
pub fn alone(document: &SourceDocument, index: usize) -> Compiled {
    let clips = format!("clips.a = {{ file = 'rig', index = {index} }}");
    cook(document, &format!("{clips}\nlayers = [{{ name = 'a', source.clip = 'a' }}]"))
}

pub fn definition(cooked: &Compiled) -> Definition {
    Definition::from_artifact(&cooked.artifact, ArtifactKind::Plan, None).unwrap().1
}

/// Every source key, and times about 3 ms apart that keep in step with no key rate.
pub fn times(clip: &SourceClip) -> Vec<Ticks> {
    let keys = clip.bones.iter().flat_map(|bone| bone.times()).max_by_key(|times| times.len());
    let mut times: Vec<Ticks> = (0..clip.duration.0).step_by(2_100_011).map(Ticks).collect();
    times.extend(keys.unwrap_or_default().iter().filter(|time| (Ticks::ZERO..=clip.duration).contains(time)));
    times.sort();
    times
}

/// The plan's local pose at each of `times`.
pub fn play(plan: &Arc<Plan>, simd: SimdLevel, times: &[Ticks]) -> Vec<Vec<Transform>> {
    let (mut controls, mut character) = (Controls::new(plan), Character::new(plan));
    let (mut workspace, mut now) = (Workspace::with_simd(simd), Ticks::ZERO);
    character.update(&controls.snapshot(), Step::ZERO);
    let pose = |&time: &Ticks| {
        let step = time - std::mem::replace(&mut now, time);
        character.update(&controls.snapshot(), Step::from_ticks(step).unwrap());
        character.evaluate(&mut workspace).locals().collect()
    };
    times.iter().map(pose).collect()
}

/// How far from its place in `clip` the plan ever puts a point 3 cm from a joint, at any SIMD level.
pub fn worst_error(plan: &Arc<Plan>, clip: &SourceClip) -> f64 {
    let (skeleton, times) = (plan.skeleton(), times(clip));
    let rest = matrices(skeleton, &skeleton.rest_pose());
    let radii: Vec<f64> = rest.iter().map(|bone| 3.0 / bone.matrix3.x_axis.length()).collect();
    let source: Vec<_> =
        times.iter().map(|&time| matrices(skeleton, &clip.local_pose(skeleton, time))).collect();
    let neighbours = (0..27).map(|at| DVec3::from([at % 3, at / 3 % 3, at / 9].map(f64::from)) - 1.0);
    let directions: Vec<DVec3> = neighbours.filter_map(DVec3::try_normalize).collect();
    let mut worst = 0.0f64;
    for simd in SimdLevel::available() {
        for (played, source) in play(plan, simd, &times).iter().zip(&source) {
            assert!(played.iter().all(Transform::is_finite), "{} with {simd}", clip.name);
            for ((played, source), radius) in matrices(skeleton, played).iter().zip(source).zip(&radii) {
                let turn = (played.matrix3 - source.matrix3) * *radius;
                let shift = played.translation - source.translation;
                worst =
                    directions.iter().fold(worst, |worst, point| worst.max((turn * *point + shift).length()));
            }
        }
    }
    worst
}

fn matrices(skeleton: &Skeleton, pose: &[Transform]) -> Vec<DAffine3> {
    let mut placed: Vec<DAffine3> = Vec::new();
    for (bone, local) in skeleton.bones().iter().zip(pose) {
        let local = DAffine3::from_scale_rotation_translation(
            local.scale.as_dvec3(),
            local.rotation.as_dquat().normalize(),
            local.translation.as_dvec3(),
        );
        placed.push(bone.parent.map_or(local, |parent| placed[parent.get()] * local));
    }
    placed
}

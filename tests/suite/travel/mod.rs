//! Root tracks: their locks, their extraction from the hips, and windows of them.

mod cooking;
mod cutting;
mod extraction;
mod locks;
mod windows;

use crate::puppet::Puppet;
use crate::support::compile_with;
use poseplan::glam::{DAffine3, DVec3};
use poseplan::{Step, Ticks, Transform};
use poseplan_compiler::{Compiled, SourceDocument};

const LOCKS: [&str; 3] = ["first_frame", "reference", "zero"];

/// A file of the test data, with only the clip called `name` if it has several.
fn real(file: &str, name: &str) -> Option<SourceDocument> {
    let mut document = poseplan_import::import_file(&poseplan_test_data::data_dir()?.join(file)).unwrap();
    if document.clips.len() > 1 {
        document.clips.retain(|clip| clip.name == name);
    }
    Some(document)
}

fn library(name: &str) -> Option<SourceDocument> {
    real("quaternius-ual/AnimationLibrary_Godot_Standard.gltf", name)
}

/// A plan that plays the only clip of the file `f`. `keys` are separated by `;`, and start on line 6.
fn plan_text(keys: &str) -> String {
    let top =
        "skeleton = 'f'\nroot_motion = 'everything'\nlayers = [{ name = 'a', source = { clip = 'c' } }]";
    format!("{top}\n[clips.c]\nfile = 'f'\n{}", keys.replace(';', "\n"))
}

fn compiled(file: &SourceDocument, keys: &str) -> Compiled {
    compile_with(&plan_text(keys), [("f", file.clone())]).unwrap_or_else(|refusal| panic!("{refusal}"))
}

/// Without its scale. Matrices share no arithmetic with the runtime's motion.
fn matrix(transform: Transform) -> DAffine3 {
    let rotation = transform.rotation.as_dquat().normalize();
    DAffine3::from_rotation_translation(rotation, transform.translation.as_dvec3())
}

/// How far apart two transforms put points up to `lever` from their origin.
fn apart(a: DAffine3, b: DAffine3, lever: f64) -> f64 {
    let points = [DVec3::ZERO, DVec3::X, DVec3::Y, DVec3::Z].map(|axis| axis * lever);
    points.into_iter().map(|at| a.transform_point3(at).distance(b.transform_point3(at))).fold(0.0, f64::max)
}

/// Steps at `fps` for `length`, with a shorter last step, and gives the motion so far after each.
fn play(
    compiled: &Compiled,
    length: Ticks,
    fps: Option<i64>,
    mut visit: impl FnMut(Ticks, DAffine3, &mut Puppet),
) -> DAffine3 {
    let (mut puppet, mut now, mut moved) = (Puppet::of(&compiled.plan), Ticks::ZERO, DAffine3::IDENTITY);
    while now < length {
        let step = fps.map_or(length, |fps| Ticks(Ticks::SECOND.0 / fps)).min(length - now);
        puppet.character.update(&puppet.controls.snapshot(), Step::from_ticks(step).unwrap());
        (now, moved) = (now + step, moved * matrix(puppet.character.root_motion()));
        visit(now, moved, &mut puppet);
    }
    moved
}

/// Where the character must stand for `bone` to begin where it does in the source.
fn start(compiled: &Compiled, file: &SourceDocument, bone: usize) -> DAffine3 {
    let posed = Puppet::of(&compiled.plan).component(&file.skeleton.bones()[bone].name);
    matrix(file.clips[0].component_pose(&file.skeleton, Ticks::ZERO)[bone]) * matrix(posed).inverse()
}

/// The furthest that motion and pose together put any bone from `first` on from its place in the source.
fn distance_from_source(compiled: &Compiled, file: &SourceDocument, first: usize) -> f64 {
    let (clip, start, mut worst) = (&file.clips[0], start(compiled, file, first), 0.0f64);
    // A rate that falls between the keys.
    play(compiled, clip.duration, Some(49), |time, moved, puppet| {
        let mut pose = puppet.character.evaluate(&mut puppet.workspace);
        let bones = pose.component_transforms().iter().zip(clip.component_pose(&file.skeleton, time));
        for (&found, wanted) in bones.skip(first) {
            worst = worst.max(apart(start * moved * matrix(found), matrix(wanted), 3.0));
        }
    });
    worst
}

//! Checks that the tests of every format share.

use poseplan::glam::Vec3;
use poseplan::{Ticks, Transform};
use poseplan_compiler::{Code, Problem, SourceDocument};

pub type Imported = Result<SourceDocument, Problem>;

/// A bone in component space, `seconds` into the first clip.
pub fn posed(document: &SourceDocument, bone: &str, seconds: f64) -> Transform {
    let pose = document.clips[0].component_pose(&document.skeleton, Ticks::from_seconds(seconds));
    pose[document.skeleton.find(bone).unwrap().get()]
}

/// A bone in component space, at rest.
pub fn at_rest(document: &SourceDocument, bone: &str) -> Transform {
    document.skeleton.to_component(document.skeleton.rest_pose())[document.skeleton.find(bone).unwrap().get()]
}

pub fn bone_names(document: &SourceDocument) -> Vec<&str> {
    document.skeleton.bones().iter().map(|bone| bone.name.as_str()).collect()
}

pub fn warning_codes(document: &SourceDocument) -> Vec<Code> {
    document.warnings.iter().map(|warning| warning.code).collect()
}

/// The first clip's curves at `seconds`.
pub fn curves(document: &SourceDocument, seconds: f64) -> Vec<(&str, f32)> {
    let curves = document.clips[0].curves.iter();
    curves.map(|curve| (curve.name.as_str(), curve.keys.sample(Ticks::from_seconds(seconds)))).collect()
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: [f32; 3]) {
    assert!(found.abs_diff_eq(expected.into(), 1e-3), "found {found}, expected {expected:?}");
}

/// Checks a refusal's code, that it names a file and that its message holds `words`, and returns its line.
#[track_caller]
pub fn assert_refused(imported: Imported, code: Code, words: &str) -> Option<usize> {
    let Err(problem) = imported else { panic!("accepted, but expected {code}: {words}") };
    assert!(problem.is_error() && problem.code == code && problem.message.contains(words), "{problem}");
    let place = problem.place.unwrap();
    assert!(!place.file.is_empty());
    place.line
}

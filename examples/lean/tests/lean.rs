//! The trait, from plan text through an artifact to a pose.

#[path = "../src/cook.rs"]
mod cook;

use poseplan::glam::Quat;
use poseplan::host::Library;
use poseplan::{Character, Controls, LoadError, Plan, Step, Transform, Workspace};
use poseplan_compiler::Code;
use std::sync::{Arc, LazyLock};

static ARTIFACT: LazyLock<Vec<u8>> = LazyLock::new(|| cook::artifact(cook::PLAN).unwrap());

/// The spine's first bone and the head in component space, when `turn` has left 0 for these steps.
fn spine_and_head(plan: &Arc<Plan>, turn: f32, steps: &[f64], lod: u8) -> [Transform; 2] {
    let (mut controls, mut character) = (Controls::new(plan), Character::new(plan));
    character.update(&controls.snapshot(), Step::ZERO);
    controls.set(plan.param("turn").unwrap(), turn).unwrap();
    for &step in steps {
        character.update(&controls.snapshot(), Step::from_seconds(step).unwrap());
    }
    let mut workspace = Workspace::new();
    workspace.set_lod(lod);
    let pose = character.evaluate(&mut workspace).component_transforms().to_vec();
    ["spine_01", "head"].map(|bone| pose[plan.skeleton().find(bone).unwrap().get()])
}

#[test]
fn the_head_swings_about_the_spine_by_the_smoothed_angle() {
    let plan = Plan::load_with(&ARTIFACT, &poseplan_lean::traits()).unwrap();
    for steps in [&[0.25][..], &[0.1, 0.0, 0.0, 0.15], &[0.05; 20]] {
        let degrees = 20.0 * (1.0 - (-steps.iter().sum::<f64>() / 0.25).exp());
        let [spine, upright] = spine_and_head(&plan, 0.0, steps, 0).map(|bone| bone.translation);
        let expected = spine + Quat::from_rotation_y(degrees.to_radians() as f32) * (upright - spine);
        let found = spine_and_head(&plan, 1.0, steps, 0)[1].translation;
        assert!(found.distance(expected) < 1e-2, "{steps:?}: found {found}, expected {expected}");
        assert!(found.distance(upright) > 5.0);
    }
}

#[test]
fn past_its_threshold_there_is_no_lean() {
    let plan = Library::default().load_with(&ARTIFACT, &poseplan_lean::traits()).unwrap();
    let at = |turn, lod| spine_and_head(&plan, turn, &[0.5], lod)[1].translation;
    assert_eq!(at(1.0, 1), at(1.0, 0));
    assert!(at(1.0, 2).distance(at(0.0, 0)) < 1e-3);
}

#[test]
fn a_runtime_without_the_trait_refuses_the_artifact_by_name() {
    assert_eq!(Plan::load(&ARTIFACT).unwrap_err(), LoadError::MissingCapability("lean".into()));
}

#[test]
fn its_mistakes_are_reported_together_at_their_line() {
    let text = cook::PLAN.replace("spine_01", "spine_1").replace("turn * 20", "tern * 20");
    let line = 1 + text.lines().position(|line| line.contains("spine_1")).unwrap();
    let report = cook::artifact(&text).unwrap_err().to_string();
    for code in [Code::UnknownBone, Code::UnknownParameter] {
        let is_its = |it: &str| it.contains(&format!("toml:{line}:")) && it.contains(&format!("{code:?}"));
        assert!(report.lines().any(is_its), "{report}");
    }
}

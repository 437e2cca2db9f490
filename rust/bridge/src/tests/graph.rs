//! Typed parameters, pose snapshots, teleports and levels of detail.

use super::text;
use crate::character::Character;
use crate::controls::Controls;
use crate::ffi::{ParamDetails, Part, Scalar, Status, Transform};
use crate::plan::{Plan, load_plan};
use crate::workspace::{Workspace, new_workspace};
use poseplan::glam::Vec3;
use poseplan_compiler::{AssetRef, compile};
use std::sync::Arc;

/// The root shows which source plays.
pub(super) const PLAN: &str = r#"
skeleton = "f"
[params]
show = { choices = ["hat", "saved"] }
speed = { default = 1, integer = true, range = [0, 3], unit = "m/s", description = "Pace" }
hat = { default = {} }
[[layers]]
name = "body"
[layers.source.select]
by = "show"
transition = { seconds = 9, kind = "inertial" }
cases.hat = { reference = true, write_bone = { bone = "root", translation = "hat.translation", scale = "hat.scale" }, max_lod = 0 }
cases.saved = { snapshot = "ragdoll" }
"#;

struct Game {
    plan: Box<Plan>,
    controls: Box<Controls>,
    character: Box<Character>,
    workspace: Box<Workspace>,
    bones: Vec<Transform>,
}

impl Game {
    fn new() -> Self {
        let document = Arc::new(poseplan_demo_character::document());
        let plan = load_plan(
            &compile("graph.plan.toml", PLAN, &|_: &AssetRef| Ok(document.clone())).unwrap().artifact,
        );
        let bones = document.skeleton.rest_pose().into_iter().map(Into::into).collect();
        Self {
            controls: plan.new_controls(),
            character: plan.new_character(),
            workspace: new_workspace(),
            plan,
            bones,
        }
    }

    /// The root's height after one more frame.
    fn height(&mut self) -> f32 {
        assert_eq!(self.character.update(&self.controls.new_snapshot(), 0.01), Status::Ok);
        assert_eq!(self.character.evaluate_local(&mut self.workspace, &mut self.bones, &mut []), Status::Ok);
        self.bones[0].translation.z
    }
}

fn raised(height: f32) -> Transform {
    poseplan::Transform { translation: Vec3::Z * height, ..poseplan::Transform::IDENTITY }.into()
}

#[test]
fn a_parameter_tells_its_type_range_and_choices() {
    let (plan, mut name, mut choice) = (Game::new().plan, Vec::new(), 0);
    let mut details = ParamDetails::default();
    assert_eq!(plan.param_details(1, &mut details), Status::Ok);
    assert_eq!(
        (details.scalar, details.has_range, details.least, details.most),
        (Scalar::Integer, true, 0.0, 3.0)
    );
    assert_eq!((text(details.unit), text(details.description)), ("m/s", "Pace"));
    assert_eq!(
        (plan.param_details(0, &mut details), details.scalar, details.choices),
        (Status::Ok, Scalar::Enum, 2)
    );
    assert_eq!((plan.choice_name(0, 1, &mut name), text(&name)), (Status::Ok, "saved"));
    assert_eq!((plan.find_choice(0, b"saved", &mut choice), choice), (Status::Ok, 1));
    assert_eq!((plan.find_choice(0, b"other", &mut choice), choice), (Status::UnknownName, -1));
    assert_eq!(plan.find_choice(1, b"saved", &mut choice), Status::TypeMismatch);
    assert_eq!(plan.choice_name(0, 2, &mut name), Status::BadIndex);
    assert_eq!(plan.param_details(-1, &mut details), Status::BadIndex);
}

#[test]
fn a_transform_shows_until_the_lod_passes_its_threshold() {
    let mut game = Game::new();
    assert_eq!(game.controls.set_transform(1, &raised(30.0)), Status::BadIndex);
    assert_eq!(game.controls.set_transform(2, &raised(30.0)), Status::Ok);
    assert_eq!(game.height(), 30.0);
    game.workspace.set_lod(1);
    assert_eq!(game.height(), 0.0);
}

#[test]
fn a_teleport_ends_the_blend_to_a_pose_snapshot() {
    let (mut game, mut ragdoll) = (Game::new(), -1);
    assert_eq!(game.plan.find(Part::PoseSnapshot, b"ragdoll", &mut ragdoll), Status::Ok);
    let pose = vec![raised(50.0); game.bones.len()];
    assert_eq!(game.character.set_pose_snapshot(ragdoll, &pose[1..]), Status::WrongLength);
    assert_eq!(game.character.set_pose_snapshot(1, &pose), Status::BadIndex);
    assert_eq!(game.character.set_pose_snapshot(ragdoll, &pose), Status::Ok);
    assert_eq!(game.height(), 0.0);
    game.controls.set_float(0, 1.0);
    assert!(game.height() < 1.0);
    assert_eq!(game.character.teleport(), Status::Ok);
    assert_eq!(game.height(), 50.0);
    assert_eq!(game.character.set_pose_snapshot(ragdoll, &[]), Status::Ok);
    assert_eq!(game.height(), 0.0);
}

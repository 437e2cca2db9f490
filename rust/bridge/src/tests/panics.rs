//! A panic costs one character its pose, and nothing more.

use super::{ARTIFACT, Game, text, with_panic};
use crate::convert::default_play;
use crate::ffi::{BoneInfo, Part, Status};
use crate::plan::load_plan;
use poseplan::glam::{Mat4, Vec3};

const MESSAGE: &str = "PosePlan panicked: a planted bug";

fn assert_shows_reference_pose(game: &mut Game) {
    game.curves.fill(f32::NAN);
    assert_eq!([game.evaluate_local(), game.evaluate_matrices()], [Status::Panicked; 2]);
    assert_eq!(game.curves, [0.0]);
    let mut bone = BoneInfo::default();
    for (index, (local, matrix)) in game.bones.iter().zip(&game.matrices).enumerate() {
        game.plan.bone(index as i32, &mut bone);
        assert_eq!(*local, bone.rest);
        let parent = usize::try_from(bone.parent)
            .map_or(Mat4::IDENTITY, |at| Mat4::from_cols_array(&game.matrices[at]));
        let rest = Mat4::from_scale_rotation_translation(
            local.scale.into(),
            local.rotation.into(),
            local.translation.into(),
        );
        assert!(Mat4::from_cols_array(matrix).abs_diff_eq(parent * rest, 1e-3), "bone {index}");
    }
    let mut words = Vec::new();
    assert_eq!((game.character.explain(&mut words), text(&words)), (Status::Panicked, MESSAGE));
}

#[test]
fn a_panic_in_update_stops_the_character_until_it_is_replaced() {
    let mut game = Game::new();
    game.update(0.375);
    assert_eq!(with_panic(|| game.character.update(&game.snapshot, 0.1)), Status::Panicked);
    assert_eq!(
        (game.character.event_count(), game.character.root_motion()),
        (0, poseplan::Transform::IDENTITY.into())
    );
    assert_eq!(game.update(0.1), Status::Panicked);
    assert_shows_reference_pose(&mut game);

    game.character = game.plan.new_character();
    assert_eq!([game.update(0.1), game.evaluate_local()], [Status::Ok; 2]);
}

#[test]
fn a_panic_in_evaluate_spares_the_logic_and_the_workspace() {
    let (mut game, mut other) = (Game::new(), Game::new());
    game.workspace.set_simd(b"scalar");
    assert_eq!(with_panic(|| game.evaluate_local()), Status::Panicked);
    let first = game.bones.clone();
    assert_eq!((game.update(0.375), game.character.event_count()), (Status::Ok, 1));
    assert!(Vec3::from(game.character.root_motion().translation).abs_diff_eq(Vec3::Y * 37.5, 1e-3));
    assert_shows_reference_pose(&mut game);
    assert_eq!(first, game.bones);

    other.workspace.set_simd(b"scalar");
    other.evaluate_local();
    let expected = other.bones.clone();
    other.workspace = game.workspace;
    assert_eq!((other.evaluate_local(), other.workspace.simd()), (Status::Ok, &b"scalar"[..]));
    assert_eq!(other.bones, expected);
}

#[test]
fn a_panic_in_making_an_object_leaves_one_that_says_so() {
    let plan = with_panic(|| load_plan(&ARTIFACT));
    assert_eq!(
        (plan.status(), text(plan.refusal_code()), text(plan.refusal_message())),
        (Status::NoPlan, "Panicked", MESSAGE)
    );

    let mut game = Game::new();
    game.snapshot = with_panic(|| game.controls.new_snapshot());
    assert_eq!(game.character.update(&game.snapshot, 0.1), Status::Panicked);
    game.controls = with_panic(|| game.plan.new_controls());
    assert_eq!(game.controls.set_float(0, 1.0), Status::Panicked);
    game.character = with_panic(|| game.plan.new_character());
    assert_shows_reference_pose(&mut game);
}

#[test]
fn a_panic_in_the_controls_stops_them() {
    let calls: [fn(&mut Game) -> Status; 10] = [
        |game| game.controls.set_float(0, 0.0),
        |game| game.controls.set_vector(1, Default::default()),
        |game| game.controls.set_rotation(2, Default::default()),
        |game| game.controls.play(1, &default_play(0), &mut 0),
        |game| game.controls.stop(1, 0.0),
        |game| game.controls.stop_all(1, 0.0),
        |game| game.controls.set_weight(1, 0.0, 0.0),
        |game| game.controls.set_rate(1, 0.0),
        |game| game.controls.set_paused(1, true),
        |game| game.controls.take_snapshot(&mut game.snapshot),
    ];
    for call in calls {
        let mut game = Game::new();
        assert_eq!(
            [with_panic(|| call(&mut game)), call(&mut game), game.update(0.1)],
            [Status::Panicked; 3]
        );
        assert_eq!(text(&game.controls.last_refusal()), MESSAGE);
    }
}

#[test]
fn a_panic_in_a_query_costs_only_its_answer() {
    let calls: [fn(&mut Game) -> Status; 12] = [
        |game| game.plan.find(Part::Bone, b"root", &mut 0),
        |game| game.plan.name(Part::Bone, 0, &mut Vec::new()),
        |game| game.plan.bone(0, &mut Default::default()),
        |game| game.plan.param(0, &mut Default::default()),
        |game| game.plan.clip(0, &mut Default::default()),
        |game| game.workspace.prepare(&game.plan),
        |game| game.workspace.set_simd(b"scalar"),
        |game| game.character.event(0, &mut Default::default()),
        |game| game.character.diagnostic(0, &mut Default::default()),
        |game| game.character.describe_diagnostic(0, &mut Vec::new()),
        |game| game.character.track(0, &mut Default::default()),
        |game| game.character.explain(&mut Vec::new()),
    ];
    let counts: [fn(&Game) -> i32; 5] = [
        |game| game.plan.count(Part::Bone),
        |game| game.workspace.simd().len() as i32,
        |game| game.character.event_count(),
        |game| game.character.diagnostic_count(),
        |game| game.character.track_count(),
    ];
    let mut game = Game::new();
    game.update(0.375);
    assert_eq!(calls.map(|call| with_panic(|| call(&mut game))), [Status::Panicked; 12]);
    assert_eq!(counts.map(|count| with_panic(|| count(&game))), [0; 5]);
    assert_eq!(with_panic(|| game.character.root_motion()), poseplan::Transform::IDENTITY.into());
    assert_eq!([game.update(0.1), game.evaluate_local()], [Status::Ok; 2]);
}

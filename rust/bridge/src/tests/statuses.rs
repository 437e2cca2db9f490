//! Each wrong call gets its status, and changes nothing.

use super::{ARTIFACT, Game, text};
use crate::convert::default_play;
use crate::ffi::{Part, Play, Status, Transform, Vector};
use crate::status::status_name;
use poseplan::Skeleton;
use poseplan_compiler::{AssetRef, compile};
use std::sync::Arc;

const PARTS: [Part; 6] = [Part::Bone, Part::Curve, Part::Param, Part::Clip, Part::Mask, Part::Layer];
/// The last would be 0 if it were cut to an id's 16 bits.
const BAD_INDICES: [i32; 5] = [-2, i32::MIN, i32::MAX, 5000, 1 << 16];

#[test]
fn a_refused_plan_says_why_and_its_objects_do_nothing() {
    let mut game = Game::load(&ARTIFACT[..ARTIFACT.len() - 1]);
    assert_eq!(text(game.plan.refusal_code()), "WrongTargetOrCorruptArtifact");
    assert!(text(game.plan.refusal_message()).contains("cut short"));
    assert_eq!(PARTS.map(|part| game.plan.count(part)), [0; 6]);
    let statuses = [
        game.plan.status(),
        game.plan.find(Part::Bone, b"root", &mut 0),
        game.plan.bone(0, &mut Default::default()),
        game.workspace.prepare(&game.plan),
        game.controls.set_float(0, 1.0),
        game.controls.take_snapshot(&mut game.snapshot),
        game.update(0.1),
        game.evaluate_local(),
        game.character.explain(&mut Vec::new()),
        Game::new().character.update(&game.snapshot, 0.1),
    ];
    assert_eq!(statuses, [Status::NoPlan; 10]);
}

#[test]
fn a_name_must_pick_one_part() {
    let game = Game::new();
    for part in PARTS {
        for name in [&b"tail"[..], b"", b"\xff\xfe"] {
            let mut index = 0;
            assert_eq!((game.plan.find(part, name, &mut index), index), (Status::UnknownName, -1));
        }
    }
    assert_eq!(game.plan.find(Part { repr: 200 }, b"root", &mut 0), Status::InvalidValue);

    let mut document = poseplan_demo_character::document();
    let mut bones = document.skeleton.bones().to_vec();
    bones.iter_mut().filter(|bone| bone.name.starts_with("hand_")).for_each(|bone| bone.name = "hand".into());
    document.skeleton = Skeleton::new(bones).unwrap();
    let document = Arc::new(document);
    let twins = compile("twins", "format = 1\nskeleton = \"twins\"", &|_: &AssetRef| Ok(document.clone()));
    let twins = Game::load(&twins.unwrap().artifact);
    assert_eq!(twins.plan.find(Part::Bone, b"hand", &mut 0), Status::AmbiguousName);
    assert_eq!(twins.find(Part::Bone, "lowerarm_r/hand"), game.find(Part::Bone, "hand_r"));
}

#[test]
fn every_index_is_checked() {
    let mut game = Game::new();
    let (actions, attack) =
        (game.find(Part::Layer, "actions"), default_play(game.find(Part::Clip, "attack")));
    game.update(0.5);
    for part in PARTS {
        for index in BAD_INDICES.into_iter().chain([-1, game.plan.count(part)]) {
            assert_eq!(game.plan.name(part, index, &mut Vec::new()), Status::BadIndex, "{part:?} {index}");
        }
    }
    for index in BAD_INDICES {
        let mut track = 1;
        let statuses = [
            game.plan.bone(index, &mut Default::default()),
            game.plan.param(index, &mut Default::default()),
            game.plan.clip(index, &mut Default::default()),
            game.controls.set_float(index, 0.0),
            game.controls.play(index, &attack, &mut track),
            game.controls.play(actions, &default_play(index), &mut track),
            game.controls.play(actions, &Play { mask: index, ..attack }, &mut track),
            game.controls.stop_all(index, 0.0),
            game.character.event(index, &mut Default::default()),
            game.character.diagnostic(index, &mut Default::default()),
            game.character.describe_diagnostic(index, &mut Vec::new()),
            game.character.track(index, &mut Default::default()),
        ];
        assert_eq!((statuses, track), ([Status::BadIndex; 12], 0), "{index}");
    }
    assert_eq!([0, u64::MAX].map(|track| game.controls.stop(track, 0.0)), [Status::BadIndex; 2]);
}

#[test]
fn a_buffer_of_the_wrong_length_is_left_alone() {
    let Game { character, mut workspace, bones, .. } = Game::new();
    for (bones, curves) in
        [(bones.len() - 1, 1), (bones.len() + 1, 1), (0, 1), (bones.len(), 0), (bones.len(), 2)]
    {
        let (mut locals, mut matrices) = (vec![Transform::default(); bones], vec![[7.0; 16]; bones]);
        let mut curves = vec![7.0; curves];
        assert_eq!(character.evaluate_local(&mut workspace, &mut locals, &mut curves), Status::WrongLength);
        assert_eq!(
            character.evaluate_matrices(&mut workspace, &mut matrices, &mut curves),
            Status::WrongLength
        );
        assert!(locals.iter().all(|local| *local == Transform::default()));
        assert!(matrices.as_flattened().iter().chain(&curves).all(|&value| value == 7.0));
    }
}

#[test]
fn controls_name_the_cause_of_a_refusal() {
    let mut game = Game::new();
    let [legs, actions] = ["legs", "actions"].map(|name| game.find(Part::Layer, name));
    let [attack, flinch] = ["attack", "flinch"].map(|name| default_play(game.find(Part::Clip, name)));
    assert_eq!(game.controls.last_refusal(), b"");
    assert_eq!(
        game.controls.set_vector(game.find(Part::Param, "hold"), Vector::default()),
        Status::TypeMismatch
    );
    assert_eq!(game.controls.play(legs, &attack, &mut 0), Status::NotATracksLayer);
    assert_eq!(game.controls.play(actions, &flinch, &mut 0), Status::AdditiveMismatch);
    assert_eq!(game.controls.play(actions, &Play { rate: f32::NAN, ..attack }, &mut 0), Status::InvalidValue);
    assert_eq!(text(&game.controls.last_refusal()), "rate cannot be NaN");

    let mut statuses = (0..10_000).map(|_| game.controls.stop_all(actions, 0.0));
    assert_eq!(statuses.find(|&status| status != Status::Ok), Some(Status::CommandQueueFull));
    game.update(0.0);
    assert_eq!(game.controls.stop_all(actions, 0.0), Status::Ok);
}

#[test]
fn a_refused_step_moves_nothing_and_repeats_nothing() {
    let mut game = Game::new();
    game.update(0.375);
    game.evaluate_local();
    let pose = game.bones.clone();
    assert_eq!(game.character.event_count(), 1);
    for seconds in [-0.1, f32::NAN, f32::INFINITY] {
        assert_eq!(game.update(seconds), Status::InvalidValue);
        assert_eq!(game.character.event_count(), 0);
        assert_eq!(game.character.root_motion(), poseplan::Transform::IDENTITY.into());
        assert_eq!((game.evaluate_local(), &game.bones), (Status::Ok, &pose));
    }
}

#[test]
fn an_unavailable_simd_level_leaves_the_last() {
    let mut game = Game::new();
    game.workspace.set_simd(b"scalar");
    let foreign = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    for level in [foreign.as_bytes(), b"", b"\xff"] {
        assert_eq!(game.workspace.set_simd(level), Status::UnavailableSimd);
    }
    assert_eq!(game.workspace.simd(), b"scalar");
}

#[test]
fn each_status_is_named_as_it_is_declared() {
    for status in (0..=u8::MAX).map(|repr| Status { repr }) {
        // cxx prints a value that has no name as `Status(13)`.
        let declared = format!("{status:?}");
        let expected = if declared.contains('(') { "UnknownStatus" } else { &declared };
        assert_eq!(text(status_name(status)), expected);
    }
}

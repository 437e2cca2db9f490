//! Each of the runtime's features arrives on the other side.

use super::{ARTIFACT, Game, text};
use crate::ffi::{
    BoneInfo, ClipInfo, Diagnostic, Event, ParamInfo, ParamKind, Part, Rotation, Status, TrackInfo,
    Transform, Vector,
};
use poseplan::glam::{Quat, Vec3};
use poseplan::{SimdLevel, Step};

fn tracks(game: &Game) -> Vec<TrackInfo> {
    let track = |index| {
        let mut info = TrackInfo::default();
        assert_eq!(game.character.track(index, &mut info), Status::Ok);
        info
    };
    (0..game.character.track_count()).map(track).collect()
}

#[test]
fn every_part_is_found_by_its_own_name() {
    let game = Game::new();
    let bones = poseplan_demo_character::document().skeleton.bones().len() as i32;
    let counts = [
        (Part::Bone, bones),
        (Part::Curve, 1),
        (Part::Param, 3),
        (Part::Clip, 3),
        (Part::Mask, 1),
        (Part::Layer, 2),
    ];
    let mut name = Vec::new();
    for (part, count) in counts {
        assert_eq!(game.plan.count(part), count, "{part:?}");
        for index in 0..count {
            assert_eq!(game.plan.name(part, index, &mut name), Status::Ok);
            assert_eq!(game.find(part, text(&name)), index);
        }
    }
}

#[test]
fn a_plan_describes_its_bones_parameters_and_clips() {
    let (game, document) = (Game::new(), poseplan_demo_character::document());
    let mut bone = BoneInfo::default();
    for (source, index) in document.skeleton.bones().iter().zip(0..) {
        assert_eq!(game.plan.bone(index, &mut bone), Status::Ok);
        assert_eq!(bone.parent, source.parent.map_or(-1, |parent| parent.0.into()));
        assert_eq!(Vec3::from(bone.rest.translation), source.rest.translation);
        assert_eq!(Vec3::from(bone.rest.scale), source.rest.scale);
        assert!(Quat::from(bone.rest.rotation).abs_diff_eq(source.rest.rotation, 1e-6));
    }
    let mut param = ParamInfo::default();
    for (name, kind, default_value) in [
        ("hold", ParamKind::Float, [0.25, 0.0, 0.0, 0.0]),
        ("grip", ParamKind::Vector, [14.0, 38.0, 118.0, 0.0]),
        ("turn", ParamKind::Rotation, [0.0, 0.0, 0.0, 1.0]),
    ] {
        assert_eq!(game.plan.param(game.find(Part::Param, name), &mut param), Status::Ok);
        assert_eq!((param.kind, param.default_value), (kind, default_value));
    }
    let mut clip = ClipInfo::default();
    game.plan.clip(game.find(Part::Clip, "run"), &mut clip);
    assert_eq!(
        (clip.duration, clip.is_looping, clip.is_additive),
        (document.clips[2].duration.seconds(), true, false)
    );
    game.plan.clip(game.find(Part::Clip, "flinch"), &mut clip);
    assert_eq!((clip.is_looping, clip.is_additive), (false, true));
}

#[test]
fn parameters_move_the_pose() {
    let mut game = Game::new();
    let (grip, turn) = (Vector { x: 20.0, y: 30.0, z: 120.0 }, Rotation { x: 0.0, y: 0.6, z: 0.0, w: 0.8 });
    game.controls.set_float(game.find(Part::Param, "hold"), 1.0);
    game.controls.set_vector(game.find(Part::Param, "grip"), grip);
    game.controls.set_rotation(game.find(Part::Param, "turn"), turn);
    assert_eq!([game.update(0.125), game.evaluate_local(), game.evaluate_matrices()], [Status::Ok; 3]);
    let hand = Vec3::from_slice(&game.matrices[game.find(Part::Bone, "hand_l") as usize][12..]);
    assert!(hand.abs_diff_eq(grip.into(), 0.01), "{hand}");
    let head = Quat::from(game.bones[game.find(Part::Bone, "head") as usize].rotation);
    assert!(head.dot(turn.into()).abs() > 1.0 - 1e-6, "{head}");
    assert_eq!(game.curves, [1.5]);
}

#[test]
fn a_masked_track_gives_the_runtimes_own_pose_at_each_simd_level() {
    let (mut game, plan) = (Game::new(), poseplan::Plan::load(&ARTIFACT).unwrap());
    let upper = game.find(Part::Mask, "upper");
    game.play("attack", |how| (how.mask, how.weight, how.priority) = (upper, 0.75, 1));
    game.play("run", |how| how.rate = -1.0);
    game.update(0.25);

    let (mut controls, mut character) = (poseplan::Controls::new(&plan), poseplan::Character::new(&plan));
    let [mut attack, mut run] = ["attack", "run"].map(|clip| poseplan::Play::new(plan.clip(clip).unwrap()));
    (attack.mask, attack.weight, attack.priority, run.rate) = (plan.mask("upper"), 0.75, 1, -1.0);
    for play in [attack, run] {
        controls.play(plan.layer("actions").unwrap(), play).unwrap();
    }
    character.update(&controls.snapshot(), Step::from_seconds(0.25).unwrap());

    assert_eq!(text(game.workspace.simd()), SimdLevel::best().name());
    for simd in SimdLevel::available() {
        assert_eq!(game.workspace.set_simd(simd.name().as_bytes()), Status::Ok);
        assert_eq!(text(game.workspace.simd()), simd.name());
        game.evaluate_local();
        let mut workspace = poseplan::Workspace::with_simd(simd);
        assert!(
            character.evaluate(&mut workspace).locals().map(Transform::from).eq(game.bones.iter().copied()),
            "{simd}"
        );
    }
}

#[test]
fn a_track_obeys_each_command() {
    let mut game = Game::new();
    let track = game
        .play("attack", |how| (how.has_start, how.start, how.fade, how.is_paused) = (true, 0.25, 0.5, true));
    let step = |game: &mut Game| {
        game.update(0.125);
        tracks(game).iter().map(|info| (info.time, info.weight, info.is_paused, info.is_stopping)).next()
    };
    assert_eq!(step(&mut game), Some((0.25, 0.25, true, false)));
    let info = tracks(&game)[0];
    assert_eq!((info.track, info.layer, info.clip), (track, 1, game.find(Part::Clip, "attack")));
    game.controls.set_paused(track, false);
    game.controls.set_rate(track, 0.5);
    game.controls.set_weight(track, 0.75, 0.25);
    assert_eq!(step(&mut game), Some((0.3125, 0.5, false, false)));
    game.controls.stop(track, 0.25);
    assert_eq!(step(&mut game), Some((0.375, 0.25, false, true)));
    game.controls.stop_all(info.layer, 0.0);
    assert_eq!(step(&mut game), None);
}

#[test]
fn only_a_track_with_a_fade_out_leaves_at_its_end() {
    let mut game = Game::new();
    let held = game.play("attack", |_| ());
    game.play("attack", |how| (how.has_fade_out, how.fade_out) = (true, 0.5));
    game.update(5.0);
    game.update(0.25);
    assert_eq!(tracks(&game).iter().map(|info| info.weight).collect::<Vec<_>>(), [1.0, 0.5]);
    game.update(0.25);
    assert_eq!(tracks(&game).iter().map(|info| info.track).collect::<Vec<_>>(), [held]);
}

#[test]
fn an_update_reports_its_events_and_motion() {
    let mut game = Game::new();
    game.update(0.125);
    game.update(0.25);
    let mut event = Event::default();
    assert_eq!((game.character.event_count(), game.character.event(0, &mut event)), (1, Status::Ok));
    assert_eq!((text(event.name), event.time, event.offset), ("step", 0.25, 0.125));
    assert_eq!((event.layer, event.clip), (game.find(Part::Layer, "legs"), game.find(Part::Clip, "run")));
    assert!(Vec3::from(game.character.root_motion().translation).abs_diff_eq(Vec3::Y * 25.0, 1e-3));
}

#[test]
fn an_eviction_is_reported_and_the_pose_explained() {
    let mut game = Game::new();
    let weakest = game.play("attack", |how| how.weight = 0.1);
    game.play("attack", |_| ());
    game.play("attack", |_| ());
    game.update(0.0);
    let (mut diagnostic, mut words) = (Diagnostic::default(), Vec::new());
    assert_eq!(
        (game.character.diagnostic_count(), game.character.diagnostic(0, &mut diagnostic)),
        (1, Status::Ok)
    );
    assert_eq!((text(diagnostic.code), diagnostic.track), ("TrackEvicted", weakest));
    assert_eq!(game.character.describe_diagnostic(0, &mut words), Status::Ok);
    assert!(text(&words).contains("`actions` is full"));
    assert_eq!(game.character.explain(&mut words), Status::Ok);
    assert!(text(&words).contains("attack at 0.0000 s"), "{}", text(&words));
}

#[test]
fn objects_may_cross_threads_and_outlive_their_plan() {
    fn shared<T: Send + Sync>(object: T) -> T {
        object
    }
    let Game { plan, controls, snapshot, character, workspace, mut bones, mut curves, .. } = Game::new();
    let (mut controls, mut character, mut workspace) = shared((controls, character, workspace));
    drop(shared(plan));
    let worker = std::thread::spawn(move || {
        [
            character.update(&shared(*snapshot), 0.125),
            character.evaluate_local(&mut workspace, &mut bones, &mut curves),
        ]
    });
    assert_eq!(controls.set_float(0, 1.0), Status::Ok);
    assert_eq!(worker.join().unwrap(), [Status::Ok; 2]);
}

//! Poses, montages and world space.

use super::*;
use crate::tests::allocation::ALLOCATIONS;
use poseplan::Ticks;

const TARGET: Vec3 = Vec3::new(14.0, 30.0, 118.0);

fn assert_at(found: Transform, expected: Vec3) {
    assert!(found.translation.distance(expected) < 1e-3, "{found:?} is not at {expected}");
}

#[test]
fn the_pose_is_the_clips_within_its_tolerance() {
    let mut engine = Engine::new();
    engine.update(0.3);
    let source = DOCUMENT.clips[2].component_pose(&DOCUMENT.skeleton, Ticks::from_seconds(0.3));
    for (bone, expected) in DOCUMENT.skeleton.bones().iter().zip(source) {
        assert!(
            engine.component(&bone.name).translation.distance(expected.translation) < 0.1,
            "{}",
            bone.name
        );
    }
    assert_eq!(engine.curves, [CurveValue { value: 2.0, is_set: true }]);
}

#[test]
fn a_montage_is_requested_by_its_place_and_replaces_the_pose() {
    let mut engine = Engine::new();
    let montage = MontageClip { slot: 0, clip: -1, additive: Additive::No, phase: 0.4, weight: 1.0 };
    assert_eq!(engine.update_with(0.1, &[MontageClip { slot: -1, ..montage }, montage]), Status::Ok);
    let request = engine.requests[0];
    assert_eq!(
        (engine.updated.requests, request.owner, request.index, request.phase),
        (1, ClipOwner::Montage, 1, 0.4)
    );
    assert_eq!(engine.slot_weights, [1.0, 0.0]);
    let mut sampled = rest_pose();
    sampled[1].translation[0] = 33.0;
    engine.evaluate(&[], &sampled);
    assert_eq!(engine.bones[1].translation[0], 33.0);
}

#[test]
fn world_targets_stay_put_while_the_component_moves_far_from_the_origin() {
    for is_scripted in [false, true] {
        let mut engine = Engine::new();
        let world = [3e9 + 14.0, -3e9 + 30.0, 118.0];
        let status = if is_scripted {
            engine.driver.reach(&Reach {
                tip: bone("hand_l"),
                space: Space::World,
                target: world,
                weight: 1.0,
                ..Reach::default()
            })
        } else {
            let (hold, grip) = (engine.find(Part::Param, "hold"), engine.find(Part::Param, "grip"));
            engine.driver.controls().set_float(hold, 1.0);
            engine.driver.set_position(grip, world, Space::World)
        };
        assert_eq!(status, Status::Ok);
        for moved in [0.0, 2.25] {
            engine.owner.component.translation = [3e9, -3e9 + moved, 0.0];
            engine.update(0.0);
            assert_at(engine.component("hand_l"), TARGET - Vec3::Y * moved as f32);
        }
    }
}

#[test]
fn a_value_in_component_space_replaces_one_in_the_world() {
    let mut engine = Engine::new();
    let mut write = BoneWrite {
        bone: bone("head"),
        space: Space::World,
        has_translation: true,
        weight: 1.0,
        ..BoneWrite::default()
    };
    engine.driver.write_bone(&write);
    (write.space, write.transform.translation) = (Space::Component, TARGET.as_dvec3().into());
    engine.driver.write_bone(&write);
    engine.update(0.0);
    assert_at(engine.component("head"), TARGET);
    engine.driver.write_bone(&BoneWrite { space: Space::World, ..write });
    engine.driver.clear_bone(bone("head"));
    engine.update(0.0);
    assert_at(engine.component("head"), Engine::new().component("head").translation);
}

#[test]
fn a_reload_keeps_world_targets_by_name() {
    let mut engine = Engine::new();
    let (hold, grip) = (engine.find(Part::Param, "hold"), engine.find(Part::Param, "grip"));
    engine.driver.controls().set_float(hold, 1.0);
    engine.driver.set_position(grip, [1014.0, 30.0, 118.0], Space::World);
    let reloaded = engine.library.load(&cook(&PLAN.replace("[params]", "[params]\nfirst = [0.0, 0.0, 0.0]")));
    assert_eq!(engine.driver.set_plan(&reloaded), Status::Ok);
    assert_eq!(engine.driver.set_plan(&engine.library.load(b"not a plan")), Status::NoPlan);
    engine.owner.component.translation[0] = 1000.0;
    engine.update(0.0);
    assert_at(engine.component("hand_l"), TARGET);
}

#[test]
fn with_no_plan_or_the_stock_one_the_input_passes_through() {
    let (mut engine, mut input) = (Engine::new(), rest_pose());
    input[3].translation[1] = 5.0;
    engine.driver = new_driver();
    assert_eq!((engine.update(0.1), engine.updated.input_weight), (Status::NoPlan, 1.0));
    assert_eq!((engine.evaluate(&input, &[]), &engine.bones), (Status::NoPlan, &input));

    let stock = engine.library.stock_plan(&mesh_bones(&DOCUMENT.skeleton));
    assert!(engine.library.has_input(&stock) && !engine.library.has_input(&engine.plan));
    engine.driver.set_plan(&stock);
    assert_eq!((engine.update(0.1), engine.updated.input_weight), (Status::Ok, 1.0));
    assert_eq!(
        (engine.evaluate(&input, &[]), engine.bones[3].translation),
        (Status::Ok, input[3].translation)
    );
}

#[test]
fn a_warm_frame_does_not_allocate() {
    let mut engine = Engine::new();
    let (sampled, mut report, mut events) = ([rest_pose(), rest_pose()].concat(), Report::default(), 0);
    let montage = MontageClip { slot: 0, clip: -1, additive: Additive::No, phase: 0.4, weight: 0.5 };
    let reach = Reach { tip: bone("hand_l"), space: Space::World, weight: 1.0, ..Reach::default() };
    let track = engine.play_hosted(1, &[HostNotify { name: b"trail", time: 0.0, duration: 2.0 }]);
    engine.driver.controls().set_weight(track, 0.25, 0.0);
    let mut before = 0;
    for frame in 0..100 {
        if frame == 10 {
            before = ALLOCATIONS.get();
        }
        let statuses = [
            engine.driver.reach(&reach),
            engine.update_with(0.2, &[montage]),
            engine.evaluate(&[], &sampled),
        ];
        assert_eq!((statuses, engine.updated.requests), ([Status::Ok; 3], 2));
        while engine.driver.next_report(&mut report) {
            events += 1;
        }
    }
    assert_eq!(ALLOCATIONS.get(), before);
    assert!(events > 10);
}

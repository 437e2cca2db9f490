//! Panics and bad input.

use super::*;
use crate::tests::with_panic;

fn assert_only_the_pose_is_lost(engine: &mut Engine) {
    assert_eq!((engine.update(0.1), engine.slot_weights), (Status::Panicked, [1.0; 2]));
    assert_eq!((engine.evaluate(&[], &[]), &engine.bones), (Status::Panicked, &rest_pose()));
    assert_eq!(engine.reports(), ["Diagnostic Panicked"]);
    let mut explanation = Vec::new();
    assert_eq!(engine.node.explain(&mut explanation), Status::Panicked);
    assert!(text(&explanation).starts_with("PosePlan panicked"));
    assert_eq!(Engine::new().evaluate(&[], &[]), Status::Ok);

    engine.node.restart();
    assert_eq!((engine.update(0.1), engine.evaluate(&[], &[])), (Status::Ok, Status::Ok));
    assert_ne!(engine.bones, rest_pose());
}

#[test]
fn a_panic_in_any_step_costs_one_character_its_pose_until_it_restarts() {
    let steps: [fn(&mut Engine); 4] = [
        |engine| engine.driver.rehearse_panic(),
        |engine| with_panic(|| engine.snapshot()),
        |engine| _ = with_panic(|| engine.evaluate(&[], &[])),
        |engine| {
            _ = with_panic(|| engine.node.update(0.1, &[], &mut [], &mut [], &mut [], &mut engine.updated))
        },
    ];
    for step in steps {
        let mut engine = Engine::new();
        step(&mut engine);
        assert_only_the_pose_is_lost(&mut engine);
    }
}

#[test]
fn a_panic_in_the_controls_is_reported_and_mended_by_choosing_the_plan_again() {
    let mut engine = Engine::new();
    assert_eq!(with_panic(|| engine.driver.clear_bone(0)), Status::Panicked);
    assert_eq!((engine.update(0.1), engine.update(0.1)), (Status::Panicked, Status::Panicked));
    assert_eq!(engine.reports(), ["Diagnostic Panicked"]);
    engine.driver.set_plan(&engine.plan);
    assert_eq!(engine.update(0.1), Status::Ok);
}

#[test]
fn a_bad_step_holds_the_pose() {
    let mut engine = Engine::new();
    engine.update(0.1);
    let before = engine.component("hand_l");
    for seconds in [-0.1, f32::NAN] {
        assert_eq!(engine.update(seconds), Status::InvalidValue);
        assert_eq!(engine.component("hand_l"), before);
    }
}

#[test]
fn buffers_of_the_wrong_length_are_refused() {
    let mut engine = Engine::new();
    assert_eq!(engine.evaluate(&rest_pose()[1..], &[]), Status::WrongLength);
    assert_eq!(
        engine.node.evaluate(&[], &[], &[], &mut engine.bones[1..], &mut engine.curves),
        Status::WrongLength
    );
    assert_eq!(engine.node.evaluate(&[], &[], &[], &mut engine.bones, &mut []), Status::WrongLength);
}

#[test]
fn bad_bones_values_and_clips_are_refused_with_their_cause() {
    let mut engine = Engine::new();
    let mut bones = mesh_bones(&DOCUMENT.skeleton);
    bones[2].parent = 70_000;
    assert_eq!(engine.node.set_bones(&bones), Status::InvalidValue);
    assert_eq!(engine.reports(), ["Diagnostic MeshMismatch"]);
    for bones in [&bones[..], &[]] {
        assert_eq!(text(engine.library.stock_plan(bones).refusal_code()), "InvalidValue");
    }

    let reach = Reach { tip: bone("hand_l"), space: Space::World, target: [f64::NAN; 3], ..Reach::default() };
    assert_eq!(engine.driver.reach(&reach), Status::InvalidValue);
    assert_eq!(text(&engine.driver.controls().last_refusal()), "target cannot be NaN");
    assert_eq!(engine.driver.set_position(1, [0.0; 3], Space::World), Status::TypeMismatch);
    assert_eq!(engine.driver.set_position(0, [0.0; 3], Space::Local), Status::BadIndex);
    let (clip, mut track) = (HostClip { duration: 1.0, rate_scale: 0.0, ..HostClip::default() }, 1);
    assert_eq!(
        (engine.driver.play_hosted(1, &default_play(-1), &clip, &[], &mut track), track),
        (Status::InvalidValue, 0)
    );
    assert_eq!(engine.reports(), [""; 0]);
}

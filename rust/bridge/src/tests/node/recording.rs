//! Recording a node.

use super::*;
use poseplan::recording::Recording;
use poseplan::{Character, Controls};

fn stop(engine: &mut Engine) -> (Recording, Arc<poseplan::Plan>) {
    let mut bytes = Vec::new();
    assert_eq!(engine.node.stop_recording(&mut bytes), Status::Ok);
    let recording = Recording::read(&bytes).unwrap();
    let plan = poseplan::Plan::load(recording.artifact().unwrap()).unwrap();
    (recording, plan)
}

fn advance(engine: &mut Engine, frames: usize) {
    (0..frames).for_each(|_| assert_eq!(engine.update(0.013), Status::Ok));
}

#[test]
fn a_recording_starts_in_mid_play_and_outlives_a_reload() {
    let mut engine = Engine::new();
    assert_eq!(engine.node.stop_recording(&mut Vec::new()), Status::NotKept);
    advance(&mut engine, 7);
    assert_eq!(engine.node.start_recording(b"node", &ARTIFACT), Status::Ok);
    engine.owner.component.translation = [1.0, 2.0, 3.0];
    advance(&mut engine, 3);
    engine.node.restart();
    advance(&mut engine, 2);
    let mut save = Vec::new();
    assert_eq!(engine.node.save(false, &mut save), Status::Ok);
    let reloaded = engine.library.load(&cook(&PLAN.replace("0.25", "0.3")));
    assert_eq!(engine.driver.set_plan(&reloaded), Status::Ok);
    advance(&mut engine, 4);

    let (recording, plan) = stop(&mut engine);
    assert_eq!((recording.frames(), recording.check(&plan)), (5, Ok(Default::default())));
    assert_eq!(recording.placement(4).unwrap().translation.to_array(), [1.0, 2.0, 3.0]);
    let (mut controls, mut character) = (Controls::new(&plan), Character::new(&plan));
    (0..5).for_each(|frame| recording.play(frame, &mut controls, &mut character).unwrap());
    assert_eq!(character.save(), save);
}

#[test]
fn frames_with_a_clip_that_the_engine_samples_are_counted() {
    let mut engine = Engine::new();
    assert_eq!(engine.node.start_recording(b"node", &ARTIFACT), Status::Ok);
    advance(&mut engine, 2);
    engine.play_hosted(1, &[]);
    advance(&mut engine, 3);
    let (recording, plan) = stop(&mut engine);
    let fidelity = recording.check(&plan).unwrap();
    assert_eq!((recording.frames(), fidelity.incomplete_frames, fidelity.parts_at), (5, 3, None));
}

//! What comes back to the game thread.

use super::*;
use crate::ffi::RequestKind;

const NOTHING: [&str; 0] = [];

#[test]
fn events_of_several_updates_arrive_once_each() {
    let mut engine = Engine::new();
    let run = DOCUMENT.clips[2].duration.seconds() as f32;
    let Engine { node, slot_weights, requests, notifies, updated, .. } = &mut engine;
    for _ in 0..3 {
        node.update(run, &[], slot_weights, requests, notifies, updated);
    }
    assert_eq!(engine.reports(), ["Event step"; 3]);
    assert_eq!(engine.reports(), NOTHING);
}

#[test]
fn reports_that_nobody_reads_are_bounded_and_counted() {
    let mut engine = Engine::new();
    for _ in 0..5000 {
        engine.update(DOCUMENT.clips[2].duration.seconds() as f32);
    }
    let reports = engine.reports();
    assert_eq!((reports.len(), reports[4096].as_str()), (4097, "Diagnostic EventsDropped"));
}

#[test]
fn a_hosted_clip_plays_at_its_own_rate_and_is_released_once_however_it_ends() {
    let ends: [fn(&mut Engine, u64); 3] = [
        |engine, track| _ = engine.driver.controls().stop(track, 0.0),
        |engine, _| engine.node = new_node(),
        |engine, _| _ = engine.driver.set_plan(&engine.library.load(&ARTIFACT)),
    ];
    for end in ends {
        let mut engine = Engine::new();
        let track = engine.play_hosted(7, &[HostNotify { name: b"whoosh", time: 0.3, duration: 0.0 }]);
        engine.update(0.2);
        let (request, hit) = (engine.requests[0], engine.notifies[0]);
        assert_eq!((request.owner, request.index, request.phase), (ClipOwner::Host, 7, 0.2));
        assert_eq!(
            (engine.updated.notifies, hit.owner, hit.index, hit.notify, hit.weight),
            (1, ClipOwner::Host, 7, 0, 1.0)
        );
        assert_eq!(engine.reports(), ["Event whoosh"]);
        engine.node.restart();
        engine.update(0.0);
        assert_eq!(engine.reports(), NOTHING);

        end(&mut engine, track);
        engine.update(0.0);
        engine.update(0.0);
        assert_eq!(engine.reports(), ["Released 7"]);
    }
}

#[test]
fn notifies_beyond_the_buffer_are_reported() {
    let mut engine = Engine::new();
    engine.play_hosted(7, &[HostNotify { name: b"state", time: 0.0, duration: 2.0 }; 3]);
    engine.update(0.1);
    assert_eq!((engine.updated.notifies, engine.reports()), (2, vec!["Diagnostic EventsDropped".to_owned()]));
}

fn play_late(engine: &mut Engine, revision: u64) -> u64 {
    let (layer, binder, mut track) =
        (engine.find(Part::Layer, "actions"), engine.library.binder(&engine.plan), 0);
    assert_eq!(
        engine.driver.play_late(binder, layer, &default_play(-1), b"wave", revision, &mut track),
        Status::Ok
    );
    track
}

fn load_everything(engine: &Engine) {
    let requests = std::iter::repeat_with(|| engine.library.binder(&engine.plan).next_request());
    for mut request in requests.take_while(|request| request.kind() != RequestKind::Nothing) {
        request.complete(&crate::tests::binding::wave());
    }
}

#[test]
fn a_late_clip_reports_its_first_pose_only_after_an_evaluation() {
    let mut engine = Engine::new();
    play_late(&mut engine, 3);
    load_everything(&engine);
    engine.update(0.1);
    assert_eq!(engine.reports(), NOTHING);
    engine.evaluate(&[], &[]);
    assert_eq!(engine.reports(), ["FirstPose wave"]);
}

#[test]
fn a_late_clip_that_will_not_play_reports_why_once() {
    let mut engine = Engine::new();
    play_late(&mut engine, 4);
    load_everything(&engine);
    engine.update(0.1);
    assert_eq!(engine.reports(), ["BindFailed wave RevisionMismatch"]);
    play_late(&mut engine, 3);
    engine.driver.controls().mesh_changed();
    assert_eq!(engine.reports(), ["BindFailed wave Stale"]);
}

#[test]
fn a_late_clip_that_a_server_never_samples_is_freed_with_its_track() {
    let mut engine = Engine::new();
    let track = play_late(&mut engine, 3);
    load_everything(&engine);
    let resident = |engine: &Engine| engine.library.binder(&engine.plan).binder.as_ref().unwrap().resident();
    (0..3).for_each(|_| _ = engine.update(0.01));
    assert_eq!(resident(&engine), 1);
    engine.driver.controls().stop(track, 0.0);
    (0..3).for_each(|_| _ = engine.update(0.01));
    assert_eq!((resident(&engine), engine.reports()), (0, vec![]));
}

#[test]
fn another_rigs_mesh_is_reported_once() {
    let mut engine = Engine::new();
    let mut bones = mesh_bones(&DOCUMENT.skeleton);
    bones[1..].iter_mut().for_each(|bone| bone.name = b"tentacle");
    engine.node.set_bones(&bones);
    engine.node.set_bones(&bones[..10]);
    assert_eq!(engine.reports(), ["Diagnostic MeshMismatch"]);
}

//! Late clips, as C++ drives them.

use super::*;
use crate::binding::{Binder, Ticket, new_binder};
use crate::ffi::{BindProgress, BindStatus, PreloadEntry, RequestKind, Target, TicketInfo, TrackInfo};
use crate::plan::load_plan_for;
use poseplan_compiler::{CookOptions, cook_plan_clip};

pub(super) fn wave() -> Vec<u8> {
    let document = Arc::new(poseplan_demo_character::document());
    let text =
        "skeleton = 'f'\nrevision = 3\n[clips]\nwave = { file = 'f', name = 'Attack', requires = ['sword'] }";
    let options = CookOptions::new(poseplan::Target::Client);
    cook_plan_clip("wave.toml", text, "wave", &|_: &AssetRef| Ok(document.clone()), &options)
        .unwrap()
        .artifact
}

fn play_wave(game: &mut Game, binder: &Binder) -> Box<Ticket> {
    let layer = game.find(Part::Layer, "actions");
    game.controls.play_late(binder, layer, &default_play(-1), b"wave", 3)
}

fn info(ticket: &Ticket) -> (BindStatus, BindProgress, &'static str) {
    let mut info = TicketInfo::default();
    assert_eq!(ticket.info(&mut info), Status::Ok);
    (info.status, info.progress, text(info.code))
}

#[test]
fn a_late_clip_loads_mounts_binds_and_is_sampled() {
    let (mut game, binder, mut track) = (Game::new(), new_binder(Target::Client), TrackInfo::default());
    let ticket = play_wave(&mut game, &binder);
    game.update(0.25);
    game.character.track(0, &mut track);
    assert_eq!(track.clip, -1);

    let mut load = binder.next_request();
    assert_eq!(
        (load.kind(), text(load.asset()), load.revision(), load.is_wanted()),
        (RequestKind::Load, "wave", 3, true)
    );
    assert_eq!((load.complete(&wave()), load.complete(&[])), (Status::Ok, Status::InvalidValue));
    assert_eq!(info(&ticket), (BindStatus::Pending, BindProgress::Preloaded, ""));
    let mut mount = binder.next_request();
    assert_eq!((mount.kind(), text(mount.asset())), (RequestKind::Mount, "sword"));
    mount.complete(&[]);
    assert_eq!(binder.next_request().kind(), RequestKind::Nothing);

    game.update(0.25);
    game.evaluate_local();
    game.character.track(0, &mut track);
    assert_eq!((track.clip, track.time), (game.plan.count(Part::Clip), 0.5));
    assert_eq!(info(&ticket), (BindStatus::Ready, BindProgress::FirstPoseSampled, ""));
}

#[test]
fn waiters_fail_cancel_and_go_stale() {
    let (mut game, binder) = (Game::new(), new_binder(Target::Lite));
    let stale = play_wave(&mut game, &binder);
    assert_eq!(game.controls.mesh_changed(), Status::Ok);
    let (cancelled, failed) = (play_wave(&mut game, &binder), play_wave(&mut game, &binder));
    assert!(cancelled.cancel());
    binder.next_request().complete(&wave());
    assert_eq!((info(&stale).0, info(&cancelled).0), (BindStatus::Stale, BindStatus::Cancelled));
    assert_eq!(info(&failed), (BindStatus::Failed, BindProgress::Requested, "WrongTargetOrCorruptArtifact"));
    let mut words = Vec::new();
    failed.describe(&mut words);
    assert!(text(&words).contains("cooked for the client target, not for lite"));

    let refused = game.controls.play_late(&binder, 99, &default_play(-1), b"wave", 3);
    assert_eq!(refused.info(&mut TicketInfo::default()), Status::BadIndex);
}

#[test]
fn a_preload_lists_each_asset_once_by_priority() {
    let binder = new_binder(Target::Client);
    let entry = |asset, priority| PreloadEntry { asset, revision: 3, priority };
    let preload = binder.preload(&[entry(b"wave", 1), entry(b"bow", 2), entry(b"wave", 0)]);
    binder.next_request().fail(b"not installed");
    let (mut asset, mut info) = (Vec::new(), TicketInfo::default());
    assert_eq!((preload.count(), preload.info(0, &mut asset, &mut info)), (2, Status::Ok));
    assert_eq!((text(&asset), info.status, text(info.code)), ("bow", BindStatus::Failed, "LoadFailed"));
    assert_eq!(preload.fit(&Game::new().plan), Status::InvalidValue);
}

#[test]
fn a_plan_for_another_target_is_refused() {
    assert_eq!(load_plan_for(&ARTIFACT, Target::Client).status(), Status::Ok);
    assert_eq!(text(load_plan_for(&ARTIFACT, Target::Server).refusal_code()), "WrongTargetOrCorruptArtifact");
    assert_eq!(text(load_plan_for(&ARTIFACT, Target { repr: 9 }).refusal_code()), "InvalidValue");
}

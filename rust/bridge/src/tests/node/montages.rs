//! The plan's own montages on a node: each end arrives once, whatever becomes of the character.

use super::*;
use crate::ffi::{EventKind, PlaybackInfo};
use crate::montages::default_play_montage;
use crate::tests::WITH_MONTAGES;

const TICK: f32 = 0.125;
const INTERRUPTED: [&str; 3] = ["StateEnd dodge", "BlendingOut dash!", "Ended dash!"];

impl Engine {
    fn with_montages() -> Self {
        let mut engine = Self::new();
        engine.plan = engine.library.load(&WITH_MONTAGES);
        assert_eq!(engine.driver.set_plan(&engine.plan), Status::Ok);
        engine.snapshot();
        engine
    }

    fn dash(&mut self) -> u64 {
        let (how, mut playback) = (default_play_montage(self.find(Part::Montage, "dash")), 0);
        assert_eq!(self.driver.play_montage(&how, &mut playback), Status::Ok);
        playback
    }

    fn heard(&mut self) -> Vec<String> {
        self.node.collect(&mut self.driver);
        let (mut report, mut all) = (Report::default(), Vec::new());
        while self.driver.next_report(&mut report) {
            if report.kind == ReportKind::Event && report.playback != 0 {
                assert_eq!(text(&report.text), "dash");
                let mark = if report.was_interrupted { "!" } else { "" };
                all.push(format!("{:?} {}{mark}", report.event, text(&report.name)));
            }
        }
        all
    }

    fn hear(&mut self, ticks: usize) -> Vec<String> {
        (0..ticks).for_each(|_| _ = self.update(TICK));
        self.heard()
    }

    fn step(&mut self, wants_pose: bool) -> f32 {
        self.snapshot();
        let mut stepped = Updated::default();
        assert_eq!(self.node.step(&mut self.driver, TICK, wants_pose, &mut stepped), Status::Ok);
        stepped.root_motion.translation.y
    }

    fn saved(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        assert_eq!(self.node.save(false, &mut bytes), Status::Ok);
        bytes
    }
}

#[test]
fn root_motion_is_handed_out_only_while_a_montage_of_the_plan_has_it() {
    let mut engine = Engine::with_montages();
    let clip = engine.find(Part::Clip, "run");
    engine.update_with(TICK, &[MontageClip { clip, phase: 0.5, weight: 1.0, ..MontageClip::default() }]);
    assert!(!engine.updated.has_root_motion);
    let playback = engine.dash();
    engine.update(TICK);
    assert!(engine.updated.has_root_motion && (engine.updated.root_motion.translation.y - 12.5).abs() < 0.01);
    assert_eq!(engine.driver.montage_of(playback), 0);
    let all = ["StateBegin dodge", "Point puff", "StateEnd dodge", "BlendingOut dash", "Ended dash"];
    assert_eq!(engine.hear(10), all);
    assert_eq!((engine.updated.has_root_motion, engine.driver.montage_of(playback)), (false, -1));
}

#[test]
fn a_montage_ends_once_as_interrupted_however_its_character_is_lost() {
    let losses: [fn(&mut Engine); 4] = [
        |engine| _ = engine.driver.set_plan(&engine.library.load(&ARTIFACT)),
        |engine| engine.driver.end_montages(),
        |engine| engine.driver.rehearse_panic(),
        |engine| engine.node = new_node(),
    ];
    for lose in losses {
        let mut engine = Engine::with_montages();
        engine.dash();
        assert_eq!(engine.hear(1), ["StateBegin dodge"]);
        lose(&mut engine);
        assert_eq!(engine.hear(12), INTERRUPTED);
    }
}

#[test]
fn a_play_that_no_update_saw_still_ends() {
    let mut engine = Engine::with_montages();
    engine.dash();
    engine.driver.end_montages();
    assert_eq!(engine.hear(3), INTERRUPTED[1..]);
}

#[test]
fn ends_arrive_though_nobody_reads_for_long() {
    let (mut engine, mut counts) = (Engine::with_montages(), [0; 3]);
    let plays = poseplan::limits::EVENTS_PER_UPDATE;
    for _ in 0..plays {
        engine.dash();
        engine.update(2.0);
    }
    engine.node.collect(&mut engine.driver);
    let mut report = Report::default();
    while engine.driver.next_report(&mut report) {
        let kinds = [EventKind::StateBegin, EventKind::StateEnd, EventKind::Ended];
        counts.iter_mut().zip(kinds).for_each(|(count, kind)| *count += usize::from(report.event == kind));
    }
    assert!(counts[0] < plays);
    assert_eq!(counts, [counts[0], counts[0], plays]);
}

#[test]
fn a_target_in_the_world_is_reached_though_the_character_is_pushed() {
    let (mut engine, far) = (Engine::with_montages(), 3.0e7);
    engine.owner.component.translation = [far, 0.0, 0.0];
    let target = WideTransform { translation: [far + 30.0, 120.0, 0.0], ..engine.owner.component };
    assert_eq!(engine.driver.set_warp_target(0, &target, Space::World), Status::Ok);
    engine.dash();
    for push in [0.0, -40.0, 0.0, 0.0] {
        engine.owner.component.translation[0] += push;
        engine.update(TICK);
        let moved = Vec3::from(engine.updated.root_motion.translation).as_dvec3().to_array();
        engine.owner.component.translation.iter_mut().zip(moved).for_each(|(at, by)| *at += by);
    }
    let [x, y, _] = engine.owner.component.translation;
    assert!((x - far - 30.0).abs() < 0.01 && (y - 120.0).abs() < 0.01, "{x} {y}");
    assert_eq!(engine.driver.set_warp_target(0, &target, Space::Local), Status::BadIndex);
}

#[test]
fn a_replay_is_silent_and_what_it_undoes_is_ended() {
    let mut engine = Engine::with_montages();
    let (start, playback) = (engine.saved(), engine.dash());
    assert_eq!(engine.hear(2), ["StateBegin dodge", "Point puff"]);
    let end = engine.saved();

    assert_eq!(engine.node.restore(&mut engine.driver, &start), Status::Ok);
    assert_eq!(engine.dash(), playback);
    assert!((engine.step(false) + engine.step(false) - 25.0).abs() < 0.01);
    assert!(engine.saved() == end && engine.hear(1).is_empty());

    assert_eq!(engine.node.restore(&mut engine.driver, &start), Status::Ok);
    engine.step(false);
    assert!(engine.heard().is_empty());
    assert_eq!(engine.hear(3), INTERRUPTED);
}

#[test]
fn a_state_that_began_before_the_first_save_still_ends() {
    let mut engine = Engine::with_montages();
    engine.dash();
    engine.hear(2);
    engine.saved();
    assert_eq!(engine.hear(3), ["StateEnd dodge"]);
}

#[test]
fn a_character_that_the_game_steps_is_left_alone_by_updates() {
    let mut engine = Engine::with_montages();
    engine.owner.is_stepped_by_game = true;
    let (_, before) = (engine.dash(), engine.saved());
    assert!(engine.hear(2).is_empty() && engine.saved() == before);
    assert!((engine.step(true) - 12.5).abs() < 0.01);
    assert_eq!((engine.hear(2), engine.updated.has_root_motion), (vec!["StateBegin dodge".into()], false));
    let mut info = PlaybackInfo::default();
    assert!(engine.node.playback(0, &mut info) && info.position == 0.125);
    engine.evaluate(&[], &[]);
    assert_ne!(engine.bones, rest_pose());
}

#[test]
fn a_follower_ends_what_a_replica_started() {
    let (mut server, mut follower, mut replica) =
        (Engine::with_montages(), Engine::with_montages(), Vec::new());
    server.dash();
    server.hear(2);
    assert_eq!(server.node.montage_replica(&mut replica), Status::Ok);
    assert_eq!(follower.driver.correct_montages(&replica, 0.0, 0.01), Status::Ok);
    assert_eq!(follower.hear(1), ["StateBegin dodge"]);
    follower.driver.end_montages();
    assert_eq!(follower.hear(1), INTERRUPTED);
}

#[test]
fn a_playback_that_a_restore_brings_back_is_known_before_any_update() {
    let mut engine = Engine::with_montages();
    let playback = engine.dash();
    engine.hear(1);
    let midway = engine.saved();
    engine.hear(12);
    assert_eq!(engine.driver.montage_of(playback), -1);
    assert_eq!(engine.node.restore(&mut engine.driver, &midway), Status::Ok);
    assert_eq!(engine.driver.montage_of(playback), 0);

    (0..12).for_each(|_| _ = engine.step(false));
    assert!(engine.hear(1).is_empty());
    assert_eq!(engine.driver.montage_of(playback), -1);
}

#[test]
fn the_engine_cannot_restart_a_character_that_the_game_steps() {
    let mut engine = Engine::new();
    engine.owner.is_stepped_by_game = true;
    engine.step(true);
    let before = engine.saved();
    engine.node.restart();
    assert!(engine.saved() == before);
}

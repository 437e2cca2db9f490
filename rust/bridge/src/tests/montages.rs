//! Montages and rollback through the plain bridge.

use super::*;
use crate::ffi::{
    Blend, BlendKind, Event, EventKind, MontageInfo, PlaybackInfo, SectionInfo, Which, WhichKind,
};
use crate::montages::default_play_montage;
use crate::rollback::{EventLedger, new_event_ledger};

const TICK: f32 = 0.125;
const CUT: Blend = Blend { kind: BlendKind::Fade, seconds: 0.0, easing: crate::ffi::Easing::Linear };

impl Game {
    fn dashing() -> (Self, Which) {
        let mut game = Self::load(&WITH_MONTAGES);
        let which = game.dash();
        (game, which)
    }

    fn dash(&mut self) -> Which {
        let (how, mut id) = (default_play_montage(self.find(Part::Montage, "dash")), 0);
        assert_eq!(self.controls.play_montage(&how, &mut id), Status::Ok);
        Which { kind: WhichKind::Playback, id }
    }

    fn heard(&self, mut ledger: Option<&mut EventLedger>) -> Vec<String> {
        let is_new = |&at: &i32| ledger.as_mut().is_none_or(|ledger| ledger.admit(&self.character, at));
        let line = |at| {
            let mut event = Event::default();
            assert_eq!(self.character.event(at, &mut event), Status::Ok);
            format!("{:?} {}{}", event.kind, text(event.name), if event.was_interrupted { "!" } else { "" })
        };
        (0..self.character.event_count()).filter(is_new).map(line).collect()
    }

    /// The distance along Y, and the events.
    fn run(&mut self, ticks: usize) -> (f32, Vec<String>) {
        let (mut distance, mut heard) = (0.0, Vec::new());
        for _ in 0..ticks {
            assert_eq!(self.update(TICK), Status::Ok);
            distance += self.character.root_motion().translation.y;
            heard.extend(self.heard(None));
        }
        (distance, heard)
    }

    fn newest(&self) -> PlaybackInfo {
        let mut info = PlaybackInfo::default();
        assert_eq!(self.character.playback(self.character.playback_count() - 1, &mut info), Status::Ok);
        info
    }

    fn saved(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        assert_eq!(self.character.save(false, &mut bytes), Status::Ok);
        bytes
    }
}

#[test]
fn a_plan_describes_its_montages() {
    let game = Game::load(&WITH_MONTAGES);
    let (dash, mut info, mut section, mut index) =
        (game.find(Part::Montage, "dash"), MontageInfo::default(), SectionInfo::default(), 0);
    assert_eq!(game.plan.montage(dash, &mut info), Status::Ok);
    assert_eq!((info.duration, info.sections, info.has_root_motion), (1.5, 3, true));
    assert_eq!(game.plan.find_section(dash, b"SECOND", &mut index), Status::Ok);
    assert_eq!(game.plan.section(dash, index, &mut section), Status::Ok);
    assert_eq!((text(section.name), section.start, section.end, section.next), ("second", 0.5, 1.0, -1));
    assert_eq!((game.plan.find_section(dash, b"fourth", &mut index), index), (Status::UnknownName, -1));
    assert_eq!(
        game.plan.montage_of_clip(game.find(Part::Clip, "attack")),
        game.find(Part::Montage, "attack")
    );
    assert_eq!([-1, 2].map(|clip| game.plan.montage_of_clip(clip)), [-1, -1]);
}

#[test]
fn a_montage_moves_the_character_and_reports_its_end() {
    let (mut game, dash) = Game::dashing();
    game.run(1);
    let mut event = Event::default();
    game.character.event(0, &mut event);
    assert_eq!((event.kind, event.playback, event.montage), (EventKind::StateBegin, dash.id, 0));
    assert!(game.character.has_root_motion());
    assert!((game.character.root_velocity().linear.y - 100.0).abs() < 0.01);

    let (distance, heard) = game.run(10);
    assert!((distance - 87.5).abs() < 0.01, "{distance}");
    assert_eq!(heard, ["Point puff", "StateEnd dodge", "BlendingOut dash", "Ended dash"]);
    assert_eq!((game.character.has_root_motion(), game.character.playback_count()), (false, 0));
}

#[test]
fn each_command_steers_the_playback() {
    let (mut game, dash) = Game::dashing();
    let mut after = |command: &dyn Fn(&mut Controls) -> Status| {
        assert_eq!(command(&mut game.controls), Status::Ok);
        game.run(1);
        let PlaybackInfo { position, section, next_section, .. } = game.newest();
        (position, section, next_section)
    };
    assert_eq!(after(&|it| it.set_next_section(dash, 0, 2)), (0.125, 0, 2));
    assert_eq!(after(&|it| it.jump_to_section(Which { kind: WhichKind::Slot, id: 0 }, 1)), (0.625, 1, -1));
    assert_eq!(after(&|it| it.set_montage_position(dash, 0.0)), (0.125, 0, 2));
    assert_eq!(
        after(&|it| it.set_montage_rate(Which { kind: WhichKind::Montage, id: 0 }, 2.0)),
        (0.375, 0, 2)
    );
    assert_eq!(after(&|it| it.set_montage_paused(dash, true)), (0.375, 0, 2));
    assert_eq!(game.controls.stop_montage(Which { kind: WhichKind::All, id: 0 }, CUT), Status::Ok);
    assert_eq!(game.run(1).1, ["StateEnd dodge", "BlendingOut dash!", "Ended dash!"]);
}

#[test]
fn bad_commands_and_bytes_are_refused_with_their_cause() {
    let (mut game, dash) = Game::dashing();
    let (mut replica, mut id) = (Vec::new(), 7);
    Game::new().character.montage_replica(&mut replica);
    let (foreign, Game { controls, character, .. }) = (Game::new().saved(), &mut game);
    let mut refuses = |call: &mut dyn FnMut(&mut Controls) -> Status, status, cause: &str| {
        assert_eq!(call(controls), status, "{cause}");
        assert!(text(&controls.last_refusal()).contains(cause), "{cause}");
    };
    refuses(&mut |it| it.play_montage(&default_play_montage(3), &mut id), Status::BadIndex, "montage");
    refuses(&mut |it| it.stop_montage(Which::default(), CUT), Status::BadIndex, "playback");
    refuses(&mut |it| it.set_montage_rate(dash, f32::NAN), Status::InvalidValue, "rate");
    refuses(&mut |it| it.jump_to_section(dash, -1), Status::BadIndex, "section");
    refuses(&mut |it| it.clear_warp_target(1), Status::BadIndex, "warp");
    refuses(&mut |it| it.inertialize(0.1), Status::InvalidValue, "inertialize = true");
    refuses(&mut |it| it.correct_montages(b"?", 0.0, 0.1), Status::Unreadable, "not a montage replica");
    refuses(&mut |it| it.correct_montages(&replica, 0.0, 0.1), Status::OtherPlan, "not of this plan");
    refuses(&mut |it| character.restore(b"", it), Status::Unreadable, "not a save");
    refuses(&mut |it| character.restore(&foreign, it), Status::OtherPlan, "another plan");
    assert_eq!(id, 0);
}

#[test]
fn a_warp_window_ends_at_its_target() {
    let (mut game, _) = Game::dashing();
    let target = poseplan::Transform::rigid(Vec3::Y * 120.0, Default::default()).into();
    assert_eq!(game.controls.set_warp_target(game.find(Part::Warp, "Ledge"), &target), Status::Ok);
    assert!((game.run(4).0 - 120.0).abs() < 0.01);
}

#[test]
fn a_replay_reaches_the_same_bytes_and_delivers_nothing_twice() {
    let (mut game, mut ledger) = (Game::load(&WITH_MONTAGES), new_event_ledger(0, f32::NAN));
    let (start, mut heard, mut ends) = (game.saved(), Vec::new(), Vec::new());
    for is_replay in [false, true] {
        assert_eq!(game.character.restore(&start, &mut game.controls), Status::Ok);
        game.dash();
        for _ in 0..2 {
            game.controls.take_snapshot(&mut game.snapshot);
            let advance = if is_replay { Character::simulate } else { Character::update };
            assert_eq!(advance(&mut game.character, &game.snapshot, TICK), Status::Ok);
            heard.extend(game.heard(Some(&mut ledger)));
        }
        ends.push(game.saved());
    }
    assert_eq!(heard, ["StateBegin dodge", "Point puff"]);
    assert!(ends[0] == ends[1] && ends[0] != start);

    assert_eq!(ledger.settle(&game.character), 0);
    game.character.restore(&start, &mut game.controls);
    assert_eq!((ledger.settle(&game.character), text(ledger.undone_state(0))), (1, "dodge"));
    assert_eq!(text(ledger.undone_state(1)), "");
}

#[test]
fn a_replica_brings_a_follower_to_the_same_place() {
    let ((mut server, _), mut follower, mut replica) =
        (Game::dashing(), Game::load(&WITH_MONTAGES), Vec::new());
    server.run(2);
    assert_eq!(server.character.montage_replica(&mut replica), Status::Ok);
    assert_eq!(follower.controls.correct_montages(&replica, TICK, 0.01), Status::Ok);
    follower.run(1);
    assert_eq!(follower.newest().position, 0.5);
}

#[test]
fn ending_montages_gives_what_is_owed() {
    let (mut game, _) = Game::dashing();
    game.run(1);
    assert_eq!(game.character.end_montages(), Status::Ok);
    assert_eq!(game.heard(None), ["StateEnd dodge", "BlendingOut dash!", "Ended dash!"]);
}

#[test]
fn a_past_tick_gives_the_bones_that_it_had() {
    let (mut game, _) = Game::dashing();
    let (mut past, foot, mut then) =
        (game.plan.new_past_ticks(3), game.find(Part::Bone, "foot_l"), Vec::new());
    for tick in 0..4 {
        game.controls.take_snapshot(&mut game.snapshot);
        assert_eq!(past.record(tick, &game.character, &game.snapshot, TICK), Status::Ok);
        game.character.update(&game.snapshot, TICK);
        game.evaluate_matrices();
        then.push(Vec3::from_slice(&game.matrices[foot as usize][12..]));
    }
    let mut out = [Transform::default()];
    assert_eq!(past.bones_at(1, &[foot], &mut game.workspace, &mut out), Status::Ok);
    assert!(Vec3::from(out[0].translation).distance(then[1]) < 1e-3 && then[1].distance(then[3]) > 1.0);
    let mut ask = |tick, bones: &[i32]| past.bones_at(tick, bones, &mut game.workspace, &mut out);
    assert_eq!(
        [ask(0, &[foot]), ask(1, &[-1]), ask(1, &[])],
        [Status::NotKept, Status::BadIndex, Status::WrongLength]
    );
    assert_eq!(
        game.plan.new_past_ticks(-1).record(0, &game.character, &game.snapshot, TICK),
        Status::InvalidValue
    );
}

//! A crowd, against a character of its own.

use super::{Game, text, with_panic};
use crate::convert::default_play;
use crate::crowd::ffi::{CrowdReport, CrowdStanding, CrowdTier};
use crate::crowd::jobs::new_crowd_jobs;
use crate::crowd::{Crowd, new_crowd};
use crate::ffi::{Part, Status, Transform};

fn crowd_of(game: &Game, count: usize) -> (Box<Crowd>, Vec<u64>) {
    let (mut crowd, mut ids) = (new_crowd(), vec![0; count]);
    ids.iter_mut().for_each(|id| assert_eq!(crowd.add(&game.plan, 0.0, id), Status::Ok));
    (crowd, ids)
}

/// Each job has a thread of its own.
fn frame(crowd: &mut Crowd, matrices: &mut Vec<[f32; 16]>, meanwhile: impl FnOnce(&mut Crowd)) {
    let mut jobs = new_crowd_jobs();
    matrices.resize(crowd.matrices(), [0.0; 16]);
    assert_eq!(crowd.begin(0.1, &mut jobs), Status::Ok);
    std::thread::scope(|scope| {
        for (job, part) in (0..jobs.count()).zip(matrices.chunks_mut(jobs.range(0).count)) {
            let jobs = &jobs;
            scope.spawn(move || assert_eq!(jobs.run(job, part), Status::Ok));
        }
        meanwhile(crowd);
    });
    assert_eq!(crowd.finish(&mut jobs, &mut false), Status::Ok);
}

#[test]
fn a_member_has_the_poses_motion_and_events_of_a_lone_character() {
    let (mut game, mut matrices, mut heard) = (Game::new(), Vec::new(), Vec::new());
    let (mut crowd, ids) = crowd_of(&game, 40);
    let (hold, layer) = (game.find(Part::Param, "hold"), game.find(Part::Layer, "actions"));
    let attack = default_play(game.find(Part::Clip, "attack"));
    for at in 0..6 {
        frame(&mut crowd, &mut matrices, |crowd| {
            assert_eq!(crowd.set_floats(hold, &ids, &[at as f32 / 8.0; 40]), Status::Ok);
            assert_eq!(crowd.remove(ids[0]), Status::Busy);
            if at == 3 {
                assert_eq!(crowd.controls(ids[39]).play(layer, &attack, &mut 0), Status::Ok);
            }
        });
        game.update(0.1);
        game.evaluate_matrices();
        let (range, mut motion) = (crowd.pose_range(ids[39]), Transform::default());
        assert!(matrices[range.first..][..range.count] == game.matrices, "frame {at}");
        assert_eq!(crowd.root_motion(ids[39], &mut motion), Status::Ok);
        assert_eq!(motion.translation.y, game.character.root_motion().translation.y);
        for index in 0..crowd.report_count() {
            let (mut report, mut name) = (CrowdReport::default(), Vec::new());
            assert_eq!(crowd.report(index, &mut report, &mut name), Status::Ok);
            heard.push((at, report.character, text(&name).to_owned()));
        }
        game.controls.set_float(hold, at as f32 / 8.0);
        if at == 3 {
            game.play("attack", |_| {});
        }
    }
    assert_eq!(heard, ids.iter().map(|&id| (2, id, "step".to_owned())).collect::<Vec<_>>());
}

#[test]
fn tiers_cross_and_bad_calls_are_refused() {
    let game = Game::new();
    let (mut crowd, ids) = crowd_of(&game, 2);
    let tier = |most, interval| CrowdTier { most, interval, ..CrowdTier::default() };
    assert_eq!(crowd.set_tiers(&[tier(1, 1), tier(0, 4)], 0.1, 0.0), Status::Ok);
    assert_eq!(crowd.set_viewers(&[[0.0, 0.0, 100.0]]), Status::Ok);
    assert_eq!(crowd.set_positions(&ids, &[[0.0, 0.0, 800.0], [0.0; 3]]), Status::Ok);
    frame(&mut crowd, &mut Vec::new(), |_| {});
    let (mut standing, mut why) = (CrowdStanding::default(), Vec::new());
    assert_eq!(
        [crowd.standing(ids[0], &mut standing), crowd.explain_tier(ids[0], &mut why)],
        [Status::Ok; 2]
    );
    assert_eq!((standing.tier, text(&why)), (1, "tier 1: tier 0 reaches 700 cm but is full"));

    assert_eq!(crowd.set_tiers(&[tier(-1, 1)], 0.1, 0.0), Status::InvalidValue);
    assert!(text(&crowd.last_refusal()).starts_with("tier 0"));
    assert_eq!(crowd.set_tiers(&[tier(0, 1)], 0.1, f32::NAN), Status::InvalidValue);
    assert_eq!(crowd.set_floats(0, &ids, &[0.0]), Status::WrongLength);
    assert_eq!(crowd.set_skin(&ids, &[[0.0; 16]]), Status::WrongLength);
    assert_eq!(crowd.set_leader(ids[0], ids[0]), Status::InvalidValue);
    assert_eq!(crowd.begin(-1.0, &mut new_crowd_jobs()), Status::InvalidValue);
    assert_eq!(new_crowd_jobs().run(-1, &mut []), Status::BadIndex);
    assert_eq!([crowd.remove(ids[0]), crowd.remove(ids[0])], [Status::Ok, Status::BadIndex]);
    assert_eq!(crowd.controls(ids[0]).set_float(0, 1.0), Status::NoPlan);
    assert_eq!(crowd.pose_range(ids[0]).count, 0);
}

#[test]
fn a_panic_in_a_job_or_in_lent_controls_stops_the_crowd() {
    let (game, mut jobs) = (Game::new(), new_crowd_jobs());
    let (mut crowd, _) = crowd_of(&game, 1);
    assert_eq!(crowd.begin(0.1, &mut jobs), Status::Ok);
    assert_eq!(with_panic(|| jobs.run(0, &mut [])), Status::Panicked);
    assert_eq!(crowd.finish(&mut jobs, &mut false), Status::Panicked);
    assert!(text(&crowd.last_refusal()).contains("a planted bug"));

    let (mut crowd, ids) = crowd_of(&game, 1);
    let controls = crowd.controls(ids[0]);
    assert_eq!(with_panic(|| controls.set_float(0, 1.0)), Status::Panicked);
    assert_eq!(crowd.begin(0.1, &mut jobs), Status::Panicked);
}

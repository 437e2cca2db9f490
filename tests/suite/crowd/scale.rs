//! Tiers, pose rates, sharing and the time budget.

use super::stage::{RUNNER, Stage, are_close, plan, tier};
use crate::busy::{self, Game};
use poseplan::crowd::{Tier, TierReason};
use poseplan::glam::{DVec3, Mat4};
use poseplan::{Character, Transform};
use std::time::Duration;

#[test]
fn the_nearest_fill_each_tier_and_the_rest_fall_through() {
    let tiers = [tier(|it| (it.distance, it.most) = (450.0, 3)), tier(|it| it.distance = 750.0)];
    let mut stage = Stage::new(&[&plan(RUNNER)], 10, &tiers);
    assert_eq!(stage.crowd.standing(stage.ids[0]).unwrap().reason, TierReason::Unranked);
    stage.tick();
    let why = |stage: &Stage, index: usize| stage.crowd.standing(stage.ids[index]).unwrap().to_string();
    assert_eq!(why(&stage, 2), "tier 0: the first that reaches 200 cm");
    assert_eq!(why(&stage, 3), "tier 1: tier 0 reaches 300 cm but is full");
    assert_eq!(why(&stage, 5), "tier 1: the first that reaches 500 cm");
    assert_eq!(why(&stage, 8), "no tier: none reaches 800 cm");
    let first = stage.shown(9);
    assert!(first == stage.twins[9].pose().matrices(), "even one in no tier has a pose");
    stage.tick();
    assert!(stage.shown(9) == first);

    stage.crowd.set_viewers(&[DVec3::ZERO, DVec3::Y * 900.0]).unwrap();
    stage.crowd.set_importance(stage.ids[0], 0.0).unwrap();
    stage.crowd.set_importance(stage.ids[6], 10.0).unwrap();
    stage.tick();
    assert_eq!((0..10).filter(|&index| stage.tier_of(index) == Some(0)).collect::<Vec<_>>(), [1, 6, 9]);
    assert_eq!(stage.tier_of(0), None);
}

#[test]
fn hysteresis_holds_a_tier_at_its_edge_and_against_a_rival() {
    let mut stage =
        Stage::new(&[&plan(RUNNER)], 2, &[tier(|it| (it.distance, it.most) = (1000.0, 1)), Tier::default()]);
    let mut go = |distances: [f64; 2]| {
        (0..2).for_each(|index| stage.place(index, distances[index]));
        stage.tick();
        (stage.tier_of(0).unwrap(), stage.crowd.standing(stage.ids[0]).unwrap().reason)
    };
    assert_eq!(go([1050.0, 5000.0]), (1, TierReason::Distance));
    assert_eq!(go([990.0, 5000.0]), (0, TierReason::Distance));
    assert_eq!(go([1090.0, 5000.0]), (0, TierReason::Hysteresis));
    assert_eq!(go([1110.0, 5000.0]), (1, TierReason::Distance));
    assert_eq!(go([500.0, 5000.0]), (0, TierReason::Distance));
    assert_eq!(go([500.0, 460.0]), (0, TierReason::Distance));
    assert_eq!(go([500.0, 450.0]), (1, TierReason::Full(0)));
}

#[test]
fn poses_are_staggered_and_held_between() {
    let mut stage = Stage::new(&[&plan(RUNNER)], 40, &[tier(|it| it.interval = 4)]);
    stage.tick();
    let mut times_posed = [0; 40];
    for _ in 0..8 {
        let before: Vec<_> = (0..40).map(|index| stage.shown(index)).collect();
        stage.tick();
        assert_eq!((stage.crowd.counts().posed, stage.crowd.counts().held), (10, 30));
        for (index, before) in before.iter().enumerate() {
            let is_written = stage.crowd.standing(stage.ids[index]).unwrap().is_written;
            assert!(
                stage.shown(index) == if is_written { stage.twins[index].pose().matrices() } else { before }
            );
            times_posed[index] += usize::from(is_written);
        }
    }
    assert_eq!(times_posed, [2; 40]);
}

#[test]
fn interpolation_goes_evenly_from_one_pose_to_the_next() {
    let plan = plan(RUNNER);
    let mut stage = Stage::new(&[&plan], 1, &[tier(|it| (it.interval, it.interpolates) = (4, true))]);
    let (mut keys, mut age, mut checked) = (Vec::<Vec<Transform>>::new(), 0, 0);
    for _ in 0..24 {
        stage.tick();
        age += 1;
        if stage.crowd.counts().posed == 1 {
            keys.push(stage.twins[0].character().evaluate(&mut stage.workspace).locals().collect());
            age = 1;
        }
        let [.., from, to] = &keys[..] else { continue };
        let share = age as f32 / 4.0;
        let mix = |(a, b): (&Transform, &Transform)| {
            Transform::rigid(a.translation.lerp(b.translation, share), a.rotation.lerp(b.rotation, share))
        };
        let expected = plan.skeleton().to_component(from.iter().zip(to).map(mix).collect());
        assert!(are_close(&stage.shown(0), &expected.iter().map(Transform::to_matrix).collect::<Vec<_>>()));
        checked += 1;
    }
    assert!(checked >= 20);
}

#[test]
fn a_shared_pose_is_a_recent_one_of_a_character_in_nearly_the_same_phase() {
    let plan = plan(RUNNER);
    let tiers = [tier(|it| it.distance = 50.0), tier(|it| (it.interval, it.share_within) = (2, 0.1))];
    let (mut stage, period) = (Stage::new(&[&plan], 120, &tiers), plan.clips()[0].duration().seconds());
    let (mut recent, mut shared): (Vec<Vec<Vec<Mat4>>>, _) = (Vec::new(), 0);
    for frame in 0..30 {
        // Whoever comes near overwrites a slot that others may be showing.
        stage.place(frame, 0.0);
        stage.place(frame.saturating_sub(1), 500.0);
        stage.tick();
        recent.push(stage.twins.iter().map(|twin| twin.pose().matrices().to_vec()).collect());
        shared += stage.crowd.counts().shared;
        for index in 0..120 {
            let maker = stage.crowd.pose_range(stage.ids[index]).unwrap().start / stage.crowd.stride();
            let apart = (index.abs_diff(maker) as f64 * 0.013) % period;
            assert!(apart.min(period - apart) < 0.1, "{index} shows {maker}");
            assert!(recent.iter().rev().take(2).any(|poses| poses[maker] == stage.shown(index)));
            assert!(stage.tier_of(index) == Some(1) || maker == index);
        }
    }
    assert!(shared > 30 * 60 / 2, "only {shared} poses were shared");
}

#[test]
fn characters_with_their_own_targets_or_weights_share_nothing() {
    let sharing = [tier(|it| it.share_within = 1000.0)];
    let shared = |mut stage: Stage| {
        (0..3).for_each(|_| stage.tick());
        stage.crowd.counts().shared
    };
    assert_eq!(shared(Stage::new(&[&busy::compiled().plan], 6, &sharing)), 0);
    assert_eq!(shared(Stage::new(&[&plan(RUNNER), &plan(RUNNER)], 6, &sharing)), 4);
    let weighted = plan(&RUNNER.replace("name = \"legs\"", "name = \"legs\", weight = \"rate\""));
    let mut stage = Stage::new(&[&weighted], 4, &sharing);
    // The first has no earlier pose for the gap to hold, so it is left at full weight.
    stage.crowd.set_each(weighted.param("rate").unwrap(), &stage.ids[1..], &[0.5, 0.51, 0.75]).unwrap();
    assert_eq!(shared(stage), 1);
}

#[test]
fn the_budget_slows_the_farthest_first_and_gives_back() {
    let mut stage = Stage::new(&[&plan(RUNNER)], 32, &[Tier::default()]);
    let tick = |stage: &mut Stage| {
        stage.tick();
        let slowed: Vec<bool> =
            stage.ids.iter().map(|&id| stage.crowd.standing(id).unwrap().is_slowed).collect();
        assert!(slowed.is_sorted(), "a near one is slowed before a far one");
        slowed.iter().filter(|&&is_slowed| is_slowed).count()
    };
    stage.crowd.set_time_budget(Some(Duration::ZERO));
    let slowed: Vec<usize> = (0..16).map(|_| tick(&mut stage)).collect();
    assert!(slowed.is_sorted() && slowed.contains(&8) && slowed.ends_with(&[32]), "{slowed:?}");
    assert_eq!(stage.crowd.counts().posed, 2);
    stage.crowd.set_time_budget(Some(Duration::MAX));
    assert_eq!((0..32).map(|_| tick(&mut stage)).last(), Some(0));
}

#[test]
fn no_tier_changes_state_events_or_root_motion() {
    let tiers = [
        tier(|it| it.most = 4),
        tier(|it| (it.most, it.interval, it.interpolates) = (8, 3, true)),
        tier(|it| (it.most, it.interval, it.lod, it.share_within) = (8, 8, 1, 0.2)),
    ];
    let plan = busy::compiled().plan;
    let (mut stage, mut events) = (Stage::new(&[&plan], 24, &tiers), 0);
    let mut games: Vec<[Game; 2]> = (0..24).map(|seed| [Game::new(seed), Game::new(seed)]).collect();
    let report = |it: &Character| {
        let events: Vec<_> =
            it.events().map(|event| (event.name.to_owned(), event.offset, event.identity)).collect();
        (it.state_bytes().to_vec(), it.root_motion(), events, it.diagnostics().to_vec())
    };
    for frame in 0..120 {
        stage.crowd.set_time_budget((frame / 30 == 2).then_some(Duration::ZERO));
        stage.place(frame % 24, (frame * 977 % 2400) as f64);
        for (index, [first, second]) in games.iter_mut().enumerate() {
            first.direct(&plan, stage.crowd.controls(stage.ids[index]).unwrap());
            second.direct(&plan, stage.twins[index].controls());
        }
        stage.tick();
        let mut reporting = Vec::new();
        for (&id, twin) in stage.ids.iter().zip(&stage.twins) {
            let expected = report(twin.character());
            assert_eq!(report(stage.crowd.character(id).unwrap()), expected);
            reporting.extend((expected.2.len() + expected.3.len() > 0).then_some(id));
            events += expected.2.len();
        }
        assert_eq!(stage.crowd.with_reports().map(|(id, _)| id).collect::<Vec<_>>(), reporting);
    }
    assert!(events > 100);
}

#[test]
fn a_character_that_comes_back_into_sight_is_posed_at_once() {
    let mut stage = Stage::new(&[&plan(RUNNER)], 8, &[tier(|it| (it.distance, it.interval) = (5000.0, 100))]);
    for importance in [1.0, 0.0, 0.0, 1.0] {
        stage.ids.iter().for_each(|&id| stage.crowd.set_importance(id, importance).unwrap());
        stage.tick();
    }
    assert!((1..8).all(|index| stage.shown(index) == stage.twins[index].pose().matrices()));
}

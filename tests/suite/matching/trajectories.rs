//! Trajectories that are predicted, supplied or scripted.

use super::rig::{EVERY_GAIT, Gait, PLAN, cook, matcher};
use crate::puppet::{Puppet, seconds};
use poseplan::glam::{DQuat, DVec2, DVec3, Vec2};
use poseplan::host::Owner;
use poseplan::matching::TrajectorySample;
use poseplan::{Diagnostic, LayerId, Target};
use poseplan_compiler::scenario::{Mover, PathFollower, Player, Scenario, Waypoint};

/// At 0.5 s and at 1 s, the position and the yaw that the next update searches for.
fn sought(puppet: &mut Puppet) -> [(Vec2, f32); 2] {
    let query = puppet.frames(1).last_search().query;
    let values: Vec<f32> = puppet.plan.databases()[0].values(&query).collect();
    [12, 16].map(|at| {
        (Vec2::from_slice(&values[at..]), Vec2::from_slice(&values[at + 2..]).to_angle().to_degrees())
    })
}

#[track_caller]
fn assert_sought(puppet: &mut Puppet, expected: [(Vec2, f32); 2]) {
    let found = sought(puppet);
    let is_near =
        |at: usize| found[at].0.distance(expected[at].0) < 0.2 && (found[at].1 - expected[at].1).abs() < 0.3;
    assert!(is_near(0) && is_near(1), "{found:?}, not {expected:?}");
}

#[test]
fn a_prediction_is_where_the_mover_then_goes() {
    let (mut puppet, mut mover) = (matcher("interval = 0\nturn_rate = 50", EVERY_GAIT), Mover::default());
    (mover.settings.max_speed, mover.settings.acceleration, mover.settings.turn_rate) = (200.0, 400.0, 50.0);
    (mover.settings.braking, mover.settings.braking_friction) = (150.0, 0.5);
    let sticks = [[1.0, 0.0], [0.6, 0.8], [0.3, 0.3], [0.9, -0.3], [0.0, 0.0], [0.0, 0.0]].map(DVec2::from);
    for stick in sticks {
        mover.input.stick = stick;
        mover.input.face = (stick != DVec2::ZERO).then(|| stick.to_angle().to_degrees());
        let (owner, mut later) = (mover.owner(), mover.clone());
        puppet.controls.set_owner(&owner);
        let expected = [(); 2].map(|()| {
            (0..30).for_each(|_| later.step(seconds(1.0 / 60.0)));
            (owner.placement.position_of(later.position()).truncate(), (later.yaw() - mover.yaw()) as f32)
        });
        assert_sought(&mut puppet, expected);
        (0..25).for_each(|_| mover.step(seconds(1.0 / 60.0)));
    }
}

#[test]
fn a_scaled_owner_is_predicted_in_component_space_and_one_that_is_not_finite_is_reported() {
    let (mut puppet, mut owner) = (matcher("interval = 0", EVERY_GAIT), Owner::default());
    (owner.placement.scale, owner.velocity) = (DVec3::splat(2.0), DVec3::X * -200.0);
    owner.placement.rotation = DQuat::from_rotation_z(90f64.to_radians());
    for (speed, diagnostics) in
        [(-200.0, vec![]), (f64::NAN, vec![Diagnostic::NonFiniteLayerSetting(LayerId(0))])]
    {
        owner.velocity.x = speed;
        puppet.controls.set_owner(&owner);
        assert_sought(&mut puppet, [(Vec2::Y * 50.0, 0.0), (Vec2::Y * 100.0, 0.0)]);
        assert_eq!(puppet.diagnostics(), diagnostics);
    }
}

#[test]
fn a_supplied_trajectory_is_resampled_and_holds_until_it_is_cleared() {
    let mut puppet = matcher("interval = 0", EVERY_GAIT);
    let sample = |time, y, yaw| TrajectorySample::new(time, Vec2::Y * y, yaw);
    puppet
        .controls
        .set_trajectory(&[sample(-1.0, -50.0, 0.0), sample(0.25, 10.0, 350.0), sample(0.75, 110.0, 30.0)])
        .unwrap();
    puppet.controls.set_owner(&Owner::default());
    assert_sought(&mut puppet, [(Vec2::Y * 60.0, 10.0), (Vec2::Y * 160.0, 30.0)]);
    puppet.controls.set_trajectory(&[sample(2.0, 200.0, 40.0)]).unwrap();
    for bad in [[sample(0.5, 0.0, 0.0); 2], [sample(0.5, 0.0, 0.0), sample(1.0, f32::NAN, 0.0)]] {
        assert_eq!(puppet.controls.set_trajectory(&bad).unwrap_err().code(), "InvalidValue");
    }
    assert_sought(puppet.frames(3), [(Vec2::Y * 50.0, 10.0), (Vec2::Y * 100.0, 20.0)]);
    puppet.controls.set_trajectory(&[]).unwrap();
    assert_sought(&mut puppet, [(Vec2::ZERO, 0.0); 2]);
    assert_eq!(Puppet::new(&[]).controls.set_trajectory(&[]).unwrap_err().code(), "UnknownId");
}

#[test]
fn a_path_is_its_points_averaged_over_its_smoothing() {
    let points = [(1.0, [0.0, 0.0]), (3.0, [200.0, 0.0]), (5.0, [200.0, 200.0])];
    let points = points.map(|(time, position)| Waypoint::new(time, position.into()));
    let mut path = PathFollower::new(&points, 1.0).unwrap();
    let expected = [([12.5, 0.0], 0.0), ([100.0, 0.0], 0.0), ([187.5, 12.5], 45.0), ([200.0, 100.0], 90.0)];
    for (position, yaw) in expected.into_iter().chain([([200.0, 187.5], 90.0), ([200.0; 2], 90.0)]) {
        path.step(&poseplan::Transform::IDENTITY, seconds(1.0));
        assert!(path.wanted().0.distance(position.into()) < 1e-9 && (path.wanted().1 - yaw).abs() < 1e-9);
    }
    assert!(
        PathFollower::new(&[points[1], points[0]], 1.0).is_none() && PathFollower::new(&[], 1.0).is_none()
    );
}

#[test]
fn a_scenario_follows_its_path_or_says_why_it_cannot() {
    let plan = matcher("steer = 90\nrate = [0.5, 1.5]", EVERY_GAIT).head_for(Gait(0.0, 0.0)).plan.clone();
    let read = |plan: &std::sync::Arc<poseplan::Plan>, points: &str| {
        let text = format!("plan = 'a'\nseconds = 7\n[path]\npoints = [\n{points}]");
        Scenario::read("a.toml", &text, |_| Ok(plan.clone()))
    };
    let points = "{ time = 0, position = [0, 0] },\n{ time = 3, position = [0, 300] },\n{ time = 6, position = [-150, 560] }";
    let scenario = read(&plan, points).unwrap();
    let mut player = Player::new(&scenario);
    while player.advance().unwrap().is_some() {}
    let end = player.placement().translation.truncate();
    assert!((player.placement().rotation * DVec3::Y).dot(DVec3::new(-0.5, 0.866, 0.0)) > 0.9);
    assert!(end.distance(DVec2::new(-150.0, 560.0)) < 50.0, "{end}");

    let plain = cook(PLAN, Target::Client).unwrap().plan;
    let backwards = points.replace("time = 6", "time = 2");
    for (plan, points, words) in
        [(&plain, points, "a.toml:3:"), (&plan, &backwards, "a.toml:7:"), (&plan, "", "one point")]
    {
        let refusal = read(plan, points).unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
}

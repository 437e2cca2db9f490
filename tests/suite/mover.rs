//! The capsule mover against closed-form answers, alone and in scenarios.

use crate::puppet::{Puppet, layer, seconds};
use poseplan::glam::{DVec2, DVec3, Vec3, dvec2, dvec3};
use poseplan_compiler::scenario::{Axis, Ground, Mover, MoverSettings, Piece, Player, Scenario};
use poseplan_compiler::{Code, Refusal};

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-3, "found {found}, expected {expected}");
}

fn run(mover: &mut Mover, steps: u32, fps: u32) {
    (0..steps).for_each(|_| mover.step(seconds(1.0 / f64::from(fps))));
}

/// At full speed along +X from the origin.
fn running(settings: MoverSettings, pieces: &[Piece]) -> Mover {
    let mut mover = Mover::new(settings, Ground(pieces.to_vec()));
    mover.settings.acceleration = 1e12;
    mover.input.stick = DVec2::X;
    mover
}

fn across(from: f64, to: f64, heights: [f64; 2]) -> Piece {
    Piece { from: dvec2(from, -1000.0), to: dvec2(to, 1000.0), heights, along: Axis::X }
}

#[test]
fn it_accelerates_evenly_to_the_top_speed_of_its_stick_and_stance() {
    let mut mover = Mover::default();
    mover.input.stick = dvec2(0.6, 0.8);
    run(&mut mover, 10, 50);
    assert_close(mover.velocity().length(), 1600.0 * 0.2);
    assert_close(mover.position().y, 0.8 * 1600.0 * 0.02 * 0.02 * 55.0);
    for (stick, crouch, speed) in
        [(1.0, false, 400.0), (3.0, false, 400.0), (0.5, false, 200.0), (1.0, true, 120.0)]
    {
        (mover.input.stick, mover.input.crouch) = (dvec2(0.6, 0.8) * stick, crouch);
        run(&mut mover, 50, 50);
        assert_close(mover.velocity().length(), speed);
    }
}

#[test]
fn braking_is_a_geometric_series_that_stops_dead() {
    // With `v' = v - (4 v + 800) h`, `v + 200` shrinks by `1 - 4 h`.
    for (fps, parts) in [(50, 1), (20, 2)] {
        let mut mover = running(MoverSettings::default(), &[]);
        run(&mut mover, 1, fps);
        mover.input.stick = DVec2::ZERO;
        let ratio = (1.0 - 4.0 / f64::from(fps * parts)).powi(parts as i32);
        let speeds = (1..).map(|step| 600.0 * ratio.powi(step) - 200.0).take_while(|speed| *speed >= 10.0);
        let mut place = mover.position().x;
        for speed in speeds.chain([0.0; 2]) {
            run(&mut mover, 1, fps);
            place += speed / f64::from(fps);
            assert_close(mover.velocity().x, speed);
            assert_close(mover.position().x, place);
        }
    }
}

#[test]
fn it_brakes_down_to_a_lower_top_speed_and_pivots_by_friction() {
    let mut mover = running(MoverSettings::default(), &[]);
    run(&mut mover, 1, 50);
    mover.settings = MoverSettings::default();
    mover.settings.max_speed = 340.0;
    for speed in [400.0 - 2400.0 * 0.02, 340.0, 340.0] {
        run(&mut mover, 1, 50);
        assert_close(mover.velocity().x, speed);
    }
    mover.input.stick = DVec2::NEG_X;
    run(&mut mover, 1, 50);
    assert_close(mover.velocity().x, 340.0 * (1.0 - 2.0 * 8.0 * 0.02) - 1600.0 * 0.02);
}

#[test]
fn a_jump_is_one_parabola_at_any_frame_rate() {
    for fps in [30, 60, 144] {
        let mut mover = Mover::default();
        (mover.input.jump, mover.input.stick) = (true, DVec2::Y);
        run(&mut mover, fps / 2, fps);
        assert_close(mover.ground_distance(), 500.0 * 0.5 - 490.0 * 0.25);
        assert_close(mover.velocity().y, 1600.0 * 0.3 * 0.5);
        let in_the_air = (1000.0 / 980.0 * f64::from(fps)) as u32;
        mover.input.jump = true;
        run(&mut mover, in_the_air - fps / 2, fps);
        assert!(mover.is_falling());
        run(&mut mover, 1, fps);
        assert_eq!((mover.is_falling(), mover.position().z, mover.velocity().z), (false, 0.0, 0.0));
    }
}

#[test]
fn it_keeps_its_level_speed_over_slopes_and_steps() {
    let pieces = [
        across(100.0, 300.0, [0.0, 80.0]),
        across(300.0, 350.0, [120.0; 2]),
        across(550.0, 350.0, [0.0, 80.0]),
    ];
    let mut mover = running(MoverSettings::default(), &pieces);
    for step in 1..=25 {
        mover.step(seconds(0.07));
        let x = 28.0 * f64::from(step);
        let height =
            if (300.0..350.0).contains(&x) { 120.0 } else { (0.4 * (x - 100.0).min(550.0 - x)).max(0.0) };
        assert_close(mover.position().distance(dvec3(x, 0.0, height)), 0.0);
        assert!(!mover.is_falling());
    }
    assert_close(mover.ground().normal(dvec2(400.0, 0.0)).distance(dvec3(0.4, 0.0, 1.0).normalize()), 0.0);
}

#[test]
fn a_thin_wall_stops_it_and_it_slides_along_or_jumps_over() {
    let mut mover = running(MoverSettings::default(), &[across(50.0, 51.0, [46.0; 2])]);
    run(&mut mover, 10, 10);
    assert_close(mover.position().distance(dvec3(50.0, 0.0, 0.0)), 0.0);
    assert_eq!(mover.velocity(), DVec3::ZERO);
    mover.input.stick = dvec2(0.6, 0.8);
    run(&mut mover, 10, 10);
    assert_close(mover.position().distance(dvec3(50.0, 320.0, 0.0)), 0.0);
    mover.input.jump = true;
    run(&mut mover, 15, 10);
    assert!(mover.position().x > 51.0 && !mover.is_falling());
}

#[test]
fn it_falls_off_a_ledge_and_lands() {
    let mut mover = running(MoverSettings::default(), &[across(-10.0, 10.0, [200.0; 2])]);
    run(&mut mover, 2, 50);
    assert_eq!((mover.is_falling(), mover.ground_distance()), (true, 200.0));
    run(&mut mover, 25, 50);
    assert_close(mover.position().z, 200.0 - 490.0 * 0.25);
    run(&mut mover, 7, 50);
    assert_eq!((mover.is_falling(), mover.position().z), (false, 0.0));
}

#[test]
fn it_turns_the_shorter_way_and_its_mesh_faces_where_it_does() {
    let mut mover = Mover::default();
    mover.place(DVec3::ZERO, 170.0);
    mover.input.face = Some(-90.0);
    run(&mut mover, 5, 50);
    assert_close(mover.yaw(), 170.0 + 36.0 - 360.0);
    run(&mut mover, 50, 50);
    let placement = mover.owner().placement;
    assert!(placement.position_of(DVec3::NEG_Y).abs_diff_eq(Vec3::Y, 1e-6), "ahead");
    assert!(placement.position_of(DVec3::NEG_X).abs_diff_eq(Vec3::X, 1e-6), "to its left");
}

#[test]
fn its_owner_predicts_where_it_stops_and_its_traces_meet_the_ground() {
    for fps in [20, 30, 60, 144] {
        let mut mover = running(MoverSettings::default(), &[across(0.0, 1000.0, [0.0, 500.0])]);
        run(&mut mover, 1, fps);
        mover.input.stick = DVec2::ZERO;
        let predicted = mover.position().x + mover.owner().movement.stop_distance(400.0);
        run(&mut mover, fps, fps);
        assert_close(mover.position().x, predicted);

        let hit = mover.trace(dvec3(100.0, 7.0, -30.0)).unwrap();
        assert_close(hit.point.distance(dvec3(100.0, 7.0, 50.0)), 0.0);
        assert_close(hit.normal.distance(dvec3(-1.0, 0.0, 2.0).normalize()), 0.0);
        assert_eq!(mover.trace(dvec3(900.0, 0.0, 0.0)), None);
    }
}

fn read(text: &str) -> Result<Scenario, Refusal> {
    let plan =
        ["[bind]\non = 'ground_speed'\n".to_owned(), layer("a", "clip = 'ramp', time = 'on / 400'", "")];
    Scenario::read("test.toml", &format!("plan = 'a'\n{text}"), |_| Ok(Puppet::new(&plan).plan))
}

#[test]
fn one_script_plays_at_any_frame_rate() {
    for fps in [30, 60, 144] {
        let scenario = read(&format!(
            "fps = {fps}\nseconds = 2
at = [{{ time = 0.5, move = {{ stick = [0, 1], max_speed = 100 }} }}, {{ time = 1, move = {{ face = 45 }} }}]
[mover]\nacceleration = 1e6\nposition = [5, 0]\nyaw = 10
ground = [{{ from = [0, 0], to = [10, 1000], height = [0, 500], along = 'y' }}]"
        ))
        .unwrap();
        assert_eq!(scenario.frames(), 2 * fps + 1);
        let mut player = Player::new(&scenario);
        while player.advance().unwrap().is_some() {}
        let (mover, y) = (player.mover().unwrap(), 100.0 * (1.5 + 1.0 / fps as f64));
        assert_close(mover.position().distance(dvec3(5.0, y, y / 2.0)), 0.0);
        assert_close(mover.yaw(), 45.0);
        let mut workspace = poseplan::Workspace::new();
        let root = player.character().evaluate(&mut workspace).local(poseplan::BoneIndex::ROOT);
        assert_close(root.translation.y.into(), 2.5);
    }
}

#[test]
fn mistakes_are_refused() {
    let piece = |keys: &str| format!("frames = 1\n[[mover.ground]]\nfrom = [0, 0]\n{keys}");
    for (text, code) in [
        ("frames = 1\nseconds = 1".to_owned(), Code::InvalidValue),
        ("fps = 1e5\nseconds = 1e4".to_owned(), Code::LimitExceeded),
        ("frames = 1\nat = [{ frame = 0, time = 0 }]".to_owned(), Code::InvalidValue),
        ("frames = 1\nat = [{ time = 0, move = {} }]".to_owned(), Code::MissingKey),
        ("frames = 1\nmover = {}\nat = [{ time = 0, owner = {} }]".to_owned(), Code::InvalidValue),
        ("frames = 1\nmover = {}\nat = [{ time = 0, move.stick = [2, 0] }]".to_owned(), Code::InvalidValue),
        ("frames = 1\nmover.gravity = -980".to_owned(), Code::InvalidValue),
        ("frames = 1\nmover.position = 1".to_owned(), Code::TypeMismatch),
        (piece("to = [0, 1]\nheight = 1"), Code::InvalidValue),
        (piece("to = [1, 1]\nheight = [0, 1]"), Code::MissingKey),
        (piece("to = [1, 1]\nheight = 1\nalong = 'x'"), Code::InvalidValue),
    ] {
        let codes: Vec<Code> = read(&text).unwrap_err().0.iter().map(|problem| problem.code).collect();
        assert_eq!(codes, [code], "{text}");
    }
}

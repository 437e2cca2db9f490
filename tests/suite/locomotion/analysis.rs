//! What a plan can know of its owner, and work out from that.

use crate::puppet::{PREAMBLE, Puppet, assert_near, layer, seconds, try_compile};
use poseplan::ParamValue;
use poseplan::glam::{DVec2, DVec3, dvec2, dvec3};
use poseplan::host::{Owner, OwnerValue};
use poseplan_compiler::scenario::{Ground, Mover, MoverSettings};

fn number(value: OwnerValue, owner: &Owner) -> f64 {
    let ParamValue::Float(number) = value.of(owner) else { panic!("not a number") };
    number.into()
}

/// The value of an expression, through a bone's position.
fn shown(expression: &str) -> String {
    let write =
        format!("clip = 'zero', write_bone = {{ bone = 'root', translation = [0, '{expression}', 0] }}");
    layer("shown", &write, "")
}

#[test]
fn directions_are_from_the_facing_and_positive_to_the_right() {
    // An actor at yaw 90 faces world +Y, with its right at −X.
    let mut owner = Owner::default();
    for (velocity, degrees) in
        [(DVec3::Y, 0.0), (-DVec3::X, 90.0), (dvec3(1.0, -1.0, 5.0), -135.0), (DVec3::Z, 0.0)]
    {
        (owner.velocity, owner.acceleration) = (velocity * 100.0, velocity);
        assert_eq!(
            [OwnerValue::Direction, OwnerValue::InputDirection].map(|it| number(it, &owner)),
            [degrees; 2]
        );
    }
    assert_eq!(number(OwnerValue::Yaw, &owner), 90.0);
    owner.forward = DVec3::X;
    assert_eq!(number(OwnerValue::Yaw, &owner), 0.0);
}

#[test]
fn the_apex_is_due_only_while_rising() {
    let mut owner = Owner::default();
    for (is_falling, rise, due) in [(true, 490.0, 0.5), (true, -10.0, 0.0), (false, 490.0, 0.0)] {
        (owner.is_falling, owner.velocity.z) = (is_falling, rise);
        assert_eq!(number(OwnerValue::TimeToApex, &owner), due);
    }
}

fn running(rng: &mut fastrand::Rng, step: f64) -> Mover {
    let mut settings = MoverSettings::default();
    settings.max_speed = 100.0 + 600.0 * rng.f64();
    (settings.braking_friction, settings.braking) =
        [(0.0, 500.0), (3.0, 0.0), (16.0, 2048.0), (0.5 + 6.0 * rng.f64(), 900.0)][rng.usize(..4)];
    settings.friction = 8.0 * rng.f64();
    let mut mover = Mover::new(settings, Ground::default());
    mover.input.stick = DVec2::X;
    (0..300).for_each(|_| mover.step(seconds(step)));
    mover
}

#[test]
fn a_predicted_stop_or_pivot_is_where_the_capsule_comes_to() {
    let mut rng = fastrand::Rng::with_seed(7);
    for case in 0..200 {
        let step = 1.0 / [20.0, 30.0, 60.0, 144.0][rng.usize(..4)];
        let (mut mover, is_pivot) = (running(&mut rng, step), case % 2 == 0);
        mover.input.stick = if is_pivot { dvec2(-1.0, rng.f64() - 0.5).normalize() } else { DVec2::ZERO };
        let way = if is_pivot { -mover.input.stick.extend(0.0) } else { DVec3::X };
        mover.step(seconds(step));
        let value = if is_pivot { OwnerValue::PivotDistance } else { OwnerValue::StopDistance };
        let predicted = mover.position().dot(way) + number(value, &mover.owner());
        let reached = (0..1000).fold(mover.position().dot(way), |farthest, _| {
            mover.step(seconds(step));
            farthest.max(mover.position().dot(way))
        });
        assert!((predicted - reached).abs() < 0.05, "case {case}: {predicted} for {reached}");
    }
}

#[test]
fn any_movement_settings_give_a_finite_distance() {
    let values = [0.0, -1.0, 1e-12, 8.0, 1e30];
    for [friction, braking, step] in (0..125).map(|it| [it % 5, it / 5 % 5, it / 25].map(|at| values[at])) {
        let mut movement = Owner::default().movement;
        (movement.friction, movement.braking_friction) = (friction, friction);
        (movement.braking, movement.step) = (braking, step);
        for distance in [movement.stop_distance(400.0), movement.pivot_distance(DVec2::X * 400.0, -DVec2::X)]
        {
            assert!((0.0..=1e5).contains(&distance), "{movement:?}: {distance}");
        }
    }
}

#[test]
fn angles_wrap_and_the_current_side_is_favoured() {
    for (expression, value) in [
        ("wrap(190)", -170.0),
        ("wrap(-180)", 180.0),
        ("wrap(725)", 5.0),
        ("cardinal(54, 0, 10)", 0.0),
        ("cardinal(56, 0, 10)", 90.0),
        ("cardinal(36, 90, 10)", 90.0),
        ("cardinal(34, 90, 10)", 0.0),
        ("cardinal(-130, 180, 10)", 180.0),
        ("cardinal(-130, 0, 10)", -90.0),
        ("cardinal(-170, 0, 10)", 180.0),
    ] {
        assert_near(Puppet::new(&[shown(expression)]).step(0.0).y("root"), value);
    }
}

#[test]
fn a_plan_assigns_before_its_layers_in_every_update() {
    let tables = "[variables]\ntotal = 0.0\n[initially]\ntotal = 'on * 100'\n[assign]\ntotal = 'total + step_time * 10'\n";
    let mut puppet = Puppet::new(&[tables.into(), shown("total")]);
    assert_near(puppet.set("on", 2.0).step(0.5).y("root"), 205.0);
    assert_near(puppet.set("on", 9.0).step(0.25).y("root"), 207.5);
}

#[test]
fn a_sub_plan_starts_its_variables_again_whenever_it_becomes_relevant() {
    let inner = "plan = { initially = { total = 1 }, assign = { total = 'total * 2' }, layers = [{ name = 'a', source = 'zero' }] }";
    let write =
        "[[constraints]]\nname = 'shown'\nwrite_bone = { bone = 'root', translation = [0, 'total', 0] }";
    let mut puppet = Puppet::new(&[
        "[variables]\ntotal = 0.0\n".into(),
        layer("in", inner, "weight = 'on'"),
        write.into(),
    ]);
    let mut read = |on: f32| puppet.set("on", on).step(0.1).y("root");
    assert_eq!([1.0, 1.0, 0.0, 1.0].map(&mut read), [2.0, 4.0, 4.0, 2.0]);
}

#[test]
fn at_once_passes_a_spring_by() {
    let tables = |value| {
        format!("[variables]\nx = {{ default = 0.0, spring = {{ frequency = 1 }} }}\n[assign]\nx = {value}\n")
    };
    assert_near(Puppet::new(&[tables("{ at_once = 7 }"), shown("x")]).step(0.1).y("root"), 7.0);
    assert_near(Puppet::new(&[tables("7"), shown("x")]).step(0.1).y("root"), 0.0);
}

#[test]
fn only_variables_can_be_assigned() {
    let refusal = try_compile(&format!("{PREAMBLE}[assign]\non = 1\n{}", shown("on"))).unwrap_err();
    assert!(refusal.to_string().contains("`on` is a parameter"), "{refusal}");
}

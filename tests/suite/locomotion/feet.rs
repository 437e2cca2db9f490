//! Foot placement.

use super::dummy::{LEGS, assert_within, constrained};
use crate::puppet::Puppet;
use poseplan::ControlError;
use poseplan::glam::{DQuat, DVec3, Vec3, dvec3};
use poseplan::host::{GroundHit, Owner};

/// Far enough from the origin for `f32` to be a centimetre out.
const FAR: DVec3 = dvec3(2e7, -3e7, 1e6);

fn standing(keys: &str) -> Puppet {
    constrained("idle", 0.0, &format!("foot_placement = {{ {LEGS}{keys} }}"))
}

fn put(puppet: &mut Puppet, offset: DVec3, hits: [Option<(DVec3, DVec3)>; 2]) {
    let mut owner = Owner::default();
    owner.placement.translation = FAR + offset;
    puppet.controls.set_owner(&owner);
    for (probe, hit) in hits.into_iter().enumerate() {
        puppet
            .controls
            .set_ground(probe, hit.map(|(point, normal)| GroundHit { point: FAR + point, normal }))
            .unwrap();
    }
}

fn level(height: f64) -> Option<(DVec3, DVec3)> {
    Some((DVec3::Z * height, DVec3::Z))
}

#[test]
fn heel_and_toe_are_as_far_from_a_slope_as_they_were_from_the_floor() {
    for yaw in [0.0f64, 70.0, 180.0, 250.0] {
        let normal =
            DQuat::from_rotation_z(yaw.to_radians()) * DQuat::from_rotation_x(20f64.to_radians()) * DVec3::Z;
        let (mut flat, mut sloped) = (standing(""), standing(""));
        put(&mut sloped, DVec3::ZERO, [Some((DVec3::ZERO, normal * 3.0)); 2]);
        sloped.step(0.1);
        for bone in ["foot_l", "ball_l", "foot_r", "ball_r"] {
            let (found, expected) = (sloped.position(bone).dot(normal.as_vec3()), flat.position(bone).z);
            assert!((found - expected).abs() < 0.01, "{bone} at {yaw}: {found} for {expected}");
        }
    }
}

#[test]
fn the_pelvis_goes_down_to_the_lower_foot_and_a_new_step_is_eased_onto() {
    let (mut flat, mut puppet) = (standing(""), standing(""));
    put(&mut puppet, DVec3::ZERO, [level(10.0), level(-20.0)]);
    puppet.step(0.1);
    for (bone, rise) in [("foot_l", 10.0), ("foot_r", -20.0), ("pelvis", -20.0)] {
        assert_within(puppet.position(bone), flat.position(bone) + Vec3::Z * rise, 0.01);
    }
    put(&mut puppet, DVec3::ZERO, [level(20.0), level(-20.0)]);
    let eased = 20.0 - 10.0 / std::f32::consts::E;
    assert_within(puppet.step(0.08).position("foot_l"), flat.position("foot_l") + Vec3::Z * eased, 0.01);
}

#[test]
fn a_capsule_that_steps_up_leaves_its_feet_where_they_were() {
    let mut puppet = standing("");
    put(&mut puppet, DVec3::ZERO, [level(0.0); 2]);
    let before = puppet.step(0.1).position("foot_l");
    put(&mut puppet, DVec3::Z * 25.0, [level(0.0); 2]);
    assert_within(puppet.step(0.01).position("foot_l"), before - Vec3::Z * 25.0, 0.01);
}

#[test]
fn a_planted_foot_stays_in_the_world_until_it_is_dragged_freed_or_teleported() {
    let mut puppet = standing(", contacts = ['down', 'down'], lock = 'planted > 0', max_slide = 12");
    put(&mut puppet, DVec3::ZERO, [None; 2]);
    let home = puppet.step(0.1).position("ball_l");
    for (moved, slid) in [(5.0, -5.0), (10.0, -10.0), (30.0, -12.0)] {
        put(&mut puppet, DVec3::Y * moved, [None; 2]);
        puppet.step(0.1);
        (0..2).for_each(|_| assert_within(puppet.position("ball_l"), home + Vec3::Y * slid, 0.01));
    }
    puppet.set("planted", 0.0).step(0.08);
    assert_within(puppet.position("ball_l"), home - Vec3::Y * 12.0 / std::f32::consts::E, 0.01);
    puppet.character.teleport();
    assert_within(puppet.step(0.01).position("ball_l"), home, 0.01);
}

#[test]
fn the_ground_never_enters_the_state() {
    let [mut level_one, mut other] = [(); 2].map(|()| standing(", contacts = ['down', 'down']"));
    put(&mut other, DVec3::X, [level(9.0), None]);
    assert_ne!(level_one.step(0.1).locals(), other.step(0.1).locals());
    assert_eq!(level_one.character.state_bytes(), other.character.state_bytes());
}

#[test]
fn bad_ground_is_refused_or_does_no_harm() {
    let mut puppet = standing(", contacts = ['down', 'down']");
    let hit = |point, normal| Some(GroundHit { point, normal });
    assert_eq!(puppet.controls.set_ground(2, None), Err(ControlError::UnknownId("ground probe")));
    assert_eq!(puppet.controls.set_ground(0, hit(DVec3::NAN, DVec3::Z)).unwrap_err().code(), "InvalidValue");
    for scale in [1.0, 0.0, -1.0, 1e-30, f64::NAN, 1.0] {
        for (point, normal) in
            [(DVec3::splat(1e300), DVec3::ZERO), (DVec3::ZERO, -DVec3::Z), (DVec3::X, DVec3::splat(1e300))]
        {
            let mut owner = Owner::default();
            owner.placement.scale = DVec3::splat(scale);
            puppet.controls.set_owner(&owner);
            puppet.controls.set_ground(0, hit(point, normal)).unwrap();
            assert!(puppet.step(0.02).locals().iter().all(|it| it.is_finite()), "{scale}, {point}, {normal}");
        }
    }
}

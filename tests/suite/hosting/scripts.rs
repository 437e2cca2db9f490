//! Bone scripts, the owner's movement, and what carries over a reload.

use crate::puppet::{Puppet, assert_near, layer, turn};
use poseplan::glam::{DQuat, DVec3, Quat, Vec3};
use poseplan::host::{BoneWrite, Owner, OwnerValue, Placement, Space};
use poseplan::{BoneIndex, Character, ComponentPose, ControlError, LayerId, ParamValue, Play};

const SHOULDER: BoneIndex = BoneIndex(4);
const HAND: BoneIndex = BoneIndex(6);

fn scripted(keys: &str) -> Puppet {
    Puppet::new(&[
        layer("base", "clip = 'zero'", ""),
        format!("[[constraints]]\nname = 'game'\nscripted = 2\n{keys}\n"),
    ])
}

fn write(change: impl FnOnce(&mut BoneWrite)) -> BoneWrite {
    let mut write = BoneWrite::default();
    change(&mut write);
    write
}

#[test]
fn a_write_holds_until_it_is_replaced_or_cleared() {
    let mut puppet = scripted("weight = 0.5");
    let slide = |y| write(|write| write.translation = Some(Vec3::new(10.0, y, 0.0)));
    puppet.controls.write_bone(HAND, slide(8.0), 0.5).unwrap();
    assert_near(puppet.step(0.1).step(0.1).y("hand"), 2.0);
    puppet.controls.write_bone(HAND, slide(40.0), 1.0).unwrap();
    assert_near(puppet.step(0.1).y("hand"), 20.0);
    assert_eq!(puppet.character.explain().makers(HAND), "base 1.00, then game 0.50");
    puppet.controls.clear_bone(HAND);
    assert_near(puppet.step(0.1).y("hand"), 0.0);
    assert!(puppet.character.explain().to_string().contains("no bone script has weight"));
}

#[test]
fn scripts_run_in_the_order_in_which_they_were_first_set() {
    let (mut puppet, target) = (scripted(""), Vec3::new(10.0, 10.0, 125.0));
    puppet.controls.reach(HAND, target, Some(Vec3::Z * 200.0), 1.0).unwrap();
    let upright = write(|write| (write.space, write.rotation) = (Space::Component, Some(turn(30.0))));
    puppet.controls.write_bone(HAND, upright, 1.0).unwrap();
    assert_near(puppet.step(0.1).position("hand"), target);
    assert_near(puppet.component("hand").rotation, turn(30.0));
}

#[test]
fn an_uneven_scripted_scale_reaches_the_matrices() {
    let mut puppet = scripted("");
    puppet
        .controls
        .write_bone(SHOULDER, write(|write| write.scale = Some(Vec3::new(1.0, 3.0, 1.0))), 1.0)
        .unwrap();
    let mut pose = ComponentPose::default();
    puppet.step(0.1);
    puppet.character.evaluate(&mut puppet.workspace).write_component(&mut pose);
    assert_near(pose.matrices()[SHOULDER.get()].y_axis.y, 3.0);
}

#[test]
fn bad_scripts_are_refused_with_their_cause() {
    let (mut puppet, plain) = (scripted(""), BoneWrite::default());
    let code = |result: Result<(), ControlError>| result.unwrap_err().code();
    assert_eq!(code(puppet.controls.write_bone(BoneIndex(7), plain, 1.0)), "UnknownId");
    assert_eq!(code(puppet.controls.reach(BoneIndex(1), Vec3::ZERO, None, 1.0)), "ChainTooShort");
    assert_eq!(code(puppet.controls.reach(HAND, Vec3::NAN, None, 1.0)), "InvalidValue");
    assert_eq!(code(puppet.controls.write_bone(HAND, plain, f32::NAN)), "InvalidValue");
    let zero = write(|write| write.rotation = Some(Quat::IDENTITY * 0.0));
    assert_eq!(code(puppet.controls.write_bone(HAND, zero, 1.0)), "InvalidValue");
    let results =
        [HAND, SHOULDER, HAND, BoneIndex(0)].map(|bone| puppet.controls.write_bone(bone, plain, 1.0));
    assert_eq!(results, [Ok(()), Ok(()), Ok(()), Err(ControlError::ScriptsFull(2))]);
    let refusal = Puppet::new(&[]).controls.write_bone(HAND, plain, 1.0).unwrap_err();
    assert!(refusal.to_string().contains("scripted"), "{refusal}");
}

/// Ten thousand kilometres out, a quarter turn round, and twice the size.
fn far_away() -> Placement {
    let rotation = DQuat::from_rotation_z(90f64.to_radians());
    Placement { translation: DVec3::splat(1e9), rotation, scale: DVec3::splat(2.0) }
}

#[test]
fn a_world_position_keeps_its_precision_far_from_the_origin() {
    let found = far_away().position_of(DVec3::splat(1e9) + DVec3::new(0.02, 30.5, 4.0));
    assert_near(found, Vec3::new(15.25, -0.01, 2.0));
    assert_near(far_away().rotation_of(DQuat::IDENTITY), turn(-90.0));
    assert_near(far_away().turn_of(DQuat::from_rotation_y(0.5)), Quat::from_rotation_x(0.5));
}

#[test]
fn bound_parameters_follow_the_owner() {
    let mut owner = Owner::default();
    (owner.placement, owner.velocity, owner.is_falling) = (far_away(), DVec3::new(3.0, 4.0, -12.0), true);
    let ParamValue::Vector(velocity) = OwnerValue::Velocity.of(&owner) else { panic!("not a vector") };
    assert_near(velocity, Vec3::new(4.0, -3.0, -12.0));
    let numbers: Vec<ParamValue> =
        OwnerValue::NAMED[2..8].iter().map(|(_, value)| value.of(&owner)).collect();
    assert_eq!(numbers, [13.0, 5.0, -12.0, 0.0, 1.0, 0.0].map(ParamValue::Float));

    let bind = "[bind]\noff = 'falling'\n".to_owned();
    let mut puppet = Puppet::new(&[bind, layer("air", "clip = 'ten'", "weight = 'off'")]);
    puppet.controls.set_owner(&owner);
    assert_near(puppet.step(0.1).y("hand"), 10.0);
}

#[test]
fn a_reload_keeps_what_the_game_set_and_takes_new_defaults() {
    let plan = |params: &str| {
        let text = format!(
            "skeleton = 'puppet'\n[params]\n{params}\n[clips]\nten = {{ file = 'puppet', name = 'ten' }}\n{}{}{}",
            layer("tracks", "tracks = 1", ""),
            layer("base", "clip = 'ten'", "weight = 'a + b'"),
            "[[constraints]]\nname = 'game'\nscripted = 1",
        );
        crate::puppet::try_compile(&text).unwrap().plan
    };
    let mut puppet = Puppet::of(&plan("a = 0.0\nb = 0.0\nc = 0.0"));
    puppet.set("a", 0.25).set("c", 1.0);
    puppet.controls.write_bone(HAND, write(|write| write.rotation = Some(turn(30.0))), 1.0).unwrap();
    let old_track = puppet.play("ten", |_| {});

    puppet.plan = plan("c = [0.0, 0.0, 0.0]\nb = 0.5\na = 0.125");
    (puppet.controls, puppet.character) =
        (puppet.controls.carried_to(&puppet.plan), Character::new(&puppet.plan));
    assert_near(puppet.step(0.1).y("leg"), 7.5);
    assert_near(puppet.local("hand").rotation, turn(30.0));
    assert_ne!(puppet.controls.play(LayerId(0), Play::new(poseplan::ClipId(0))), Ok(old_track));
}

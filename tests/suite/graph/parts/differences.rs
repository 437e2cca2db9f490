//! Dynamic additives.

use super::biped::biped;
use crate::puppet::{Puppet, assert_near, declare, layer, turn};
use poseplan::glam::{Quat, Vec3};

fn over(base: &str, difference: &str, keys: &str, more: &[String]) -> Puppet {
    let additive =
        layer("b", &format!("difference = {{ {difference} }}"), &format!("stage = 'additive';{keys}"));
    Puppet::new(&[more.concat(), layer("a", &format!("clip = '{base}'"), ""), additive])
}

#[test]
fn it_follows_both_poses_over_time() {
    let mut puppet = over(
        "twenty",
        "of = 'ramp', base = { clip = 'ramp', rate = 0.5 }",
        "weight = 0.5; mask = 'upper'",
        &[],
    );
    for (length, time) in [(0.2, 0.2), (0.0, 0.2), (0.6, 0.8)] {
        assert_near(puppet.step(length).y("hand"), 20.0 + 0.5 * 5.0 * time);
        assert_near(puppet.y("leg"), 20.0);
    }
}

#[test]
fn adding_it_to_its_base_gives_the_pose_in_both_spaces() {
    for space in ["local", "mesh"] {
        let add = format!(
            "add = {{ source = {{ difference = {{ of = 'run', base = 'walk', space = '{space}' }} }} }}"
        );
        let found = biped(&[layer("a", &format!("clip = 'walk', {add}"), "")]).step(0.3).locals();
        for (found, expected) in found.iter().zip(biped(&[layer("a", "clip = 'run'", "")]).step(0.3).locals())
        {
            assert_near(found.translation, expected.translation);
            assert_near(found.rotation, expected.rotation);
            assert_near(found.scale, expected.scale);
        }
    }
}

#[test]
fn a_mesh_difference_turns_about_the_components_axes() {
    let (clips, lean) =
        ([declare("lean", ""), declare("twist", "")], Quat::from_rotation_x(90f32.to_radians()));
    for (space, expected) in [("local", lean * turn(90.0)), ("mesh", turn(90.0) * lean)] {
        let difference = format!("of = 'twist', base = 'zero', space = '{space}'");
        assert_near(over("lean", &difference, "mask = 'upper'", &clips).component("hand").rotation, expected);
    }
}

#[test]
fn additive_scale_multiplies_and_a_base_of_zero_changes_nothing() {
    let clips = [declare("double", ""), declare("grow", ""), declare("appear", "")];
    let mut grown = over("double", "of = { clip = 'grow', time = 1 }, base = 'zero'", "", &clips);
    assert_near(grown.local("shoulder").scale, Vec3::splat(3.0));
    let mut from_nothing = over(
        "double",
        "of = 'grow', base = { clip = 'appear', time = 0 }",
        "",
        &[clips.concat().replace("name = 'appear'", "name = 'appear'\ntolerance = 0")],
    );
    assert_near(from_nothing.local("shoulder").scale, Vec3::splat(2.0));
}

#[test]
fn curves_subtract_and_only_the_pose_is_heard() {
    let clip = |name, curves| {
        declare(name, &format!("curves = {{ {curves} }}\nevents = [{{ name = '{name}', time = 0.1 }}]"))
    };
    let clips = [
        clip("lean", "a = [[0, 1]]"),
        clip("twist", "a = [[0, 5]], b = [[0, 4]]"),
        clip("grow", "a = [[0, 2]], c = [[0, 6]]"),
    ];
    let mut puppet = over("lean", "of = 'twist', base = 'grow'", "weight = 0.5", &clips);
    assert_eq!(["a", "b", "c"].map(|name| puppet.curve(name)), [2.5, 2.0, -3.0]);
    assert_eq!(puppet.step(0.2).events(), ["lean", "twist"]);
}

#[test]
fn a_bone_that_one_pose_lacks_is_left_alone() {
    let upper = "{ plan = { layers = [{ name = 'a', source = 'twenty', mask = 'upper' }] } }";
    let mut puppet = over("zero", &format!("of = {upper}, base = 'ten'"), "", &[]);
    assert_near(puppet.y("hand"), 10.0);
    assert_near(puppet.y("leg"), 0.0);
}

#[test]
fn it_blends_with_an_additive_clip() {
    let source = "blend = { from = 'plus_ten', to = { difference = { of = 'zero', base = 'twenty' } }, weight = 'on' }";
    let mut puppet =
        Puppet::new(&[layer("a", "clip = 'zero'", ""), layer("b", source, "stage = 'additive'")]);
    for share in [0.0, 0.25, 1.0] {
        assert_near(puppet.set("on", share).step(0.1).y("hand"), 10.0 - 30.0 * share);
    }
}

//! Traits whose tasks read other bones, other poses or earlier poses.

use super::thresholds::{NO_HAND, assert_ys};
use crate::puppet::{Puppet, assert_near, layer, skeleton_of, slide};
use crate::support::{compile_with, document};
use poseplan::glam::Vec3;

fn inertial(more: &str) -> Puppet {
    let transition = "transition = { seconds = 0.4, kind = 'inertial' }";
    let select =
        format!("select = {{ by = 'off > 0', cases = {{ false = 'zero', true = 'ten' }}, {transition} }}");
    Puppet::new(&[layer("base", &format!("{select}{more}"), ""), NO_HAND.into()])
}

#[test]
fn lod_change_during_an_inertialized_blend() {
    let (mut near, mut changing) = (inertial(""), inertial(""));
    for frame in -3..25 {
        let is_dropped = (5..10).contains(&frame);
        changing.workspace.set_lod(is_dropped.into());
        let [expected, found] =
            [&mut near, &mut changing].map(|it| it.set("off", f32::from(frame >= 0)).step(0.02).locals());
        assert_eq!(found[..6], expected[..6], "frame {frame}");
        assert_near(found[6].translation.y, if is_dropped { 0.0 } else { expected[6].translation.y });
        assert!(frame != 10 || (1.0..9.0).contains(&found[6].translation.y), "it returns in mid-blend");
    }
}

#[test]
fn a_transition_that_was_past_its_threshold_does_not_return_to_an_old_pose() {
    let mut puppet = inertial(", max_lod = 0");
    assert_near(puppet.step(0.02).y("leg"), 0.0);
    puppet.workspace.set_lod(1);
    assert_near(puppet.set("off", 1.0).step(0.02).y("leg"), 10.0);
    puppet.workspace.set_lod(0);
    assert_near(puppet.step(0.02).y("leg"), 10.0);
}

#[test]
fn a_difference_past_its_threshold_adds_nothing() {
    let difference = "difference = { of = 'twenty', base = 'ten' }, max_lod = 1";
    let mixed = format!("blend = {{ from = {{ {difference} }}, to = 'plus_ten', weight = 0.25 }}");
    for (source, expected) in [(difference, [20.0, 20.0, 10.0]), (&mixed, [20.0, 20.0, 12.5])] {
        let layers = [layer("base", "clip = 'ten'", ""), layer("more", source, "stage = 'additive'")];
        assert_ys(Puppet::new(&layers).step(0.1), "leg", expected);
    }
}

#[test]
fn a_sub_plans_constraint_has_its_own_threshold() {
    let write = "write_bone = { bone = 'leg', mode = 'add', translation = [0.0, 1.0, 0.0] }";
    let constraints = format!("[{{ name = 'near', max_lod = 0, {write} }}, {{ name = 'always', {write} }}]");
    let plan =
        format!("plan = {{ layers = [{{ name = 'in', source = 'ten' }}], constraints = {constraints} }}");
    assert_ys(Puppet::new(&[layer("base", &plan, "")]).step(0.1), "leg", [12.0, 11.0, 11.0]);
}

#[test]
fn a_mirror_reads_a_dropped_partner_at_rest() {
    let skeleton = skeleton_of(&[
        ("root", None, Vec3::ZERO),
        ("hand_l", Some(0), Vec3::X * 10.0),
        ("hand_r", Some(0), Vec3::X * -10.0),
    ]);
    let file = document(skeleton.clone(), vec![slide(&skeleton, "ten", &[10.0])]);
    let text = format!(
        "skeleton = 'pair'\nclips.ten.file = 'pair'\n[mirrors.sides]\naxis = 'x'\n{}[[lods]]\ndrop = ['hand_r']",
        layer("base", "clip = 'ten', mirror = 'sides'", "")
    );
    let plan = compile_with(&text, [("pair", file)]).unwrap_or_else(|why| panic!("{why}")).plan;
    assert_ys(Puppet::of(&plan).step(0.1), "hand_l", [10.0, 0.0, 0.0]);
}

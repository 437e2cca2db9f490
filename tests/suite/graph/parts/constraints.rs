//! Constraints as traits on one node.

use super::files::ALONE;
use crate::puppet::{PREAMBLE, Puppet, assert_near, layer, turn};
use poseplan::Target;
use poseplan::glam::Vec3;
use poseplan_compiler::Code;

const REACH: &str = "two_bone_ik = { tip = 'hand', target = [0, 12, 120], pole = 'pole', weight = 'on' }";

#[test]
fn a_write_changes_only_its_own_side_of_a_blend() {
    let written = "{ clip = 'ten', write_bone = { bone = 'hand', mode = 'add', translation = 'grip' } }";
    let mut puppet = Puppet::new(&[layer(
        "a",
        &format!("blend = {{ from = 'zero', to = {written}, weight = 'on' }}"),
        "",
    )]);
    puppet.set("grip", Vec3::Y * 30.0);
    for share in [0.0, 0.25, 1.0] {
        assert_near(puppet.set("on", share).step(0.1).y("hand"), 40.0 * share);
        assert_near(puppet.y("elbow"), 10.0 * share);
    }
}

#[test]
fn ik_reaches_and_at_weight_0_is_gone() {
    let mut puppet = Puppet::new(&[layer("a", &format!("clip = 'zero', {REACH}"), "")]);
    assert_near(puppet.position("hand"), Vec3::new(0.0, 12.0, 120.0));
    assert_near(puppet.position("elbow"), Vec3::new(0.0, 6.0, 128.0));
    assert_eq!(puppet.set("on", 0.0).step(0.0).tasks(), ["sample", "blend"]);
}

#[test]
fn traits_apply_in_the_order_written() {
    let write = "write_bone = { bone = 'shoulder', rotation = [0, 0, 0, 1] }";
    let mut ik_last = Puppet::new(&[layer("a", &format!("clip = 'zero', {write}, {REACH}"), "")]);
    let mut write_last = Puppet::new(&[layer("a", &format!("clip = 'zero', {REACH}, {write}"), "")]);
    assert_near(ik_last.position("hand"), Vec3::new(0.0, 12.0, 120.0));
    assert_near(write_last.position("elbow"), Vec3::new(10.0, 0.0, 120.0));
}

#[test]
fn a_component_write_under_a_mask_sees_its_own_nodes_ancestors() {
    let write = "write_bone = { bone = 'spine', space = 'component', translation = [0, 0, 110], rotation = { axis = [0, 0, 1], degrees = 90 }, scale = 2 }";
    let over = layer("b", &format!("clip = 'ten', {write}"), "priority = 1; mask = 'upper'");
    let spine = Puppet::new(&[layer("a", "clip = 'zero'", ""), over]).local("spine");
    assert_near(spine.translation, Vec3::new(0.0, -20.0, 10.0));
    assert_near(spine.rotation, turn(90.0));
    assert_near(spine.scale, Vec3::splat(2.0));
}

#[test]
fn a_server_keeps_the_tip_that_turns_its_bones() {
    let text = format!(
        "{PREAMBLE}[targets.server]\nbones = ['elbow']\n{}",
        layer("a", &format!("clip = 'zero', {REACH}"), "")
    );
    let mut server = Puppet::of(&ALONE.cook(&text, Target::Server).unwrap().plan);
    assert_near(server.position("elbow"), Vec3::new(0.0, 6.0, 128.0));
}

#[test]
fn mistakes_are_refused_at_their_lines() {
    for (stage, source, code) in [
        ("override", "clip = 'ten', two_bone_ik = { tip = 'pelvis', target = 'grip' }", Code::InvalidChain),
        ("override", "clip = 'ten', two_bone_ik = { tip = 'hand', target = 'on' }", Code::TypeMismatch),
        ("override", "clip = 'ten', write_bone = { bone = 'hand' }", Code::MissingKey),
        ("override", "clip = 'ten', write_bone = { bone = 'paw', scale = 2 }", Code::UnknownBone),
        ("override", "write_bone = { bone = 'hand', scale = 2 }", Code::NothingBeneath),
        ("additive", "clip = 'plus_ten', write_bone = { bone = 'hand', scale = 2 }", Code::AdditiveMismatch),
        ("override", "difference = { of = 'ten', base = 'zero' }", Code::AdditiveMismatch),
        ("additive", "difference = { of = 'plus_ten', base = 'zero' }", Code::AdditiveMismatch),
        ("additive", "difference = { of = 'ten' }", Code::MissingKey),
        ("additive", "difference = { of = 'ten', base = 'zero', space = 'world' }", Code::InvalidValue),
        ("additive", "snapshot = 'ragdoll'", Code::AdditiveMismatch),
        ("override", "snapshot = ''", Code::InvalidValue),
    ] {
        ALONE.refuses(
            &format!("{PREAMBLE}[[layers]]\nname = 'a'\nstage = '{stage}'\nsource = {{ {source} }} # here"),
            code,
        );
    }
}

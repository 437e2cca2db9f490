//! Clips shared between plans, and the stock plan.

use super::*;
use crate::puppet::{assert_near, layer, skeleton_of, try_compile, turn};
use poseplan::host::{HostClip, Library, upper_body};
use poseplan::{Play, Skeleton};
use std::sync::Arc;

/// Its last clip plays. Each list of clips has another best bone order.
fn artifact(clips: &[&str]) -> Vec<u8> {
    let entries: String =
        clips.iter().map(|name| format!("{name} = {{ file = 'puppet', name = '{name}' }}\n")).collect();
    let layer = layer("base", &format!("clip = '{}'", clips.last().unwrap()), "");
    try_compile(&format!("skeleton = 'puppet'\n[masks]\nm = {{ leg = 1.0 }}\n[clips]\n{entries}{layer}"))
        .unwrap()
        .artifact
}

#[test]
fn a_clip_that_two_plans_name_is_held_once_and_freed_with_the_last() {
    let library = Library::default();
    let first = library.load(&artifact(&["ramp", "turn"])).unwrap();
    let alone = library.clip_bytes();
    let second = library.load(&artifact(&["twist", "turn", "ramp"])).unwrap();
    assert_eq!(alone, first.cost().clip_bytes);
    assert_eq!(library.clip_bytes(), alone + second.clips()[0].bytes());
    assert_near(Puppet::of(&first).step(0.0).step(1.0).local("root").rotation, turn(90.0));
    drop(first);
    assert_near(Puppet::of(&second).step(0.0).step(0.5).y("hand"), 5.0);
    assert_eq!(library.clip_bytes(), second.cost().clip_bytes);
    drop(second);
    assert_eq!(library.clip_bytes(), 0);
}

#[test]
fn the_stock_plan_plays_a_host_clip_on_the_upper_body_over_its_input() {
    let library = Library::default();
    let plan = library.stock_plan(&skeleton()).unwrap();
    assert!(Arc::ptr_eq(&plan, &library.stock_plan(&skeleton()).unwrap()));
    let (mut puppet, clip) = (Puppet::of(&plan), HostClip::new("wave", 0, 1.0, false, None, vec![]).unwrap());
    puppet.controls.play_hosted(plan.layer("upper_body").unwrap(), Play::new(&clip)).unwrap();
    let pose = puppet.step(0.1).hosted(&slid(3.0), &slid(30.0));
    assert_eq!(["pelvis", "leg", "spine", "hand"].map(|bone| pose.y(bone)), [3.0, 3.0, 30.0, 30.0]);
    assert_eq!(
        (plan.slot_names(), puppet.diagnostics()),
        (&["UpperBody", "DefaultSlot"].map(String::from)[..], vec![])
    );
}

fn upper_body_name(skeleton: &Skeleton) -> Option<&str> {
    upper_body(skeleton).map(|bone| skeleton.bone(bone).name.as_str())
}

#[test]
fn the_upper_body_starts_above_the_legs_whatever_the_names() {
    let rig = |[hips, left, right, back, top, prop]: [&'static str; 6]| {
        skeleton_of(&[
            ("root", None, Vec3::ZERO),
            (prop, Some(0), Vec3::X),
            (hips, Some(0), Vec3::Z * 100.0),
            (left, Some(2), Vec3::Z * -50.0),
            (right, Some(2), Vec3::Z * -50.0),
            (back, Some(2), Vec3::Z * 10.0),
            (top, Some(5), Vec3::Z * 50.0),
        ])
    };
    for names in [
        ["pelvis", "thigh_l", "thigh_r", "spine_01", "head", "backpack"],
        // Rigify hangs the legs from a bone called `spine`.
        ["DEF-spine", "DEF-thigh.L", "DEF-thigh.R", "DEF-spine.001", "DEF-head", "prop"],
        ["a", "b", "c", "d", "e", "f"],
    ] {
        assert_eq!(upper_body_name(&rig(names)), Some(names[3]));
    }
    assert_eq!(upper_body_name(&skeleton_of(&[("a", None, Vec3::ZERO), ("b", Some(0), Vec3::Z)])), None);
}

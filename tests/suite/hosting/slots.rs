//! Slots and the input pose.

use super::*;
use crate::puppet::{assert_near, declare, layer, turn};
use poseplan::host::{AdditiveSpace, PoseSource};
use poseplan::{ClipId, Diagnostic, LayerId};

const ENGINE: SlotSource = SlotSource::Hosted(None);

fn slot_over_ten(keys: &str) -> Puppet {
    Puppet::new(&[
        layer("base", "clip = 'ten'", ""),
        layer("slot", "slot = 'Arms', max = 2", &format!("priority = 5; {keys}")),
    ])
}

#[test]
fn an_idle_slot_hides_nothing_and_would_show_in_full() {
    let mut puppet = slot_over_ten("");
    assert_near(puppet.step_with(0.1, &[]).y("hand"), 10.0);
    assert_eq!(puppet.character.slot_weight(SlotId(0)), 1.0);
    assert_eq!(puppet.plan.slot("ARMS"), Some(SlotId(0)));
    assert!(puppet.character.explain().to_string().contains("no montage is playing in its slot"));
}

#[test]
fn a_slot_covers_by_its_montages_weight_under_the_layers_mask() {
    let mut puppet = slot_over_ten("mask = 'upper'");
    let ramp = puppet.cooked("ramp");
    puppet.step_with(0.1, &[in_slot(ramp, 0.2, 0.25)]);
    assert_near(puppet.y("hand"), 0.25 * 2.0 + 0.75 * 10.0);
    assert_near(puppet.y("leg"), 10.0);
    assert_eq!(puppet.character.requests().len(), 0);
}

#[test]
fn a_clip_that_the_plan_lacks_is_requested_and_blended_with_one_that_it_has() {
    let mut puppet = slot_over_ten("");
    let twenty = puppet.cooked("twenty");
    puppet.step_with(0.1, &[in_slot(twenty, 0.0, 0.3), in_slot(ENGINE, 0.75, 0.5)]);
    let requests: Vec<_> = puppet.character.requests().map(|it| (it.source, it.phase)).collect();
    assert_eq!(requests, [(PoseSource::Slot(1), 0.75)]);
    assert_near(puppet.hosted(&[], &slid(100.0)).y("hand"), 0.3 * 20.0 + 0.5 * 100.0 + 0.2 * 10.0);
    assert!(puppet.character.explain().to_string().contains("at 75.0% (sampled by the host)"));
}

#[test]
fn montages_that_claim_too_much_share_the_slot() {
    let mut puppet = slot_over_ten("");
    puppet.step_with(0.1, &[in_slot(ENGINE, 0.0, 1.0), in_slot(ENGINE, 0.0, 1.0)]);
    assert_near(puppet.hosted(&[], &[slid(100.0), slid(200.0)].concat()).y("hand"), 150.0);
}

#[test]
fn a_pose_that_the_host_does_not_give_is_the_reference() {
    let mut puppet = slot_over_ten("");
    puppet.step_with(
        0.1,
        &[in_slot(ENGINE, 0.0, 0.5), in_slot(SlotSource::Hosted(Some(AdditiveSpace::Local)), 0.0, 1.0)],
    );
    assert_near(puppet.hosted(&[], &[]).y("hand"), 5.0);
    assert_near(puppet.local("hand").scale, Vec3::ONE);
}

#[test]
fn an_engine_additive_takes_no_budget_and_its_zero_scale_changes_nothing() {
    let mut puppet = slot_over_ten("");
    puppet.step_with(0.1, &[in_slot(SlotSource::Hosted(Some(AdditiveSpace::Local)), 0.0, 0.5)]);
    let mut deltas = vec![NO_CHANGE; 7];
    deltas[6] = [turn(90.0).to_array(), [0.0, 4.0, 0.0, 0.0], [1.0, 1.0, 1.0, 0.0]];
    let pose = puppet.hosted(&[], &deltas);
    assert_near(pose.y("hand"), 12.0);
    assert_near(pose.local("hand").rotation, turn(45.0));
    assert_near(pose.local("hand").scale, Vec3::splat(1.5));
    assert_near(pose.local("elbow").scale, Vec3::ONE);
    assert!(!puppet.character.explain().to_string().contains("AdditiveMismatch"));
}

#[test]
fn an_engine_additive_in_mesh_space_turns_about_the_components_axis() {
    let mut puppet = Puppet::new(&[
        declare("lean", ""),
        layer("base", "clip = 'lean'", ""),
        layer("slot", "slot = 'Aim'", ""),
    ]);
    puppet.step_with(0.1, &[in_slot(SlotSource::Hosted(Some(AdditiveSpace::Mesh)), 0.0, 1.0)]);
    let mut deltas = vec![NO_CHANGE; 7];
    deltas[4][0] = turn(90.0).to_array();
    let (pose, leaning) = (puppet.hosted(&[], &deltas), Quat::from_rotation_x(90f32.to_radians()));
    assert_near(pose.component("shoulder").rotation, turn(90.0) * leaning);
    assert_near(pose.component("elbow").rotation, leaning);
}

#[test]
fn a_slots_weight_is_what_higher_layers_leave_it() {
    let above = |keys: &str| {
        let mut puppet = Puppet::new(&[
            layer("slot", "slot = 'Arms'", "mask = 'upper'; weight = 0.8"),
            layer("top", "clip = 'ten'", &format!("priority = 1; {keys}")),
        ]);
        puppet.step_with(0.1, &[]).character.slot_weight(SlotId(0))
    };
    assert_near(above("weight = 0.7"), 0.3);
    assert_near(above("mask = 'lower'"), 0.8);
    assert_eq!(above("mask = 'upper'"), 0.0);
}

#[test]
fn a_slot_gives_no_events_and_no_root_motion_of_its_own() {
    let mut puppet = slot_over_ten("");
    let walk = puppet.cooked("walk");
    for phase in [0.0, 0.5, 0.9] {
        puppet.step_with(0.5, &[in_slot(walk, phase, 1.0)]);
        assert_eq!((puppet.events(), puppet.character.root_motion()), (vec![], Transform::IDENTITY));
        assert_near(puppet.position("root"), Vec3::ZERO);
    }
}

#[test]
fn a_full_slot_plays_its_strongest_and_says_so_once() {
    let mut puppet = slot_over_ten("");
    let clips = [("twenty", 0.5), ("ten", 0.1), ("zero", 0.25)]
        .map(|(clip, weight)| in_slot(puppet.cooked(clip), 0.0, weight));
    assert_eq!(puppet.step_with(0.1, &clips).diagnostics(), [Diagnostic::SlotFull(LayerId(1))]);
    assert_near(puppet.y("hand"), 0.5 * 20.0 + 0.25 * 10.0);
    assert_eq!(puppet.step_with(0.1, &clips).diagnostics(), []);
}

#[test]
fn bad_slot_clips_are_ignored_and_reported() {
    let unknown = SlotSource::Clip(ClipId(99));
    for bad in
        [in_slot(unknown, 0.0, 1.0), in_slot(ENGINE, f64::NAN, 1.0), in_slot(ENGINE, 0.0, f32::INFINITY)]
    {
        let mut puppet = slot_over_ten("");
        assert_eq!(puppet.step_with(0.1, &[bad]).diagnostics(), [Diagnostic::InvalidSlotClip(LayerId(1))]);
        assert_near(puppet.y("hand"), 10.0);
    }
}

#[test]
fn the_gap_never_asks_for_a_montage_that_has_ended() {
    let mut puppet = Puppet::new(&[layer("slot", "slot = 'Arms'", "")]);
    puppet.step_with(0.1, &[in_slot(ENGINE, 0.5, 1.0)]).step_with(0.01, &[]);
    assert_eq!(puppet.character.requests().len(), 0);
    assert_near(puppet.hosted(&[], &slid(100.0)).y("hand"), 0.0);
}

#[test]
fn the_input_pose_is_a_layer_like_any_other() {
    let mut puppet = Puppet::new(&[
        layer("graph", "input = true", ""),
        layer("top", "clip = 'ten'", "priority = 1; weight = 0.5; mask = 'upper'"),
    ]);
    // Before any update, too.
    let pose = puppet.hosted(&slid(30.0), &[]);
    assert_near(pose.y("hand"), 20.0);
    assert_near(pose.y("leg"), 30.0);
    assert_eq!((puppet.step(0.1).character.input_weight(), puppet.diagnostics()), (1.0, vec![]));
    assert_near(puppet.hosted(&[], &[]).y("hand"), 5.0);
}

#[test]
fn curves_are_budgeted_among_the_hosts_poses_that_have_them() {
    let mut puppet = Puppet::with_top(
        "curves = ['a', 'b', 'c', 'd']",
        &[
            declare("turn", "curves = { a = [[0.0, 8.0]] }"),
            layer("graph", "input = true", ""),
            layer("middle", "clip = 'turn'", "priority = 1; weight = 0.25"),
            layer("slot", "slot = 'Arms'", "priority = 2"),
        ],
    );
    puppet.step_with(0.1, &[in_slot(ENGINE, 0.0, 0.5)]);
    let given = [[Some(4.0), Some(4.0), None, None], [Some(2.0), None, Some(2.0), None]];
    let (mesh, curve) =
        (Mesh::new(&puppet.plan, &mesh_bones()).unwrap(), |pose: usize, curve: usize| given[pose][curve]);
    let poses = HostPoses { curve: &curve, ..HostPoses::default() };
    let pose = puppet.character.evaluate_on(&mesh, &poses, &mut puppet.workspace).unwrap();
    assert_eq!(pose.curves(), [0.5 * 2.0 + 0.25 * 8.0 + 0.25 * 4.0, 4.0, 1.0, 0.0]);
    assert_eq!(pose.curves_are_set(), [true, true, true, false]);
}

#[test]
fn a_curve_that_the_plan_lacks_is_not_hidden_by_a_pose_that_lacks_it_too() {
    let mut puppet = Puppet::new(&[
        layer("graph", "input = true", ""),
        layer("body", "slot = 'Arms'", "priority = 1"),
        layer("arms", "slot = 'Hands'", "priority = 2; mask = 'upper'"),
    ]);
    puppet.step_with(0.1, &[in_slot(ENGINE, 0.0, 0.75), SlotClip::new(SlotId(1), ENGINE, 0.0, 1.0)]);
    let sources: Vec<_> = puppet.character.requests().map(|request| request.source).collect();
    assert_eq!(sources, [PoseSource::Slot(1), PoseSource::Slot(0)]);
    let mut mixed =
        |values: [Option<f32>; 3]| puppet.character.other_curve(|pose| values[pose], &mut puppet.workspace);
    assert_eq!(mixed([Some(4.0), None, Some(8.0)]), Some(7.0));
    assert_eq!(mixed([Some(4.0), Some(1.0), Some(8.0)]), Some(1.0));
    assert_eq!(mixed([None; 3]), None);
}

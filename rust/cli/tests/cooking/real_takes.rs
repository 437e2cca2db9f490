//! Straightened takes and made curves on real data, against what the source's own bones do.

use crate::support::*;
use poseplan::glam::Vec3;
use poseplan::{Ticks, Transform};
use poseplan_compiler::{Compiled, SourceDocument, compile};
use poseplan_import::{Folder, import_file};
use poseplan_test_data::data_dir;

const STRAIGHT: &str = "root_motion = { from = 'Hips', straight = true }";
const FEET: &str = "contacts = { left = 'LeftFoot', right = 'RightFoot' }";

fn cooked(file: &str, keys: &str) -> Option<(Compiled, SourceDocument)> {
    let data = data_dir()?;
    let text =
        format!("skeleton = '{file}'\n{RUN_LAYER}\n[clips.run]\nfile = '{file}'\ntolerance = 0\n{keys}");
    let cooked = compile("plan", &text, &Folder(data.clone())).unwrap_or_else(|it| panic!("{it}"));
    Some((cooked, import_file(&data.join(file)).unwrap()))
}

fn accad(take: &str, keys: &str) -> Option<(Compiled, SourceDocument)> {
    cooked(&format!("accad/Male1_{take}.bvh"), keys)
}

fn place(take: &SourceDocument, bone: &str, seconds: f64) -> Vec3 {
    let pose = take.clips[0].component_pose(&take.skeleton, Ticks::from_seconds(seconds));
    pose[take.skeleton.find(bone).unwrap().get()].translation
}

fn whole_motion(cooked: &Compiled) -> Transform {
    let clip = &cooked.plan.clips()[0];
    clip.root_motion(Ticks::ZERO, clip.duration())
}

/// The mean of the line from the right shoulder to the left, which is +X for a body that faces +Y.
fn left(frames: &[Frame]) -> Vec3 {
    let lines = frames.iter().map(|frame| frame.positions["LeftArm"] - frame.positions["RightArm"]);
    lines.sum::<Vec3>().normalize()
}

#[test]
fn a_straight_take_faces_forward_over_the_origin_and_travels_along_an_axis() {
    for (take, [from, to], way) in [
        ("A1_Stand", [0.0, 4.0], Vec3::ZERO),
        ("A7_Crouch", [0.0, 3.0], Vec3::ZERO),
        ("B3_Walk", [0.0, 4.0], Vec3::Y),
        ("C07_RunBack", [0.0, 2.0], -Vec3::Y),
        ("B22_SideStepLeft", [1.5, 4.0], Vec3::X),
        ("C25_QuickSideStepRight", [0.5, 2.5], -Vec3::X),
    ] {
        let Some((cooked, source)) = accad(take, &format!("range = [{from}, {to}]\n{STRAIGHT}")) else {
            return;
        };
        let travel = (place(&source, "Hips", to) - place(&source, "Hips", from)).truncate().length();
        let (motion, frames) = (whole_motion(&cooked), play(&cooked.plan, ""));
        assert!(
            motion.translation.distance(way * travel) < 0.01 && motion.rotation.is_near_identity(),
            "{take}: {motion:?}"
        );
        assert!(left(&frames).x > 0.96, "{take} has its left at {}", left(&frames));
        for hips in frames.iter().map(|frame| frame.positions["Hips"]) {
            assert!(hips.dot(way).abs() < 0.01 && hips.truncate().length() < 20.0, "{take}: {hips}");
        }
    }
}

#[test]
fn the_zero_lock_faces_forward_though_the_rest_pose_does_not() {
    for take in ["A1_Stand", "B3_Walk", "C03_Run"] {
        let keys = "root_motion = { from = 'Hips', yaw = true }\nroot_lock = 'zero'";
        let Some((cooked, _)) = accad(take, keys) else { return };
        let left = left(&play(&cooked.plan, "")[..80]);
        assert!(left.x > 0.96, "{take} has its left at {left}");
    }
}

#[test]
fn a_captured_stop_and_pivot_are_where_the_hips_stop_and_turn_back() {
    let keys = |zero| format!("{STRAIGHT}\nmake_curves = {{ distance = '{zero}', {FEET} }}");
    let Some((stop, source)) = accad("B2_WalkToStand", &keys("stop")) else { return };
    let distance = curve(&stop, "distance");
    for time in [1.0, 3.0, 5.0, 5.5] {
        let left = (place(&source, "Hips", 6.2) - place(&source, "Hips", time)).truncate().length();
        assert_near(at(&distance, time), -left, 2.0);
    }
    assert_eq!([6.3, 7.0, 7.5].map(|time| at(&distance, time)), [0.0; 3]);
    assert_eq!(["left_contact", "right_contact"].map(|name| at(&curve(&stop, name), 7.0)), [1.0; 2]);

    let (pivot, source) = accad("C10_RunBackStopRunForward", &keys("pivot")).unwrap();
    let gone = |time: &f64| place(&source, "Hips", *time).distance(place(&source, "Hips", 0.0));
    let turn =
        (0..140).map(|frame| f64::from(frame) / 30.0).max_by(|a, b| gone(a).total_cmp(&gone(b))).unwrap();
    let distance = curve(&pivot, "distance");
    assert_near(at(&distance, turn), 0.0, 1.0);
    assert_near(at(&distance, 0.0), -gone(&turn), 3.0);
    assert!(distance.values().is_sorted() && at(&distance, 4.5) > 300.0);
}

#[test]
fn a_captured_foot_is_planted_once_a_stride_and_only_while_it_is_still() {
    for (take, plants) in [("B3_Walk", 5), ("B6_WalkBackwards", 7), ("C03_Run", 3)] {
        let Some((cooked, source)) = accad(take, &format!("{STRAIGHT}\nmake_curves.{FEET}")) else { return };
        let (contact, length) = (curve(&cooked, "left_contact"), source.clips[0].duration.seconds());
        let runs = contact.values().split(|&value| value == 0.0).filter(|run| !run.is_empty());
        assert_eq!(runs.count(), plants, "{take}: {contact:?}");
        let speed =
            |bone, time: f64| place(&source, bone, time + 0.01).distance(place(&source, bone, time)) * 100.0;
        let body = whole_motion(&cooked).translation.length() / length as f32;
        for time in (0..(length * 30.0) as u32).map(|frame| f64::from(frame) / 30.0) {
            let slip = speed("LeftFoot", time).min(speed("LeftToeBase", time));
            assert!(at(&contact, time) < 1.0 || slip < 0.5 * body, "{take} slips at {time}: {slip}");
        }
    }
}

#[test]
fn the_feet_of_a_gait_that_was_put_in_place_tell_the_speed_that_it_had() {
    let Some(data) = data_dir() else { return };
    // The run's feet skate in its file, so its travel is no answer for them.
    for gait in ["walk", "jog"] {
        let mut take = import_file(&data.join(format!("ozz-pab/{gait}.fbx"))).unwrap();
        let length = take.clips[0].duration.seconds();
        let travel = (place(&take, "Hips", length) - place(&take, "Hips", 0.0)).with_z(0.0);
        let hips = take.clips[0].bones[0].translation.as_mut().unwrap();
        let held =
            hips.times().iter().map(|&time| hips.sample(time) - travel * (time.seconds() / length) as f32);
        *hips = poseplan::keys::Channel::new(hips.interpolation(), hips.times().to_vec(), held.collect())
            .unwrap();
        let text = format!(
            "skeleton = 'take'\nclips.gait = {{ file = 'take', loop = true, tolerance = 0, make_curves = {{ distance = 'start', {FEET} }} }}"
        );
        let cooked = Host::new().with("take", take).cook(&text, poseplan::Target::Client);
        assert_near(at(&curve(&cooked, "distance"), length), travel.length(), 0.03 * travel.length());
    }
}

#[test]
fn hand_made_loops_in_place_have_one_plant_a_foot_and_speeds_in_order() {
    let mut speeds = Vec::new();
    for name in ["Idle_Loop", "Walk_Loop", "Jog_Fwd_Loop", "Sprint_Loop"] {
        let keys = format!(
            "name = '{name}'\nloop = true\nmake_curves = {{ distance = 'start', contacts = {{ left = 'DEF-foot.L', right = 'DEF-foot.R' }} }}"
        );
        let Some((cooked, _)) = cooked("quaternius-ual/AnimationLibrary_Godot_Standard.gltf", &keys) else {
            return;
        };
        let length = cooked.plan.clips()[0].duration().seconds();
        speeds.push(at(&curve(&cooked, "distance"), length) / length as f32);
        for contact in ["left_contact", "right_contact"].map(|name| curve(&cooked, name)) {
            let landings = contact.values().windows(2).filter(|pair| pair[0] == 0.0 && pair[1] > 0.0).count();
            assert!(
                contact.values().contains(&1.0) && landings == usize::from(name != "Idle_Loop"),
                "{name}: {contact:?}"
            );
        }
    }
    assert!(speeds[0] == 0.0 && speeds[1] > 50.0 && speeds.is_sorted(), "{speeds:?}");
}

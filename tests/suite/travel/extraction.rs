//! `root_motion = { from = ... }`.

use super::{LOCKS, compiled, distance_from_source, library, matrix, play, real};
use crate::puppet::{Puppet, assert_near, clip, keys, skeleton_of, turn};
use crate::random::clips::{self, Style};
use crate::random::rigs::{self, Scales};
use crate::support::document;
use fastrand::Rng;
use poseplan::glam::{DAffine3, DVec3, Quat, Vec3};
use poseplan::keys::BoneChannels;
use poseplan::{Ticks, Transform};
use poseplan_compiler::{Code, SourceDocument};

const HIPS: &str = "root_motion = { from = 'Hips', yaw = true }";

fn degrees_of_yaw(motion: DAffine3) -> f64 {
    motion.x_axis.y.atan2(motion.x_axis.x).to_degrees()
}

/// In one second, the hips and an IK target beside them go 2 m under a still, turned root.
fn rig(turn_at: impl Fn(f32) -> Quat) -> SourceDocument {
    let mut bones = skeleton_of(&[
        ("root", None, Vec3::ZERO),
        ("prop", Some(0), Vec3::X * 30.0),
        ("Hips", Some(0), Vec3::new(2.0, 50.0, 0.0)),
        ("head", Some(2), Vec3::Y * 30.0),
        ("target", Some(0), Vec3::X * 5.0),
    ])
    .bones()
    .to_vec();
    let upright = Quat::from_rotation_x(90f32.to_radians());
    bones[0].rest = Transform { scale: Vec3::splat(2.0), ..Transform::rigid(Vec3::ZERO, upright) };
    let skeleton = poseplan::Skeleton::new(bones).unwrap();
    let turns: Vec<Quat> =
        (0..=30).map(|key| upright.conjugate() * turn_at(key as f32 / 30.0) * upright).collect();
    let take = clip(&skeleton, "take", |bone| {
        let translation = keys(&[10.0, 110.0].map(|x| bone.rest.translation + Vec3::X * x));
        match bone.name.as_str() {
            "Hips" => BoneChannels { translation, rotation: keys(&turns), scale: None },
            "target" => BoneChannels { translation, ..Default::default() },
            _ => BoneChannels::default(),
        }
    });
    document(skeleton, vec![take])
}

#[test]
fn a_walk_a_jog_and_a_run_go_their_distance_and_stay_straight_for_a_thousand_loops() {
    for (name, centimetres) in [("walk", 143.0), ("jog", 250.0), ("run", 335.0)] {
        let Some(file) = real("ozz-pab/locomotions.fbx", name) else { return };
        let length = file.clips[0].duration;
        for yaw in [false, true] {
            let keys = format!("root_motion = {{ from = 'Hips', yaw = {yaw} }}");
            let looped = compiled(&file, &format!("{keys}; loop = true"));
            assert!(looped.warnings.iter().all(|it| it.code != Code::LoopSeam), "{:?}", looped.warnings);
            let once =
                play(&looped, length, Some(60), |_, moved, _| assert!(moved.translation.z.abs() < 1e-3));
            assert!((once.translation.length() - centimetres).abs() < 0.5, "{name}: {}", once.translation);
            let many = play(&looped, Ticks(length.0 * 1000), Some(1), |_, _, _| ());
            assert!(degrees_of_yaw(many).abs() < 0.01, "{name} turns by {}°", degrees_of_yaw(many));
            assert!((many.translation / 1000.0).distance(once.translation) < 0.01, "{name} curves");
            let distance = distance_from_source(&compiled(&file, &keys), &file, 0);
            assert!(distance < 0.1, "{name} is {distance} cm from the source");
        }
    }
}

#[test]
fn a_captured_turn_moves_the_character_and_leaves_the_pose_in_place() {
    let Some(file) = real("accad/Male1_B12_WalkTurnRight90.bvh", "") else { return };
    let clip = &file.clips[0];
    let across = |time| {
        let pose = clip.component_pose(&file.skeleton, time);
        let [left, right] =
            ["LeftUpLeg", "RightUpLeg"].map(|bone| pose[file.skeleton.find(bone).unwrap().get()]);
        (left.translation - right.translation).truncate()
    };
    let wanted = f64::from(across(Ticks::ZERO).angle_to(across(clip.duration)).to_degrees());
    for lock in LOCKS {
        let compiled = compiled(&file, &format!("{HIPS}; root_lock = '{lock}'; tolerance = 0"));
        let place = Puppet::of(&compiled.plan).position("Hips").truncate();
        let moved = play(&compiled, clip.duration, Some(30), |_, _, puppet| {
            assert_near(puppet.position("Hips").truncate().distance(place), 0.0);
        });
        assert!(
            wanted.abs() > 70.0 && (degrees_of_yaw(moved) - wanted).abs() < 2.0,
            "{moved}, not {wanted}°"
        );
        let distance = distance_from_source(&compiled, &file, 0);
        assert!(distance < 0.03, "{lock}: {distance} cm from the source");
    }
}

#[test]
fn a_still_root_goes_with_the_character_and_each_lock_places_the_hips() {
    let file = rig(|share| turn(30.0 + 90.0 * share));
    for (lock, (x, degrees)) in LOCKS.into_iter().zip([(24.0, 30.0), (4.0, 0.0), (0.0, 0.0)]) {
        let compiled = compiled(&file, &format!("{HIPS}; root_lock = '{lock}'; tolerance = 0"));
        let rest = file.skeleton.to_component(file.skeleton.rest_pose());
        let moved = play(&compiled, Ticks::SECOND, Some(7), |_, _, puppet| {
            assert_near(puppet.position("root"), Vec3::ZERO);
            assert_near(puppet.position("prop"), Vec3::X * 60.0);
            assert_near(puppet.position("Hips"), Vec3::new(x, 0.0, 100.0));
            assert_near(puppet.component("Hips").rotation, turn(degrees) * rest[2].rotation);
        });
        assert_near(degrees_of_yaw(moved) as f32, 90.0);
        assert!(distance_from_source(&compiled, &file, 2) < 0.02, "{lock}");
    }
}

#[test]
fn a_somersault_a_cartwheel_or_a_roll_on_the_ground_gives_no_yaw() {
    let whole = |share: f32| std::f32::consts::TAU * share;
    // The lean keeps the hips from going exactly upside down, which is where their twist would spin.
    let lean = |axis: Vec3| Quat::from_axis_angle(axis, 0.02);
    let moves: [&dyn Fn(f32) -> Quat; 3] = [
        &|share| turn(40.0) * Quat::from_rotation_y(whole(share)) * lean(Vec3::X),
        &|share| Quat::from_rotation_x(-whole(share)) * lean(Vec3::Y),
        &|share| Quat::from_rotation_y(90f32.to_radians()) * Quat::from_rotation_z(whole(share)),
    ];
    for (index, turn_at) in moves.into_iter().enumerate() {
        let file = rig(turn_at);
        let compiled = compiled(&file, &format!("{HIPS}; tolerance = 0"));
        play(&compiled, Ticks::SECOND, Some(120), |time, moved, _| {
            assert!(degrees_of_yaw(moved).abs() < 1.0, "{index}, {time:?}: {}°", degrees_of_yaw(moved));
        });
        assert!(distance_from_source(&compiled, &file, 2) < 0.02, "{index}");
    }
}

#[test]
fn a_turn_made_during_a_somersault_is_kept_and_so_is_a_whole_spin() {
    let somersault = rig(|share| turn(120.0 * share) * Quat::from_rotation_y(std::f32::consts::TAU * share));
    for (file, degrees) in [(somersault, 120.0), (rig(|share| turn(540.0 * share)), 540.0)] {
        play(&compiled(&file, HIPS), Ticks::SECOND, Some(60), |time, moved, _| {
            let wanted = DAffine3::from_rotation_z((degrees * time.seconds()).to_radians());
            assert!(degrees_of_yaw(wanted.inverse() * moved).abs() < 0.5, "{degrees}° at {time:?}: {moved}");
        });
    }
}

#[test]
fn a_real_roll_under_a_travelling_root_never_flips() {
    let Some(file) = library("Roll_RM") else { return };
    let compiled = compiled(&file, "root_motion = { from = 'DEF-hips', yaw = true }; tolerance = 0");
    let moved = play(&compiled, file.clips[0].duration, Some(60), |time, _, puppet| {
        let turned = degrees_of_yaw(matrix(puppet.character.root_motion()));
        assert!(turned.abs() < 20.0, "{turned}° in the frame at {time:?}");
        assert_near(puppet.position("root"), Vec3::ZERO);
    });
    let hips =
        |time| file.clips[0].component_pose(&file.skeleton, time)[1].translation.with_z(0.0).as_dvec3();
    let wanted = hips(file.clips[0].duration) - hips(Ticks::ZERO);
    assert!(moved.translation.distance(wanted) < 0.1 && degrees_of_yaw(moved).abs() < 5.0, "{moved}");
    assert!(distance_from_source(&compiled, &file, 1) < 0.1);
}

#[test]
fn any_keys_on_any_rig_give_back_the_source() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let mut bones = rigs::skeleton(rng, 4, Scales::Negative).bones().to_vec();
        (1..4).for_each(|bone| bones[bone].parent = Some(poseplan::BoneIndex(bone as u16 - 1)));
        let skeleton = poseplan::Skeleton::new(bones).unwrap();
        let style = [Style::Baked, Style::Sparse, Style::Stepped][seed as usize % 3];
        let (clip, from) = (clips::clip(rng, &skeleton, style, Scales::Uniform), rng.usize(..3));
        let file = document(skeleton, vec![clip]);
        let keys = format!("root_motion = {{ from = 'b{from}', yaw = {} }}; tolerance = 0", rng.bool());
        let compiled = compiled(&file, &format!("{keys}; root_lock = '{}'", LOCKS[rng.usize(..3)]));
        let distance = distance_from_source(&compiled, &file, from);
        assert!(distance < 0.02, "seed {seed}: {distance} cm");
        play(&compiled, Ticks::SECOND, Some(10), |_, moved, _| {
            assert!(
                moved.translation.z.abs() < 1e-4 && moved.z_axis.distance(DVec3::Z) < 1e-5,
                "seed {seed}"
            );
        });
    }
}

#[test]
fn a_bone_that_goes_nowhere_is_a_warning() {
    let file = rig(|_| Quat::IDENTITY);
    for (from, is_still) in [("prop", true), ("Hips", false)] {
        let warnings = compiled(&file, &format!("root_motion.from = '{from}'")).warnings;
        assert_eq!(warnings.iter().any(|it| it.code == Code::NoRootMotion), is_still, "{warnings:?}");
    }
}

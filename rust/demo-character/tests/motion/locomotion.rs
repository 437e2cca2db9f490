//! The locomotion set, which has the same rig.

use super::{CONTACT, DOCUMENT, Pose, SIDES};
use poseplan::Ticks;
use poseplan::glam::{Quat, Vec3};
use poseplan_compiler::{SourceClip, SourceDocument};
use poseplan_demo_character::{FRAME_RATE, locomotion};
use std::sync::LazyLock;

static SET: LazyLock<SourceDocument> = LazyLock::new(locomotion);
const GAITS: [(&str, f32, &str); 3] =
    [("walk", 150.0, "idle"), ("jog", 400.0, "idle"), ("crouch", 120.0, "crouch_idle")];
const WAYS: [(&str, Vec3); 4] =
    [("forward", Vec3::Y), ("back", Vec3::NEG_Y), ("left", Vec3::X), ("right", Vec3::NEG_X)];

fn clip(name: &str) -> &'static SourceClip {
    SET.clips.iter().find(|clip| clip.name == name).unwrap_or_else(|| panic!("no clip `{name}`"))
}

fn poses(name: &str) -> Vec<Pose> {
    let step = Ticks::SECOND.0 / i64::from(FRAME_RATE);
    let pose = |frame| Pose(clip(name).component_pose(&SET.skeleton, Ticks(frame * step)));
    (0..=clip(name).duration.0 / step).map(pose).collect()
}

fn every_clip() -> impl Iterator<Item = (&'static str, Vec<Pose>)> {
    SET.clips.iter().map(|clip| (clip.name.as_str(), poses(&clip.name)))
}

/// The furthest that a bone is from its twin, each seen from its own root.
fn apart(a: &Pose, b: &Pose) -> f32 {
    let held = |pose: &Pose, bone: usize| {
        pose.0[0].rotation.inverse() * (pose.0[bone].translation - pose.0[0].translation)
    };
    (0..a.0.len()).map(|bone| held(a, bone).distance(held(b, bone))).fold(0.0, f32::max)
}

#[test]
fn the_root_has_each_gaits_velocity_where_it_should() {
    assert_eq!(SET.skeleton, DOCUMENT.skeleton);
    for (gait, speed, _) in GAITS {
        for (side, way) in WAYS {
            for (kind, [first, last]) in
                [("", [1.0, 1.0]), ("_start", [0.05, 1.0]), ("_stop", [1.0, 0.0]), ("_pivot", [-1.0, 1.0])]
            {
                let name = format!("{gait}{kind}_{side}");
                let poses = poses(&name);
                for (frame, share) in [(0, first), (poses.len() - 2, last)] {
                    let velocity =
                        (poses[frame + 1].at("root") - poses[frame].at("root")) * FRAME_RATE as f32;
                    assert!(velocity.distance(way * speed * share) < 0.01, "{name}: {velocity}");
                }
                for pose in &poses {
                    assert!((pose.at("upperarm_l") - pose.at("upperarm_r")).normalize().x > 0.85, "{name}");
                }
            }
        }
    }
}

#[test]
fn clips_meet_where_one_follows_another() {
    let mut pairs: Vec<(String, String)> = Vec::new();
    for (gait, _, idle) in GAITS {
        for (side, _) in WAYS {
            pairs.push((format!("{gait}_{side}"), format!("{gait}_{side}")));
            pairs.push((idle.into(), format!("{gait}_start_{side}")));
            pairs.push((format!("{gait}_stop_{side}"), idle.into()));
        }
    }
    for chain in [
        &["idle", "idle", "turn_left", "turn_right", "land_recovery", "crouch_enter", "crouch_idle"][..],
        &["crouch_idle", "crouch_turn_left", "crouch_turn_right", "crouch_exit", "idle"],
        &["jump_start", "jump_rise", "jump_rise", "jump_apex", "jump_fall", "jump_fall", "jump_land"],
        &["rifle_hold", "fire", "reload", "rifle_hold"],
    ] {
        pairs.extend(chain.windows(2).map(|pair| (pair[0].into(), pair[1].into())));
    }
    for (before, after) in pairs {
        let gap = apart(poses(&before).last().unwrap(), &poses(&after)[0]);
        assert!(gap < 0.01, "{before} ends {gap} cm from the start of {after}");
    }
}

#[test]
fn a_sole_on_the_ground_does_not_slide_and_none_goes_under_it() {
    for (name, poses) in every_clip().filter(|(name, _)| !name.starts_with("jump")) {
        for side in SIDES {
            let mut planted = 0;
            for (frame, pair) in poses.windows(2).enumerate() {
                assert!(pair[0].clearance(side) > -CONTACT, "{name} {side} sinks at {frame}");
                let points = pair[0].sole(side).into_iter().zip(pair[1].sole(side));
                let slides: Vec<f32> =
                    points.filter(|(a, b)| a.z.max(b.z) < CONTACT).map(|(a, b)| a.distance(b)).collect();
                assert!(
                    slides.iter().all(|&slide| slide < 0.05),
                    "{name} {side} slides at {frame}: {slides:?}"
                );
                planted += usize::from(!slides.is_empty());
            }
            assert!(planted * 4 >= poses.len(), "{name} {side} is planted for {planted} frames");
        }
    }
}

#[test]
fn knees_bend_forward_and_legs_keep_clear_of_each_other() {
    for (name, poses) in every_clip() {
        for (frame, pose) in poses.iter().enumerate() {
            for side in SIDES {
                // Square to the leg, which a push to the side splays.
                let leg = pose.at(&format!("foot_{side}")) - pose.at(&format!("thigh_{side}"));
                let left = pose.carried(&format!("foot_{side}"), Vec3::X).reject_from(leg).normalize();
                let hinge = pose.hinge(["thigh", "calf", "foot"], side);
                assert!(
                    hinge.length() > 0.05 && hinge.normalize().dot(left) < -0.95,
                    "{name} {side} at {frame}: {hinge}"
                );
            }
            for joint in ["calf", "foot"] {
                let gap = pose.at(&format!("{joint}_l")).distance(pose.at(&format!("{joint}_r")));
                assert!(gap > 9.0, "{name} at {frame}: {joint} {gap} cm from the other");
            }
        }
    }
}

#[test]
fn turns_and_aims_go_the_way_of_their_names() {
    let yaw = |degrees: f32| Quat::from_rotation_z(degrees.to_radians());
    for (name, degrees) in
        [("turn_left", -90.0), ("turn_right", 90.0), ("crouch_turn_left", -90.0), ("crouch_turn_right", 90.0)]
    {
        assert!(poses(name).last().unwrap().bone("root").rotation.abs_diff_eq(yaw(degrees), 1e-5), "{name}");
    }
    let idle = &poses("idle")[0];
    let pitch = |degrees: f32| Quat::from_rotation_x(degrees.to_radians());
    for (name, turn) in [
        ("aim_left", yaw(-90.0)),
        ("aim_right", yaw(90.0)),
        ("aim_up", pitch(60.0)),
        ("aim_down", pitch(-60.0)),
    ] {
        for bone in ["head", "hand_r"] {
            let found = poses(name)[0].bone(bone).rotation * idle.bone(bone).rotation.inverse();
            assert!(found.angle_between(turn).to_degrees() < 3.0, "{name} {bone}");
        }
    }
    let leaning = |name| poses(name)[0].at("head").x - idle.at("head").x;
    assert!(leaning("lean_left") > 15.0 && leaning("lean_right") < -15.0);
}

#[test]
fn the_landing_touches_down_on_its_last_frame() {
    let poses = poses("jump_land");
    let (last, falling) = poses.split_last().unwrap();
    assert_eq!((poses[0].at("root").z, last.at("root").z), (150.0, 0.0));
    for side in SIDES {
        assert!(
            last.clearance(side).abs() < CONTACT && falling.iter().all(|pose| pose.clearance(side) > 10.0)
        );
    }
}

#[test]
fn the_off_hand_is_free_whenever_it_is_off_the_rifle() {
    let (poses, free) = (poses("reload"), &clip("reload").curves[0]);
    let barrel = poses[0].at("hand_l") - poses[0].at("hand_r");
    assert!(barrel.normalize().y > 0.95 && free.name == "off_hand_free", "{barrel}");
    let away = |pose: &Pose| (pose.at("hand_l") - pose.at("hand_r")).distance(barrel);
    for (frame, pose) in poses.iter().enumerate() {
        let time = Ticks::from_seconds(frame as f64 / f64::from(FRAME_RATE));
        assert!(away(pose) < 0.01 || free.keys.sample(time) == 1.0, "at {frame}");
    }
    assert!(poses.iter().any(|pose| away(pose) > 30.0) && free.keys.sample(Ticks::ZERO) == 0.0);
}

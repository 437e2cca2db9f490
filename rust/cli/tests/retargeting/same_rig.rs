//! A rig rebuilt another way is the same body, so the right answer is the source's own joint positions.

use crate::rigs::{UAL, UNPLANTED, clip, demo, document, real, rest, retarget, times, with_bones};
use poseplan::glam::{Quat, Vec3, vec3};
use poseplan::{Bone, Transform};
use poseplan_compiler::SourceDocument;

/// Each named bone turned about the component's axes, and then every bone given axes of its own.
fn rebuilt(source: &SourceDocument, turns: &[(&str, Quat)]) -> SourceDocument {
    let mut pose = rest(source);
    for (name, turn) in turns {
        let top = source.skeleton.find(name).unwrap();
        let pivot = pose[top.get()].translation;
        for bone in
            source.skeleton.indices().filter(|&bone| source.skeleton.lineage(bone).any(|above| above == top))
        {
            pose[bone.get()] = Transform::rigid(pivot - *turn * pivot, *turn) * pose[bone.get()];
        }
    }
    for (index, bone) in pose.iter_mut().enumerate() {
        let seed = index as f32 + 1.0;
        bone.rotation *=
            Quat::from_scaled_axis(vec3(seed.sin(), (seed * 2.3).cos(), (seed * 0.7).sin()) * 2.0);
    }
    let local = |(bone, own): (&Bone, &Transform)| {
        let parent = bone.parent.map_or(Transform::IDENTITY, |parent| pose[parent.get()]);
        let back = parent.rotation.inverse();
        Bone {
            rest: Transform::rigid(back * (own.translation - parent.translation), back * own.rotation),
            ..bone.clone()
        }
    };
    document(source.skeleton.bones().iter().zip(&pose).map(local).collect())
}

#[track_caller]
fn assert_same(
    source: &SourceDocument,
    name: &str,
    target: &SourceDocument,
    expected: impl Fn(Vec3) -> Vec3,
) {
    let result = retarget(source, name, target, &UNPLANTED).unwrap();
    let keyed =
        result.clip.bones.iter().flat_map(|bone| bone.times()).max_by_key(|times| times.len()).unwrap();
    assert!(keyed.len() > 10);
    for &time in keyed {
        let from = clip(source, name).component_pose(&source.skeleton, time);
        let to = result.clip.component_pose(&target.skeleton, time);
        for ((from, to), bone) in from.iter().zip(to).zip(source.skeleton.bones()) {
            let error = expected(from.translation).distance(to.translation);
            assert!(error < 0.01, "`{}` is {error} cm out at {time:?} of {name}", bone.name);
        }
    }
}

#[test]
fn an_a_pose_onto_a_t_pose_with_other_axes() {
    let (source, raise) = (demo(), Quat::from_rotation_y(-0.8));
    let target = rebuilt(&source, &[("upperarm_l", raise), ("upperarm_r", raise.inverse())]);
    let hand = source.skeleton.find("hand_l").unwrap().get();
    assert!(rest(&target)[hand].translation.z > rest(&source)[hand].translation.z + 25.0);
    for name in ["Walk", "Run", "Attack"] {
        assert_same(&source, name, &target, |point| point);
    }
}

#[test]
fn a_t_pose_onto_a_bent_twisted_a_pose_down_to_the_fingers() {
    let Some(source) = real(UAL) else { return };
    let turns = [
        ("DEF-hand.L", Quat::from_rotation_x(0.9)),
        ("DEF-forearm.L", Quat::from_rotation_z(0.5)),
        ("DEF-upper_arm.L", Quat::from_rotation_y(0.8)),
        ("DEF-f_index.02.R", Quat::from_rotation_y(-0.6)),
        ("DEF-upper_arm.R", Quat::from_rotation_y(-0.8)),
    ];
    for name in ["Walk_Loop", "Sword_Attack_RM"] {
        assert_same(&source, name, &rebuilt(&source, &turns), |point| point);
    }
}

#[test]
fn a_rig_that_faces_another_way_moves_that_way() {
    let (source, turn) = (demo(), Quat::from_rotation_z(2.0));
    assert_same(&source, "Run", &rebuilt(&source, &[("root", turn)]), |point| turn * point);
}

#[test]
fn a_scaled_root_changes_nothing() {
    let source = demo();
    for scale in [0.01, 100.0, -1.0] {
        let target = with_bones(&rebuilt(&source, &[]), |bones| {
            bones[0].rest.scale = Vec3::splat(scale);
            bones[1..].iter_mut().for_each(|bone| bone.rest.translation /= scale);
        });
        assert_same(&source, "Run", &target, |point| point);
        let mut scaled_source = target.clone();
        scaled_source.clips = vec![retarget(&source, "Run", &target, &[]).unwrap().clip];
        assert_same(&scaled_source, "Run", &source, |point| point);
    }
}

#[test]
fn a_giant_moves_in_proportion() {
    let source = demo();
    let giant = with_bones(&source, |bones| bones[0].rest.scale = Vec3::splat(3.0));
    assert_same(&source, "Run", &giant, |point| point * 3.0);
}

#[test]
fn planting_leaves_clean_feet_nearly_alone() {
    let source = demo();
    for name in ["Idle", "Walk", "Run"] {
        let result = retarget(&source, name, &source, &[]).unwrap();
        for time in times(&result.clip, 30.0) {
            let [from, to] =
                [clip(&source, name), &result.clip].map(|clip| clip.component_pose(&source.skeleton, time));
            for bone in ["pelvis", "foot_l", "ball_r"].map(|name| source.skeleton.find(name).unwrap().get()) {
                let error = from[bone].translation.distance(to[bone].translation);
                assert!(error < 2.0, "bone {bone} is {error} cm out at {time:?} of {name}");
            }
        }
    }
}

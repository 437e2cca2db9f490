//! A rig that is symmetrical across Y, but on which no two bones have the same axes.

use super::files::ALONE;
use crate::puppet::{Puppet, assert_near, clip, keys, turn};
use crate::support::document;
use poseplan::glam::{Mat4, Quat, Vec3};
use poseplan::keys::BoneChannels;
use poseplan::{Bone, BoneIndex, Skeleton, Transform};
use poseplan_compiler::SourceDocument;

pub const BIPED: &str = r#"skeleton = "biped"
root_motion = "everything"
tolerance = 0.0
[params]
on = true
share = 0.5
[clips]
rest = { file = "biped", name = "rest" }
walk = { file = "biped", name = "walk", loop = true }
run = { file = "biped", name = "run", loop = true }
veer = { file = "biped", name = "veer", root_motion = true }
nod = { file = "biped", name = "run", additive = "local", base = "reference" }
aim = { file = "biped", name = "run", additive = "mesh", base = "reference" }
[masks]
left = { arm_l = 1.0 }
right = { arm_r = 1.0 }
"#;

/// The bones that have an opposite, each with it.
pub const OPPOSITES: [(&str, &str); 7] = [
    ("root", "root"),
    ("pelvis", "pelvis"),
    ("spine", "spine"),
    ("arm_l", "arm_r"),
    ("arm_r", "arm_l"),
    ("hand_l", "hand_r"),
    ("hand_r", "hand_l"),
];

fn odd_turn(seed: f32) -> Quat {
    Quat::from_axis_angle(Vec3::new(seed.sin(), (2.0 * seed).cos(), 0.4).normalize(), 0.3 + 0.7 * seed.cos())
}

/// `right_scale` is the right arm's along its X: some riggers mirror a limb by making that −1.
fn skeleton(right_scale: f32) -> Skeleton {
    let placed: [(&str, Option<u16>, [f32; 3]); 9] = [
        ("root", None, [0.0; 3]),
        ("pelvis", Some(0), [0.0, 0.0, 100.0]),
        ("spine", Some(1), [3.0, 0.0, 130.0]),
        ("arm_l", Some(2), [0.0, -20.0, 140.0]),
        ("hand_l", Some(3), [5.0, -60.0, 130.0]),
        ("arm_r", Some(2), [0.0, 20.0, 140.0]),
        ("hand_r", Some(5), [5.0, 60.0, 130.0]),
        ("sword", Some(6), [25.0, 60.0, 130.0]),
        ("holster", Some(1), [0.0, 18.0, 95.0]),
    ];
    let component = |at: usize| {
        let scale = Vec3::new(if (5..8).contains(&at) { right_scale } else { 1.0 }, 1.0, 1.0);
        let axes = odd_turn(at as f32) * turn(70.0 * at as f32);
        Mat4::from_scale_rotation_translation(scale, axes, placed[at].2.into())
    };
    let bone = |(at, &(name, parent, _)): (usize, &(&str, Option<u16>, _))| {
        let local =
            parent.map_or(Mat4::IDENTITY, |parent| component(parent.into()).inverse()) * component(at);
        let (scale, rotation, translation) = local.to_scale_rotation_translation();
        let rest = Transform { translation, rotation, scale: scale.round() };
        Bone { name: name.into(), parent: parent.map(BoneIndex), rest }
    };
    Skeleton::new(placed.iter().enumerate().map(bone).collect()).unwrap()
}

pub fn biped_file(right_scale: f32) -> SourceDocument {
    let skeleton = skeleton(right_scale);
    let flail = |name, seed: f32| {
        clip(&skeleton, name, |Bone { name, rest, .. }| {
            let seed = seed + name.bytes().map(f32::from).sum::<f32>();
            BoneChannels {
                rotation: keys(&[odd_turn(seed) * rest.rotation, odd_turn(seed + 1.0) * rest.rotation]),
                translation: keys(&[rest.translation + odd_turn(seed) * Vec3::ONE]),
                scale: keys(&[rest.scale * (1.0 + 0.1 * seed.sin())]),
            }
        })
    };
    let veer = clip(&skeleton, "veer", |bone| match bone.parent {
        Some(_) => BoneChannels::default(),
        None => BoneChannels {
            translation: keys(&[Vec3::ZERO, Vec3::new(100.0, 40.0, 0.0)]),
            rotation: keys(&[bone.rest.rotation, turn(60.0) * bone.rest.rotation]),
            scale: None,
        },
    });
    let rest = clip(&skeleton, "rest", |_| BoneChannels::default());
    let clips = vec![rest, flail("walk", 0.0), flail("run", 2.5), veer];
    document(skeleton, clips)
}

pub fn biped(parts: &[String]) -> Puppet {
    ALONE.play(&format!("{BIPED}{}", parts.concat()))
}

/// A vertex that is skinned to a bone must land opposite its twin on the other bone. That tests twist as well as place.
#[track_caller]
pub fn assert_mirrored(mirrored: &mut Puppet, source: &mut Puppet) {
    let (skeleton, flip) = (source.plan.skeleton().clone(), Vec3::new(1.0, -1.0, 1.0));
    let rest = skeleton.to_component(skeleton.rest_pose());
    let skinned = |puppet: &mut Puppet, bone: &str, vertex: Vec3| {
        let bind = rest[skeleton.find(bone).unwrap().get()].to_matrix().inverse();
        (puppet.component(bone).to_matrix() * bind).transform_point3(vertex)
    };
    for (bone, opposite) in OPPOSITES {
        for offset in [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z] {
            let vertex = rest[skeleton.find(bone).unwrap().get()].translation + 10.0 * offset;
            assert_near(skinned(mirrored, bone, vertex), skinned(source, opposite, vertex * flip) * flip);
        }
    }
}

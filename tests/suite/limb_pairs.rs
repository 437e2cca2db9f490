//! Two IK constraints in a row are solved together. That must give what each gives alone.

use crate::puppet::{clip, skeleton_of};
use crate::support::{compile_with, document};
use poseplan::glam::{Quat, Vec3};
use poseplan::{Character, SimdLevel, Skeleton, Transform, Workspace};

const TIPS: [usize; 2] = [4, 7];

fn point(rng: &mut fastrand::Rng, size: f32) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| (rng.f32() * 2.0 - 1.0) * size))
}

/// Two limbs, bent anyhow, and now and then mirrored or unevenly scaled.
fn rig(rng: &mut fastrand::Rng) -> Skeleton {
    let names = ["root", "chest", "a0", "a1", "a2", "b0", "b1", "b2"];
    let parents = [None, Some(0), Some(1), Some(2), Some(3), Some(rng.u16(0..2)), Some(5), Some(6)];
    let bones: Vec<_> =
        names.into_iter().zip(parents).map(|(name, parent)| (name, parent, Vec3::ZERO)).collect();
    let mut bones = skeleton_of(&bones).bones().to_vec();
    for bone in &mut bones {
        bone.rest =
            Transform::rigid(point(rng, 1.0).normalize() * 20.0, Quat::from_scaled_axis(point(rng, 2.0)));
        bone.rest.scale = match rng.u8(0..30) {
            0 => Vec3::new(-1.0, 1.0, 1.0),
            1 => Vec3::new(1.2, 0.9, 1.0),
            _ => Vec3::splat(0.9 + 0.2 * rng.f32()),
        };
    }
    Skeleton::new(bones).unwrap()
}

fn posed(rig: &Skeleton, constraints: &[&str], simd: SimdLevel) -> Vec<Transform> {
    let text = format!("skeleton = 'rig'\nconstraints = [{}]", constraints.join(", "));
    let file = document(rig.clone(), vec![clip(rig, "rest", |_| Default::default())]);
    let plan = compile_with(&text, [("rig", file)]).unwrap().plan;
    Character::new(&plan).evaluate(&mut Workspace::with_simd(simd)).component_transforms().to_vec()
}

#[test]
fn each_of_two_limbs_ends_where_it_would_alone_and_on_a_target_in_reach() {
    let mut reached = 0;
    for seed in 0..200 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let rig = rig(rng);
        let rest = posed(&rig, &[], SimdLevel::scalar());
        let goals = TIPS.map(|tip| {
            let base = rest[tip - 2].translation;
            let target = if rng.u8(0..20) == 0 { base } else { base + point(rng, 30.0) };
            let pole = if rng.bool() {
                format!(", pole = {:?}", (base + point(rng, 80.0)).to_array())
            } else {
                String::new()
            };
            let (name, weight) = (&rig.bones()[tip].name, if rng.bool() { 1.0 } else { rng.f32() });
            let ik = format!("{{ tip = '{name}', target = {:?}{pole} }}", target.to_array());
            (format!("{{ name = '{name}', weight = {weight}, two_bone_ik = {ik} }}"), target, weight)
        });
        let is_even = rig.bones().iter().all(|bone| bone.rest.scale == Vec3::splat(bone.rest.scale.x));
        for simd in SimdLevel::available() {
            let both = posed(&rig, &[&goals[0].0, &goals[1].0], simd);
            for (tip, (text, target, weight)) in TIPS.into_iter().zip(&goals) {
                let alone = posed(&rig, &[text], simd);
                for bone in tip - 2..=tip {
                    let (found, expected) = (both[bone], alone[bone]);
                    assert!(found.translation.distance(expected.translation) < 0.01, "seed {seed}, {simd}");
                    assert!(found.rotation.dot(expected.rotation).abs() > 1.0 - 1e-5, "seed {seed}, {simd}");
                }
                if is_even
                    && *weight == 1.0
                    && (10.0..25.0).contains(&target.distance(rest[tip - 2].translation))
                {
                    assert!(both[tip].translation.distance(*target) < 0.01, "seed {seed}, {simd}");
                    reached += 1;
                }
            }
        }
    }
    assert!(reached > 30, "{reached}");
}

#[test]
fn a_limb_that_hangs_from_another_is_solved_after_it() {
    let rig = skeleton_of(&[
        ("a", None, Vec3::ZERO),
        ("b", Some(0), Vec3::X * 10.0),
        ("c", Some(1), Vec3::Y * 10.0),
        ("d", Some(2), Vec3::X * 10.0),
        ("e", Some(3), Vec3::Y * 10.0),
    ]);
    let first = "{ name = 'first', two_bone_ik = { tip = 'c', target = [0, 0, 12] } }";
    let second = "{ name = 'second', two_bone_ik = { tip = 'e', target = [0, 12, 12] } }";
    let pose = posed(&rig, &[first, second], SimdLevel::best());
    assert!(pose[2].translation.abs_diff_eq(Vec3::Z * 12.0, 1e-3));
    assert!(pose[4].translation.abs_diff_eq(Vec3::new(0.0, 12.0, 12.0), 1e-3));
}

//! The rules of a frame: what may be skipped, repeated or shared, and what bad input does.

use crate::puppet::{Puppet, assert_near, layer, seconds, slide};
use crate::random::case::Case;
use crate::support::{compile_with, document};
use poseplan::glam::{Quat, Vec3};
use poseplan::{Bone, BoneIndex, Diagnostic, LayerId, SimdLevel, Skeleton, Transform, Workspace};

#[test]
fn evaluate_before_any_update_shows_the_start_and_uses_up_nothing() {
    let mut puppet = Puppet::new(&[
        layer("a", "clip = 'ramp', start = 0.5", "mask = 'upper'"),
        layer("b", "clip = 'walk', start = 0.5", "mask = 'lower'; weight = 0.5"),
    ]);
    assert_near(puppet.y("hand"), 5.0);
    assert!(puppet.events().is_empty());
    assert_eq!(puppet.step(0.0).events(), ["step"]);
    assert_eq!(puppet.diagnostics(), [Diagnostic::MissingBaseContribution]);
}

#[test]
fn evaluate_may_be_repeated_or_skipped() {
    let [mut watched, mut unwatched] =
        [(); 2].map(|()| Puppet::new(&[layer("a", "clip = 'ramp'", "weight = 'on'")]));
    for weight in [1.0, 1.0, 1.0, 0.5, 0.0] {
        let state = watched.set("on", weight).step(0.1).character.state_bytes().to_vec();
        assert_eq!(watched.locals(), watched.locals());
        assert_eq!(watched.character.state_bytes(), state);
        assert_eq!(unwatched.set("on", weight).step(0.1).character.state_bytes(), state);
    }
    // The pose that is held was never evaluated.
    assert_near(unwatched.y("hand"), 3.0);
    assert_eq!(unwatched.locals(), watched.locals());
}

#[test]
fn a_snapshot_does_not_see_later_changes() {
    let mut puppet = Puppet::new(&[layer("a", "clip = 'ten'", "weight = 'off'")]);
    let snapshot = puppet.set("off", 0.5).controls.snapshot();
    puppet.set("off", 1.0).character.update(&snapshot, seconds(0.1));
    assert_near(puppet.y("hand"), 5.0);
}

#[test]
fn a_snapshot_of_another_plan_is_ignored_and_reported() {
    let (mut puppet, mut other) =
        (Puppet::new(&[layer("a", "clip = 'ramp'", "weight = 'on'")]), Puppet::new(&[]));
    puppet.character.update(&other.set("on", 0.0).controls.snapshot(), seconds(0.5));
    assert_eq!(puppet.diagnostics(), [Diagnostic::ForeignSnapshot]);
    assert_near(puppet.y("hand"), 5.0);
}

#[test]
fn an_input_that_is_not_finite_keeps_its_last_good_value_and_is_reported_once() {
    let write = "[[constraints]]\nname = 'w'\nwrite_bone = { bone = 'leg', translation = 'grip' }\n".into();
    let mut puppet = Puppet::new(&[layer("a", "clip = 'ten'", "weight = 'off'"), write]);
    puppet.set("off", 0.5).set("grip", Vec3::ONE).step(0.1);
    let mut expected =
        ["off", "grip"].map(|name| Diagnostic::NonFiniteInput(puppet.plan.param(name).unwrap())).to_vec();
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        puppet.set("off", bad).set("grip", Vec3::new(7.0, bad, 7.0)).step(0.1);
        assert_eq!(puppet.diagnostics(), std::mem::take(&mut expected));
        assert_near(puppet.y("hand"), 5.0);
        assert_near(puppet.local("leg").translation, Vec3::ONE);
    }
    assert_near(puppet.set("off", 1.0).step(0.1).y("hand"), 10.0);
}

#[test]
fn an_expression_that_is_not_finite_is_zero_and_is_reported_once() {
    let write =
        "[[constraints]]\nname = 'w'\nwrite_bone = { bone = 'leg', translation = [1, 'sqrt(-on)', 3] }\n"
            .into();
    let mut puppet = Puppet::new(&[
        layer("a", "clip = 'ten'", ""),
        layer("b", "clip = 'twenty'", "weight = 'on / off'"),
        write,
    ]);
    let expected = [Diagnostic::NonFiniteLayerSetting(LayerId(1)), Diagnostic::NonFiniteConstraintSetting(0)];
    assert_eq!(puppet.step(0.1).diagnostics(), expected);
    assert_eq!(puppet.step(0.1).diagnostics(), []);
    assert_near(puppet.y("hand"), 10.0);
    assert_near(puppet.local("leg").translation, Vec3::new(1.0, 0.0, 3.0));
}

#[test]
fn one_workspace_serves_different_plans_in_turn() {
    let puppet = |seed| Puppet::of(&Case::random(seed).compile().unwrap().plan);
    let (mut puppets, mut shared): (Vec<Puppet>, _) = ((0..40).map(puppet).collect(), Workspace::new());
    for _ in 0..3 {
        for puppet in &mut puppets {
            puppet.step(0.1);
            let [own, shared] = [&mut Workspace::new(), &mut shared].map(|workspace| {
                let (mut pose, mut matrices) = (puppet.character.evaluate(workspace), Default::default());
                pose.write_component(&mut matrices);
                (
                    pose.locals().collect::<Vec<_>>(),
                    pose.curves().to_vec(),
                    pose.component_transforms().to_vec(),
                    matrices,
                )
            });
            assert_eq!(own, shared);
        }
    }
}

/// Each bone is 1 cm along X from its parent, and at a Y of 1, or of 2 where a masked layer takes it.
fn chain(bones: usize, masked_from: usize) -> Puppet {
    let bone = |index: usize| Bone {
        name: format!("b{index}"),
        parent: (index > 0).then(|| BoneIndex(index as u16 - 1)),
        rest: Transform::rigid(Vec3::X, Quat::IDENTITY),
    };
    let skeleton = Skeleton::new((0..bones).map(bone).collect()).unwrap();
    let clips = vec![slide(&skeleton, "one", &[1.0]), slide(&skeleton, "two", &[2.0])];
    let text = format!(
        "skeleton = 'rig'\nclips = {{ one = {{ file = 'rig', index = 0 }}, two = {{ file = 'rig', index = 1 }} }}\n\
        masks.far.b{masked_from} = 1\n{}{}",
        layer("one", "clip = 'one'", ""),
        layer("two", "clip = 'two'", "priority = 1; mask = 'far'"),
    );
    Puppet::of(&compile_with(&text, [("rig", document(skeleton, clips))]).unwrap().plan)
}

#[test]
fn chains_of_2048_and_4096_bones_play() {
    for bones in [2048, 4096] {
        let mut puppet = chain(bones, bones / 2);
        puppet.step(0.1);
        for simd in SimdLevel::available() {
            let (mut workspace, mut matrices) = (Workspace::with_simd(simd), vec![[0.0; 16]; bones]);
            let mut pose = puppet.character.evaluate(&mut workspace);
            pose.write_matrices(&mut matrices).unwrap();
            for (index, (bone, matrix)) in pose.component_transforms().iter().zip(matrices).enumerate() {
                let count = index + 1;
                let expected = Vec3::new(count as f32, (count + count.saturating_sub(bones / 2)) as f32, 0.0);
                assert_near(bone.translation, expected);
                assert_near(Vec3::from_slice(&matrix[12..]), expected);
            }
        }
    }
}

#[test]
fn a_masked_layer_visits_only_its_own_blocks() {
    let mut puppet = chain(64, 48);
    let program = puppet.step(0.1).character.explain().program;
    let line = |clip: &str| program.iter().find(|line| line.starts_with(&format!("sample {clip}"))).unwrap();
    assert!(line("two").ends_with("in 2 of 8 blocks"), "{program:#?}");
    assert!(line("one").ends_with("in 6 of 8 blocks"), "{program:#?}");
}

//! On real rigs, each joint of a mirrored clip is at the reflection of its opposite.

use crate::puppet::Puppet;
use poseplan::glam::Vec3;
use poseplan_compiler::{Code, compile};
use poseplan_import::Folder;

/// The names of ozz-pab that do not follow from the other side's.
const IRREGULAR: [[&str; 2]; 2] = [["Lefthand", "RightHand"], ["LeftHandRingPinky", "RightHandPinky"]];

/// Returns how many joints have an opposite by `sides`.
fn check(folder: &str, (skeleton, clip): (&str, &str), sides: [&str; 2], axis: Vec3) -> Option<usize> {
    let folder = Folder(poseplan_test_data::data_dir()?.join(folder));
    let [mut mirrored, mut source] = [true, false].map(|is_on| {
        let source = format!("{{ clip = 'a', mirror = {is_on} }}");
        let text = format!(
            "skeleton = '{skeleton}'\nclips.a = {{ {clip} }}\nlayers = [{{ name = 'a', source = {source} }}]"
        );
        let compiled =
            compile("real.plan.toml", &text, &folder).unwrap_or_else(|refusal| panic!("{refusal}"));
        assert_eq!(compiled.warnings.iter().find(|warning| warning.code == Code::AsymmetricRig), None);
        Puppet::of(&compiled.plan)
    });
    let names: Vec<String> = source.plan.skeleton().bones().iter().map(|bone| bone.name.clone()).collect();
    let opposite = |name: &String| {
        let swaps = [sides, [" L ", " R "]].into_iter().chain(IRREGULAR).flat_map(|[a, b]| [(a, b), (b, a)]);
        let mut others = swaps.map(|(from, to)| name.replace(from, to));
        others.find(|other| other != name && names.contains(other)).unwrap_or(name.clone())
    };
    let mut most_moved = 0.0f32;
    for _ in 0..6 {
        mirrored.step(0.11);
        source.step(0.11);
        for name in &names {
            let (found, expected) = (mirrored.position(name), source.position(&opposite(name)).reflect(axis));
            assert!(found.distance(expected) < 0.01, "{name} is at {found}, not {expected}");
            most_moved = most_moved.max(found.distance(source.position(name)));
        }
    }
    assert!(most_moved > 30.0, "the clip is too near to symmetrical to show anything");
    Some(names.iter().filter(|name| opposite(name) != **name).count())
}

#[test]
fn quaternius_sword_attack() {
    let file = "AnimationLibrary_Godot_Standard.gltf";
    let clip = format!("file = '{file}', name = 'Sword_Attack'");
    assert!(check("quaternius-ual", (file, &clip), [".L", ".R"], Vec3::X).is_none_or(|sided| sided > 40));
}

#[test]
fn ozz_pab_run() {
    assert!(
        check("ozz-pab", ("skeleton.fbx", "file = 'run.fbx'"), ["Left", "Right"], Vec3::X)
            .is_none_or(|sided| sided > 40)
    );
}

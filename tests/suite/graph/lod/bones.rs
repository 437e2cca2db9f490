//! Dropped bones, on a skeleton of several blocks and a plan that reaches every kernel.

use crate::support::compile_with;
use poseplan::glam::Mat4;
use poseplan::host::{HostPoses, Library, Mesh, MeshBone, Retargeting, pose_bone};
use poseplan::{
    Actor, BoneIndex, Character, ComponentPose, Controls, Plan, SimdLevel, Skeleton, Step, Transform,
    Workspace,
};
use poseplan_compiler::Compiled;
use std::sync::{Arc, LazyLock};

const BUSY: &str = r#"skeleton = "demo"
[clips]
walk = { file = "demo", name = "Walk", loop = true }
run = { file = "demo", name = "Run", loop = true, tolerance = 0.01 }
attack = { file = "demo", name = "Attack", tolerance = 0.0 }
flinch = { file = "demo", name = "Hit", additive = "local" }
aim = { file = "demo", name = "Hit", additive = "mesh" }
exact_aim = { file = "demo", name = "Attack", additive = "mesh", tolerance = 0.0 }
[masks]
upper = { spine_01 = 0.3, spine_02 = 1.0 }
[[layers]]
name = "legs"
source = { blend = { from = "walk", to = "run", weight = 0.4 }, add = { source = "flinch", weight = 0.7 } }
[[layers]]
name = "attack"
mask = "upper"
source = { clip = "attack" }
[[layers]]
name = "aim"
stage = "additive"
mask = "upper"
source = { clip = "aim" }
[[layers]]
name = "exact_aim"
stage = "additive"
weight = 0.3
source = { clip = "exact_aim" }
[[constraints]]
name = "foot"
two_bone_ik = { tip = "foot_l", target = [15.0, 20.0, 30.0] }
"#;
const DROPS: [&[&str]; 3] = [&["hand_l", "hand_r"], &["clavicle_r", "calf_r"], &["spine_02", "hand_l"]];

fn cook(text: &str) -> Compiled {
    compile_with(text, [("demo", poseplan_demo_character::document())]).unwrap_or_else(|why| panic!("{why}"))
}

static PLAIN: LazyLock<Compiled> = LazyLock::new(|| cook(BUSY));
static WITH_LODS: LazyLock<Compiled> = LazyLock::new(|| {
    cook(&DROPS.iter().fold(BUSY.to_owned(), |text, drop| format!("{text}[[lods]]\ndrop = {drop:?}\n")))
});

fn is_dropped(skeleton: &Skeleton, bone: BoneIndex, lod: u8) -> bool {
    let names = DROPS[..usize::from(lod).min(DROPS.len())].concat();
    skeleton.lineage(bone).any(|bone| names.contains(&skeleton.bone(bone).name.as_str()))
}

fn after(plan: &Arc<Plan>, seconds: f64) -> Character {
    let mut character = Character::new(plan);
    character.update(&Controls::new(plan).snapshot(), Step::from_seconds(seconds).unwrap());
    character
}

fn locals(character: &Character, lod: u8, workspace: &mut Workspace) -> Vec<Transform> {
    workspace.set_lod(lod);
    character.evaluate(workspace).locals().collect()
}

#[test]
fn remaining_bones_are_exactly_as_at_full_lod_and_dropped_ones_rest() {
    let plan = Plan::load(&WITH_LODS.artifact).unwrap();
    let (skeleton, character, other) = (plan.skeleton(), after(&plan, 0.2), after(&plan, 0.45));
    assert_eq!(plan.lods(), 4);
    for simd in SimdLevel::available() {
        let mut workspace = Workspace::with_simd(simd);
        let full = locals(&character, 0, &mut workspace);
        for lod in [1, 2, 3, 200] {
            // What another character left in the workspace must not show.
            locals(&other, 0, &mut workspace);
            let expected = |bone: BoneIndex| match is_dropped(skeleton, bone, lod) {
                true => skeleton.bone(bone).rest,
                false => full[bone.get()],
            };
            let expected: Vec<Transform> = skeleton.indices().map(expected).collect();
            assert_ne!(expected, full);
            assert_eq!(locals(&character, lod, &mut workspace), expected, "LOD {lod} on {simd}");
            let remaining = skeleton.indices().filter(|&bone| !is_dropped(skeleton, bone, lod));
            assert_eq!(plan.bones_at_lod(lod), remaining.count());
        }
    }
}

#[test]
fn declaring_lods_changes_no_pose() {
    let [plain, ordered] =
        [&PLAIN, &WITH_LODS].map(|it| locals(&after(&it.plan, 0.2), 0, &mut Workspace::new()));
    for (plain, ordered) in plain.iter().zip(ordered) {
        assert!(plain.to_matrix().abs_diff_eq(ordered.to_matrix(), 1e-3), "{plain:?} and {ordered:?}");
    }
}

#[test]
fn every_matrix_follows_from_the_locals_with_even_scales_or_not() {
    let stretch =
        "[[constraints]]\nname = 'stretch'\nwrite_bone = { bone = 'head', scale = [1.0, 2.0, 1.0] }\n";
    let stretched = cook(&format!("{BUSY}{stretch}[[lods]]\ndrop = ['clavicle_r']"));
    for plan in [&WITH_LODS.plan, &stretched.plan] {
        let (character, mut workspace, mut kept) =
            (after(plan, 0.2), Workspace::new(), ComponentPose::default());
        let expected = plan.skeleton().to_component(locals(&character, 2, &mut workspace));
        let mut pose = character.evaluate(&mut workspace);
        pose.write_component(&mut kept);
        for (found, expected) in kept.matrices().iter().zip(&expected) {
            assert!(found.abs_diff_eq(expected.to_matrix(), 1e-2), "{found} and {expected:?}");
        }
        let mut posed = ComponentPose::default();
        pose.write_posed_component(&mut posed);
        for bone in plan.skeleton().indices() {
            let expected = if pose.is_posed(bone) { kept.matrices()[bone.get()] } else { Mat4::ZERO };
            assert_eq!(posed.matrices()[bone.get()], expected);
        }
    }
}

#[test]
fn an_actor_has_its_own_lod_and_the_same_state_at_any() {
    let (plan, mut workspace) = (&WITH_LODS.plan, Workspace::new());
    let (mut near, mut far) = (Actor::new(plan), Actor::new(plan));
    let first = far.pose().clone();
    far.set_lod(3);
    for _ in 0..5 {
        for actor in [&mut far, &mut near] {
            actor.tick(Step::from_seconds(0.05).unwrap(), &mut workspace);
        }
    }
    assert_eq!(near.character().state_bytes(), far.character().state_bytes());
    for bone in plan.skeleton().indices() {
        let expected = if is_dropped(plan.skeleton(), bone, 3) { &first } else { near.pose() };
        assert_eq!(far.pose().matrices()[bone.get()], expected.matrices()[bone.get()]);
    }
}

/// A taller mesh with one LOD's bones, and which of the plan's each is.
fn mesh_at(plan: &Plan, lod: u8) -> (Mesh, Vec<BoneIndex>) {
    let skeleton = plan.skeleton();
    let kept: Vec<BoneIndex> = skeleton.indices().filter(|&bone| !is_dropped(skeleton, bone, lod)).collect();
    let mesh_bone = |&bone: &BoneIndex| {
        let bone = skeleton.bone(bone);
        let rest = Transform { translation: bone.rest.translation * 1.1, ..bone.rest };
        let parent = bone.parent.map(|parent| kept.binary_search(&parent).unwrap());
        let mut made = MeshBone::new(&bone.name, parent, rest);
        made.retargeting = Retargeting::AnimationScaled;
        made
    };
    (Mesh::new(plan, &kept.iter().map(mesh_bone).collect::<Vec<_>>()).unwrap(), kept)
}

#[test]
fn a_mesh_decides_its_own_bones_whatever_the_plan_drops() {
    for plan in [&PLAIN.plan, &WITH_LODS.plan] {
        let (character, mut workspace, poses) = (after(plan, 0.2), Workspace::new(), HostPoses::default());
        let whole = mesh_at(plan, 0).0;
        let full: Vec<Transform> =
            character.evaluate_on(&whole, &poses, &mut workspace).unwrap().locals().collect();
        for (bones, number) in [(0, 3), (1, 0), (2, 2), (3, 1)] {
            let (mesh, kept) = mesh_at(plan, bones);
            let (mut workspace, mut out) = (Workspace::new(), vec![[[f32::NAN; 4]; 3]; kept.len()]);
            workspace.set_lod(number);
            let pose = character.evaluate_on(&mesh, &poses, &mut workspace).unwrap();
            pose.write_bones(&mut out).unwrap();
            assert_eq!(out, kept.iter().map(|bone| pose_bone(&full[bone.get()])).collect::<Vec<_>>());
            assert!(plan.skeleton().indices().all(|bone| pose.is_posed(bone) == kept.contains(&bone)));
        }
    }
}

#[test]
fn a_mesh_with_none_of_the_plans_bones_keeps_its_reference_pose() {
    let mesh = Mesh::new(&PLAIN.plan, &[MeshBone::new("crate", None, Transform::IDENTITY)]).unwrap();
    let (character, mut workspace, mut out) = (after(&PLAIN.plan, 0.2), Workspace::new(), [[[9.0; 4]; 3]]);
    character
        .evaluate_on(&mesh, &HostPoses::default(), &mut workspace)
        .unwrap()
        .write_bones(&mut out)
        .unwrap();
    assert_eq!(out, [pose_bone(&Transform::IDENTITY)]);
}

#[test]
fn a_library_shares_keys_only_between_plans_with_the_same_lods() {
    let library = Library::default();
    let _plain = library.load(&PLAIN.artifact).unwrap();
    let plain_bytes = library.clip_bytes();
    let ordered = library.load(&WITH_LODS.artifact).unwrap();
    let both_bytes = library.clip_bytes();
    let _again = library.load(&WITH_LODS.artifact).unwrap();
    assert!(both_bytes > plain_bytes);
    assert_eq!(library.clip_bytes(), both_bytes);
    let at_two = |plan| locals(&after(plan, 0.2), 2, &mut Workspace::new());
    assert_eq!(at_two(&ordered), at_two(&WITH_LODS.plan));
}

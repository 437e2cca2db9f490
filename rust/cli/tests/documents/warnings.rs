//! The warnings of `check`: quiet on sound clips, and loud on planted faults.

use crate::support::{channel, document, rig};
use poseplan::glam::{Quat, Vec3};
use poseplan::keys::{BoneChannels, Channel, Interpolation};
use poseplan::{Bone, Skeleton, Ticks};
use poseplan_compiler::{AssetRef, Code, Problem, SourceClip, SourceDocument, compile};
use poseplan_test_data::data_dir;
use std::sync::Arc;

const CODES: [Code; 4] =
    [Code::LoopSeam, Code::SuspectUnitScale, Code::SuspectAdditiveBase, Code::NoRootMotion];
const QUATERNIUS: &str = "quaternius-ual/AnimationLibrary_Godot_Standard.gltf";

/// The clips of one file on the skeleton of another.
struct Pair([Arc<SourceDocument>; 2]);

impl Pair {
    fn of(document: SourceDocument) -> Self {
        let document = Arc::new(document);
        Self([document.clone(), document])
    }

    fn real(file: &str) -> Option<Self> {
        Some(Self::of(poseplan_import::import_file(&data_dir()?.join(file)).unwrap()))
    }

    /// `base` may be named by `options`. A tolerance of 0 saves compressing.
    fn warnings(&self, clip: &str, options: &str, base: &str) -> Vec<Problem> {
        let plan = format!(
            "format = 1\nskeleton = 'rig'\n[clips]\n\
             clip = {{ file = 'clips', name = '{clip}', tolerance = 0, {options} }}\n\
             base = {{ file = 'rig', name = '{base}', tolerance = 0 }}\n\
             [[layers]]\nname = 'body'\nsource = {{ clip = 'base' }}"
        );
        let resolver = |asset: &AssetRef| Ok(self.0[usize::from(asset.to_string() == "rig")].clone());
        let compiled = compile("plan", &plan, &resolver).unwrap_or_else(|refusal| panic!("{refusal}"));
        compiled.warnings.into_iter().filter(|warning| CODES.contains(&warning.code)).collect()
    }

    #[track_caller]
    fn assert_quiet(&self, clip: &str, options: &str) {
        assert_eq!(self.warnings(clip, options, &self.0[1].clips[0].name), [], "{clip}");
    }

    #[track_caller]
    fn assert_warns(&self, clip: &str, options: &str, code: Code, cause: &str) {
        let found = self.warnings(clip, options, &self.0[1].clips[0].name);
        assert!(
            matches!(&found[..], [one] if one.code == code && one.message.contains(cause)),
            "{clip}: {found:?}"
        );
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.0[0].clips.iter().map(|clip| clip.name.as_str())
    }
}

/// A figure 30 cm tall, and a clip `move` that changes one bone over a second.
fn figure(bone: usize, keys: BoneChannels) -> Pair {
    let mut bones = vec![BoneChannels::default(); 4];
    bones[bone] = keys;
    let skeleton = rig(&["root", "root/hips", "root/hips/spine", "root/hips/spine/head"]);
    Pair::of(document(skeleton, vec![SourceClip::new("move", Ticks::SECOND, bones, Vec::new())]))
}

fn slide(from: Vec3, by: Vec3) -> BoneChannels {
    BoneChannels {
        translation: Some(channel(Interpolation::Linear, &[0.0, 1.0], &[from, from + by])),
        ..Default::default()
    }
}

fn turn(to: Quat) -> BoneChannels {
    BoneChannels {
        rotation: Some(channel(Interpolation::Linear, &[0.0, 1.0], &[Quat::IDENTITY, to])),
        ..Default::default()
    }
}

#[test]
fn a_seam_names_its_worst_bone_and_the_distance() {
    // The head is 10 cm from the axis, so a sixth of a turn moves it by 10 cm.
    figure(2, turn(Quat::from_rotation_x(60f32.to_radians()))).assert_warns(
        "move",
        "loop = true",
        Code::LoopSeam,
        "`head` jumps 10.0 cm",
    );
    let nod = figure(3, turn(Quat::from_rotation_x(1.0)));
    nod.assert_warns("move", "loop = true", Code::LoopSeam, "`head`");
    nod.assert_quiet("move", "loop = false");
}

#[test]
fn travel_and_turning_are_no_seam_as_root_motion_but_a_tilt_is() {
    let (both, walk) =
        ("loop = true, root_motion = true", figure(0, slide(Vec3::ZERO, Vec3::new(50.0, 0.0, 9.0))));
    walk.assert_quiet("move", both);
    walk.assert_warns("move", "loop = true", Code::LoopSeam, "root_motion = true");
    figure(0, turn(Quat::from_rotation_z(2.5))).assert_quiet("move", both);
    figure(0, turn(Quat::from_rotation_x(0.5))).assert_warns("move", both, Code::LoopSeam, "`head`");
}

#[test]
fn a_still_root_points_at_the_bone_that_travels() {
    let hips = figure(1, slide(Vec3::new(4.0, 0.0, 10.0), Vec3::Y * 80.0));
    hips.assert_warns("move", "root_motion = true", Code::NoRootMotion, "`hips` travels 80.0 cm");
    let bow = figure(1, turn(Quat::from_rotation_x(1.5))).warnings("move", "root_motion = true", "move");
    assert!(bow[0].code == Code::NoRootMotion && !bow[0].message.contains("travels"), "{bow:?}");
}

#[test]
fn a_skeleton_or_a_clip_in_another_unit_is_suspect() {
    let demo = poseplan_demo_character::document();
    let name = demo.clips[0].name.as_str();
    let scaled = |factor: f32| {
        let mut scaled = demo.clone();
        let mut bones: Vec<Bone> = demo.skeleton.bones().to_vec();
        for (bone, keys) in bones.iter_mut().zip(&mut scaled.clips[0].bones) {
            bone.rest.translation *= factor;
            keys.translation = Channel::constant(bone.rest.translation).ok();
        }
        (scaled.skeleton, scaled.rest_is_trusted) = (Skeleton::new(bones).unwrap(), false);
        scaled
    };
    let on_demo = |factor| Pair([Arc::new(scaled(factor)), Arc::new(demo.clone())]);
    for (factor, cause) in
        [(100.0, "100 times longer"), (0.1, "10 times shorter"), (2.54, "2.54 times longer")]
    {
        on_demo(factor).assert_warns(name, "loop = false", Code::SuspectUnitScale, cause);
    }
    on_demo(1.3).assert_quiet(name, "loop = false");
    for factor in [0.01, 100.0] {
        Pair::of(scaled(factor)).assert_warns(
            name,
            "loop = false",
            Code::SuspectUnitScale,
            "the skeleton measures",
        );
    }
    for factor in [0.05, 10.0] {
        Pair::of(scaled(factor)).assert_quiet(name, "loop = false");
    }
}

#[test]
fn published_loops_are_quiet_and_other_clips_have_seams() {
    let Some(library) = Pair::real(QUATERNIUS) else { return };
    let loops: Vec<&str> = library.names().filter(|name| name.ends_with("_Loop")).collect();
    assert_eq!(loops.len(), 19);
    loops.iter().for_each(|name| library.assert_quiet(name, "loop = true"));
    for name in ["Hit_Head", "Death01", "Jump_Start", "Sitting_Enter"] {
        library.assert_warns(name, "loop = true", Code::LoopSeam, "jumps");
    }
    let knight = Pair::real("kaykit/Knight.glb").unwrap();
    let cycles =
        knight.names().filter(|name| ["Walking", "Running", "Idle"].iter().any(|part| name.contains(part)));
    cycles.for_each(|name| knight.assert_quiet(name, "loop = true"));
    let gaits = Pair::real("ozz-pab/locomotions.fbx").unwrap();
    gaits.names().for_each(|name| gaits.assert_quiet(name, "loop = true, root_motion = true"));
    let uncut = Pair::real("accad/Male1_B3_Walk.bvh").unwrap();
    uncut.assert_warns("Male1_B3_Walk", "loop = true, root_motion = true", Code::LoopSeam, "jumps");
}

#[test]
fn published_root_motion_is_found_and_its_absence_too() {
    let Some(library) = Pair::real(QUATERNIUS) else { return };
    for name in ["Roll", "Sword_Attack"] {
        library.assert_quiet(&format!("{name}_RM"), "root_motion = true");
        library.assert_warns(name, "root_motion = true", Code::NoRootMotion, "`root`");
    }
    let knight = Pair::real("kaykit/Knight.glb").unwrap();
    knight.assert_quiet("Dodge_Forward", "root_motion = true");
    knight.assert_warns("Running_A", "root_motion = true", Code::NoRootMotion, "`root`");
}

#[test]
fn published_additives_are_quiet_only_on_a_sensible_base() {
    let Some(library) = Pair::real(QUATERNIUS) else { return };
    for (clip, base, is_suspect) in [
        ("Hit_Chest", "Hit_Chest", false),
        ("Hit_Chest", "Idle_Loop", false),
        ("Pistol_Shoot", "Pistol_Aim_Neutral", false),
        ("Pistol_Aim_Up", "Pistol_Aim_Neutral", false),
        ("Pistol_Aim_Down", "Pistol_Aim_Neutral", false),
        ("Pistol_Aim_Up", "Idle_Loop", false),
        ("Pistol_Aim_Up", "A_TPose", true),
        ("Pistol_Aim_Up", "Crouch_Idle_Loop", true),
        ("Hit_Chest", "A_TPose", true),
        ("Hit_Chest", "Crouch_Idle_Loop", true),
        ("Hit_Chest", "Pistol_Aim_Neutral", true),
    ] {
        let found = library.warnings(clip, "additive = 'local', base = { clip = 'base', time = 0.0 }", base);
        let codes: Vec<Code> = found.iter().map(|warning| warning.code).collect();
        assert_eq!(
            codes,
            Vec::from_iter(is_suspect.then_some(Code::SuspectAdditiveBase)),
            "{clip} on {base}"
        );
    }
    let knight = Pair::real("kaykit/Knight.glb").unwrap();
    knight.assert_quiet("Hit_A", "additive = 'local'");
    knight.assert_warns(
        "Hit_A",
        "additive = 'local', base = 'reference'",
        Code::SuspectAdditiveBase,
        "never near",
    );
}

//! Real FBX files, against the world matrices that ufbx evaluates after converting the scene itself.

use crate::support::*;
use poseplan::glam::{Mat4, Vec3};
use poseplan::{Ticks, Transform};
use poseplan_compiler::SourceDocument;
use poseplan_import::import_file;
use poseplan_test_data::{animation_files, data_dir};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

fn fbx_files(data: &Path) -> Vec<PathBuf> {
    let mut files = animation_files(data);
    files.retain(|path| path.extension().unwrap() == "fbx");
    assert!(!files.is_empty());
    files
}

/// The scene with a root that takes it to right-handed Y-up centimetres.
fn load(path: &Path) -> ufbx::SceneRoot {
    let target_axes = ufbx::CoordinateAxes::right_handed_y_up();
    let options =
        ufbx::LoadOpts { target_axes, target_unit_meters: 0.01, ignore_geometry: true, ..Default::default() };
    ufbx::load_memory(&std::fs::read(path).unwrap(), options).unwrap()
}

/// Checks a bone's origin and, unless the file has shear, points 1 cm along the bone's axes.
fn assert_matches(
    document: &SourceDocument,
    bone: Transform,
    root: &ufbx::Matrix,
    world: &ufbx::Matrix,
    context: &str,
) {
    // Our bones are expressed on the converted axes, and ufbx's on the file's own.
    let m = ufbx::matrix_mul(world, &ufbx::matrix_invert(root));
    let columns = [
        [m.m00, m.m20, m.m10, 0.0],
        [m.m02, m.m22, m.m12, 0.0],
        [m.m01, m.m21, m.m11, 0.0],
        [m.m03, m.m23, m.m13, 1.0],
    ];
    let expected = Mat4::from_cols_array_2d(&columns.map(|column| column.map(|number| number as f32)));
    let points = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
    for &point in &points[..if document.warnings.is_empty() { 4 } else { 1 }] {
        let error = bone.transform_point(point).distance(expected.transform_point3(point));
        assert!(error < 0.01, "{context}: {point} is {error} cm off");
    }
}

#[test]
fn every_take_matches_ufbx_on_its_frames() {
    let Some(data) = data_dir() else { return };
    for path in fbx_files(&data) {
        let (document, scene) = (import_file(&path).unwrap(), load(&path));
        assert_eq!(document.clips.len(), scene.anim_stacks.len());
        let rate = scene.settings.frames_per_second;
        for (clip, stack) in document.clips.iter().zip(&scene.anim_stacks) {
            let last_frame = ((stack.time_end - stack.time_begin) * rate).round() as u32;
            for frame in (0..last_frame).step_by(3).chain([last_frame]) {
                let seconds = f64::from(frame) / rate;
                // Rounding must not leave the frame short of a stepped key that is on it.
                let file_seconds = stack.time_begin + seconds + 1e-12;
                let posed =
                    ufbx::evaluate_scene(&scene, &stack.anim, file_seconds, Default::default()).unwrap();
                let pose = clip.component_pose(&document.skeleton, Ticks::from_seconds(seconds));
                for (name, bone) in bone_names(&document).into_iter().zip(pose) {
                    let node = ufbx::find_node(&posed, name).unwrap();
                    let context = format!("{}, {}, frame {frame}, {name}", path.display(), clip.name);
                    assert_matches(
                        &document,
                        bone,
                        &posed.root_node.node_to_world,
                        &node.node_to_world,
                        &context,
                    );
                }
            }
        }
    }
}

#[test]
fn the_rest_pose_is_the_skins_bind_pose_or_else_the_saved_pose() {
    let Some(data) = data_dir() else { return };
    for path in fbx_files(&data) {
        let (document, scene) = (import_file(&path).unwrap(), load(&path));
        assert_eq!(document.rest_is_trusted, !scene.skin_clusters.is_empty(), "{}", path.display());
        let root = &scene.root_node.node_to_world;
        let check = |name: &str, world| {
            assert_matches(
                &document,
                at_rest(&document, name),
                root,
                world,
                &format!("{}, {name}", path.display()),
            );
        };
        for cluster in &scene.skin_clusters {
            check(&cluster.bone_node.as_ref().unwrap().element.name, &cluster.bind_to_world);
        }
        for name in bone_names(&document).into_iter().filter(|_| !document.rest_is_trusted) {
            check(name, &ufbx::find_node(&scene, name).unwrap().node_to_world);
        }
    }
}

#[test]
fn animation_only_files_share_their_skeletons_hierarchy_but_not_its_trust() {
    let Some(data) = data_dir() else { return };
    let import = |name: &str| import_file(&data.join("ozz-pab").join(name)).unwrap();
    // The clips spell some leaf bones without the skeleton's spaces.
    let paths = |document: &SourceDocument| -> BTreeSet<String> {
        document.skeleton.indices().map(|bone| document.skeleton.path(bone).replace(' ', "")).collect()
    };
    let rig = import("skeleton.fbx");
    assert!(rig.rest_is_trusted);
    for name in ["walk.fbx", "jog.fbx", "run.fbx", "crackhead.fbx"] {
        let document = import(name);
        assert!(!document.rest_is_trusted);
        assert_eq!(paths(&document), paths(&rig));
        assert_eq!(
            bone_names(&document).iter().filter(|name| rig.skeleton.named(name).is_empty()).count(),
            13
        );
        assert!(document.clips[0].bones.iter().all(|bone| bone.times().count() == 3));
    }
}

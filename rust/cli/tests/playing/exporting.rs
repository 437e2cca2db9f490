//! `poseplan export`: its files are imported again, and compared with `run` and with their sources.

use crate::expecting::{scenario, walker};
use crate::support::{Folder, position};
use poseplan::glam::{Quat, Vec3};
use poseplan::{Ticks, Transform};
use poseplan_import::{SkinnedMesh, import_file, import_meshes};

fn skinned(mesh: &SkinnedMesh, pose: &[Transform]) -> Vec<Vec3> {
    let vertex = |at: usize| {
        let part = |(bone, weight): (&poseplan::BoneIndex, f32)| {
            let bound = mesh.inverse_binds[bone.get()].transform_point3(mesh.positions[at]);
            pose[bone.get()].transform_point(bound) * weight
        };
        mesh.joints[at].iter().zip(mesh.weights[at]).map(part).sum()
    };
    (0..mesh.positions.len()).map(vertex).collect()
}

#[test]
fn an_export_imports_again_to_the_poses_of_the_run() {
    let folder = Folder::with_demo();
    assert_eq!(folder.json(&["export", "hero.scenario.toml", "-o", "out.glb"])["generated_mesh"], true);
    let (back, frames) =
        (import_file(&folder.path("out.glb")).unwrap(), folder.json_lines(&["run", "hero.scenario.toml"]));
    assert_eq!((back.clips[0].name.as_str(), frames.len(), &back.warnings[..]), ("hero", 120, &[][..]));
    for frame in &frames {
        let pose = back.clips[0]
            .component_pose(&back.skeleton, Ticks::from_seconds(frame["time"].as_f64().unwrap()));
        assert_eq!(pose.len(), frame["bones"].as_object().unwrap().len());
        for (bone, found) in back.skeleton.bones().iter().zip(pose) {
            let rotation: Quat =
                serde_json::from_value(frame["bones"][&bone.name]["rotation"].clone()).unwrap();
            assert!(found.translation.distance(position(frame, &bone.name)) < 0.01, "{}", bone.name);
            assert!(found.rotation.abs_diff_eq(rotation * found.rotation.dot(rotation).signum(), 1e-4));
        }
    }
    let [mesh] = import_meshes(&folder.path("out.glb")).unwrap().try_into().unwrap();
    let pose = back.clips[0].component_pose(&back.skeleton, Ticks::SECOND);
    let (vertices, hand) = (skinned(&mesh, &pose), position(&frames[60], "hand_r"));
    assert!(
        vertices.iter().any(|vertex| vertex.distance(hand) < 0.01),
        "the forearm's stick ends at the hand"
    );
}

#[test]
fn world_carries_the_root_and_curves_come_along() {
    let folder = walker();
    folder.write("a.toml", scenario(""));
    for (flags, along) in [(&[][..], 0.0), (&["--world"], 250.0)] {
        folder.run(&[&["export", "a.toml", "-o", "out.glb"], flags].concat()).succeeded();
        let pose = folder.json(&["sample", "out.glb", "--time", "2.5"]);
        assert!(position(&pose, "hips").distance(Vec3::new(0.0, along, 90.0)) < 0.01);
        assert!(position(&pose, "foot").distance(Vec3::new(0.0, along - 50.0, 0.0)) < 0.01);
        assert_eq!(pose["curves"]["down"], 1.0);
    }
}

#[test]
fn a_real_mesh_is_skinned_as_its_source_is() {
    let Some(data) = poseplan_test_data::data_dir() else { return };
    let (folder, mut compared) = (Folder::new(), 0);
    let is_small = |path: &std::path::PathBuf| path.metadata().unwrap().len() < 600_000;
    for path in poseplan_test_data::animation_files(&data).into_iter().filter(is_small) {
        let Some(meshes) = import_meshes(&path).ok().filter(|meshes| !meshes.is_empty()) else { continue };
        let source = import_file(&path).unwrap();
        let Some(clip) = source.clips.first() else { continue };
        let plan = format!(
            "skeleton = '{0}'\ntolerance = 0\nclips.it = {{ file = '{0}', index = 0 }}\nlayers = [{{ name = 'all', source = 'it' }}]",
            path.display()
        );
        folder.write("plan.toml", plan);
        folder.write("a.toml", "plan = 'plan.toml'\nfps = 4\nframes = 2");
        assert_eq!(folder.json(&["export", "a.toml", "-o", "out.glb"])["generated_mesh"], false);
        let (back, time) = (import_file(&folder.path("out.glb")).unwrap(), Ticks::from_seconds(0.25));
        let poses =
            [clip.component_pose(&source.skeleton, time), back.clips[0].component_pose(&back.skeleton, time)];
        let written = import_meshes(&folder.path("out.glb")).unwrap();
        assert_eq!(written.len(), meshes.len());
        for (before, after) in meshes.iter().zip(&written) {
            assert_eq!(before.triangles, after.triangles);
            let (before, after) = (skinned(before, &poses[0]), skinned(after, &poses[1]));
            let size = before.iter().map(|vertex| vertex.length()).fold(100.0, f32::max);
            assert!(
                before.iter().zip(&after).all(|(a, b)| a.distance(*b) < size * 1e-4),
                "{}",
                path.display()
            );
        }
        compared += 1;
    }
    assert!(compared >= 3);
}

#[test]
fn only_an_earlier_export_is_replaced_unasked() {
    let folder = Folder::with_demo();
    let export =
        |arguments: &[&str]| folder.run(&[&["export", "hero.scenario.toml", "-o"], arguments].concat());
    let sources = || ["character.glb", "locomotion.glb", "hero.plan.toml"].map(|name| folder.read(name));
    let before = sources();
    export(&["character.glb", "--force"]).refused(&["WouldOverwriteSource"]);
    export(&["locomotion.glb"]).refused(&["WouldOverwriteSource", "--force"]);
    export(&["hero.plan.toml"]).refused(&["must end in `.glb`"]);
    export(&["out.glb", "--mesh", "character.glb"]).refused(&["needs a file with a mesh"]);
    assert!(sources() == before);
    export(&["locomotion.glb", "--force"]).succeeded();
    export(&["out.glb", "--mesh", "locomotion.glb"]).succeeded();

    let other = walker();
    other.write("a.toml", scenario(""));
    other.write("hero.glb", folder.read("out.glb"));
    other
        .run(&["export", "a.toml", "-o", "out.glb", "--mesh", "hero.glb"])
        .refused(&["does not fit", "UnknownBone"]);
    other.write("none.toml", "plan = 'walk.plan.toml'\nframes = 0");
    other.run(&["export", "none.toml", "-o", "out.glb"]).refused(&["has 0 frames"]);
}

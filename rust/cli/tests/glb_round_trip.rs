//! Documents written as GLB and imported again.

use poseplan::glam::Vec3;
use poseplan::keys::{Channel, Interpolation};
use poseplan::{Ticks, Transform};
use poseplan_cli::glb;
use poseplan_compiler::{SourceCurve, SourceDocument};
use poseplan_import::{Format, ImportOptions, import_bytes, import_file};

/// In centimetres, for a point 3 cm from a joint.
const TOLERANCE: f32 = 0.01;

fn round_trip(document: &SourceDocument) -> SourceDocument {
    import_bytes(Format::Gltf, "written.glb", &glb::write(document), &ImportOptions::default()).unwrap()
}

fn assert_same_motion(before: &SourceDocument, after: &SourceDocument, name: &str) {
    let paths = |document: &SourceDocument| -> Vec<String> {
        document.skeleton.indices().map(|bone| document.skeleton.path(bone)).collect()
    };
    assert_eq!(paths(before), paths(after), "{name}");
    let assert_close = |before: Vec<Transform>, after: Vec<Transform>, when: &str| {
        for (before, after) in before.iter().zip(&after) {
            for point in Vec3::AXES.map(|axis| axis * 3.0 / before.scale.abs().max_element().max(1.0)) {
                let error = before.transform_point(point).distance(after.transform_point(point));
                assert!(error < TOLERANCE, "{name} is {error} cm off in {when}");
            }
        }
    };
    let rest = |document: &SourceDocument| document.skeleton.to_component(document.skeleton.rest_pose());
    assert_close(rest(before), rest(after), "the rest pose");
    assert_eq!(before.clips.len(), after.clips.len(), "{name}");
    for (old, new) in before.clips.iter().zip(&after.clips) {
        assert_eq!(old.name, new.name);
        assert!((old.duration - new.duration).seconds().abs() < 1e-5, "{name} {}", old.name);
        for time in
            [0.0, 0.137, 0.481, 0.793].map(|share| Ticks::from_seconds(old.duration.seconds() * share))
        {
            assert_close(
                old.component_pose(&before.skeleton, time),
                new.component_pose(&after.skeleton, time),
                &old.name,
            );
            assert_eq!(old.curves.len(), new.curves.len(), "{name} {}", old.name);
            for curve in &old.curves {
                let twin = new.curves.iter().find(|twin| twin.name == curve.name).unwrap();
                assert!(
                    (curve.keys.sample(time) - twin.keys.sample(time)).abs() < 1e-4,
                    "{name} {}",
                    curve.name
                );
            }
        }
    }
}

#[test]
fn the_demo_character_comes_back_without_a_warning() {
    let before = poseplan_demo_character::document();
    let after = round_trip(&before);
    assert_same_motion(&before, &after, "the demo character");
    assert!(after.rest_is_trusted);
    assert_eq!(after.warnings, []);
}

#[test]
fn curves_come_back_by_name() {
    let mut before = poseplan_demo_character::document();
    for (clip, name, peak) in [(0, "blink", 1.0), (0, "smile", 0.4), (3, "smile", -2.0)] {
        let keys =
            Channel::new(Interpolation::Linear, vec![Ticks::ZERO, Ticks::SECOND], vec![0.0, peak]).unwrap();
        before.clips[clip].curves.push(SourceCurve { name: name.into(), keys });
    }
    assert_same_motion(&before, &round_trip(&before), "the demo character");
}

#[test]
fn every_real_file_comes_back() {
    let Some(data) = poseplan_test_data::data_dir() else { return };
    for path in poseplan_test_data::animation_files(&data) {
        let before = import_file(&path).unwrap();
        assert_same_motion(&before, &round_trip(&before), &path.display().to_string());
    }
}

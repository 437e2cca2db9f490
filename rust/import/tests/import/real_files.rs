//! Files made by other people, against answers from other implementations.

use poseplan::Ticks;
use poseplan_import::import_file;
use poseplan_test_data::{animation_files, data_dir, expected_files};

#[test]
fn every_file_imports_with_finite_poses() {
    let Some(data) = data_dir() else { return };
    let files = animation_files(&data);
    assert!(!files.is_empty());
    for path in files {
        let document = import_file(&path).unwrap_or_else(|problem| panic!("{problem}"));
        for clip in &document.clips {
            assert_eq!(clip.bones.len(), document.skeleton.bones().len());
            let pose = clip.component_pose(&document.skeleton, Ticks(clip.duration.0 / 3));
            assert!(pose.iter().all(|bone| bone.is_finite()), "{}: {}", path.display(), clip.name);
        }
    }
}

#[test]
fn every_expected_pose_is_met_within_half_a_millimetre() {
    let Some(data) = data_dir() else { return };
    for expected in expected_files(&data) {
        let document = import_file(&expected.file).unwrap();
        let mut worst = 0f32;
        for case in &expected.cases {
            let clip = &document.clips[case.clip_index];
            assert_eq!(clip.name, case.clip);
            let pose = clip.component_pose(&document.skeleton, Ticks::from_seconds(case.time));
            for (name, &position) in &case.bones {
                let bone = document.skeleton.find(name).unwrap_or_else(|error| panic!("{name}: {error}"));
                let error = pose[bone.get()].translation.distance(position.into());
                assert!(
                    error <= 0.05,
                    "{}, {} at {}: {name} is {error} cm off",
                    expected.file.display(),
                    case.clip,
                    case.time
                );
                worst = worst.max(error);
            }
        }
        println!("{worst:.5} cm over {} cases of {}", expected.cases.len(), expected.file.display());
    }
}

//! Compressed clips against their source keys, sampled by the reference at times that the compiler never looked at.

use crate::puppet::{self, PREAMBLE};
use crate::random::Draw;
use crate::random::clips::{self, Style};
use crate::random::rigs::{self, Scales};
use crate::reference::keys;
use crate::reference::math::{Placement, component, quotient};
use crate::support::{compile_with, document};
use fastrand::Rng;
use poseplan::glam::{DVec3, Vec3};
use poseplan::keys::{Channel, Interpolation};
use poseplan::{Skeleton, Ticks};
use poseplan_compiler::{Code, CookedClip, DEFAULT_TOLERANCE, SourceClip};
use poseplan_import::import_file;
use poseplan_test_data::{animation_files, data_dir, expected_files};
use std::collections::BTreeMap;

/// The furthest that a point of skin, 3 cm from its joint at rest, is from where the source puts it.
fn worst_error(skeleton: &Skeleton, clip: &SourceClip, cooked: &mut CookedClip, samples: i64) -> f64 {
    let (rng, bones) = (&mut Rng::with_seed(0), 0..skeleton.bones().len());
    let rest: Vec<Placement> = skeleton.bones().iter().map(|bone| bone.rest.into()).collect();
    let skin =
        |bone| quotient(DVec3::splat(3.0), component(skeleton, &rest, Some(bone)).scale.abs(), DVec3::ZERO);
    let skin: Vec<DVec3> = bones.clone().map(skin).collect();
    let mut worst = 0.0f64;
    for sample in 0..=samples {
        let time =
            ((sample as f64 + rng.f64() - 0.5) / samples as f64).clamp(0.0, 1.0) * clip.duration.0 as f64;
        let locals: Vec<_> =
            bones.clone().map(|bone| keys::local(skeleton, clip, bone, time as i64)).collect();
        let directions = [(); 3].map(|()| rng.vector(1.0).as_dvec3().normalize());
        for (bone, found) in cooked.component_pose(Ticks(time as i64)).into_iter().enumerate() {
            assert!(found.is_finite());
            let (found, expected) = (Placement::from(found), component(skeleton, &locals, Some(bone)));
            for point in
                directions.into_iter().flat_map(|direction| [direction * skin[bone], -direction * skin[bone]])
            {
                worst = worst.max(found.point(point).distance(expected.point(point)));
            }
        }
    }
    worst
}

#[test]
fn seeded_clips_stay_within_their_tolerance() {
    let (mut quantised, mut failures) = (0, Vec::new());
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let (scales, bones) = (Scales::random(rng), rng.usize(1..20));
        let (style, tolerance) =
            (rng.pick(&[Style::Baked, Style::Sparse, Style::Stepped]), rng.pick(&[0.01, 0.1, 0.1, 1.0]));
        let skeleton = rigs::skeleton(rng, bones, scales);
        let clip = clips::clip(rng, &skeleton, style, scales);
        let mut cooked = CookedClip::new(&skeleton, &clip, tolerance).unwrap();
        quantised += usize::from(!cooked.clip().is_exact());
        let error = worst_error(&skeleton, &clip, &mut cooked, 500);
        if error > tolerance.into() {
            failures.push(format!("seed {seed} ({scales:?}, {style:?}): {error} cm, over {tolerance}"));
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
    assert!((150..290).contains(&quantised), "{quantised} were quantised");
}

/// The puppet's hand moves along Y through `(seconds, values)`.
fn hand_clip(interpolation: Interpolation, seconds: &[f64], values: &[f32]) -> SourceClip {
    let mut clip = puppet::clip(&puppet::skeleton(), "take", |_| Default::default());
    let (times, values) =
        (seconds.iter().copied().map(Ticks::from_seconds), values.iter().map(|&y| Vec3::Y * y));
    clip.bones[6].translation = Some(Channel::new(interpolation, times.collect(), values.collect()).unwrap());
    clip
}

#[test]
fn step_keys_take_the_exact_encoding_and_say_so() {
    let clip = hand_clip(Interpolation::Step, &[0.0, 0.5, 1.0], &[0.0, 5.0, 5.0]);
    let mut cooked = CookedClip::new(&puppet::skeleton(), &clip, DEFAULT_TOLERANCE).unwrap();
    assert!(cooked.clip().is_exact());
    let half = Ticks::from_seconds(0.5);
    assert_eq!([half - Ticks(1), half].map(|time| cooked.component_pose(time)[6].translation.y), [0.0, 5.0]);
    let files = [("puppet", puppet::puppet_file()), ("take", document(puppet::skeleton(), vec![clip]))];
    let warnings = compile_with(&format!("{PREAMBLE}[clips.take]\nfile = 'take'"), files).unwrap().warnings;
    assert_eq!(warnings.iter().map(|warning| warning.code).collect::<Vec<_>>(), [Code::ExactEncoding]);
}

#[test]
fn a_brief_move_between_two_close_keys_is_not_lost() {
    // Both keys are at 0. Only their tangents throw the hand out, by about 1 cm, for 3 ms.
    let clip = hand_clip(Interpolation::Cubic, &[0.1, 0.103], &[0.0, 0.0, 1500.0, -1500.0, 0.0, 0.0]);
    let mut cooked = CookedClip::new(&puppet::skeleton(), &clip, DEFAULT_TOLERANCE).unwrap();
    let error = worst_error(&puppet::skeleton(), &clip, &mut cooked, 2000);
    assert!(error <= DEFAULT_TOLERANCE.into(), "{error} cm");
}

#[test]
fn a_limb_hidden_by_zero_scale_keeps_its_rotations_for_a_blend_that_shows_it() {
    let mut clip = puppet::clip(&puppet::skeleton(), "take", |_| Default::default());
    clip.bones[4].scale = puppet::keys(&[Vec3::ZERO]);
    clip.bones[5].rotation = puppet::keys(&[puppet::turn(0.0), puppet::turn(160.0)]);
    let mut cooked = CookedClip::new(&puppet::skeleton(), &clip, DEFAULT_TOLERANCE).unwrap();
    let elbow = cooked.component_pose(Ticks::from_seconds(0.25))[5].rotation;
    assert!(3.0 * elbow.angle_between(puppet::turn(40.0)) <= DEFAULT_TOLERANCE, "{elbow}");
}

#[test]
fn real_clips_from_every_folder_stay_within_the_tolerance() {
    let Some(data) = data_dir() else { return };
    let mut by_folder = BTreeMap::<_, Vec<_>>::new();
    for file in animation_files(&data) {
        by_folder
            .entry(file.strip_prefix(&data).unwrap().iter().next().unwrap().to_owned())
            .or_default()
            .push(file);
    }
    for (folder, files) in by_folder {
        let (mut worst, mut count, mut exact) = (0.0f64, 0, 0);
        for file in files.iter().step_by(files.len().div_ceil(3)) {
            let source = import_file(file).unwrap();
            for clip in source.clips.iter().step_by(source.clips.len().div_ceil(5).max(1)) {
                let mut cooked = CookedClip::new(&source.skeleton, clip, DEFAULT_TOLERANCE).unwrap();
                let samples = (clip.duration.seconds() * 400.0).clamp(400.0, 2000.0) as i64;
                let error = worst_error(&source.skeleton, clip, &mut cooked, samples);
                assert!(error <= DEFAULT_TOLERANCE.into(), "{} in {}: {error} cm", clip.name, file.display());
                (worst, count, exact) =
                    (worst.max(error), count + 1, exact + usize::from(cooked.clip().is_exact()));
            }
        }
        println!("{}: {count} clips, {exact} exact, within {worst:.4} cm", folder.display());
        assert!(count > 0);
    }
}

#[test]
fn every_expected_pose_survives_compression() {
    let Some(data) = data_dir() else { return };
    let (mut worst, mut poses) = (0.0f32, 0);
    for expected in expected_files(&data) {
        let source = import_file(&expected.file).unwrap();
        for cases in expected.cases.chunk_by(|a, b| a.clip_index == b.clip_index) {
            let clip = &source.clips[cases[0].clip_index];
            let mut cooked = CookedClip::new(&source.skeleton, clip, DEFAULT_TOLERANCE).unwrap();
            for case in cases {
                let pose = cooked.component_pose(Ticks::from_seconds(case.time));
                for (bone, &position) in &case.bones {
                    let error =
                        pose[source.skeleton.find(bone).unwrap().get()].translation.distance(position.into());
                    assert!(
                        error <= 0.15,
                        "{bone} in {} of {}: {error} cm",
                        case.clip,
                        expected.file.display()
                    );
                    worst = worst.max(error);
                }
                poses += 1;
            }
        }
    }
    println!("{poses} poses, within {worst:.4} cm");
    assert!(poses > 0);
}

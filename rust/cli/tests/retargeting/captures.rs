//! Motion capture on real rigs by unedited drafts, measured from joint positions and not by the retargeter.

use crate::rigs::{KAYKIT, UAL, clip, real, rest, sided, times};
use poseplan::glam::Vec3;
use poseplan::{Ticks, Transform};
use poseplan_compiler::retarget::{Profile, draft};
use poseplan_compiler::{Code, SourceClip, SourceDocument};

/// Hip, knee, ankle, ball, shoulder, elbow and wrist.
type Joints = [&'static str; 7];
const CAPTURE_JOINTS: Joints =
    ["{Left}UpLeg", "{Left}Leg", "{Left}Foot", "{Left}ToeBase", "{Left}Arm", "{Left}ForeArm", "{Left}Hand"];
const UAL_JOINTS: Joints = [
    "DEF-thigh.{L}",
    "DEF-shin.{L}",
    "DEF-foot.{L}",
    "DEF-toe.{L}",
    "DEF-upper_arm.{L}",
    "DEF-forearm.{L}",
    "DEF-hand.{L}",
];
const KAYKIT_JOINTS: Joints =
    ["upperleg.{l}", "lowerleg.{l}", "foot.{l}", "toes.{l}", "upperarm.{l}", "lowerarm.{l}", "wrist.{l}"];
const HIP: usize = 0;
const ANKLE: usize = 2;
const BALL: usize = 3;
const SHOULDER: usize = 4;
/// Also between the keys of a capture at 30 frames a second.
const RATE: f64 = 120.0;

struct Capture {
    file: &'static str,
    centimetres_per_unit: f32,
}

const WALK: Capture = Capture { file: "cmu/02_01.bvh", centimetres_per_unit: 5.64 };
const RUN: Capture = Capture { file: "accad/Male1_C03_Run.bvh", centimetres_per_unit: 1.0 };

/// The joints of the left side and of the right.
type Pose = [[Transform; 7]; 2];

fn pick(document: &SourceDocument, joints: Joints, pose: &[Transform]) -> Pose {
    [0, 1].map(|side| joints.map(|name| pose[document.skeleton.find(&sided(name, side)).unwrap().get()]))
}

/// Without the first frame, which in CMU's files is an added T pose.
fn poses(document: &SourceDocument, joints: Joints, clip: &SourceClip) -> Vec<Pose> {
    times(clip, RATE)
        .skip(1)
        .map(|time| pick(document, joints, &clip.component_pose(&document.skeleton, time)))
        .collect()
}

fn line(side: &[Transform; 7], from: usize) -> Vec3 {
    side[from + 1].translation - side[from].translation
}

fn degrees(a: Vec3, b: Vec3) -> f32 {
    a.angle_between(b).to_degrees()
}

/// Frames in which the source's ankle or ball moves at under 60 cm/s, within 3 cm of its lowest in that half second.
fn contacts(source: &[Pose], side: usize, unit: f32) -> Vec<usize> {
    let rests = |frame: usize, joint: usize| {
        let at = |frame: usize| source[frame][side][joint].translation * unit;
        let speed = at(frame + 2).distance(at(frame - 2)) * RATE as f32 / 4.0;
        let nearby = frame.saturating_sub(30)..source.len().min(frame + 30);
        let lowest = nearby.map(|near| at(near).z).fold(f32::MAX, f32::min);
        speed < 60.0 && at(frame).z < lowest + 3.0 && at(frame).z < 15.0
    };
    (2..source.len() - 2).filter(|&frame| rests(frame, ANKLE) || rests(frame, BALL)).collect()
}

fn check(capture: &Capture, rig: &str, joints: Joints, most_leg_degrees: f32) {
    let (Some(source), Some(target)) = (real(capture.file), real(rig)) else { return };
    let profile = Profile::read("p.toml", &draft(&source, &target)).unwrap();
    let result = profile.apply(&source, &source.clips[0], &target).unwrap();
    assert_eq!(result.warnings, []);
    let (from, to) = (poses(&source, CAPTURE_JOINTS, &source.clips[0]), poses(&target, joints, &result.clip));
    let standing = pick(&target, joints, &rest(&target));
    let length = length_error(&target, &result.clip);
    let [mut height, mut sunk, mut roll, mut arms, mut legs, mut leg_sum, mut hinge] = [0.0f32; 7];
    let mut contact_frames = 0;
    for side in 0..2 {
        let rise =
            |pose: &Pose, joint: usize| pose[side][joint].translation.z - standing[side][joint].translation.z;
        let clearance = |pose: &Pose| rise(pose, ANKLE).min(rise(pose, BALL));
        let turn =
            |pose: &Pose, joint: usize| pose[side][joint].rotation * standing[side][joint].rotation.inverse();
        let contacts = contacts(&from, side, capture.centimetres_per_unit);
        assert!(contacts.len() > from.len() / 10, "only {} frames of contact", contacts.len());
        contact_frames += contacts.len();
        for frame in contacts {
            height = height.max(clearance(&to[frame]).abs());
            roll = roll.max((turn(&to[frame], ANKLE) * Vec3::X).z.asin().abs().to_degrees());
        }
        for (source, pose) in from.iter().zip(&to) {
            sunk = sunk.max(-clearance(pose));
            let stray = |joint| degrees(line(&source[side], joint), line(&pose[side], joint));
            arms = arms.max(stray(SHOULDER)).max(stray(SHOULDER + 1));
            legs = legs.max(stray(HIP)).max(stray(HIP + 1));
            leg_sum += stray(HIP) + stray(HIP + 1);
            // At rest both rigs face +Y, where a knee folds backward and an elbow forward.
            for (joint, fold) in [(HIP, Vec3::NEG_Y), (SHOULDER, Vec3::Y)] {
                let (upper, lower) = (line(&pose[side], joint), line(&pose[side], joint + 1));
                let axis = turn(pose, joint) * line(&standing[side], joint).cross(fold);
                if degrees(upper, lower) > 20.0 {
                    hinge = hinge.max(degrees(upper.cross(lower), axis));
                }
            }
        }
    }
    let (mut shins, mut left_of_right) = (f32::MAX, 0.0);
    for (source, pose) in from.iter().zip(&to) {
        let across = |pose: &Pose, joint: usize| pose[0][joint].translation - pose[1][joint].translation;
        for joint in [HIP, SHOULDER] {
            assert!(degrees(across(source, joint), across(pose, joint)) < 20.0, "left is not left");
        }
        shins = shins.min(shin_gap(pose));
        left_of_right += across(pose, ANKLE).dot(across(pose, HIP).normalize()) / from.len() as f32;
    }
    assert!(shins > 5.0 && left_of_right > 5.0, "the legs cross: {shins}, {left_of_right}");
    let mean = leg_sum / (4 * from.len()) as f32;
    println!(
        "{} on {rig}: lengths {length:.5} cm; {contact_frames} contact samples, height {height:.2} cm, roll {roll:.1}; \
         sunk {sunk:.2} cm; arms {arms:.2}; legs {legs:.1}, mean {mean:.1}; hinges {hinge:.1}; shins {shins:.1} cm apart; {:?}",
        capture.file, result.quality
    );
    assert!(length < 1e-3 && height < 2.0 && sunk < 2.0);
    assert!(arms < 1.0 && legs < most_leg_degrees && mean < most_leg_degrees / 3.0);
    assert!(hinge < 25.0 && roll < 20.0);
}

/// How near the two shins come.
fn shin_gap(pose: &Pose) -> f32 {
    let points = |side: usize| {
        (0..=20)
            .map(move |step| pose[side][ANKLE].translation - line(&pose[side], HIP + 1) * step as f32 / 20.0)
    };
    points(0).flat_map(|left| points(1).map(move |right| left.distance(right))).fold(f32::MAX, f32::min)
}

/// The most that any bone's length changes, but for the hips' distance from the root.
fn length_error(target: &SourceDocument, clip: &SourceClip) -> f32 {
    let (skeleton, standing) = (&target.skeleton, rest(target));
    let error = |time: Ticks| {
        let pose = clip.component_pose(skeleton, time);
        let bones = skeleton.bones().iter().enumerate().filter(|(_, bone)| !bone.name.ends_with("hips"));
        let errors = bones.filter_map(|(index, bone)| {
            let parent = bone.parent?.get();
            let length = |pose: &[Transform]| pose[index].translation.distance(pose[parent].translation);
            Some((length(&pose) - length(&standing)).abs())
        });
        errors.fold(0.0, f32::max)
    };
    times(clip, RATE).map(error).fold(0.0, f32::max)
}

#[test]
fn a_cmu_walk_plays_on_the_quaternius_rig() {
    check(&WALK, UAL, UAL_JOINTS, 20.0);
}

#[test]
fn an_accad_run_plays_on_the_quaternius_rig() {
    check(&RUN, UAL, UAL_JOINTS, 20.0);
}

// Its ankles are 14 cm high on legs of 38 cm, so its knees take up much more as a foot rolls.
#[test]
fn a_cmu_walk_plays_on_the_kaykit_rig() {
    check(&WALK, KAYKIT, KAYKIT_JOINTS, 35.0);
}

#[test]
fn an_accad_run_plays_on_the_kaykit_rig() {
    check(&RUN, KAYKIT, KAYKIT_JOINTS, 35.0);
}

#[test]
fn one_profile_serves_all_51_accad_takes() {
    let (Some(run), Some(target)) = (real(RUN.file), real(UAL)) else { return };
    let profile = Profile::read("p.toml", &draft(&run, &target)).unwrap();
    let takes = poseplan_test_data::animation_files(&poseplan_test_data::data_dir().unwrap().join("accad"));
    let mut hashes = std::collections::BTreeSet::new();
    for file in &takes {
        let take = poseplan_import::import_file(file).unwrap();
        let result = profile.apply(&take, &take.clips[0], &target).unwrap();
        assert_eq!(result.warnings, [], "{file:?}");
        hashes.insert(take.contract().hash());
    }
    assert_eq!(takes.len(), 51);
    assert!(hashes.len() > 1);
}

#[test]
fn a_profile_drafted_from_a_run_stands_a_standing_take_upright() {
    let (Some(run), Some(stand), Some(target)) =
        (real(RUN.file), real("accad/Male1_A1_Stand.bvh"), real(UAL))
    else {
        return;
    };
    let result = Profile::read("p.toml", &draft(&run, &target))
        .unwrap()
        .apply(&stand, &stand.clips[0], &target)
        .unwrap();
    let (pose, standing) = (result.clip.component_pose(&target.skeleton, Ticks::SECOND), rest(&target));
    for name in [
        "DEF-hips",
        "DEF-spine.003",
        "DEF-head",
        "DEF-shoulder.L",
        "DEF-shoulder.R",
        "DEF-foot.L",
        "DEF-foot.R",
    ] {
        let bone = target.skeleton.find(name).unwrap().get();
        let tilt = degrees(pose[bone].rotation * standing[bone].rotation.inverse() * Vec3::Z, Vec3::Z);

        assert!(tilt < 15.0, "{name} tilts by {tilt}");
    }
}

#[test]
fn another_cmu_subject_is_refused() {
    let (Some(walk), Some(other), Some(target)) = (real(WALK.file), real("cmu/09_01.bvh"), real(UAL)) else {
        return;
    };
    let profile = Profile::read("p.toml", &draft(&walk, &target)).unwrap();
    assert_eq!(
        profile.apply(&other, &other.clips[0], &target).unwrap_err().0[0].code,
        Code::RetargetProfileMismatch
    );
}

#[test]
fn cmu_s_added_t_pose_is_not_played() {
    let (Some(walk), Some(target)) = (real(WALK.file), real(UAL)) else { return };
    let result = crate::rigs::retarget(&walk, "02_01", &target, &[]).unwrap();
    let first = pick(&target, UAL_JOINTS, &result.clip.component_pose(&target.skeleton, Ticks::ZERO));
    assert!(degrees(line(&first[0], SHOULDER), Vec3::NEG_Z) < 45.0);
}

#[test]
fn raised_uneven_ground_is_not_flattened() {
    let (Some(source), Some(target)) = (real("cmu/03_01.bvh"), real(UAL)) else { return };
    let result = crate::rigs::retarget(&source, "03_01", &target, &[]).unwrap();
    assert_eq!(result.warnings[0].code, Code::RetargetNoContacts);
    for (from, to) in
        poses(&source, CAPTURE_JOINTS, &source.clips[0]).iter().zip(poses(&target, UAL_JOINTS, &result.clip))
    {
        assert!(
            (from[0][BALL].translation.z * WALK.centimetres_per_unit - to[0][BALL].translation.z).abs() < 8.0
        );
    }
}

#[test]
fn clips_without_a_rest_pose_use_the_profile_s() {
    let (Some(rig), Some(walk), Some(target)) =
        (real("ozz-pab/skeleton.fbx"), real("ozz-pab/walk.fbx"), real(UAL))
    else {
        return;
    };
    assert!(!walk.rest_is_trusted);
    let result = Profile::read("p.toml", &draft(&rig, &target))
        .unwrap()
        .apply(&walk, &walk.clips[0], &target)
        .unwrap();
    assert_eq!(result.warnings[0].code, Code::HierarchyOnly);
    assert_eq!(result.quality.contacts, 2);
}

#[test]
fn a_source_s_root_motion_stays_on_the_root() {
    let (Some(source), Some(target)) = (real(UAL), real(KAYKIT)) else { return };
    let result = crate::rigs::retarget(&source, "Roll_RM", &target, &[]).unwrap();
    let travel = |document: &SourceDocument, clip: &SourceClip| {
        clip.component_pose(&document.skeleton, clip.duration)[0].translation
    };
    // Legs of 37.6 cm, and of 83 cm.
    assert!(
        travel(&target, &result.clip).distance(travel(&source, clip(&source, "Roll_RM")) * 37.6 / 83.0) < 2.0
    );
}

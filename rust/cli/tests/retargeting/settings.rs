//! Each setting of a profile, and what a clip keeps.

use crate::rigs::{MIXAMO, UNPLANTED, clip, demo, joint, person, retarget, times, with_bones};
use poseplan::glam::{Quat, Vec3};
use poseplan::keys::{Channel, Interpolation};
use poseplan::{Mark, Ticks};
use poseplan_compiler::{Code, SourceClip, SourceCurve, SourceDocument};

const TIME: Ticks = Ticks(Ticks::SECOND.0 / 3);

fn unplanted(source: &SourceDocument, name: &str, edits: &[(&str, &str)]) -> SourceClip {
    retarget(source, name, &person("", &MIXAMO), &[&UNPLANTED, edits].concat()).unwrap().clip
}

fn at(clip: &SourceClip, time: Ticks, bone: &str) -> Vec3 {
    joint(&person("", &MIXAMO), clip, time, bone).translation
}

/// A person with legs of 70 cm, who glides 100 cm along +X in a second, facing that way and tipping the head.
fn glider() -> SourceDocument {
    let mut glider = person("", &MIXAMO);
    let mut bones = vec![poseplan::keys::BoneChannels::default(); glider.skeleton.bones().len()];
    let ends = vec![Ticks::ZERO, Ticks::SECOND];
    bones[1].translation =
        Channel::new(Interpolation::Linear, ends.clone(), vec![Vec3::Z * 82.0, Vec3::new(100.0, 0.0, 82.0)])
            .ok();
    bones[1].rotation = Channel::constant(Quat::from_rotation_z(-90f32.to_radians())).ok();
    bones[glider.skeleton.find("Head").unwrap().get()].rotation =
        Channel::new(Interpolation::Linear, ends, vec![Quat::IDENTITY, Quat::from_rotation_x(0.5)]).ok();
    glider.clips = vec![SourceClip::new("Glide", Ticks::SECOND, bones, Vec::new())];
    glider
}

fn travel(clip: &SourceClip, bone: &str) -> Vec3 {
    at(clip, clip.duration, bone) - at(clip, Ticks::ZERO, bone)
}

#[test]
fn each_scale_rule_scales_the_travel() {
    // Shins 35 cm longer: legs of 105 cm, and the head at 174 cm instead of 139.
    let source = with_bones(&glider(), |bones| {
        bones[1].rest.translation.z += 35.0;
        bones
            .iter_mut()
            .filter(|bone| bone.name.ends_with("Foot"))
            .for_each(|bone| bone.rest.translation.z -= 35.0);
    });
    for (rule, factor) in
        [("\"leg_length\"", 70.0 / 105.0), ("\"height\"", 139.0 / 174.0), ("\"none\"", 1.0), ("2.5", 2.5)]
    {
        let result = unplanted(&source, "Glide", &[("scale = \"leg_length\"", &format!("scale = {rule}"))]);
        assert!(travel(&result, "Hips").abs_diff_eq(Vec3::X * 100.0 * factor, 0.01), "{rule}");
    }
}

#[test]
fn facing_turns_the_body_with_its_travel() {
    for (facing, ahead) in [("\"reference\"", Vec3::X), ("\"start\"", Vec3::Y), ("180", Vec3::NEG_X)] {
        let result =
            unplanted(&glider(), "Glide", &[("facing = \"reference\"", &format!("facing = {facing}"))]);
        assert!(travel(&result, "Hips").abs_diff_eq(ahead * 100.0, 0.01), "{facing}");
        assert!(
            ((at(&result, TIME, "LeftToeBase") - at(&result, TIME, "LeftFoot")).dot(ahead) - 12.0).abs()
                < 0.01
        );
    }
}

#[test]
fn the_root_can_take_the_travel() {
    let [hips, root] = ["travel = \"hips\"", "travel = \"root\""]
        .map(|new| unplanted(&glider(), "Glide", &[("travel = \"hips\"", new)]));
    assert_eq!(travel(&hips, "root"), Vec3::ZERO);
    assert!(travel(&root, "root").abs_diff_eq(Vec3::X * 100.0, 0.01));
    assert!(at(&hips, TIME, "LeftHand").abs_diff_eq(at(&root, TIME, "LeftHand"), 0.01));
}

#[test]
fn a_reference_pose_can_come_from_a_clip() {
    for reference in ["reference = { time = 1.0 }", "reference = { clip = \"Glide\", time = 1.0 }"] {
        let result = unplanted(&glider(), "Glide", &[("reference = \"rest\"", reference)]);
        let head = |time| joint(&glider(), &result, time, "Head").rotation;
        assert!(head(Ticks::SECOND).angle_between(Quat::IDENTITY) < 2e-3);
        assert!(head(Ticks::ZERO).angle_between(Quat::from_rotation_x(-0.5)) < 2e-3);
    }
}

#[test]
fn a_correction_turns_a_bone_and_those_below() {
    let edits = [
        ("[corrections]", "[corrections]\nLeftArm = [0, 30, 0]\n"),
        ("facing = \"reference\"", "facing = \"start\""),
    ];
    let result = unplanted(&glider(), "Glide", &edits);
    let arm = at(&result, TIME, "LeftHand") - at(&result, TIME, "LeftArm");
    assert!(arm.abs_diff_eq(Vec3::new(0.75f32.sqrt(), 0.0, -0.5) * 49.0, 0.01), "{arm}");
}

#[test]
fn without_alignment_an_a_pose_misses_the_threshold() {
    let edits = [("align = \"limbs\"", "align = \"none\""), ("limb_angle = 45.0", "limb_angle = 30.0")];
    let (source, target) = (demo(), person("", &MIXAMO));
    assert!(retarget(&source, "Idle", &target, &edits[1..]).is_ok());
    let refusal = retarget(&source, "Idle", &target, &edits).unwrap_err();
    assert_eq!(refusal.0[0].code, Code::RetargetQualityMissed);
    assert!(
        refusal.0[0].message.contains("`Idle` has a `limb_angle` of")
            && refusal.0[0].message.contains("allows 30")
    );
}

#[test]
fn curves_events_and_markers_are_kept() {
    let mut source = glider();
    let clip = &mut source.clips[0];
    clip.curves.push(SourceCurve { name: "blink".into(), keys: Channel::constant(0.5).unwrap() });
    clip.events.push(Mark { name: "step".into(), time: TIME });
    clip.markers.push(Mark { name: "left".into(), time: Ticks::ZERO });
    clip.requires.push("/Game/Dust".into());
    let mut result = unplanted(&source, "Glide", &[]);
    result.bones.clone_from(&source.clips[0].bones);
    assert_eq!(result, source.clips[0]);
}

#[test]
fn a_loop_stays_seamless_and_results_repeat_exactly() {
    let (source, target) = (demo(), person("", &MIXAMO));
    for name in ["Idle", "Walk", "Run"] {
        let result = retarget(&source, name, &target, &[]).unwrap();
        assert_eq!(result, retarget(&source, name, &target, &[]).unwrap());
        let travel = travel(&result.clip, "Hips");
        assert!(travel.z.abs() < 0.01);
        for bone in target.skeleton.bones().iter().skip(1) {
            assert!(
                self::travel(&result.clip, &bone.name).abs_diff_eq(travel, 0.01),
                "{} in {name}",
                bone.name
            );
        }
    }
}

/// A person who sinks at the knees in a second, with both feet still.
fn squatter() -> SourceDocument {
    let mut squatter = person("", &MIXAMO);
    let mut bones = vec![poseplan::keys::BoneChannels::default(); squatter.skeleton.bones().len()];
    let times: Vec<Ticks> = (0..=30).map(|frame| Ticks(Ticks::SECOND.0 / 30 * frame)).collect();
    let angles =
        (0..=30).map(|frame| frame as f32 / 60.0).map(|thigh| (thigh, (thigh.sin() * 36.0 / 34.0).asin()));
    let heights =
        angles.clone().map(|(thigh, shin)| Vec3::Z * (12.0 + 36.0 * thigh.cos() + 34.0 * shin.cos()));
    bones[1].translation = Channel::new(Interpolation::Linear, times.clone(), heights.collect()).ok();
    for (name, of_thigh, of_shin) in [("UpLeg", 1.0, 0.0), ("Leg", -1.0, -1.0), ("Foot", 0.0, 1.0)] {
        for side in ["Left", "Right"] {
            let turns =
                angles.clone().map(|(thigh, shin)| Quat::from_rotation_x(thigh * of_thigh + shin * of_shin));
            bones[squatter.skeleton.find(&format!("{side}{name}")).unwrap().get()].rotation =
                Channel::new(Interpolation::Linear, times.clone(), turns.collect()).ok();
        }
    }
    squatter.clips = vec![SourceClip::new("Squat", Ticks::SECOND, bones, Vec::new())];
    squatter
}

#[test]
fn a_planted_foot_does_not_slide_on_other_proportions() {
    let source = squatter();
    let target = with_bones(&source, |bones| {
        for (name, length) in [("LeftLeg", 48.0), ("RightLeg", 48.0), ("LeftFoot", 22.0), ("RightFoot", 22.0)]
        {
            bones[source.skeleton.find(name).unwrap().get()].rest.translation.z = -length;
        }
    });
    let slide = |document: &SourceDocument, clip: &SourceClip| {
        let ball = |time| joint(document, clip, time, "LeftToeBase").translation;
        times(clip, 30.0).map(|time| ball(time).distance(ball(Ticks::ZERO))).fold(0.0, f32::max)
    };
    assert!(slide(&source, clip(&source, "Squat")) < 0.01);
    let [free, planted] =
        [&UNPLANTED[..], &[]].map(|edits| retarget(&source, "Squat", &target, edits).unwrap());
    assert!(slide(&target, &free.clip) > 10.0 && slide(&target, &planted.clip) < 0.01);
    assert!((free.quality.foot_slide - slide(&target, &free.clip)).abs() < 0.1);
    let refusal = retarget(&source, "Squat", &target, &UNPLANTED[..2]).unwrap_err();
    assert!(
        refusal.0[0].code == Code::RetargetQualityMissed
            && refusal.0[0].message.contains("`foot_slide` of 11.8"),
        "{refusal}"
    );
}

#[test]
fn a_clip_of_no_length_is_one_pose_and_one_of_a_day_is_refused() {
    let mut source = glider();
    source.clips[0].duration = Ticks::ZERO;
    let result = retarget(&source, "Glide", &glider(), &[]).unwrap();
    assert!(at(&result.clip, Ticks::ZERO, "Hips").abs_diff_eq(Vec3::Z * 82.0, 0.01));
    source.clips[0].duration = Ticks::from_seconds(86_400.0);
    assert_eq!(retarget(&source, "Glide", &glider(), &[]).unwrap_err().0[0].code, Code::LimitExceeded);
}

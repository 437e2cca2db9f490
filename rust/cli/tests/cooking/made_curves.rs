//! `make_curves`, on clips whose motion is a formula.

use crate::support::*;
use poseplan::glam::{Quat, Vec3};
use poseplan::keys::{BoneChannels, Channel, Interpolation, KeyValue};
use poseplan::{Bone, BoneIndex, Skeleton, Target, Ticks, Transform};
use poseplan_compiler::{Code, Compiled, SourceClip, SourceDocument};

const FEET: &str = "contacts = { left = 'foot_l', right = 'foot_r' }";
const ANKLE: f32 = 8.0;

fn keyed<T: KeyValue>(value: impl Fn(f32) -> T) -> Option<Channel<T>> {
    let (times, values) =
        (0..=120).map(|key| (Ticks(Ticks::SECOND.0 / 60 * key), value(key as f32 / 60.0))).unzip();
    Some(Channel::new(Interpolation::Linear, times, values).unwrap())
}

/// Two seconds of a root and, in its frame, of each side's foot.
fn cooked(root: impl Fn(f32) -> Transform, foot: impl Fn(usize, f32) -> Vec3, keys: &str) -> Compiled {
    let rests = [("root", 0.0), ("foot_l", ANKLE), ("foot_r", ANKLE), ("head", 180.0)];
    let bones = rests.map(|(name, height)| Bone {
        name: name.into(),
        parent: (name != "root").then_some(BoneIndex::ROOT),
        rest: Transform::rigid(Vec3::Z * height, Quat::IDENTITY),
    });
    let mut channels = vec![BoneChannels::default(); 4];
    channels[0].translation = keyed(|time| root(time).translation);
    channels[0].rotation = keyed(|time| root(time).rotation);
    (0..2).for_each(|side| channels[side + 1].translation = keyed(|time| foot(side, time)));
    let clip = SourceClip::new("take", Ticks::from_seconds(2.0), channels, Vec::new());
    let take = SourceDocument::new(Skeleton::new(bones.into()).unwrap(), true, vec![clip], hero().origin);
    let text = format!("skeleton = 'take'\n[clips.take]\nfile = 'take'\ntolerance = 0\n{keys}");
    Host::new().with("take", take).cook(&text, Target::Client)
}

fn placed(position: Vec3) -> Transform {
    Transform::rigid(position, Quat::IDENTITY)
}

fn standing(_: usize, _: f32) -> Vec3 {
    Vec3::Z * ANKLE
}

fn distance(zero: &str, path: impl Fn(f32) -> Vec3) -> Channel<f32> {
    let keys = format!("root_motion = true\nmake_curves.distance = '{zero}'");
    let made = curve(&cooked(|time| placed(path(time)), standing, &keys), "distance");
    assert!(made.values().is_sorted() && made.times().len() < times().count() * 3 / 4, "{made:?}");
    made
}

fn times() -> impl Iterator<Item = f32> {
    (0..=120).map(|frame| frame as f32 / 60.0)
}

#[test]
fn distance_from_the_start_is_the_length_of_the_path() {
    let made = distance("start", |time| Vec3::new(time.cos(), time.sin(), 0.1 * time) * 200.0);
    times().for_each(|time| assert_near(at(&made, time.into()), 200.0 * time, 0.1));
    assert_eq!((made.values()[0], made.times().len()), (0.0, 2));
}

#[test]
fn distance_to_a_stop_is_zero_through_the_sway_after_it() {
    let left = |time: f32| 200.0 * (1.0 - time).max(0.0).powi(2);
    let sway = |time: f32| Vec3::new(1.0, 1.0, 0.0) * (1.0 - ((time - 1.1).max(0.0) * 9.0).cos());
    let made = distance("stop", |time| Vec3::Y * -left(time) + sway(time));
    times().for_each(|time| assert_near(at(&made, time.into()), -left(time), 0.3));
    assert!(at(&made, 0.9) < 0.0 && times().skip(60).all(|time| at(&made, time.into()) == 0.0));
    assert_eq!(distance("stop", |time| Vec3::X * 100.0 * time.min(1.0)).values(), [-100.0, 0.0, 0.0]);
}

#[test]
fn distance_changes_sign_at_a_pivot() {
    let made = distance("pivot", |time| Vec3::X * 150.0 * (time - 0.75).powi(2));
    times().for_each(|time| {
        assert_near(at(&made, time.into()), 150.0 * (time - 0.75) * (time - 0.75).abs(), 0.1)
    });
    let onward = |time| placed(Vec3::Y * 100.0 * time);
    let warnings = cooked(onward, standing, "root_motion = true\nmake_curves.distance = 'pivot'").warnings;
    assert!(warnings.len() == 1 && warnings[0].message.contains("never turns back"), "{warnings:?}");
}

#[test]
fn distance_to_a_landing_is_the_roots_height_or_else_the_lower_foots() {
    let height = |time: f32| (150.0 * (1.0 - time * time)).max(0.0);
    let by_root = distance("landing", |time| Vec3::Z * height(time));
    let foot = |side: usize, time| Vec3::Z * (ANKLE + height(time) * (1 + side) as f32);
    let keys = format!("make_curves = {{ distance = 'landing', {FEET} }}");
    for made in [by_root, curve(&cooked(|_| Transform::IDENTITY, foot, &keys), "distance")] {
        times().for_each(|time| assert_near(at(&made, time.into()), -height(time), 0.1));
        assert_eq!(at(&made, 1.0), 0.0);
    }
}

#[test]
fn a_clip_that_stands_has_flat_curves() {
    for zero in ["start", "stop", "pivot", "landing"] {
        let keys =
            format!("make_curves = {{ distance = '{zero}', root_yaw = true, turning = true, {FEET} }}");
        let cooked = cooked(|time| placed(Vec3::X * time.sin()), standing, &keys);
        let names = ["distance", "root_yaw", "turning", "left_contact", "right_contact"];
        assert_eq!(
            names.map(|name| curve(&cooked, name).values().to_vec()),
            [[0.0], [0.0], [0.0], [1.0], [1.0]]
        );
        assert_eq!(cooked.warnings, []);
    }
}

#[test]
fn root_yaw_ends_at_zero_with_the_turn() {
    for degrees in [90.0, -270.0] {
        let yaw = |time: f32| degrees * time.min(1.25) / 1.25;
        let root =
            |time| Transform::rigid(Vec3::ZERO, Quat::from_rotation_z((yaw(time) + 40.0).to_radians()));
        let cooked =
            cooked(root, standing, "root_motion = true\nmake_curves = { root_yaw = true, turning = true }");
        let [root_yaw, turning] = ["root_yaw", "turning"].map(|name| curve(&cooked, name));
        for time in times() {
            assert_near(
                at(&root_yaw, time.into()),
                yaw(time) - degrees,
                if time < 1.25 { 0.06 } else { 0.0 },
            );
            assert_eq!(at(&turning, time.into()), f32::from(time < 1.25), "at {time}");
        }
    }
}

#[test]
fn feet_give_the_speed_and_contacts_of_a_walk_or_a_run_in_place_or_travelling() {
    let way = Vec3::new(-0.6, 0.8, 0.0);
    for (speed, stance) in [(120.0, 0.6), (400.0, 0.25)] {
        let since_landing = |side: usize, time: f32| (time + 0.15 + 0.5 * side as f32).fract();
        let foot = |side, time| {
            let since = since_landing(side, time);
            let swing = ((since - stance) / (1.0 - stance)).max(0.0);
            way * speed * (swing - since) + Vec3::Z * (ANKLE + 50.0 * swing * (1.0 - swing))
        };
        for (root_speed, keys) in
            [(0.0, "loop = true"), (0.0, ""), (speed, "loop = true\nroot_motion = true")]
        {
            let keys = format!("{keys}\nmake_curves = {{ distance = 'start', {FEET} }}");
            let cooked = cooked(|time| placed(way * root_speed * time), foot, &keys);
            assert_near(at(&curve(&cooked, "distance"), 2.0), 2.0 * speed, 0.5);
            for (side, contact) in
                ["left_contact", "right_contact"].map(|it| curve(&cooked, it)).iter().enumerate()
            {
                for time in times() {
                    let since = since_landing(side, time);
                    let wanted = (since.min(stance - since) / 0.05).clamp(0.0, 1.0);
                    assert_near(at(contact, time.into()), wanted, 0.01);
                }
            }
        }
    }
}

#[test]
fn feet_that_hang_in_the_air_are_not_planted() {
    let cooked = cooked(|_| Transform::IDENTITY, |_, _| Vec3::Z * 30.0, &format!("make_curves.{FEET}"));
    assert_eq!(curve(&cooked, "left_contact").values(), [0.0]);
}

#[test]
fn a_written_curve_is_not_made() {
    let keys = "curves.distance = [[0, 7]]\nmake_curves.distance = 'start'";
    assert_eq!(
        curve(&cooked(|time| placed(Vec3::Y * 99.0 * time), standing, keys), "distance").values(),
        [7.0]
    );
}

#[test]
fn one_step_needs_only_one_foot_marker_unless_it_loops() {
    let foot =
        |side, time: f32| Vec3::Z * (ANKLE + f32::from(side == 0) * (40.0 * time * (1.0 - time)).max(0.0));
    let codes = |keys: &str| {
        let keys = format!("foot_markers = {{ left = 'foot_l', right = 'foot_r' }}\n{keys}");
        cooked(|_| Transform::IDENTITY, foot, &keys).warnings.iter().map(|it| it.code).collect::<Vec<_>>()
    };
    assert_eq!((codes(""), codes("loop = true")), (vec![], vec![Code::MissingMarker]));
}

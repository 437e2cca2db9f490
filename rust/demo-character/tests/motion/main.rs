//! The clips, judged from their sampled bones alone.

mod locomotion;

use poseplan::glam::Vec3;
use poseplan::{Ticks, Transform};
use poseplan_compiler::{SourceClip, SourceDocument};
use poseplan_demo_character::*;
use std::sync::LazyLock;

static DOCUMENT: LazyLock<SourceDocument> = LazyLock::new(document);
static REST: LazyLock<Pose> =
    LazyLock::new(|| Pose(DOCUMENT.skeleton.to_component(DOCUMENT.skeleton.rest_pose())));
const SIDES: [&str; 2] = ["l", "r"];
const GAITS: [(&str, f64, [f64; 2]); 2] =
    [("Walk", WALK_SPEED, WALK_FOOTFALL_TIMES), ("Run", RUN_SPEED, RUN_FOOTFALL_TIMES)];
/// A point this near the ground, in cm, is on it.
const CONTACT: f32 = 0.02;

struct Pose(Vec<Transform>);

impl Pose {
    fn bone(&self, name: &str) -> Transform {
        self.0[DOCUMENT.skeleton.find(name).unwrap().get()]
    }

    fn at(&self, name: &str) -> Vec3 {
        self.bone(name).translation
    }

    /// Where `bone` has taken a direction of the rest pose.
    fn carried(&self, bone: &str, direction: Vec3) -> Vec3 {
        self.bone(bone).rotation * REST.bone(bone).rotation.inverse() * direction
    }

    /// The heel, the ball and the tip of the toes, which are all on the ground in the rest pose.
    fn sole(&self, side: &str) -> [Vec3; 3] {
        let (foot, ball) = (format!("foot_{side}"), format!("ball_{side}"));
        let forward = (REST.at(&ball) - REST.at(&foot)).with_z(0.0).normalize();
        [(&foot, -5.5), (&ball, 0.0), (&ball, 6.5)].map(|(bone, ahead)| {
            self.at(bone) + self.carried(bone, forward * ahead - Vec3::Z * REST.at(bone).z)
        })
    }

    fn clearance(&self, side: &str) -> f32 {
        self.sole(side).map(|point| point.z).into_iter().fold(f32::INFINITY, f32::min)
    }

    /// The cross product of a limb's two directions: its hinge, as long as the sine of its bend.
    fn hinge(&self, bones: [&str; 3], side: &str) -> Vec3 {
        let [upper, middle, end] = bones.map(|bone| self.at(&format!("{bone}_{side}")));
        (middle - upper).normalize().cross((end - middle).normalize())
    }
}

fn clip(name: &str) -> &'static SourceClip {
    DOCUMENT.clips.iter().find(|clip| clip.name == name).unwrap()
}

fn poses(name: &str, per_frame: u32) -> Vec<Pose> {
    let step = Ticks::SECOND.0 / i64::from(FRAME_RATE * per_frame);
    let times = (0..=clip(name).duration.0 / step).map(|index| Ticks(index * step));
    times.map(|time| Pose(clip(name).component_pose(&DOCUMENT.skeleton, time))).collect()
}

fn frame_at(seconds: f64) -> usize {
    (seconds * f64::from(FRAME_RATE)).round() as usize
}

fn names() -> impl Iterator<Item = &'static str> {
    DOCUMENT.clips.iter().map(|clip| clip.name.as_str())
}

#[test]
fn the_rest_pose_is_a_symmetric_a_pose_facing_y() {
    assert!(REST.at("ball_l").y > REST.at("foot_l").y + 10.0);
    assert!((160.0..166.0).contains(&REST.at("head").z));
    let arm = (REST.at("lowerarm_l") - REST.at("upperarm_l")).normalize();
    assert!((0.6..0.8).contains(&arm.x) && arm.z < 0.0, "{arm}");
    for bone in DOCUMENT.skeleton.bones() {
        if let Some(stem) = bone.name.strip_suffix("_l") {
            let mirrored = REST.at(&format!("{stem}_r")) * Vec3::new(-1.0, 1.0, 1.0);
            assert!(REST.at(&bone.name).abs_diff_eq(mirrored, 1e-3), "{stem}");
        }
    }
}

#[test]
fn every_clip_ends_as_it_starts_and_leaves_the_root_alone() {
    assert!(names().eq(["Idle", "Walk", "Run", "Attack", "Hit"]));
    for name in names() {
        for keys in &clip(name).bones {
            assert!(
                keys.times()
                    .all(|times| times[0] == Ticks::ZERO && times.last() == Some(&clip(name).duration))
            );
            assert!(keys.rotation.iter().all(|keys| keys.values().first() == keys.values().last()), "{name}");
            assert!(
                keys.translation.iter().all(|keys| keys.values().first() == keys.values().last()),
                "{name}"
            );
        }
        assert!(poses(name, 1).iter().all(|pose| pose.bone("root") == Transform::IDENTITY), "{name}");
    }
}

#[test]
fn loops_are_as_smooth_at_the_seam_as_elsewhere() {
    for name in ["Idle", "Walk", "Run"] {
        let poses = poses(name, 1);
        let frames = poses.len() - 1;
        for bone in ["pelvis", "head", "hand_l", "hand_r", "foot_r"] {
            let at = |frame: usize| poses[frame % frames].at(bone);
            let kink = |frame: usize| (at(frame - 1) + at(frame + 1) - 2.0 * at(frame)).length();
            let worst_inside = (1..frames).map(kink).fold(0.0, f32::max);
            assert!(kink(frames) <= worst_inside * 1.1, "{name} {bone}");
        }
    }
}

#[test]
fn feet_stay_above_the_ground() {
    // Between keys the joints swing along arcs, which sag a little.
    for (per_frame, allowed) in [(1, CONTACT), (4, 1.0)] {
        for name in names() {
            for (index, pose) in poses(name, per_frame).iter().enumerate() {
                let lowest = pose.clearance("l").min(pose.clearance("r"));
                assert!(lowest > -allowed, "{name} is at {lowest} cm on sample {index}");
            }
        }
    }
}

#[test]
fn whatever_touches_the_ground_moves_with_it() {
    for (name, speed) in
        [("Idle", 0.0), ("Walk", WALK_SPEED), ("Run", RUN_SPEED), ("Attack", 0.0), ("Hit", 0.0)]
    {
        let ground_step = Vec3::NEG_Y * (speed / f64::from(FRAME_RATE)) as f32;
        let poses = poses(name, 1);
        for side in SIDES {
            let mut planted_frames = 0;
            for (frame, pair) in poses.windows(2).enumerate() {
                let points = pair[0].sole(side).into_iter().zip(pair[1].sole(side));
                let slips: Vec<f32> = points
                    .filter(|(from, to)| from.z < CONTACT && to.z < CONTACT)
                    .map(|(from, to)| (to - from).distance(ground_step))
                    .collect();
                assert!(slips.iter().all(|&slip| slip < 0.05), "{name} {side} frame {frame}: {slips:?}");
                planted_frames += usize::from(!slips.is_empty());
            }
            assert!(planted_frames * 4 > poses.len(), "{name} {side}: {planted_frames}");
        }
    }
}

#[test]
fn heels_land_at_the_footfall_times_and_toes_leave_last() {
    for (name, _, footfalls) in GAITS {
        let poses = &poses(name, 1)[1..];
        for (side, time) in SIDES.into_iter().zip(footfalls) {
            let from_footfall = || poses.iter().cycle().skip(frame_at(time) + poses.len() - 1);
            let [heel, _, toe] = from_footfall().next().unwrap().sole(side);
            assert!(heel.z < CONTACT && toe.z > 2.0, "{name} {side}");
            assert!(from_footfall().nth(poses.len() - 1).unwrap().clearance(side) > CONTACT, "{name} {side}");
            let stance = from_footfall().take(poses.len()).take_while(|pose| pose.clearance(side) < CONTACT);
            let [heel, _, toe] = stance.last().unwrap().sole(side);
            assert!(heel.z > 8.0 && toe.z < CONTACT, "{name} {side}");
        }
    }
}

#[test]
fn only_the_run_leaves_the_ground() {
    for name in names() {
        let in_flight = |pose: &Pose| SIDES.iter().all(|side| pose.clearance(side) > CONTACT);
        assert_eq!(poses(name, 1).iter().any(in_flight), name == "Run", "{name}");
    }
}

#[test]
fn knees_bend_backward_and_elbows_forward_and_neither_locks() {
    let limbs = [(["thigh", "calf", "foot"], Vec3::NEG_X), (["upperarm", "lowerarm", "hand"], Vec3::X)];
    for ((bones, expected), side) in limbs.into_iter().flat_map(|limb| SIDES.map(|side| (limb, side))) {
        let rest_hinge = REST.hinge(bones, side).normalize();
        assert!(rest_hinge.dot(expected) > 0.7, "{bones:?} {side}");
        for name in names() {
            for (index, pose) in poses(name, 2).iter().enumerate() {
                let bend =
                    pose.hinge(bones, side).dot(pose.carried(&format!("{}_{side}", bones[0]), rest_hinge));
                assert!(bend > 0.03, "{name} {} {side} sample {index}: {bend}", bones[1]);
            }
        }
    }
}

#[test]
fn arms_and_chest_swing_against_the_legs() {
    for (name, _, footfalls) in GAITS {
        let pose = &poses(name, 1)[frame_at(footfalls[0])];
        let left_lead = |bone: &str| pose.at(&format!("{bone}_l")).y - pose.at(&format!("{bone}_r")).y;
        assert!(left_lead("foot") > 30.0 && left_lead("thigh") > 1.0, "{name}");
        assert!(left_lead("hand") < -20.0 && left_lead("upperarm") < -2.0, "{name}");
    }
}

#[test]
fn the_sword_hand_is_fastest_and_out_in_front_at_the_strike() {
    let hand: Vec<Vec3> = poses("Attack", 1).iter().map(|pose| pose.at("hand_r")).collect();
    let travel = |frame: &usize| hand[frame - 1].distance(hand[frame + 1]);
    let fastest = (1..hand.len() - 1).max_by(|a, b| travel(a).total_cmp(&travel(b))).unwrap();
    let strike = frame_at(ATTACK_STRIKE_TIME);
    assert_eq!(fastest, strike);
    assert!(hand[strike].y > 60.0 && hand[strike - 4].z > 160.0 && hand[strike + 4].z < 110.0);
}

#[test]
fn the_flinch_throws_the_head_back_and_leaves_the_legs() {
    let poses = poses("Hit", 1);
    assert!(poses.iter().any(|pose| pose.at("head").y < poses[0].at("head").y - 10.0));
    assert!(poses.iter().all(|pose| pose.at("calf_l").distance(poses[0].at("calf_l")) < 1e-3));
}

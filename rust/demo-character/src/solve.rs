//! Turns a posture into joint rotations.

use crate::angles::{attitude, pitch_up, tilt_left, turn_left};
use crate::curve;
use crate::posture::{Arm, Foot, Posture};
use crate::rig::{ANKLE, BALL, CALF_LENGTH, HEEL, HIP, PELVIS_HEIGHT, Rig, Role, Side, THIGH_LENGTH};
use poseplan::Transform;
use poseplan::glam::{DMat3, DQuat, DVec3};

/// How far each spine bone is from the pelvis's attitude to the chest's.
const SPINE_SHARES: [f64; 5] = [0.15, 0.35, 0.6, 0.85, 1.0];
/// The same from the chest to the head.
const NECK_SHARES: [f64; 3] = [0.35, 0.7, 1.0];
/// Each joint's bend in a fist.
const FINGER_CURL: [f64; 3] = [72.0, 92.0, 55.0];
const THUMB_CURL: [f64; 3] = [18.0, 25.0, 40.0];

/// Each joint's parent-relative transform.
pub fn local_pose(rig: &Rig, posture: &Posture) -> Vec<Transform> {
    let legs = Side::BOTH.map(|side| Leg::reach(posture, side));
    let chest = attitude(posture.chest);
    // Each joint's turn away from the neutral stance, in component space.
    let mut turns: Vec<DQuat> = Vec::new();
    let mut pose = Vec::new();
    for (index, joint) in rig.joints.iter().enumerate() {
        let (arm, leg) = (&posture.arms[joint.side as usize], &legs[joint.side as usize]);
        let (parent_turn, parent_axes) = joint
            .parent
            .map_or((DQuat::IDENTITY, DQuat::IDENTITY), |parent| (turns[parent], rig.axes(parent)));
        let hinged = |left: DQuat| parent_turn * joint.side.rotation(left);
        let turn = match joint.role {
            Role::Root | Role::Metacarpal => parent_turn,
            Role::Pelvis => attitude(posture.pelvis),
            Role::Spine(bone) => attitude(posture.pelvis.lerp(posture.chest, SPINE_SHARES[bone])),
            Role::Neck(bone) => attitude(posture.chest.lerp(posture.head, NECK_SHARES[bone])),
            Role::Clavicle => hinged(shoulder_follow(arm)),
            Role::UpperArm => chest * joint.side.rotation(upper_arm(arm)),
            Role::LowerArm => hinged(pitch_up(arm.elbow)),
            Role::Hand => hinged(turn_left(-arm.palm_down) * pitch_up(-arm.wrist)),
            Role::Thumb(bone) => hinged(tilt_left(THUMB_CURL[bone] * arm.grip) * pitch_up(-15.0 * arm.grip)),
            Role::Finger { finger, joint } => {
                // A loose hand curls more toward the little finger.
                let curl = arm.grip * (1.0 + 0.2 * finger as f64 * (1.0 - arm.grip));
                hinged(tilt_left(FINGER_CURL[joint] * curl))
            }
            Role::Thigh => leg.thigh,
            Role::Calf => leg.calf,
            Role::Foot => leg.foot,
            Role::Ball => leg.toes,
        };
        turns.push(turn);
        let offset = if joint.role == Role::Pelvis { joint.offset + posture.shift } else { joint.offset };
        let rotation = (parent_turn * parent_axes).inverse() * turn * rig.axes(index);
        pose.push(Transform::rigid((parent_axes.inverse() * offset).as_vec3(), rotation.as_quat()));
    }
    pose
}

fn upper_arm(arm: &Arm) -> DQuat {
    pitch_up(arm.swing) * tilt_left(-arm.spread) * turn_left(-arm.twist)
}

/// A shoulder goes forward with its arm, and rises once the arm is near level.
fn shoulder_follow(arm: &Arm) -> DQuat {
    let along = upper_arm(arm) * DVec3::NEG_Z;
    turn_left(-11.0 * along.y) * tilt_left(-curve::through(&[(-0.8, 0.0), (1.0, 24.0)], along.z))
}

/// A leg's turns away from the neutral stance, in component space.
struct Leg {
    thigh: DQuat,
    calf: DQuat,
    foot: DQuat,
    toes: DQuat,
}

impl Leg {
    /// Two-bone IK, with the knee over the toes.
    fn reach(posture: &Posture, side: Side) -> Self {
        let foot = &posture.feet[side as usize];
        let heading = side.rotation(turn_left(foot.toe_out));
        let (up, distance) = (hip(posture, side) - ankle(posture, side)).normalize_and_length();
        let hinge = (heading * DVec3::X).reject_from_normalized(up).normalize();
        let straight = DQuat::from_mat3(&DMat3::from_cols(hinge, up.cross(hinge), up));
        Self {
            thigh: straight * pitch_up(corner(THIGH_LENGTH, distance, CALF_LENGTH)),
            calf: straight * pitch_up(-corner(CALF_LENGTH, distance, THIGH_LENGTH)),
            foot: heading * pitch_up(foot.pitch),
            toes: heading * pitch_up(toe_pitch(foot)),
        }
    }
}

pub fn hip(posture: &Posture, side: Side) -> DVec3 {
    DVec3::Z * PELVIS_HEIGHT + posture.shift + attitude(posture.pelvis) * side.point(HIP)
}

/// Where the foot wants it, whether or not the leg can reach.
pub fn ankle(posture: &Posture, side: Side) -> DVec3 {
    let foot = &posture.feet[side as usize];
    let pivot = if foot.pitch > 0.0 { HEEL } else { BALL };
    side.point(foot.place)
        + side.rotation(turn_left(foot.toe_out)) * (pivot + pitch_up(foot.pitch) * (ANKLE - pivot))
}

/// The degrees between sides `a` and `b` of a triangle.
fn corner(a: f64, b: f64, opposite: f64) -> f64 {
    libm::acos(((a * a + b * b - opposite * opposite) / (2.0 * a * b)).clamp(-1.0, 1.0)).to_degrees()
}

/// Under a raised heel the toes lie on the ground, and straighten as the foot leaves it.
fn toe_pitch(foot: &Foot) -> f64 {
    if foot.pitch > 0.0 {
        return foot.pitch;
    }
    foot.pitch * curve::through(&[(0.0, 0.0), (9.0, 1.0)], foot.place.z)
}

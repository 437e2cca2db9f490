//! The joints and their proportions, in centimetres.
//!
//! Offsets are given in the *neutral* stance: upright, arms hanging with the palms inward, feet flat and parallel.

use poseplan::glam::{DQuat, DVec3, dvec3};

pub const THIGH_LENGTH: f64 = 43.5;
pub const CALF_LENGTH: f64 = 42.5;
/// The pelvis above the ground, with the legs straight.
pub const PELVIS_HEIGHT: f64 = 97.5;
/// The left hip from the pelvis.
pub const HIP: DVec3 = dvec3(9.0, 0.0, -3.0);
/// Points of a flat foot, from the ground under its ankle.
pub const ANKLE: DVec3 = dvec3(0.0, 0.0, 8.5);
pub const HEEL: DVec3 = dvec3(0.0, -5.5, 0.0);
pub const BALL: DVec3 = dvec3(0.0, 14.0, 2.5);

/// Each spine bone's offset. Together they make the back's shallow S.
const SPINE: [DVec3; 5] = [
    dvec3(0.0, 0.0, 5.0),
    dvec3(0.0, 0.8, 7.5),
    dvec3(0.0, 0.4, 8.0),
    dvec3(0.0, -0.3, 9.0),
    dvec3(0.0, -1.2, 13.5),
];

/// A finger's name, its knuckle from the left wrist, and its first bone's length.
const FINGERS: [(&str, DVec3, f64); 4] = [
    ("index", dvec3(0.0, 2.9, -9.6), 4.3),
    ("middle", dvec3(0.3, 0.9, -9.8), 4.7),
    ("ring", dvec3(0.1, -1.1, -9.4), 4.3),
    ("pinky", dvec3(-0.3, -2.9, -8.7), 3.5),
];

/// The character's own left or right. Limbs are described for the left, and mirrored.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn sign(self) -> f64 {
        if self == Self::Left { 1.0 } else { -1.0 }
    }

    pub fn point(self, left: DVec3) -> DVec3 {
        left.with_x(left.x * self.sign())
    }

    pub fn rotation(self, left: DQuat) -> DQuat {
        DQuat::from_xyzw(left.x, left.y * self.sign(), left.z * self.sign(), left.w)
    }
}

/// What a joint does, which decides how a posture turns it. Numbers count from 0 along a chain.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Root,
    Pelvis,
    Spine(usize),
    /// The two neck bones, then the head.
    Neck(usize),
    Clavicle,
    UpperArm,
    LowerArm,
    Hand,
    Thumb(usize),
    Metacarpal,
    Finger {
        finger: usize,
        joint: usize,
    },
    Thigh,
    Calf,
    Foot,
    Ball,
}

pub struct Joint {
    pub name: String,
    pub parent: Option<usize>,
    pub role: Role,
    /// Joints on the centre line count as left.
    pub side: Side,
    /// From the parent, in the neutral stance.
    pub offset: DVec3,
}

/// Every joint, parents first.
pub struct Rig {
    pub joints: Vec<Joint>,
}

impl Rig {
    pub fn new() -> Self {
        let mut rig = Self { joints: Vec::new() };
        let root = rig.add_centre("root", None, Role::Root, DVec3::ZERO);
        let pelvis = rig.add_centre("pelvis", Some(root), Role::Pelvis, DVec3::Z * PELVIS_HEIGHT);
        let chest = SPINE.iter().enumerate().fold(pelvis, |parent, (index, &offset)| {
            rig.add_centre(&format!("spine_0{}", index + 1), Some(parent), Role::Spine(index), offset)
        });
        let neck = rig.add_centre("neck_01", Some(chest), Role::Neck(0), dvec3(0.0, -1.2, 12.5));
        let neck = rig.add_centre("neck_02", Some(neck), Role::Neck(1), dvec3(0.0, 1.2, 5.0));
        rig.add_centre("head", Some(neck), Role::Neck(2), dvec3(0.0, 0.8, 5.0));
        Side::BOTH.into_iter().for_each(|side| rig.add_arm(side, chest));
        Side::BOTH.into_iter().for_each(|side| rig.add_leg(side, pelvis));
        rig
    }

    /// The joint's own axes in the neutral stance: X runs along the bone.
    pub fn axes(&self, index: usize) -> DQuat {
        let joint = &self.joints[index];
        let child = self.joints.iter().find(|child| child.parent == Some(index));
        let along = match joint.role {
            Role::Root => DVec3::X,
            Role::Hand => DVec3::NEG_Z,
            Role::Ball => DVec3::Y,
            _ => child.unwrap_or(joint).offset.normalize(),
        };
        DQuat::from_rotation_arc(DVec3::X, along)
    }

    fn add_arm(&mut self, side: Side, chest: usize) {
        let clavicle = self.add("clavicle", side, chest, Role::Clavicle, dvec3(2.0, 1.0, 6.5));
        let upper = self.add("upperarm", side, clavicle, Role::UpperArm, dvec3(16.5, -1.0, -2.8));
        let lower = self.add("lowerarm", side, upper, Role::LowerArm, DVec3::NEG_Z * 29.5);
        let hand = self.add("hand", side, lower, Role::Hand, DVec3::NEG_Z * 26.5);
        let thumb = [dvec3(-1.0, 2.0, -2.2), dvec3(-1.0, 2.4, -3.4), dvec3(-0.6, 1.2, -3.0)];
        thumb.into_iter().enumerate().fold(hand, |parent, (joint, offset)| {
            self.add(&format!("thumb_0{}", joint + 1), side, parent, Role::Thumb(joint), offset)
        });
        for (finger, (name, knuckle, length)) in FINGERS.into_iter().enumerate() {
            let base = knuckle * dvec3(0.6, 0.6, 0.35);
            let palm = self.add(&format!("{name}_metacarpal"), side, hand, Role::Metacarpal, base);
            let offsets = [knuckle - base, DVec3::NEG_Z * length, DVec3::NEG_Z * length * 0.62];
            offsets.into_iter().enumerate().fold(palm, |parent, (joint, offset)| {
                self.add(
                    &format!("{name}_0{}", joint + 1),
                    side,
                    parent,
                    Role::Finger { finger, joint },
                    offset,
                )
            });
        }
    }

    fn add_leg(&mut self, side: Side, pelvis: usize) {
        let thigh = self.add("thigh", side, pelvis, Role::Thigh, HIP);
        let calf = self.add("calf", side, thigh, Role::Calf, DVec3::NEG_Z * THIGH_LENGTH);
        let foot = self.add("foot", side, calf, Role::Foot, DVec3::NEG_Z * CALF_LENGTH);
        self.add("ball", side, foot, Role::Ball, BALL - ANKLE);
    }

    fn add_centre(&mut self, name: &str, parent: Option<usize>, role: Role, offset: DVec3) -> usize {
        self.joints.push(Joint { name: name.into(), parent, role, side: Side::Left, offset });
        self.joints.len() - 1
    }

    fn add(&mut self, stem: &str, side: Side, parent: usize, role: Role, left_offset: DVec3) -> usize {
        let name = format!("{stem}_{}", if side == Side::Left { 'l' } else { 'r' });
        self.joints.push(Joint { name, parent: Some(parent), role, side, offset: side.point(left_offset) });
        self.joints.len() - 1
    }
}

//! A skeleton standing in its reference pose: the one pose in which the two are known to look alike.

use super::body::{Body, Limb, at, parent_in};
use super::math::{self, LEFT};
use super::profile::Turns;
use crate::{Code, Problem};
use poseplan::glam::{Quat, Vec3};
use poseplan::{BoneIndex, Skeleton, Transform};

/// In leg lengths, how high the lowest joint of a foot may be on a rig that stands at z = 0.
const SOLE_HEIGHTS: std::ops::Range<f32> = -0.05..0.5;
/// The ball of a foot is about this many leg lengths above the ground.
const BALL_HEIGHT: f32 = 0.025;
const MOST_LEAN_DEGREES: f32 = 45.0;
const SHORTEST_CENTIMETRES: f32 = 1e-3;

pub struct Stance {
    pub body: Body,
    /// In component space, with the ground at z = 0.
    pub pose: Vec<Transform>,
    /// From facing +Y to facing as it does.
    pub facing: Quat,
    pub leg_length: f32,
}

impl Stance {
    /// `is_placed` says that the pose's height means something, as a rest pose's does until its legs are turned.
    pub fn new(
        side: &str,
        skeleton: &Skeleton,
        body: Body,
        mut pose: Vec<Transform>,
        is_placed: bool,
    ) -> Result<Self, Problem> {
        if let Some(fault) = fault(skeleton, &body, &pose) {
            return Err(Problem::error(
                Code::RetargetPoseInvalid,
                format!("in the {side}'s reference pose, {fault}"),
            ));
        }
        let leg_length = body.leg_length(&pose);
        let lowest =
            body.legs.iter().flat_map(Limb::bones).map(|bone| at(&pose, bone).z).fold(f32::MAX, f32::min);
        if !(is_placed && SOLE_HEIGHTS.contains(&(lowest / leg_length))) {
            pose.iter_mut().for_each(|bone| bone.translation.z += BALL_HEIGHT * leg_length - lowest);
        }
        Ok(Self { facing: heading(&body, &pose), body, pose, leg_length })
    }

    /// How far a foot is above where it would stand, by whichever of ankle and ball is lower.
    pub fn clearance(&self, side: usize, pose: &[Transform]) -> f32 {
        let leg = self.body.legs[side];
        let rise = |bone| at(pose, bone).z - at(&self.pose, bone).z;
        leg.toe.into_iter().map(rise).fold(rise(leg.end), f32::min)
    }

    /// The height of the hip joints on straight legs.
    pub fn hip_height(&self) -> f32 {
        let [left, right] = self.body.legs.map(|leg| at(&self.pose, leg.end).z);
        left.midpoint(right) + self.leg_length
    }

    /// The height of the head joint on straight legs.
    pub fn height(&self) -> f32 {
        let trunk = self.body.head.map(|head| at(&self.pose, head).distance(self.body.centre(&self.pose)));
        self.hip_height() + trunk.unwrap_or(0.0)
    }

    /// How `bone` has turned from here to `pose`.
    pub fn turn(&self, bone: BoneIndex, pose: &[Transform]) -> Quat {
        pose[bone.get()].rotation * self.pose[bone.get()].rotation.conjugate()
    }
}

/// The turn about Z from facing +Y to facing as the hips do.
pub fn heading(body: &Body, pose: &[Transform]) -> Quat {
    math::twist(Vec3::Z, LEFT, body.across(pose))
}

/// A component-space pose after `turns`, which apply parents first.
pub fn turned(skeleton: &Skeleton, pose: &[Transform], turns: &Turns) -> Vec<Transform> {
    let (mut result, mut total) = (pose.to_vec(), vec![Quat::IDENTITY; pose.len()]);
    for bone in skeleton.indices() {
        let inherited = skeleton.bone(bone).parent.map_or(Quat::IDENTITY, |parent| total[parent.get()]);
        let own = turns.iter().find(|turn| turn.0 == bone).map_or(Quat::IDENTITY, |turn| turn.1);
        let offset = at(pose, bone) - parent_in(pose, skeleton, bone).translation;
        total[bone.get()] = (own * inherited).normalize();
        result[bone.get()].translation = parent_in(&result, skeleton, bone).translation + inherited * offset;
        result[bone.get()].rotation = total[bone.get()] * pose[bone.get()].rotation;
    }
    result
}

/// Why a pose cannot be a reference.
fn fault(skeleton: &Skeleton, body: &Body, pose: &[Transform]) -> Option<String> {
    let is_sound = |vector: Vec3| (SHORTEST_CENTIMETRES..f32::INFINITY).contains(&vector.length());
    if let Some(limb) = body.limbs().find(|limb| !limb.segments(pose).into_iter().all(is_sound)) {
        return Some(format!(
            "the limb at `{}` has a bone with no usable length",
            skeleton.label(limb.upper)
        ));
    }
    let trunk = body.head.map(|head| at(pose, head) - body.centre(pose));
    let mut uprights = body.legs.iter().map(|leg| -leg.span(pose)).chain(trunk);
    if uprights.any(|up| math::angle(up, Vec3::Z).to_degrees() > MOST_LEAN_DEGREES) {
        return Some("it does not stand upright".into());
    }
    let across = body.across(pose).with_z(0.0);
    if !is_sound(across) {
        return Some("the hip joints are not side by side".into());
    }
    let toes: Vec3 = body.legs.iter().filter_map(|leg| leg.instep(pose)).sum();
    if toes.dot(Vec3::Z.cross(across)) < 0.0 {
        return Some("the feet point backward, so the left and right legs are swapped".into());
    }
    let [Some(left), Some(right)] = body.arms else { return None };
    ((at(pose, left.upper) - at(pose, right.upper)).dot(across) < 0.0)
        .then(|| "the left arm is on the side of the right leg".into())
}

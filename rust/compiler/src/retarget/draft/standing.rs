//! Stands up a skeleton whose rest pose is only where its angles are zero, as a capture's is.
//!
//! Its own motion shows what the rest pose cannot: how the trunk and head are carried, and which way joints bend.

use super::anatomy::Anatomy;
use crate::SourceDocument;
use crate::retarget::body::{Limb, at};
use crate::retarget::math::{self, FORWARD, LEFT};
use crate::retarget::profile::Turns;
use crate::retarget::stance::{heading, turned};
use poseplan::glam::{Quat, Vec3, Vec4};
use poseplan::{BoneIndex, Ticks, Transform};

/// In degrees from upright. Modellers spread the legs by less than this.
const MOST_SPLAY: f32 = 14.0;
const MOST_LEAN: f32 = 25.0;
const CLIPS: usize = 8;
const FRAMES_A_CLIP: i64 = 64;

/// The turns from the rest pose to a T pose, or none where the rest pose stands already.
pub fn turns(document: &SourceDocument, anatomy: &Anatomy<'_>) -> Turns {
    let rest = anatomy.skeleton.to_component(anatomy.skeleton.rest_pose());
    let is_upright = lean(trunk(anatomy, &rest)) < MOST_LEAN;
    if is_upright && anatomy.body.legs.iter().all(|leg| lean(-leg.span(&rest)) < MOST_SPLAY) {
        return Turns::new();
    }
    let mut posing = Posing { anatomy, frames: frames(document, anatomy), pose: rest.clone(), rest };
    if !is_upright {
        posing.raise_trunk();
    }
    let facing = heading(&anatomy.body, &posing.pose);
    for (side, outward) in [(0, LEFT), (1, -LEFT)] {
        posing.stand_leg(anatomy.body.legs[side], facing);
        if let Some(arm) = anatomy.body.arms[side] {
            posing.spread_arm(arm, facing * outward, facing * FORWARD);
        }
    }
    posing.turns()
}

struct Posing<'a> {
    anatomy: &'a Anatomy<'a>,
    /// Poses from its clips, turned to face +Y, the most upright first.
    frames: Vec<Vec<Transform>>,
    rest: Vec<Transform>,
    pose: Vec<Transform>,
}

impl Posing<'_> {
    /// Takes the mean carriage of the more upright frames, without its lean. The head is level even in a run.
    fn raise_trunk(&mut self) {
        let Anatomy { body, spine, neck, .. } = self.anatomy;
        let collars = (0..2).filter_map(|side| self.anatomy.collar(side));
        let column = [body.hips].into_iter().chain(spine.iter().chain(neck).copied());
        column.chain(collars).for_each(|bone| self.set(bone, self.mean(bone)));
        let upright = math::aim([trunk(self.anatomy, &self.pose), body.across(&self.pose)], [Vec3::Z, LEFT]);
        self.turn(body.hips, upright);
        body.head.into_iter().for_each(|head| self.set(head, self.mean(head)));
    }

    fn stand_leg(&mut self, leg: Limb, facing: Quat) {
        let span = leg.span(&self.rest);
        let ahead =
            leg.instep(&self.rest).or_else(|| self.hinge(leg, &self.rest).map(|hinge| span.cross(hinge)));
        // A leg that hangs nearly straight down has its foot flat already, and any other has it square to the leg.
        let down = if lean(-span) < MOST_SPLAY { Vec3::NEG_Z } else { span };
        let turn = math::aim([down, ahead.unwrap_or_default()], [Vec3::NEG_Z, facing * FORWARD]);
        self.set(leg.upper, turn * self.rest[leg.upper.get()].rotation);
    }

    /// Out to the side, with the elbow bending forward.
    fn spread_arm(&mut self, arm: Limb, outward: Vec3, forward: Vec3) {
        let was_spread = math::angle(arm.span(&self.rest), outward).to_degrees() < MOST_LEAN
            && lean(trunk(self.anatomy, &self.rest)) < MOST_LEAN;
        self.turn(arm.upper, math::swing(arm.segments(&self.pose)[0], outward));
        let forearm = self.pose[arm.lower.get()].rotation;
        if let Some(hinge) = self.hinge(arm, &self.pose) {
            self.turn(arm.upper, math::twist(outward, hinge, outward.cross(forward)));
        }
        // A zero pose that is nearly a T has its palms down already.
        if was_spread {
            self.set(arm.lower, forearm);
        }
    }

    /// The axis that the limb's middle joint is seen to bend about, as it lies in `pose`.
    fn hinge(&self, limb: Limb, pose: &[Transform]) -> Option<Vec3> {
        const LEAST_MEAN_SINE: f32 = 0.1;
        let in_upper_bone = |frame: &Vec<Transform>| {
            let [upper, lower] = limb.segments(frame).map(Vec3::normalize_or_zero);
            frame[limb.upper.get()].rotation.conjugate() * upper.cross(lower)
        };
        let sum: Vec3 = self.frames.iter().map(in_upper_bone).sum();
        (sum.length() > LEAST_MEAN_SINE * self.frames.len() as f32)
            .then(|| pose[limb.upper.get()].rotation * sum)
    }

    fn mean(&self, bone: BoneIndex) -> Quat {
        let upright = self.frames.iter().take(self.frames.len().div_ceil(2));
        let sum =
            upright.map(|frame| Vec4::from(frame[bone.get()].rotation)).fold(Vec4::ZERO, |sum, rotation| {
                if sum.dot(rotation) < 0.0 { sum - rotation } else { sum + rotation }
            });
        sum.try_normalize().map_or(self.pose[bone.get()].rotation, Quat::from_vec4)
    }

    fn set(&mut self, bone: BoneIndex, rotation: Quat) {
        self.turn(bone, rotation * self.pose[bone.get()].rotation.conjugate());
    }

    fn turn(&mut self, bone: BoneIndex, turn: Quat) {
        self.pose = turned(self.anatomy.skeleton, &self.pose, &vec![(bone, turn)]);
    }

    fn turns(&self) -> Turns {
        const LEAST_DEGREES: f32 = 0.05;
        let skeleton = self.anatomy.skeleton;
        let whole =
            |bone: BoneIndex| self.pose[bone.get()].rotation * self.rest[bone.get()].rotation.conjugate();
        let own = |bone| whole(bone) * skeleton.bone(bone).parent.map_or(Quat::IDENTITY, whole).conjugate();
        let turns = skeleton.indices().map(|bone| (bone, own(bone)));
        turns.filter(|turn| math::to_degrees(turn.1).length() > LEAST_DEGREES).collect()
    }
}

fn frames(document: &SourceDocument, anatomy: &Anatomy<'_>) -> Vec<Vec<Transform>> {
    let clips = document.clips.iter().filter(|clip| clip.bones.len() == anatomy.names.len()).take(CLIPS);
    let poses = clips.flat_map(|clip| {
        let time = |frame| Ticks(clip.duration.0 / FRAMES_A_CLIP * frame);
        (1..=FRAMES_A_CLIP).map(move |frame| clip.component_pose(anatomy.skeleton, time(frame)))
    });
    let facing_forward = |pose: Vec<Transform>| {
        let turn = Transform::rigid(Vec3::ZERO, heading(&anatomy.body, &pose).conjugate());
        pose.into_iter().map(|bone| turn * bone).collect::<Vec<_>>()
    };
    let mut frames: Vec<_> = poses.map(facing_forward).collect();
    frames.sort_by(|a, b| lean(trunk(anatomy, a)).total_cmp(&lean(trunk(anatomy, b))));
    frames
}

/// From the hip joints to the base of the neck.
fn trunk(anatomy: &Anatomy<'_>, pose: &[Transform]) -> Vec3 {
    let top = anatomy.neck.first().or(anatomy.body.head.as_ref()).or(anatomy.spine.last());
    top.map_or(Vec3::Z, |&top| at(pose, top) - anatomy.body.centre(pose))
}

fn lean(up: Vec3) -> f32 {
    math::angle(up, Vec3::Z).to_degrees()
}

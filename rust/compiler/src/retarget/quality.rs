//! How well a finished clip follows its source, measured on its keys.

use super::contacts::Footfalls;
use super::timeline::Timeline;
use super::transfer::Transfer;
use super::{Profile, Retargeted, math};
use crate::{Code, Problem, SourceClip};
use poseplan::glam::Vec3;

/// The worst of each measure over a clip.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quality {
    /// The factor from the source's distances to the target's.
    pub scale: f32,
    /// How many times one of the source's feet is on the ground. With none, the two foot measures are 0.
    pub contacts: usize,
    /// How far a foot is above or below the ground during a contact, in centimetres.
    pub foot_height: f32,
    /// How far a foot slides during one contact, beyond what the source's does, in centimetres.
    pub foot_slide: f32,
    /// How far a thigh, shin, upper arm or forearm points away from the source's, in degrees.
    pub limb_angle: f32,
}

impl Quality {
    pub(super) fn measure(
        transfer: &Transfer<'_>,
        timeline: &Timeline,
        footfalls: &Footfalls,
        clip: &SourceClip,
    ) -> Self {
        let contacts = footfalls.contacts.iter().map(Vec::len).sum();
        let mut worst =
            Self { scale: transfer.scale, contacts, foot_height: 0.0, foot_slide: 0.0, limb_angle: 0.0 };
        let mut feet: Vec<[(f32, Vec3); 2]> = Vec::new();
        for &time in &timeline.times {
            let (source, pose) = (transfer.source_pose(time), clip.component_pose(transfer.skeleton, time));
            for (from, to) in transfer.source.body.limbs().zip(transfer.target.body.limbs()) {
                for (wanted, own) in from.segments(&source).into_iter().zip(to.segments(&pose)) {
                    worst.limb_angle =
                        worst.limb_angle.max(math::angle(transfer.turn * wanted, own).to_degrees());
                }
            }
            let foot =
                |side| (transfer.target.clearance(side, &pose), transfer.foot_offset(side, &source, &pose));
            feet.push([0, 1].map(foot));
        }
        for (side, contacts) in footfalls.contacts.iter().enumerate() {
            for contact in contacts {
                for (clearance, offset) in contact.iter().map(|&frame| feet[frame][side]) {
                    worst.foot_height = worst.foot_height.max(clearance.abs());
                    worst.foot_slide = worst.foot_slide.max(offset.distance(feet[contact[0]][side].1));
                }
            }
        }
        worst
    }
}

impl Profile {
    /// One problem for each threshold that `result` misses.
    pub(super) fn misses(&self, result: &Retargeted) -> Vec<Problem> {
        let (quality, most, clip) = (result.quality, self.thresholds, &result.clip.name);
        let measures = [
            ("foot_height", quality.foot_height, most.foot_height, "cm"),
            ("foot_slide", quality.foot_slide, most.foot_slide, "cm"),
            ("limb_angle", quality.limb_angle, most.limb_angle, "degrees"),
        ];
        let miss = |(name, measured, most, unit)| {
            let message =
                format!("`{clip}` has a `{name}` of {measured:.2} {unit}, and the profile allows {most}");
            self.place(Problem::error(Code::RetargetQualityMissed, message))
        };
        measures.into_iter().filter(|measure| measure.1 > measure.2).map(miss).collect()
    }
}

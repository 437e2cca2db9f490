//! A long collarbone turns less than a short one, so that the shoulder moves as far and no further.

use super::body::{at, is_under};
use super::stance::Stance;
use poseplan::glam::Quat;
use poseplan::keys::KeyValue;
use poseplan::{BoneIndex, Skeleton, Transform};

pub struct Collar {
    /// In the target.
    pub bone: BoneIndex,
    /// The source's collarbone, and the bone that it hangs on.
    driver: BoneIndex,
    chest: BoneIndex,
    share: f32,
}

impl Collar {
    /// Pairs are the source's, then the target's. A collarbone is the parent of one arm and not of the other.
    pub fn find(
        [from, to]: [&Skeleton; 2],
        [source, target]: [&Stance; 2],
        source_of: &[Option<BoneIndex>],
        scale: f32,
    ) -> Vec<Self> {
        let collar = |side: usize| {
            let (arm, other) = (target.body.arms[side]?.upper, target.body.arms[1 - side]?.upper);
            let bone = to.bone(arm).parent.filter(|&bone| !is_under(to, other, bone))?;
            let driver = source_of[bone.get()]?;
            let length = |stance: &Stance, a, b| at(&stance.pose, a).distance(at(&stance.pose, b));
            let share = length(source, driver, source_of[arm.get()]?) * scale / length(target, bone, arm);
            (share < 1.0).then_some(Self { bone, driver, chest: from.bone(driver).parent?, share })
        };
        (0..2).filter_map(collar).collect()
    }

    /// The turn that it takes from a pose of the source.
    pub fn turn(&self, source: &Stance, pose: &[Transform]) -> Quat {
        source.turn(self.chest, pose).toward(source.turn(self.driver, pose), self.share).normalize()
    }
}

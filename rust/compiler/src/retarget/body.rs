//! The bones of a two-legged skeleton that retargeting must know by their part.

use poseplan::glam::Vec3;
use poseplan::{BoneIndex, Skeleton, Transform};

/// The profile's keys for the limbs, left then right, as in every pair here.
pub const LEG_KEYS: [&str; 2] = ["left_leg", "right_leg"];
pub const ARM_KEYS: [&str; 2] = ["left_arm", "right_arm"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limb {
    /// The thigh or the upper arm.
    pub upper: BoneIndex,
    /// The shin or the forearm.
    pub lower: BoneIndex,
    /// The foot or the hand.
    pub end: BoneIndex,
    pub toe: Option<BoneIndex>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    pub hips: BoneIndex,
    pub head: Option<BoneIndex>,
    pub legs: [Limb; 2],
    pub arms: [Option<Limb>; 2],
}

pub fn at(pose: &[Transform], bone: BoneIndex) -> Vec3 {
    pose[bone.get()].translation
}

/// Whether `ancestor` is above `bone`, and not the bone itself.
pub fn is_under(skeleton: &Skeleton, bone: BoneIndex, ancestor: BoneIndex) -> bool {
    skeleton.lineage(bone).skip(1).any(|above| above == ancestor)
}

pub fn children(skeleton: &Skeleton, parent: BoneIndex) -> impl Iterator<Item = BoneIndex> {
    skeleton.indices().filter(move |&bone| skeleton.bone(bone).parent == Some(parent))
}

/// The component-space transform that `bone` hangs on.
pub fn parent_in(pose: &[Transform], skeleton: &Skeleton, bone: BoneIndex) -> Transform {
    skeleton.bone(bone).parent.map_or(Transform::IDENTITY, |parent| pose[parent.get()])
}

impl Limb {
    pub fn bones(&self) -> impl Iterator<Item = BoneIndex> + use<> {
        [self.upper, self.lower, self.end].into_iter().chain(self.toe)
    }

    /// From the first joint to the second, and from there to the third.
    pub fn segments(&self, pose: &[Transform]) -> [Vec3; 2] {
        [at(pose, self.lower) - at(pose, self.upper), at(pose, self.end) - at(pose, self.lower)]
    }

    pub fn span(&self, pose: &[Transform]) -> Vec3 {
        at(pose, self.end) - at(pose, self.upper)
    }

    pub fn length(&self, pose: &[Transform]) -> f32 {
        self.segments(pose).into_iter().map(Vec3::length).sum()
    }

    /// From the ankle to the ball of the foot.
    pub fn instep(&self, pose: &[Transform]) -> Option<Vec3> {
        self.toe.map(|toe| at(pose, toe) - at(pose, self.end))
    }

    /// The same limb on another skeleton, where a toe may be lacking.
    pub fn mapped(&self, map: impl Fn(BoneIndex) -> Option<BoneIndex>) -> Option<Self> {
        let toe = self.toe.and_then(&map);
        Some(Self { upper: map(self.upper)?, lower: map(self.lower)?, end: map(self.end)?, toe })
    }
}

impl Body {
    pub fn limbs(&self) -> impl Iterator<Item = Limb> + use<> {
        self.legs.into_iter().chain(self.arms.into_iter().flatten())
    }

    /// Between the hip joints. Rigs put the hips bone itself anywhere near.
    pub fn centre(&self, pose: &[Transform]) -> Vec3 {
        at(pose, self.legs[0].upper).midpoint(at(pose, self.legs[1].upper))
    }

    /// From the right hip joint to the left.
    pub fn across(&self, pose: &[Transform]) -> Vec3 {
        at(pose, self.legs[0].upper) - at(pose, self.legs[1].upper)
    }

    pub fn leg_length(&self, pose: &[Transform]) -> f32 {
        self.legs[0].length(pose).midpoint(self.legs[1].length(pose))
    }

    /// The same body on another skeleton.
    pub fn mapped(&self, map: impl Fn(BoneIndex) -> Option<BoneIndex>) -> Option<Self> {
        Some(Self {
            hips: map(self.hips)?,
            head: self.head.and_then(&map),
            legs: [self.legs[0].mapped(&map)?, self.legs[1].mapped(&map)?],
            arms: self.arms.map(|arm| arm?.mapped(&map)),
        })
    }
}

//! Which bones are feet, and when they are planted.

use poseplan::{BoneIndex, Plan, Transform};

/// With no contact curve, a foot is planted while it is less than this above its rest, in centimetres.
const PLANTED_HEIGHT: f32 = 2.0;

pub struct Foot {
    pub bone: BoneIndex,
    pub curve: Option<usize>,
    rest_height: f32,
}

impl Foot {
    /// From 0 to 1. `pose` is in component space.
    pub fn contact(&self, pose: &[Transform], curves: &[f32]) -> f32 {
        let is_low = pose[self.bone.get()].translation.z < self.rest_height + PLANTED_HEIGHT;
        self.curve.map_or(is_low.into(), |curve| curves[curve])
    }
}

/// Those that the plan places on the ground, or else the bones that are named as feet.
pub fn find(plan: &Plan) -> Vec<Foot> {
    let skeleton = plan.skeleton();
    let mut bones: Vec<BoneIndex> =
        plan.ground_probes().iter().filter_map(|&bone| plan.posed_bone(bone)).collect();
    if bones.is_empty() {
        let is_named_so = |bone: &BoneIndex| {
            let name = skeleton.bone(*bone).name.to_lowercase();
            let has_any = |words: &[&str]| words.iter().any(|word| name.contains(word));
            has_any(&["foot", "ankle"]) && !has_any(&["ik", "control", "ctrl", "roll", "pole"])
        };
        let is_ankle = |&bone: &BoneIndex| !skeleton.lineage(bone).skip(1).any(|above| is_named_so(&above));
        bones.extend(skeleton.indices().filter(is_named_so).filter(is_ankle));
    }
    let rest = skeleton.to_component(skeleton.rest_pose());
    let foot = |&bone: &BoneIndex| {
        // A character faces +Y, so its left is +X.
        let is_left =
            bones.iter().all(|other| rest[other.get()].translation.x <= rest[bone.get()].translation.x);
        let name = if is_left { "left_contact" } else { "right_contact" };
        let curve = plan.curves().iter().position(|curve| curve == name).filter(|_| bones.len() == 2);
        Foot { bone, curve, rest_height: rest[bone.get()].translation.z }
    };
    bones.iter().map(foot).collect()
}

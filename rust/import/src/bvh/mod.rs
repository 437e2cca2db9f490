//! BVH: a tree of joints, then a row of numbers for each frame.

mod cursor;
mod joints;
mod motion;

use crate::basis::Basis;
use crate::problems::{corrupt, shear_dropped};
use crate::{shear, text};
use cursor::Cursor;
use poseplan::glam::Quat;
use poseplan::{Bone, BoneIndex, Skeleton, Transform};
use poseplan_compiler::{Origin, Problem, SourceDocument};

/// The format has no unit.
const CENTIMETRES_PER_UNIT: f64 = 1.0;

pub fn import(bytes: &[u8], clip_name: &str) -> Result<SourceDocument, Problem> {
    let text = text::decode(bytes);
    let mut cursor = Cursor::new(&text);
    let basis = Basis::y_up(CENTIMETRES_PER_UNIT);
    let joints = joints::parse(&mut cursor)?;
    let bone = |joint: &joints::Joint| Bone {
        name: joint.name.clone(),
        parent: joint.parent.map(|parent| BoneIndex(parent as u16)),
        rest: Transform::rigid(basis.translation(joint.offset).as_vec3(), Quat::IDENTITY),
    };
    let skeleton = Skeleton::new(joints.iter().map(bone).collect());
    let skeleton = skeleton.map_err(|error| corrupt(error.to_string()))?;

    let mut warnings = Vec::new();
    let motion = motion::parse(&mut cursor, &joints, &mut warnings)?;
    let clip = motion.into_clip(clip_name, &joints, &basis)?;
    let sheared = clip.as_ref().and_then(|clip| {
        let node = |bone: usize| (joints[bone].parent, &skeleton.bones()[bone].rest, Some(&clip.bones[bone]));
        shear::first_sheared(joints.len(), 0..joints.len(), node)
    });
    warnings.extend(sheared.map(|bone| shear_dropped(&joints[bone].name)));
    let origin =
        Origin { format: "BVH".into(), centimetres_per_unit: CENTIMETRES_PER_UNIT, up_axis: "+Y".into() };
    Ok(SourceDocument::new(skeleton, true, Vec::from_iter(clip), origin).with_warnings(warnings))
}

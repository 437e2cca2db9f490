//! A mirror's `pose`, for a rig whose rest pose is not symmetrical.

use crate::graph::{Builder, Setting};
use crate::{Bone, Skeleton, portable};
use glam::{Quat, Vec3};

/// The skeleton at rest in that pose. The compiler has put each bone's translation and rotation in place of the clip's
/// name, unless it is only surveying the plan or the name is wrong.
pub(super) fn skeleton(builder: &mut Builder<'_>, pose: Setting<'_>) -> Option<Skeleton> {
    let skeleton = builder.skeleton();
    let Some(locals) = pose.is_list().then(|| pose.one_or_more()) else {
        return builder.any_clip(pose).map(|_| skeleton.clone());
    };
    let posed = |(bone, local): (&Bone, &Setting<'_>)| {
        let [x, y, z, rotation @ ..] = local.array::<_, 7>(Setting::fixed)?;
        let mut bone = bone.clone();
        (bone.rest.translation, bone.rest.rotation) =
            (Vec3::new(x, y, z), Quat::from_vec4(portable::unit(rotation)?));
        Some(bone)
    };
    let bones = skeleton.bones().iter().zip(&locals).map(posed).collect::<Option<Vec<Bone>>>();
    let whole =
        bones.filter(|_| locals.len() == skeleton.bones().len()).and_then(|bones| Skeleton::new(bones).ok());
    whole.or_else(|| pose.mismatch("a clip's name"))
}

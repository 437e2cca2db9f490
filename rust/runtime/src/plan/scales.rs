//! Whether every scale that a plan can produce is the same on all three axes, which allows the fast matrix path.

use crate::def::{BoneKeys, ConstraintKind, Definition, VectorKeys};
use glam::Vec3;

pub(super) fn are_uniform(definition: &Definition) -> bool {
    let writes_are_uniform = definition.plan.constraints.iter().all(|constraint| match &constraint.kind {
        ConstraintKind::WriteBone(write) => write.scale.as_ref().is_none_or(|[x, y, z]| x == y && y == z),
        // Each update looks at its own scripts.
        ConstraintKind::TwoBoneIk { .. } | ConstraintKind::Scripted { .. } | ConstraintKind::Trait(..) => {
            true
        }
    });
    writes_are_uniform
        && definition.contract.skeleton.bones().iter().all(|bone| is_uniform(bone.rest.scale))
        && definition.clips.iter().all(|clip| clip_is_uniform(&clip.keys.bones))
}

pub(crate) fn clip_is_uniform(keys: &BoneKeys) -> bool {
    match keys {
        BoneKeys::Quantised { bones, .. } => bones.iter().all(|bone| match &bone.scale {
            VectorKeys::Neutral => true,
            VectorKeys::Constant(scale) => is_uniform(*scale),
            VectorKeys::Animated { centre, extent, keys } => {
                is_uniform(*centre) && is_uniform(*extent) && keys.iter().all(|[x, y, z]| x == y && y == z)
            }
        }),
        BoneKeys::Exact { bones, base } => {
            let keyed = bones
                .iter()
                .filter_map(|bone| bone.scale.as_ref())
                .flat_map(|keys| keys.values().iter().copied());
            keyed.chain(base.iter().flatten().map(|bone| bone.scale)).all(is_uniform)
        }
        BoneKeys::Hosted => true,
    }
}

fn is_uniform(scale: Vec3) -> bool {
    scale.max_element() - scale.min_element() <= 1e-6 * scale.x.abs()
}

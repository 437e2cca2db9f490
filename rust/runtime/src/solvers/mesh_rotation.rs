//! The rotation part of a mesh-space additive.

use crate::layout::Layout;
use crate::pose::PoseBuffer;
use crate::{BoneIndex, Skeleton, Transform};
use glam::Quat;

/// Turns each of `bones` by its rotation in `turns`, in component space. A bone whose turn is the identity keeps
/// its component-space rotation. `bones` is closed under parents, and `scratch` has an entry for every bone.
pub(crate) fn turn_in_component_space(
    (skeleton, layout): (&Skeleton, &Layout),
    bones: impl Iterator<Item = BoneIndex>,
    turns: &PoseBuffer,
    scratch: &mut [Transform],
    pose: &mut PoseBuffer,
) {
    for bone in bones {
        let slot = layout.slot(bone);
        let (parent, parent_turn) =
            skeleton.bone(bone).parent.map_or((Quat::IDENTITY, Quat::IDENTITY), |parent| {
                (scratch[parent.get()].rotation, turns.rotation(layout.slot(parent)))
            });
        let (component, turn) = (parent * pose.rotation(slot), turns.rotation(slot));
        scratch[bone.get()].rotation = component;
        if turn != parent_turn {
            pose.set_rotation(slot, ((parent_turn * parent).conjugate() * turn * component).normalize());
        }
    }
}

//! A scripted write to one bone.

use super::end_of;
use crate::Transform;
use crate::def::{Space, WriteMode};
use crate::pose::{PoseBuffer, Slot};
use crate::transform::{divide_or, nlerp};
use glam::{Quat, Vec3};

/// A change to one bone. Parts that are `None` are left alone; by default all are, and it replaces in local space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BoneWrite {
    /// The space of the parts below.
    pub space: Space,
    /// Whether they replace the bone's own.
    pub mode: WriteMode,
    /// In centimetres.
    pub translation: Option<Vec3>,
    /// When added, it comes after the bone's own.
    pub rotation: Option<Quat>,
    /// When added, it multiplies.
    pub scale: Option<Vec3>,
}

impl BoneWrite {
    /// `chain` runs from a root to the bone. `weight` is from 0 to 1.
    pub(crate) fn apply(&self, chain: &[Slot], weight: f32, pose: &mut PoseBuffer) {
        let [ancestors @ .., slot] = chain else { return };
        let frame =
            if self.space == Space::Component { end_of(ancestors, pose) } else { Transform::IDENTITY };
        let mut local = pose.get(*slot);
        let start = if self.mode == WriteMode::Add { frame * local } else { Transform::IDENTITY };
        if let Some(translation) = self.translation {
            let offset = frame.rotation.conjugate() * (start.translation + translation - frame.translation);
            local.translation =
                local.translation.lerp(divide_or(offset, frame.scale, local.translation), weight);
        }
        if let Some(rotation) = self.rotation {
            local.rotation = nlerp(local.rotation, frame.child_rotation(rotation * start.rotation), weight);
        }
        if let Some(scale) = self.scale {
            local.scale = local.scale.lerp(divide_or(scale * start.scale, frame.scale, local.scale), weight);
        }
        pose.set(*slot, &local);
    }
}

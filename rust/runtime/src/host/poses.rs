//! Poses as they pass to and from the host: bone by bone, in a mesh's order.

use crate::Transform;
use glam::{Quat, Vec3};

/// Rotation, translation and scale relative to the parent, each padded to four numbers so that it copies as one vector.
pub type PoseBone = [[f32; 4]; 3];

/// A transform in that form.
pub fn pose_bone(transform: &Transform) -> PoseBone {
    let padded = |vector: Vec3| vector.extend(0.0).to_array();
    [transform.rotation.to_array(), padded(transform.translation), padded(transform.scale)]
}

#[inline]
pub(crate) fn transform_of([rotation, translation, scale]: &PoseBone) -> Transform {
    Transform {
        translation: Vec3::from_slice(translation),
        rotation: Quat::from_array(*rotation),
        scale: Vec3::from_slice(scale),
    }
}

/// What the host has sampled for one evaluation. A pose that is not there counts as the mesh's reference pose, or
/// as an additive that changes nothing.
#[derive(Clone, Copy)]
pub struct HostPoses<'a> {
    /// What an `input` source plays, and what the bones that the plan lacks keep.
    pub input: &'a [PoseBone],
    /// One pose after another, for each of [`crate::Character::requests`]. An additive's scales are Unreal's,
    /// where 0 is no change.
    pub requested: &'a [PoseBone],
    /// Given a pose (0 for the input, then the requests) and one of the plan's curves, its value there if it has one.
    pub curve: &'a dyn Fn(usize, usize) -> Option<f32>,
}

impl Default for HostPoses<'_> {
    fn default() -> Self {
        Self { input: &[], requested: &[], curve: &|_, _| None }
    }
}

impl<'a> HostPoses<'a> {
    /// Numbered as for `curve`.
    pub(crate) fn pose(&self, number: usize, bones: usize) -> Option<&'a [PoseBone]> {
        match number.checked_sub(1) {
            None => self.input.get(..bones),
            Some(request) => self.requested.get(request * bones..(request + 1) * bones),
        }
    }
}

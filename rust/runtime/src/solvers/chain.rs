//! Turning several bones of one chain.

use crate::Transform;
use crate::pose::{PoseBuffer, Slot};
use glam::{Quat, Vec3};

/// Turns each bone about itself, in component space. `turns` are of bones in `chain`, which starts at a root, in its order.
#[inline]
pub(crate) fn turn_each(chain: &[Slot], turns: impl Iterator<Item = (Slot, Quat)>, pose: &mut PoseBuffer) {
    let (mut parent, mut turns) = (Transform::IDENTITY, turns.peekable());
    for &slot in chain {
        let local = pose.get(slot);
        let mut rotation = parent.rotation * parent.mirror(local.rotation);
        if let Some((_, turn)) = turns.next_if(|(turned, _)| *turned == slot) {
            rotation = (turn * rotation).normalize();
            pose.set_rotation(slot, parent.child_rotation(rotation));
        }
        (parent.rotation, parent.scale) = (rotation, parent.scale * local.scale);
    }
}

/// The axis and the angle of the shortest turn from a unit vector to another vector. A zero one needs none.
pub(crate) fn arc_between(from: Vec3, to: Vec3) -> (Vec3, f32) {
    let across = from.cross(to);
    let angle = if to == Vec3::ZERO { 0.0 } else { across.length().atan2(from.dot(to)) };
    (across.try_normalize().unwrap_or_else(|| from.any_orthonormal_vector()), angle)
}

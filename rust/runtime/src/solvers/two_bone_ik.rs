//! Two-bone IK: it turns the tip's parent and grandparent, each by the shortest arc, and never stretches.

use super::end_of;
use crate::pose::{PoseBuffer, Slot};
use crate::transform::nlerp;
use glam::{Quat, Vec3, Vec3A, Vec4};

/// Positions are in component space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TwoBoneIk {
    pub target: Vec3,
    /// The middle joint bends toward it. Without one, or with one on the limb's axis, the limb keeps its bend.
    pub pole: Option<Vec3>,
}

impl TwoBoneIk {
    /// `chain` runs from a root to the tip. `weight` is from 0 to 1.
    #[inline]
    pub fn apply(&self, chain: &[Slot], weight: f32, pose: &mut PoseBuffer) {
        let [ancestors @ .., upper_slot, lower_slot, tip_slot] = chain else { return };
        let parent = end_of(ancestors, pose);
        let (upper_local, lower_local) = (pose.get(*upper_slot), pose.get(*lower_slot));
        let mut upper = parent * upper_local;
        let lower = upper * lower_local;
        let upper_bone = upper.rotation * Vec3A::from(upper.scale * lower_local.translation);
        let lower_bone = lower.rotation * Vec3A::from(lower.scale * pose.get(*tip_slot).translation);

        let [upper_turn, lower_turn] = self.turns(upper.translation.into(), upper_bone, lower_bone);
        upper.rotation = upper_turn * upper.rotation;
        let mut upper_solved = parent.child_rotation(upper.rotation);
        let mut lower_solved = upper.child_rotation(lower_turn * lower.rotation);
        if weight < 1.0 {
            upper_solved = nlerp(upper_local.rotation, upper_solved, weight);
            lower_solved = nlerp(lower_local.rotation, lower_solved, weight);
        }
        // Rounding in the ancestors' lengths would otherwise grow with every constraint on the chain.
        let [upper_solved, lower_solved] =
            [upper_solved, lower_solved].map(|turn| turn * (1.5 - 0.5 * turn.length_squared()));
        // Lengths too large for `f32` to square leave the limb as it was.
        if upper_solved.is_finite() && lower_solved.is_finite() {
            pose.set_rotation(*upper_slot, upper_solved);
            pose.set_rotation(*lower_slot, lower_solved);
        }
    }

    /// What each bone of a limb that starts at `base` must be turned by, in component space.
    #[inline(always)]
    pub(super) fn turns(&self, base: Vec3A, upper_bone: Vec3A, lower_bone: Vec3A) -> [Quat; 2] {
        let (middle, tip) = self.solve(base, upper_bone, lower_bone);
        let upper_turn = shortest_arc(upper_bone, middle, upper_bone.length_squared());
        [
            upper_turn,
            shortest_arc(upper_turn * lower_bone, tip - middle, lower_bone.length_squared()) * upper_turn,
        ]
    }

    /// Where the middle joint and the tip belong, relative to `base`, the limb's first joint.
    #[inline(always)]
    fn solve(&self, base: Vec3A, upper_bone: Vec3A, lower_bone: Vec3A) -> (Vec3A, Vec3A) {
        let (a, b) = (upper_bone.length(), lower_bone.length());
        let limb = upper_bone + lower_bone;
        let to_target = Vec3A::from(self.target) - base;
        let axis = to_target.try_normalize().or_else(|| limb.try_normalize()).unwrap_or(Vec3A::X);
        let reach = to_target.length().max((a - b).abs()).min(a + b);
        let bend = self.pole.and_then(|pole| direction_off_axis(Vec3A::from(pole) - base, axis));
        let bend =
            bend.or_else(|| direction_off_axis(shortest_arc(limb, axis, limb.length()) * upper_bone, axis));
        let bend = bend.unwrap_or_else(|| axis.any_orthonormal_vector());
        if reach <= 1e-6 * (a + b) {
            return (bend * a, Vec3A::ZERO);
        }
        // Heron's product is exactly zero at full stretch, where a² − along² would leave a kink.
        let area_squared = (a + b - reach) * (a + b + reach) * (reach + (a - b)) * (reach - (a - b));
        let half_inverse = 0.5 / reach;
        let along = (reach * reach + (a - b) * (a + b)) * half_inverse;
        (axis * along + bend * (area_squared.max(0.0).sqrt() * half_inverse), axis * reach)
    }
}

/// The direction from the unit `axis` to `point`, unless the point is on it.
#[inline]
fn direction_off_axis(point: Vec3A, axis: Vec3A) -> Option<Vec3A> {
    let offset = point - axis * point.dot(axis);
    let length_squared = offset.length_squared();
    (length_squared > 1e-8 * point.length_squared()).then(|| offset / length_squared.sqrt())
}

/// `lengths` is the product of the two vectors' lengths. Unlike glam's, it does not round small angles to none,
/// which would leave the tip short of its target.
#[inline]
pub(super) fn shortest_arc(from: Vec3A, to: Vec3A, lengths: f32) -> Quat {
    if lengths < 1e-12 {
        return Quat::IDENTITY;
    }
    let arc = from.cross(to).extend(lengths + from.dot(to)) * lengths.recip();
    let length_squared = arc.length_squared();
    Quat::from_vec4(if length_squared > 1e-8 { arc / length_squared.sqrt() } else { half_turn(from) })
}

#[cold]
fn half_turn(across: Vec3A) -> Vec4 {
    across.normalize().any_orthonormal_vector().extend(0.0)
}

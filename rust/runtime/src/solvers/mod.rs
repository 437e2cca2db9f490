//! Changes to a few bones that need their place in component space.

mod chain;
mod limb;
mod limb_pair;
mod mesh_rotation;
mod two_bone_ik;
mod write_bone;

pub(crate) use chain::{arc_between, turn_each};
pub(crate) use limb::Limb;
pub(crate) use limb_pair::{Reach, solve_pair};
pub(crate) use mesh_rotation::turn_in_component_space;
pub(crate) use two_bone_ik::TwoBoneIk;
pub use write_bone::BoneWrite;

use crate::Transform;
use crate::pose::{PoseBuffer, Slot};

/// The component-space transform at the end of a chain that starts at a root.
#[inline(always)]
pub(crate) fn end_of(chain: &[Slot], pose: &PoseBuffer) -> Transform {
    let Some((root, rest)) = chain.split_first() else { return Transform::IDENTITY };
    rest.iter().fold(pose.get(*root), |parent, &slot| parent * pose.get(slot))
}

//! The PosePlan runtime.

pub mod keys;
pub mod limits;
mod skeleton;
mod time;
mod transform;

pub use glam;
pub use skeleton::{Bone, BoneIndex, BoneLookupError, Skeleton, SkeletonError};
pub use time::Ticks;
pub use transform::Transform;

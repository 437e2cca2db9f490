//! Poses: the kernels' buffers, and the views that callers read.

mod buffer;
mod matrices;
mod view;

pub(crate) use buffer::{PoseBlock, PoseBuffer, Slot};
pub(crate) use matrices::{LocalRows, first_row};
pub use view::{ComponentPose, LocalPose, WrongLength};

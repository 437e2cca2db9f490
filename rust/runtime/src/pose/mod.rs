//! Poses: the kernels' buffers, and the views that callers read.

mod batch;
mod buffer;
mod composer;
mod matrices;
mod view;

pub(crate) use batch::{Batch, Shape};
pub(crate) use buffer::{PoseBlock, PoseBuffer, Slot};
pub(crate) use matrices::{InverseBind, LocalRows, Matrix, Pending, first_row};
pub(crate) use view::CacheLine;
pub use view::{ComponentPose, LocalPose, WrongLength};

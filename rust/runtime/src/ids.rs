//! Handles to a plan's parts, looked up by name once and used every frame.

use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub u16);

        impl $name {
            /// Its position among its kind, in the order of the plan's text.
            #[inline]
            pub fn get(self) -> usize {
                usize::from(self.0)
            }
        }
    )*};
}

ids! {
    /// One of a plan's parameters.
    ParamId,
    /// One of a plan's clips.
    ClipId,
    /// One of a plan's masks.
    MaskId,
    /// One of a plan's layers.
    LayerId,
    /// One of the slot names that a plan's sources have.
    SlotId,
    /// One of a plan's montages, or one of its clips as a montage.
    MontageId,
    /// One of a montage's sections.
    SectionId,
    /// One of the names that the warp windows of a plan's montages have.
    WarpId,
    /// One of the names that a plan's `snapshot` sources have.
    PoseSnapshotId,
}

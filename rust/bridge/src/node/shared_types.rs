//! What lets this bridge use the other's objects, and copy poses without converting them.

use super::ffi::PoseBone;
use cxx::kind::Opaque;
use cxx::{ExternType, type_id};

macro_rules! declared_in_poseplan_h {
    ($($type:ty => $name:literal,)*) => {$(
        // SAFETY: `poseplan.h` declares that name for this very type, and C++ only ever points to it.
        unsafe impl ExternType for $type {
            type Id = type_id!($name);
            type Kind = Opaque;
        }
    )*};
}

declared_in_poseplan_h! {
    crate::binding::Binder => "poseplan::Binder",
    crate::controls::Controls => "poseplan::Controls",
    crate::plan::Plan => "poseplan::Plan",
}

// SAFETY: it is `repr(C)`, and holds twelve floats and nothing else.
unsafe impl bytemuck::Zeroable for PoseBone {}
// SAFETY: as above.
unsafe impl bytemuck::Pod for PoseBone {}

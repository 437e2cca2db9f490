//! For an engine that has meshes, montages and poses of its own. See `docs/hosting.md`.
//!
//! The runtime never calls the host. An update leaves [`PoseRequest`]s; the host samples them, and passes the results
//! to [`crate::Character::evaluate_on`] as [`HostPoses`].

mod clip;
mod ground;
mod library;
mod mesh;
mod movement;
mod notifies;
mod owner;
mod poses;
mod requests;
mod retarget;
mod scripts;
mod slots;
mod stock;

pub use crate::def::{AdditiveSpace, Notify, Space, WriteMode};
pub use crate::solvers::BoneWrite;
pub use clip::HostClip;
pub use ground::GroundHit;
pub use library::Library;
pub use mesh::{Mesh, MeshBone, MeshError};
pub use movement::Movement;
pub use notifies::NotifyHit;
pub use owner::{Owner, OwnerValue, Placement};
pub use poses::{HostPoses, PoseBone, pose_bone};
pub use requests::{PoseRequest, PoseSource};
pub use retarget::Retargeting;
pub use slots::{SlotClip, SlotSource};
pub use stock::upper_body;

pub(crate) use clip::StandIn;
pub(crate) use ground::Ground;
pub(crate) use library::Shelf;
pub(crate) use movement::STOP_SPEED;
pub(crate) use notifies::notify_hits;
pub(crate) use poses::transform_of;
pub(crate) use requests::Requests;
pub(crate) use retarget::Retarget;
pub(crate) use scripts::{Script, ScriptKind};
pub(crate) use slots::{heard_seat, shown_on_class, shown_weight, slot_playbacks, strongest_seat};
#[doc(hidden)]
pub use stock::stock_plan;

//! The PosePlan runtime: it plays compiled plans, and knows nothing of files or engines.
//!
//! A [`Plan`] is shared and read-only. A frame is three steps: the game thread's [`Controls`] fill a
//! [`Snapshot`]; a worker calls [`Character::update`], then [`Character::evaluate`]. Once warm, none of them
//! allocates, locks or fails. [`Actor`] bundles the three, and [`tick_parallel`] runs many on rayon. A
//! [`crowd::Crowd`] runs thousands, in tiers.
//!
//! ```no_run
//! use poseplan::{Character, Controls, Plan, Step, Workspace};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let plan = Plan::load(&std::fs::read("hero.cooked")?)?;
//! let swing = plan.param("swing").ok_or("no such parameter")?;
//! let hand = plan.skeleton().find("hand_r")?;
//! let (mut controls, mut character) = (Controls::new(&plan), Character::new(&plan));
//! let mut workspace = Workspace::new();
//!
//! controls.set(swing, 1.0)?;
//! character.update(&controls.snapshot(), Step::from_seconds(1.0 / 60.0)?);
//! println!("{:?}", character.evaluate(&mut workspace).local(hand));
//! # Ok(())
//! # }
//! ```

mod actions;
mod artifact;
pub mod binding;
mod clip;
mod compose;
pub mod contract;
pub mod crowd;
#[doc(hidden)]
pub mod def;
pub mod explain;
#[doc(hidden)]
pub mod expression;
pub mod graph;
pub mod host;
mod ids;
mod instance;
pub mod keys;
mod layout;
pub mod limits;
mod lod;
mod masks;
pub mod matching;
pub mod montage;
mod motion;
mod plan;
mod portable;
mod pose;
mod report;
pub mod rollback;
mod simd;
mod skeleton;
mod solvers;
mod time;
mod transform;
mod vm;

pub use actions::{Play, TrackId, TrackStatus};
pub use artifact::{ArtifactKind, ClipRecord, LoadError, Manifest, SourceRecord, Target};
pub use clip::Clip;
pub use crowd::{Actor, tick_parallel};
pub use def::{Mark, ParamInfo, Scalar};
pub use glam;
pub use ids::{ClipId, LayerId, MaskId, MontageId, ParamId, PoseSnapshotId, SectionId, SlotId, WarpId};
pub use instance::recording;
pub use instance::{Character, ControlError, Controls, ParamValue, RootVelocity, Snapshot};
#[doc(hidden)]
pub use plan::Probe;
pub use plan::{Cost, Plan};
pub use pose::{ComponentPose, LocalPose, WrongLength};
pub use report::{Diagnostic, Event, EventKind};
pub use simd::{SimdLevel, UnavailableSimd};
pub use skeleton::{Bone, BoneIndex, BoneLookupError, Skeleton, SkeletonError};
pub use time::{InvalidStep, Step, Ticks};
pub use transform::Transform;
pub use vm::Workspace;

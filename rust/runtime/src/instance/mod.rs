//! One character: the game thread's half and the worker's half.

mod batching;
mod character;
mod commands;
mod controls;
mod graphs;
mod hosting;
mod montage_controls;
mod montages;
mod pose_snapshots;
pub mod recording;
mod reports;
mod saves;
mod scripting;
mod settings;
mod snapshot;
mod state;
mod update;

pub use crate::def::ParamValue;
pub use character::Character;
pub use controls::{ControlError, Controls};
pub(crate) use pose_snapshots::PoseSnapshot;
pub use reports::RootVelocity;
pub(crate) use saves::Rerun;
pub(crate) use settings::Settings;
pub use snapshot::Snapshot;
pub(crate) use state::StateLayout;

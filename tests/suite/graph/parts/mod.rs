//! Mirroring, constraints on one node, dynamic additives, pose snapshots, sub-plans and linked layers.

mod biped;
mod constraints;
mod differences;
pub mod files;
mod mirror_signals;
mod mirroring;
mod pose_snapshots;
mod real_mirrors;
mod sub_plan_files;
mod sub_plans;
mod wants;

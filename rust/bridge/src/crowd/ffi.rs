//! What a host's crowd sees. These comments become those of `poseplan_crowd.h`.

use super::jobs::{CrowdJobs, new_crowd_jobs};
use super::{Crowd, new_crowd};

pub(crate) use declarations::*;

#[cxx::bridge(namespace = "poseplan")]
pub(crate) mod declarations {
    extern "C++" {
        include!("poseplan.h");

        type Controls = crate::controls::Controls;
        type EventKind = crate::ffi::EventKind;
        type OwnerState = crate::ffi::OwnerState;
        type Plan = crate::plan::Plan;
        type Status = crate::ffi::Status;
        type Transform = crate::ffi::Transform;
    }

    /// One band of distance.
    #[derive(Clone, Copy, Default)]
    struct CrowdTier {
        /// How far it reaches, in centimetres; 0 for no limit.
        distance: f32,
        /// How many it takes, nearest first; 0 for no limit.
        most: i32,
        lod: i32,
        /// A character is posed once in this many frames, from 1.
        interval: i32,
        /// Whether the frames between move toward the latest pose.
        interpolates: bool,
        /// Above 0, characters whose clips are within this many seconds may show one pose.
        share_within: f32,
    }

    /// Part of the host's buffer, counted in matrices.
    #[derive(Clone, Copy, Default)]
    struct MatrixRange {
        first: usize,
        count: usize,
    }

    /// Where the latest frame put a character.
    #[derive(Clone, Copy, Default)]
    struct CrowdStanding {
        /// -1 if none took it.
        tier: i32,
        /// To the nearest viewer, over its importance.
        distance: f32,
        /// By the time budget.
        is_slowed: bool,
        is_sharing: bool,
        /// Whether the frame wrote its own slot's matrices.
        is_written: bool,
    }

    /// An event or a diagnostic.
    #[derive(Clone, Copy, Default)]
    struct CrowdReport {
        character: u64,
        is_diagnostic: bool,
        /// The rest are for an event.
        kind: EventKind,
        layer: i32,
        /// How far into the step it happened, in seconds.
        offset: f64,
    }

    extern "Rust" {
        /// Characters of any plans, for the game thread. A character is a number that is never 0, and whose low 32 bits
        /// are its slot. After a panic every call answers `Panicked`.
        type Crowd;

        fn new_crowd() -> Box<Crowd>;
        /// The cause of the latest refusal of a call that changes the crowd.
        fn last_refusal(self: &Crowd) -> Vec<u8>;
        fn count(self: &Crowd) -> i32;

        /// This and the next six answer `Busy` from `begin` until the frame's last `finish`. A plan with more bones than
        /// any before widens every slot, and nobody has a pose until the next frame.
        fn add(self: &mut Crowd, plan: &Plan, start_seconds: f32, character: &mut u64) -> Status;
        fn remove(self: &mut Crowd, character: u64) -> Status;
        /// Starts every character of one plan again on another. Parameters carry over by name.
        fn reload(self: &mut Crowd, old: &Plan, replacement: &Plan) -> Status;
        fn teleport(self: &mut Crowd, character: u64) -> Status;
        /// Ticks `follower` in a later wave than `leader`, which may be 0 for none.
        fn set_leader(self: &mut Crowd, follower: u64, leader: u64) -> Status;
        /// With a matrix for each bone, these characters get skinning matrices; with none, component space.
        fn set_skin(self: &mut Crowd, characters: &[u64], inverse_binds: &[[f32; 16]]) -> Status;
        /// Nearest first. A budget of 0 is none.
        fn set_tiers(self: &mut Crowd, tiers: &[CrowdTier], hysteresis: f32, budget_seconds: f32) -> Status;

        /// This and the next five may be called while jobs run. The controls hold only until the next call that changes the
        /// crowd. Those of an unknown character answer `NoPlan`.
        fn controls(self: &mut Crowd, character: u64) -> &mut Controls;
        /// A list stops at the first entry that is refused.
        fn set_floats(self: &mut Crowd, param: i32, characters: &[u64], values: &[f32]) -> Status;
        /// In the world, for tiers alone.
        fn set_positions(self: &mut Crowd, characters: &[u64], positions: &[[f64; 3]]) -> Status;
        /// Both `set_positions` and `Controls::set_owner`.
        fn set_owners(self: &mut Crowd, characters: &[u64], owners: &[OwnerState]) -> Status;
        /// Its distance is divided by this.
        fn set_importance(self: &mut Crowd, character: u64, importance: f32) -> Status;
        fn set_viewers(self: &mut Crowd, viewers: &[[f64; 3]]) -> Status;

        /// How many matrices the host's buffer needs. It must keep what earlier frames wrote.
        fn matrices(self: &Crowd) -> usize;
        /// Takes the snapshots, and fills `jobs`.
        fn begin(self: &mut Crowd, seconds: f32, jobs: &mut CrowdJobs) -> Status;
        /// Once every job has run. If `has_more`, followers are still to be ticked: set their controls, and `resume`.
        fn finish(self: &mut Crowd, jobs: &mut CrowdJobs, has_more: &mut bool) -> Status;
        fn resume(self: &mut Crowd, jobs: &mut CrowdJobs) -> Status;

        /// Where its matrices are, in the skeleton's order. Empty if it is unknown or has not been posed.
        fn pose_range(self: &Crowd, character: u64) -> MatrixRange;
        fn root_motion(self: &Crowd, character: u64, motion: &mut Transform) -> Status;
        fn standing(self: &Crowd, character: u64, standing: &mut CrowdStanding) -> Status;
        /// Why it is in its tier, in a sentence.
        fn explain_tier(self: &Crowd, character: u64, text: &mut Vec<u8>) -> Status;
        /// The last frame's, by slot and then in order. Read them before a removal or a reload.
        fn report_count(self: &Crowd) -> i32;
        /// `name` is an event's, or a diagnostic's code and cause.
        fn report(self: &Crowd, index: i32, report: &mut CrowdReport, name: &mut Vec<u8>) -> Status;
    }

    extern "Rust" {
        /// One wave of a crowd's jobs. Any threads may run them at once, in any order.
        type CrowdJobs;

        fn new_crowd_jobs() -> Box<CrowdJobs>;
        fn count(self: &CrowdJobs) -> i32;
        /// The part of the buffer that a job writes. No two overlap.
        fn range(self: &CrowdJobs, job: i32) -> MatrixRange;
        /// `matrices` is that part. Each is four columns.
        fn run(self: &CrowdJobs, job: i32, matrices: &mut [[f32; 16]]) -> Status;
    }
}

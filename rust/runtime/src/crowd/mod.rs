//! Many characters, ticked together and posed into one buffer. See `docs/crowds.md`.
//!
//! ```no_run
//! use poseplan::crowd::{Crowd, PoseMatrices};
//! use poseplan::{Plan, Step};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let plan = Plan::load(&std::fs::read("hero.cooked")?)?;
//! let mut crowd = Crowd::new(plan.skeleton().bones().len())?;
//! let hero = crowd.add(&plan, Step::ZERO)?;
//! let mut matrices = PoseMatrices::default();
//! matrices.resize(crowd.matrices());
//!
//! crowd.tick(Step::from_seconds(1.0 / 60.0)?, &mut matrices)?;
//! println!("{:?}", &matrices[crowd.pose_range(hero)?]);
//! # Ok(())
//! # }
//! ```

mod actor;
mod budget;
mod error;
mod inputs;
mod matrices;
mod members;
mod order;
mod page;
mod poser;
mod ranking;
mod schedule;
mod tiers;
mod wave;

pub use actor::{Actor, tick_parallel};
pub use error::CrowdError;
pub use matrices::{PoseMatrices, Skin};
pub use members::CrowdId;
pub use order::Follower;
pub use poser::CrowdWorkspace;
pub use ranking::{Standing, TierReason};
pub use schedule::FrameCounts;
pub use tiers::{Tier, Tiers};
pub use wave::Wave;

use crate::{Controls, SimdLevel, Step, limits};
use glam::DVec3;

/// Characters of any plans. Each has a slot, and each slot has the same number of matrices in the caller's buffer.
///
/// Every character is updated in every frame. Tiers and the time budget decide only who is posed.
#[derive(Debug)]
pub struct Crowd {
    /// Differs between any two crowds in a process.
    serial: u64,
    stride: usize,
    simd: SimdLevel,
    /// These three are by slot. They stay with the game while a wave has the pages.
    records: Vec<members::Record>,
    controls: Vec<Option<Controls>>,
    needs_snapshot: Vec<bool>,
    pages: Vec<page::Page>,
    free_slots: Vec<u32>,
    tiers: Tiers,
    viewers: Vec<DVec3>,
    budget: budget::Budget,
    order: order::Order,
    schedule: schedule::Schedule,
    /// Room for sorting by distance.
    ranks: Vec<u64>,
    phase: Phase,
    step: Step,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Idle,
    /// A wave has the pages.
    Running,
    /// This wave is next.
    Before(u32),
}

impl Crowd {
    /// An empty crowd with one tier, for skeletons of at most `bones` bones.
    pub fn new(bones: usize) -> Result<Self, CrowdError> {
        use std::sync::atomic::{AtomicU64, Ordering};
        static CROWDS_MADE: AtomicU64 = AtomicU64::new(0);
        Ok(Self {
            serial: CROWDS_MADE.fetch_add(1, Ordering::Relaxed),
            stride: Self::check_stride(bones)?,
            simd: SimdLevel::best(),
            records: Vec::new(),
            controls: Vec::new(),
            needs_snapshot: Vec::new(),
            pages: Vec::new(),
            free_slots: Vec::new(),
            tiers: Tiers::default(),
            viewers: Vec::new(),
            budget: Default::default(),
            order: Default::default(),
            schedule: Default::default(),
            ranks: Vec::new(),
            phase: Phase::Idle,
            step: Step::ZERO,
        })
    }

    /// Changes the kernels in use.
    pub fn set_simd(&mut self, simd: SimdLevel) {
        self.simd = simd;
    }

    /// How many matrices each slot has.
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// How many matrices the buffer must have room for. It grows with the most characters that there have been at once.
    pub fn matrices(&self) -> usize {
        self.records.len() * self.stride
    }

    fn check_stride(bones: usize) -> Result<usize, CrowdError> {
        let refusal = CrowdError::InvalidValue("a crowd's bones must be from 1 to 4096");
        (1..=limits::BONES).contains(&bones).then_some(bones).ok_or(refusal)
    }

    fn check_idle(&self) -> Result<(), CrowdError> {
        if self.phase == Phase::Idle { Ok(()) } else { Err(CrowdError::Busy) }
    }
}

//! One thread's buffers for evaluation.

use crate::contain::{Panic, attempt, contain};
use crate::ffi::Status;
use crate::plan::Plan;
use poseplan::SimdLevel;

#[derive(Default)]
pub(crate) struct Workspace {
    forced_simd: Option<SimdLevel>,
    lod: u8,
    /// Made at first use, and again after a panic, so that one character's fault cannot reach the next.
    buffers: Option<poseplan::Workspace>,
}

pub(crate) fn new_workspace() -> Box<Workspace> {
    Box::default()
}

impl Workspace {
    #[inline]
    pub fn lend(&mut self, body: impl FnOnce(&mut poseplan::Workspace)) -> Result<(), Panic> {
        let make = || poseplan::Workspace::with_simd(self.forced_simd.unwrap_or_else(SimdLevel::best));
        let outcome = contain(|| {
            let buffers = self.buffers.get_or_insert_with(make);
            buffers.set_lod(self.lod);
            body(buffers);
        });
        outcome.inspect_err(|_| self.buffers = None)
    }

    #[inline]
    pub fn set_lod(&mut self, lod: u8) {
        self.lod = lod;
    }

    pub fn prepare(&mut self, plan: &Plan) -> Status {
        match plan.loaded() {
            Ok(plan) => self.lend(|buffers| buffers.prepare(plan)).map_or(Status::Panicked, |()| Status::Ok),
            Err(status) => status,
        }
    }

    pub fn simd(&self) -> &'static [u8] {
        contain(|| self.forced_simd.unwrap_or_else(SimdLevel::best).name().as_bytes()).unwrap_or_default()
    }

    pub fn set_simd(&mut self, level: &[u8]) -> Status {
        attempt(|| {
            let level = str::from_utf8(level).ok().and_then(|name| name.parse().ok());
            let level = *self.forced_simd.insert(level.ok_or(Status::UnavailableSimd)?);
            self.buffers.iter_mut().for_each(|buffers| buffers.set_simd(level));
            Ok(())
        })
    }
}

//! A crowd's frame, as jobs for the host's threads.

use super::ffi::MatrixRange;
use super::{Crowd, step_of};
use crate::contain::{Panic, contain};
use crate::ffi::Status;
use poseplan::crowd::{CrowdWorkspace, Wave};
use std::ops::Range;
use std::sync::{Mutex, OnceLock, PoisonError};

#[derive(Default)]
pub(crate) struct CrowdJobs {
    wave: Wave,
    /// As many as have ever run at once. The lock is held only to take one or put it back.
    workspaces: Mutex<Vec<CrowdWorkspace>>,
    panic: OnceLock<Panic>,
}

pub(crate) fn new_crowd_jobs() -> Box<CrowdJobs> {
    Box::default()
}

impl From<Range<usize>> for MatrixRange {
    fn from(range: Range<usize>) -> Self {
        Self { first: range.start, count: range.len() }
    }
}

impl CrowdJobs {
    pub fn count(&self) -> i32 {
        self.wave.jobs() as i32
    }

    pub fn range(&self, job: i32) -> MatrixRange {
        self.wave.range(job as usize).into()
    }

    pub fn run(&self, job: i32, matrices: &mut [[f32; 16]]) -> Status {
        let pool = || self.workspaces.lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = contain(|| {
            let mut workspace = pool().pop().unwrap_or_default();
            let outcome = self.wave.run(job as usize, matrices, &mut workspace);
            pool().push(workspace);
            outcome.map_or_else(Status::from, |()| Status::Ok)
        });
        outcome.unwrap_or_else(|panic| {
            self.panic.get_or_init(|| panic);
            Status::Panicked
        })
    }
}

impl Crowd {
    pub fn begin(&mut self, seconds: f32, jobs: &mut CrowdJobs) -> Status {
        self.reports.clear();
        self.change(|crowd| crowd.begin(step_of(seconds)?, &mut jobs.wave))
    }

    pub fn finish(&mut self, jobs: &mut CrowdJobs, has_more: &mut bool) -> Status {
        *has_more = false;
        if let Some(panic) = jobs.panic.take() {
            (self.crowd, jobs.wave) = (Err(panic), Wave::default());
        }
        let mut reports = std::mem::take(&mut self.reports);
        let status = self.change(|crowd| {
            *has_more = crowd.finish(&mut jobs.wave)?;
            for (id, character) in crowd.with_reports().take_while(|_| !*has_more) {
                reports
                    .extend((0..character.events().len() + character.diagnostics().len()).map(|at| (id, at)));
            }
            Ok(())
        });
        self.reports = reports;
        status
    }

    pub fn resume(&mut self, jobs: &mut CrowdJobs) -> Status {
        self.change(|crowd| crowd.resume(&mut jobs.wave))
    }
}

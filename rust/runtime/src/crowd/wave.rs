//! A frame, on rayon or on the host's own job system.

use super::error::check_length;
use super::page::{Orders, PAGE, Page};
use super::{Crowd, CrowdError, CrowdWorkspace, Follower, Phase};
use crate::Step;
use parking_lot::Mutex;
use rayon::prelude::*;
use std::cell::RefCell;
use std::ops::Range;

/// Past this many characters, asking ahead for their state saves more than it costs.
const LARGE: usize = 512;

/// The jobs of one pass over a crowd. They may run in any order, on any threads.
///
/// From [`Crowd::begin`] until [`Crowd::finish`] it holds the crowd's characters and their snapshots, so the game is free
/// to set the next frame's inputs. Keep one, and use it again in every frame.
#[derive(Debug, Default)]
pub struct Wave {
    /// Each with whether it has run. No two jobs lock the same one.
    pages: Vec<Mutex<(Page, bool)>>,
    /// With the crowd's serial.
    orders: Option<(Orders, u64)>,
    matrices: usize,
}

impl Wave {
    /// How many jobs it has.
    pub fn jobs(&self) -> usize {
        self.pages.len()
    }

    /// The part of the buffer that a job writes. Jobs' parts follow each other, and all but the last are as long.
    pub fn range(&self, job: usize) -> Range<usize> {
        let each = self.orders.map_or(0, |(orders, _)| orders.stride * PAGE);
        let start = job.saturating_mul(each).min(self.matrices);
        start..(start + each).min(self.matrices)
    }

    /// Runs a job, unless it has been run. `out` is its [`Self::range`] of the buffer.
    pub fn run(
        &self,
        job: usize,
        out: &mut [[f32; 16]],
        workspace: &mut CrowdWorkspace,
    ) -> Result<(), CrowdError> {
        let (page, (orders, _)) = self.pages.get(job).zip(self.orders).ok_or(CrowdError::UnknownJob(job))?;
        check_length("the job's part of the buffer", self.range(job).len(), out.len())?;
        let (page, has_run) = &mut *page.lock();
        if !std::mem::replace(has_run, true) {
            page.run(orders, out, workspace);
        }
        Ok(())
    }
}

thread_local! {
    static WORKSPACE: RefCell<CrowdWorkspace> = RefCell::default();
}

impl Crowd {
    /// One whole frame, on the current rayon pool. The results are the same bits for any number of threads.
    ///
    /// `out` has at least [`Self::matrices`] entries, and still holds what earlier frames wrote.
    pub fn tick(&mut self, step: Step, out: &mut [[f32; 16]]) -> Result<(), CrowdError> {
        self.tick_with(step, out, &mut |_| {})
    }

    /// The same, and calls `brief` for each character that has a leader, between the leader's tick and its own.
    pub fn tick_with(
        &mut self,
        step: Step,
        out: &mut [[f32; 16]],
        brief: &mut dyn FnMut(Follower<'_>),
    ) -> Result<(), CrowdError> {
        self.check_idle()?;
        check_length("the buffer", self.matrices(), out.len().min(self.matrices()))?;
        self.step = step;
        self.plan_frame();
        for wave in 0..=self.order.last_wave {
            if wave > 0 {
                self.brief_followers(wave, out, brief);
            }
            let orders = self.orders(wave);
            let inputs = self.controls.par_chunks_mut(PAGE).zip(self.needs_snapshot.par_chunks_mut(PAGE));
            let jobs = self.pages.par_iter_mut().zip(inputs).zip(out.par_chunks_mut(PAGE * self.stride));
            jobs.for_each(|((page, (controls, are_needed)), out)| {
                page.take_snapshots(wave, controls, are_needed);
                WORKSPACE.with_borrow_mut(|workspace| page.run(orders, out, workspace));
            });
        }
        self.end_frame();
        Ok(())
    }

    /// Begins a frame for the host's own job system, and puts its first jobs in `wave`.
    pub fn begin(&mut self, step: Step, wave: &mut Wave) -> Result<(), CrowdError> {
        self.check_idle()?;
        if wave.orders.is_some() {
            return Err(CrowdError::OtherWave);
        }
        self.step = step;
        self.plan_frame();
        self.hand_out(0, wave);
        Ok(())
    }

    /// Takes the characters back once every job has run. Returns whether followers are still to be ticked: if so, read
    /// their leaders, set their controls, and call [`Self::resume`].
    pub fn finish(&mut self, wave: &mut Wave) -> Result<bool, CrowdError> {
        let (orders, _) =
            wave.orders.filter(|&(_, crowd)| crowd == self.serial).ok_or(CrowdError::OtherWave)?;
        if let Some(job) = wave.pages.iter_mut().position(|page| !page.get_mut().1) {
            return Err(CrowdError::JobNotRun(job));
        }
        self.pages.extend(wave.pages.drain(..).map(|page| page.into_inner().0));
        (wave.orders, self.phase) = (None, Phase::Before(orders.wave + 1));
        if orders.wave == self.order.last_wave {
            self.end_frame();
        }
        Ok(self.phase != Phase::Idle)
    }

    /// Puts the frame's next jobs in `wave`.
    pub fn resume(&mut self, wave: &mut Wave) -> Result<(), CrowdError> {
        match self.phase {
            Phase::Idle => Err(CrowdError::InvalidValue("no frame has a wave left to run")),
            Phase::Running => Err(CrowdError::Busy),
            Phase::Before(_) if wave.orders.is_some() => Err(CrowdError::OtherWave),
            Phase::Before(next) => {
                self.hand_out(next, wave);
                Ok(())
            }
        }
    }

    fn orders(&self, wave: u32) -> Orders {
        let Self { step, stride, simd, .. } = *self;
        Orders {
            wave,
            step,
            stride,
            simd,
            is_timed: self.budget.limit.is_some(),
            is_large: self.records.len() > LARGE,
        }
    }

    fn hand_out(&mut self, index: u32, wave: &mut Wave) {
        let inputs = self.controls.chunks_mut(PAGE).zip(self.needs_snapshot.chunks_mut(PAGE));
        for (mut page, (controls, are_needed)) in self.pages.drain(..).zip(inputs) {
            page.take_snapshots(index, controls, are_needed);
            wave.pages.push(Mutex::new((page, false)));
        }
        (wave.orders, wave.matrices) = (Some((self.orders(index), self.serial)), self.matrices());
        self.phase = Phase::Running;
    }

    fn end_frame(&mut self) {
        let spent = self.pages.iter_mut().map(|page| std::mem::take(&mut page.spent)).sum();
        self.budget.note(spent, self.len());
        self.phase = Phase::Idle;
    }
}

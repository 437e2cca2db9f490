//! When a state's clip ends, in the time that steps are measured in.

use crate::Ticks;
use crate::graph::Update;
use crate::graph::traits::flow::playbacks::Playback;

#[derive(Clone, Copy)]
pub(super) struct Ending {
    /// Seconds from the start of this step.
    left: f32,
    /// Of one pass, if the clip loops.
    period: Option<f32>,
    /// Until then its place in the clip is a guess, and no `at_end` holds.
    has_played: bool,
    /// It wrapped in the last step, sooner than it was going to.
    was_missed: bool,
}

impl Ending {
    pub const NEVER: Self = Self { left: f32::INFINITY, period: None, has_played: false, was_missed: false };

    /// With no playback, the child is about to begin.
    pub fn of(child: usize, playback: Option<&Playback>, update: &mut Update<'_>) -> Self {
        // A rate beneath may follow this playback's time.
        update.set_state_clock([playback.map_or(0.0, |it| it.age.seconds() as f32), f32::INFINITY]);
        let timeline = playback
            .map_or_else(|| update.first_timeline(child), |it| update.timeline(child, it.place.into()));
        let Some(timeline) = timeline else { return Self::NEVER };
        let (scale, loops) = (update.time_scale(), update.clip(timeline.clip).timeline().looping);
        let left = match timeline.remaining {
            _ if playback.is_none() => timeline.length,
            remaining if scale < 0.0 && timeline.length.is_finite() => timeline.length - remaining,
            remaining => remaining,
        };
        let scaled = |seconds: f32| if seconds > 0.0 { seconds / scale.abs() } else { 0.0 };
        // A loop that is on its seam has a whole pass before it, whichever way it goes.
        let left = if loops && left <= 0.0 { timeline.length } else { left };
        let period = Some(scaled(timeline.length)).filter(|period| loops && *period > 0.0);
        Self { left: scaled(left), period, has_played: playback.is_some(), was_missed: false }
    }

    pub fn seconds(&self) -> f32 {
        self.left
    }

    pub fn seconds_after(&self, step: Ticks) -> f32 {
        let left = self.left - step.seconds() as f32;
        match self.period {
            Some(period) if left <= 0.0 => period + libm::fmodf(left, period),
            _ => left.max(0.0),
        }
    }

    /// A loop can run faster than its timeline says, by rounding or because a sync group leads it. `near_end` keeps
    /// what was left when the end was close, yet beyond the step.
    pub fn watch_for_wrap(&mut self, near_end: &mut f32, step: Ticks) {
        const STEPS: f32 = 4.0;
        let is_early = self.period.is_some_and(|period| self.left > period / 2.0);
        self.was_missed = *near_end > 0.0 && is_early && self.left > *near_end;
        let is_near = Ticks::from_f32_seconds(self.left) > step && self.left < STEPS * step.seconds() as f32;
        *near_end = if is_near { self.left } else { 0.0 };
    }

    /// If a transition of this length must start in this step to finish at the end, how far into the step.
    pub fn delay(&self, length: Ticks, step: Ticks) -> Option<Ticks> {
        if !self.has_played || !self.left.is_finite() {
            return None;
        }
        let left = if self.was_missed { Ticks::ZERO } else { Ticks::from_f32_seconds(self.left) };
        let delay = (left - length).max(Ticks::ZERO);
        // Rounding must not bring a start that is due on the next step into the very end of this one.
        let rounding = Ticks::from_seconds((4.0 * f32::EPSILON * self.period.unwrap_or(self.left)).into());
        (delay <= rounding || delay + rounding < step || left <= step).then_some(delay.min(step))
    }
}

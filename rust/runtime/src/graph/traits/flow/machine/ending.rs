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
        let Some(timeline) = timeline else { return Self { has_played: playback.is_some(), ..Self::NEVER } };
        let (timeline, loops) =
            (timeline.scaled(update.time_scale()), update.clip(timeline.clip).is_looping());
        // A loop that is on its seam has a whole pass before it, whichever way it goes.
        let is_all_ahead = playback.is_none() || (loops && timeline.remaining <= 0.0);
        Self {
            left: if is_all_ahead { timeline.pass() } else { timeline.remaining },
            period: Some(timeline.pass()).filter(|period| loops && *period > 0.0),
            has_played: playback.is_some(),
            was_missed: timeline.has_wrapped,
        }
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

    /// A loop can run faster than its timeline says, by rounding or because a sync group leads it. A wrap is missed
    /// only if it was a surprise: `is_watching` keeps that the end was beyond the step.
    pub fn watch_for_wrap(&mut self, is_watching: &mut u32, step: Ticks) {
        self.was_missed &= *is_watching != 0;
        *is_watching = (self.has_played && self.delay_by(self.left, Ticks::ZERO, step).is_none()).into();
    }

    /// If a transition of this length must start in this step to finish at the end, how far into the step.
    pub fn delay(&self, length: Ticks, step: Ticks) -> Option<Ticks> {
        self.delay_by(if self.was_missed { 0.0 } else { self.left }, length, step)
    }

    fn delay_by(&self, left: f32, length: Ticks, step: Ticks) -> Option<Ticks> {
        if !self.has_played || !left.is_finite() {
            return None;
        }
        let left = Ticks::from_f32_seconds(left);
        let delay = (left - length).max(Ticks::ZERO);
        // Rounding must not bring a start that is due on the next step into the very end of this one.
        let span = Some(self.period.unwrap_or(self.left)).filter(|span| span.is_finite()).unwrap_or(0.0);
        let rounding = Ticks::from_seconds((4.0 * f32::EPSILON * span).into());
        (delay <= rounding || delay + rounding < step || left <= step).then_some(delay.min(step))
    }
}

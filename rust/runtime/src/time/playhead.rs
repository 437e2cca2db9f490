//! Turns "from here, by this much" into spans of clip time. Nothing else advances a clock.

use crate::{Step, Ticks, limits};
use bytemuck::{Pod, Zeroable};

/// A play rate in fixed point, so that a clock ends in one place however its time is cut into steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rate(i64);

impl Rate {
    /// Divisible enough to make 0.7 and a third exact.
    const ONE: i64 = 3_600_000;

    #[inline]
    pub fn new(rate: f32) -> Self {
        if rate == 1.0 {
            return Self(Self::ONE);
        }
        let scaled = f64::from(rate.clamp(-limits::RATE, limits::RATE)) * Self::ONE as f64;
        Self((scaled + 0.5f64.copysign(scaled)) as i64)
    }

    pub fn is_reverse(self) -> bool {
        self.0 < 0
    }

    /// Whole ticks, and the part of one that is left to carry.
    #[inline]
    fn travel(self, step: Step, carry: i32) -> (i64, i64) {
        // Splitting the step keeps both products inside 64 bits at the longest step and fastest rate.
        let (whole, part) = (step.ticks().0 / Self::ONE, step.ticks().0 % Self::ONE);
        let fraction = part * self.0 + i64::from(carry);
        let (floor, above) =
            (whole * self.0 + fraction.div_euclid(Self::ONE), fraction.rem_euclid(Self::ONE));
        // Rounded toward zero, so that neither direction arrives at a tick before it has covered all of it.
        if floor < 0 && above > 0 { (floor + 1, above - Self::ONE) } else { (floor, above) }
    }

    /// How far it goes in a time, either way.
    pub fn distance_in(self, time: Ticks) -> Ticks {
        Ticks((time.0 as f64 * (self.0.abs() as f64 / Self::ONE as f64)) as i64)
    }
}

/// The stretch of time that a playhead moves on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timeline {
    pub length: Ticks,
    pub looping: bool,
}

impl Timeline {
    /// For a clip that has not arrived: too long to reach either end from its middle.
    pub const UNKNOWN: Self = Self { length: Ticks(1 << 62), looping: false };

    #[inline]
    fn wraps(self) -> bool {
        self.looping && self.length > Ticks::ZERO
    }

    /// Brings any time onto the timeline. A loop's end is its start.
    #[inline]
    fn place(self, time: i64) -> Ticks {
        Ticks(match time {
            _ if (0..self.length.0).contains(&time) => time,
            _ if self.wraps() => time.rem_euclid(self.length.0),
            _ => time.clamp(0, self.length.0),
        })
    }

    /// Where a playback begins when nobody says: at the end that it moves away from.
    pub fn default_start(self, rate: Rate) -> Ticks {
        if rate.is_reverse() { self.length } else { Ticks::ZERO }
    }

    /// Whether a playhead at `position` has nowhere left to go.
    pub fn is_finished(self, position: Ticks, rate: Rate) -> bool {
        !self.looping && position == if rate.is_reverse() { Ticks::ZERO } else { self.length }
    }
}

/// A position on a timeline.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Playhead {
    position: Ticks,
    /// The part of a tick already travelled, out of `Rate::ONE`. Negative is backwards.
    /// A follower has no such part, and keeps the bits of its [`Self::haste`] here.
    carry: i32,
    /// Zero until the first advance, which is the one that fires events on the start point. 2 marks a wrap.
    has_moved: u16,
    is_following: u16,
}

impl Playhead {
    /// A new playback.
    pub fn start(timeline: Timeline, at: Ticks) -> Self {
        Self { position: timeline.place(at.0), carry: 0, has_moved: 0, is_following: 0 }
    }

    /// One that takes up where another is, which has already fired what is there.
    pub fn joining(timeline: Timeline, at: Ticks) -> Self {
        Self { has_moved: 1, ..Self::start(timeline, at) }
    }

    /// A new playback on [`Timeline::UNKNOWN`].
    pub fn unplaced() -> Self {
        Self::start(Timeline::UNKNOWN, Ticks(Timeline::UNKNOWN.length.0 / 2))
    }

    /// Where an unplaced playback would be had it begun at `start` on `timeline`. Like a jump, it fires nothing.
    pub fn placed(self, timeline: Timeline, start: Ticks) -> Self {
        let travelled = self.position - Self::unplaced().position;
        let position = timeline.place((timeline.place(start.0) + travelled).0);
        Self { position, carry: self.carry, has_moved: (travelled != Ticks::ZERO).into(), is_following: 0 }
    }

    /// How long ago that playback would have reached an end that it cannot pass, had it always had `rate`.
    pub fn overrun(self, timeline: Timeline, start: Ticks, rate: Rate) -> Option<Ticks> {
        let unclamped = timeline.place(start.0) + (self.position - Self::unplaced().position);
        let beyond = if rate.is_reverse() { Ticks::ZERO - unclamped } else { unclamped - timeline.length };
        let ticks = i128::from(beyond.0) * i128::from(Rate::ONE) / i128::from(rate.0.abs().max(1));
        (!timeline.looping && beyond > Ticks::ZERO).then(|| Ticks(ticks.try_into().unwrap_or(i64::MAX)))
    }

    pub fn position(&self) -> Ticks {
        self.position
    }

    /// Whether what is at its position has yet to fire.
    pub fn is_new(&self) -> bool {
        self.has_moved == 0
    }

    /// For one that a [`super::Course`] has led. It keeps the part of a tick that it had travelled.
    pub fn land(&mut self, position: Ticks) {
        self.position = position;
    }

    /// For state that may have been damaged.
    pub fn is_within(&self, length: Ticks) -> bool {
        (Ticks::ZERO..=length).contains(&self.position) && self.haste().is_finite()
    }

    /// For a playhead whose timeline was not known when it was restored.
    pub fn keep_within(&mut self, timeline: Timeline) {
        self.position = self.position.min(timeline.length);
    }

    #[inline]
    pub fn advance(&mut self, timeline: Timeline, step: Step, rate: Rate) -> Travel {
        let (distance, carry) = match (rate.0, self.carry) {
            (Rate::ONE, 0) => (step.ticks().0, 0),
            _ => rate.travel(step, self.carry),
        };
        let travel = Travel { before: *self, distance, rate };
        *self = Self {
            position: timeline.place(self.position.0 + distance),
            carry: carry as i32,
            has_moved: 1,
            is_following: 0,
        };
        travel
    }

    /// Goes as far as another clock says, in a step that it would have taken at its own rate.
    pub fn follow(&mut self, timeline: Timeline, distance: Ticks, (step, own): (Step, Rate)) -> Travel {
        // A follower's events are not timed, so only the direction matters.
        let rate = Rate(if distance < Ticks::ZERO { -Rate::ONE } else { Rate::ONE });
        let travel = Travel { before: Self { carry: 0, ..*self }, distance: distance.0, rate };
        let unled = step.ticks().0 as f64 * own.0 as f64 / Rate::ONE as f64;
        let haste = if unled == 0.0 { self.haste() } else { (distance.0 as f64 / unled) as f32 };
        let position = timeline.place((self.position + distance).0);
        *self = Self { position, carry: haste.to_bits().cast_signed(), has_moved: 1, is_following: 1 };
        travel
    }

    /// Keeps, until the next move, whether the one just made reached a loop's end.
    pub fn note_wrap(&mut self, timeline: Timeline, travel: &Travel) {
        let (from, length) = (travel.before.position.0, timeline.length.0);
        let ahead = if travel.distance < 0 && from > 0 { from } else { length - from };
        if timeline.looping && length > 0 && travel.distance.abs() >= ahead {
            self.has_moved = 2;
        }
    }

    pub fn has_wrapped(&self) -> bool {
        self.has_moved == 2
    }

    /// How many times its own rate it was last made to go at.
    pub fn haste(&self) -> f32 {
        if self.is_following == 0 { 1.0 } else { f32::from_bits(self.carry.cast_unsigned()) }
    }

    /// Must come between [`Self::follow`] and [`Self::advance`].
    pub fn stop_following(&mut self) {
        if self.is_following != 0 {
            (self.carry, self.is_following) = (0, 0);
        }
    }
}

/// What one advance covered.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Travel {
    before: Playhead,
    distance: i64,
    rate: Rate,
}

/// An unbroken run of clip time, in either direction. It always includes `to`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    pub from: Ticks,
    pub to: Ticks,
    pub includes_from: bool,
    /// Whole loops collapse into a count, so any step takes bounded time.
    pub repeats: i64,
}

impl Travel {
    /// For a clock that the host owns: no events, and no motion.
    pub const NONE: Self = Self {
        before: Playhead { position: Ticks::ZERO, carry: 0, has_moved: 1, is_following: 0 },
        distance: 0,
        rate: Rate(0),
    };

    pub fn is_reverse(&self) -> bool {
        self.rate.is_reverse()
    }

    /// How far it went, or would have but for an end. Negative is backwards.
    pub fn distance(&self) -> Ticks {
        Ticks(self.distance)
    }

    /// The spans covered, in order.
    pub fn spans(&self, timeline: Timeline) -> impl Iterator<Item = Span> + use<> {
        let span = |from, to, includes_from, repeats| Span {
            from: Ticks(from),
            to: Ticks(to),
            includes_from,
            repeats,
        };
        let (from, length, is_start) =
            (self.before.position.0, timeline.length.0, self.before.has_moved == 0);
        let mut spans = [span(0, 0, false, 0); 4];
        if timeline.wraps() {
            let (entry, exit, direction) = if self.is_reverse() { (length, 0, -1) } else { (0, length, 1) };
            let leaves_seam_backwards = self.is_reverse() && from == 0;
            let from = if leaves_seam_backwards { length } else { from };
            // A backward start on the seam is at both ends at once.
            spans[0] = span(0, 0, true, i64::from(leaves_seam_backwards && is_start));
            let beyond = self.distance.abs() - (exit - from).abs();
            if beyond < 0 {
                spans[1] = span(from, from + self.distance, is_start, 1);
            } else {
                spans[1] = span(from, exit, is_start, 1);
                spans[2] = span(entry, exit, true, beyond / length);
                spans[3] = span(entry, entry + direction * (beyond % length), true, 1);
            }
        } else {
            spans[0] = span(from, timeline.place(from + self.distance).0, is_start, 1);
        }
        spans.into_iter().filter(|span| span.repeats > 0)
    }

    /// How far into the step the playhead had covered `distance` of clip time.
    pub fn time_to_cover(&self, distance: i64) -> Ticks {
        if distance == 0 {
            return Ticks::ZERO;
        }
        let (one, carry, speed) =
            (i128::from(Rate::ONE), i128::from(self.before.carry), i128::from(self.rate.0.abs().max(1)));
        let head_start = if self.is_reverse() { -carry } else { carry };
        let last_short = i128::from(distance) * one - head_start - 1;
        Ticks((last_short / speed + 1) as i64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOOP: Timeline = Timeline { length: Ticks::SECOND, looping: true };

    fn advance(timeline: Timeline, from: f64, seconds: f64, rate: f32) -> (f64, Vec<(f64, f64, i64)>) {
        let mut playhead = Playhead::start(timeline, Ticks::from_seconds(from));
        let travel = playhead.advance(timeline, Step::from_seconds(seconds).unwrap(), Rate::new(rate));
        let spans = travel.spans(timeline).map(|span| (span.from.seconds(), span.to.seconds(), span.repeats));
        (playhead.position().seconds(), spans.collect())
    }

    #[test]
    fn a_long_step_collapses_whole_loops() {
        assert_eq!(
            advance(LOOP, 0.25, 3.5, 1.0),
            (0.75, vec![(0.25, 1.0, 1), (0.0, 1.0, 2), (0.0, 0.75, 1)])
        );
    }

    #[test]
    fn reverse_play_wraps_through_zero() {
        assert_eq!(advance(LOOP, 0.1, 0.2, -1.0), (0.9, vec![(0.1, 0.0, 1), (1.0, 0.9, 1)]));
    }

    #[test]
    fn a_clip_that_does_not_loop_stops_at_its_ends() {
        let once = Timeline { looping: false, ..LOOP };
        assert_eq!(advance(once, 0.5, 9.0, 1.0), (1.0, vec![(0.5, 1.0, 1)]));
        assert_eq!(advance(once, 0.5, 9.0, -1.0), (0.0, vec![(0.5, 0.0, 1)]));
    }

    #[test]
    fn the_longest_step_at_the_fastest_rate_is_exact() {
        assert_eq!(advance(LOOP, 0.25, limits::STEP_SECONDS, f32::MAX).0, 0.25);
        assert_eq!(advance(LOOP, 0.25, limits::STEP_SECONDS, f32::MIN).0, 0.25);
    }

    #[test]
    fn both_directions_take_as_long_to_cover_a_distance() {
        for rate in [0.5, -0.5] {
            let mut playhead = Playhead::start(LOOP, Ticks(100));
            let travel = playhead.advance(LOOP, Step::from_ticks(Ticks(21)).unwrap(), Rate::new(rate));
            assert_eq!((travel.distance.abs(), travel.time_to_cover(10)), (10, Ticks(20)));
        }
    }

    #[test]
    fn a_day_of_frames_does_not_drift() {
        let timeline = Timeline { length: Ticks::from_seconds(1.3), looping: true };
        let mut playhead = Playhead::start(timeline, Ticks::ZERO);
        for _ in 0..86_400 * 60 {
            playhead.advance(timeline, Step::from_f32_seconds(1.0 / 60.0).unwrap(), Rate::new(0.7));
        }
        // 60,480 s is 46,523 loops and a tenth of a second.
        assert_eq!(playhead.position(), Ticks::from_seconds(0.1));
    }
}

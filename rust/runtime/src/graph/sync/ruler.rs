//! Between a clip's time and its beat: the number of marks passed, and the share of the way to the next.

use crate::Ticks;
use crate::time::Timeline;

/// One mark to the next. It is finer than a tick of the longest clip, so a time comes back from its beat exactly.
pub(super) const BEAT: i128 = 1 << 48;

/// Beat 0 is the first mark. Times and beats run on past both ends of the clip.
#[derive(Debug)]
pub(super) struct Ruler {
    /// In order, and never empty.
    marks: Vec<i64>,
    pub timeline: Timeline,
    /// How many marks there are to one cycle.
    pub period: usize,
}

impl Ruler {
    pub fn new(marks: Vec<i64>, timeline: Timeline, period: usize) -> Self {
        Self { marks, timeline, period }
    }

    /// One whose beat is the phase.
    pub fn even(timeline: Timeline, cycles: usize) -> Self {
        let mark = |cycle| (i128::from(timeline.length.0) * cycle as i128 / cycles as i128) as i64;
        Self::new((0..cycles).map(mark).collect(), timeline, 1)
    }

    pub fn cycles(&self) -> usize {
        self.marks.len() / self.period
    }

    pub fn cycle(&self) -> i128 {
        self.period as i128 * BEAT
    }

    /// What a beat lasts outside the marks of a clip that plays once.
    fn outer_beat(&self) -> i64 {
        let gaps = self.marks.len() - 1;
        let mean = (self.marks[gaps] - self.marks[0]) / gaps.max(1) as i64;
        if mean > 0 { mean } else { self.timeline.length.0 }
    }

    /// The time of a mark, and until the next. After a loop's last comes its first.
    fn stretch(&self, mark: usize) -> (i64, i64) {
        let next = self.marks.get(mark + 1).copied().unwrap_or(self.marks[0] + self.timeline.length.0);
        (self.marks[mark], next - self.marks[mark])
    }

    pub fn beat_at(&self, time: Ticks) -> i128 {
        let (count, first, length) = (self.marks.len(), self.marks[0], self.timeline.length.0);
        let share = |part: i64, whole: i64| i128::from(part) * BEAT / i128::from(whole);
        let (loops, time) = if self.timeline.looping && !(first..first + length).contains(&time.0) {
            ((time.0 - first).div_euclid(length), first + (time.0 - first).rem_euclid(length))
        } else {
            (0, time.0)
        };
        let passed = self.marks.partition_point(|&mark| mark <= time);
        let mark = passed.saturating_sub(1);
        let (start, lasts) = self.stretch(mark);
        let is_outside = !self.timeline.looping && (passed == 0 || passed == count);
        (i128::from(loops) * count as i128 + mark as i128) * BEAT
            + share(time - start, if is_outside { self.outer_beat() } else { lasts })
    }

    pub fn time_at(&self, beat: i128) -> Ticks {
        /// Beyond any step of a clip at its own rate, and far from overflow.
        const FARTHEST: i128 = 1 << 61;
        let (count, length) = (self.marks.len() as i128, i128::from(self.timeline.length.0));
        let part =
            |share: i128, whole: i64| share.saturating_mul(whole.into()).saturating_add(BEAT / 2) >> 48;
        let whole = beat >> 48;
        if self.timeline.looping {
            let loops = if (0..count).contains(&whole) { 0 } else { whole.div_euclid(count) };
            let (start, lasts) = self.stretch((whole - loops * count) as usize);
            let inside = i128::from(start) + part(beat & (BEAT - 1), lasts);
            return Ticks(
                loops.saturating_mul(length).saturating_add(inside).clamp(-FARTHEST, FARTHEST) as i64
            );
        }
        let mark = whole.clamp(0, count - 1);
        let (start, lasts) = self.stretch(mark as usize);
        let lasts = if whole < 0 || mark == count - 1 { self.outer_beat() } else { lasts };
        Ticks((i128::from(start) + part(beat - mark * BEAT, lasts)).clamp(0, length) as i64)
    }
}

//! What a montage plays in one slot: segments of clips, end to end.

use crate::motion::Motion;
use crate::{Clip, ClipId, SlotId, Ticks};

#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub clip: ClipId,
    /// In the clip's time. It plays backwards if `to` is the earlier.
    pub from: Ticks,
    pub to: Ticks,
    /// In the montage's time.
    pub start: Ticks,
    pub end: Ticks,
    /// The root motion of all those before it.
    pub before: Motion,
}

impl Segment {
    pub fn clip_time(&self, time: Ticks) -> Ticks {
        rescale(time, (self.start, self.end), (self.from, self.to))
    }

    /// `None` for a moment of the clip that it leaves out.
    pub fn montage_time(&self, time: Ticks) -> Option<Ticks> {
        (self.from.min(self.to)..=self.from.max(self.to))
            .contains(&time)
            .then(|| rescale(time, (self.from, self.to), (self.start, self.end)))
    }

    fn motion(&self, from: Ticks, to: Ticks, clips: &[Clip]) -> Motion {
        let track = clips[self.clip.get()].data.root_track.as_ref();
        track.map_or(Motion::STILL, |track| track.between(self.clip_time(from), self.clip_time(to)))
    }
}

/// From one range to another. The ends map exactly, and what is outside is clamped.
fn rescale(time: Ticks, (first, last): (Ticks, Ticks), (from, to): (Ticks, Ticks)) -> Ticks {
    if first == last {
        return from;
    }
    if last - first == to - from && first < last {
        return from + (time.clamp(first, last) - first);
    }
    let share = ((time - first).0 as f64 / (last - first).0 as f64).clamp(0.0, 1.0);
    let distance = (to - from).0 as f64 * share;
    from + Ticks((distance + 0.5f64.copysign(distance)) as i64)
}

/// It has at least one segment, and holds its last frame if the montage is longer.
#[derive(Clone, Debug)]
pub(super) struct Reel {
    pub slot: SlotId,
    pub segments: Vec<Segment>,
}

impl Reel {
    pub fn length(&self) -> Ticks {
        self.segments.last().map_or(Ticks::ZERO, |last| last.end)
    }

    /// On a boundary, the later segment unless `is_ending`.
    pub fn segment_at(&self, time: Ticks, is_ending: bool) -> &Segment {
        let begun = self.segments.partition_point(|it| it.start + Ticks(is_ending.into()) <= time);
        &self.segments[begun.saturating_sub(1)]
    }

    /// Sums the segments' motion, so that no window has to. Returns whether any has root motion.
    pub fn measure(&mut self, clips: &[Clip]) -> bool {
        let mut total = Motion::STILL;
        for segment in &mut self.segments {
            segment.before = total;
            total = total * segment.motion(segment.start, segment.end, clips);
        }
        self.segments.iter().any(|segment| clips[segment.clip.get()].data.root_track.is_some())
    }

    /// In the character's frame at `from`.
    pub fn motion(&self, from: Ticks, to: Ticks, clips: &[Clip]) -> Motion {
        let first = self.segment_at(from, to < from);
        if (first.start..=first.end).contains(&to) {
            return first.motion(from, to, clips);
        }
        let whole = |segment: &Segment, time| segment.before * segment.motion(segment.start, time, clips);
        whole(first, from).inverse() * whole(self.segment_at(to, false), to)
    }
}

//! The stretches of its clips that a playback covered, for a host that fires those clips' notifies.

use super::reel::Segment;
use super::{Montage, Repertoire, Runs};
use crate::time::{Course, Leg, Span};
use crate::{ClipId, SlotId, Ticks};

/// One segment that one playback went over.
pub(crate) struct Passed<'a> {
    pub slot: SlotId,
    pub clip: ClipId,
    /// The playback's own.
    pub weight: f32,
    /// In the clip, after the step.
    pub time: Ticks,
    pub is_reverse: bool,
    montage: &'a Montage,
    segment: &'a Segment,
    course: &'a Course,
}

impl Passed<'_> {
    /// In the clip's time.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        let Self { segment, montage, .. } = *self;
        self.course.legs().iter().filter_map(move |leg: &Leg| {
            let section = &montage.sections[usize::from(leg.section)];
            let is_met = leg.from.min(leg.to) <= segment.end && segment.start <= leg.from.max(leg.to);
            let is_inside = segment.start < section.end && section.start < segment.end;
            let includes_from = leg.includes_from || !(segment.start..=segment.end).contains(&leg.from);
            let (from, to) = (segment.clip_time(leg.from), segment.clip_time(leg.to));
            (is_met && is_inside).then_some(Span { from, to, includes_from, repeats: 1 })
        })
    }
}

impl Runs {
    /// Every segment of every playback that is heard. Most have no spans.
    pub fn visit_segments(&self, repertoire: &Repertoire, mut visit: impl FnMut(&Passed<'_>)) {
        for played in self.played.iter().filter(|played| played.is_heard) {
            let (course, montage) =
                (&self.of_places[played.place].course, &repertoire.montages[played.montage]);
            for (reel, segment) in
                montage.reels.iter().flat_map(|reel| reel.segments.iter().map(move |it| (reel, it)))
            {
                visit(&Passed {
                    slot: played.moved_to.unwrap_or(reel.slot),
                    clip: segment.clip,
                    weight: played.weight,
                    time: segment.clip_time(played.position),
                    is_reverse: course.travel.is_reverse() != (segment.to < segment.from),
                    montage,
                    segment,
                    course,
                });
            }
        }
    }
}

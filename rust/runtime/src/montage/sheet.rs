//! A montage as the plan declares it.

use super::reel::{Reel, Segment};
use super::warp::Window;
use crate::def::{ClipHeader, Number};
use crate::graph::Passage;
use crate::motion::Motion;
use crate::{Clip, ClipId, EventKind, Mark, SectionId, SlotId, Ticks};

/// In place of a section's number.
pub(super) const NO_SECTION: u8 = u8::MAX;

/// A named stretch of a montage.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Section {
    /// Unique in its montage.
    pub name: String,
    /// In the montage's time.
    pub start: Ticks,
    /// The next one's start, or the montage's end.
    pub end: Ticks,
    /// Where a playback goes from its end, unless it is told otherwise.
    pub next: Option<SectionId>,
}

/// A moment at which the plan itself steers a playback.
#[derive(Clone, Debug)]
pub(super) struct Branch {
    pub section: u8,
    pub time: Ticks,
    pub when: Number,
    pub turn: Turn,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Turn {
    /// It only fires its event.
    Straight,
    Next(u8),
    Jump(u8),
    Pause,
    End,
}

/// A notify state. `mark` is its begin, and the next mark its end.
#[derive(Clone, Copy, Debug)]
pub(super) struct NotifyState {
    pub begin: Ticks,
    pub end: Ticks,
    pub mark: u32,
}

/// Something that a playhead can arrive at.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cue {
    pub section: u8,
    pub time: Ticks,
    pub what: Cued,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Cued {
    Mark(u32),
    Branch { branch: u8, mark: u32 },
    Edge { state: u8, is_begin: bool },
    OfClip { reel: u8, clip: ClipId, index: u32 },
}

/// A graph that plays in place of segments.
#[derive(Clone, Debug)]
pub(super) struct Source {
    /// Among the plan's montages that have one.
    pub index: u16,
    pub slot: SlotId,
    pub until: Option<Number>,
    /// Whether it lasts as long as its strongest clip, which is known only once the plan is built.
    pub is_unmeasured: bool,
}

/// Clips in slots, with sections, events and blends: what [`crate::Controls::play_montage`] plays.
#[derive(Clone, Debug)]
pub struct Montage {
    /// The montage itself, then its own events, states and branching points.
    pub(crate) marks: Vec<(Mark, EventKind)>,
    pub(super) asset: Option<String>,
    /// Each mark that was baked from one of that asset's notifies, with the notify's place among them.
    pub(super) notifies: Vec<(u32, usize)>,
    pub(super) reels: Vec<Reel>,
    pub(super) source: Option<Source>,
    pub(super) sections: Vec<Section>,
    /// By section, then time.
    pub(super) cues: Vec<Cue>,
    /// In time order.
    pub(super) branches: Vec<Branch>,
    pub(super) states: Vec<NotifyState>,
    /// In time order, and apart.
    pub(super) windows: Vec<Window>,
    pub(super) blend_in: Passage,
    pub(super) blend_out: Passage,
    pub(super) blends_out_by_itself: bool,
    pub(super) rate: f32,
    /// The first reel with root motion, or with none the one that its windows move.
    pub(super) moving_reel: Option<usize>,
}

impl Montage {
    /// Unreal's default.
    const BLEND: Ticks = Ticks(Ticks::SECOND.0 / 4);

    /// One section, and nothing in it yet.
    pub(super) fn new(name: &str, reels: Vec<Reel>, length: Ticks) -> Self {
        Self {
            marks: vec![(Mark { name: name.to_owned(), time: Ticks::ZERO }, EventKind::Ended)],
            asset: None,
            notifies: Vec::new(),
            reels,
            source: None,
            sections: vec![Section { name: "Default".into(), start: Ticks::ZERO, end: length, next: None }],
            cues: Vec::new(),
            branches: Vec::new(),
            states: Vec::new(),
            windows: Vec::new(),
            blend_in: Passage::fade(Self::BLEND),
            blend_out: Passage::fade(Self::BLEND),
            blends_out_by_itself: true,
            rate: 1.0,
            moving_reel: None,
        }
    }

    /// A clip by itself. One that loops goes on until it is stopped.
    pub(super) fn of_clip(clip: ClipId, header: &ClipHeader, slot: SlotId) -> Self {
        let (start, end) = (Ticks::ZERO, header.duration);
        let segment = Segment { clip, from: start, to: end, start, end, before: Motion::STILL };
        let mut montage = Self::new(&header.name, vec![Reel { slot, segments: vec![segment] }], end);
        montage.sections[0].next = (header.looping && end > start).then_some(SectionId(0));
        montage.blends_out_by_itself = !header.looping;
        montage.cue_clips(|_| header);
        montage
    }

    /// Its name in the plan.
    pub fn name(&self) -> &str {
        &self.marks[0].0.name
    }

    /// The host's asset that it was baked from.
    pub fn asset(&self) -> Option<&str> {
        self.asset.as_deref()
    }

    pub(crate) fn notify_of(&self, mark: u32) -> Option<usize> {
        self.notifies.iter().find(|(own, _)| *own == mark).map(|&(_, notify)| notify)
    }

    /// Its length at a rate of 1.
    pub fn duration(&self) -> Ticks {
        self.sections.last().map_or(Ticks::ZERO, |last| last.end)
    }

    /// In time order, which is that of their ids. There is at least one.
    pub fn sections(&self) -> &[Section] {
        &self.sections
    }

    /// The section of this name, in any case.
    pub fn section(&self, name: &str) -> Option<SectionId> {
        self.sections.iter().position(|it| it.name.eq_ignore_ascii_case(name)).map(|at| SectionId(at as u16))
    }

    /// Where it plays unless it is told otherwise.
    pub fn slots(&self) -> impl Iterator<Item = SlotId> + Clone {
        self.reels.iter().map(|reel| reel.slot).chain(self.source.iter().map(|source| source.slot))
    }

    /// Whether it can move the character.
    pub fn has_root_motion(&self) -> bool {
        self.moving_reel.is_some()
    }

    /// A boundary belongs to the later section, unless `is_ending`.
    pub(super) fn section_at(&self, time: Ticks, is_ending: bool) -> u8 {
        self.sections.partition_point(|it| it.start + Ticks(is_ending.into()) <= time).saturating_sub(1) as u8
    }

    pub(super) fn add_mark(&mut self, name: &str, time: Ticks, kind: EventKind) -> u32 {
        self.marks.push((Mark { name: name.to_owned(), time }, kind));
        self.marks.len() as u32 - 1
    }

    pub(super) fn add_cue(&mut self, time: Ticks, is_ending: bool, what: Cued) {
        self.cues.push(Cue { section: self.section_at(time, is_ending), time, what });
    }

    /// Adds the events of its segments' clips, and puts all cues in order.
    pub(super) fn cue_clips<'a>(&mut self, header: impl Fn(ClipId) -> &'a ClipHeader) {
        for (Reel { segments, .. }, reel) in self.reels.clone().iter().zip(0..) {
            for segment in segments {
                for (event, index) in header(segment.clip).events.iter().zip(0..) {
                    let Some(time) = segment.montage_time(event.time) else { continue };
                    let is_ending = time == segment.end && time > segment.start;
                    self.add_cue(time, is_ending, Cued::OfClip { reel, clip: segment.clip, index });
                }
            }
        }
        // At one moment, what ends comes before what begins, and a branch, which may leave, comes last.
        let rank = |what| match what {
            Cued::Edge { is_begin, .. } => u8::from(is_begin),
            Cued::Mark(_) | Cued::OfClip { .. } => 2,
            Cued::Branch { .. } => 3,
        };
        self.cues.sort_by_key(|cue| (cue.section, cue.time, rank(cue.what)));
    }

    /// Works out what needs the clips' keys.
    pub(super) fn measure(&mut self, clips: &[Clip]) {
        self.moving_reel = self.reels.iter_mut().position(|reel| reel.measure(clips));
        self.moving_reel = self.moving_reel.or((!self.windows.is_empty()).then_some(0));
        if let Some(reel) = self.moving_reel {
            self.windows.iter_mut().for_each(|window| window.measure(&self.reels[reel], clips));
        }
    }
}

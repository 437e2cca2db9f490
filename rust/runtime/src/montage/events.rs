//! What playbacks tell the game: the cues that their courses pass, and how they end.

use super::playback::Playback;
use super::sheet::{Cue, Cued};
use super::stage::Played;
use super::{Montage, PlaybackId, Repertoire, Runs, Seat, Stage};
use crate::compose::{EventQueue, FiredEvent, OfPlayback};
use crate::host::StandIn;
use crate::time::{Course, Leg};
use crate::{EventKind, MontageId, SlotId, Ticks};

/// Results, and the ends of open states. They are never dropped, so `max_events` does not count them.
#[derive(Debug)]
pub(crate) struct Notices(Vec<FiredEvent>);

impl Notices {
    pub fn new(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }

    pub(super) fn result(
        &mut self,
        repertoire: &Repertoire,
        playback: &Playback,
        kind: EventKind,
        offset: Ticks,
    ) {
        self.0.push(own_event(repertoire, playback, (0, kind), offset));
    }

    /// Ends each open state but those in `kept`. Returns how many that is.
    pub(super) fn close_states(
        &mut self,
        repertoire: &Repertoire,
        playback: &mut Playback,
        kept: u32,
        offset: Ticks,
    ) -> u32 {
        let (closing, states) = (playback.open & !kept, &playback.montage(repertoire).states);
        playback.open &= kept;
        let end = |state: usize| {
            own_event(repertoire, playback, (states[state].mark + 1, EventKind::StateEnd), offset)
        };
        self.0.extend(bits(closing).map(end));
        closing.count_ones()
    }

    /// Moves those of this update's commands before all that its step fired.
    pub fn put_first(&mut self, fired: &mut Vec<FiredEvent>) {
        let count = self.0.len();
        fired.append(&mut self.0);
        fired.rotate_right(count);
    }
}

fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}

fn own_event(
    repertoire: &Repertoire,
    playback: &Playback,
    (mark, kind): (u32, EventKind),
    offset: Ticks,
) -> FiredEvent {
    let layer = repertoire.slots[playback.first_slot(playback.montage(repertoire)).get()].layer;
    let playback = Some(of_playback(playback, true));
    FiredEvent { kind, playback, ..FiredEvent::new(offset, layer, StandIn::Reference.id(), mark) }
}

fn of_playback(playback: &Playback, is_own: bool) -> OfPlayback {
    OfPlayback {
        id: PlaybackId(playback.id),
        montage: MontageId(playback.montage),
        serial: playback.serial,
        is_own,
        was_interrupted: playback.was_interrupted != 0,
    }
}

/// The states that a playhead is inside as it leaves `time`.
fn states_at(montage: &Montage, time: Ticks, is_leaving_back: bool) -> u32 {
    let probe = time - Ticks(is_leaving_back.into());
    let inside =
        montage.states.iter().enumerate().filter(|(_, state)| (state.begin..state.end).contains(&probe));
    inside.fold(0, |mask, (bit, _)| mask | 1 << bit)
}

fn passed<'a>(montage: &'a Montage, leg: &Leg, is_reverse: bool) -> &'a [Cue] {
    let skipped = Ticks((!leg.includes_from).into());
    let (first, last) = if is_reverse { (leg.to, leg.from - skipped) } else { (leg.from + skipped, leg.to) };
    let later =
        &montage.cues[montage.cues.partition_point(|cue| (cue.section, cue.time) < (leg.section, first))..];
    &later[..later.iter().take_while(|cue| (cue.section, cue.time) <= (leg.section, last)).count()]
}

/// One playback's way past its cues.
struct Reading<'a, 'q, S> {
    repertoire: &'a Repertoire,
    playback: &'a Playback,
    course: &'a Course,
    queue: &'a mut EventQueue<'q>,
    heard_seat: &'a S,
    /// The states that are open, were no event dropped.
    inside: u32,
}

impl<S: Fn(SlotId) -> Option<Seat>> Reading<'_, '_, S> {
    fn whole_course(&mut self) {
        let ([before, lap, after], laps) = (self.course.thirds(), self.course.laps());
        before.iter().for_each(|leg| self.leg(leg, 0));
        let first = self.queue.total();
        for done in 1..=laps.more {
            let total = self.queue.total();
            lap.iter().for_each(|leg| self.leg(leg, done * laps.length));
            let each = self.queue.total() - total;
            if each == 0 || self.queue.total() - first > self.queue.capacity() {
                self.queue.count_dropped(each.saturating_mul((laps.more - done) as u64));
                break;
            }
        }
        after.iter().for_each(|leg| self.leg(leg, 0));
    }

    fn leg(&mut self, leg: &Leg, earlier_laps: i64) {
        let (montage, is_reverse) = (self.playback.montage(self.repertoire), self.course.travel.is_reverse());
        let course = self.course;
        let offset = |time| course.travel.time_to_cover(leg.covered_at(time) + earlier_laps);
        let inside = states_at(montage, leg.from, is_reverse);
        // One that is held at the edge of its section has not entered what lies beyond.
        let bounds = &montage.sections[usize::from(leg.section)];
        let is_held = leg.from == if is_reverse { bounds.start } else { bounds.end };
        let inside = if is_held { inside & self.inside } else { inside };
        if inside != self.inside {
            self.set_states(inside, offset(leg.from));
        }
        let passed = passed(montage, leg, is_reverse);
        for nth in 0..passed.len() {
            let cue = &passed[if is_reverse { passed.len() - 1 - nth } else { nth }];
            self.cue(cue, leg, offset(cue.time));
        }
    }

    fn cue(&mut self, cue: &Cue, leg: &Leg, offset: Ticks) {
        let montage = self.playback.montage(self.repertoire);
        match cue.what {
            Cued::Branch { branch, .. } if leg.branches & 1 << branch == 0 => {}
            Cued::Mark(mark) | Cued::Branch { mark, .. } => self.own(mark, offset),
            Cued::Edge { state, is_begin } => {
                let is_entering = is_begin != self.course.travel.is_reverse();
                self.set_states(self.inside & !(1 << state) | u32::from(is_entering) << state, offset);
            }
            Cued::OfClip { reel, clip, index } => {
                let slot = self.playback.moved_to().unwrap_or(montage.reels[usize::from(reel)].slot);
                if let Some(Seat { layer, mirror, .. }) = (self.heard_seat)(slot) {
                    let playback = Some(of_playback(self.playback, false));
                    self.queue.add(FiredEvent {
                        mirror,
                        playback,
                        ..FiredEvent::new(offset, layer, clip, index)
                    });
                }
            }
        }
    }

    fn set_states(&mut self, inside: u32, offset: Ticks) {
        let (before, states) = (self.inside, &self.playback.montage(self.repertoire).states);
        bits(before & !inside).for_each(|state| self.own(states[state].mark + 1, offset));
        bits(inside & !before).for_each(|state| self.own(states[state].mark, offset));
        self.inside = inside;
    }

    fn own(&mut self, mark: u32, offset: Ticks) {
        let kind = self.playback.montage(self.repertoire).marks[mark as usize].1;
        self.queue.add(own_event(self.repertoire, self.playback, (mark, kind), offset));
    }
}

impl Stage<'_> {
    /// Adds what the step passed to the other events, which must all be in `queue` by now. `heard_seat` gives the
    /// seat through which a slot's clips are heard, if there is one.
    pub fn fire(
        &mut self,
        (runs, step): (&Runs, Ticks),
        heard_seat: impl Fn(SlotId) -> Option<Seat>,
        queue: &mut EventQueue<'_>,
        notices: &mut Notices,
    ) {
        let (repertoire, mut insides) = (self.repertoire, [0; crate::limits::MONTAGES_PLAYING]);
        for played in runs.played.iter().filter(|played| played.is_heard) {
            let (playback, run) = (&self.playbacks[played.place], &runs.of_places[played.place]);
            let (course, heard_seat, inside) = (&run.course, &heard_seat, playback.open);
            let mut reading = Reading { repertoire, playback, course, queue, heard_seat, inside };
            if !playback.montage(repertoire).cues.is_empty() {
                reading.whole_course();
            }
            run.ends_at.into_iter().for_each(|offset| reading.set_states(0, offset));
            insides[played.place] = reading.inside;
        }
        let is_quiet = |played: &Played| {
            let run = &runs.of_places[played.place];
            run.blends_out_at.is_none() && run.ends_at.is_none()
        };
        if queue.total() == 0 && runs.played.iter().all(is_quiet) {
            return;
        }
        let of_commands = notices.0.len();
        for &Played { place, .. } in &runs.played {
            let (playback, run) = (&mut self.playbacks[place], &runs.of_places[place]);
            note_delivered(playback, repertoire, queue.fired());
            let rescued =
                notices.close_states(repertoire, playback, insides[place], run.ends_at.unwrap_or(step));
            queue.uncount(rescued.into());
            for (kind, offset) in
                [(EventKind::BlendingOut, run.blends_out_at), (EventKind::Ended, run.ends_at)]
            {
                offset.into_iter().for_each(|offset| notices.result(repertoire, playback, kind, offset));
            }
        }
        if notices.0.len() > of_commands {
            notices.0.drain(of_commands..).for_each(|notice| queue.force(notice));
        }
    }
}

fn note_delivered(playback: &mut Playback, repertoire: &Repertoire, fired: &[FiredEvent]) {
    let (id, states) = (playback.id, &playback.montage(repertoire).states);
    for event in fired.iter().filter(|event| event.playback.is_some_and(|of| of.is_own && of.id.0 == id)) {
        for (bit, state) in states.iter().enumerate() {
            if event.index == state.mark {
                playback.open |= 1 << bit;
            } else if event.index == state.mark + 1 {
                playback.open &= !(1 << bit);
            }
        }
    }
}

impl Runs {
    /// Whether any playback passed an event of one of its clips.
    pub fn pass_clip_events(&self, repertoire: &Repertoire) -> bool {
        self.played.iter().any(|played| {
            let (montage, course) =
                (&repertoire.montages[played.montage], &self.of_places[played.place].course);
            let mut cues =
                course.legs().iter().flat_map(|leg| passed(montage, leg, course.travel.is_reverse()));
            cues.any(|cue| matches!(cue.what, Cued::OfClip { .. }))
        })
    }
}

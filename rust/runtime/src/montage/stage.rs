//! A character's montages: their part of its state, the orders that they take, and what they give the slots.

use super::advance::Run;
use super::playback::Playback;
use super::warp::Target;
use super::{Change, MontagePhase, MontageStatus, Notices, Order, PlaybackId, Repertoire, Start, Which};
use crate::def::Number;
use crate::graph::{Passage, Request, TransitionKind};
use crate::{ClipId, Diagnostic, EventKind, LayerId, MaskId, MontageId, SlotId, Step, Ticks, limits};
use bytemuck::{Pod, Zeroable};

/// In place of a playback's place.
pub(crate) const NO_PLACE: u8 = u8::MAX;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Head {
    request: Request,
    /// The serial of the newest playback.
    pub plays: u32,
    padding: u32,
}

/// What one playback, or the host, shows in one slot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub slot: SlotId,
    pub weight: f32,
    pub shown: Shown,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Shown {
    /// With the place of the playback whose root motion goes with it.
    Clip {
        clip: ClipId,
        time: Ticks,
        mover: u8,
        is_additive: bool,
        is_hosts: bool,
    },
    Source {
        index: u16,
        place: u8,
        time_scale: f32,
        is_new: bool,
        is_heard: bool,
    },
}

/// Where a slot is awake in this update.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seat {
    pub slot: SlotId,
    pub layer: LayerId,
    /// The layer's, times any above the slot in a graph.
    pub weight: f32,
    /// The nearest above it in a graph.
    pub mask: Option<MaskId>,
    pub mirror: Option<u16>,
    pub is_heard: bool,
}

/// What the last step did in each place.
#[derive(Debug)]
pub(crate) struct Runs {
    pub(super) of_places: Vec<Run>,
    /// Those that were live, oldest first.
    pub(super) played: Vec<Played>,
}

/// A playback after its step. It outlasts one that has ended.
#[derive(Clone, Copy, Debug)]
pub(super) struct Played {
    pub place: usize,
    pub montage: usize,
    pub moved_to: Option<SlotId>,
    pub position: Ticks,
    pub weight: f32,
    pub rise: f32,
    /// Whether it has events and root motion.
    pub is_heard: bool,
}

impl Runs {
    pub fn new(repertoire: &Repertoire) -> Self {
        let sections = repertoire.montages.iter().map(|montage| montage.sections.len()).max().unwrap_or(0);
        Self {
            of_places: (0..repertoire.places).map(|_| Run::new(sections)).collect(),
            played: Vec::with_capacity(repertoire.places),
        }
    }

    pub fn clear(&mut self) {
        self.played.clear();
    }
}

/// For reading between updates.
pub(crate) struct StageView<'a> {
    pub(super) repertoire: &'a Repertoire,
    pub(super) head: Option<&'a Head>,
    playbacks: &'a [Playback],
    targets: &'a [Target],
}

impl<'a> StageView<'a> {
    #[inline]
    pub fn new(repertoire: &'a Repertoire, words: &'a [u64]) -> Self {
        let (head, rest) = words.split_at(words.len().min(size_of::<Head>() / 8));
        let (playbacks, targets) = rest.split_at(repertoire.places * size_of::<Playback>() / 8);
        let (head, playbacks) = (bytemuck::cast_slice(head).first(), bytemuck::cast_slice(playbacks));
        Self { repertoire, head, playbacks, targets: bytemuck::cast_slice(targets) }
    }

    /// Oldest first.
    pub(super) fn live(&self) -> impl Iterator<Item = &'a Playback> + use<'a> {
        let playbacks = self.playbacks;
        by_age(playbacks).map(move |place| &playbacks[place])
    }

    pub fn statuses(&self) -> impl Iterator<Item = MontageStatus> + use<'a> {
        let repertoire = self.repertoire;
        self.live().map(move |playback| playback.status(repertoire))
    }

    /// Each notify state that has begun and not ended.
    pub fn open_states(&self) -> impl Iterator<Item = (PlaybackId, &'a str)> + use<'a> {
        let montages = &self.repertoire.montages;
        self.open_marks()
            .map(|(id, montage, mark)| (id, &*montages[montage.get()].marks[mark as usize].0.name))
    }

    /// The same, as the marks of their begins.
    pub fn open_marks(&self) -> impl Iterator<Item = (PlaybackId, MontageId, u32)> + use<'a> {
        let repertoire = self.repertoire;
        self.live().flat_map(move |playback| {
            let states = playback.montage(repertoire).states.iter().enumerate();
            let open = states.filter(|(bit, _)| playback.open & 1 << bit != 0);
            open.map(|(_, state)| (PlaybackId(playback.id), MontageId(playback.montage), state.mark))
        })
    }

    /// Each one that is set, by name, with where it is from the character.
    pub fn targets(&self) -> impl Iterator<Item = (&'a str, crate::Transform)> + use<'a> {
        let named = self.repertoire.warp_names.iter().zip(self.targets);
        named.filter_map(|(name, target)| Some((name.as_str(), target.get()?.to_transform())))
    }

    #[inline]
    pub fn is_valid(&self, masks: usize) -> bool {
        self.head.is_none_or(|head| head.request.is_valid(masks))
            && self.playbacks.iter().all(|it| !it.is_live() || it.is_valid(self.repertoire, masks))
            && self.targets.iter().all(Target::is_valid)
    }
}

/// The live places, oldest first.
#[inline]
fn by_age(playbacks: &[Playback]) -> impl Iterator<Item = usize> + use<> {
    // Four bits each, from the low end.
    const { assert!(limits::MONTAGES_PLAYING <= 16) };
    let (mut places, mut count) = (0u64, 0);
    for (place, own) in playbacks.iter().enumerate().filter(|(_, playback)| playback.is_live()) {
        let is_older =
            |&(at, other): &(usize, &Playback)| other.is_live() && (other.id, at) < (own.id, place);
        places |= (place as u64) << (4 * playbacks.iter().enumerate().filter(is_older).count());
        count += 1;
    }
    (0..count).map(move |rank| (places >> (4 * rank) & 15) as usize)
}

/// For an update, in a plan whose repertoire is used.
pub(crate) struct Stage<'a> {
    pub(super) repertoire: &'a Repertoire,
    pub(super) head: &'a mut Head,
    pub(super) playbacks: &'a mut [Playback],
    pub(super) targets: &'a mut [Target],
}

impl<'a> Stage<'a> {
    pub fn words(repertoire: &Repertoire) -> usize {
        let bytes = size_of::<Head>()
            + repertoire.places * size_of::<Playback>()
            + repertoire.warp_names.len() * size_of::<Target>();
        if repertoire.is_used() { bytes / 8 } else { 0 }
    }

    #[inline]
    pub fn new(repertoire: &'a Repertoire, words: &'a mut [u64]) -> Self {
        let (head, rest) = words.split_at_mut(size_of::<Head>() / 8);
        let (playbacks, targets) = rest.split_at_mut(repertoire.places * size_of::<Playback>() / 8);
        let (playbacks, targets) = (bytemuck::cast_slice_mut(playbacks), bytemuck::cast_slice_mut(targets));
        Self { repertoire, head: &mut bytemuck::cast_slice_mut(head)[0], playbacks, targets }
    }

    pub fn request(&self) -> Request {
        self.head.request
    }

    /// `number` is its command's. Returns what must be reported.
    pub fn obey(&mut self, order: &Order, number: u64, notices: &mut Notices) -> Option<Diagnostic> {
        match *order {
            Order::Play(ref start) => {
                self.head.plays = self.head.plays.wrapping_add(1);
                return self.play(PlaybackId(number), self.head.plays, start, notices).1;
            }
            Order::Change(which, change) => self.change(which, change, notices),
            Order::Aim(warp, target) => self.targets[warp.get()] = Target::new(target.as_ref()),
            Order::Inertialize(blend) => self.head.request.begin(blend),
            Order::Correct { ref entry, age, tolerance } => {
                return self.correct(PlaybackId(number), entry, (age, tolerance), notices);
            }
            Order::Prune { plays, tolerance } => self.prune(plays, tolerance, notices),
        }
        None
    }

    pub fn change(&mut self, which: Which, change: Change, notices: &mut Notices) {
        for place in by_age(self.playbacks) {
            let playback = &mut self.playbacks[place];
            match change {
                _ if !playback.is(which, self.repertoire) => {}
                // One that is on its way out has already spent its own blend.
                Change::Stop(None) if playback.phase() == MontagePhase::Stopping => {}
                Change::Stop(blend) => self.stop(place, blend, notices),
                _ => playback.change(change, playback.montage(self.repertoire)),
            }
        }
    }

    /// Returns the place that it took.
    pub(super) fn play(
        &mut self,
        id: PlaybackId,
        serial: u32,
        start: &Start,
        notices: &mut Notices,
    ) -> (usize, Option<Diagnostic>) {
        let new = Playback::new(id, serial, start, &self.repertoire.montages[start.montage.get()]);
        let (groups, is_fade) = (new.groups(self.repertoire), new.blend_in.kind() == TransitionKind::Fade);
        let going = if is_fade { new.blend_in } else { Passage::default() };
        for place in by_age(self.playbacks) {
            if self.playbacks[place].groups(self.repertoire) & groups != 0 {
                self.stop(place, Some(going), notices);
            }
        }
        if !is_fade {
            self.head.request.begin(new.blend_in);
        } else if new.blend_in.is_over() {
            self.head.request.note_snap();
        }
        let strength = |place: &usize| {
            let old = &self.playbacks[*place];
            old.is_live().then(|| {
                let is_playing = old.phase() == MontagePhase::Playing;
                (is_playing, if is_playing { 0 } else { old.weight().to_bits() }, old.id)
            })
        };
        let place = (0..self.playbacks.len()).min_by_key(strength).expect("a plan with montages has places");
        let evicted = self.playbacks[place].is_live().then_some(PlaybackId(self.playbacks[place].id));
        if evicted.is_some() {
            self.stop(place, Some(Passage::default()), notices);
        }
        self.playbacks[place] = new;
        (place, evicted.map(Diagnostic::MontageEvicted))
    }

    /// From now on it has only its pose, and that only while it fades.
    pub(super) fn stop(&mut self, place: usize, blend: Option<Passage>, notices: &mut Notices) {
        let (playback, repertoire) = (&mut self.playbacks[place], self.repertoire);
        let blend = blend.unwrap_or_else(|| match playback.phase() {
            MontagePhase::Playing => playback.blend_out,
            _ => playback.montage(repertoire).blend_out,
        });
        notices.close_states(repertoire, playback, 0, Ticks::ZERO);
        if playback.phase() == MontagePhase::Playing {
            playback.was_interrupted = 1;
            notices.result(repertoire, playback, EventKind::BlendingOut, Ticks::ZERO);
        }
        if blend.kind() == TransitionKind::Fade && !blend.is_over() {
            return playback.stop(blend);
        }
        if blend.is_over() {
            self.head.request.note_snap()
        } else {
            self.head.request.begin(blend)
        }
        notices.result(repertoire, playback, EventKind::Ended, Ticks::ZERO);
        *playback = Playback::zeroed();
    }

    /// Moves every playback, and lists what each then shows.
    pub fn advance(
        &mut self,
        step: Step,
        mut holds: impl FnMut(&Number) -> bool,
        (runs, parts): (&mut Runs, &mut Vec<Part>),
        is_additive: impl Fn(ClipId) -> bool,
    ) {
        self.head.request.advance(step.ticks());
        for place in by_age(self.playbacks) {
            let (playback, run) = (&mut self.playbacks[place], &mut runs.of_places[place]);
            let (montage, is_new) = (playback.montage(self.repertoire), playback.has_advanced == 0);
            playback.advance(montage, step, &mut holds, run);
            playback.has_advanced = 1;
            let (weight, time, is_heard) =
                (playback.weight(), playback.position(), playback.phase() != MontagePhase::Stopping);
            let (moved_to, rise) =
                (playback.moved_to(), if run.ends_at_once { playback.rise() } else { 0.0 });
            runs.played.push(Played {
                place,
                montage: playback.montage.into(),
                moved_to,
                position: time,
                weight,
                rise,
                is_heard,
            });
            if let Some(offset) = run.ends_at {
                if playback.blend_out.kind() != TransitionKind::Fade {
                    playback.blend_out.elapsed = step.ticks() - offset;
                    self.head.request.begin(playback.blend_out);
                } else if run.ends_at_once {
                    self.head.request.note_snap();
                }
                continue;
            }
            let (place, is_ending) =
                (place as u8, time == montage.sections[usize::from(playback.section)].end);
            for (index, reel) in montage.reels.iter().enumerate() {
                let (segment, is_moving) =
                    (reel.segment_at(time, is_ending), montage.moving_reel == Some(index));
                let (clip, mover) = (segment.clip, if is_moving && is_heard { place } else { NO_PLACE });
                let (time, is_additive) = (segment.clip_time(time), is_additive(clip));
                let shown = Shown::Clip { clip, time, mover, is_additive, is_hosts: false };
                parts.push(Part { slot: moved_to.unwrap_or(reel.slot), weight, shown });
            }
            if let Some(source) = &montage.source {
                let time_scale = if playback.is_paused == 0 { playback.rate * montage.rate } else { 0.0 };
                let shown = Shown::Source { index: source.index, place, time_scale, is_new, is_heard };
                parts.push(Part { slot: moved_to.unwrap_or(source.slot), weight, shown });
            }
        }
    }

    /// Frees the places of those that ended in this step, once their events and motion have been taken.
    pub fn sweep(&mut self, runs: &Runs) {
        for played in runs.played.iter().filter(|it| runs.of_places[it.place].ends_at.is_some()) {
            self.playbacks[played.place] = Playback::zeroed();
        }
    }
}

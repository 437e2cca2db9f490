//! A layer's run-time tracks, kept in order of priority, then age.

use super::fade::Fade;
use super::{Action, Command, Play, TrackId};
use crate::compose::TrackClaim;
use crate::time::{Playhead, Rate, Timeline, Travel};
use crate::{Clip, ClipId, MaskId, Step, Ticks};
use bytemuck::{Pod, Zeroable};

const NO_MASK: u16 = u16::MAX;
const HOLD_AT_END: Ticks = Ticks(-1);

/// All zeros is an empty place.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Track {
    id: u64,
    playhead: Playhead,
    start: Ticks,
    fade: Fade,
    fade_out: Ticks,
    rate: f32,
    priority: i32,
    clip: u16,
    mask: u16,
    is_paused: u16,
    is_stopping: u16,
}

/// A track as the last update left it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TrackStatus {
    /// As [`crate::Controls::play`] returned it.
    pub id: TrackId,
    /// What it plays.
    pub clip: ClipId,
    /// Where it is in that clip.
    pub time: Ticks,
    /// Its own weight, fade included, before any budget.
    pub weight: f32,
    /// Whether its clock is held.
    pub is_paused: bool,
    /// Whether it is fading out for good.
    pub is_stopping: bool,
}

impl Track {
    fn new(id: TrackId, play: &Play, timeline: Timeline) -> Self {
        let start = play.start.map_or(timeline.default_start(Rate::new(play.rate)), Ticks::from_f32_seconds);
        Self {
            id: id.to_bits(),
            playhead: Playhead::start(timeline, start),
            start,
            fade: Fade::new(0.0, play.weight, Ticks::from_f32_seconds(play.fade)),
            fade_out: play.fade_out.map_or(HOLD_AT_END, Ticks::from_f32_seconds),
            rate: play.rate,
            priority: play.priority,
            clip: play.clip.0,
            mask: play.mask.map_or(NO_MASK, |mask| mask.0),
            is_paused: play.paused.into(),
            is_stopping: 0,
        }
    }

    fn is_live(&self) -> bool {
        self.id != 0
    }

    /// A second stop can hurry the first, but not put it off.
    fn stop(&mut self, fade: Ticks) {
        if self.is_stopping == 0 || fade < self.fade.remaining() {
            self.fade.retarget(0.0, fade);
        }
        self.is_stopping = 1;
    }

    pub fn claim(&self) -> TrackClaim {
        let mask = (self.mask != NO_MASK).then_some(MaskId(self.mask));
        TrackClaim { priority: self.priority, weight: self.fade.weight(), mask }
    }

    /// `None` for an empty place.
    pub fn status(&self) -> Option<TrackStatus> {
        self.is_live().then(|| TrackStatus {
            id: TrackId::from_bits(self.id),
            clip: ClipId(self.clip),
            time: self.playhead.position(),
            weight: self.fade.weight(),
            is_paused: self.is_paused != 0,
            is_stopping: self.is_stopping != 0,
        })
    }
}

/// One layer's places. Live tracks are at the front.
pub(crate) struct Tracks<'a>(pub &'a mut [Track]);

impl Tracks<'_> {
    fn live(&mut self) -> impl Iterator<Item = &mut Track> {
        self.0.iter_mut().take_while(|track| track.is_live())
    }

    /// Returns the track that had to make room, if any.
    pub fn apply(&mut self, command: &Command, clips: &[Clip]) -> Option<TrackId> {
        let id = command.track.to_bits();
        let track = self.0.iter_mut().find(|track| track.is_live() && track.id == id);
        match (command.action, track) {
            (Action::Play(play), _) => {
                return self.insert(Track::new(command.track, &play, clips[play.clip.get()].timeline()));
            }
            (Action::StopAll { fade }, _) => self.live().for_each(|track| track.stop(fade)),
            (Action::Stop { fade }, Some(track)) => track.stop(fade),
            (Action::SetWeight { weight, fade }, Some(track)) if track.is_stopping == 0 => {
                track.fade.retarget(weight, fade)
            }
            (Action::SetRate(rate), Some(track)) => track.rate = rate,
            (Action::SetPaused(is_paused), Some(track)) => track.is_paused = is_paused.into(),
            _ => {}
        }
        None
    }

    fn insert(&mut self, track: Track) -> Option<TrackId> {
        self.remove_stopped();
        let mut evicted = None;
        if self.0.last()?.is_live() {
            // A track that is fading in is as strong as it is about to be.
            let strength =
                |track: &Track| (track.fade.weight().max(track.fade.to).to_bits(), track.priority, track.id);
            let weakest = (0..self.0.len()).min_by_key(|&place| strength(&self.0[place]))?;
            evicted = Some(TrackId::from_bits(self.0[weakest].id));
            self.remove(weakest);
        }
        let place = self.0.partition_point(|other| other.is_live() && other.priority >= track.priority);
        self.0[place..].rotate_right(1);
        self.0[place] = track;
        evicted
    }

    fn remove(&mut self, place: usize) {
        self.0[place] = Track::zeroed();
        self.0[place..].rotate_left(1);
    }

    fn remove_stopped(&mut self) {
        while let Some(place) =
            self.0.iter().position(|track| track.is_stopping != 0 && track.fade.remaining() == Ticks::ZERO)
        {
            self.remove(place);
        }
    }

    /// Fades run even while the layer sleeps, so that stopped tracks leave.
    pub fn advance_fades(&mut self, step: Step) {
        self.live().for_each(|track| track.fade.advance(step));
        self.remove_stopped();
    }

    /// Sends every track back to its start, which is what a sleeping layer shows when it wakes.
    pub fn rewind(&mut self, clips: &[Clip]) {
        for track in self.live() {
            track.playhead = Playhead::start(clips[usize::from(track.clip)].timeline(), track.start);
        }
    }

    /// Advances each clock, and calls `playing(claim, clip, time, travel)` for each track in order.
    pub fn advance(
        &mut self,
        step: Step,
        clips: &[Clip],
        mut playing: impl FnMut(TrackClaim, ClipId, Ticks, Travel),
    ) {
        for track in self.live() {
            let (timeline, rate) = (clips[usize::from(track.clip)].timeline(), Rate::new(track.rate));
            let travel =
                track.playhead.advance(timeline, if track.is_paused == 0 { step } else { Step::ZERO }, rate);
            playing(track.claim(), ClipId(track.clip), track.playhead.position(), travel);
            // After its claim is taken, so that the last frame is shown and its events are heard.
            if track.fade_out != HOLD_AT_END && timeline.is_finished(track.playhead.position(), rate) {
                track.stop(track.fade_out);
            }
        }
    }
}

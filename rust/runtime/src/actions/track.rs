//! One playback on a tracks layer.

use super::fade::Fade;
use super::{Play, TrackId};
use crate::binding::{BindError, Commit, Pins};
use crate::compose::TrackClaim;
use crate::def::OnMismatch;
use crate::time::{Playhead, Rate, Timeline, Travel};
use crate::{ClipId, MaskId, Plan, Step, Ticks};
use bytemuck::{Pod, Zeroable};

/// In place of a clip or a mask.
const NONE: u16 = u16::MAX;
const HOLD_AT_END: Ticks = Ticks(-1);

/// All zeros is an empty place.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Track {
    pub(super) id: u64,
    playhead: Playhead,
    /// While it waits for a late clip: how far it would have played by now.
    waited: Playhead,
    start: Ticks,
    pub(super) fade: Fade,
    fade_out: Ticks,
    pub(super) rate: f32,
    pub(super) priority: i32,
    /// What plays now: its own clip, a placeholder, or nothing.
    clip: u16,
    /// Where its clip is pinned, if that is not one of the plan's.
    late_clip: u16,
    mask: u16,
    pub(super) is_paused: u8,
    pub(super) is_stopping: u8,
    is_waiting: u32,
    /// In place of `start`, since a late clip's end is not known yet.
    starts_at_end: u32,
}

/// A track as the last update left it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TrackStatus {
    /// As [`crate::Controls::play`] returned it.
    pub id: TrackId,
    /// What it plays now, for [`crate::Character::clip`]. A late clip's track has its placeholder, or none, until it binds.
    pub clip: Option<ClipId>,
    /// Where it is in that clip.
    pub time: Ticks,
    /// Its own weight, fade included, before any budget.
    pub weight: f32,
    /// Whether its clock is held.
    pub is_paused: bool,
    /// Whether it is fading out for good.
    pub is_stopping: bool,
}

fn present(id: u16) -> Option<u16> {
    (id != NONE).then_some(id)
}

impl Track {
    /// `clip` is one of the plan's, and is what plays in place of `play.clip`.
    pub fn new<C>(id: TrackId, play: &Play<C>, clip: Option<ClipId>, plan: &Plan) -> Self {
        let mut track = Self {
            id: id.to_bits(),
            waited: Playhead::unplaced(),
            start: Ticks::from_f32_seconds(play.start.unwrap_or(0.0)),
            starts_at_end: (play.start.is_none() && Rate::new(play.rate).is_reverse()).into(),
            fade: Fade::new(0.0, play.weight, Ticks::from_f32_seconds(play.fade)),
            fade_out: play.fade_out.map_or(HOLD_AT_END, Ticks::from_f32_seconds),
            rate: play.rate,
            priority: play.priority,
            clip: NONE,
            late_clip: NONE,
            mask: play.mask.map_or(NONE, |mask| mask.0),
            is_paused: play.paused.into(),
            ..Self::zeroed()
        };
        clip.into_iter().for_each(|clip| track.join(clip, plan.clips()[clip.get()].timeline()));
        track
    }

    /// What [`Self::new`] was given, for a track that has not yet played.
    pub fn as_play(&self) -> Option<Play> {
        let seconds = |ticks: Ticks| ticks.seconds() as f32;
        Some(Play {
            clip: self.clip()?,
            weight: self.fade.to,
            priority: self.priority,
            mask: present(self.mask).map(MaskId),
            rate: self.rate,
            start: (self.starts_at_end == 0).then(|| seconds(self.start)),
            fade: seconds(self.fade.duration),
            fade_out: (self.fade_out != HOLD_AT_END).then(|| seconds(self.fade_out)),
            paused: self.is_paused != 0,
        })
    }

    pub fn id(&self) -> TrackId {
        TrackId::from_bits(self.id)
    }

    pub fn is_live(&self) -> bool {
        self.id != 0
    }

    fn clip(&self) -> Option<ClipId> {
        present(self.clip).map(ClipId)
    }

    pub fn late_clip(&self) -> Option<ClipId> {
        present(self.late_clip).filter(|_| self.is_live()).map(ClipId)
    }

    pub fn wait_for(&mut self, late_clip: ClipId) {
        (self.late_clip, self.is_waiting) = (late_clip.0, 1);
    }

    /// Plays a pinned clip that needs no loading.
    pub fn adopt(&mut self, pinned: ClipId, timeline: Timeline) {
        self.late_clip = pinned.0;
        self.join(pinned, timeline);
    }

    /// Takes up a clip at the time and weight that it would have reached had it been there from the start.
    fn join(&mut self, clip: ClipId, timeline: Timeline) {
        let start = if self.starts_at_end == 0 { self.start } else { timeline.length };
        (self.clip, self.playhead) = (clip.0, self.waited.placed(timeline, start));
        if let Some(overrun) = self
            .waited
            .overrun(timeline, start, Rate::new(self.rate))
            .filter(|_| self.fade_out != HOLD_AT_END)
        {
            self.stop(self.fade_out);
            self.fade.advance(overrun);
        }
    }

    /// Binds its late clip if that has arrived. Returns the reason if it has just failed.
    pub fn try_binding<'a>(&mut self, plan: &Plan, pins: &'a Pins) -> Option<&'a BindError> {
        let late_clip = self.late_clip().filter(|_| self.is_waiting != 0)?;
        let mut failure = None;
        match pins.ticket(plan, late_clip)?.commit() {
            Commit::NotYet => return None,
            Commit::Bound(fitted) => self.join(late_clip, fitted.clip.timeline()),
            Commit::Failed(error) => {
                let on_mismatch = plan.def.layers[self.id().layer().get()].on_mismatch;
                if let (BindError::AdditiveMismatch, OnMismatch::Substitute(clip)) = (error, on_mismatch) {
                    self.join(clip, plan.clips()[clip.get()].timeline());
                }
                failure = Some(error);
            }
            Commit::Withdrawn => {}
        }
        self.is_waiting = 0;
        // A failed track that the game means to stop stays until then, so that `explain` can say why it is silent.
        if self.clip().is_none() && (failure.is_none() || self.fade_out != HOLD_AT_END) {
            self.stop(Ticks::ZERO);
        }
        failure
    }

    /// A second stop can hurry the first, but not put it off.
    pub fn stop(&mut self, fade: Ticks) {
        if self.is_stopping == 0 || fade < self.fade.remaining() {
            self.fade.retarget(0.0, fade);
        }
        self.is_stopping = 1;
    }

    /// A track that is fading in is as strong as it is about to be. One that will never play has no strength.
    pub(super) fn strength(&self) -> f32 {
        if self.clip().is_none() && self.is_waiting == 0 { 0.0 } else { self.fade.weight().max(self.fade.to) }
    }

    pub(super) fn rewind(&mut self, plan: &Plan, pins: &Pins) {
        self.waited = Playhead::unplaced();
        self.clip().into_iter().for_each(|clip| self.join(clip, pins.clip(plan, clip).timeline()));
    }

    /// What it plays after the step, if anything.
    pub(super) fn advance(
        &mut self,
        step: Step,
        plan: &Plan,
        pins: &Pins,
    ) -> Option<(TrackClaim, ClipId, Ticks, Travel)> {
        let (step, rate) = (if self.is_paused == 0 { step } else { Step::ZERO }, Rate::new(self.rate));
        if self.is_waiting != 0 {
            self.waited.advance(Timeline::UNKNOWN, step, rate);
        }
        let clip = self.clip()?;
        let timeline = pins.clip(plan, clip).timeline();
        let before = self.playhead;
        let travel = self.playhead.advance(timeline, step, rate);
        if step == Step::ZERO && self.fade.weight() == 0.0 && self.fade.to > 0.0 {
            // It cannot be heard until its fade has begun, so its start events wait.
            self.playhead = before;
        }
        let claim = TrackClaim {
            priority: self.priority,
            weight: self.fade.weight(),
            mask: present(self.mask).map(MaskId),
        };
        // After its claim is taken, so that the last frame is shown and its events are heard.
        if self.fade_out != HOLD_AT_END
            && self.is_waiting == 0
            && timeline.is_finished(self.playhead.position(), rate)
        {
            self.stop(self.fade_out);
        }
        Some((claim, clip, self.playhead.position(), travel))
    }

    pub fn has_same_clips(&self, other: &Self) -> bool {
        (self.id, self.clip, self.late_clip) == (other.id, other.clip, other.late_clip)
    }

    /// Of one layer's places, in state that may have been damaged.
    pub fn are_valid(tracks: &[Self], layer: crate::LayerId, plan: &Plan, pins: &Pins) -> bool {
        let (live, free) = tracks.split_at(tracks.iter().take_while(|track| track.is_live()).count());
        let is_valid = |track: &Self| {
            let is_known =
                |clip: &ClipId| clip.get() < plan.clips().len() || track.late_clip() == Some(*clip);
            let length = |clip| Some(pins.find(plan, Some(clip).filter(is_known)?)?.duration());
            track.id().layer() == layer
                && track
                    .clip()
                    .is_none_or(|clip| length(clip).is_some_and(|length| track.playhead.is_within(length)))
                && track.waited.is_within(Timeline::UNKNOWN.length)
                && track.fade.is_valid()
                && track.fade_out >= HOLD_AT_END
                && track.rate.abs() <= crate::limits::MAGNITUDE
                && present(track.mask).is_none_or(|mask| usize::from(mask) < plan.def.masks.len())
        };
        live.iter().all(is_valid) && bytemuck::cast_slice::<_, u64>(free).iter().all(|&word| word == 0)
    }

    /// `None` for an empty place.
    pub fn status(&self) -> Option<TrackStatus> {
        self.is_live().then(|| TrackStatus {
            id: self.id(),
            clip: self.clip(),
            time: self.playhead.position(),
            weight: self.fade.weight(),
            is_paused: self.is_paused != 0,
            is_stopping: self.is_stopping != 0,
        })
    }
}

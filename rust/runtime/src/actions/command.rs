//! What the game asks of run-time tracks.

use super::Track;
use crate::binding::Pin;
use crate::{ClipId, LayerId, MaskId, Ticks};

/// One playback on a tracks layer. It is never reused, so a command to a track that has ended does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TrackId(u64);

impl TrackId {
    pub(crate) fn new(layer: LayerId, command: u64) -> Self {
        Self(command << 16 | u64::from(layer.0))
    }

    /// The layer that it plays on.
    pub fn layer(self) -> LayerId {
        LayerId(self.0 as u16)
    }

    /// As a number that is never 0, for other languages.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The inverse of [`Self::to_bits`].
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

/// How to play a clip on a tracks layer. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Play<C = ClipId> {
    /// What to play: one of the plan's clips, or a [`crate::binding::LateClip`].
    pub clip: C,
    /// Its claim on the layer's own budget. Below 0 counts as 0.
    pub weight: f32,
    /// Among the layer's tracks.
    pub priority: i32,
    /// Applied on top of the layer's mask.
    pub mask: Option<MaskId>,
    /// Negative plays backwards.
    pub rate: f32,
    /// Where to begin. By default the clip's start, or its end when playing backwards.
    pub start: Option<f32>,
    /// How long the weight takes to rise from 0.
    pub fade: f32,
    /// When a clip that does not loop ends, the track stops over this long. `None` holds the last frame.
    pub fade_out: Option<f32>,
    /// Whether it begins paused.
    pub paused: bool,
}

impl<C> Play<C> {
    /// The whole body at full weight and normal speed, at once.
    pub fn new(clip: C) -> Self {
        Self {
            clip,
            weight: 1.0,
            priority: 0,
            mask: None,
            rate: 1.0,
            start: None,
            fade: 0.0,
            fade_out: None,
            paused: false,
        }
    }

    /// The same settings for another clip.
    pub fn with_clip<D>(self, clip: D) -> Play<D> {
        let Self { clip: _, weight, priority, mask, rate, start, fade, fade_out, paused } = self;
        Play { clip, weight, priority, mask, rate, start, fade, fade_out, paused }
    }
}

/// Numbered from 1, so that an update can tell which it has already consumed.
#[derive(Clone, Debug)]
pub(crate) struct Command {
    pub number: u64,
    pub track: TrackId,
    pub action: Action,
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Play(Track, Option<Pin>),
    Stop {
        fade: Ticks,
    },
    StopAll {
        fade: Ticks,
    },
    SetWeight {
        weight: f32,
        fade: Ticks,
    },
    SetRate(f32),
    SetPaused(bool),
    /// It has no track.
    Montage(crate::montage::Order),
}

//! What the game asks of montages.

use super::replica::Entry;
use crate::graph::{Easing, Passage, TransitionKind};
use crate::{MontageId, SectionId, SlotId, Ticks, Transform, WarpId};

/// One playing of a montage. A command to one that has ended does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlaybackId(pub(crate) u64);

impl PlaybackId {
    /// As a number that is never 0, for other languages.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The inverse of [`Self::to_bits`].
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

/// The playbacks that a command is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Which {
    /// That one.
    Playback(PlaybackId),
    /// Those of a montage.
    Montage(MontageId),
    /// Those that play in a slot.
    Slot(SlotId),
    /// All.
    All,
}

impl From<PlaybackId> for Which {
    fn from(playback: PlaybackId) -> Self {
        Self::Playback(playback)
    }
}

impl From<MontageId> for Which {
    fn from(montage: MontageId) -> Self {
        Self::Montage(montage)
    }
}

impl From<SlotId> for Which {
    fn from(slot: SlotId) -> Self {
        Self::Slot(slot)
    }
}

/// How a montage comes in or goes out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blend {
    /// 0 is a cut.
    pub seconds: f32,
    /// Any but a fade needs a plan that inertializes.
    pub kind: TransitionKind,
    /// Its shape.
    pub easing: Easing,
}

impl Blend {
    /// A linear cross-fade.
    pub fn fade(seconds: f32) -> Self {
        Self { seconds, kind: TransitionKind::Fade, easing: Easing::Linear }
    }

    /// The change is made at once, and the difference from the old pose dies away.
    pub fn inertial(seconds: f32) -> Self {
        Self { kind: TransitionKind::Inertial, ..Self::fade(seconds) }
    }
}

/// How to play a montage. What is `None` is as the plan has it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayMontage {
    /// From [`crate::Plan::montage`], or for any clip from [`crate::Plan::montage_of`].
    pub montage: MontageId,
    /// Another slot, for a montage that has only one.
    pub slot: Option<SlotId>,
    /// Multiplies the montage's own. Negative plays backwards, by default from the end.
    pub rate: f32,
    /// Where to begin.
    pub section: Option<SectionId>,
    /// Seconds from the start of that section, or else of the montage.
    pub start: Option<f32>,
    /// Those that it interrupts go out by this too.
    pub blend_in: Option<Blend>,
    /// For when it ends, or is stopped with no other blend.
    pub blend_out: Option<Blend>,
    /// Whether it begins paused.
    pub paused: bool,
}

impl PlayMontage {
    /// As the plan has it.
    pub fn new(montage: MontageId) -> Self {
        let (slot, section, start, blend_in, blend_out) = Default::default();
        Self { montage, slot, rate: 1.0, section, start, blend_in, blend_out, paused: false }
    }
}

/// A [`PlayMontage`] that has been checked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Start {
    pub montage: MontageId,
    pub slot: Option<SlotId>,
    pub rate: f32,
    pub section: Option<SectionId>,
    pub start: Option<Ticks>,
    pub blend_in: Option<Passage>,
    pub blend_out: Option<Passage>,
    pub is_paused: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Order {
    Play(Start),
    Change(Which, Change),
    Aim(WarpId, Option<Transform>),
    Inertialize(Passage),
    /// One playback of a replica, with how old that is and how far off a position may be.
    Correct {
        entry: Entry,
        age: Ticks,
        tolerance: Ticks,
    },
    /// After a replica's last, with how many its sender had started.
    Prune {
        plays: u32,
        tolerance: Ticks,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    Stop(Option<Passage>),
    Jump(SectionId),
    Link { from: SectionId, to: Option<SectionId> },
    Seek(Ticks),
    Rate(f32),
    Pause(bool),
}

impl Order {
    /// Whether `earlier` need not be obeyed if this is.
    pub fn overrides(&self, earlier: &Self) -> bool {
        matches!((self, earlier), (Self::Change(which, Change::Rate(_)), Self::Change(other, Change::Rate(_)))
            | (Self::Change(which, Change::Pause(_)), Self::Change(other, Change::Pause(_))) if which == other)
    }
}

//! A root's travel, kept without loss beside a pose in which the root is held still.

use crate::keys::BoneChannels;
use crate::motion::Motion;
use crate::time::Span;
use crate::{Ticks, Transform};

#[derive(Debug)]
pub(crate) struct RootTrack {
    keys: BoneChannels,
    rest: Transform,
    inverse_lock: Motion,
}

impl RootTrack {
    pub fn new(keys: BoneChannels, rest: Transform) -> Self {
        Self { inverse_lock: Motion::of(&keys.sample(Ticks::ZERO, &rest)).inverse(), keys, rest }
    }

    /// The motion over `spans`, in the character's frame at their start.
    pub fn motion(&self, spans: impl Iterator<Item = Span>) -> Motion {
        spans.fold(Motion::STILL, |total, span| {
            total * self.between(span.from, span.to).repeated(span.repeats)
        })
    }

    /// In the character's frame at `from`.
    pub fn between(&self, from: Ticks, to: Ticks) -> Motion {
        if from == to { Motion::STILL } else { self.displacement(from).inverse() * self.displacement(to) }
    }

    /// Where the character is, if the root is where the source has it.
    pub fn displacement(&self, time: Ticks) -> Motion {
        Motion::of(&self.keys.sample(time, &self.rest)) * self.inverse_lock
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.keys.bytes()
    }
}

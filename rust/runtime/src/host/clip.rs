//! Clips that have no keys here, because the host samples them.

use super::{AdditiveSpace, Notify};
use crate::def::{ClipHeader, Mark};
use crate::{Clip, ClipId, ControlError, Ticks, limits};
use std::sync::Arc;

/// One of the host's own clips, for [`crate::Controls::play_hosted`]. It needs no cooking, and has no root motion.
#[derive(Debug)]
pub struct HostClip(pub(crate) Arc<Clip>);

impl HostClip {
    /// `handle` comes back in [`super::PoseSource::Hosted`]. Notifies are clamped to the clip, and those without a
    /// duration are its events too.
    pub fn new(
        name: &str,
        handle: u32,
        seconds: f64,
        is_looping: bool,
        additive: Option<AdditiveSpace>,
        mut notifies: Vec<Notify>,
    ) -> Result<Self, ControlError> {
        if !(0.0..=limits::CLIP_SECONDS).contains(&seconds) {
            return Err(ControlError::InvalidValue { setting: "the clip's length", value: seconds as f32 });
        }
        let mut header = ClipHeader::new(name.to_owned(), Ticks::from_seconds(seconds));
        for notify in &mut notifies {
            notify.time = notify.time.clamp(Ticks::ZERO, header.duration);
            notify.duration = notify.duration.clamp(Ticks::ZERO, header.duration - notify.time);
        }
        let instants = notifies.iter().filter(|notify| notify.duration == Ticks::ZERO);
        let events = instants.map(|notify| Mark { name: notify.name.clone(), time: notify.time }).collect();
        header.extend(events, Vec::new(), Vec::new());
        (header.looping, header.additive, header.notifies) = (is_looping, additive, notifies);
        Ok(Self(Arc::new(Clip::hosted(header, Some(handle)))))
    }

    /// Whether a command, a track or a held pose refers to it, so that the host may yet be asked to sample it.
    pub fn is_in_use(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}

/// A pose that is not a clip at all, under an id above every real one. Its time is its phase, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum StandIn {
    Input,
    Reference,
    /// The additive that changes nothing.
    Identity,
    /// With its place among the plan's pose snapshots.
    Snapshot(usize),
    /// With its place among the slot clips of the last update.
    Montage(usize, Option<AdditiveSpace>),
}

impl StandIn {
    const FIRST_ID: u16 = 0xC000;
    const SPACES: [Option<AdditiveSpace>; 3] = [None, Some(AdditiveSpace::Local), Some(AdditiveSpace::Mesh)];
    const OTHERS: [Self; 4] = [Self::Input, Self::Reference, Self::Identity, Self::Snapshot(0)];
    const KINDS: usize = Self::SPACES.len() + Self::OTHERS.len();

    /// One clip of each kind, for a plan to keep. The reference pose's holds the events that traits fire.
    pub fn clips(events: &[String]) -> Vec<Clip> {
        let clip = |name: &str, additive, events: &[String]| {
            let events = events.iter().map(|name| Mark { name: name.clone(), time: Ticks::ZERO }).collect();
            Clip::hosted(
                ClipHeader { additive, events, ..ClipHeader::new(name.to_owned(), Ticks::SECOND) },
                None,
            )
        };
        let others = [
            clip("the input pose", None, &[]),
            clip("the reference pose", None, events),
            clip("the additive identity", Some(AdditiveSpace::Local), &[]),
            clip("a pose snapshot", None, &[]),
        ];
        Self::SPACES
            .map(|additive| clip("a montage's clip", additive, &[]))
            .into_iter()
            .chain(others)
            .collect()
    }

    /// Its place among [`Self::clips`].
    pub fn kind(self) -> usize {
        match self {
            Self::Montage(_, additive) => additive.map_or(0, |space| 1 + space as usize),
            Self::Snapshot(_) => Self::KINDS - 1,
            _ => Self::SPACES.len() + Self::OTHERS.iter().take_while(|other| **other != self).count(),
        }
    }

    /// Whether it is one of those for which the host is asked nothing.
    pub fn is_given(clip: ClipId) -> bool {
        Self::of(clip).is_some_and(|pose| !matches!(pose, Self::Montage(..)))
    }

    pub fn id(self) -> ClipId {
        const { assert!(2 * limits::CLIPS < Self::FIRST_ID as usize) };
        const { assert!(Self::FIRST_ID as usize + limits::SLOT_CLIPS * Self::KINDS < u16::MAX as usize) };
        let place = if let Self::Montage(place, _) | Self::Snapshot(place) = self { place } else { 0 };
        ClipId(Self::FIRST_ID + (place * Self::KINDS + self.kind()) as u16)
    }

    #[inline]
    pub fn of(clip: ClipId) -> Option<Self> {
        let number = usize::from(clip.0.checked_sub(Self::FIRST_ID)?);
        Some(match (number % Self::KINDS).checked_sub(Self::SPACES.len()) {
            Some(other) if other == Self::OTHERS.len() - 1 => Self::Snapshot(number / Self::KINDS),
            Some(other) => Self::OTHERS[other],
            None => Self::Montage(number / Self::KINDS, Self::SPACES[number % Self::KINDS]),
        })
    }
}

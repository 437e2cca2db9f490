//! A database as the plan's text describes it, and what cooking adds. This is the compiler's interface.

#![allow(missing_docs, reason = "fields mirror the plan reference")]

use crate::def::Word;
use crate::{BoneIndex, ClipId, Ticks};
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// What a term compares, in the character's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Position(BoneIndex),
    Velocity(BoneIndex),
    /// Where on the ground the character is after this long.
    Place(Ticks),
    /// The cosine and sine of how far it has turned by then.
    Facing(Ticks),
}

impl Measure {
    pub fn width(self) -> usize {
        if matches!(self, Self::Position(_) | Self::Velocity(_)) { 3 } else { 2 }
    }

    /// Its time, if a query takes it from the trajectory and not from the pose that is playing.
    pub fn ahead(self) -> Option<Ticks> {
        match self {
            Self::Place(time) | Self::Facing(time) if time > Ticks::ZERO => Some(time),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    pub name: String,
    pub measure: Measure,
    pub weight: f32,
    /// Its features among a pose's.
    pub features: Range<usize>,
}

/// A clip, as it is or mirrored.
#[derive(Clone, Debug, PartialEq)]
pub struct Take {
    pub clip: ClipId,
    pub is_mirrored: bool,
    pub duration: Ticks,
    pub is_looping: bool,
    /// Its poses among the database's.
    pub poses: Range<u32>,
    /// Each a tag's bit, and from when to when it holds.
    pub tags: Vec<(u32, [Ticks; 2])>,
    pub excluded: Vec<[Ticks; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reflection {
    pub table: u16,
    /// −1 along the axis that is reversed.
    pub signs: DVec3,
    pub partners: Vec<BoneIndex>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Spec {
    pub name: String,
    /// Where the text has it.
    pub origin: u32,
    pub terms: Vec<Term>,
    /// From one pose to the next.
    pub spacing: Ticks,
    /// The least that is left to play of a pose that may be chosen.
    pub margin: Ticks,
    pub takes: Vec<Take>,
    pub tags: Vec<String>,
    pub reflection: Option<Reflection>,
}

impl Take {
    /// How long it can play from `time` before it ends or meets an excluded range. Negative inside one.
    pub fn left_at(&self, time: Ticks) -> Ticks {
        let until = |&[from, to]: &[Ticks; 2]| match time {
            _ if time < from => Some(from - time),
            _ if time <= to => Some(Ticks(-1)),
            _ => self.is_looping.then(|| self.duration - time + from),
        };
        let end = if self.is_looping { Ticks(i64::MAX) } else { self.duration - time };
        self.excluded.iter().filter_map(until).fold(end, Ticks::min)
    }

    pub fn tags_at(&self, time: Ticks) -> u32 {
        let held = self.tags.iter().filter(|(_, [from, to])| (*from..=*to).contains(&time));
        held.fold(0, |tags, (bit, _)| tags | bit)
    }
}

impl Spec {
    /// How many features a pose has.
    pub fn width(&self) -> usize {
        self.terms.last().map_or(0, |term| term.features.end)
    }

    pub fn poses(&self) -> usize {
        self.takes.last().map_or(0, |take| take.poses.end as usize)
    }

    /// Of one of a take's poses.
    pub fn time(&self, take: &Take, pose: u32) -> Ticks {
        Ticks(i64::from(pose - take.poses.start) * self.spacing.0)
    }

    /// The poses that a search may choose, in order.
    pub fn candidates(&self) -> impl Iterator<Item = u32> {
        self.takes.iter().flat_map(|take| self.candidates_of(take))
    }

    pub(crate) fn candidates_of(&self, take: &Take) -> impl Iterator<Item = u32> {
        take.poses.clone().filter(move |&pose| take.left_at(self.time(take, pose)) >= self.margin)
    }
}

/// Stored by position: a change needs a new section version.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DatabaseDef {
    /// A feature is `(value − centre) × scale`, rounded. Each scale has its term's weight in it.
    pub centres: Vec<f32>,
    pub scales: Vec<f32>,
    /// The difference between two features that costs 1.
    pub unit: f32,
    /// Pose by pose.
    pub features: Vec<Word>,
    /// The candidates, such that every aligned run of 8, 64, 512 and so on is of similar poses.
    pub order: Vec<u32>,
}

impl DatabaseDef {
    /// No pose's feature is further from 0.
    pub const LARGEST: i16 = 2047;
}

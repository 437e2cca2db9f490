//! One step's way through a timeline that is cut into sections, which may lead to each other in any order.

use super::Travel;
use crate::Ticks;
use std::ops::Range;

/// An unbroken run inside one section. It always includes `to`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub section: u8,
    pub from: Ticks,
    pub to: Ticks,
    pub includes_from: bool,
    /// The distance that the step had covered before it.
    pub covered: i64,
    /// A bit for each branching point that acted on it.
    pub branches: u32,
}

impl Leg {
    pub fn covered_at(&self, time: Ticks) -> i64 {
        self.covered + (time - self.from).0.abs()
    }
}

/// Legs that go round again. Whole laps collapse into a count, so any step takes bounded time.
#[derive(Clone, Debug, Default)]
pub(crate) struct Laps {
    pub legs: Range<usize>,
    pub length: i64,
    /// Beside the first, which the legs themselves are.
    pub more: i64,
}

#[derive(Debug)]
pub(crate) struct Course {
    pub travel: Travel,
    legs: Vec<Leg>,
    laps: Laps,
    covered: i64,
}

impl Course {
    /// With room for a way into a lap, that lap, and part of another.
    pub fn new(sections: usize) -> Self {
        Self {
            travel: Travel::NONE,
            legs: Vec::with_capacity(2 * sections + 2),
            laps: Laps::default(),
            covered: 0,
        }
    }

    pub fn begin(&mut self, travel: Travel) {
        self.legs.clear();
        (self.travel, self.laps, self.covered) = (travel, Laps::default(), 0);
    }

    pub fn covered(&self) -> i64 {
        self.covered
    }

    /// The distance that it has yet to cover.
    pub fn left(&self) -> Ticks {
        Ticks(self.travel.distance().0.abs() - self.covered)
    }

    pub fn push(&mut self, leg: Leg) {
        self.covered = leg.covered_at(leg.to);
        self.legs.push(leg);
    }

    /// Call it on entering a section from its edge, from where the way on must depend on nothing else. Returns `false`
    /// if that way comes back here without covering any distance.
    pub fn enter(&mut self, section: u8) -> bool {
        let is_entry = |(at, leg): &(usize, &Leg)| *at > 0 && leg.section == section;
        if let Some((first, leg)) =
            self.legs.iter().enumerate().find(is_entry).filter(|_| self.laps.length == 0)
        {
            let length = self.covered - leg.covered;
            if length == 0 {
                return false;
            }
            self.laps = Laps { legs: first..self.legs.len(), length, more: self.left().0 / length };
            self.covered += self.laps.more * length;
        }
        true
    }

    /// Each leg once, whatever the laps.
    pub fn legs(&self) -> &[Leg] {
        &self.legs
    }

    pub fn laps(&self) -> &Laps {
        &self.laps
    }

    /// The legs to the end of the first lap, those of a lap, and those after the last.
    pub fn thirds(&self) -> [&[Leg]; 3] {
        let (before, after) = self.legs.split_at(self.laps.legs.end);
        [before, &before[self.laps.legs.start..], after]
    }
}

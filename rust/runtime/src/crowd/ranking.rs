//! Which tier each character is in, and why.

use super::{Crowd, CrowdError, CrowdId};
use std::fmt;

pub(super) const NO_TIER: u8 = u8::MAX;

/// Why a character is in its tier, or in none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TierReason {
    /// No frame has begun since it was added.
    Unranked,
    /// This is the first tier that reaches it. If it is in none, none does.
    Distance,
    /// It is past the tier's distance, but not yet by the hysteresis.
    Hysteresis,
    /// This earlier tier reaches it, and is full of nearer characters.
    Full(u8),
}

/// Where the latest frame put a character. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// From 0, unless no tier took it.
    pub tier: Option<usize>,
    /// Why.
    pub reason: TierReason,
    /// To the nearest viewer, over its importance.
    pub distance: f32,
    /// Whether the time budget has lowered its pose rate.
    pub is_slowed: bool,
    /// Whether its pose was made for another character.
    pub is_sharing: bool,
    /// Whether the frame wrote its own slot's matrices.
    pub is_written: bool,
}

impl fmt::Display for Standing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.tier {
            Some(tier) => write!(out, "tier {tier}")?,
            None => write!(out, "no tier")?,
        }
        let distance = self.distance;
        match (self.reason, self.tier) {
            (TierReason::Unranked, _) => write!(out, ": no frame has begun since it was added"),
            (TierReason::Distance, Some(_)) => write!(out, ": the first that reaches {distance:.0} cm"),
            (TierReason::Distance, None) => write!(out, ": none reaches {distance:.0} cm"),
            (TierReason::Hysteresis, _) => write!(out, ": kept by hysteresis at {distance:.0} cm"),
            (TierReason::Full(full), _) => write!(out, ": tier {full} reaches {distance:.0} cm but is full"),
        }?;
        out.write_str(if self.is_slowed { "; slowed by the time budget" } else { "" })?;
        out.write_str(if self.is_sharing { "; shares a pose" } else { "" })
    }
}

/// Sorts by distance, then by slot. The bits of numbers that are not negative sort as the numbers do.
#[inline]
pub(super) fn rank(distance: f32, slot: usize) -> u64 {
    u64::from(distance.to_bits()) << 32 | slot as u64
}

#[inline]
pub(super) fn slot_of_rank(rank: u64) -> usize {
    rank as u32 as usize
}

/// Moves the `count` lowest to the front, in no order, and returns them and the others.
pub(super) fn split_lowest(ranks: &mut [u64], count: usize) -> (&[u64], &[u64]) {
    if count < ranks.len() {
        ranks.select_nth_unstable(count);
    }
    ranks.split_at(count.min(ranks.len()))
}

impl Crowd {
    /// A character's tier, and why it is there.
    pub fn standing(&self, id: CrowdId) -> Result<Standing, CrowdError> {
        let record = &self.records[self.slot_of(id)?];
        Ok(Standing {
            tier: (record.tier != NO_TIER).then_some(record.tier.into()),
            reason: record.reason,
            distance: record.distance,
            is_slowed: record.is_slowed,
            is_sharing: record.shown as usize != id.slot(),
            is_written: record.is_written,
        })
    }

    pub(super) fn assign_tiers(&mut self) {
        let Self { records, ranks, viewers, tiers, .. } = self;
        // Those that no tier has taken yet.
        ranks.clear();
        for (slot, record) in records.iter_mut().enumerate().filter(|(_, record)| record.is_live()) {
            let squares = viewers.iter().map(|viewer| viewer.distance_squared(record.position) as f32);
            let nearest = squares.reduce(f32::min).map_or(0.0, f32::sqrt);
            record.distance =
                if record.importance > 0.0 { nearest / record.importance } else { f32::INFINITY };
            record.reason = TierReason::Distance;
            ranks.push(slot as u64);
        }
        let (favour, mut waiting) = (1.0 / (1.0 + tiers.hysteresis), &mut ranks[..]);
        for (index, tier) in (0..).zip(&tiers.list) {
            let mut reached = 0;
            for at in 0..waiting.len() {
                let slot = slot_of_rank(waiting[at]);
                let record = &records[slot];
                let distance = record.distance * if record.tier <= index { favour } else { 1.0 };
                // With no branch, since a crowd's slots are in no order of distance.
                waiting[at] = waiting[reached];
                waiting[reached] = rank(distance, slot);
                reached += usize::from(distance <= tier.distance);
            }
            let (taken, refused) = split_lowest(&mut waiting[..reached], tier.most);
            for &rank in taken {
                let record = &mut records[slot_of_rank(rank)];
                record.tier = index;
                if record.distance > tier.distance && record.reason == TierReason::Distance {
                    record.reason = TierReason::Hysteresis;
                }
            }
            refused.iter().for_each(|&rank| records[slot_of_rank(rank)].reason = TierReason::Full(index));
            let taken = taken.len();
            waiting = &mut waiting[taken..];
        }
        waiting.iter().for_each(|&rank| records[slot_of_rank(rank)].tier = NO_TIER);
    }
}

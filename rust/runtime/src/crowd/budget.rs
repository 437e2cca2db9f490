//! The time budget: while frames cost too much, the farthest characters are posed less often.

use super::Crowd;
use super::ranking::{rank, slot_of_rank, split_lowest};
use std::time::Duration;

/// The least interval of a character that the budget has slowed.
pub(super) const SLOWED_INTERVAL: u8 = 16;
/// Below this share of the budget, characters get their rates back. The gap keeps them from going to and fro.
const COMFORT: f64 = 0.9;

#[derive(Debug, Default)]
pub(super) struct Budget {
    pub limit: Option<Duration>,
    /// How many of the nearest keep their rates, unless all do.
    spared: Option<usize>,
    /// The latest frame first.
    spent: [Duration; 2],
}

impl Budget {
    pub fn note(&mut self, spent: Duration, characters: usize) {
        let Some(limit) = self.limit else { return };
        self.spent = [spent, self.spent[0]];
        // One slow frame is more often the machine's doing than the crowd's.
        let (spent, spared) = (spent.min(self.spent[1]), self.spared.unwrap_or(characters).min(characters));
        if spent > limit {
            self.spared = Some((spared as f64 * limit.div_duration_f64(spent).max(0.75)) as usize);
        } else if self.spent[0].as_secs_f64() < limit.as_secs_f64() * COMFORT {
            self.spared = Some(spared + spared / 16 + 1).filter(|&spared| spared < characters);
        }
    }
}

impl Crowd {
    /// Limits a frame's time, summed over its jobs. While frames take longer, more and more characters, from the
    /// farthest, are posed only once in 16 frames. Updates are never skipped, so they are the least that a frame costs.
    pub fn set_time_budget(&mut self, limit: Option<Duration>) {
        self.budget.limit = limit;
        if limit.is_none() {
            self.budget = Budget::default();
            self.records.iter_mut().for_each(|record| record.is_slowed = false);
        }
    }

    pub(super) fn slow_the_farthest(&mut self) {
        if self.budget.limit.is_none() {
            return;
        }
        let Self { records, ranks, budget, .. } = self;
        ranks.clear();
        for (slot, record) in records.iter_mut().enumerate().filter(|(_, record)| record.is_live()) {
            record.is_slowed = false;
            ranks.push(rank(record.distance, slot));
        }
        let (_, slowed) = split_lowest(ranks, budget.spared.unwrap_or(usize::MAX));
        slowed.iter().for_each(|&rank| records[slot_of_rank(rank)].is_slowed = true);
    }
}

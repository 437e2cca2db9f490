//! Delivers each event once, however often its tick is replayed.

use crate::{Character, Event, EventKind, Ticks};
use std::collections::VecDeque;

/// What one character's game has been told. It lives outside the state, and is never rolled back.
#[derive(Clone, Debug)]
pub struct EventLedger {
    /// Each identity with its clock, oldest first.
    delivered: VecDeque<(u64, Ticks)>,
    capacity: usize,
    slack: Ticks,
    /// The notify states that the game has seen begin more often than end, and by how many.
    open: Vec<(String, usize)>,
}

impl Default for EventLedger {
    /// It remembers 256 events, and allows them a quarter of a second.
    fn default() -> Self {
        Self::new(256, Ticks(Ticks::SECOND.0 / 4))
    }
}

impl EventLedger {
    /// `capacity` must cover the events of the longest replay. An event that a replay moves by more than `slack` is
    /// taken for a new one: otherwise a wrongly predicted event would silence the next real one of its name.
    pub fn new(capacity: usize, slack: Ticks) -> Self {
        Self { delivered: VecDeque::with_capacity(capacity), capacity, slack, open: Vec::new() }
    }

    /// Whether to deliver it. Ask about every event of every update, replayed or not. It allocates only for a notify
    /// state whose name it has not met.
    pub fn admit(&mut self, event: &Event<'_>) -> bool {
        let is_same = |&(identity, clock): &(u64, Ticks)| {
            identity == event.identity && (clock - event.clock).0.saturating_abs() <= self.slack.0
        };
        if self.delivered.iter().rev().any(is_same) {
            return false;
        }
        if self.delivered.len() >= self.capacity {
            self.delivered.pop_front();
        }
        self.delivered.push_back((event.identity, event.clock));
        match event.kind {
            EventKind::StateBegin => *self.open_count(event.name) += 1,
            EventKind::StateEnd if *self.open_count(event.name) == 0 => return false,
            EventKind::StateEnd => *self.open_count(event.name) -= 1,
            _ => {}
        }
        true
    }

    /// Call it after each tick that is not a replay's. It gives the name of each notify state that the game saw begin
    /// in a past that has since been undone, and that would therefore never end.
    pub fn settle(&mut self, character: &Character, mut end: impl FnMut(&str)) {
        for (name, count) in self.open.iter_mut().filter(|(_, count)| *count > 0) {
            let real = character.open_states().filter(|(_, open)| open == name).count();
            (real..*count).for_each(|_| end(name));
            *count = real.min(*count);
        }
    }

    fn open_count(&mut self, name: &str) -> &mut usize {
        let at = self.open.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
            self.open.push((name.to_owned(), 0));
            self.open.len() - 1
        });
        &mut self.open[at].1
    }
}

//! Finds the keys around a time without searching the whole channel.

use crate::Ticks;

/// Time is cut into equal cells, no longer than the mean gap between keys. Evenly spaced keys fall at most one to a
/// cell, and only a crowd of keys in one cell is searched.
#[derive(Debug)]
pub(super) struct KeyIndex {
    start: Ticks,
    /// A cell is two to this power of ticks long.
    shift: u32,
    /// How many keys come before each cell, and before the end of the last.
    keys_before: Box<[u32]>,
}

impl KeyIndex {
    /// `times` are a channel's: never empty, and never decreasing.
    pub fn new(times: &[Ticks]) -> Self {
        let (start, length) = (times[0], (times[times.len() - 1] - times[0]).0);
        let shift = (length / times.len() as i64).max(1).ilog2();
        let count = |cell: i64| times.partition_point(|&key| (key - start).0 < cell << shift) as u32;
        Self { start, shift, keys_before: (0..=(length >> shift) + 1).map(count).collect() }
    }

    /// How many of those same `times` are at or before `time`.
    #[inline]
    pub fn keys_until(&self, times: &[Ticks], time: Ticks) -> usize {
        let Ok(cell) = usize::try_from((time - self.start).0 >> self.shift) else { return 0 };
        let Some(&[first, end, ..]) = self.keys_before.get(cell..) else { return times.len() };
        first as usize + times[first as usize..end as usize].partition_point(|&key| key <= time)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.keys_before)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_counting() {
        for times in [&[5][..], &[7, 7, 7], &[-40, -1, 0, 33, 33, 90], &[0, 1, 2, 3, 200], &[0, 30, 60, 90]] {
            let times: Vec<Ticks> = times.iter().copied().map(Ticks).collect();
            let index = KeyIndex::new(&times);
            for time in (-50..300).chain([i64::MIN, i64::MAX]).map(Ticks) {
                assert_eq!(index.keys_until(&times, time), times.iter().filter(|&&key| key <= time).count());
            }
        }
    }

    #[test]
    fn even_keys_are_one_to_a_cell() {
        let times: Vec<Ticks> = (0..10_000).map(|frame| Ticks(Ticks::SECOND.0 / 30 * frame)).collect();
        let cells = KeyIndex::new(&times).keys_before;
        assert!(cells.windows(2).all(|cell| cell[1] - cell[0] <= 1) && cells.len() <= 2 * times.len() + 2);
    }
}

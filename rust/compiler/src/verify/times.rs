//! When to look.

use poseplan::Ticks;

/// Twice the highest rate at which compression places keys.
const GRID_RATE: f64 = 1000.0;
/// Longer clips get a coarser grid. Their keys are all still visited.
const MOST_GRID_POINTS: usize = 1 << 17;

/// Both ends, every key, the tick before it (where a step is furthest from a line), and three times in each gap.
pub(super) fn around<'a>(channels: impl Iterator<Item = &'a [Ticks]>, duration: Ticks) -> Vec<Ticks> {
    let (mut keys, mut previous): (_, &[Ticks]) = (vec![Ticks::ZERO, duration], &[]);
    for times in channels.filter(|times| times.len() > 1) {
        if std::mem::replace(&mut previous, times) != times {
            keys.extend(times.iter().filter(|time| (Ticks::ZERO..duration).contains(time)));
        }
    }
    let keys = in_order(keys);
    let gap = |pair: &[Ticks]| {
        let quarter = |count: i64| Ticks(pair[0].0 + (pair[1].0 - pair[0].0) * count / 4);
        [quarter(1), quarter(2), quarter(3), pair[1] - Ticks(1), pair[1]]
    };
    in_order([Ticks::ZERO].into_iter().chain(keys.windows(2).flat_map(gap)).collect())
}

/// As [`around`], and on an even grid, because compressed keys need not be where the source's are.
pub(super) fn dense<'a>(channels: impl Iterator<Item = &'a [Ticks]>, duration: Ticks) -> Vec<Ticks> {
    let points = ((duration.seconds() * GRID_RATE) as usize).min(MOST_GRID_POINTS);
    let grid =
        (0..points).map(|point| Ticks::from_seconds(duration.seconds() * point as f64 / points as f64));
    in_order(around(channels, duration).into_iter().chain(grid).collect())
}

fn in_order(mut times: Vec<Ticks>) -> Vec<Ticks> {
    times.sort();
    times.dedup();
    times
}

//! A clip's markers, boiled down at load so that update compares no names.

use super::ruler::{BEAT, Ruler};
use crate::Ticks;
use crate::def::{ClipHeader, Mark};
use crate::graph::Mirror;
use crate::time::Timeline;
use std::collections::HashMap;

#[derive(Debug)]
pub(super) struct Rhythm {
    phase: Ruler,
    /// With its pattern as it is, and then through each mirror table.
    markers: Option<(Ruler, Vec<Pattern>)>,
}

/// The shortest run of names that a clip's markers repeat.
#[derive(Clone, Copy, Debug)]
struct Pattern {
    /// The same for runs that differ only in where they begin.
    id: usize,
    /// The marker at which all such runs are taken to begin.
    first: usize,
}

/// A rhythm, as a member plays it.
#[derive(Clone, Copy)]
pub(super) struct Voice<'a> {
    rhythm: &'a Rhythm,
    markers: Option<(&'a Ruler, Pattern)>,
}

/// How one clip keeps up with another.
pub(super) struct Match<'a> {
    guide: &'a Ruler,
    own: &'a Ruler,
    /// From a beat of the guide's to the same beat of its own.
    shift: i128,
    /// Whether places a cycle apart are alike. The two ends of clips that play once are not.
    is_cyclic: bool,
}

pub(super) fn of_clips<'a>(
    headers: impl Iterator<Item = Option<&'a ClipHeader>>,
    mirrors: &'a [Mirror],
) -> Vec<Rhythm> {
    let mut ids = HashMap::new();
    let rhythm = |header: Option<&'a ClipHeader>| {
        let timeline = Timeline {
            length: header.map_or(Ticks::ZERO, |header| header.duration),
            looping: header.is_some_and(|header| header.looping),
        };
        let marks = header.map_or(&[][..], distinct_markers);
        if marks.is_empty() {
            return Rhythm { phase: Ruler::even(timeline, 1), markers: None };
        }
        let names: Vec<&str> = marks.iter().map(|mark| mark.name.as_str()).collect();
        let run = &names[..period(&names, timeline.looping)];
        let mut pattern = |mut run: Vec<&'a str>| {
            let (first, next) = (least_rotation(&run), ids.len());
            run.rotate_left(first);
            Pattern { id: *ids.entry(run).or_insert(next), first }
        };
        let reflections = mirrors.iter().map(|table| run.iter().map(|name| table.name(name)).collect());
        let patterns = std::iter::once(run.to_vec()).chain(reflections).map(&mut pattern).collect();
        let ruler = Ruler::new(marks.iter().map(|mark| mark.time.0).collect(), timeline, run.len());
        let cycles = if timeline.looping { ruler.cycles() } else { 1 };
        Rhythm { phase: Ruler::even(timeline, cycles), markers: Some((ruler, patterns)) }
    };
    headers.map(rhythm).collect()
}

/// A loop's end is its start, so a marker that is on both counts once.
fn distinct_markers(header: &ClipHeader) -> &[Mark] {
    let is_repeat =
        |first: &Mark, last: &Mark| first.name == last.name && last.time - first.time == header.duration;
    match &header.markers[..] {
        all @ [first, .., last] if header.looping && is_repeat(first, last) => &all[..all.len() - 1],
        all => all,
    }
}

/// After how many names they repeat, by Knuth, Morris and Pratt's borders. A loop must hold whole repeats.
fn period(names: &[&str], is_loop: bool) -> usize {
    let mut borders = vec![0; names.len()];
    for at in 1..names.len() {
        let mut border = borders[at - 1];
        while border > 0 && names[at] != names[border] {
            border = borders[border - 1];
        }
        borders[at] = border + usize::from(names[at] == names[border]);
    }
    let period = names.len() - borders[names.len() - 1];
    if is_loop && !names.len().is_multiple_of(period) { names.len() } else { period }
}

/// Where the rotation that sorts first begins, in linear time.
fn least_rotation(names: &[&str]) -> usize {
    let (count, mut best, mut rival, mut agreed) = (names.len(), 0, 1, 0);
    while rival < count && agreed < count {
        let (ours, theirs) = (names[(best + agreed) % count], names[(rival + agreed) % count]);
        (best, rival, agreed) = match ours.cmp(theirs) {
            std::cmp::Ordering::Equal => (best, rival, agreed + 1),
            std::cmp::Ordering::Less => (best, rival + agreed + 1, 0),
            std::cmp::Ordering::Greater => {
                let next = rival.max(best + agreed + 1);
                (next, next + 1, 0)
            }
        };
    }
    best
}

impl Rhythm {
    pub fn cycles(&self) -> usize {
        self.phase.cycles()
    }

    pub fn voice(&self, mirror: Option<u16>) -> Voice<'_> {
        let variant = mirror.map_or(0, |table| usize::from(table) + 1);
        let markers = self.markers.as_ref();
        Voice {
            rhythm: self,
            markers: markers.map(|(ruler, all)| (ruler, *all.get(variant).unwrap_or(&all[0]))),
        }
    }
}

impl<'a> Voice<'a> {
    pub fn timeline(self) -> Timeline {
        self.rhythm.phase.timeline
    }

    /// If both have the same markers in the same order.
    pub fn by_markers(self, guide: Self) -> Option<Match<'a>> {
        let ((own, ours), (guide, theirs)) = self.markers.zip(guide.markers)?;
        let shift = (ours.first as i128 - theirs.first as i128) * BEAT;
        (ours.id == theirs.id).then_some(Match { guide, own, shift, is_cyclic: true })
    }

    pub fn matched(self, guide: Self) -> Match<'a> {
        self.by_markers(guide).unwrap_or(Match {
            guide: &guide.rhythm.phase,
            own: &self.rhythm.phase,
            shift: 0,
            is_cyclic: self.timeline().looping || guide.timeline().looping,
        })
    }
}

impl Match<'_> {
    /// The earliest of its own times that matches the guide's.
    pub fn place(&self, guide_time: Ticks) -> Ticks {
        let (beat, start) = (self.guide.beat_at(guide_time) + self.shift, self.own.beat_at(Ticks::ZERO));
        self.own.time_at(if self.is_cyclic {
            start + (beat - start).rem_euclid(self.own.cycle())
        } else {
            beat
        })
    }

    /// How far to go from `time` while the guide goes from one time to another, which is not wrapped.
    ///
    /// It is normally in step already. If not, it gains or loses at most half the guide's progress, and never jumps.
    pub fn distance(&self, time: Ticks, (from, to): (Ticks, Ticks)) -> Ticks {
        let (guide, own, cycle) = (self.guide.beat_at(from), self.own.beat_at(time), self.own.cycle());
        let (progress, mut lag) = (self.guide.beat_at(to) - guide, guide + self.shift - own);
        if self.is_cyclic && lag.abs() >= cycle / 2 {
            lag = (lag + cycle / 2).rem_euclid(cycle) - cycle / 2;
        }
        let most = progress.abs() / 2;
        self.own.time_at(own + progress + lag.clamp(-most, most)) - time
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn periods_and_rotations_agree_with_trying_them_all() {
        for count in 1..=7 {
            for code in 0..3usize.pow(count as u32) {
                let names: Vec<_> =
                    (0..count).map(|at| ["a", "b", "c"][code / 3usize.pow(at as u32) % 3]).collect();
                let rotated = |by: usize| [&names[by..], &names[..by]].concat();
                assert_eq!(Some(rotated(least_rotation(&names))), (0..count).map(rotated).min());
                assert_eq!(Some(period(&names, true)), (1..=count).find(|&by| rotated(by) == names));
                let repeats = |&by: &usize| names[by..] == names[..count - by];
                assert_eq!(Some(period(&names, false)), (1..=count).find(repeats));
            }
        }
    }
}

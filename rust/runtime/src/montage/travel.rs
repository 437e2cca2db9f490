//! A playback's root motion over its course.

use super::warp::Target;
use super::{Montage, Runs, Stage};
use crate::graph::Mirror;
use crate::motion::Motion;
use crate::time::Leg;
use crate::{Clip, SlotId, Ticks};

/// Laps that warp are taken one by one. After this many in one step, the character has long since arrived.
const MOST_WARPED_LAPS: i64 = 8;

/// A playback that has root motion in this step.
#[derive(Clone, Copy)]
pub(crate) struct Mover {
    pub place: u8,
    pub slot: SlotId,
    /// If it ended with weight left: how far into the step, and that weight.
    pub cut: Option<(Ticks, f32)>,
}

struct Way<'a> {
    montage: &'a Montage,
    reel: usize,
    clips: &'a [Clip],
    mirror: Option<&'a Mirror>,
    /// None, when it goes backwards.
    targets: &'a [Target],
    turned: &'a mut f32,
    total: Motion,
    has_warped: bool,
}

impl Way<'_> {
    fn go(&mut self, legs: &[Leg]) {
        let (reel, clips, mirror) = (&self.montage.reels[self.reel], self.clips, self.mirror);
        let source = |from, to| {
            let motion = reel.motion(from, to, clips);
            mirror.map_or(motion, |mirror| mirror.motion(motion))
        };
        for leg in legs {
            let mut at = leg.from;
            for window in self.montage.windows.iter().filter(|it| it.start < leg.to && leg.from < it.end) {
                let Some(target) = self.targets.get(window.target.get()).and_then(Target::get) else {
                    continue;
                };
                let (from, to) = (window.start.max(at), window.end.min(leg.to));
                if from < to {
                    *self.turned = if from == window.start { 0.0 } else { *self.turned };
                    let before = self.total * source(at, from);
                    self.total =
                        before * window.bend((from, to), source, before.inverse() * target, self.turned);
                    (at, self.has_warped) = (to, true);
                }
            }
            if at != leg.to {
                self.total = self.total * source(at, leg.to);
            }
        }
    }
}

impl Runs {
    /// Oldest first.
    pub fn movers(&self, repertoire: &super::Repertoire) -> impl DoubleEndedIterator<Item = Mover> {
        self.played.iter().filter(|played| played.is_heard).filter_map(move |played| {
            let (montage, run) = (&repertoire.montages[played.montage], &self.of_places[played.place]);
            Some(Mover {
                place: played.place as u8,
                slot: played.moved_to.unwrap_or(montage.reels[montage.moving_reel?].slot),
                cut: run.ends_at.filter(|_| run.ends_at_once).map(|offset| (offset, played.rise)),
            })
        })
    }
}

impl Stage<'_> {
    /// Of one of [`Runs::movers`], once in an update.
    pub fn motion(&mut self, place: u8, runs: &Runs, clips: &[Clip], mirror: Option<&Mirror>) -> Motion {
        let (playback, course) =
            (&mut self.playbacks[usize::from(place)], &runs.of_places[usize::from(place)].course);
        let montage = playback.montage(self.repertoire);
        let mut way = Way {
            montage,
            reel: montage.moving_reel.expect("a mover has a reel that moves"),
            clips,
            mirror,
            targets: if course.travel.is_reverse() { &[] } else { self.targets },
            turned: &mut playback.turned,
            total: Motion::STILL,
            has_warped: false,
        };
        let ([before, lap, after], more) = (course.thirds(), course.laps().more);
        way.go(before);
        if more > 0 {
            let so_far = way.total;
            way.has_warped = false;
            way.go(lap);
            if way.has_warped {
                (1..more.min(MOST_WARPED_LAPS)).for_each(|_| way.go(lap));
            } else {
                way.total = so_far * (so_far.inverse() * way.total).repeated(more);
            }
        }
        way.go(after);
        way.total
    }

    /// Keeps the warp targets where they are in the world, as the character moves.
    pub fn moved(&mut self, motion: Motion) {
        self.targets.iter_mut().for_each(|target| target.leave_behind(motion));
    }
}

//! One step of one playback: through its sections, past its branching points, and out at its end.

use super::playback::Playback;
use super::sheet::Turn;
use super::{Montage, MontagePhase};
use crate::def::Number;
use crate::graph::TransitionKind;
use crate::time::{Course, Leg, Playhead, Rate, Timeline};
use crate::{Step, Ticks};

/// What one step did to the playback in one place.
#[derive(Debug)]
pub(super) struct Run {
    pub course: Course,
    /// Times into the step.
    pub blends_out_at: Option<Ticks>,
    pub ends_at: Option<Ticks>,
    /// Whether it still had its weight when it ended, so that no row of the budget speaks for its last motion.
    pub ends_at_once: bool,
}

impl Run {
    pub fn new(sections: usize) -> Self {
        Self { course: Course::new(sections), blends_out_at: None, ends_at: None, ends_at_once: false }
    }
}

struct Advance<'a, H> {
    playback: &'a mut Playback,
    montage: &'a Montage,
    run: &'a mut Run,
    rate: Rate,
    holds: H,
}

impl Playback {
    pub fn advance(
        &mut self,
        montage: &Montage,
        step: Step,
        holds: impl FnMut(&Number) -> bool,
        run: &mut Run,
    ) {
        (run.blends_out_at, run.ends_at, run.ends_at_once) = (None, None, false);
        self.blend_in.advance(step.ticks());
        if self.phase() == MontagePhase::Stopping {
            let remaining = self.blend_out.length - self.blend_out.elapsed;
            run.ends_at = (remaining <= step.ticks()).then_some(remaining.max(Ticks::ZERO));
            self.blend_out.advance(step.ticks());
        }
        let (rate, from, is_new) = (self.rate(montage), self.position(), self.playhead.is_new());
        let step = if self.is_paused == 0 { step } else { Step::ZERO };
        run.course.begin(self.playhead.advance(Timeline::UNKNOWN, step, rate));
        let mut advance = Advance { playback: self, montage, run, rate, holds };
        let mut onward = advance.leg(from, is_new);
        while let Some(section) = onward {
            let bounds = &montage.sections[usize::from(section)];
            if !advance.run.course.enter(section) {
                break;
            }
            advance.playback.section = section;
            onward = advance.leg(if rate.is_reverse() { bounds.end } else { bounds.start }, true);
        }
    }
}

impl<H: FnMut(&Number) -> bool> Advance<'_, H> {
    /// Goes as far as it can in its section. Returns the one to go on in, if any.
    fn leg(&mut self, from: Ticks, includes_from: bool) -> Option<u8> {
        let (section, is_reverse) = (self.playback.section, self.rate.is_reverse());
        let (bounds, left) = (&self.montage.sections[usize::from(section)], self.run.course.left());
        let (edge, to) = match is_reverse {
            true => (bounds.start, (from - left).max(bounds.start)),
            false => (bounds.end, (from + left).min(bounds.end)),
        };
        let mut leg =
            Leg { section, from, to, includes_from, covered: self.run.course.covered(), branches: 0 };
        let (mut turn, mut fades_from) = (None, from);
        if self.playback.phase() == MontagePhase::Playing {
            turn = self.branch(&mut leg);
            let due = match turn {
                Some((Turn::End, time)) => Some(time),
                Some(_) => None,
                None => self.blend_out_point(&leg, edge),
            };
            if let Some(time) = due {
                fades_from = time;
                self.begin_finishing(&leg, time, edge);
            }
        }
        if self.playback.phase() == MontagePhase::Finishing {
            self.finish(&mut leg, fades_from, edge);
        }
        self.run.course.push(leg);
        self.playback.playhead.land(leg.to);
        match turn {
            Some((Turn::Jump(section), _)) => Some(section),
            Some((Turn::Pause, time)) => {
                (self.playback.is_paused, self.playback.playhead) =
                    (1, Playhead::joining(Timeline::UNKNOWN, time));
                None
            }
            _ if leg.to != edge || self.playback.phase() == MontagePhase::Finishing => None,
            _ => self.playback.onward(self.montage, is_reverse),
        }
    }

    /// Takes the leg's branching points in turn, up to the first that changes its way. They act only forwards.
    fn branch(&mut self, leg: &mut Leg) -> Option<(Turn, Ticks)> {
        let reach = leg.from + Ticks((!leg.includes_from).into())..=leg.to;
        for (bit, branch) in self.montage.branches.iter().enumerate().filter(|_| !self.rate.is_reverse()) {
            if branch.section != leg.section || !reach.contains(&branch.time) || !(self.holds)(&branch.when) {
                continue;
            }
            leg.branches |= 1 << bit;
            match branch.turn {
                Turn::Straight => {}
                Turn::Next(next) => self.playback.links[usize::from(leg.section)] = next,
                Turn::End => return Some((Turn::End, branch.time)),
                Turn::Jump(_) | Turn::Pause => {
                    leg.to = branch.time;
                    return Some((branch.turn, branch.time));
                }
            }
        }
        None
    }

    /// How much of the montage its blend out takes. Any but a fade starts from the last frame.
    fn lead(&self) -> Ticks {
        let blend = &self.playback.blend_out;
        if blend.kind() == TransitionKind::Fade { self.rate.distance_in(blend.length) } else { Ticks::ZERO }
    }

    /// Where on this leg it must begin to blend out, so as to finish at the end of its last section.
    fn blend_out_point(&mut self, leg: &Leg, edge: Ticks) -> Option<Ticks> {
        let until = self.montage.source.as_ref().and_then(|source| source.until.as_ref());
        if until.is_some_and(&mut self.holds) {
            return Some(leg.from);
        }
        if !self.montage.blends_out_by_itself
            || self.playback.onward(self.montage, self.rate.is_reverse()).is_some()
        {
            return None;
        }
        if self.rate.is_reverse() {
            return Some((edge + self.lead()).min(leg.from)).filter(|&time| time >= leg.to);
        }
        // A branching point may yet give the section somewhere to go.
        let last_branch = self.montage.branches.iter().rfind(|branch| branch.section == leg.section);
        let earliest = last_branch.map_or(leg.from, |branch| branch.time.max(leg.from));
        Some((edge - self.lead()).max(earliest)).filter(|&time| time <= leg.to)
    }

    fn begin_finishing(&mut self, leg: &Leg, time: Ticks, edge: Ticks) {
        self.run.blends_out_at = Some(self.run.course.travel.time_to_cover(leg.covered_at(time)));
        self.playback.set_phase(MontagePhase::Finishing);
        if self.playback.blend_out.kind() == TransitionKind::Fade {
            self.playback.blend_out.length = self.lead().min(Ticks((edge - time).0.abs()));
        }
    }

    /// The blend out goes by the montage's own time, so that no change of rate can cut its motion short.
    fn finish(&mut self, leg: &mut Leg, from: Ticks, edge: Ticks) {
        let blend = &mut self.playback.blend_out;
        let is_fade = blend.kind() == TransitionKind::Fade;
        let remaining = if is_fade { (blend.length - blend.elapsed).max(Ticks::ZERO) } else { Ticks::ZERO };
        let distance = Ticks((leg.to - from).0.abs()).min(remaining);
        leg.to = if self.rate.is_reverse() { from - distance } else { from + distance };
        blend.advance(distance);
        if distance == remaining || leg.to == edge {
            self.run.ends_at = Some(self.run.course.travel.time_to_cover(leg.covered_at(leg.to)));
            self.run.ends_at_once = !is_fade || blend.length == Ticks::ZERO;
        }
    }
}

//! The bounded gap: budget that no layer takes goes to the last gap-free pose, then fades to the fallback.
//!
//! That pose is remembered as clips, times and weights, and sampled again, so no pose is ever stored.

use super::{GapRows, Lineup};
use crate::binding::Pins;
use crate::graph::Call;
use crate::host::StandIn;
use crate::time::{Playhead, Rate};
use crate::vm::{Program, Task, Weights};
use crate::{Clip, ClipId, Plan, Step, Ticks};
use bytemuck::{Pod, Zeroable};

/// One for each mask class that can have a gap.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct GapTimer {
    /// Since the class last had no gap.
    elapsed: Ticks,
    /// How many samples make its held pose. None, if it never had one or that has faded out.
    samples: u64,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct HeldSample {
    time: Ticks,
    weight: f32,
    clip: u16,
    /// One more than its mirror's number, or 0.
    mirror: u16,
}

/// The fallback's own clock, which all classes share so that they move as one body.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Fallback {
    playhead: Playhead,
    /// Whether any class's hold had expired at the last update.
    is_running: u64,
}

/// The gap's part of a character's state.
pub(crate) struct Gap<'a> {
    pub fallback: &'a mut Fallback,
    pub timers: &'a mut [GapTimer],
    /// For each timer, room for every playback.
    pub samples: &'a mut [HeldSample],
}

impl Gap<'_> {
    /// Splits each class's remainder between the held pose and the fallback. Returns whether a hold has just expired.
    pub fn update(&mut self, plan: &Plan, lineup: &Lineup, step: Step, program: &mut Program) -> bool {
        let (rows, settings, room) = (GapRows::of(program), plan.def.fallback, plan.capacity.playbacks);
        let mut has_expired = false;
        for (index, (&class, timer)) in plan.gap_classes.iter().zip(self.timers.iter_mut()).enumerate() {
            let column = &mut program.table[usize::from(class) * program.rows..][..program.rows];
            let remainder = column[rows.then];
            if remainder == 0.0 {
                *timer = remember(lineup, column, &mut self.samples[index * room..][..room]);
                continue;
            }
            timer.elapsed = timer.elapsed + step.ticks();
            let fading = timer.elapsed - settings.hold;
            let then_share = match fading {
                _ if timer.samples == 0 => 1.0,
                _ if fading <= Ticks::ZERO => 0.0,
                _ if fading >= settings.fade => 1.0,
                _ => (fading.0 as f64 / settings.fade.0 as f64) as f32,
            };
            if then_share == 1.0 {
                timer.samples = 0;
            }
            has_expired |= then_share > 0.0;
            (column[rows.held], column[rows.then]) = (remainder * (1.0 - then_share), remainder * then_share);
        }
        let was_running = std::mem::replace(&mut self.fallback.is_running, has_expired.into()) != 0;
        match settings.then {
            Some(clip) if has_expired && was_running => {
                self.fallback.playhead.advance(plan.clips()[clip.get()].timeline(), step, Rate::new(1.0));
            }
            _ => self.fallback.playhead = Playhead::default(),
        }
        has_expired && !was_running
    }

    /// Whether any held pose is made from `clip`.
    pub fn holds(&self, plan: &Plan, clip: ClipId) -> bool {
        let held = |(index, timer): (usize, &GapTimer)| {
            &self.samples[index * plan.capacity.playbacks..][..timer.samples as usize]
        };
        self.timers.iter().enumerate().flat_map(held).any(|sample| sample.clip == clip.0)
    }

    /// Lets go of each held pose that is made from a clip that `is_gone`.
    pub fn forget(&mut self, plan: &Plan, is_gone: impl Fn(ClipId) -> bool) {
        for (timer, samples) in
            self.timers.iter_mut().zip(self.samples.chunks(plan.capacity.playbacks.max(1)))
        {
            if samples.iter().take(timer.samples as usize).any(|sample| is_gone(ClipId(sample.clip))) {
                timer.samples = 0;
            }
        }
    }

    /// For state that may have been damaged.
    #[inline]
    pub fn is_valid(&self, plan: &Plan, pins: &Pins) -> bool {
        let is_valid = |held: &HeldSample| {
            let exists = match StandIn::of(ClipId(held.clip)) {
                Some(StandIn::Montage(..)) => false,
                Some(StandIn::Snapshot(place)) => place < plan.graph.snapshots.len(),
                other => other.is_none_or(|pose| pose.id().0 == held.clip),
            };
            let fits =
                |clip: &Clip| !clip.is_additive() && (Ticks::ZERO..=clip.duration()).contains(&held.time);
            exists
                && pins.find(plan, ClipId(held.clip)).is_some_and(fits)
                && held.weight > 0.0
                && usize::from(held.mirror) <= plan.graph.mirrors.len()
        };
        let room = plan.capacity.playbacks;
        let holds = |(index, timer): (usize, &GapTimer)| {
            let Some(held) = self.samples[index * room..][..room].get(..timer.samples as usize) else {
                return false;
            };
            let total: f32 = held.iter().map(|held| held.weight).sum();
            held.is_empty() || ((0.5..2.0).contains(&total) && held.iter().all(is_valid))
        };
        let length = plan.def.fallback.then.map_or(Ticks::ZERO, |clip| plan.clips()[clip.get()].duration());
        self.fallback.playhead.is_within(length) && self.timers.iter().enumerate().all(holds)
    }

    /// Pushes the held pose and the fallback where they have weight. Returns how many operands that makes.
    pub fn emit(&self, plan: &Plan, program: &mut Program) -> u32 {
        let (rows, classes) = (GapRows::of(program), plan.masks.classes());
        let mut operands = 0;
        if let Some(weights) = program.row_weights(rows.held, classes) {
            let mut inputs = self.sample_held(plan, None, program);
            for mirror in 0..plan.graph.mirrors.len() as u16 {
                inputs += self.mirror_held(plan, mirror, program);
            }
            program.tasks.push(Task::Blend { inputs, weights });
            operands += 1;
        }
        if let Some(weights) = program.row_weights(rows.then, classes) {
            program.tasks.push(match plan.def.fallback.then {
                Some(clip) => Task::Sample { clip, time: self.fallback.playhead.position(), weights },
                None => Task::Reference { weights },
            });
            operands += 1;
        }
        operands
    }

    /// The samples of one timer's held pose that are seen through `mirror`.
    fn held(&self, plan: &Plan, index: usize, mirror: Option<u16>) -> impl Iterator<Item = &HeldSample> {
        let samples = &self.samples[index * plan.capacity.playbacks..][..self.timers[index].samples as usize];
        samples.iter().filter(move |held| held.mirror.checked_sub(1) == mirror)
    }

    /// Pushes those samples, for every class that uses them. Returns how many there are.
    fn sample_held(&self, plan: &Plan, mirror: Option<u16>, program: &mut Program) -> u32 {
        let (row, first_task) = (GapRows::of(program).held, program.tasks.len());
        for (index, &class) in plan.gap_classes.iter().enumerate() {
            if program.weight(row, class.into()) > 0.0 {
                let total =
                    mirror.map_or(1.0, |_| self.held(plan, index, mirror).map(|held| held.weight).sum());
                let class = plan.masks.mirrored_class(mirror, class.into()) as u16;
                program.tasks.extend(self.held(plan, index, mirror).map(|held| Task::Sample {
                    clip: ClipId(held.clip),
                    time: held.time,
                    weights: Weights::OneClass(class, held.weight / total),
                }));
            }
        }
        (program.tasks.len() - first_task) as u32
    }

    /// Pushes the part of the held pose that is seen through one mirror. Returns how many operands that makes.
    fn mirror_held(&self, plan: &Plan, mirror: u16, program: &mut Program) -> u32 {
        let inputs = self.sample_held(plan, Some(mirror), program);
        if inputs == 0 {
            return 0;
        }
        let share = |class: usize| match plan.gap_classes.binary_search(&(class as u16)) {
            Ok(index) => self.held(plan, index, Some(mirror)).map(|held| held.weight).sum(),
            Err(_) => 0.0,
        };
        let weights =
            program.keep_weights((0..plan.masks.classes()).map(share)).expect("held weights are over 0");
        let call = Call::plain(plan.graph.mirrors[usize::from(mirror)].task);
        program.tasks.extend([Task::Group { inputs, weights, is_additive: false }, Task::Call(call)]);
        1
    }
}

fn remember(lineup: &Lineup, weights: &[f32], samples: &mut [HeldSample]) -> GapTimer {
    let (playing, mut count) = (&lineup.playing[..lineup.overrides], 0);
    for (playing, &weight) in
        playing.iter().zip(&weights[..playing.len()]).filter(|(_, weight)| **weight > 0.0)
    {
        // The host will not be able to sample a montage again once that has ended.
        if let Some(StandIn::Montage(..)) = StandIn::of(playing.clip) {
            return GapTimer::zeroed();
        }
        let mirror = lineup.mirror_of(playing).map_or(0, |mirror| mirror + 1);
        samples[count] = HeldSample { time: playing.time, weight, clip: playing.clip.0, mirror };
        count += 1;
    }
    GapTimer { elapsed: Ticks::ZERO, samples: count as u64 }
}

//! What an update hands to the game: its events and its root motion.

use super::update::{Outcome, Update};
use crate::compose::{FiredEvent, MotionMix, collect_events, mirror_of, passes_events};
use crate::def::RootMotionMode;
use crate::host::{heard_seat, shown_on_class, strongest_seat};
use crate::montage::{Change, MontageReplica, MontageStatus, Mover, PlaybackId, Stage, Which};
use crate::motion::Motion;
use crate::{BoneIndex, Character, Diagnostic, Event, Step, Ticks, Transform};
use glam::{DVec3, Vec3};

/// The last update's root motion over its step, in the character's frame at the step's start.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RootVelocity {
    /// In centimetres a second.
    pub linear: Vec3,
    /// The axis of the turn, as long as its degrees a second.
    pub angular: Vec3,
}

impl Update<'_> {
    /// Whether the step passed any event that fires only if its source has some of the budget.
    #[inline(never)]
    pub(super) fn may_hear_a_layer(&self) -> bool {
        let (plan, Outcome { lineup, program, runs, .. }) = (self.plan, &*self.outcome);
        plan.has_events
            && (passes_events(plan, lineup, program) || runs.pass_clip_events(&plan.graph.repertoire))
    }

    #[inline(never)]
    pub(super) fn fire_events(&mut self) {
        let (plan, repertoire) = (self.plan, &self.plan.graph.repertoire);
        let Outcome { lineup, program, events, diagnostics, runs, notices, graphs, .. } = self.outcome;
        let mut queue = collect_events(plan, lineup, &graphs.scales, program, events);
        if repertoire.places > 0 {
            let heard = |slot| heard_seat(plan, lineup, program, slot);
            Stage::new(repertoire, self.state.stage).fire(
                (runs, self.step.ticks()),
                heard,
                &mut queue,
                notices,
            );
        }
        diagnostics.extend(Some(queue.dropped()).filter(|&count| count > 0).map(Diagnostic::EventsDropped));
        notices.put_first(events);
        events
            .iter_mut()
            .for_each(|event| plan.event_counters.identify(event, self.state.counters, (plan, program)));
    }

    #[inline(never)]
    pub(super) fn hand_out_motion(&mut self) {
        let (plan, repertoire) = (self.plan, &self.plan.graph.repertoire);
        let Outcome { lineup, program, runs, .. } = &*self.outcome;
        if repertoire.places == 0 {
            return self.outcome.root_motion =
                MotionMix::of_clips(plan, lineup, program).total().to_transform();
        }
        let mut stage = Stage::new(repertoire, self.state.stage);
        let seat = |mover: &Mover| strongest_seat(lineup, mover.slot);
        let motion_of = |stage: &mut Stage<'_>, mover: &Mover| {
            let mirror = mirror_of(plan, seat(mover).and_then(|seat| seat.mirror));
            stage.motion(mover.place, runs, plan.clips(), mirror)
        };
        let motion = if plan.def.root_motion == RootMotionMode::Everything {
            let (mut mix, class) =
                (MotionMix::of_clips(plan, lineup, program), plan.masks.class_of(BoneIndex::ROOT));
            for mover in runs.movers(repertoire) {
                let rows = (0..lineup.overrides).filter(|&row| lineup.playing[row].mover == mover.place);
                let mut weight: f32 = rows.map(|row| program.weight(row, class)).sum();
                // It has no row now, but had its share of the root until it ended.
                if let Some(((offset, own), seat)) = mover.cut.zip(seat(&mover)) {
                    let mask = plan.masks.class_weight(seat.mask, class);
                    weight =
                        shown_on_class(plan, lineup, program, (seat.layer, seat.weight * own * mask), class);
                    mix.scale(1.0 - f64::from(weight) * offset.0 as f64 / self.step.ticks().0.max(1) as f64);
                }
                if weight > 0.0 {
                    mix.add(motion_of(&mut stage, &mover), weight.into());
                }
            }
            mix.total()
        } else {
            runs.movers(repertoire).next_back().map_or(Motion::STILL, |newest| motion_of(&mut stage, &newest))
        };
        stage.moved(motion);
        self.outcome.root_motion = motion.to_transform();
    }
}

impl Character {
    /// The last update's events, in the order in which they happened; ties go to the earlier layer.
    pub fn events(&self) -> impl ExactSizeIterator<Item = Event<'_>> {
        self.outcome.events.iter().map(|fired| self.event(fired))
    }

    fn event(&self, fired: &FiredEvent) -> Event<'_> {
        let (plan, index) = (&*self.plan, fired.index as usize);
        let mark = match fired.playback.filter(|of| of.is_own) {
            Some(of) => &plan.graph.repertoire.montages[of.montage.get()].marks[index].0,
            None => &self.outcome.program.pins.clip(plan, fired.clip).header.events[index],
        };
        Event {
            name: plan.mirrored_name(fired.mirror, &mark.name),
            layer: fired.layer,
            clip: fired.clip,
            time: mark.time,
            offset: fired.offset,
            clock: self.clock() - self.outcome.step.ticks() + fired.offset,
            kind: fired.kind,
            montage: fired.playback.map(|of| (of.montage, of.id)),
            was_interrupted: fired.playback.is_some_and(|of| of.was_interrupted),
            identity: fired.identity,
        }
    }

    /// The sum of all its steps. It is part of the state.
    pub fn clock(&self) -> Ticks {
        self.state.view(&self.plan).header.clock
    }

    /// The last update's root motion, in the character's own frame.
    pub fn root_motion(&self) -> Transform {
        self.outcome.root_motion
    }

    /// Whether root motion drove the last update, even to stand still. Otherwise the host's own movement should.
    pub fn has_root_motion(&self) -> bool {
        let (plan, runs) = (&*self.plan, &self.outcome.runs);
        plan.hands_out_root_motion()
            && (plan.def.root_motion == RootMotionMode::Everything
                || runs.movers(&plan.graph.repertoire).next().is_some())
    }

    /// [`Self::root_motion`] as a velocity. A step of no time has none.
    pub fn root_velocity(&self) -> RootVelocity {
        let (Motion { translation, rotation }, seconds) =
            (Motion::of(&self.root_motion()), self.outcome.step.ticks().seconds());
        if seconds == 0.0 {
            return RootVelocity::default();
        }
        let axis = rotation.xyz() * 1f64.copysign(rotation.w);
        let degrees = (2.0 * libm::atan2(axis.length(), rotation.w.abs())).to_degrees();
        let angular = axis.try_normalize().unwrap_or(DVec3::ZERO) * degrees / seconds;
        RootVelocity { linear: (translation / seconds).as_vec3(), angular: angular.as_vec3() }
    }

    /// Every montage that has not ended, oldest first.
    pub fn montages(&self) -> impl Iterator<Item = MontageStatus> {
        self.state.view(&self.plan).stage.statuses()
    }

    /// The name of each notify state that has begun and not ended.
    pub fn open_states(&self) -> impl Iterator<Item = (PlaybackId, &str)> {
        self.state.view(&self.plan).stage.open_states()
    }

    /// What to send to machines that follow this character.
    pub fn montage_replica(&self) -> MontageReplica {
        self.state.view(&self.plan).stage.replica(&self.plan.hash)
    }

    /// Call it before a reload or a despawn. Every montage is interrupted at once, and [`Self::events`] then has only
    /// their results and the ends of their states.
    pub fn end_montages(&mut self) {
        self.interrupt_montages();
        let (plan, Outcome { events, notices, program, step, .. }) = (&*self.plan, &mut self.outcome);
        events.clear();
        notices.put_first(events);
        *step = Step::ZERO;
        let counters = self.state.parts(plan).counters;
        events.iter_mut().for_each(|event| plan.event_counters.identify(event, counters, (plan, program)));
    }

    /// What it says waits among the notices.
    #[cold]
    pub(super) fn interrupt_montages(&mut self) {
        let repertoire = &self.plan.graph.repertoire;
        if repertoire.is_used() {
            let (mut stage, cut) = (
                Stage::new(repertoire, self.state.parts(&self.plan).stage),
                Change::Stop(Some(Default::default())),
            );
            stage.change(Which::All, cut, &mut self.outcome.notices);
        }
    }
}

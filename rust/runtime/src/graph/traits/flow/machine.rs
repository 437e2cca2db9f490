//! `machine`: states, and the rules for going between them.

mod ending;
mod read;
mod rules;

pub(super) use read::build;

use super::playbacks::{Playback, Playbacks};
use crate::Ticks;
use crate::graph::{Assignment, Evaluate, EventId, Fills, Hierarchy, Query, Timeline, Trait, Update};
use bytemuck::{Pod, Zeroable};
use ending::Ending;
use rules::{Rule, Rules, Way};

/// What happens on entering or leaving a state.
#[derive(Debug, Default)]
struct Threshold {
    assignments: Vec<Assignment>,
    event: Option<EventId>,
}

impl Threshold {
    fn cross(&self, update: &mut Update<'_>) {
        update.assign(&self.assignments);
        if let Some(event) = self.event {
            update.fire(event);
        }
    }
}

#[derive(Debug, Default)]
struct State {
    name: String,
    /// None for a conduit.
    child: Option<usize>,
    entry: Threshold,
    on_update: Vec<Assignment>,
    exit: Threshold,
}

#[derive(Debug)]
struct Machine {
    states: Vec<State>,
    /// Each child's state.
    owners: Vec<usize>,
    initial: usize,
    rules: Rules,
    max_transitions: usize,
    /// Whether any rule is `at_end`.
    watches_ends: bool,
    playbacks: Playbacks,
}

/// The state begins with this. The playbacks follow.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Own {
    /// A conduit only if that is the initial state, and no way out has held yet.
    current: u32,
    /// For [`Ending`].
    is_watching: u32,
}

const OWN_BYTES: usize = size_of::<Own>();

impl Machine {
    /// With no playback, it is that of a state that is about to begin.
    fn ending(&self, child: Option<usize>, playback: Option<&Playback>, update: &mut Update<'_>) -> Ending {
        let is_read = self.watches_ends || update.plan.graph.state_clock.is_some();
        child.filter(|_| is_read).map_or(Ending::NEVER, |child| Ending::of(child, playback, update))
    }

    fn enter(&self, state: usize, update: &mut Update<'_>) {
        let ending = self.ending(self.states[state].child, None, update);
        update.set_state_clock([0.0, ending.seconds()]);
        self.states[state].entry.cross(update);
    }

    /// Takes as many transitions as hold, up to the cap. Only the last state entered is played.
    fn go(&self, own: &mut Own, stack: &mut [u8], update: &mut Update<'_>) {
        let (mut current, newest) = (own.current as usize, Playbacks::newest(stack));
        let mut ending = self.ending(self.states[current].child, newest.as_ref(), update);
        ending.watch_for_wrap(&mut own.is_watching, update.step().ticks());
        update.set_state_clock([newest.map_or(0.0, |it| it.age.seconds() as f32), ending.seconds()]);

        let mut taken = None;
        for _ in 0..self.max_transitions {
            let is_on_time = |rule: &Rule, way: Way<'_>, update: &mut Update<'_>| {
                let mut passage = self.playbacks.begin(way.transition, update);
                if rule.at_end {
                    passage.elapsed = Ticks::ZERO - ending.delay(passage.length, update.step().ticks())?;
                }
                Some((way.to, passage))
            };
            let Some((to, passage)) = self.rules.first_way(current, update, is_on_time) else { break };
            self.states[current].exit.cross(update);
            self.enter(to, update);
            (current, taken, ending, own.is_watching) = (to, Some(passage), Ending::NEVER, 0);
        }
        own.current = current as u32;
        if let Some(child) = self.states[current].child.filter(|_| taken.is_some() || newest.is_none()) {
            self.playbacks.push(stack, child, taken.unwrap_or_default(), update);
        }
    }

    /// `state_time` and `time_left` as they will be after this step.
    fn clock(&self, playback: &Playback, update: &mut Update<'_>) -> [f32; 2] {
        if update.plan.graph.state_clock.is_none() {
            return [0.0; 2];
        }
        let step = update.step().ticks();
        let ending = Ending::of(playback.child as usize, Some(playback).filter(|it| !it.is_new()), update);
        [(playback.age + step).seconds() as f32, ending.seconds_after(step)]
    }
}

impl Trait for Machine {
    fn fills(&self) -> Fills {
        if self.states[self.initial].child.is_some() { Fills::IfEveryChildDoes } else { Fills::Perhaps }
    }

    fn state_bytes(&self) -> usize {
        OWN_BYTES + self.playbacks.state_bytes()
    }

    fn hierarchy(&self) -> Hierarchy {
        self.playbacks.hierarchy()
    }

    fn on_relevant(&self, state: &mut [u8], update: &mut Update<'_>) {
        bytemuck::from_bytes_mut::<Own>(&mut state[..OWN_BYTES]).current = self.initial as u32;
        self.enter(self.initial, update);
    }

    fn update(&self, state: &mut [u8], update: &mut Update<'_>) {
        let (own, stack) = state.split_at_mut(OWN_BYTES);
        let own: &mut Own = bytemuck::from_bytes_mut(own);
        self.go(own, stack, update);
        let on_update = &self.states[own.current as usize].on_update;
        if let Some(newest) = Playbacks::newest(stack).filter(|_| !on_update.is_empty()) {
            let clock = self.clock(&newest, update);
            update.set_state_clock(clock);
            update.assign(on_update);
        }
        Playbacks::play_with(stack, update, |playback, update| self.clock(playback, update));
    }

    fn evaluate(&self, state: &[u8], evaluate: &mut Evaluate<'_>) {
        self.playbacks.evaluate(&state[OWN_BYTES..], evaluate);
    }

    fn timeline(&self, state: &[u8], query: &mut Query<'_>) -> Option<Timeline> {
        Playbacks::timeline(&state[OWN_BYTES..], query, || self.states[self.initial].child)
    }

    fn is_valid(&self, state: &[u8], plan: &crate::Plan) -> bool {
        let own: &Own = bytemuck::from_bytes(&state[..OWN_BYTES]);
        let current = own.current as usize;
        self.states.get(current).is_some_and(|state| state.child.is_some() || current == self.initial)
            && self.playbacks.is_valid(&state[OWN_BYTES..], plan)
    }

    fn state_name(&self, state: &[u8], index: Option<usize>) -> Option<&str> {
        let current = || bytemuck::from_bytes::<Own>(&state[..OWN_BYTES]).current as usize;
        self.states.get(index.unwrap_or_else(current)).map(|state| &*state.name)
    }

    fn describe(&self, state: &[u8], _: &mut Query<'_>) -> String {
        let stack = &state[OWN_BYTES..];
        let Some(newest) = Playbacks::newest(stack) else {
            return format!("waiting in conduit {}", self.states[self.initial].name);
        };
        let playing = Playbacks::describe(stack, |child| self.states[self.owners[child]].name.clone());
        format!("{:.3} s into {playing}", newest.age.seconds())
    }
}

//! Which state a machine goes to, and when.

use super::super::cases::VARIABLE;
use super::super::cases::node::{Leaves, Machine, Node, Rule, Switch};
use super::switch::Passage;
use super::walk::{Flow, State, Walk};
use super::{Event, is_close};
use crate::reference::keys::{seconds, ticks};

const ENTRY: usize = 0;
const UPDATE: usize = 1;
const EXIT: usize = 2;

#[derive(Clone, Copy)]
pub struct Place {
    current: usize,
    /// Whether its clip was not due to end in the last step.
    is_end_far: bool,
}

/// What the rules see of the current state.
struct Now {
    /// `state_time` and `time_left`.
    clock: [f64; 2],
    /// For `at_end`: `None` in a state that has not played.
    until_end: Option<f64>,
}

impl<'a> Walk<'a> {
    /// Seconds until a state's clip ends, and whether it has just wrapped. With no `state`, it is about to begin.
    fn ending(&self, source: &Node, state: Option<&State>, flow: &Flow) -> (f64, bool) {
        let Some(timeline) = self.timeline(source, state) else { return (f64::INFINITY, false) };
        let timeline = timeline.scaled(flow.time_scale);
        (if state.is_none() { timeline.pass } else { timeline.ahead }, timeline.has_wrapped)
    }

    fn cross(&mut self, machine: &Machine, state: usize, when: usize, flow: &Flow) {
        if let Some(value) = machine.assignments[state][when].as_ref().filter(|_| !flow.is_echo) {
            self.spring.target = self.number(value);
            self.cue.inputs.numbers[VARIABLE] = self.number(value) as f32;
        }
        if when != UPDATE && flow.is_heard {
            let name = format!("{}{state}", if when == ENTRY { "enter" } else { "exit" });
            self.events.push(Event { layer: flow.layer, name, place: None, offset: 0.0, slowness: 1.0 });
        }
    }

    fn enter(&mut self, switch: &Switch, machine: &Machine, state: usize, flow: &Flow) -> Now {
        let left = self.ending(&switch.sources[state], None, flow).0;
        self.cross(machine, state, ENTRY, flow);
        Now { clock: [0.0, left], until_end: None }
    }

    pub fn machine(&mut self, switch: &'a Switch, machine: &Machine, state: &mut State, flow: &Flow) {
        let mut place = state.machine.unwrap_or(Place { current: machine.initial, is_end_far: false });
        let newest = state.playbacks.stack.first();
        if newest.is_none() {
            self.cross(machine, place.current, ENTRY, flow);
        }
        let played = newest.and_then(|newest| state.children.get(&newest.serial));
        let (left, has_wrapped) = self.ending(&switch.sources[place.current], played, flow);
        // A loop that a sync group hurries can wrap before its end was due.
        let was_missed = has_wrapped && place.is_end_far;
        place.is_end_far = newest.is_some() && left > seconds(flow.step);
        let is_watched = machine.rules.iter().any(|rule| rule.at_end);
        self.doubt_if(is_watched && is_close(left, seconds(flow.step)), "a clip's end");
        let mut now = Now {
            clock: [newest.map_or(0.0, |newest| seconds(newest.age)), left],
            until_end: newest.map(|_| if was_missed { 0.0 } else { left }),
        };
        let (mut taken, mut labels) =
            (state.machine.is_none().then(|| self.begin(&switch.transition)), Vec::new());
        for count in 0..machine.max_transitions {
            let way = |rule| Some((rule, self.way(switch, machine, rule, place.current, &now, flow.step)?));
            let Some((rule, (to, passage))) = machine.rules.iter().find_map(way) else { break };
            self.cross(machine, place.current, EXIT, flow);
            now = self.enter(switch, machine, to, flow);
            (place, taken) = (Place { current: to, is_end_far: false }, Some(passage));
            let kinds = [
                (rule.at_end, "at_end"),
                (rule.to != to, "conduit"),
                (rule.from == Leaves::Alias, "alias"),
                (rule.from == Leaves::Any, "any state"),
                (count > 0, "several transitions in one update"),
            ];
            labels.extend(kinds.into_iter().filter(|kind| kind.0).map(|kind| kind.1));
        }
        if let Some(passage) = taken {
            self.push(switch, &mut state.playbacks, Some(place.current), passage);
        }
        state.playbacks.labels.extend(labels);
        state.machine = Some(place);
        self.cross(machine, place.current, UPDATE, flow);
    }

    /// Where a rule leads now, if anywhere, and by what transition.
    fn way(
        &mut self,
        switch: &Switch,
        machine: &Machine,
        rule: &Rule,
        current: usize,
        now: &Now,
        step: i64,
    ) -> Option<(usize, Passage)> {
        let holds = |rule: &Rule| rule.when.as_ref().is_none_or(|when| self.holds(when, now.clock));
        let applies = match rule.from {
            Leaves::State(state) => state == current,
            Leaves::Alias => current < 2,
            Leaves::Any => true,
        };
        let conduit = switch.sources.len();
        let last = match Some(rule).filter(|rule| applies && holds(rule))? {
            rule if rule.to != conduit => rule,
            _ => machine.rules.iter().find(|next| next.from == Leaves::State(conduit) && holds(next))?,
        };
        if last.to == current && rule.from != Leaves::State(current) {
            return None;
        }
        let mut passage =
            self.begin(last.transition.as_ref().or(rule.transition.as_ref()).unwrap_or(&switch.transition));
        if rule.at_end {
            // It begins part of the way into the step, so as to finish as the clip does.
            let (left, length) = (now.until_end.filter(|left| left.is_finite())?, seconds(passage.length));
            let limits = [length, length + seconds(step), seconds(step)];
            self.doubt_if(limits.iter().any(|&limit| is_close(left, limit)), "a clip's end");
            if left > limits[0] && left >= limits[1] && left > limits[2] {
                return None;
            }
            passage.elapsed = -ticks((left - length).max(0.0));
        }
        Some((last.to, passage))
    }
}

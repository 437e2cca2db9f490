//! `select`, `linked`, `chooser` and `stack`, and the playbacks that they share with `machine`.

use super::super::cases::node::{Choice, Switch, Transition};
use super::inertia::{Memories, Request};
use super::is_close;
use super::mix::{Branch, Part, Task};
use super::walk::{Children, Flow, State, Walk};
use crate::random::setting::Number;
use crate::reference::keys::ticks;
use std::rc::Rc;

pub fn ease(easing: &str, x: f64) -> f64 {
    match easing {
        _ if x >= 1.0 => 1.0,
        "linear" => x,
        "smooth" => x * x * (3.0 - 2.0 * x),
        "in" => x * x,
        "out" => 1.0 - (1.0 - x) * (1.0 - x),
        "sine" => (1.0 - (std::f64::consts::PI * x).cos()) / 2.0,
        _ => unreachable!("no easing `{easing}`"),
    }
}

/// A transition that has begun.
#[derive(Clone)]
pub struct Passage {
    pub elapsed: i64,
    pub length: i64,
    pub kind: &'static str,
    pub easing: &'static str,
    /// Each bone's weight in the profile, if there is one.
    haste: Vec<f64>,
    bones: usize,
}

impl Passage {
    pub fn progress(&self, channel: usize) -> f64 {
        let length = self.length as f64 * (1.0 - self.haste.get(channel).unwrap_or(&0.0));
        if self.elapsed.max(0) as f64 >= length { 1.0 } else { self.elapsed.max(0) as f64 / length }
    }

    /// The new source's weight.
    fn share(&self, channel: usize) -> f64 {
        match (self.kind, ease(self.easing, self.progress(channel))) {
            ("fade", eased) => eased,
            _ if channel < self.bones => 1.0,
            (_, eased) => ease("smooth", eased),
        }
    }
}

pub struct Playback {
    /// `None` where no row of a chooser holds.
    pub source: Option<usize>,
    /// Its key among the node's children.
    pub serial: usize,
    pub age: i64,
    fade: Option<Passage>,
}

#[derive(Default)]
pub struct Playbacks {
    /// Newest first.
    pub stack: Vec<Playback>,
    pushed: usize,
    last_value: Option<f64>,
    request: Request,
    memories: Rc<Memories>,
    /// What the newest push is an example of.
    pub labels: Vec<&'static str>,
}

impl Playbacks {
    /// How many are not there for their curves alone.
    fn seen(&self) -> usize {
        let hides_older = |it: &Playback| it.fade.as_ref().is_some_and(|fade| fade.kind != "fade");
        self.stack.iter().position(hides_older).map_or(self.stack.len(), |last| last + 1)
    }

    fn weights(&self, channel: usize) -> Vec<f64> {
        self.divided(|fade| fade.share(channel))
    }

    /// Each takes its share of what the newer ones leave.
    fn divided(&self, share: impl Fn(&Passage) -> f64) -> Vec<f64> {
        let mut remaining = 1.0;
        let weight = |playback: &Playback| {
            let share = playback.fade.as_ref().map_or(1.0, &share);
            let weight = share * remaining;
            remaining *= 1.0 - share;
            weight
        };
        self.stack.iter().map(weight).collect()
    }
}

impl<'a> Walk<'a> {
    pub fn begin(&self, transition: &Transition) -> Passage {
        let mut haste = transition.profile.map_or(Vec::new(), |mask| self.masked(1.0, Some(mask)));
        let bones = self.scene.assets.skeleton.bones().len();
        haste.truncate(bones);
        let length = ticks(self.number(&transition.seconds).max(0.0));
        Passage { elapsed: 0, length, kind: transition.kind, easing: transition.easing, haste, bones }
    }

    pub fn push(
        &mut self,
        switch: &Switch,
        playbacks: &mut Playbacks,
        source: Option<usize>,
        passage: Passage,
    ) {
        let has_hole = source.is_none() || playbacks.stack.iter().any(|old| old.source.is_none());
        let (mut fade, mut seen) = (None, playbacks.seen());
        playbacks.labels.clear();
        if playbacks.stack.is_empty() || passage.length == 0 {
            playbacks.stack.clear();
            (playbacks.request.passage, playbacks.request.snaps) = (None, true);
        } else if passage.kind == "fade" || has_hole {
            fade = Some(Passage { kind: "fade", ..passage });
        } else {
            (fade, seen) = (Some(passage.clone()), 0);
            (playbacks.request.passage, playbacks.request.begins) = (Some(passage), true);
        }
        if playbacks.stack.len() == switch.max {
            if seen == switch.max {
                self.evict(playbacks)
            } else {
                self.evict_echo(playbacks, seen)
            }
            *playbacks.stack.last_mut().map_or(&mut fade, |oldest| &mut oldest.fade) = None;
        }
        playbacks.pushed += 1;
        playbacks.stack.insert(0, Playback { source, serial: playbacks.pushed, age: 0, fade });
    }

    /// Drops the playback whose greatest weight on any bone is least, and the oldest of equals.
    fn evict(&mut self, playbacks: &mut Playbacks) {
        let mut greatest = vec![0.0f64; playbacks.stack.len()];
        for bone in 0..self.scene.assets.skeleton.bones().len() {
            greatest
                .iter_mut()
                .zip(playbacks.weights(bone))
                .for_each(|(most, weight)| *most = most.max(weight));
        }
        let least = greatest.iter().copied().fold(f64::MAX, f64::min);
        self.doubt_if(greatest.iter().any(|&other| is_close(other, least)), "the weakest playback");
        playbacks.stack.remove(greatest.iter().rposition(|&weight| weight == least).unwrap());
        playbacks.request.snaps = true;
        playbacks.labels.push("full stack");
    }

    /// Drops the unseen one that has least of the curves.
    fn evict_echo(&mut self, playbacks: &mut Playbacks, seen: usize) {
        let weights = playbacks.weights(self.scene.assets.skeleton.bones().len());
        let least = weights[seen..].iter().copied().fold(f64::MAX, f64::min);
        self.doubt_if(weights[seen..].iter().any(|&other| is_close(other, least)), "the faintest playback");
        playbacks.stack.remove(weights.iter().rposition(|&weight| weight == least).unwrap());
    }

    /// For a machine, its initial state.
    pub fn chosen(&self, switch: &Switch) -> Option<usize> {
        let last = switch.sources.len() - 1;
        match &switch.choice {
            Choice::Bool(condition) => Some(self.holds(condition, [0.0; 2]).into()),
            Choice::Position(by) => Some((self.number(by).round().max(0.0) as usize).min(last)),
            Choice::Stance | Choice::Linked => Some(self.cue.stance.min(last)),
            Choice::Chooser(rows) => rows.iter().position(|row| self.holds(&row.0, [0.0; 2])),
            Choice::Stack(_) => Some(0),
            Choice::Machine(machine) => Some(machine.initial),
        }
    }

    fn choose(&mut self, switch: &'a Switch, state: &mut State, flow: &Flow) -> &'static str {
        let (chosen, playbacks) = (self.chosen(switch), &mut state.playbacks);
        let mut changes = playbacks.stack.first().is_none_or(|newest| newest.source != chosen);
        let mut transition = &switch.transition;
        let label = match &switch.choice {
            Choice::Machine(machine) => {
                self.machine(switch, machine, state, flow);
                return "machine";
            }
            Choice::Stack(push) => {
                changes = playbacks.last_value.replace(self.number(push)) != Some(self.number(push));
                "stack"
            }
            Choice::Chooser(rows) => {
                transition = chosen.and_then(|row| rows[row].1.as_ref()).unwrap_or(transition);
                "chooser"
            }
            Choice::Bool(_) => "select by bool",
            Choice::Position(_) => "select by number",
            Choice::Stance => "select by enum",
            Choice::Linked => "linked",
        };
        if changes {
            self.push(switch, playbacks, chosen, self.begin(transition));
        }
        label
    }

    pub fn switch(&mut self, switch: &'a Switch, state: &mut State, above: &Flow) -> Branch<'a> {
        let mut flow = above.under(self.choose(switch, state, above), 1.0);
        let (playbacks, step, events) = (&mut state.playbacks, flow.step, std::mem::take(&mut self.events));
        let advance = |passage: &mut Option<Passage>| {
            passage.iter_mut().for_each(|passage| passage.elapsed += step);
            passage.take_if(|passage| passage.elapsed >= passage.length);
        };
        advance(&mut playbacks.request.passage);
        for playback in &mut playbacks.stack {
            playback.age += step;
            advance(&mut playback.fade);
        }
        playbacks.stack.truncate(playbacks.stack.iter().position(|it| it.fade.is_none()).unwrap() + 1);

        flow.labels.append(&mut playbacks.labels);
        flow.labels.extend((playbacks.seen() > 2).then_some("interrupted fade"));
        if let Some(fade) = playbacks.stack[0].fade.as_ref().filter(|fade| fade.kind == "fade") {
            flow.labels
                .extend([fade.easing, if fade.haste.is_empty() { "fade" } else { "fade with a profile" }]);
        }
        if let Some(passage) = &playbacks.request.passage {
            flow.labels.extend(
                [passage.kind].into_iter().chain(passage.haste.first().map(|_| "inertia with a profile")),
            );
        }
        let by_channel: Vec<_> =
            (0..self.masked(1.0, None).len()).map(|channel| playbacks.weights(channel)).collect();
        let unhurried =
            playbacks.divided(|fade| if fade.kind == "fade" { fade.share(fade.bones) } else { 1.0 });
        let (mut children, mut parts) = (Children::of(&mut state.children), Vec::new());
        for (index, playback) in playbacks.stack.iter().enumerate() {
            let Some(source) = playback.source else { continue };
            let weights: Vec<f64> = by_channel.iter().map(|weights| weights[index]).collect();
            let mut flow = Flow { weight: flow.weight * unhurried[index], ..flow.clone() };
            if index >= playbacks.seen() {
                (flow.is_echo, flow.is_heard) = (true, false);
            }
            let branch = self.node(&switch.sources[source], children.visit(playback.serial), &flow);
            parts.push(Part { weights, priority: 0, branch });
        }
        let passage = playbacks.request.passage.clone();
        let request = std::mem::replace(&mut playbacks.request, Request { passage, ..Request::default() });
        let remembers = |it: &&Transition| it.kind != "fade" && !matches!(it.seconds, Number::Constant(0.0));
        let task = Task::Inertia(Request { step, ..request }, playbacks.memories.clone());
        let tasks = if switch.transitions().iter().any(remembers) { vec![task] } else { Vec::new() };
        Branch::Playbacks(parts, events).with(tasks, flow.kind)
    }
}

//! Sync groups. A clip's *beat* is the number of marks that it has passed, and the share of the way to the next.

use super::super::cases::Scene;
use super::super::cases::node::Role;
use super::playing::Playing;
use super::walk::{Flow, Walk};
use super::{is_close, mirror};
use std::cell::RefCell;
use std::rc::Rc;

/// The last update in which it had a leader, who that was, and where it stopped.
#[derive(Default)]
pub struct Group(Option<(usize, Singer, i64)>);

pub struct Member {
    pub playing: Rc<RefCell<Playing>>,
    pub group: Rc<RefCell<Group>>,
    pub role: Role,
    pub rate: f64,
    pub is_fresh: bool,
    pub flow: Flow,
}

/// A clip, as it is or in the mirror.
#[derive(Clone, Copy)]
struct Singer {
    clip: usize,
    is_mirrored: bool,
}

impl Member {
    fn singer(&self) -> Singer {
        Singer { clip: self.playing.borrow().clip, is_mirrored: self.flow.is_mirrored }
    }

    fn is_finished(&self, scene: &Scene) -> bool {
        let playing = self.playing.borrow();
        playing.clock.has_ended(&scene.assets.clips[playing.clip], self.rate)
    }
}

/// The shortest run of names that a clip's markers repeat.
fn run_of_names(scene: &Scene, singer: Singer) -> Vec<&'static str> {
    let names: Vec<_> =
        scene.markers[singer.clip].iter().map(|it| mirror::name(it.1, singer.is_mirrored)).collect();
    let repeats = |&length: &usize| names.chunks(length).all(|run| run == &names[..length]);
    names[..(1..names.len()).find(repeats).unwrap_or(names.len())].to_vec()
}

pub fn cycles(scene: &Scene, clip: usize) -> usize {
    let run = run_of_names(scene, Singer { clip, is_mirrored: false }).len();
    if run > 0 && scene.assets.clips[clip].looping { scene.markers[clip].len() / run } else { 1 }
}

struct Ruler {
    marks: Vec<f64>,
    length: f64,
    loops: bool,
}

impl Ruler {
    fn new(scene: &Scene, clip: usize, by_markers: bool) -> Self {
        let (spec, cycles) = (&scene.assets.clips[clip], cycles(scene, clip));
        let length = spec.duration() as f64;
        let marks = match by_markers {
            true => scene.markers[clip].iter().map(|marker| marker.0 as f64).collect(),
            false => (0..cycles).map(|cycle| length * cycle as f64 / cycles as f64).collect(),
        };
        Self { marks, length, loops: spec.looping }
    }

    /// Marks go on past both ends: round a loop, or else at their mean spacing.
    fn mark(&self, number: i64) -> f64 {
        let (marks, count) = (&self.marks, self.marks.len() as i64);
        if self.loops {
            return marks[number.rem_euclid(count) as usize] + number.div_euclid(count) as f64 * self.length;
        }
        let spacing =
            if count > 1 { (marks[marks.len() - 1] - marks[0]) / (count - 1) as f64 } else { self.length };
        let nearest = number.clamp(0, count - 1);
        marks[nearest as usize] + (number - nearest) as f64 * spacing
    }

    fn beat(&self, time: i64) -> f64 {
        let (time, mut number) = (time as f64, 0);
        while !(self.mark(number)..self.mark(number + 1)).contains(&time) {
            number += if time < self.mark(number) { -1 } else { 1 };
        }
        number as f64 + (time - self.mark(number)) / (self.mark(number + 1) - self.mark(number))
    }

    fn time(&self, beat: f64) -> i64 {
        let (from, to) = (self.mark(beat.floor() as i64), self.mark(beat.floor() as i64 + 1));
        let time = (from + (to - from) * (beat - beat.floor())).round();
        (if self.loops { time } else { time.clamp(0.0, self.length) }) as i64
    }
}

/// How one clip keeps up with another.
struct Match {
    own: Ruler,
    guide: Ruler,
    /// From a beat of the guide's to the same beat of its own.
    shift: f64,
    /// How many beats apart places are alike. Two clips that play once, by phase, have no such places.
    cycle: Option<f64>,
}

impl Match {
    fn by_markers(scene: &Scene, own: Singer, guide: Singer) -> Option<Self> {
        let [ours, theirs] = [own, guide].map(|singer| run_of_names(scene, singer));
        let shift = (0..ours.len()).find(|&by| [&ours[by..], &ours[..by]].concat() == theirs)? as f64;
        let [own, guide] = [own, guide].map(|singer| Ruler::new(scene, singer.clip, true));
        Some(Self { own, guide, shift, cycle: Some(ours.len() as f64) })
    }

    fn by_phase(scene: &Scene, own: Singer, guide: Singer) -> Self {
        let [own, guide] = [own, guide].map(|singer| Ruler::new(scene, singer.clip, false));
        Self { cycle: (own.loops || guide.loops).then_some(1.0), own, guide, shift: 0.0 }
    }

    /// The earliest of its own times that matches.
    fn place(&self, guide_time: i64) -> i64 {
        let (beat, start) = (self.guide.beat(guide_time) + self.shift, self.own.beat(0));
        self.own.time(self.cycle.map_or(beat, |cycle| start + (beat - start).rem_euclid(cycle)))
    }

    /// It closes any lag the short way, by at most half the guide's progress. Also whether both ways are as short.
    fn distance(&self, time: i64, (from, to): (i64, i64)) -> (i64, bool) {
        let (own, progress) = (self.own.beat(time), self.guide.beat(to) - self.guide.beat(from));
        let (lag, most) = (self.guide.beat(from) + self.shift - own, progress.abs() / 2.0);
        let lag = self.cycle.map_or(lag, |cycle| (lag + cycle / 2.0).rem_euclid(cycle) - cycle / 2.0);
        let is_tie = most > 0.0 && self.cycle.is_some_and(|cycle| cycle / 2.0 - lag.abs() < 1e-5);
        (self.own.time(own + progress + lag.clamp(-most, most)) - time, is_tie)
    }
}

impl Walk<'_> {
    pub fn synchronise(&mut self) {
        let mut members = std::mem::take(&mut self.members);
        while let Some(group) = members.first().map(|member| member.group.clone()) {
            let own: Vec<Member>;
            (own, members) = members.into_iter().partition(|member| Rc::ptr_eq(&member.group, &group));
            self.move_group(own);
        }
    }

    fn move_group(&mut self, mut members: Vec<Member>) {
        let scene = self.scene;
        let claim = |it: &Member| {
            ((it.role != Role::AlwaysFollow && !it.is_finished(scene), it.role), it.flow.weight)
        };
        members.sort_by(|a, b| claim(b).partial_cmp(&claim(a)).unwrap());
        let is_near_tie = |pair: &[Member]| {
            claim(&pair[0]).0 == claim(&pair[1]).0 && is_close(pair[0].flow.weight, pair[1].flow.weight)
        };
        self.doubt_if(members.windows(2).any(is_near_tie), "the order of a group");
        let were_finished: Vec<bool> = members.iter().map(|member| member.is_finished(scene)).collect();
        self.lead(&members);
        for (rank, member) in members.iter().enumerate().skip(1) {
            // Members with the same markers keep together, even under a leader without them.
            let guides = members[..rank].iter().zip(&were_finished).filter(|(_, is_finished)| !**is_finished);
            let matching = |guide: &Member| {
                Some((
                    Match::by_markers(scene, member.singer(), guide.singer())?,
                    guide.playing.borrow().moved,
                ))
            };
            let found = guides.map(|(guide, _)| guide).find_map(matching).or_else(|| matching(&members[0]));
            let label = if found.is_some() { "follows by markers" } else { "follows by phase" };
            let by_phase = || {
                (
                    Match::by_phase(scene, member.singer(), members[0].singer()),
                    members[0].playing.borrow().moved,
                )
            };
            let (matched, moved) = found.unwrap_or_else(by_phase);
            let mut playing = member.playing.borrow_mut();
            if member.is_fresh {
                playing.join(scene, matched.place(moved.0));
                playing.labels.push("joins a group");
            }
            let (distance, is_tie) = matched.distance(playing.clock.time, moved);
            playing.follow(scene, distance);
            if member.rate != 0.0 && self.cue.step > 0 {
                playing.haste = distance as f64 / (member.rate * self.cue.step as f64);
            }
            playing.labels.push(label);
            self.doubt_if(is_tie, "the way to catch up");
        }
    }

    fn lead(&self, members: &[Member]) {
        let (scene, leader, singer) = (self.scene, &members[0], members[0].singer());
        let last = leader.group.borrow().0.filter(|last| last.0 + 1 == self.updates);
        if let Some((_, last_singer, last_time)) = last.filter(|_| leader.is_fresh) {
            let places = members
                .iter()
                .filter(|it| !it.is_fresh)
                .map(|it| (it.singer(), it.playing.borrow().clock.time));
            let by_markers = |(other, time)| Some(Match::by_markers(scene, singer, other)?.place(time));
            let found = places.chain([(last_singer, last_time)]).find_map(by_markers);
            let time = found.unwrap_or_else(|| Match::by_phase(scene, singer, last_singer).place(last_time));
            // A clip that would join at its end starts as it would have alone.
            let there = Playing::new(scene, singer.clip, Some(time), leader.rate).clock;
            if !there.has_ended(&scene.assets.clips[singer.clip], leader.rate) {
                leader.playing.borrow_mut().join(scene, time);
                leader.playing.borrow_mut().labels.push("wakes and leads");
            }
        }
        // A waking layer does not hold up a group that is already playing.
        let step = if last.is_some() { self.cue.step } else { leader.flow.step };
        // The step in which it ends counts in full, and later ones not at all.
        let step = if leader.is_finished(scene) { 0 } else { step };
        let mut playing = leader.playing.borrow_mut();
        playing.advance(scene, leader.rate, step);
        leader.group.borrow_mut().0 = Some((self.updates, singer, playing.clock.time));
    }
}

//! Seeded random montages, against a model that moves a millisecond at a time.

use super::stage::{faded, staged};
use crate::puppet::Puppet;
use fastrand::Rng;
use poseplan::{EventKind, Step, Ticks, Transform};

const MILLISECOND: i64 = Ticks::SECOND.0 / 1000;

/// Three one-second clips. Times are in milliseconds, on a coarse grid so that many coincide.
struct Case {
    starts: Vec<i64>,
    links: Vec<Option<usize>>,
    events: Vec<i64>,
    states: Vec<(i64, i64)>,
    jumps: Vec<(i64, usize)>,
}

impl Case {
    fn random(rng: &mut Rng) -> Self {
        let mut starts: Vec<i64> = (0..rng.usize(..4)).map(|_| 250 * rng.i64(1..12)).chain([0]).collect();
        starts.sort_unstable();
        starts.dedup();
        let count = starts.len();
        let links =
            (0..count).map(|_| Some(rng.usize(..=count + 1).min(count)).filter(|&it| it < count)).collect();
        let events = (0..4).map(|_| 125 * rng.i64(0..24)).collect();
        let states = (0..3).map(|_| (125 * rng.i64(0..16), 125 * rng.i64(1..=8))).collect();
        let jumps = (0..rng.usize(..2)).map(|_| (250 * rng.i64(0..12) + 100, rng.usize(..count))).collect();
        Self { starts, links, events, states, jumps }
    }

    fn puppet(&self, clips: &str, more: &str) -> Puppet {
        let list = |items: Vec<String>| format!("[{}]", items.join(", "));
        let time = |milliseconds: i64| milliseconds as f64 / 1000.0;
        let next = |at: usize| self.links[at].map_or("false".into(), |next| format!("'s{next}'"));
        let sections =
            self.starts.iter().enumerate().map(|(at, &start)| {
                format!("{{ name = 's{at}', time = {}, next = {} }}", time(start), next(at))
            });
        let events = self
            .events
            .iter()
            .enumerate()
            .map(|(at, &it)| format!("{{ name = 'e{at}', time = {} }}", time(it)));
        let states = self.states.iter().enumerate().map(|(at, it)| {
            format!("{{ name = 'n{at}', time = {}, duration = {} }}", time(it.0), time(it.1))
        });
        let jumps = self
            .jumps
            .iter()
            .map(|(at, to)| format!("{{ name = 'j', time = {}, jump = 's{to}' }}", time(*at)));
        let [sections, events, states, jumps] =
            [sections.collect(), events.collect(), states.collect(), jumps.collect()].map(list);
        let keys = format!(
            "segments = {clips}; sections = {sections}; events = {events}; states = {states}; branches = {jumps}; {more}"
        );
        staged("max_events = 4096", &[faded("m", &keys)])
    }

    /// Forwards at a rate of 1: each event's millisecond and words, and how many milliseconds it moved for.
    fn model(&self, length: i64) -> (Vec<(i64, String)>, i64) {
        let (mut heard, mut section, mut at, mut open) = (Vec::new(), 0, 0, [false; 3]);
        for now in 0..=length {
            let mut arrive = |at: Option<i64>, is_ending: bool| {
                for (index, &(begin, length)) in self.states.iter().enumerate() {
                    let is_in = at.is_some_and(|at| {
                        (begin..begin + length).contains(&at) && (open[index] || !is_ending)
                    });
                    if std::mem::replace(&mut open[index], is_in) != is_in {
                        heard.push((now, format!("{} n{index}", if is_in { "begin" } else { "end" })));
                    }
                }
                let fired =
                    self.events.iter().enumerate().filter(|(_, time)| Some(**time) == at && !is_ending);
                heard.extend(fired.map(|(index, _)| (now, format!("event e{index}"))));
            };
            let is_ending = at == self.starts.get(section + 1).copied().unwrap_or(3000);
            let jump = self.jumps.iter().find(|(time, _)| *time == at).map(|(_, to)| *to);
            arrive(Some(at), is_ending);
            if is_ending || jump.is_some() {
                let next = jump.or(self.links[section]);
                arrive(next.map(|next| self.starts[next]), false);
                let Some(next) = next else { return (heard, now) };
                (section, at) = (next, self.starts[next]);
            }
            at += 1;
        }
        (heard, length)
    }
}

/// Each event's clock and words, and the motion, over steps that end at `ends`.
fn play(puppet: &mut Puppet, rate: f32, ends: &[i64]) -> (Vec<(i64, String)>, Transform) {
    let (mut heard, mut place, mut now) = (Vec::new(), Transform::IDENTITY, 0);
    let (save, began) = (puppet.character.save(), puppet.character.clock());
    puppet.start_with("m", |play| play.rate = rate);
    for &end in ends {
        puppet.character.update(&puppet.controls.snapshot(), Step::from_ticks(Ticks(end - now)).unwrap());
        heard.extend(
            puppet
                .character
                .events()
                .map(|it| ((it.clock - began).0, format!("{} {}", it.kind.name(), it.name))),
        );
        (place, now) = (place * puppet.character.root_motion(), end);
    }
    puppet.character.restore(&save, &mut puppet.controls).unwrap();
    (heard, place)
}

fn cuts(rng: &mut Rng, length: i64) -> Vec<i64> {
    let end = |rng: &mut Rng| {
        if rng.bool() { rng.i64(0..length) } else { (125 * MILLISECOND * rng.i64(0..80)).min(length) }
    };
    let mut ends: Vec<i64> = (0..rng.usize(1..60)).map(|_| end(rng)).chain([length]).collect();
    ends.sort_unstable();
    ends
}

#[test]
fn a_playback_does_what_a_millisecond_model_does() {
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let case = Case::random(&mut rng);
        let (mut expected, moved) = case.model(9000);
        let ends = cuts(&mut rng, 9000 * MILLISECOND);
        let (heard, place) = play(&mut case.puppet("{ clip = 'run', loops = 3 }", ""), 1.0, &ends);
        let is_modelled =
            |words: &str| !words.ends_with(" m") && !words.starts_with(EventKind::Branch.name());
        let mut heard: Vec<_> = heard
            .into_iter()
            .filter(|it| is_modelled(&it.1))
            .map(|(at, words)| (at / MILLISECOND, words))
            .collect();
        heard.sort();
        expected.sort();
        assert_eq!(heard, expected, "seed {seed}");
        assert!(
            (place.translation.x - moved as f32 / 5.0).abs() < 0.01,
            "seed {seed}: {place:?} after {moved} ms"
        );
    }
}

#[test]
fn any_cut_of_an_interval_gives_the_same_events_in_order_and_the_same_motion() {
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let more = format!("blend_out = {}", rng.choice([0.0, 0.25, 0.4]).unwrap());
        let mut puppet =
            Case::random(&mut rng).puppet("['swerve', 'marked', { clip = 'walk', rate = -1 }]", &more);
        let (rate, length) =
            (rng.choice([1.0, -1.0, 0.7, -1.3, 2.0, 1.0 / 3.0]).unwrap(), rng.i64(1..10_000) * MILLISECOND);
        let (expected, whole) = play(&mut puppet, rate, &[length]);
        for _ in 0..4 {
            let (heard, place) = play(&mut puppet, rate, &cuts(&mut rng, length));
            assert_eq!(heard, expected, "seed {seed}");
            assert!(
                place.translation.distance(whole.translation) < 0.01,
                "seed {seed}: {place:?}, not {whole:?}"
            );
        }
    }
}

//! A whole frame, up to the constraints.

use super::budget::{Playback, Subject, weights};
use super::clock::Clock;
use super::keys::{self, ticks};
use super::pose::{self, Bounded};
use super::tracks::{self, Track};
use crate::random::case::{Base, Case, Cue, Source};
use std::cmp::Reverse;

pub struct Reference<'a> {
    case: &'a Case,
    /// For each clip, how far its encoding may be from its source.
    tolerances: Vec<f64>,
    now: i64,
    is_awake: Vec<bool>,
    clocks: Vec<Option<Clock>>,
    tracks: Vec<Vec<Track>>,
    /// For each bone, when it last had no gap and where it was.
    held: Vec<Option<(i64, Bounded)>>,
    fallback_since: Option<i64>,
}

#[derive(Debug, Default)]
pub struct Frame {
    pub locals: Vec<Bounded>,
    /// By layer, then bone.
    pub layer_weights: Vec<Vec<f64>>,
    pub held_weights: Vec<f64>,
    pub fallback_weights: Vec<f64>,
    /// Offset in ticks, layer, clip and position among the clip's events; not yet cut to `max_events`.
    pub events: Vec<(f64, usize, usize, usize)>,
    pub evicted: Vec<usize>,
    pub reports_missing_base: bool,
    weights: Vec<f64>,
    playbacks: Vec<Playback>,
}

impl<'a> Reference<'a> {
    pub fn new(case: &'a Case, tolerances: Vec<f64>) -> Self {
        Self {
            case,
            tolerances,
            now: 0,
            is_awake: case.layers.iter().map(|layer| layer.weight.value(&case.defaults) > 0.0).collect(),
            clocks: vec![None; case.layers.len()],
            tracks: case.layers.iter().map(|_| Vec::new()).collect(),
            held: vec![None; case.skeleton.bones().len()],
            fallback_since: None,
        }
    }

    pub fn update(&mut self, cue: &Cue) -> Frame {
        let case = self.case;
        let mut frame = Frame {
            evicted: cue
                .commands
                .iter()
                .filter_map(|command| tracks::apply(case, &mut self.tracks, command))
                .collect(),
            weights: case.layers.iter().map(|layer| layer.weight.value(&cue.inputs).max(0.0)).collect(),
            layer_weights: vec![vec![0.0; self.held.len()]; case.layers.len()],
            ..Frame::default()
        };
        self.now += cue.step;
        let (playbacks, met): (Vec<_>, Vec<_>) = (0..case.layers.len())
            .flat_map(|layer| self.advance(layer, frame.weights[layer] > 0.0, cue))
            .unzip();
        let (by_bone, gaps): (Vec<Vec<f64>>, Vec<f64>) = (0..self.held.len())
            .map(|bone| weights(case, &frame.weights, &playbacks, Subject::Bone(bone)))
            .unzip();
        frame.playbacks = playbacks;
        self.overrides(&mut frame, &by_bone, &gaps);
        for (index, &Playback { layer, clip, time, .. }) in frame.playbacks.iter().enumerate() {
            let on_bones: Vec<f64> = by_bone.iter().map(|weights| weights[index]).collect();
            frame.layer_weights[layer].iter_mut().zip(&on_bones).for_each(|(sum, weight)| *sum += weight);
            let is_seen = on_bones.iter().any(|&weight| weight > 0.0);
            if is_seen && case.layers[layer].is_additive {
                pose::add(case, &mut frame.locals, clip, time, self.tolerances[clip], &on_bones);
            }
            if is_seen && case.layers[layer].has_events {
                frame.events.extend(met[index].iter().map(|&(offset, event)| (offset, layer, clip, event)));
            }
        }
        frame.events.sort_by(|a, b| a.0.total_cmp(&b.0));
        frame
    }

    /// The layer's playbacks in the order in which they blend, each with the events that it met.
    fn advance(&mut self, layer: usize, is_awake: bool, cue: &Cue) -> Vec<(Playback, Vec<(f64, usize)>)> {
        let case = self.case;
        let wakes = !std::mem::replace(&mut self.is_awake[layer], is_awake);
        let step = if wakes { 0 } else { cue.step };
        tracks::advance_fades(&mut self.tracks[layer], cue.step);
        if !is_awake {
            self.clocks[layer] = None;
            return Vec::new();
        }
        if let Source::Clip { clip, rate, start } = &case.layers[layer].source {
            let (spec, rate) = (&case.clips[*clip], rate.value(&cue.inputs));
            let clock =
                self.clocks[layer].get_or_insert(Clock::new(spec, start.map(|at| ticks(at.into())), rate));
            let met = clock.advance(spec, rate, step);
            return vec![(
                Playback { layer, clip: *clip, time: clock.time, weight: 1.0, priority: 0, mask: None },
                met,
            )];
        }
        let advance = |track: &mut Track| {
            let (play, weight) = (track.play, track.weight());
            let (clip, rate, mask) = (play.clip.get(), play.rate.into(), play.mask.map(|mask| mask.get()));
            if wakes {
                track.clock = track.first_clock;
            }
            let step = if play.paused { 0 } else { step };
            let has_yet_to_rise = step == 0 && weight == 0.0 && play.weight > 0.0;
            let met =
                if has_yet_to_rise { Vec::new() } else { track.clock.advance(&case.clips[clip], rate, step) };
            if let Some(fade) = play.fade_out.filter(|_| track.clock.has_ended(&case.clips[clip], rate)) {
                track.stop(fade);
            }
            (Playback { layer, clip, time: track.clock.time, weight, priority: play.priority, mask }, met)
        };
        let mut playbacks: Vec<_> = self.tracks[layer].iter_mut().map(advance).collect();
        playbacks.sort_by_key(|(playback, _)| Reverse(playback.priority));
        playbacks
    }

    fn overrides(&mut self, frame: &mut Frame, by_bone: &[Vec<f64>], gaps: &[f64]) {
        let case = self.case;
        for (held, gap) in self.held.iter().zip(gaps) {
            let past_hold = held.map_or(i64::MAX, |(since, _)| self.now - since - case.fallback.hold);
            let expired =
                if past_hold <= 0 { 0.0 } else { (past_hold as f64 / case.fallback.fade as f64).min(1.0) };
            frame.fallback_weights.push(gap * expired);
            frame.held_weights.push(gap * (1.0 - expired));
        }
        let falls_back = frame.fallback_weights.iter().any(|&weight| weight > 0.0);
        frame.reports_missing_base = falls_back && self.fallback_since.is_none();
        self.fallback_since = falls_back.then(|| self.fallback_since.unwrap_or(self.now));
        let then = |bone: usize| match case.fallback.then {
            None => Bounded::new(case.skeleton.bones()[bone].rest.into(), 0.0),
            Some(clip) => {
                let mut clock = Clock::new(&case.clips[clip], None, 1.0);
                clock.advance(&case.clips[clip], 1.0, self.now - self.fallback_since.unwrap_or(self.now));
                pose::sample(case, clip, bone, clock.time, self.tolerances[clip])
            }
        };
        let layer_of = |index: usize| &case.layers[frame.playbacks[index].layer];
        let mut order: Vec<usize> =
            (0..frame.playbacks.len()).filter(|&index| !layer_of(index).is_additive).collect();
        order.sort_by_key(|&index| Reverse(layer_of(index).priority));
        for (bone, weights) in by_bone.iter().enumerate() {
            let part = |&index: &usize| {
                let Playback { clip, time, .. } = frame.playbacks[index];
                (weights[index], pose::sample(case, clip, bone, time, self.tolerances[clip]))
            };
            let mut parts: Vec<_> = order.iter().map(part).collect();
            parts.extend(self.held[bone].map(|(_, held)| (frame.held_weights[bone], held)));
            parts.push((frame.fallback_weights[bone], then(bone)));
            frame.locals.push(pose::blend(&parts));
            if gaps[bone] == 0.0 {
                self.held[bone] = Some((self.now, frame.locals[bone]));
            }
        }
    }
}

impl Frame {
    pub fn curve(&self, case: &Case, name: &str) -> f64 {
        let value = |clip: usize, time| keys::curve(&case.clips[clip].source, name, time).unwrap_or(0.0);
        let part = |(&Playback { clip, time, .. }, weight): (&Playback, f64)| {
            let base = match case.clips[clip].additive.map(|additive| additive.base) {
                None | Some(Base::Reference) => 0.0,
                Some(Base::FirstFrame) => value(clip, 0),
                Some(Base::Frame { clip, time }) => value(clip, time),
            };
            weight * (value(clip, time) - base)
        };
        let (weights, _) = weights(case, &self.weights, &self.playbacks, Subject::Curve(name));
        self.playbacks.iter().zip(weights).map(part).sum()
    }
}

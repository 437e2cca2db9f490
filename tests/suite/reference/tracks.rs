//! One layer's run-time tracks, oldest first.

use super::clock::Clock;
use super::keys::ticks;
use crate::random::case::{Case, Command};
use poseplan::Play;

#[derive(Debug)]
pub struct Track {
    /// How many tracks the case played before it.
    pub serial: usize,
    pub play: Play,
    pub clock: Clock,
    pub first_clock: Clock,
    from: f64,
    elapsed: i64,
    fade: i64,
    is_stopping: bool,
}

impl Track {
    pub fn weight(&self) -> f64 {
        let share = if self.elapsed >= self.fade { 1.0 } else { self.elapsed as f64 / self.fade as f64 };
        self.from * (1.0 - share) + f64::from(self.play.weight) * share
    }

    fn fade_to(&mut self, weight: f32, seconds: f32) {
        (self.from, self.elapsed, self.fade) = (self.weight(), 0, ticks(seconds.into()));
        self.play.weight = weight.max(0.0);
    }

    pub fn stop(&mut self, seconds: f32) {
        if !self.is_stopping || ticks(seconds.into()) < self.fade - self.elapsed {
            self.fade_to(0.0, seconds);
        }
        self.is_stopping = true;
    }
}

pub fn advance_fades(tracks: &mut Vec<Track>, step: i64) {
    tracks.iter_mut().for_each(|track| track.elapsed += step);
    tracks.retain(|track| !track.is_stopping || track.elapsed < track.fade);
}

/// Returns the serial of any track that was evicted.
pub fn apply(case: &Case, layers: &mut [Vec<Track>], command: &Command) -> Option<usize> {
    let mut change = |serial: usize, change: &dyn Fn(&mut Track)| {
        layers.iter_mut().flatten().filter(|track| track.serial == serial).for_each(change);
    };
    match *command {
        Command::Stop { serial, fade } => change(serial, &|track| track.stop(fade)),
        Command::Weight { serial, to, fade } => change(serial, &|track| {
            if !track.is_stopping {
                track.fade_to(to, fade);
            }
        }),
        Command::Rate { serial, rate } => change(serial, &|track| track.play.rate = rate),
        Command::Pause { serial, is_paused } => change(serial, &|track| track.play.paused = is_paused),
        Command::StopAll { layer, fade } => layers[layer].iter_mut().for_each(|track| track.stop(fade)),
        Command::Play { serial, layer, play } => {
            let tracks = &mut layers[layer];
            advance_fades(tracks, 0);
            let strength =
                |track: &Track| (track.weight().max(track.play.weight.into()), track.play.priority);
            let weakest = (0..tracks.len())
                .min_by(|&a, &b| strength(&tracks[a]).partial_cmp(&strength(&tracks[b])).unwrap())
                .filter(|_| tracks.len() == case.layers[layer].most_tracks());
            let evicted = weakest.map(|index| tracks.remove(index).serial);
            let (start, fade) = (play.start.map(|start| ticks(start.into())), ticks(play.fade.into()));
            let clock = Clock::new(&case.clips[play.clip.get()], start, play.rate.into());
            let mut track = Track {
                serial,
                play,
                clock,
                first_clock: clock,
                from: 0.0,
                elapsed: 0,
                fade,
                is_stopping: false,
            };
            track.play.weight = play.weight.max(0.0);
            tracks.push(track);
            return evicted;
        }
    }
    None
}

//! Distance matching: what a `distance_match` asks of the clips beneath it, and the times and rates that give it.

use crate::Ticks;
use crate::keys::Channel;
use crate::portable::{max, min};

pub(super) const NO_DRIVE: u16 = u16::MAX;

/// A start's speed is measured over this many seconds to each side, since it varies within a step.
const HALF_WINDOW: f32 = 0.15;
/// In cm/s. A clip that is slower than this is standing.
const LEAST_SPEED: f32 = 1.0;

/// One `distance_match` in one update.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drive {
    pub branch: u16,
    pub curve: usize,
    pub remaining: Option<f32>,
    pub speed: Option<f32>,
    pub rates: Option<[f32; 2]>,
    /// The weighted sum of the speeds that its clips show, and the sum of those weights.
    pub shown: [f32; 2],
}

/// How one clip is to play in this step.
pub(super) struct Driven {
    pub start: Option<Ticks>,
    pub rate: f32,
}

impl Drive {
    const TRAVEL_RATES: [f32; 2] = [0.75, 1.25];

    /// What is left for longer or shorter steps to make up.
    pub fn stride(&self) -> f32 {
        let [speeds, weights] = self.shown;
        self.speed.filter(|_| speeds > 0.0).map_or(1.0, |speed| speed * weights / speeds)
    }

    /// `now` is the clip's time, unless it is only now starting.
    pub fn lead(
        &mut self,
        clip: &crate::Clip,
        now: Option<Ticks>,
        seconds: f32,
        weight: f32,
    ) -> Option<Driven> {
        let (distances, length) = (Distances(clip.curve(self.curve)?), clip.duration().seconds() as f32);
        let whole = distances.at(length) - distances.at(0.0);
        if whole < LEAST_SPEED * length || length == 0.0 {
            return None;
        }
        let now = now.map(|now| now.seconds() as f32);
        if let Some(remaining) =
            self.remaining.filter(|it| !clip.is_looping() && (*it > 0.0 || now.is_none()))
        {
            let target = distances.time_of(-max(remaining, 0.0));
            let Some(now) = now else {
                let start = max(target - seconds, 0.0);
                let rate = if seconds > 0.0 { (target - start) / seconds } else { 1.0 };
                return Some(Driven { start: Some(Ticks::from_f32_seconds(start)), rate });
            };
            let [least, most] = self.rates.unwrap_or([0.0, f32::MAX]);
            let rate = if seconds > 0.0 { (target - now) / seconds } else { 1.0 };
            return Some(Driven { start: None, rate: min(max(rate, least), most) });
        }

        let (speed, now) = (max(self.speed?, 0.0), now.unwrap_or(0.0));
        let (own_speed, rate) = if clip.is_looping() {
            (whole / length, speed * length / whole)
        } else {
            let (from, to) = (max(now - HALF_WINDOW, 0.0), min(now + HALF_WINDOW, length));
            // A step of no time takes the rate of a short one, so that the stride holds.
            let seconds = if seconds > 0.0 { seconds } else { 1.0 / 60.0 };
            let next = distances.time_of(distances.at(now) + speed * seconds);
            ((distances.at(to) - distances.at(from)) / (to - from), (next - now) / seconds)
        };
        let [least, most] = self.rates.unwrap_or(Self::TRAVEL_RATES);
        let rate = min(max(rate, least), most);
        self.shown = [self.shown[0] + weight * max(own_speed * rate, LEAST_SPEED), self.shown[1] + weight];
        Some(Driven { start: None, rate })
    }
}

/// A curve that never falls.
struct Distances<'a>(&'a Channel<f32>);

impl Distances<'_> {
    fn at(&self, seconds: f32) -> f32 {
        self.0.sample(Ticks::from_f32_seconds(seconds))
    }

    /// The first time at which it has come to `distance`, or else its last key's. Keys are taken to be joined by lines.
    fn time_of(&self, distance: f32) -> f32 {
        let (times, seconds) = (self.0.times(), |time: Ticks| time.seconds() as f32);
        let (mut before, mut after) = (0, times.len() - 1);
        if distance <= self.0.key(before) || distance > self.0.key(after) {
            return seconds(times[if distance <= self.0.key(before) { before } else { after }]);
        }
        while after - before > 1 {
            let middle = before.midpoint(after);
            *(if self.0.key(middle) < distance { &mut before } else { &mut after }) = middle;
        }
        let share = (distance - self.0.key(before)) / (self.0.key(after) - self.0.key(before));
        seconds(times[before]) + share * seconds(times[after] - times[before])
    }
}

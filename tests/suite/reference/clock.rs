//! A playhead that walks from one end of its clip to the other, as often as it takes.

use crate::random::case::ClipSpec;

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub time: i64,
    is_new: bool,
}

impl Clock {
    pub fn new(clip: &ClipSpec, start: Option<i64>, rate: f64) -> Self {
        let mut clock =
            Self { time: start.unwrap_or(if rate < 0.0 { clip.duration() } else { 0 }), is_new: true };
        clock.settle(clip);
        clock
    }

    /// At rest, a loop's end is its start.
    fn settle(&mut self, clip: &ClipSpec) {
        if clip.looping && self.time == clip.duration() {
            self.time = 0;
        }
    }

    /// Each event met, as how far into the step it was and its position in `clip.events`.
    pub fn advance(&mut self, clip: &ClipSpec, rate: f64, step: i64) -> Vec<(f64, usize)> {
        let (direction, distance) = (if rate < 0.0 { -1 } else { 1 }, (rate.abs() * step as f64) as i64);
        let (near_end, far_end) = if rate < 0.0 { (clip.duration(), 0) } else { (0, clip.duration()) };
        let mut met = Vec::new();
        let mut arrive = |time: i64, travelled: i64| {
            let offset = if travelled == 0 { 0.0 } else { travelled as f64 / rate.abs() };
            met.extend(clip.events.iter().position(|&event| event == time).map(|event| (offset, event)));
        };
        let is_new = std::mem::take(&mut self.is_new);
        if is_new {
            arrive(self.time, 0);
        }
        if clip.looping && self.time == far_end && far_end != near_end {
            self.time = near_end;
            if is_new {
                arrive(self.time, 0);
            }
        }
        let mut travelled = 0;
        while travelled < distance && clip.duration() > 0 {
            if self.time != far_end {
                let stops = clip.events.iter().chain([&far_end]).map(|stop| (stop - self.time) * direction);
                let stride = stops.filter(|&ahead| ahead > 0).fold(distance - travelled, i64::min);
                (self.time, travelled) = (self.time + stride * direction, travelled + stride);
                arrive(self.time, travelled);
            }
            if self.time == far_end {
                if !clip.looping {
                    break;
                }
                self.time = near_end;
                arrive(self.time, travelled);
            }
        }
        self.settle(clip);
        met
    }

    pub fn has_ended(&self, clip: &ClipSpec, rate: f64) -> bool {
        !clip.looping && self.time == if rate < 0.0 { 0 } else { clip.duration() }
    }
}

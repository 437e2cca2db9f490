//! A weight on its way to another.

use crate::Ticks;
use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Fade {
    from: f32,
    pub to: f32,
    elapsed: Ticks,
    pub duration: Ticks,
}

impl Fade {
    pub fn new(from: f32, to: f32, duration: Ticks) -> Self {
        Self { from, to, elapsed: Ticks::ZERO, duration }
    }

    /// Leaves from wherever it is now, so an interruption does not snap.
    pub fn retarget(&mut self, to: f32, duration: Ticks) {
        *self = Self::new(self.weight(), to, duration);
    }

    pub fn advance(&mut self, time: Ticks) {
        self.elapsed = (self.elapsed + time).min(self.duration);
    }

    pub fn is_valid(&self) -> bool {
        let is_weight = |weight| (0.0..=crate::limits::MAGNITUDE).contains(&weight);
        is_weight(self.from) && is_weight(self.to) && (Ticks::ZERO..=self.duration).contains(&self.elapsed)
    }

    pub fn remaining(&self) -> Ticks {
        self.duration - self.elapsed
    }

    pub fn weight(&self) -> f32 {
        if self.elapsed >= self.duration {
            return self.to;
        }
        self.from + (self.to - self.from) * (self.elapsed.0 as f64 / self.duration.0 as f64) as f32
    }
}

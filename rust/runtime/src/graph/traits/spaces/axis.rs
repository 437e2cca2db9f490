//! One input of a blend space: its range, and how it is smoothed.

use crate::graph::{Builder, Number, Setting};
use crate::limits;
use bytemuck::{Pod, Zeroable};

/// A smoothed input has arrived once it is within this share of the axis, so that the samples behind it can sleep.
const ARRIVED: f64 = 1e-5;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ends {
    /// Those of the samples. An input may lie beyond.
    Open,
    Clamped,
    Wrapped,
}

#[derive(Debug)]
pub(super) struct Axis {
    pub value: Number,
    /// In seconds.
    pub smoothing: Option<Number>,
    ends: Ends,
    least: f64,
    most: f64,
}

/// Where an input is, and its speed.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Motion {
    pub value: f32,
    speed: f32,
}

/// A fixed number, with all the digits that were written.
pub(super) fn coordinate(setting: Setting<'_>) -> Option<f64> {
    setting.fixed().and(setting.as_number())
}

impl Axis {
    /// The second axis of a space that has only one.
    pub const FLAT: Self =
        Self { value: Number::Constant(0.0), smoothing: None, ends: Ends::Open, least: 0.0, most: 1.0 };

    pub fn read(setting: Setting<'_>, builder: &mut Builder<'_>) -> Option<Self> {
        if !setting.is_table() {
            return Some(Self { value: builder.number(setting)?, ..Self::FLAT });
        }
        let table = setting.table(&["value", "smoothing", "wrap", "range"])?;
        let value = table.require("value").and_then(|value| builder.number(value));
        let smoothing = table.read("smoothing", |seconds| match seconds.as_number() {
            Some(_) => seconds.fixed_in(0.0..=limits::MAGNITUDE).map(Number::Constant),
            None => builder.number(seconds),
        });
        let (ends, given) = match (table.get("wrap"), table.get("range")) {
            (None, None) => return Some(Self { value: value?, smoothing, ..Self::FLAT }),
            (Some(wrap), None) => (Ends::Wrapped, wrap),
            (None, Some(range)) => (Ends::Clamped, range),
            (Some(_), Some(range)) => {
                return range.refuse("InvalidValue", "give `wrap` or `range`, not both");
            }
        };
        let [least, most] = given.array(coordinate)?;
        if least as f32 >= most as f32 {
            return given.refuse("InvalidValue", format!("`{}` must go from less to more", given.key));
        }
        Some(Self { value: value?, smoothing, ends, least, most })
    }

    pub fn wraps(&self) -> bool {
        self.ends == Ends::Wrapped
    }

    /// Why a sample cannot be there, if so.
    pub fn excludes(&self, at: f64) -> Option<String> {
        let (least, most) = (self.least, self.most);
        (self.ends != Ends::Open && !(least..=most).contains(&at))
            .then(|| format!("{at} is outside its axis, which goes from {least} to {most}"))
    }

    /// Takes its ends from the samples, unless it has its own.
    pub fn span(&mut self, samples: impl Iterator<Item = f64> + Clone) {
        if self.ends == Ends::Open {
            self.least = samples.clone().fold(f64::MAX, crate::portable::min);
            let most = samples.fold(f64::MIN, crate::portable::max);
            self.most = if most as f32 > self.least as f32 { most } else { self.least + 1.0 };
        }
    }

    fn length(&self) -> f64 {
        self.most - self.least
    }

    fn admit(&self, value: f64) -> f64 {
        match self.ends {
            Ends::Open => value.clamp((-limits::MAGNITUDE).into(), limits::MAGNITUDE.into()),
            Ends::Clamped => value.clamp(self.least, self.most),
            Ends::Wrapped => value - self.length() * libm::floor((value - self.least) / self.length()),
        }
    }

    /// 0 at one end and 1 at the other.
    pub fn normalised(&self, value: f64) -> f64 {
        let share = (self.admit(value) - self.least) / self.length();
        if self.wraps() { share.clamp(0.0, 1.0) } else { share }
    }

    pub fn at_rest(&self, target: f32) -> Motion {
        Motion { value: self.admit(target.into()) as f32, speed: 0.0 }
    }

    /// A critically damped spring that trails a steady input by `lag` seconds. It is solved exactly, so the length
    /// of the steps does not matter. On a wrapping axis it goes the short way round.
    pub fn smoothed(&self, motion: Motion, target: f32, lag: f32, seconds: f64) -> Motion {
        if lag <= 0.0 {
            return self.at_rest(target);
        }
        if seconds == 0.0 {
            return motion;
        }
        let (goal, stiffness) = (self.admit(target.into()), 2.0 / f64::from(lag));
        let (mut gap, speed) = (f64::from(motion.value) - goal, f64::from(motion.speed));
        if self.wraps() {
            gap -= self.length() * libm::round(gap / self.length());
        }
        let (drift, decay) = ((speed + stiffness * gap) * seconds, libm::exp(-stiffness * seconds));
        let (gap, speed) = ((gap + drift) * decay, (speed - stiffness * drift) * decay);
        if gap.abs().max(speed.abs() / stiffness) < ARRIVED * self.length() {
            return self.at_rest(target);
        }
        Motion { value: self.admit(goal + gap) as f32, speed: speed as f32 }
    }
}

//! A root's travel, kept without loss beside a pose in which the root is held still.
//!
//! A track starts at its lock: the compiler moves the whole path there, which leaves every window's motion as it was.

use super::key_index::KeyIndex;
use crate::keys::{BoneChannels, Channel, Interpolation, KeyValue};
use crate::motion::Motion;
use crate::time::{Span, Timeline};
use crate::{Ticks, Transform};
use glam::{DQuat, DVec3, Quat, Vec3};

#[derive(Debug)]
pub(crate) struct RootTrack {
    /// `None` where it never leaves the lock, here and below.
    translation: Option<Indexed<Vec3>>,
    rotation: Option<Turning>,
    lock: Motion,
}

impl RootTrack {
    pub fn new(keys: BoneChannels, rest: Transform) -> Self {
        let mut track = Self {
            lock: Motion::of(&keys.sample(Ticks::ZERO, &rest)),
            translation: keys.translation.filter(|keys| keys.times().len() > 1).map(Indexed::new),
            rotation: keys.rotation.filter(|keys| keys.times().len() > 1).map(Turning::new),
        };
        // In this sampler's own rounding, so that time 0 is no displacement.
        track.lock.translation = track.position(Ticks::ZERO);
        if let Some(rotation) = &track.rotation {
            track.lock.rotation = rotation.at(Ticks::ZERO);
        }
        track
    }

    /// The motion over `spans`, in the character's frame at their start.
    pub fn motion(&self, spans: impl Iterator<Item = Span>) -> Motion {
        let motions = spans.map(|span| self.between(span.from, span.to).repeated(span.repeats));
        motions.reduce(|total, next| total * next).unwrap_or(Motion::STILL)
    }

    /// In the character's frame at `from`.
    pub fn between(&self, from: Ticks, to: Ticks) -> Motion {
        if from == to {
            return Motion::STILL;
        }
        let travel = self.position(to) - self.position(from);
        let Some(turning) = &self.rotation else { return Motion { translation: travel, ..Motion::STILL } };
        // `lock × root(from)⁻¹ × root(to) × lock⁻¹`, multiplied out.
        let into_frame = self.lock.rotation * turning.at(from).conjugate();
        let rotation = into_frame * (turning.at(to) * self.lock.rotation.conjugate());
        let pivot = self.lock.translation;
        Motion { translation: into_frame * travel + (pivot - rotation * pivot), rotation }
    }

    /// As [`Self::between`], for times that may lie in any pass of a loop.
    pub(super) fn across(&self, Timeline { length, looping }: Timeline, from: Ticks, to: Ticks) -> Motion {
        if !looping || length == Ticks::ZERO {
            return self.between(from.clamp(Ticks::ZERO, length), to.clamp(Ticks::ZERO, length));
        }
        let wraps = to.0.div_euclid(length.0).saturating_sub(from.0.div_euclid(length.0));
        let [from, to] = [from, to].map(|time| Ticks(time.0.rem_euclid(length.0)));
        if wraps == 0 {
            return self.between(from, to);
        }
        let (entry, exit) = if wraps > 0 { (Ticks::ZERO, length) } else { (length, Ticks::ZERO) };
        let whole_loops = self.between(entry, exit).repeated(wraps.saturating_abs() - 1);
        self.between(from, exit) * whole_loops * self.between(entry, to)
    }

    #[inline]
    fn position(&self, time: Ticks) -> DVec3 {
        match self.translation.as_ref().map(|path| (path.keys.values(), path.find(time))) {
            None => self.lock.translation,
            Some((_, Found::Value(value))) => value.as_dvec3(),
            Some((keys, Found::Between { last, share })) => {
                let (early, late) = (keys[last].as_dvec3(), keys[last + 1].as_dvec3());
                early + (late - early) * share
            }
        }
    }

    pub fn bytes(&self) -> usize {
        let rotation = self.rotation.as_ref().map_or(0, |it| it.path.bytes() + size_of_val(&*it.arcs));
        size_of::<Self>() + self.translation.as_ref().map_or(0, Indexed::bytes) + rotation
    }
}

#[derive(Debug)]
struct Indexed<T> {
    keys: Channel<T>,
    index: KeyIndex,
}

enum Found<T> {
    Value(T),
    /// On a straight stretch, `share` of the way from key `last` to the next.
    Between {
        last: usize,
        share: f64,
    },
}

impl<T: KeyValue> Indexed<T> {
    fn new(keys: Channel<T>) -> Self {
        Self { index: KeyIndex::new(keys.times()), keys }
    }

    #[inline]
    fn find(&self, time: Ticks) -> Found<T> {
        let times = self.keys.times();
        let next = self.index.keys_until(times, time);
        if self.keys.interpolation() != Interpolation::Linear || next == 0 || next == times.len() {
            return Found::Value(self.keys.sample_before(next, time));
        }
        let (early, late) = (times[next - 1].0, times[next].0);
        Found::Between { last: next - 1, share: (time.0 - early) as f64 / (late - early) as f64 }
    }

    fn bytes(&self) -> usize {
        self.keys.bytes() + self.index.bytes()
    }
}

/// Rotations, with the arc between each pair of linear keys worked out beforehand.
#[derive(Debug)]
struct Turning {
    path: Indexed<Quat>,
    /// In radians on the quaternions' sphere. Negative where the shorter arc leads to the next key's opposite.
    arcs: Box<[f32]>,
}

impl Turning {
    fn new(keys: Channel<Quat>) -> Self {
        let arc = |pair: &[Quat]| {
            let (early, late) = (pair[0].as_dquat(), pair[1].as_dquat());
            let (apart, together) = ((early - late).length(), (early + late).length());
            let arc = 2.0 * libm::atan2(apart.min(together), apart.max(together)) as f32;
            if apart > together { -arc } else { arc }
        };
        let linear = if keys.interpolation() == Interpolation::Linear { keys.values() } else { &[] };
        Self { arcs: linear.windows(2).map(arc).collect(), path: Indexed::new(keys) }
    }

    #[inline]
    fn at(&self, time: Ticks) -> DQuat {
        let rotation = match self.path.find(time) {
            Found::Value(value) => value.as_dquat(),
            // Slerp, up to a factor that normalising removes.
            Found::Between { last, share } => {
                let (keys, arc) = (self.path.keys.values(), f64::from(self.arcs[last]));
                let weight = |share: f64| share * sine_over_angle(share * arc);
                keys[last].as_dquat() * weight(1.0 - share)
                    + keys[last + 1].as_dquat() * weight(share).copysign(arc)
            }
        };
        rotation.normalize()
    }
}

/// Taylor's series, which is within 4e-8 up to the longest arc, π/2.
#[inline]
fn sine_over_angle(angle: f64) -> f64 {
    let square = angle * angle;
    let fourth = square * square;
    (1.0 - square * (1.0 / 6.0))
        + fourth * (1.0 / 120.0 - square * (1.0 / 5040.0))
        + fourth * fourth * (1.0 / 362_880.0 - square * (1.0 / 39_916_800.0))
}

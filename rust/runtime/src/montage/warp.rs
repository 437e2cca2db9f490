//! Motion warping: inside a window, root motion is bent so as to arrive at a target.
//!
//! Each step takes its share of what is still wrong, so the target may move and the step may be of any length.

use super::reel::Reel;
use crate::keys::KeyValue;
use crate::motion::Motion;
use crate::{Clip, Ticks, Transform, WarpId};
use bytemuck::{Pod, Zeroable};
use glam::{DQuat, DVec3, Quat, Vec3};

/// How finely a window's path is measured.
const STRETCHES: usize = 32;
/// Centimetres that every window counts as travelling evenly, so that one with no travel goes by time.
const LEAST_PATH: f64 = 0.1;

/// Where the character is to arrive, in its own frame. Each update takes off the motion that it hands out.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Target {
    translation: [f32; 3],
    rotation: [f32; 4],
    is_set: u32,
}

impl Target {
    pub fn new(place: Option<&Transform>) -> Self {
        place.map_or(Self::zeroed(), |place| Self {
            translation: place.translation.to_array(),
            rotation: place.rotation.to_array(),
            is_set: 1,
        })
    }

    pub fn get(&self) -> Option<Motion> {
        let place = Transform::rigid(self.translation.into(), Quat::from_array(self.rotation));
        (self.is_set != 0).then(|| Motion::of(&place))
    }

    /// One that has been left impossibly far behind is forgotten.
    pub fn leave_behind(&mut self, motion: Motion) {
        if let Some(place) = self.get().filter(|_| motion != Motion::STILL) {
            let place = (motion.inverse() * place).to_transform();
            *self = Self::new(Some(&place).filter(|place| place.translation.is_sane()));
        }
    }

    pub fn is_valid(&self) -> bool {
        let is_unit = || Quat::from_array(self.rotation).is_normalized();
        self.is_set == 0 || (Vec3::from(self.translation).is_sane() && is_unit())
    }
}

#[derive(Clone, Debug)]
pub(super) struct Window {
    pub target: WarpId,
    pub start: Ticks,
    pub end: Ticks,
    /// 1 for each axis along which it may move the character.
    pub axes: DVec3,
    pub turns: bool,
    /// The length of the source's path up to the end of each stretch, from 0.
    pub path: Vec<f64>,
}

impl Window {
    pub fn measure(&mut self, reel: &Reel, clips: &[Clip]) {
        let time = |at: usize| self.start + Ticks((self.end - self.start).0 * at as i64 / STRETCHES as i64);
        let lengths =
            (0..STRETCHES).map(|at| reel.motion(time(at), time(at + 1), clips).translation.length());
        let sums = lengths.scan(0.0, |sum, length| {
            *sum += length + LEAST_PATH / STRETCHES as f64;
            Some(*sum)
        });
        self.path = [0.0].into_iter().chain(sums).collect();
    }

    fn path_at(&self, time: Ticks) -> f64 {
        let place = (time - self.start).0 as f64 / (self.end - self.start).0 as f64 * STRETCHES as f64;
        let at = (place as usize).min(STRETCHES - 1);
        self.path[at] + (self.path[at + 1] - self.path[at]) * (place - at as f64)
    }

    /// The motion from `from` to a later `to`, both inside it. `source` gives the montage's own between two times.
    ///
    /// The shift goes with the source's travel, so that planted feet slide least, and the turn goes with time.
    pub fn bend(
        &self,
        (from, to): (Ticks, Ticks),
        source: impl Fn(Ticks, Ticks) -> Motion,
        target: Motion,
        turned: &mut f32,
    ) -> Motion {
        let (mut motion, rest) = (source(from, to), source(from, self.end));
        if self.axes != DVec3::ZERO {
            // The path is kept in the frame that the window began in, so it is the same for steps of any length.
            let back = yaw(-f64::from(*turned));
            let (start, whole) = (self.path_at(from), self.path[STRETCHES]);
            let share =
                if to == self.end { 1.0 } else { (self.path_at(to) - start) / (whole - start).max(1e-300) };
            let wrong = (target.translation - back * rest.translation) * self.axes;
            motion.translation = back * motion.translation + wrong * share;
        }
        if self.turns {
            let wrong = target.rotation * rest.rotation.conjugate();
            let angle = 2.0 * libm::atan2(wrong.z * 1f64.copysign(wrong.w), wrong.w.abs());
            let angle = angle * (to - from).0 as f64 / (self.end - from).0 as f64;
            motion.rotation = yaw(angle) * motion.rotation;
            *turned = if to == self.end { 0.0 } else { (f64::from(*turned) + angle) as f32 };
        }
        motion
    }
}

fn yaw(radians: f64) -> DQuat {
    let (sine, cosine) = libm::sincos(radians / 2.0);
    DQuat::from_xyzw(0.0, 0.0, sine, cosine)
}

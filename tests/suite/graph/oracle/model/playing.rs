//! One clip's clock, and what its last move met.

use super::super::cases::Scene;
use super::mirror;
use super::mix::{Sound, Voice};
use super::poses::{rigid, rigid_inverse};
use crate::random::case::Base;
use crate::reference::clock::Clock;
use crate::reference::keys;
use crate::reference::math::Placement;

/// Rates are multiples of one over this.
const RATE_GRAIN: i128 = 3_600_000;

pub struct Playing {
    pub clip: usize,
    pub clock: Clock,
    /// The part of a tick that is owed, out of [`RATE_GRAIN`].
    owed: i128,
    /// Where the last move began, and where it would have ended without wraps or ends.
    pub moved: (i64, i64),
    /// Offsets into the step, and positions among the clip's events.
    pub events: Vec<(f64, usize)>,
    pub slowness: f64,
    /// How many times its own rate a leader last made it go at.
    pub haste: f64,
    pub labels: Vec<&'static str>,
}

impl Playing {
    pub fn new(scene: &Scene, clip: usize, start: Option<i64>, rate: f64) -> Self {
        let spec = &scene.assets.clips[clip];
        let place = |time: i64| match spec.duration() {
            length if spec.looping && length > 0 => time.rem_euclid(length),
            length => time.clamp(0, length),
        };
        let clock = Clock::new(spec, start.map(place), rate);
        let moved = (clock.time, clock.time);
        Self {
            clip,
            clock,
            owed: 0,
            moved,
            events: Vec::new(),
            slowness: 1.0,
            haste: 1.0,
            labels: Vec::new(),
        }
    }

    /// Takes up a place without firing what is there.
    pub fn join(&mut self, scene: &Scene, time: i64) {
        *self = Self::new(scene, self.clip, Some(time), 1.0);
        self.follow(scene, 0);
    }

    pub fn advance(&mut self, scene: &Scene, rate: f64, step: i64) {
        let grains = (rate * RATE_GRAIN as f64).round() as i128;
        let total = grains * i128::from(step) + self.owed;
        self.go(scene, (total / RATE_GRAIN) as i64, grains < 0);
        self.owed = total % RATE_GRAIN;
        let per_tick = RATE_GRAIN as f64 / grains.abs().max(1) as f64;
        self.events.iter_mut().for_each(|event| event.0 *= per_tick);
        (self.slowness, self.haste) = (per_tick.max(1.0), 1.0);
    }

    pub fn follow(&mut self, scene: &Scene, distance: i64) {
        self.go(scene, distance, distance < 0);
        (self.owed, self.events) = (0, Vec::new());
    }

    fn go(&mut self, scene: &Scene, distance: i64, is_reverse: bool) {
        self.moved = (self.clock.time, self.clock.time + distance);
        let direction = if is_reverse { -1.0 } else { 1.0 };
        self.events = self.clock.advance(&scene.assets.clips[self.clip], direction, distance.abs());
    }

    pub fn curve(&self, scene: &Scene, name: &str) -> Option<f64> {
        let value = |clip: usize, time| keys::curve(&scene.assets.clips[clip].source, name, time);
        let base = match scene.assets.clips[self.clip].additive.map(|additive| additive.base) {
            None | Some(Base::Reference) => None,
            Some(Base::FirstFrame) => value(self.clip, 0),
            Some(Base::Frame { clip, time }) => value(clip, time),
        };
        Some(value(self.clip, self.clock.time)? - base.unwrap_or(0.0))
    }

    fn root_motion(&self, scene: &Scene) -> Placement {
        let spec = &scene.assets.clips[self.clip];
        let root = |time| rigid(keys::local(&scene.assets.skeleton, &spec.source, 0, time));
        let displacement = |time| root(time).child(&rigid_inverse(root(0)));
        let (mut motion, mut from, mut left) =
            (Placement::IDENTITY, self.moved.0, self.moved.1 - self.moved.0);
        loop {
            if spec.looping && from == if left < 0 { 0 } else { spec.duration() } {
                from = spec.duration() - from;
            }
            let to = (from + left).clamp(0, spec.duration());
            if to == from {
                return motion;
            }
            motion = motion.child(&rigid_inverse(displacement(from)).child(&displacement(to)));
            (from, left) = (to, left - (to - from));
        }
    }
}

/// By effective weight on the root. The rest of the weight stands still, and each turn takes the shorter arc.
pub fn mix_root_motion(scene: &Scene, voices: &[Voice<'_>]) -> Placement {
    let mut sum = Placement { rotation: Placement::IDENTITY.rotation * 0.0, ..Placement::IDENTITY };
    let mut still = 1.0;
    for voice in voices.iter().filter(|voice| !voice.is_aside && voice.weights[0] > 0.0) {
        let Sound::Leaf(leaf) = voice.sound else { continue };
        let Some(playing) = leaf.playing().filter(|it| scene.has_root_motion[it.clip]) else { continue };
        let (motion, weight) = (playing.root_motion(scene), voice.weights[0]);
        let motion = if voice.is_mirrored { mirror::reflected(motion) } else { motion };
        sum.translation += motion.translation * weight;
        sum.rotation += motion.rotation * weight.copysign(motion.rotation.w);
        still -= weight;
    }
    Placement { rotation: (sum.rotation + Placement::IDENTITY.rotation * still).normalize(), ..sum }
}

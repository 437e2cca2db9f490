//! Inertialization and dead blending, for a node that is evaluated after every update.

use super::RUNS;
use super::poses::{Pose, UNDEFINED, signed_like};
use super::switch::{Passage, ease};
use crate::reference::keys::seconds;
use crate::reference::math::Placement;
use poseplan::glam::{DQuat, DVec3};
use std::cell::RefCell;

pub type Memories = RefCell<[Memory; RUNS]>;

const STILL: Placement = Placement {
    translation: DVec3::ZERO,
    rotation: DQuat::from_xyzw(0.0, 0.0, 0.0, 0.0),
    scale: DVec3::ZERO,
};
const NO_OFFSET: Placement = Placement { rotation: DQuat::IDENTITY, ..STILL };
/// No velocity is measured over less time.
const INSTANT: f64 = 1e-5;

/// What one update asks for.
#[derive(Default)]
pub struct Request {
    /// The transition, until it is over.
    pub passage: Option<Passage>,
    pub begins: bool,
    /// Whether the source has jumped, which is not motion to carry on.
    pub snaps: bool,
    pub step: i64,
}

/// Somewhere, and its change in a second. A rotation is a point in four dimensions.
#[derive(Clone, Copy)]
struct Motion(Placement, Placement);

impl Motion {
    fn after(&self, seconds: f64) -> Placement {
        plus(self.0, self.1, seconds)
    }
}

#[derive(Default)]
pub struct Memory {
    shown: Vec<Motion>,
    /// The time over which that velocity was measured.
    span: f64,
    /// The old motion as the transition began.
    origin: Vec<Motion>,
    /// The new source at the first two times that it was seen.
    sights: Vec<(f64, Pose)>,
}

fn plus(a: Placement, b: Placement, factor: f64) -> Placement {
    Placement {
        translation: a.translation + b.translation * factor,
        rotation: a.rotation + b.rotation * factor,
        scale: a.scale + b.scale * factor,
    }
}

fn rate(from: Placement, to: Placement, seconds: f64) -> Placement {
    plus(STILL, plus(to, from, -1.0), 1.0 / seconds)
}

fn like(placement: Placement, other: Placement) -> Placement {
    Placement { rotation: signed_like(placement.rotation, other.rotation), ..placement }
}

impl Memory {
    pub fn show(&mut self, request: &Request, mut pose: Pose) -> Pose {
        let step = seconds(request.step);
        if let Some(passage) = &request.passage {
            let time = seconds(passage.elapsed);
            if request.begins {
                let unseen = (step - time).min(self.span);
                self.origin = self.shown.iter().map(|shown| Motion(shown.after(unseen), shown.1)).collect();
                self.sights.clear();
            }
            if self.sights.len() == 1 && time - self.sights[0].0 < INSTANT {
                self.sights.clear();
            }
            if self.sights.len() < 2 {
                self.sights.push((time, pose.clone()));
            }
            pose = pose.iter().enumerate().map(|(bone, &new)| self.blended(passage, bone, new)).collect();
        }
        let motion = |(bone, &now): (usize, &Placement)| match self.shown.get(bone).filter(|_| !request.snaps)
        {
            None => Motion(now, STILL),
            Some(&Motion(then, velocity)) => {
                let now = like(now, then);
                Motion(now, if step < INSTANT { velocity } else { rate(then, now, step) })
            }
        };
        if !self.shown.is_empty() && step >= INSTANT {
            self.span = step;
        }
        self.shown = pose.iter().enumerate().map(motion).collect();
        pose
    }

    /// With `t` the time, `u` the progress and `k = 1 − smooth(easing(u))`.
    fn blended(&self, passage: &Passage, bone: usize, new: Placement) -> Placement {
        let (t, u, old) = (seconds(passage.elapsed), passage.progress(bone), self.origin[bone]);
        let k = 1.0 - ease("smooth", ease(passage.easing, u));
        if u >= 1.0 {
            return new;
        }
        if passage.kind == "dead" {
            let new = like(new, old.0);
            let mixed = plus(new, plus(old.after(t * (1.0 - u / 2.0)), new, -1.0), k);
            return Placement { rotation: mixed.rotation.normalize(), ..mixed };
        }
        let offset = |time: f64, new: Placement| {
            let old = old.after(time);
            Placement {
                rotation: old.rotation.normalize() * new.rotation.conjugate(),
                ..plus(old, new, -1.0)
            }
        };
        // Seen only once, the new source is taken to be still.
        let [(early, first), (late, second)] = match &self.sights[..] {
            [first, second] => [first, second].map(|(time, pose)| (*time, pose[bone])),
            _ => [(0.0, new), (t, new)],
        };
        let first = like(offset(early, first), NO_OFFSET);
        let velocity = rate(first, like(offset(late, second), first), (late - early).max(INSTANT));
        let start = plus(plus(first, velocity, -early), NO_OFFSET, -1.0);
        let left = plus(plus(NO_OFFSET, start, k), velocity, t * (1.0 - u).powi(2));
        Placement { rotation: (left.rotation * new.rotation).normalize(), ..plus(new, left, 1.0) }
    }

    /// The runtime need not evaluate a node that has no weight, so what it remembers then is not defined.
    pub fn blur(&mut self) {
        self.shown
            .iter_mut()
            .chain(&mut self.origin)
            .for_each(|motion| *motion = Motion(UNDEFINED, UNDEFINED));
    }
}

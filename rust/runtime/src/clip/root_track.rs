//! A root's travel, kept without loss beside a pose in which the root is held still.

use crate::keys::BoneChannels;
use crate::time::Span;
use crate::{Ticks, Transform};

#[derive(Debug)]
pub(crate) struct RootTrack {
    keys: BoneChannels,
    rest: Transform,
    inverse_lock: Transform,
}

impl RootTrack {
    pub fn new(keys: BoneChannels, rest: Transform) -> Self {
        Self { inverse_lock: rigid_inverse(keys.sample(Ticks::ZERO, &rest)), keys, rest }
    }

    /// The motion over `spans`, in the character's frame at their start.
    pub fn motion(&self, spans: impl Iterator<Item = Span>) -> Transform {
        spans.fold(Transform::IDENTITY, |total, span| {
            total
                * power(
                    rigid_inverse(self.displacement(span.from)) * self.displacement(span.to),
                    span.repeats,
                )
        })
    }

    fn displacement(&self, time: Ticks) -> Transform {
        let root = self.keys.sample(time, &self.rest);
        Transform::rigid(root.translation, root.rotation) * self.inverse_lock
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.keys.bytes()
    }
}

fn rigid_inverse(transform: Transform) -> Transform {
    let rotation = transform.rotation.conjugate();
    Transform::rigid(rotation * -transform.translation, rotation)
}

fn power(mut motion: Transform, mut repeats: i64) -> Transform {
    let mut total = Transform::IDENTITY;
    while repeats > 0 {
        motion.rotation = motion.rotation.normalize();
        if repeats % 2 == 1 {
            total = total * motion;
        }
        motion = motion * motion;
        repeats /= 2;
    }
    total
}

//! Where a root is held.

use super::rigid::Rigid;
use poseplan::keys::{BoneChannels, Channel, Interpolation, KeyError, KeyValue};
use poseplan::{Ticks, Transform};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lock {
    FirstFrame,
    Reference,
    Zero,
}

impl Lock {
    pub(super) fn choose(self, first_frame: Rigid, reference: Rigid) -> Rigid {
        match self {
            Self::FirstFrame => first_frame,
            Self::Reference => reference,
            Self::Zero => Rigid::IDENTITY,
        }
    }
}

/// Moves the root's whole path rigidly, so that its first frame is the lock.
///
/// A window's motion is `lock × root(from)⁻¹ × root(to) × lock⁻¹`, from which such a move cancels. It commutes with
/// every interpolation too, so no key is added.
pub(crate) fn start_at_lock(root: &mut BoneChannels, rest: &Transform, lock: Lock) -> Result<(), KeyError> {
    if lock == Lock::FirstFrame {
        return Ok(());
    }
    let first = Rigid::of(&root.sample(Ticks::ZERO, rest));
    let shift = lock.choose(first, Rigid::of(rest)) * first.inverse();
    root.translation = Some(moved(&root.translation, rest.translation, |value, is_tangent| {
        if is_tangent { shift.rotation * value.as_dvec3() } else { shift.point(value.as_dvec3()) }.as_vec3()
    })?);
    root.rotation =
        Some(moved(&root.rotation, rest.rotation, |value, _| (shift.rotation * value.as_dquat()).as_quat())?);
    Ok(())
}

fn moved<T: KeyValue>(
    keys: &Option<Channel<T>>,
    rest: T,
    change: impl Fn(T, bool) -> T,
) -> Result<Channel<T>, KeyError> {
    let Some(keys) = keys else { return Channel::constant(change(rest, false)) };
    let is_cubic = keys.interpolation() == Interpolation::Cubic;
    let values = keys.values().iter().enumerate().map(|(at, &value)| change(value, is_cubic && at % 3 != 1));
    Channel::new(keys.interpolation(), keys.times().to_vec(), values.collect())
}

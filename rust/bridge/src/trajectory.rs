//! The game's trajectory for motion matching.

use crate::controls::Controls;
use crate::ffi::{self, Status};
use poseplan::ControlError;
use poseplan::glam::{DVec3, Vec2};
use poseplan::host::Owner;
use poseplan::matching::TrajectorySample;

/// They are converted on the stack.
const MOST_SAMPLES: usize = 64;

/// With an owner, the samples are in the world, and each yaw is the way to face there.
pub(crate) fn set(
    controls: &mut poseplan::Controls,
    samples: &[ffi::TrajectorySample],
    owner: Option<&Owner>,
) -> Result<(), ControlError> {
    let mut converted = [TrajectorySample::new(0.0, Vec2::ZERO, 0.0); MOST_SAMPLES];
    let setting = "a trajectory's number of samples, which is at most 64,";
    let too_many = ControlError::InvalidValue { setting, value: samples.len() as f32 };
    let converted = converted.get_mut(..samples.len()).ok_or(too_many)?;
    for (out, sample) in converted.iter_mut().zip(samples) {
        let position = DVec3::from(sample.position);
        *out = TrajectorySample::new(sample.time, position.as_vec3().truncate(), sample.yaw);
        if let Some(Owner { placement, forward, .. }) = owner {
            let facing = placement.offset_of(Vec2::from_angle(sample.yaw.to_radians()).extend(0.0).into());
            let (from, to) = (forward.as_vec3().truncate(), facing.truncate());
            out.position = placement.position_of(position).truncate();
            out.yaw = from.perp_dot(to).atan2(from.dot(to)).to_degrees();
        }
    }
    controls.set_trajectory(converted)
}

impl Controls {
    pub fn set_trajectory(&mut self, samples: &[ffi::TrajectorySample]) -> Status {
        self.change(|controls| set(controls, samples, None))
    }
}

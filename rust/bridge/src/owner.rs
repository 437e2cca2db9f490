//! The character's owner, and the ground under its feet.

use crate::controls::Controls;
use crate::convert::{NO_INDEX, id, nth};
use crate::ffi::{GroundHit, Movement, OwnerNeeds, OwnerState, Status, WideTransform};
use crate::plan::Plan;
use poseplan::glam::{DQuat, DVec3};
use poseplan::host::{self, Owner, OwnerValue, Placement};

pub(crate) fn default_owner_state() -> OwnerState {
    let Owner { forward, movement, .. } = Owner::default();
    let host::Movement { top_speed, friction, braking_friction, braking, gravity, step, .. } = movement;
    OwnerState {
        component: WideTransform { translation: [0.0; 3], rotation: DQuat::IDENTITY.into(), scale: [1.0; 3] },
        forward: forward.into(),
        movement: Movement { top_speed, friction, braking_friction, braking, gravity, step },
        ..OwnerState::default()
    }
}

impl From<&OwnerState> for Owner {
    #[inline]
    fn from(given: &OwnerState) -> Self {
        let (mut owner, component) = (Self::default(), &given.component);
        owner.placement = Placement {
            translation: component.translation.into(),
            rotation: DQuat::from_array(component.rotation),
            scale: component.scale.into(),
        };
        (owner.velocity, owner.acceleration) = (given.velocity.into(), given.acceleration.into());
        (owner.is_falling, owner.is_crouching) = (given.is_falling, given.is_crouching);
        owner.ground_distance = given.ground_distance;
        if DVec3::from(given.forward) != DVec3::ZERO {
            owner.forward = given.forward.into();
        }
        let (to, from) = (&mut owner.movement, &given.movement);
        (to.top_speed, to.friction, to.gravity) = (from.top_speed, from.friction, from.gravity);
        (to.braking_friction, to.braking, to.step) = (from.braking_friction, from.braking, from.step);
        owner
    }
}

impl Plan {
    pub fn owner_needs(&self) -> OwnerNeeds {
        use OwnerValue::*;
        let matches = self.loaded().is_ok_and(|plan| !plan.databases().is_empty());
        let mut needs =
            OwnerNeeds { motion: matches, forward: matches, movement: matches, ground_distance: false };
        for (_, value) in self.loaded().map_or(&[][..], |plan| plan.bound_params()) {
            needs.motion = true;
            match value {
                Velocity | Acceleration | Speed | GroundSpeed | VerticalSpeed => {}
                Accelerating | Falling | Crouching | Pivoting => {}
                Yaw | Direction | InputDirection => needs.forward = true,
                TopSpeed | StopDistance | PivotDistance | TimeToApex => needs.movement = true,
                GroundDistance => needs.ground_distance = true,
                _ => (needs.forward, needs.movement, needs.ground_distance) = (true, true, true),
            }
        }
        needs
    }

    pub fn ground_probe_bone(&self, probe: i32) -> i32 {
        let bone = |plan: &poseplan::Plan| plan.posed_bone(*nth(plan.ground_probes(), probe).ok()?);
        self.loaded().ok().and_then(|plan| bone(plan)).map_or(NO_INDEX, |bone| bone.0.into())
    }
}

impl Controls {
    pub fn set_owner(&mut self, owner: &OwnerState) -> Status {
        self.change(|controls| {
            controls.set_owner(&owner.into());
            Ok(())
        })
    }

    pub fn set_ground(&mut self, probe: i32, hit: &GroundHit) -> Status {
        let hit = hit.is_hit.then(|| host::GroundHit { point: hit.point.into(), normal: hit.normal.into() });
        self.change(|controls| controls.set_ground(id(probe, "ground probe")?.into(), hit))
    }
}

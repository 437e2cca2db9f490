//! What a mover tells a character, as an engine would.

use super::Mover;
use poseplan::glam::{DQuat, DVec3};
use poseplan::host::{GroundHit, Owner};
use poseplan::{Controls, Transform};

/// How far above and below the capsule's bottom a trace finds the ground, in centimetres.
const TRACE_REACH: f64 = 100.0;

impl Mover {
    /// It as a character's owner. The mesh faces its own +Y, so it is turned by the yaw less 90°.
    pub fn owner(&self) -> Owner {
        let (sine, cosine) = libm::sincos((self.yaw - 90.0).to_radians() / 2.0);
        let mut owner = Owner::default();
        owner.placement.translation = self.position;
        owner.placement.rotation = DQuat::from_xyzw(0.0, 0.0, sine, cosine);
        (owner.velocity, owner.acceleration) = (self.velocity, self.acceleration().extend(0.0));
        (owner.is_falling, owner.is_crouching) = (self.is_falling, self.input.crouch);
        owner.ground_distance = self.ground_distance();
        let (movement, settings) = (&mut owner.movement, &self.settings);
        (movement.top_speed, movement.friction) = (self.top_speed(), settings.friction);
        (movement.braking_friction, movement.braking) = (settings.braking_friction, settings.braking);
        movement.gravity = settings.gravity;
        movement.step = self.last_step_seconds.unwrap_or(movement.step);
        owner
    }

    /// The ground straight below or above a point of the world, if it is within 1 m of the capsule's bottom.
    pub fn trace(&self, point: DVec3) -> Option<GroundHit> {
        let (height, normal) = (self.ground.height(point.truncate()), self.ground.normal(point.truncate()));
        ((height - self.position.z).abs() <= TRACE_REACH)
            .then(|| GroundHit { point: point.with_z(height), normal })
    }

    /// Sets the owner, and the ground under each of the plan's probes. `pose` is the last that was evaluated, in
    /// component space. A probe whose bone it lacks has no hit.
    pub fn drive(&self, controls: &mut Controls, pose: &[Transform]) {
        let owner = self.owner();
        controls.set_owner(&owner);
        for probe in 0..controls.plan().ground_probes().len() {
            let plan = controls.plan();
            let bone = plan.posed_bone(plan.ground_probes()[probe]).and_then(|bone| pose.get(bone.get()));
            let place =
                bone.map(|bone| self.position + owner.placement.rotation * bone.translation.as_dvec3());
            let hit = place.and_then(|place| self.trace(place));
            // Only a hit that is not finite is refused, and then there is none.
            _ = controls.set_ground(probe, hit).or_else(|_| controls.set_ground(probe, None));
        }
    }
}

//! How a step changes the velocity along the ground.

use super::MoverSettings;
use poseplan::glam::DVec2;

const LONGEST_BRAKING_STEP: f64 = 1.0 / 33.0;
/// Braking that leaves less than this, in cm/s, stops dead.
const LEAST_SPEED: f64 = 10.0;

impl MoverSettings {
    /// `asked` is the acceleration.
    pub(super) fn walked(&self, mut velocity: DVec2, asked: DVec2, top_speed: f64, seconds: f64) -> DVec2 {
        let Some(direction) = asked.try_normalize() else { return self.braked(velocity, seconds) };
        if velocity.length() > top_speed {
            velocity = velocity.normalize() * self.braked(velocity, seconds).length().max(top_speed);
        }
        let speed = velocity.length();
        velocity -= (velocity - direction * speed) * (seconds * self.friction).min(1.0);
        (velocity + asked * seconds).clamp_length_max(top_speed.max(speed))
    }

    /// The air has no friction, so speed over the top is kept.
    pub(super) fn flown(&self, velocity: DVec2, asked: DVec2, top_speed: f64, seconds: f64) -> DVec2 {
        (velocity + asked * self.air_control * seconds).clamp_length_max(top_speed.max(velocity.length()))
    }

    fn braked(&self, velocity: DVec2, seconds: f64) -> DVec2 {
        let (mut speed, mut remaining) = (velocity.length(), seconds);
        while remaining > 0.0 && speed > 0.0 {
            let is_split = remaining > LONGEST_BRAKING_STEP;
            let part = if is_split { LONGEST_BRAKING_STEP.min(remaining / 2.0) } else { remaining };
            speed -= (self.braking_friction * speed + self.braking) * part;
            remaining -= part;
        }
        if speed < LEAST_SPEED { DVec2::ZERO } else { velocity.normalize() * speed }
    }
}

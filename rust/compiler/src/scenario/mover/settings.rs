//! How a capsule moves, and what it is asked to do.

use poseplan::glam::DVec2;

/// In centimetres, seconds and degrees. None may be negative.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoverSettings {
    /// At full stick, standing.
    pub max_speed: f64,
    /// At full stick, crouched.
    pub crouch_speed: f64,
    /// At full stick.
    pub acceleration: f64,
    /// How fast the velocity turns towards the stick, as a share a second.
    pub friction: f64,
    /// The share of its speed that it loses a second when braking.
    pub braking_friction: f64,
    /// The steady deceleration when braking.
    pub braking: f64,
    /// Upwards, as it leaves the ground.
    pub jump_speed: f64,
    /// Downwards.
    pub gravity: f64,
    /// The share of `acceleration` that it has in the air.
    pub air_control: f64,
    /// The most that it walks up or down at once.
    pub step_height: f64,
    /// Degrees a second.
    pub turn_rate: f64,
}

impl Default for MoverSettings {
    fn default() -> Self {
        Self {
            max_speed: 400.0,
            crouch_speed: 120.0,
            acceleration: 1600.0,
            friction: 8.0,
            braking_friction: 4.0,
            braking: 800.0,
            jump_speed: 500.0,
            gravity: 980.0,
            air_control: 0.3,
            step_height: 45.0,
            turn_rate: 360.0,
        }
    }
}

/// A player's hands. Each holds until it is changed, except `jump`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoverInput {
    /// Along the world's axes. Its length, up to 1, scales the acceleration and the top speed.
    pub stick: DVec2,
    /// The yaw to turn towards.
    pub face: Option<f64>,
    /// Whether it is crouched.
    pub crouch: bool,
    /// The next step uses it up, and jumps if the capsule is on the ground.
    pub jump: bool,
}

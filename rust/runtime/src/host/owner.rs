//! The character in its world, which may be far from the origin.

use super::Movement;
use crate::ParamValue;
use glam::{DQuat, DVec2, DVec3, Quat, Vec3};
use serde::{Deserialize, Serialize};

/// Where component space lies in the world. It converts in double precision, and narrows last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// In centimetres.
    pub translation: DVec3,
    /// A unit quaternion.
    pub rotation: DQuat,
    /// May be zero or negative.
    pub scale: DVec3,
}

impl Default for Placement {
    fn default() -> Self {
        Self { translation: DVec3::ZERO, rotation: DQuat::IDENTITY, scale: DVec3::ONE }
    }
}

impl Placement {
    /// Moves it on by one update's root motion.
    pub fn travel(&mut self, motion: &crate::Transform) {
        self.translation += self.rotation * (self.scale * motion.translation.as_dvec3());
        self.rotation = (self.rotation * motion.rotation.as_dquat()).normalize();
    }

    /// A world position in component space.
    pub fn position_of(&self, position: DVec3) -> Vec3 {
        self.offset_of(position - self.translation)
    }

    /// The difference of two world positions in component space.
    pub fn offset_of(&self, offset: DVec3) -> Vec3 {
        self.scale_of(self.rotation.conjugate() * offset)
    }

    /// A world rotation in component space.
    pub fn rotation_of(&self, rotation: DQuat) -> Quat {
        self.mirror(self.rotation.conjugate() * rotation)
    }

    /// A turn about a world axis, as the same turn in component space.
    pub fn turn_of(&self, turn: DQuat) -> Quat {
        self.mirror(self.rotation.conjugate() * turn * self.rotation)
    }

    /// A world scale in component space. An axis that the component flattens gives 0.
    pub fn scale_of(&self, scale: DVec3) -> Vec3 {
        DVec3::select(self.scale.abs().cmple(DVec3::splat(1e-8)), DVec3::ZERO, scale / self.scale).as_vec3()
    }

    fn mirror(&self, rotation: DQuat) -> Quat {
        crate::Transform { scale: self.scale.as_vec3(), ..Default::default() }.mirror(rotation.as_quat())
    }
}

/// What a plan's `[bind]` table reads, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Owner {
    /// Where the mesh is.
    pub placement: Placement,
    /// In centimetres a second.
    pub velocity: DVec3,
    /// The acceleration that the owner is asking for.
    pub acceleration: DVec3,
    /// Whether it is in the air.
    pub is_falling: bool,
    /// Whether it is crouched.
    pub is_crouching: bool,
    /// From its feet down to the ground.
    pub ground_distance: f64,
    /// The way that it faces, in component space: +Y unless it is changed.
    pub forward: DVec3,
    /// How it slows and turns.
    pub movement: Movement,
}

impl Default for Owner {
    fn default() -> Self {
        Self {
            placement: Placement::default(),
            velocity: DVec3::ZERO,
            acceleration: DVec3::ZERO,
            is_falling: false,
            is_crouching: false,
            ground_distance: 0.0,
            forward: DVec3::Y,
            movement: Movement::default(),
        }
    }
}

impl Owner {
    fn facing(&self) -> DVec2 {
        (self.placement.rotation * self.forward).truncate()
    }

    fn is_accelerating(&self) -> bool {
        self.acceleration.length_squared() > 1e-8
    }

    fn is_pivoting(&self) -> bool {
        self.is_accelerating() && self.velocity.truncate().dot(self.acceleration.truncate()) < 0.0
    }
}

/// The yaw that takes one direction to another, or 0 if either is none.
fn degrees_between(from: DVec2, to: DVec2) -> f32 {
    let (sine, cosine) = (from.perp_dot(to), from.dot(to));
    if sine * sine + cosine * cosine < 1e-8 { 0.0 } else { libm::atan2(sine, cosine).to_degrees() as f32 }
}

/// Something about an [`Owner`] that a parameter can follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OwnerValue {
    /// A vector along the component's axes, not scaled.
    Velocity,
    /// A vector along the component's axes, not scaled.
    Acceleration,
    /// The velocity's length.
    Speed,
    /// The length of its horizontal part.
    GroundSpeed,
    /// Its upward part.
    VerticalSpeed,
    /// 1 or 0.
    Accelerating,
    /// 1 or 0.
    Falling,
    /// 1 or 0.
    Crouching,
    /// The way that it faces in the world, in degrees from +X toward +Y.
    Yaw,
    /// Of its velocity, from the way that it faces: −180 to 180 degrees, and 90 to its right.
    Direction,
    /// The same of its acceleration.
    InputDirection,
    /// [`Movement::top_speed`].
    TopSpeed,
    /// 1 while it accelerates against its velocity.
    Pivoting,
    /// How far it will go before it stops, or 0 while it accelerates.
    StopDistance,
    /// How far it will go before it turns back, or 0 unless it is pivoting.
    PivotDistance,
    /// The seconds until it stops rising, or 0 unless it is in the air and rising.
    TimeToApex,
    /// [`Owner::ground_distance`].
    GroundDistance,
}

impl OwnerValue {
    /// Each one, with its name in plan text.
    pub const NAMED: &[(&str, Self)] = &[
        ("velocity", Self::Velocity),
        ("acceleration", Self::Acceleration),
        ("speed", Self::Speed),
        ("ground_speed", Self::GroundSpeed),
        ("vertical_speed", Self::VerticalSpeed),
        ("accelerating", Self::Accelerating),
        ("falling", Self::Falling),
        ("crouching", Self::Crouching),
        ("yaw", Self::Yaw),
        ("direction", Self::Direction),
        ("input_direction", Self::InputDirection),
        ("top_speed", Self::TopSpeed),
        ("pivoting", Self::Pivoting),
        ("stop_distance", Self::StopDistance),
        ("pivot_distance", Self::PivotDistance),
        ("time_to_apex", Self::TimeToApex),
        ("ground_distance", Self::GroundDistance),
    ];

    /// Its name in plan text.
    pub fn name(self) -> &'static str {
        Self::NAMED.iter().find(|(_, value)| *value == self).map_or("", |(name, _)| name)
    }

    /// Its value, whose type is the same for every owner.
    #[inline]
    pub fn of(self, owner: &Owner) -> ParamValue {
        let along_axes = |vector: DVec3| (owner.placement.rotation.conjugate() * vector).as_vec3().into();
        let (velocity, acceleration, movement) =
            (owner.velocity.truncate(), owner.acceleration.truncate(), &owner.movement);
        match self {
            Self::Velocity => along_axes(owner.velocity),
            Self::Acceleration => along_axes(owner.acceleration),
            Self::Speed => (owner.velocity.length() as f32).into(),
            Self::GroundSpeed => (velocity.length() as f32).into(),
            Self::VerticalSpeed => (owner.velocity.z as f32).into(),
            Self::Accelerating => f32::from(owner.is_accelerating()).into(),
            Self::Falling => f32::from(owner.is_falling).into(),
            Self::Crouching => f32::from(owner.is_crouching).into(),
            Self::Yaw => degrees_between(DVec2::X, owner.facing()).into(),
            Self::Direction => degrees_between(owner.facing(), velocity).into(),
            Self::InputDirection => degrees_between(owner.facing(), acceleration).into(),
            Self::TopSpeed => (movement.top_speed as f32).into(),
            Self::Pivoting => owner.is_pivoting().into(),
            Self::StopDistance if !owner.is_accelerating() => {
                (movement.stop_distance(velocity.length()) as f32).into()
            }
            Self::PivotDistance if owner.is_pivoting() => {
                (movement.pivot_distance(velocity, acceleration) as f32).into()
            }
            Self::TimeToApex if owner.is_falling && owner.velocity.z > 0.0 && movement.gravity > 0.0 => {
                ((owner.velocity.z / movement.gravity) as f32).into()
            }
            Self::StopDistance | Self::PivotDistance | Self::TimeToApex => 0.0.into(),
            Self::GroundDistance => (owner.ground_distance as f32).into(),
        }
    }
}

//! The character in its world, which may be far from the origin.

use crate::ParamValue;
use glam::{DQuat, DVec3, Quat, Vec3};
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
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
    ];

    /// Its name in plan text.
    pub fn name(self) -> &'static str {
        Self::NAMED.iter().find(|(_, value)| *value == self).map_or("", |(name, _)| name)
    }

    /// Its value, whose type is the same for every owner.
    #[inline]
    pub fn of(self, owner: &Owner) -> ParamValue {
        let along_axes = |vector: DVec3| (owner.placement.rotation.conjugate() * vector).as_vec3().into();
        match self {
            Self::Velocity => along_axes(owner.velocity),
            Self::Acceleration => along_axes(owner.acceleration),
            Self::Speed => (owner.velocity.length() as f32).into(),
            Self::GroundSpeed => (owner.velocity.truncate().length() as f32).into(),
            Self::VerticalSpeed => (owner.velocity.z as f32).into(),
            Self::Accelerating => f32::from(owner.acceleration.length_squared() > 1e-8).into(),
            Self::Falling => f32::from(owner.is_falling).into(),
            Self::Crouching => f32::from(owner.is_crouching).into(),
        }
    }
}

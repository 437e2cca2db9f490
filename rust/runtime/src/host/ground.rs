//! The ground under a character's feet. It shapes the pose alone, and never enters the state.

use super::Placement;
use crate::{BoneIndex, ControlError, Controls, Plan};
use glam::DVec3;

/// What a trace down through a foot met, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroundHit {
    /// A point of the surface.
    pub point: DVec3,
    /// Of any length.
    pub normal: DVec3,
}

/// Where the character is, and a hit for each of [`Plan::ground_probes`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Ground {
    pub placement: Placement,
    pub hits: Vec<Option<GroundHit>>,
}

impl Ground {
    /// `None` for a plan that asks nothing about it.
    pub fn new(plan: &Plan) -> Option<Box<Self>> {
        let hits = vec![None; plan.ground_probes().len()];
        (!hits.is_empty()).then(|| Box::new(Self { placement: Placement::default(), hits }))
    }

    /// Between two of one plan.
    #[inline]
    pub fn copy(to: &mut Option<Box<Self>>, from: &Option<Box<Self>>) {
        if let (Some(to), Some(from)) = (to, from) {
            to.placement = from.placement;
            to.hits.copy_from_slice(&from.hits);
        }
    }
}

impl Plan {
    /// The bones of [`Self::contract`]'s skeleton under which its host should trace for the ground.
    pub fn ground_probes(&self) -> &[BoneIndex] {
        &self.graph.ground_probes
    }
}

impl Controls {
    /// Says what lies under one of [`Plan::ground_probes`], by its position there, until it is set again. With `None`
    /// that foot takes the ground to be level with the character. [`Self::set_owner`] says where the character is.
    pub fn set_ground(&mut self, probe: usize, hit: Option<GroundHit>) -> Result<(), ControlError> {
        let place = self.ground().and_then(|ground| ground.hits.get_mut(probe));
        let place = place.ok_or(ControlError::UnknownId("ground probe"))?;
        let mut numbers = hit.iter().flat_map(|hit| [hit.point, hit.normal]).flat_map(|it| it.to_array());
        if let Some(value) = numbers.find(|number| !number.is_finite()) {
            return Err(ControlError::InvalidValue { setting: "a ground hit", value: value as f32 });
        }
        *place = hit;
        Ok(())
    }
}

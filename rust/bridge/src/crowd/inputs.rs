//! What C++ tells a crowd.

use super::{Crowd, ffi};
use crate::contain::Panic;
use crate::controls::Controls;
use crate::convert::id;
use crate::ffi::{OwnerState, Status};
use poseplan::ParamId;
use poseplan::crowd::{CrowdError, CrowdId, Tier, Tiers};
use poseplan::glam::DVec3;
use std::time::Duration;

/// Stops at the first that is refused.
#[inline]
fn each<T>(
    characters: &[u64],
    values: &[T],
    mut set: impl FnMut(CrowdId, &T) -> Result<(), CrowdError>,
) -> Result<(), CrowdError> {
    let (expected, found) = (characters.len(), values.len());
    if expected != found {
        return Err(CrowdError::WrongLength { what: "the list of values", expected, found });
    }
    characters
        .iter()
        .zip(values)
        .try_for_each(|(&character, value)| set(CrowdId::from_bits(character), value))
}

impl Crowd {
    pub fn controls(&mut self, character: u64) -> &mut Controls {
        let id = CrowdId::from_bits(character);
        if self.change(|crowd| crowd.controls(id).map(drop)) != Status::Ok || !self.trade_controls(id) {
            return &mut self.nobodys;
        }
        self.lent_to = Some(id);
        &mut self.lent
    }

    #[inline]
    pub(super) fn take_controls_back(&mut self) {
        if self.lent_to.take().is_some_and(|id| !self.trade_controls(id)) {
            self.crowd = Err(Panic(String::from_utf8_lossy(&self.lent.last_refusal()).into_owned()));
        }
    }

    fn trade_controls(&mut self, id: CrowdId) -> bool {
        let own = self.crowd.as_mut().ok().and_then(|crowd| crowd.controls(id).ok());
        own.zip(self.lent.working()).map(|(own, lent)| std::mem::swap(own, lent)).is_some()
    }

    pub fn set_floats(&mut self, param: i32, characters: &[u64], values: &[f32]) -> Status {
        self.change(|crowd| {
            let param = ParamId(id(param, "parameter")?);
            each(characters, values, |id, &value| Ok(crowd.controls(id)?.set(param, value)?))
        })
    }

    pub fn set_positions(&mut self, characters: &[u64], positions: &[[f64; 3]]) -> Status {
        self.change(|crowd| each(characters, positions, |id, &at| crowd.set_positions(&[id], &[at.into()])))
    }

    pub fn set_owners(&mut self, characters: &[u64], owners: &[OwnerState]) -> Status {
        self.change(|crowd| {
            each(characters, owners, |id, owner| {
                crowd.set_positions(&[id], &[owner.component.translation.into()])?;
                crowd.controls(id).map(|controls| controls.set_owner(&owner.into()))
            })
        })
    }

    pub fn set_importance(&mut self, character: u64, importance: f32) -> Status {
        self.change(|crowd| crowd.set_importance(CrowdId::from_bits(character), importance))
    }

    pub fn set_viewers(&mut self, viewers: &[[f64; 3]]) -> Status {
        self.change(|crowd| crowd.set_viewers(bytemuck::cast_slice::<_, DVec3>(viewers)))
    }

    pub fn set_tiers(&mut self, tiers: &[ffi::CrowdTier], hysteresis: f32, budget_seconds: f32) -> Status {
        self.change(|crowd| {
            let tiers: Result<Vec<Tier>, _> = tiers.iter().enumerate().map(tier_of).collect();
            let budget = Duration::try_from_secs_f32(budget_seconds)
                .map_err(|_| CrowdError::InvalidValue("a time budget must be finite, and not below 0"))?;
            crowd.set_tiers(Tiers::new(&tiers?, hysteresis)?)?;
            crowd.set_time_budget(Some(budget).filter(|budget| !budget.is_zero()));
            Ok(())
        })
    }
}

fn tier_of((index, given): (usize, &ffi::CrowdTier)) -> Result<Tier, CrowdError> {
    let fault = "its LOD and its interval must be from 0 to 255, and its head count not below 0";
    let (mut tier, refusal) = (Tier::default(), |_| CrowdError::InvalidTier { tier: index, fault });
    if given.distance != 0.0 {
        tier.distance = given.distance;
    }
    if given.most != 0 {
        tier.most = given.most.try_into().map_err(refusal)?;
    }
    (tier.lod, tier.interval) =
        (given.lod.try_into().map_err(refusal)?, given.interval.try_into().map_err(refusal)?);
    (tier.interpolates, tier.share_within) = (given.interpolates, given.share_within);
    Ok(tier)
}

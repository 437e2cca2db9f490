//! What the game sets. All of it may be set while a wave runs, and takes effect at the character's next update.

use super::error::check_length;
use super::{Crowd, CrowdError, CrowdId};
use crate::{Controls, ParamId, ParamValue};
use glam::DVec3;

const NOT_FINITE: CrowdError = CrowdError::InvalidValue("a position is not finite");

impl Crowd {
    /// A character's parameters and commands. Only characters whose controls were asked for are snapshotted again.
    #[inline]
    pub fn controls(&mut self, id: CrowdId) -> Result<&mut Controls, CrowdError> {
        let slot = self.slot_of(id)?;
        self.needs_snapshot[slot] = true;
        self.controls[slot].as_mut().ok_or(CrowdError::UnknownCharacter)
    }

    /// Sets one parameter of many characters, each to its own value. It stops at the first that is refused.
    pub fn set_each<V: Copy + Into<ParamValue>>(
        &mut self,
        param: ParamId,
        ids: &[CrowdId],
        values: &[V],
    ) -> Result<(), CrowdError> {
        check_length("the list of values", ids.len(), values.len())?;
        ids.iter().zip(values).try_for_each(|(&id, &value)| Ok(self.controls(id)?.set(param, value)?))
    }

    /// Says where characters are in the world, for their tiers alone. It stops at the first that is refused.
    #[inline]
    pub fn set_positions(&mut self, ids: &[CrowdId], positions: &[DVec3]) -> Result<(), CrowdError> {
        check_length("the list of positions", ids.len(), positions.len())?;
        for (&id, &position) in ids.iter().zip(positions) {
            let slot = self.slot_of(id)?;
            self.records[slot].position = Some(position).filter(|it| it.is_finite()).ok_or(NOT_FINITE)?;
        }
        Ok(())
    }

    /// A character's distance is divided by this, which is 1 at first. At 0 it is infinitely far, as suits one that is
    /// out of sight.
    pub fn set_importance(&mut self, id: CrowdId, importance: f32) -> Result<(), CrowdError> {
        let slot = self.slot_of(id)?;
        if !(0.0..f32::INFINITY).contains(&importance) {
            return Err(CrowdError::InvalidValue("an importance must be finite, and not below 0"));
        }
        self.records[slot].importance = importance;
        Ok(())
    }

    /// Distances are to the nearest of these. With none, every distance is 0.
    pub fn set_viewers(&mut self, viewers: &[DVec3]) -> Result<(), CrowdError> {
        if !viewers.iter().all(|viewer| viewer.is_finite()) {
            return Err(NOT_FINITE);
        }
        viewers.clone_into(&mut self.viewers);
        Ok(())
    }
}

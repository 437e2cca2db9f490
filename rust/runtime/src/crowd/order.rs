//! Characters that must be ticked after others.

use super::page::PAGE;
use super::{Crowd, CrowdError, CrowdId};
use crate::{Character, Controls};
use std::collections::BTreeMap;

#[derive(Debug, Default)]
pub(super) struct Order {
    /// For each follower, its leader.
    leaders: BTreeMap<CrowdId, CrowdId>,
    is_stale: bool,
    pub last_wave: u32,
}

impl Order {
    /// Its followers' entries name nobody now, and go when the waves are next worked out.
    pub fn forget(&mut self, id: CrowdId) {
        self.is_stale |= !self.leaders.is_empty();
        self.leaders.remove(&id);
    }

    fn chain(&self, first: CrowdId) -> impl Iterator<Item = CrowdId> {
        std::iter::successors(Some(first), |id| self.leaders.get(id).copied())
    }
}

/// A character that is about to be ticked, and the one that it comes after, which has been.
#[derive(Debug)]
#[non_exhaustive]
pub struct Follower<'a> {
    /// The follower.
    pub id: CrowdId,
    /// Its controls. What is set here takes effect in this frame.
    pub controls: &'a mut Controls,
    /// The leader.
    pub leader_id: CrowdId,
    /// The leader's events, root motion and state in this frame.
    pub leader: &'a Character,
    /// The matrices that the leader shows in this frame.
    pub leader_pose: &'a [[f32; 16]],
}

impl Crowd {
    /// Ticks `follower` in a later wave than `leader`, until either is removed or this is called with `None`.
    pub fn set_leader(&mut self, follower: CrowdId, leader: Option<CrowdId>) -> Result<(), CrowdError> {
        self.check_idle()?;
        self.slot_of(follower)?;
        let Some(leader) = leader else {
            self.order.forget(follower);
            return Ok(());
        };
        self.slot_of(leader)?;
        if self.order.chain(leader).any(|id| id == follower) {
            return Err(CrowdError::Cycle);
        }
        self.order.leaders.insert(follower, leader);
        self.order.is_stale = true;
        Ok(())
    }

    pub(super) fn assign_waves(&mut self) {
        let Self { order, records, .. } = self;
        if !std::mem::take(&mut order.is_stale) {
            return;
        }
        order
            .leaders
            .retain(|_, leader| records[leader.slot()].generation == (leader.to_bits() >> 32) as u32);
        records.iter_mut().for_each(|record| record.wave = 0);
        order.last_wave = 0;
        for &follower in order.leaders.keys() {
            let wave = order.chain(follower).count() as u32 - 1;
            (records[follower.slot()].wave, order.last_wave) = (wave, order.last_wave.max(wave));
        }
    }

    pub(super) fn brief_followers(
        &mut self,
        wave: u32,
        out: &[[f32; 16]],
        brief: &mut dyn FnMut(Follower<'_>),
    ) {
        for (&id, &leader_id) in &self.order.leaders {
            if self.records[id.slot()].wave != wave {
                continue;
            }
            let leader_pose = &out[self.pose_range(leader_id).unwrap_or_default()];
            let leader = &self.pages[leader_id.slot() / PAGE].members[leader_id.slot() % PAGE];
            if let (Some(controls), Some(leader)) = (&mut self.controls[id.slot()], leader) {
                self.needs_snapshot[id.slot()] = true;
                brief(Follower { id, controls, leader_id, leader: &leader.character, leader_pose });
            }
        }
    }
}

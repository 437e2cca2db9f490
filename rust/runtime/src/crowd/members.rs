//! Adding, finding, changing and removing characters.

use super::error::check_length;
use super::page::{Member, PAGE, Page};
use super::ranking::NO_TIER;
use super::{Crowd, CrowdError, Skin, TierReason};
use crate::{Character, Controls, Plan, Step};
use glam::DVec3;
use std::ops::Range;
use std::sync::Arc;

/// Names a character of one crowd. Once that is removed it names nothing, though another takes the slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CrowdId {
    slot: u32,
    generation: u32,
}

impl CrowdId {
    /// Its slot, which no other living character has. Slots are dense, so they can index the game's own arrays.
    pub fn slot(self) -> usize {
        self.slot as usize
    }

    /// As a number, which is never 0.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.slot)
    }

    /// From [`Self::to_bits`].
    pub fn from_bits(bits: u64) -> Self {
        Self { slot: bits as u32, generation: (bits >> 32) as u32 }
    }
}

/// What the game thread keeps of a slot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    pub position: DVec3,
    pub importance: f32,
    /// To the nearest viewer, over its importance.
    pub distance: f32,
    /// Odd while a character has the slot.
    pub generation: u32,
    /// The slot that has its pose.
    pub shown: u32,
    pub wave: u32,
    pub bones: u16,
    pub tier: u8,
    pub reason: TierReason,
    pub is_slowed: bool,
    /// The LOD of its pose, unless it has none worth keeping.
    pub posed_lod: Option<u8>,
    /// Whether the buffer holds a pose for it, however stale.
    pub has_pose: bool,
    /// Whether its pose was held in the last frame because no tier had it, and so may be of any age.
    pub is_neglected: bool,
    /// Whether this frame writes the slot's matrices.
    pub is_written: bool,
}

impl Record {
    fn new(slot: u32, generation: u32) -> Self {
        Self {
            position: DVec3::ZERO,
            importance: 1.0,
            distance: 0.0,
            generation,
            shown: slot,
            wave: 0,
            bones: 0,
            tier: NO_TIER,
            reason: TierReason::Unranked,
            is_slowed: false,
            posed_lod: None,
            has_pose: false,
            is_neglected: false,
            is_written: false,
        }
    }

    #[inline]
    pub fn is_live(&self) -> bool {
        self.generation % 2 == 1
    }
}

impl Crowd {
    /// Adds a character, already `start` into its plan so that a crowd need not march in step. The next frame poses it.
    pub fn add(&mut self, plan: &Arc<Plan>, start: Step) -> Result<CrowdId, CrowdError> {
        self.check_idle()?;
        self.check_fits(plan)?;
        let slot = self.free_slots.pop().map_or_else(|| self.grow(), |slot| slot as usize);
        self.records[slot] = Record::new(slot as u32, self.records[slot].generation + 1);
        self.seat(slot, Controls::new(plan), None, start);
        self.reserve();
        Ok(self.id_at(slot))
    }

    /// Takes a character out, and hands it back for [`Character::end_montages`].
    pub fn remove(&mut self, id: CrowdId) -> Result<Character, CrowdError> {
        self.check_idle()?;
        let slot = self.slot_of(id)?;
        let member = self.vacate(slot).ok_or(CrowdError::UnknownCharacter)?;
        self.records[slot] = Record::new(id.slot, id.generation.wrapping_add(1));
        self.controls[slot] = None;
        self.free_slots.push(id.slot);
        self.order.forget(id);
        Ok(member.character)
    }

    /// Starts every character of `old` again on `new`, with its id, place, skin and, as [`Controls::carried_to`] has it, its
    /// parameters. Each is as far into the new plan as it was into the old. Returns how many there were.
    pub fn reload(&mut self, old: &Arc<Plan>, new: &Arc<Plan>) -> Result<usize, CrowdError> {
        self.check_idle()?;
        self.check_fits(new)?;
        let plays_old = |id: &CrowdId| self.character(*id).is_ok_and(|it| Arc::ptr_eq(it.plan(), old));
        let slots: Vec<usize> = self.ids().filter(plays_old).map(CrowdId::slot).collect();
        for skin in slots.iter().filter_map(|&slot| self.member(slot)?.skin.as_ref()) {
            check_length("a character's skin", new.skeleton().bones().len(), skin.0.len())?;
        }
        for &slot in &slots {
            if let (Some(member), Some(controls)) = (self.vacate(slot), self.controls[slot].take()) {
                let start = Step::from_ticks(member.character.clock()).unwrap_or_default();
                self.seat(slot, controls.carried_to(new), member.skin, start);
            }
        }
        Ok(slots.len())
    }

    /// How many characters it has.
    pub fn len(&self) -> usize {
        self.records.len() - self.free_slots.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Its characters, by slot.
    pub fn ids(&self) -> impl Iterator<Item = CrowdId> {
        (0..self.records.len()).filter(|&slot| self.records[slot].is_live()).map(|slot| self.id_at(slot))
    }

    /// A character's events, root motion, diagnostics and state. After a frame that did not pose it, it may evaluate to
    /// the reference pose.
    #[inline]
    pub fn character(&self, id: CrowdId) -> Result<&Character, CrowdError> {
        Ok(&self.member(self.slot_of(id)?).ok_or(CrowdError::Busy)?.character)
    }

    /// The characters whose last update had events or diagnostics, without visiting the others. None while a wave runs.
    pub fn with_reports(&self) -> impl Iterator<Item = (CrowdId, &Character)> {
        self.pages.iter().enumerate().flat_map(move |(index, page)| {
            page.reporting().map(move |(lane, character)| (self.id_at(index * PAGE + lane), character))
        })
    }

    /// Where a character's matrices are in the buffer, in the skeleton's order. In a tier that shares poses they may be in
    /// another's slot, and any frame may move them. It is empty until a frame has posed the character.
    #[inline]
    pub fn pose_range(&self, id: CrowdId) -> Result<Range<usize>, CrowdError> {
        let record = &self.records[self.slot_of(id)?];
        let first = record.shown as usize * self.stride;
        // The buffer may not have grown to reach an unposed character's slot yet.
        Ok(if record.has_pose { first..first + usize::from(record.bones) } else { 0..0 })
    }

    /// With a skin, a character's matrices are skinning matrices: component space × inverse bind.
    pub fn set_skin(&mut self, id: CrowdId, skin: Option<&Skin>) -> Result<(), CrowdError> {
        let bones = self.records[self.slot_of(id)?].bones.into();
        check_length("the skin", bones, skin.map_or(bones, |skin| skin.0.len()))?;
        self.disturb(id)?.0.skin = skin.cloned();
        Ok(())
    }

    /// As [`Character::teleport`]. The next frame poses it, from nothing earlier.
    pub fn teleport(&mut self, id: CrowdId) -> Result<(), CrowdError> {
        self.disturb(id).map(|(member, _)| member.character.teleport())
    }

    /// As [`Character::restore`]. The next frame poses it.
    pub fn restore(&mut self, id: CrowdId, save: &[u8]) -> Result<(), CrowdError> {
        let (member, controls) = self.disturb(id)?;
        Ok(member.character.restore(save, controls)?)
    }

    /// Makes the next frame pose everyone. Call it if the buffer no longer holds what earlier frames wrote.
    pub fn forget_poses(&mut self) {
        self.records.iter_mut().for_each(|record| (record.posed_lod, record.has_pose) = (None, false));
    }

    /// Gives each slot room for at least `bones` matrices. If that is more than it had, every pose is forgotten.
    pub fn widen(&mut self, bones: usize) -> Result<(), CrowdError> {
        self.check_idle()?;
        if bones > self.stride {
            self.stride = Self::check_stride(bones)?;
            self.forget_poses();
            self.remake_glides();
        }
        Ok(())
    }

    #[inline]
    pub(super) fn slot_of(&self, id: CrowdId) -> Result<usize, CrowdError> {
        let record = self.records.get(id.slot()).filter(|it| it.generation == id.generation && it.is_live());
        record.map(|_| id.slot()).ok_or(CrowdError::UnknownCharacter)
    }

    pub(super) fn id_at(&self, slot: usize) -> CrowdId {
        CrowdId { slot: slot as u32, generation: self.records[slot].generation }
    }

    #[inline]
    pub(super) fn member(&self, slot: usize) -> Option<&Member> {
        self.pages.get(slot / PAGE)?.members[slot % PAGE].as_ref()
    }

    fn disturb(&mut self, id: CrowdId) -> Result<(&mut Member, &mut Controls), CrowdError> {
        let slot = self.slot_of(id)?;
        self.check_idle()?;
        (self.records[slot].posed_lod, self.needs_snapshot[slot]) = (None, true);
        let member = self.pages[slot / PAGE].members[slot % PAGE].as_mut();
        member.zip(self.controls[slot].as_mut()).ok_or(CrowdError::UnknownCharacter)
    }

    fn check_fits(&self, plan: &Plan) -> Result<(), CrowdError> {
        let (found, room) = (plan.skeleton().bones().len(), self.stride);
        if found <= room { Ok(()) } else { Err(CrowdError::TooManyBones { found, room }) }
    }

    fn grow(&mut self) -> usize {
        let slot = self.records.len();
        self.records.push(Record::new(slot as u32, 0));
        self.controls.push(None);
        self.needs_snapshot.push(false);
        self.pages.resize_with(slot / PAGE + 1, Page::new);
        self.pages[slot / PAGE].members.push(None);
        slot
    }

    fn seat(&mut self, slot: usize, mut controls: Controls, skin: Option<Skin>, start: Step) {
        let (mut character, snapshot) = (Character::new(controls.plan()), controls.snapshot());
        if start != Step::ZERO {
            character.simulate(&snapshot, start);
        }
        let record = &mut self.records[slot];
        (record.bones, record.posed_lod) = (controls.plan().skeleton().bones().len() as u16, None);
        // Its old pose may be in a slot with another skeleton.
        (record.shown, record.has_pose) = (slot as u32, false);
        self.pages[slot / PAGE].members[slot % PAGE] = Some(Member { snapshot, character, skin });
        (self.controls[slot], self.needs_snapshot[slot]) = (Some(controls), false);
    }

    fn vacate(&mut self, slot: usize) -> Option<Member> {
        let (member, glide) = self.pages[slot / PAGE].vacate(slot % PAGE);
        self.schedule.spare_glides.extend(glide);
        member
    }
}

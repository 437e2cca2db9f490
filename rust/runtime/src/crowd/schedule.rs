//! What each character's job does for it in this frame. It is decided on one thread, so threads change no result.

use super::budget::SLOWED_INTERVAL;
use super::page::{Duty, PAGE, Work};
use super::poser::Glide;
use super::{Crowd, Tier};
use crate::Ticks;
use std::collections::HashMap;

/// What the latest frame did. Every character is counted once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameCounts {
    /// Evaluated.
    pub posed: usize,
    /// Moved toward an earlier evaluation.
    pub interpolated: usize,
    /// Given another's new pose.
    pub shared: usize,
    /// Left with the pose that they had.
    pub held: usize,
}

#[derive(Debug, Default)]
pub(super) struct Schedule {
    frame: u32,
    counts: FrameCounts,
    /// The slot that makes this frame's pose for a key and a tier.
    makers: HashMap<(u64, u8), u32>,
    /// The slots that hold a pose from another's.
    borrowers: Vec<u32>,
    #[allow(clippy::vec_box, reason = "they move to and from the pages, where most places are empty")]
    pub spare_glides: Vec<Box<Glide>>,
    glides: usize,
}

impl Crowd {
    /// How many characters the latest frame posed, and what it did for the others.
    pub fn counts(&self) -> FrameCounts {
        self.schedule.counts
    }

    /// Makes all the room that a frame can need.
    pub(super) fn reserve(&mut self) {
        let (characters, tiers, schedule) = (self.len(), &self.tiers.list, &mut self.schedule);
        self.ranks.clear();
        self.ranks.reserve(characters);
        schedule.borrowers.clear();
        schedule.borrowers.reserve(characters);
        if tiers.iter().any(|tier| tier.share_within > 0.0) {
            schedule.makers.reserve(characters.saturating_sub(schedule.makers.len()));
        }
        let gliding = tiers.iter().filter(|tier| tier.glides()).map(|tier| tier.most.min(characters));
        let wanted = gliding.sum::<usize>().min(characters);
        while schedule.glides < wanted {
            schedule.glides += 1;
            schedule.spare_glides.reserve(schedule.glides - schedule.spare_glides.len());
            schedule.spare_glides.push(Box::new(Glide::new(self.stride)));
        }
    }

    pub(super) fn remake_glides(&mut self) {
        self.pages.iter_mut().for_each(|page| page.glides.fill_with(|| None));
        (self.schedule.spare_glides, self.schedule.glides) = (Vec::new(), 0);
        self.reserve();
    }

    pub(super) fn plan_frame(&mut self) {
        self.assign_waves();
        self.assign_tiers();
        self.slow_the_farthest();
        self.return_glides();
        self.assign_duties();
        self.rescue_borrowers();
    }

    /// Before any is handed out, so that there are always enough.
    fn return_glides(&mut self) {
        if self.schedule.spare_glides.len() == self.schedule.glides {
            return;
        }
        for (page, records) in self.pages.iter_mut().zip(self.records.chunks(PAGE)) {
            for (glide, record) in page.glides.iter_mut().zip(records).filter(|(glide, _)| glide.is_some()) {
                if record.is_slowed
                    || !self.tiers.list.get(usize::from(record.tier)).is_some_and(Tier::glides)
                {
                    self.schedule.spare_glides.extend(glide.take());
                }
            }
        }
    }

    fn assign_duties(&mut self) {
        let Self { pages, records, tiers, schedule, .. } = self;
        let Schedule { frame, counts, makers, borrowers, spare_glides, .. } = schedule;
        (*frame, *counts) = (frame.wrapping_add(1), FrameCounts::default());
        makers.clear();
        borrowers.clear();
        let unseen = Tier { lod: tiers.list.last().map_or(0, |tier| tier.lod), ..Tier::default() };
        for (slot, record) in (0u32..).zip(records).filter(|(_, record)| record.is_live()) {
            let (page, lane) = (&mut pages[slot as usize / PAGE], slot as usize % PAGE);
            let seen = tiers.list.get(usize::from(record.tier));
            let tier = seen.unwrap_or(&unseen);
            let interval = tier.interval.max(if record.is_slowed { SLOWED_INTERVAL } else { 1 });
            let age = if interval == 1 { 0 } else { (frame.wrapping_add(slot) % u32::from(interval)) as u8 };
            // A later wave's pose may depend on what its leader does in this frame.
            let shares = tier.share_within > 0.0 && record.wave == 0;
            let has_outgrown_pose = |lod| {
                seen.is_some() && (tier.lod < lod || record.is_neglected || (record.shown != slot && !shares))
            };
            let is_urgent = record.posed_lod.is_none_or(has_outgrown_pose);
            record.is_neglected = seen.is_none() && !is_urgent;
            let (key, glide) = (page.keys[lane].take(), &mut page.glides[lane]);
            if glide.is_none() && tier.glides() && !record.is_slowed {
                *glide = spare_glides.pop();
                glide.iter_mut().for_each(|glide| glide.forget());
            }
            let mut work = Work::Hold;
            if is_urgent || (age == 0 && seen.is_some()) {
                let key = key.filter(|_| shares && !is_urgent);
                record.shown =
                    key.map_or(slot, |key| *makers.entry((key.get(), record.tier)).or_insert(slot));
                (record.posed_lod, record.has_pose) = (Some(tier.lod), true);
                if record.shown == slot {
                    (work, counts.posed) = (Work::Pose, counts.posed + 1);
                    glide.iter_mut().for_each(|glide| glide.turn(tier.lod, is_urgent));
                } else {
                    counts.shared += 1;
                }
            } else if glide.as_ref().is_some_and(|glide| glide.is_under_way()) {
                (work, counts.interpolated) = (Work::Glide, counts.interpolated + 1);
            } else {
                counts.held += 1;
                if record.shown != slot {
                    borrowers.push(slot);
                }
            }
            record.is_written = work != Work::Hold;
            // The key comes from the frame before the pose, so that one pass over the jobs is enough.
            let wants_key = shares && age + 1 == interval;
            page.duties[lane] = Duty {
                wave: record.wave,
                work,
                lod: tier.lod,
                interval,
                frames_left: interval - 1 - age,
                key_span: if wants_key { Ticks::from_f32_seconds(tier.share_within) } else { Ticks::ZERO },
            };
        }
    }

    /// A character whose borrowed pose is about to be overwritten makes its own, which may overwrite another's.
    fn rescue_borrowers(&mut self) {
        let Self { pages, records, schedule: Schedule { borrowers, counts, .. }, .. } = self;
        let mut before = usize::MAX;
        while borrowers.len() < before {
            before = borrowers.len();
            borrowers.retain(|&slot| {
                let at = slot as usize;
                let is_lost = records[records[at].shown as usize].is_written;
                if is_lost {
                    let duty = &mut pages[at / PAGE].duties[at % PAGE];
                    (duty.work, records[at].posed_lod) = (Work::Pose, Some(duty.lod));
                    (records[at].shown, records[at].is_written) = (slot, true);
                    (counts.posed, counts.held) = (counts.posed + 1, counts.held - 1);
                }
                !is_lost
            });
        }
    }
}

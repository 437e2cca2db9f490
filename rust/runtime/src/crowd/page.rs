//! One job's characters, and the job itself.

use super::Skin;
use super::poser::{CrowdWorkspace, Glide};
use crate::pose::Matrix;
use crate::simd::{Ahead, prefetch};
use crate::{Character, Controls, SimdLevel, Snapshot, Step, Ticks};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::NonZeroU64;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Slots in a job: enough work to outweigh handing it over, and few enough that 200 characters fill several threads.
pub(super) const PAGE: usize = 32;

#[derive(Debug)]
pub(super) struct Member {
    pub snapshot: Snapshot,
    pub character: Character,
    pub skin: Option<Skin>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Work {
    Hold,
    Glide,
    Pose,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Duty {
    pub wave: u32,
    pub work: Work,
    pub lod: u8,
    pub interval: u8,
    /// How many more frames go by before the one that poses it.
    pub frames_left: u8,
    /// Unless it is zero, the span of clip time within which this frame's key is the same.
    pub key_span: Ticks,
}

const NO_DUTY: Duty =
    Duty { wave: u32::MAX, work: Work::Hold, lod: 0, interval: 1, frames_left: 0, key_span: Ticks::ZERO };

/// What all the jobs of a wave are told.
#[derive(Clone, Copy, Debug)]
pub(super) struct Orders {
    pub wave: u32,
    pub step: Step,
    pub stride: usize,
    pub simd: SimdLevel,
    pub is_timed: bool,
    /// Whether the characters' own buffers are likely to have left the cache since the last frame.
    pub is_large: bool,
}

/// Each array is by lane. Moving a page moves only pointers.
#[derive(Debug)]
pub(super) struct Page {
    pub members: Vec<Option<Member>>,
    pub duties: Box<[Duty; PAGE]>,
    /// Equal for characters that can share a pose.
    pub keys: Box<[Option<NonZeroU64>; PAGE]>,
    pub glides: Box<[Option<Box<Glide>>; PAGE]>,
    /// A bit for each lane that has events or diagnostics.
    reports: u32,
    pub spent: Duration,
}

impl Page {
    pub fn new() -> Self {
        Self {
            members: Vec::with_capacity(PAGE),
            duties: Box::new([NO_DUTY; PAGE]),
            keys: Box::default(),
            glides: Box::default(),
            reports: 0,
            spent: Duration::ZERO,
        }
    }

    pub fn vacate(&mut self, lane: usize) -> (Option<Member>, Option<Box<Glide>>) {
        (self.duties[lane], self.keys[lane]) = (NO_DUTY, None);
        self.reports &= !(1 << lane);
        (self.members[lane].take(), self.glides[lane].take())
    }

    pub fn reporting(&self) -> impl Iterator<Item = (usize, &Character)> {
        let lanes =
            (0..PAGE - self.reports.leading_zeros() as usize).filter(|lane| self.reports >> lane & 1 == 1);
        lanes.filter_map(|lane| Some((lane, &self.members[lane].as_ref()?.character)))
    }

    pub fn take_snapshots(&mut self, wave: u32, controls: &mut [Option<Controls>], are_needed: &mut [bool]) {
        for (lane, is_needed) in are_needed.iter_mut().enumerate() {
            if *is_needed
                && self.duties[lane].wave == wave
                && let (Some(member), Some(controls)) = (&mut self.members[lane], &mut controls[lane])
            {
                controls.snapshot_into(&mut member.snapshot);
                *is_needed = controls.has_leftovers();
            }
        }
    }

    /// `out` has a stride of matrices for each member.
    pub fn run(&mut self, orders: Orders, out: &mut [[f32; 16]], workspace: &mut CrowdWorkspace) {
        let start = orders.is_timed.then(Instant::now);
        workspace.set_simd(orders.simd);
        let (mut waiting, mut members) = (None, self.members.iter_mut());
        let mut upcoming = Upcoming::new(&self.duties, orders, out);
        for (lane, out) in bytemuck::cast_slice_mut::<_, Matrix>(out).chunks_mut(orders.stride).enumerate() {
            let (Some(member), duty) = (members.next(), self.duties[lane]) else { break };
            let Some(Member { snapshot, character, skin }) =
                member.as_mut().filter(|_| duty.wave == orders.wave)
            else {
                continue;
            };
            let glide = self.glides[lane].as_deref_mut();
            if orders.is_large {
                // A member is asked for one turn before the buffers that are found through it.
                if let [next, after @ ..] = members.as_slice() {
                    prefetch(&after[..after.len().min(1)]);
                    next.iter().for_each(|next| next.character.prefetch(&next.snapshot));
                }
                glide.iter().filter(|_| duty.work != Work::Hold).for_each(|glide| glide.prefetch());
            }
            if duty.work == Work::Pose || duty.key_span != Ticks::ZERO {
                character.update(snapshot, orders.step);
            } else {
                character.simulate(snapshot, orders.step);
            }
            let has_reports = character.events().len() + character.diagnostics().len() > 0;
            self.reports = self.reports & !(1 << lane) | u32::from(has_reports) << lane;
            if duty.key_span != Ticks::ZERO {
                self.keys[lane] = key(character, skin.as_ref(), duty);
            }
            if duty.work != Work::Hold {
                let place = (out, upcoming.advance());
                match glide {
                    Some(glide) => workspace.glide((character, duty), glide, skin.as_ref(), place),
                    None => workspace.pose((character, duty.lod), skin.as_ref(), place, &mut waiting),
                }
            }
        }
        workspace.flush(&mut waiting);
        self.spent += start.map_or(Duration::ZERO, |start| start.elapsed());
    }
}

/// Where the matrices are that a job writes two characters later.
struct Upcoming {
    first: Ahead,
    stride: usize,
    /// A bit for each lane still to come. The next page is taken to be like this one.
    lanes: u64,
}

impl Upcoming {
    fn new(duties: &[Duty; PAGE], orders: Orders, out: &[[f32; 16]]) -> Self {
        let is_written = |duty: &Duty| duty.wave == orders.wave && duty.work != Work::Hold;
        let lanes = duties.iter().rev().fold(0, |lanes, duty| lanes << 1 | u64::from(is_written(duty)));
        let mut upcoming =
            Self { first: Ahead::at(out), stride: orders.stride, lanes: lanes << PAGE | lanes };
        upcoming.advance();
        upcoming.advance();
        upcoming
    }

    #[inline]
    fn advance(&mut self) -> Ahead {
        let lane = self.lanes.trailing_zeros() as usize;
        self.lanes &= self.lanes.wrapping_sub(1);
        self.first.plus(lane * self.stride)
    }
}

fn key(character: &Character, skin: Option<&Skin>, duty: Duty) -> Option<NonZeroU64> {
    let mut hasher = DefaultHasher::new();
    skin.map(|skin| Arc::as_ptr(&skin.0).addr()).hash(&mut hasher);
    character.hash_pose(duty.lod, duty.key_span, &mut hasher)?;
    NonZeroU64::new(hasher.finish())
}

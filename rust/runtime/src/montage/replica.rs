//! Montage state in a few bytes, for machines that follow a character and do not predict it.

use super::playback::Playback;
use super::sheet::NO_SECTION;
use super::{MontagePhase, Notices, Order, PlaybackId, Repertoire, Stage, StageView, Start};
use crate::time::{Playhead, Timeline};
use crate::{Diagnostic, MontageId, SectionId, SlotId, Ticks, limits};
use serde::{Deserialize, Serialize};

const FORMAT: u8 = 1;
/// A position is sent in these: 1/18,000 s, which divides a frame at every common rate.
const UNIT: i64 = Ticks::SECOND.0 / 18_000;

/// One playback.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    serial: u32,
    montage: u16,
    slot: Option<SlotId>,
    section: u8,
    next: u8,
    is_paused: bool,
    /// From the section's start.
    position: u32,
    rate: f32,
}

/// What a character's montages are doing, to be sent to others. [`crate::Controls::correct_montages`] takes it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MontageReplica {
    /// The start of its plan's hash.
    plan: [u8; 2],
    plays: u32,
    entries: [Entry; limits::MONTAGES_PLAYING],
    count: usize,
}

/// Bytes that are not a [`MontageReplica`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the bytes are not a montage replica that this version of PosePlan can read")]
pub struct InvalidReplica;

impl MontageReplica {
    /// The most that [`Self::write`] appends.
    pub const MOST_BYTES: usize = 9 + 24 * limits::MONTAGES_PLAYING;

    fn entries(&self) -> &[Entry] {
        &self.entries[..self.count]
    }

    /// The inverse of [`Self::orders`].
    pub(crate) fn from_parts(hash: &[u8], plays: u32, entries: &[Entry]) -> Self {
        let mut replica = Self { plays, count: entries.len(), ..Self::default() };
        replica.entries[..entries.len()].copy_from_slice(entries);
        replica.relabelled(hash)
    }

    /// For a plan that is known to be its own, though that may now hash differently.
    pub(crate) fn relabelled(self, hash: &[u8]) -> Self {
        Self { plan: [hash[0], hash[1]], ..self }
    }

    /// Whether no montage is playing.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Appends its bytes: about 5, and 13 for each playback.
    pub fn write(&self, bytes: &mut Vec<u8>) {
        let mut buffer = [0; Self::MOST_BYTES];
        let written = postcard::to_slice(&(FORMAT, self.plan, self.plays, self.entries()), &mut buffer);
        bytes.extend_from_slice(written.expect("the buffer has room for every field at its longest"));
    }

    /// From exactly the bytes that [`Self::write`] appended.
    pub fn read(bytes: &[u8]) -> Result<Self, InvalidReplica> {
        let ((format, plan, plays, count), mut rest): ((u8, _, _, usize), _) =
            postcard::take_from_bytes(bytes).map_err(|_| InvalidReplica)?;
        let mut replica = Self { plan, plays, count, ..Self::default() };
        for entry in replica.entries.get_mut(..count).ok_or(InvalidReplica)? {
            (*entry, rest) = postcard::take_from_bytes(rest).map_err(|_| InvalidReplica)?;
        }
        (format == FORMAT && rest.is_empty()).then_some(replica).ok_or(InvalidReplica)
    }

    /// What brings a character into line with it. `None` if it is not of this plan.
    pub(crate) fn orders<'a>(
        &'a self,
        (repertoire, hash): (&Repertoire, &[u8]),
        age: Ticks,
        tolerance: Ticks,
    ) -> Option<impl Iterator<Item = Order> + Clone + use<'a>> {
        let fits = |entry: &Entry| {
            repertoire.montages.get(usize::from(entry.montage)).is_some_and(|montage| {
                let has = |section: u8| usize::from(section) < montage.sections.len();
                has(entry.section)
                    && (entry.next == NO_SECTION || has(entry.next))
                    && entry
                        .slot
                        .is_none_or(|slot| slot.get() < repertoire.slots.len() && montage.reels.len() <= 1)
                    && entry.rate.abs() <= limits::MAGNITUDE
            })
        };
        let corrections = self.entries().iter().map(move |&entry| Order::Correct { entry, age, tolerance });
        (hash.starts_with(&self.plan) && self.entries().iter().all(fits))
            .then(|| corrections.chain([Order::Prune { plays: self.plays, tolerance }]))
    }
}

impl StageView<'_> {
    pub fn replica(&self, hash: &[u8]) -> MontageReplica {
        let plays = self.head.map_or(0, |head| head.plays);
        let mut replica = MontageReplica { plan: [hash[0], hash[1]], plays, ..Default::default() };
        for playback in self.live().filter(|playback| playback.phase() != MontagePhase::Stopping) {
            let section = &playback.montage(self.repertoire).sections[usize::from(playback.section)];
            replica.entries[replica.count] = Entry {
                serial: playback.serial,
                montage: playback.montage,
                slot: playback.moved_to(),
                section: playback.section,
                next: playback.links[usize::from(playback.section)],
                is_paused: playback.is_paused != 0,
                position: ((playback.position() - section.start).0 / UNIT) as u32,
                rate: playback.rate,
            };
            replica.count += 1;
        }
        replica
    }
}

fn is_later(serial: u32, other: u32) -> bool {
    serial.wrapping_sub(other).cast_signed() > 0
}

/// How far a playback has still to go in its section.
fn to_edge(playback: &Playback, repertoire: &Repertoire) -> Ticks {
    let montage = playback.montage(repertoire);
    let (bounds, at) = (&montage.sections[usize::from(playback.section)], playback.position());
    if playback.rate(montage).is_reverse() { at - bounds.start } else { bounds.end - at }
}

/// How far `behind` must go to reach `ahead`, if that is in the section that it enters next.
fn across_edge(behind: &Playback, ahead: &Playback, repertoire: &Repertoire) -> Option<Ticks> {
    let montage = behind.montage(repertoire);
    let bounds = &montage.sections[usize::from(ahead.section)];
    (behind.onward(montage, behind.rate(montage).is_reverse()) == Some(ahead.section))
        .then(|| to_edge(behind, repertoire) + (bounds.end - bounds.start) - to_edge(ahead, repertoire))
}

impl Stage<'_> {
    pub(super) fn correct(
        &mut self,
        id: PlaybackId,
        entry: &Entry,
        (age, tolerance): (Ticks, Ticks),
        notices: &mut Notices,
    ) -> Option<Diagnostic> {
        let (repertoire, montage) = (self.repertoire, &self.repertoire.montages[usize::from(entry.montage)]);
        let start = Start {
            montage: MontageId(entry.montage),
            slot: entry.slot,
            rate: entry.rate,
            section: Some(SectionId(entry.section.into())),
            start: None,
            blend_in: None,
            blend_out: None,
            is_paused: entry.is_paused,
        };
        let (mut wanted, bounds) =
            (Playback::new(id, entry.serial, &start, montage), &montage.sections[usize::from(entry.section)]);
        wanted.links[usize::from(entry.section)] = entry.next;
        let sent = (bounds.start + Ticks(i64::from(entry.position) * UNIT)).min(bounds.end);
        let is_at_entry = (sent - wanted.position()).0.abs() <= tolerance.0;
        let (entered, age) = (wanted.playhead, crate::Step::from_ticks(age).unwrap_or_default());
        wanted.playhead = Playhead::joining(Timeline::UNKNOWN, sent);
        wanted.coast(montage, age);

        let same_serial = self.playbacks.iter().position(|own| own.is_live() && own.serial == entry.serial);
        let (place, evicted) = match same_serial {
            Some(place) if self.playbacks[place].montage == entry.montage => (place, None),
            // It has already ended here.
            None if !is_later(entry.serial, self.head.plays) => return None,
            _ => {
                same_serial.into_iter().for_each(|mistaken| self.stop(mistaken, None, notices));
                let (place, evicted) = self.play(id, entry.serial, &start, notices);
                // One that is heard of in time plays from its start, and so fires what is there.
                self.playbacks[place].playhead =
                    if is_at_entry { entered } else { Playhead::joining(Timeline::UNKNOWN, sent) };
                (place, evicted)
            }
        };
        let own = &mut self.playbacks[place];
        (own.is_confirmed, own.rate, own.is_paused) = (1, entry.rate, entry.is_paused.into());
        if own.phase() == MontagePhase::Playing && montage.source.is_none() {
            own.links[usize::from(entry.section)] = entry.next;
            let within =
                (own.section == wanted.section).then(|| Ticks((own.position() - wanted.position()).0.abs()));
            let errors =
                [within, across_edge(own, &wanted, repertoire), across_edge(&wanted, own, repertoire)];
            if errors.into_iter().flatten().all(|error| error > tolerance) {
                (own.section, own.playhead, own.turned) = (wanted.section, wanted.playhead, 0.0);
            }
        }
        evicted
    }

    /// Stops what the sender had started and no longer plays, unless it is about to end anyway.
    pub(super) fn prune(&mut self, plays: u32, tolerance: Ticks, notices: &mut Notices) {
        for place in 0..self.playbacks.len() {
            let own = &mut self.playbacks[place];
            let is_confirmed = std::mem::take(&mut own.is_confirmed) != 0;
            if !own.is_live()
                || is_confirmed
                || is_later(own.serial, plays)
                || own.phase() != MontagePhase::Playing
            {
                continue;
            }
            let montage = own.montage(self.repertoire);
            let is_last = own.onward(montage, own.rate(montage).is_reverse()).is_none();
            let is_ending = is_last && montage.blends_out_by_itself && own.is_paused == 0 && own.rate != 0.0;
            if !is_ending || to_edge(own, self.repertoire) > tolerance {
                self.stop(place, None, notices);
            }
        }
        if is_later(plays, self.head.plays) {
            self.head.plays = plays;
        }
    }
}

impl Playback {
    /// Where a step would take it by its links alone. It is for the age of a replica, so a few sections will do.
    fn coast(&mut self, montage: &super::Montage, step: crate::Step) {
        let rate = self.rate(montage);
        let mut left = if self.is_paused == 0 { rate.distance_in(step.ticks()) } else { Ticks::ZERO };
        for _ in 0..limits::MONTAGE_PARTS {
            let (bounds, at) = (&montage.sections[usize::from(self.section)], self.position());
            let to =
                if rate.is_reverse() { (at - left).max(bounds.start) } else { (at + left).min(bounds.end) };
            (left, self.playhead) =
                (left - Ticks((to - at).0.abs()), Playhead::joining(Timeline::UNKNOWN, to));
            match self.onward(montage, rate.is_reverse()).filter(|_| left > Ticks::ZERO) {
                Some(section) => self.jump(montage, section),
                None => return,
            }
        }
    }
}

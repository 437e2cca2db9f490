//! One playing of a montage, as plain bytes.

use super::sheet::NO_SECTION;
use super::{Change, Montage, PlaybackId, Repertoire, Start, Which};
use crate::graph::{Passage, TransitionKind};
use crate::time::{Playhead, Rate, Timeline};
use crate::{MontageId, SectionId, SlotId, Ticks, limits};
use bytemuck::{Pod, Zeroable};

const NO_SLOT: u16 = u16::MAX;

/// How far a playback has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MontagePhase {
    /// It follows its sections, and takes commands.
    Playing,
    /// It is blending out as it nears its end. It still has events and root motion.
    Finishing,
    /// It was stopped or interrupted, and only its pose is left.
    Stopping,
}

/// A playback as the last update left it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MontageStatus {
    /// As [`crate::Controls::play_montage`] returned it.
    pub id: PlaybackId,
    /// What it plays.
    pub montage: MontageId,
    /// Its first slot.
    pub slot: SlotId,
    /// Where it is.
    pub section: SectionId,
    /// Where it will go from that section's end.
    pub next: Option<SectionId>,
    /// In the montage's time.
    pub position: Ticks,
    /// Before the montage's own.
    pub rate: f32,
    /// Its own weight, before any budget.
    pub weight: f32,
    /// Whether its clock is held.
    pub is_paused: bool,
    /// Whether it is on its way out.
    pub phase: MontagePhase,
}

/// All zeros is an empty place.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Playback {
    pub id: u64,
    pub playhead: Playhead,
    pub blend_in: Passage,
    /// It stands still while playing, goes by the montage's time while finishing, and by the clock while stopping.
    pub blend_out: Passage,
    /// The weight that a stop leaves from.
    level: f32,
    pub rate: f32,
    /// How far the present warp window has turned the character, in radians.
    pub turned: f32,
    /// Counts the character's playbacks. Unlike `id`, it is the same on a machine that is sent only replicas.
    pub serial: u32,
    /// A bit for each notify state whose begin has been delivered, and its end not yet.
    pub open: u32,
    pub montage: u16,
    slot: u16,
    pub section: u8,
    phase: u8,
    pub is_paused: u8,
    pub was_interrupted: u8,
    /// Set between a replica's `Correct` and its `Prune`.
    pub is_confirmed: u16,
    pub has_advanced: u16,
    /// Each section's next.
    pub links: [u8; limits::MONTAGE_PARTS],
}

impl Playback {
    const PHASES: [MontagePhase; 3] =
        [MontagePhase::Playing, MontagePhase::Finishing, MontagePhase::Stopping];

    pub fn new(id: PlaybackId, serial: u32, start: &Start, montage: &Montage) -> Self {
        let mut playback = Self {
            id: id.0,
            blend_in: start.blend_in.unwrap_or(montage.blend_in),
            blend_out: start.blend_out.unwrap_or(montage.blend_out),
            rate: start.rate,
            serial,
            montage: start.montage.0,
            slot: start.slot.map_or(NO_SLOT, |slot| slot.0),
            is_paused: start.is_paused.into(),
            links: [NO_SECTION; limits::MONTAGE_PARTS],
            ..Self::zeroed()
        };
        for (link, section) in playback.links.iter_mut().zip(&montage.sections) {
            *link = section.next.map_or(NO_SECTION, |next| next.0 as u8);
        }
        let last = if playback.rate(montage).is_reverse() { montage.sections.len() - 1 } else { 0 };
        let section = start.section.map_or(last, SectionId::get);
        match start.start {
            Some(time) => {
                let origin = start.section.map_or(Ticks::ZERO, |_| montage.sections[section].start);
                playback.seek(montage, origin + time);
                playback.playhead = Playhead::start(Timeline::UNKNOWN, playback.position());
            }
            None => playback.jump(montage, section as u8),
        }
        playback
    }

    pub fn is_live(&self) -> bool {
        self.id != 0
    }

    pub fn montage<'a>(&self, repertoire: &'a Repertoire) -> &'a Montage {
        &repertoire.montages[usize::from(self.montage)]
    }

    pub fn phase(&self) -> MontagePhase {
        Self::PHASES[usize::from(self.phase)]
    }

    pub fn set_phase(&mut self, phase: MontagePhase) {
        self.phase = phase as u8;
    }

    pub fn position(&self) -> Ticks {
        self.playhead.position()
    }

    pub fn rate(&self, montage: &Montage) -> Rate {
        Rate::new(self.rate * montage.rate)
    }

    pub fn moved_to(&self) -> Option<SlotId> {
        (self.slot != NO_SLOT).then_some(SlotId(self.slot))
    }

    pub fn slots(&self, montage: &Montage) -> impl Iterator<Item = SlotId> + Clone {
        let moved_to = self.moved_to();
        montage.slots().map(move |own| moved_to.unwrap_or(own))
    }

    pub fn first_slot(&self, montage: &Montage) -> SlotId {
        self.slots(montage).next().expect("a montage has a slot")
    }

    pub fn groups(&self, repertoire: &Repertoire) -> u32 {
        self.slots(self.montage(repertoire))
            .fold(0, |groups, slot| groups | repertoire.slots[slot.get()].group)
    }

    pub fn is(&self, which: Which, repertoire: &Repertoire) -> bool {
        self.is_live()
            && match which {
                Which::Playback(id) => id.0 == self.id,
                Which::Montage(montage) => montage.0 == self.montage,
                Which::Slot(slot) => self.slots(self.montage(repertoire)).any(|own| own == slot),
                Which::All => true,
            }
    }

    /// How far it has blended in.
    pub fn rise(&self) -> f32 {
        if !self.blend_in.is_over() && self.blend_in.kind() == TransitionKind::Fade {
            self.blend_in.share().at(0.0)
        } else {
            1.0
        }
    }

    pub fn weight(&self) -> f32 {
        match self.phase() {
            MontagePhase::Playing => self.rise(),
            MontagePhase::Finishing => self.rise() * (1.0 - self.blend_out.share().at(0.0)),
            MontagePhase::Stopping => self.level * (1.0 - self.blend_out.share().at(0.0)),
        }
    }

    /// Leaves from its present weight. A second stop can hurry the first, but not put it off.
    pub fn stop(&mut self, blend: Passage) {
        let is_stopping = self.phase() == MontagePhase::Stopping;
        if !is_stopping || blend.length < self.blend_out.length - self.blend_out.elapsed {
            (self.level, self.blend_out) = (self.weight(), blend);
        }
        self.set_phase(MontagePhase::Stopping);
    }

    /// To the edge of a section that it moves away from. What is there will fire.
    pub fn jump(&mut self, montage: &Montage, section: u8) {
        let bounds = &montage.sections[usize::from(section)];
        let edge = if self.rate(montage).is_reverse() { bounds.end } else { bounds.start };
        (self.section, self.playhead, self.turned) = (section, Playhead::start(Timeline::UNKNOWN, edge), 0.0);
    }

    /// It fires nothing, even where it lands.
    pub fn seek(&mut self, montage: &Montage, time: Ticks) {
        let time = time.clamp(Ticks::ZERO, montage.duration());
        self.section = montage.section_at(time, self.rate(montage).is_reverse());
        (self.playhead, self.turned) = (Playhead::joining(Timeline::UNKNOWN, time), 0.0);
    }

    /// Any but a stop. One that is blending out keeps to its way.
    pub fn change(&mut self, change: Change, montage: &Montage) {
        let can_steer = self.phase() == MontagePhase::Playing && montage.source.is_none();
        let has = |section: SectionId| can_steer && section.get() < montage.sections.len();
        match change {
            Change::Rate(rate) => self.rate = rate,
            Change::Pause(is_paused) => self.is_paused = is_paused.into(),
            Change::Seek(time) if can_steer => self.seek(montage, time),
            Change::Jump(section) if has(section) => self.jump(montage, section.0 as u8),
            Change::Link { from, to }
                if has(from) && to.is_none_or(has) && montage.duration() > Ticks::ZERO =>
            {
                self.links[from.get()] = to.map_or(NO_SECTION, |to| to.0 as u8);
            }
            _ => {}
        }
    }

    /// The section that it enters from the edge of its own. Backwards, that is one which leads here.
    pub fn onward(&self, montage: &Montage, is_reverse: bool) -> Option<u8> {
        let (own, links) = (self.section, &self.links[..montage.sections.len()]);
        if !is_reverse {
            return Some(links[usize::from(own)]).filter(|&next| next != NO_SECTION);
        }
        let mut candidates = (0..=own).rev().chain(own + 1..links.len() as u8);
        candidates.find(|&section| links[usize::from(section)] == own)
    }

    pub fn status(&self, repertoire: &Repertoire) -> MontageStatus {
        let montage = self.montage(repertoire);
        MontageStatus {
            id: PlaybackId(self.id),
            montage: MontageId(self.montage),
            slot: self.first_slot(montage),
            section: SectionId(self.section.into()),
            next: self.onward(montage, false).map(|next| SectionId(next.into())),
            position: self.position(),
            rate: self.rate,
            weight: self.weight(),
            is_paused: self.is_paused != 0,
            phase: self.phase(),
        }
    }

    /// For a live one, in state that may have been damaged.
    pub fn is_valid(&self, repertoire: &Repertoire, masks: usize) -> bool {
        let Some(montage) = repertoire.montages.get(usize::from(self.montage)) else { return false };
        let Some(section) = montage.sections.get(usize::from(self.section)) else { return false };
        let sections = montage.sections.len();
        self.playhead.is_within(section.end)
            && self.position() >= section.start
            && usize::from(self.phase) < Self::PHASES.len()
            && self
                .moved_to()
                .is_none_or(|slot| slot.get() < repertoire.slots.len() && montage.reels.len() <= 1)
            && self.links[..sections].iter().all(|&next| usize::from(next) < sections || next == NO_SECTION)
            && u64::from(self.open) >> montage.states.len() == 0
            && self.blend_in.is_valid(masks)
            && self.blend_out.is_valid(masks)
            && (0.0..=1.0).contains(&self.level)
            && self.rate.abs() <= limits::MAGNITUDE
            && self.turned.abs() <= limits::MAGNITUDE
    }
}

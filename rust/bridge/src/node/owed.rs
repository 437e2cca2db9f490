//! The ends that the game is waiting for. They are kept on its side, since the character that would have given them
//! may be lost with its node, to a reload or a panic, or be rolled back.

use super::ffi::ReportKind;
use super::mailbox::{Envelope, Mailbox};
use crate::ffi::EventKind;
use poseplan::montage::{MontagePhase, PlaybackId};
use poseplan::{Character, MontageId, Plan};

type Of = (MontageId, PlaybackId);

struct Awaited {
    of: Of,
    /// Once it is blending out: whether it was interrupted.
    result: Option<bool>,
    /// Whether its command is in a snapshot that the character will update from.
    is_sent: bool,
}

#[derive(Default)]
pub(super) struct Owed {
    playbacks: Vec<Awaited>,
    /// Those that the character was last seen to have. A restore can bring back one whose end the game has heard.
    live: Vec<Of>,
    /// Each notify state that the game has seen begin.
    states: Vec<(Of, Vec<u8>)>,
    /// The names of those that have ended, kept so that the next does not allocate.
    spare_names: Vec<Vec<u8>>,
}

impl Owed {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.playbacks.is_empty() && self.states.is_empty()
    }

    pub fn montage_of(&self, playback: PlaybackId) -> Option<MontageId> {
        let mut known = self.live.iter().chain(self.playbacks.iter().rev().map(|it| &it.of));
        known.find(|of| of.1 == playback).map(|of| of.0)
    }

    pub fn note_live(&mut self, character: &Character) {
        self.live.clear();
        self.live.extend(character.montages().map(|live| (live.montage, live.id)));
    }

    /// A replay gives a playback the number that it had.
    pub fn expect(&mut self, of: Of) {
        match self.playbacks.iter_mut().find(|it| it.of == of) {
            Some(known) => known.is_sent = false,
            None => self.playbacks.push(Awaited { of, result: None, is_sent: false }),
        }
    }

    /// No command is waiting any more.
    #[inline]
    pub fn note_sent(&mut self) {
        self.playbacks.iter_mut().for_each(|it| it.is_sent = true);
    }

    /// Whether the game should be told. It never hears the end of a state that it did not hear begin.
    pub fn admit(&mut self, envelope: &Envelope, name: &[u8]) -> bool {
        let Some(of) = envelope.montage else { return !envelope.is_repeat };
        match envelope.event {
            EventKind::StateBegin if !envelope.is_repeat => {
                let mut kept = self.spare_names.pop().unwrap_or_default();
                name.clone_into(&mut kept);
                self.states.push((of, kept));
            }
            EventKind::StateEnd if !envelope.is_repeat => {
                // A replay may have given its playback another number.
                let named = self.states.iter().enumerate().filter(|(_, (_, open))| open == name);
                let Some((at, _)) = named.min_by_key(|(_, (other, _))| *other != of) else { return false };
                self.spare_names.push(self.states.remove(at).1);
            }
            EventKind::BlendingOut => {
                let awaited = self.playbacks.iter_mut().filter(|it| it.of == of);
                awaited.for_each(|it| it.result = Some(envelope.was_interrupted));
            }
            EventKind::Ended => self.playbacks.retain(|it| it.of != of),
            _ => {}
        }
        !envelope.is_repeat
    }

    /// After an update: ends what a restore undid or another node had, and awaits what a save or a replica brought.
    pub fn settle(&mut self, character: &Character, reports: &mut Mailbox) {
        let mut at = 0;
        while let Some((_, name)) = self.states.get(at) {
            let real = character.open_states().filter(|(_, open)| open.as_bytes() == name).count();
            if self.states.iter().filter(|(_, open)| open == name).count() > real {
                end_state(&self.states.remove(at), character.plan(), reports);
            } else {
                at += 1;
            }
        }
        let is_live = |of: Of| character.montages().any(|live| (live.montage, live.id) == of);
        self.end_playbacks(|it| it.is_sent && !is_live(it.of), character.plan(), reports);
        for live in character.montages() {
            let of = (live.montage, live.id);
            if self.playbacks.iter().all(|it| it.of != of) {
                let result =
                    (live.phase != MontagePhase::Playing).then_some(live.phase == MontagePhase::Stopping);
                self.playbacks.push(Awaited { of, result, is_sent: true });
            }
        }
    }

    /// For a character that will say no more.
    pub fn end(&mut self, plan: &Plan, reports: &mut Mailbox) {
        self.live.clear();
        self.states.drain(..).for_each(|state| end_state(&state, plan, reports));
        self.end_playbacks(|_| true, plan, reports);
    }

    fn end_playbacks(&mut self, is_over: impl Fn(&Awaited) -> bool, plan: &Plan, reports: &mut Mailbox) {
        for Awaited { of, result, .. } in self.playbacks.extract_if(.., |it| is_over(it)) {
            let (name, was_interrupted) = (montage_name(plan, of.0), result.unwrap_or(true));
            for event in
                result.is_none().then_some(EventKind::BlendingOut).into_iter().chain([EventKind::Ended])
            {
                reports.post(Envelope { was_interrupted, ..stand_in(event, of) }, name, name);
            }
        }
    }
}

fn end_state((of, name): &(Of, Vec<u8>), plan: &Plan, reports: &mut Mailbox) {
    reports.post(
        stand_in(EventKind::StateEnd, *of),
        &String::from_utf8_lossy(name),
        montage_name(plan, of.0),
    );
}

fn stand_in(event: EventKind, of: Of) -> Envelope {
    Envelope { event, montage: Some(of), ..Envelope::new(ReportKind::Event) }
}

pub(super) fn montage_name(plan: &Plan, montage: MontageId) -> &str {
    plan.montages().get(montage.get()).map_or("", |montage| montage.name())
}

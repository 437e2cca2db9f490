//! Reports on their way to the game thread. Once it has grown, passing them on allocates nothing.

use super::ffi::{Report, ReportKind};
use crate::convert::NO_INDEX;
use crate::ffi::EventKind;
use poseplan::MontageId;
use poseplan::montage::PlaybackId;
use std::collections::VecDeque;

/// Events and diagnostics beyond this many are counted and dropped, in case nobody is reading.
pub(super) const CAPACITY: usize = poseplan::limits::EVENTS_PER_UPDATE;

/// A report less its name and text.
#[derive(Clone, Copy)]
pub(super) struct Envelope {
    pub kind: ReportKind,
    pub code: &'static str,
    pub layer: i32,
    pub handle: i32,
    pub track: u64,
    pub event: EventKind,
    pub montage: Option<(MontageId, PlaybackId)>,
    pub was_interrupted: bool,
    pub identity: u64,
    /// A replay has fired it again, so it must not reach the game.
    pub is_repeat: bool,
}

impl Envelope {
    pub fn new(kind: ReportKind) -> Self {
        Self {
            kind,
            code: "",
            layer: NO_INDEX,
            handle: NO_INDEX,
            track: 0,
            event: EventKind::Point,
            montage: None,
            was_interrupted: false,
            identity: 0,
            is_repeat: false,
        }
    }

    /// The host frees things on the others, or waits for them, so they must arrive.
    fn may_drop(&self) -> bool {
        matches!(self.kind, ReportKind::Event | ReportKind::Diagnostic)
            && !matches!(self.event, EventKind::StateEnd | EventKind::BlendingOut | EventKind::Ended)
    }
}

#[derive(Default)]
pub(super) struct Mailbox {
    /// With the lengths of their names and texts.
    envelopes: VecDeque<(Envelope, usize, usize)>,
    bytes: VecDeque<u8>,
    dropped: u64,
}

impl Mailbox {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.envelopes.is_empty() && self.dropped == 0
    }

    pub fn post(&mut self, envelope: Envelope, name: &str, text: &str) {
        if self.admit(envelope, name.len(), text.len()) {
            self.bytes.extend(name.bytes().chain(text.bytes()));
        }
    }

    pub fn post_diagnostic(&mut self, code: &'static str, text: &str) {
        self.post(Envelope { code, ..Envelope::new(ReportKind::Diagnostic) }, code, text);
    }

    fn has_room_for(&self, envelope: &Envelope) -> bool {
        self.envelopes.len() < CAPACITY || !envelope.may_drop()
    }

    fn admit(&mut self, envelope: Envelope, name: usize, text: usize) -> bool {
        if !self.has_room_for(&envelope) {
            self.dropped += 1;
            return false;
        }
        self.envelopes.push_back((envelope, name, text));
        true
    }

    /// `is_wanted` is given each that there is room for, with its name.
    pub fn forward_to(&mut self, other: &mut Self, mut is_wanted: impl FnMut(&Envelope, &[u8]) -> bool) {
        let mut rest: &[u8] = self.bytes.make_contiguous();
        for (envelope, name, text) in self.envelopes.drain(..) {
            let bytes;
            (bytes, rest) = rest.split_at(name + text);
            let is_refused = other.has_room_for(&envelope) && !is_wanted(&envelope, &bytes[..name]);
            if !is_refused && other.admit(envelope, name, text) {
                other.bytes.extend(bytes);
            }
        }
        self.bytes.clear();
        other.dropped += std::mem::take(&mut self.dropped);
    }

    pub fn take(&mut self, report: &mut Report) -> bool {
        if self.envelopes.is_empty() && self.dropped > 0 {
            let text = format!("{} reports were dropped, because none was read in time", self.dropped);
            self.dropped = 0;
            self.post_diagnostic("EventsDropped", &text);
        }
        let Some((envelope, name, text)) = self.envelopes.pop_front() else { return false };
        let Envelope { kind, code, layer, handle, track, event, montage, was_interrupted, identity, .. } =
            envelope;
        for (out, length) in [(&mut report.name, name), (&mut report.text, text)] {
            out.clear();
            out.extend(self.bytes.drain(..length));
        }
        (report.kind, report.code, report.layer) = (kind, code.as_bytes(), layer);
        (report.handle, report.track) = (handle, track);
        (report.event, report.was_interrupted, report.identity) = (event, was_interrupted, identity);
        report.playback = montage.map_or(0, |(_, playback)| playback.to_bits());
        true
    }
}

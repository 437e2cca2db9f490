//! Reports on their way to the game thread. Once it has grown, passing them on allocates nothing.

use super::ffi::{Report, ReportKind};
use crate::convert::NO_INDEX;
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
}

impl Envelope {
    pub fn new(kind: ReportKind) -> Self {
        Self { kind, code: "", layer: NO_INDEX, handle: NO_INDEX, track: 0 }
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

    fn admit(&mut self, envelope: Envelope, name: usize, text: usize) -> bool {
        // The host frees things on the other kinds, so they must arrive.
        let may_drop = matches!(envelope.kind, ReportKind::Event | ReportKind::Diagnostic);
        if may_drop && self.envelopes.len() >= CAPACITY {
            self.dropped += 1;
            return false;
        }
        self.envelopes.push_back((envelope, name, text));
        true
    }

    pub fn forward_to(&mut self, other: &mut Self) {
        for (envelope, name, text) in self.envelopes.drain(..) {
            let bytes = self.bytes.drain(..name + text);
            if other.admit(envelope, name, text) {
                other.bytes.extend(bytes);
            }
        }
        other.dropped += std::mem::take(&mut self.dropped);
    }

    pub fn take(&mut self, report: &mut Report) -> bool {
        if self.envelopes.is_empty() && self.dropped > 0 {
            let text = format!("{} reports were dropped, because none was read in time", self.dropped);
            self.dropped = 0;
            self.post_diagnostic("EventsDropped", &text);
        }
        let Some((Envelope { kind, code, layer, handle, track }, name, text)) = self.envelopes.pop_front()
        else {
            return false;
        };
        for (out, length) in [(&mut report.name, name), (&mut report.text, text)] {
            out.clear();
            out.extend(self.bytes.drain(..length));
        }
        (report.kind, report.code, report.layer) = (kind, code.as_bytes(), layer);
        (report.handle, report.track) = (handle, track);
        true
    }
}

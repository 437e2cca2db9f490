//! Which notifies an update touched. It keeps no state: the host pairs a notify state's begin with its end.

use super::{Notify, PoseSource};
use crate::compose::{Lineup, Playing};
use crate::montage::Runs;
use crate::plan::Site;
use crate::time::Span;
use crate::vm::Program;
use crate::{LayerId, Plan, Ticks};

/// A notify that a playhead arrived at or passed, or one with a duration that it was inside.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NotifyHit<'a> {
    /// The notify.
    pub notify: &'a Notify,
    /// Its name, or beneath a mirror the opposite one.
    pub name: &'a str,
    /// Its place among its clip's notifies.
    pub index: usize,
    /// Its clip. `None` for a late one.
    pub source: Option<PoseSource>,
    /// The layer that plays it.
    pub layer: LayerId,
    /// The clip's largest effective weight on any bone.
    pub weight: f32,
    /// Where the clip is now, as a share of its length.
    pub phase: f64,
}

pub(crate) fn notify_hits<'a>(
    plan: &'a Plan,
    (lineup, runs): (&'a Lineup, &Runs),
    program: &'a Program,
    mut visit: impl FnMut(NotifyHit<'a>),
) {
    for (row, &Playing { layer, clip: id, time, travel, .. }) in lineup.playing.iter().enumerate() {
        let clip = program.pins.clip(plan, id);
        if clip.header.notifies.is_empty() {
            continue;
        }
        let weight = program.largest_weight(row, plan.masks.classes());
        // The host fires the notifies of what it plays in a slot.
        let is_slot = matches!(plan.sites[layer.get()], Site::Slot { .. });
        if weight == 0.0 || is_slot || !lineup.is_heard(plan, row) {
            continue;
        }
        let (source, phase) = (PoseSource::of(plan, &program.pins, id), clip.phase(time));
        for (index, notify) in clip.header.notifies.iter().enumerate() {
            if travel.spans(clip.timeline()).any(|span| touches(span, travel.is_reverse(), notify)) {
                let name = plan.mirrored_name(lineup.mirror(row), &notify.name);
                visit(NotifyHit { notify, name, index, source, layer, weight, phase });
            }
        }
    }
    runs.visit_segments(&plan.graph.repertoire, |passed| {
        let (clip, source) = (&plan.clips()[passed.clip.get()], Some(PoseSource::Clip(passed.clip)));
        for (index, notify) in clip.header.notifies.iter().enumerate() {
            if passed.spans().any(|span| touches(span, passed.is_reverse, notify))
                && let Some(seat) = super::heard_seat(plan, lineup, program, passed.slot)
            {
                let (name, phase) = (plan.mirrored_name(seat.mirror, &notify.name), clip.phase(passed.time));
                visit(NotifyHit {
                    notify,
                    name,
                    index,
                    source,
                    layer: seat.layer,
                    weight: passed.weight,
                    phase,
                });
            }
        }
    });
}

/// A span that only leaves a notify's last moment behind does not touch it.
fn touches(span: Span, is_reverse: bool, notify: &Notify) -> bool {
    let (start, end) = (notify.time, notify.time + notify.duration);
    let skipped = Ticks((!span.includes_from).into());
    if is_reverse {
        span.to <= end && start <= span.from - skipped
    } else {
        start <= span.to && span.from + skipped <= end
    }
}

//! What each montage is doing, and why one does not show or does not move the character.

use crate::Plan;
use crate::compose::Lineup;
use crate::def::RootMotionMode;
use crate::host::{shown_weight, strongest_seat};
use crate::montage::{MontagePhase, MontageStatus, StageView};
use crate::vm::Program;
use serde::Serialize;
use std::fmt;

/// One playback of a montage.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MontageShare {
    /// The montage's name.
    pub name: String,
    /// Its first slot.
    pub slot: String,
    /// Where it is.
    pub section: String,
    /// Where it will go from that section's end.
    pub next: Option<String>,
    /// Seconds into the montage.
    pub position: f64,
    /// 0 while it is paused.
    pub rate: f32,
    /// Its own, before any budget.
    pub weight: f32,
    /// `playing`, `finishing` or `stopping`.
    pub phase: &'static str,
    /// Its notify states that are open.
    pub states: Vec<String>,
    /// Why its slot shows nothing of it, if so.
    pub refusal: Option<&'static str>,
    /// What becomes of its root motion, if it has any.
    pub root_motion: Option<&'static str>,
}

pub(super) fn shares(
    plan: &Plan,
    stage: &StageView<'_>,
    lineup: &Lineup,
    program: &Program,
) -> Vec<MontageShare> {
    let of = |status: &MontageStatus| &plan.montages()[status.montage.get()];
    let newest =
        stage.statuses().filter(|it| it.phase != MontagePhase::Stopping && of(it).has_root_motion()).last();
    let share = |status: MontageStatus| {
        let (montage, seat) = (of(&status), strongest_seat(lineup, status.slot));
        let section = |section: crate::SectionId| montage.sections()[section.get()].name.clone();
        MontageShare {
            name: montage.name().to_owned(),
            slot: plan.slot_names()[status.slot.get()].clone(),
            section: section(status.section),
            next: status.next.map(section),
            position: status.position.seconds(),
            rate: if status.is_paused { 0.0 } else { status.rate },
            weight: status.weight,
            phase: match status.phase {
                MontagePhase::Playing => "playing",
                MontagePhase::Finishing => "finishing",
                MontagePhase::Stopping => "stopping",
            },
            states: stage
                .open_states()
                .filter(|(id, _)| *id == status.id)
                .map(|(_, name)| name.to_owned())
                .collect(),
            refusal: match seat.map(|seat| shown_weight(plan, lineup, program, seat.layer, seat.weight)) {
                None => Some("its slot is asleep"),
                Some(0.0) => Some("higher priorities or masks leave its slot no bone"),
                Some(_) => None,
            },
            root_motion: montage.has_root_motion().then(|| match plan.def.root_motion {
                RootMotionMode::Ignore => "ignored by the plan",
                _ if status.phase == MontagePhase::Stopping => "ended by its stop",
                RootMotionMode::Everything => "mixed by its weight on the root",
                _ if newest.is_some_and(|newest| newest.id == status.id) => "handed out",
                _ => "left out for a newer montage's",
            }),
        }
    };
    stage.statuses().map(share).collect()
}

impl fmt::Display for MontageShare {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, slot, section, position, rate, weight, phase, .. } = self;
        let next = self.next.as_deref().unwrap_or("its end");
        write!(
            out,
            "{name} in {slot}: {phase} at {position:.4} s, rate {rate}, weight {weight:.3}; section {section}, then {next}"
        )?;
        self.states.iter().try_for_each(|state| write!(out, "; inside {state}"))?;
        self.root_motion.iter().try_for_each(|fate| write!(out, "; root motion {fate}"))?;
        self.refusal.iter().try_for_each(|reason| write!(out, "; not shown, because {reason}"))
    }
}

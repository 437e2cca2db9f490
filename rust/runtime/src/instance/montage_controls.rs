//! The controls for montages. Each is a command, which the next update obeys before its step.

use super::controls::{duration, finite};
use super::scripting::finite_vector;
use crate::actions::{Action, Command};
use crate::graph::{Passage, TransitionKind};
use crate::keys::KeyValue;
use crate::montage::{Blend, Change, MontageReplica, Order, PlayMontage, PlaybackId, Start, Which};
use crate::{ControlError, Controls, SectionId, Ticks, TrackId, Transform, WarpId};

impl Controls {
    /// Starts a montage, and interrupts those that share a slot group with it.
    pub fn play_montage(&mut self, play: PlayMontage) -> Result<PlaybackId, ControlError> {
        let repertoire = &self.plan().graph.repertoire;
        let montage =
            repertoire.montages.get(play.montage.get()).ok_or(ControlError::UnknownId("montage"))?;
        if play.slot.is_some_and(|slot| slot.get() >= repertoire.slots.len()) {
            return Err(ControlError::UnknownId("slot"));
        } else if play.slot.is_some() && montage.slots().count() > 1 {
            return Err(ControlError::SeveralSlots);
        } else if play.section.is_some_and(|section| section.get() >= montage.sections().len()) {
            return Err(ControlError::UnknownId("section"));
        }
        self.order(Order::Play(Start {
            montage: play.montage,
            slot: play.slot,
            rate: finite("rate", play.rate)?,
            section: play.section,
            start: play.start.map(|start| duration("start", start)).transpose()?,
            blend_in: play.blend_in.map(|blend| self.passage(blend)).transpose()?,
            blend_out: play.blend_out.map(|blend| self.passage(blend)).transpose()?,
            is_paused: play.paused,
        }))?;
        Ok(PlaybackId(self.commands_issued))
    }

    /// Blends out, by the playback's own blend unless one is given. It has no more events or root motion.
    pub fn stop_montage(
        &mut self,
        which: impl Into<Which>,
        blend: Option<Blend>,
    ) -> Result<(), ControlError> {
        let blend = blend.map(|blend| self.passage(blend)).transpose()?;
        self.change(which.into(), Change::Stop(blend), [None; 2])
    }

    /// Goes on from the start of a section, or when playing backwards from its end. The jump moves nothing.
    pub fn jump_to_section(
        &mut self,
        which: impl Into<Which>,
        section: SectionId,
    ) -> Result<(), ControlError> {
        self.change(which.into(), Change::Jump(section), [Some(section), None])
    }

    /// Says where the playback goes from the end of `from`. With `None` it ends there.
    pub fn set_next_section(
        &mut self,
        which: impl Into<Which>,
        from: SectionId,
        to: Option<SectionId>,
    ) -> Result<(), ControlError> {
        self.change(which.into(), Change::Link { from, to }, [Some(from), to])
    }

    /// Goes on from a time in the montage. It fires nothing and moves nothing.
    pub fn set_montage_position(
        &mut self,
        which: impl Into<Which>,
        seconds: f32,
    ) -> Result<(), ControlError> {
        self.change(which.into(), Change::Seek(duration("position", seconds)?), [None; 2])
    }

    /// Changes what multiplies the montage's own rate.
    pub fn set_montage_rate(&mut self, which: impl Into<Which>, rate: f32) -> Result<(), ControlError> {
        self.change(which.into(), Change::Rate(finite("rate", rate)?), [None; 2])
    }

    /// Holds or releases its clock. A blend in, or that of a stop, goes on.
    pub fn set_montage_paused(
        &mut self,
        which: impl Into<Which>,
        is_paused: bool,
    ) -> Result<(), ControlError> {
        self.change(which.into(), Change::Pause(is_paused), [None; 2])
    }

    /// Says where warp windows of this name must bring the character, as seen from where it is now. The place then
    /// stays put as root motion moves the character. Set it again whenever it moves, or anything else moves the character.
    pub fn set_warp_target(&mut self, warp: WarpId, target: Option<&Transform>) -> Result<(), ControlError> {
        if warp.get() >= self.plan().warp_names().len() {
            return Err(ControlError::UnknownId("warp window"));
        }
        let checked = |target: &Transform| {
            let refusal = ControlError::InvalidValue {
                setting: "the rotation's length",
                value: target.rotation.length(),
            };
            let rotation =
                Some(target.rotation).filter(|it| it.is_sane()).and_then(KeyValue::valid).ok_or(refusal)?;
            Ok(Transform::rigid(finite_vector("target", target.translation)?, rotation))
        };
        let target = target.map(checked).transpose()?;
        // Only the last counts, so a target that is set on every frame cannot fill the queue.
        self.pending
            .commands
            .retain(|old| !matches!(old.action, Action::Montage(Order::Aim(other, _)) if other == warp));
        self.order(Order::Aim(warp, target))
    }

    /// Smooths over whatever changes in the next update, such as a host's own montage that cuts in.
    pub fn inertialize(&mut self, seconds: f32) -> Result<(), ControlError> {
        self.order(Order::Inertialize(self.passage(Blend::inertial(seconds))?))
    }

    /// Starts, stops and steers montages to match another machine's, as they were `age` seconds ago. A position is left
    /// alone unless it is more than `tolerance` seconds out. Replicas may be lost or repeated, but give them in order.
    pub fn correct_montages(
        &mut self,
        replica: &MontageReplica,
        age: f32,
        tolerance: f32,
    ) -> Result<(), ControlError> {
        let (plan, age, tolerance) = (self.plan(), duration("age", age)?, duration("tolerance", tolerance)?);
        let age = age.min(Ticks::from_seconds(crate::limits::STEP_SECONDS));
        let orders = replica.orders((&plan.graph.repertoire, &plan.hash), age, tolerance);
        let orders = orders.ok_or(ControlError::ForeignReplica)?;
        // A later replica says all that an earlier one did.
        self.pending.commands.retain(|old| {
            !matches!(old.action, Action::Montage(Order::Correct { .. } | Order::Prune { .. }))
        });
        self.make_room(orders.clone().count())?;
        orders.into_iter().try_for_each(|order| self.order(order))
    }

    fn passage(&self, Blend { seconds, kind, easing }: Blend) -> Result<Passage, ControlError> {
        if kind != TransitionKind::Fade && self.plan().graph.repertoire.inertia.is_none() {
            return Err(ControlError::CannotInertialize);
        }
        Ok(Passage::new(duration("blend", seconds)?, kind, easing))
    }

    /// A section is known only where `which` names a montage. Otherwise a playback that lacks it ignores the command.
    fn change(
        &mut self,
        which: Which,
        change: Change,
        sections: [Option<SectionId>; 2],
    ) -> Result<(), ControlError> {
        let repertoire = &self.plan().graph.repertoire;
        match which {
            Which::Slot(slot) if slot.get() >= repertoire.slots.len() => {
                return Err(ControlError::UnknownId("slot"));
            }
            Which::Montage(montage) => {
                let montage =
                    repertoire.montages.get(montage.get()).ok_or(ControlError::UnknownId("montage"))?;
                if sections.into_iter().flatten().any(|section| section.get() >= montage.sections().len()) {
                    return Err(ControlError::UnknownId("section"));
                }
            }
            _ => {}
        }
        self.order(Order::Change(which, change))
    }

    fn make_room(&mut self, count: usize) -> Result<(), ControlError> {
        self.forget_consumed();
        let capacity = self.plan().capacity.commands;
        if self.pending.commands.len() + count > capacity {
            self.forget_overridden();
        }
        if !self.plan().graph.repertoire.is_used() {
            Err(ControlError::UnknownId("montage"))
        } else if self.pending.commands.len() + count > capacity {
            Err(ControlError::CommandQueueFull(capacity))
        } else {
            Ok(())
        }
    }

    fn order(&mut self, order: Order) -> Result<(), ControlError> {
        self.make_room(1)?;
        self.commands_issued += 1;
        let (number, track) = (self.commands_issued, TrackId::from_bits(0));
        self.pending.commands.push(Command { number, track, action: Action::Montage(order) });
        Ok(())
    }
}

//! Commands as the calls on [`Controls`] that made them.
//!
//! These types are the file's format: variants may be added at an enum's end, and nothing else may change.

use crate::actions::{Action, Command};
use crate::graph::{Easing, Passage, TransitionKind};
use crate::instance::saves::MOST_COMMANDS;
use crate::montage::{Blend, Change, MontageReplica, Order, PlayMontage, PlaybackId, Which};
use crate::{
    ClipId, ControlError, Controls, LayerId, MaskId, MontageId, Plan, Play, SectionId, SlotId, Ticks,
    TrackId, Transform, WarpId,
};
use serde::{Deserialize, Serialize};

/// Times are in seconds, and tracks are their ids' bits.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Call {
    Play {
        layer: LayerId,
        clip: ClipId,
        weight: f32,
        priority: i32,
        mask: Option<MaskId>,
        rate: f32,
        start: Option<f32>,
        fade: f32,
        fade_out: Option<f32>,
        paused: bool,
    },
    Stop(u64, f32),
    StopAll(LayerId, f32),
    SetWeight(u64, f32, f32),
    SetRate(u64, f32),
    SetPaused(u64, bool),
    PlayMontage {
        montage: MontageId,
        slot: Option<SlotId>,
        rate: f32,
        section: Option<SectionId>,
        start: Option<f32>,
        blends: [Option<NamedBlend>; 2],
        paused: bool,
    },
    StopMontage(Whom, Option<NamedBlend>),
    Jump(Whom, SectionId),
    Link(Whom, SectionId, Option<SectionId>),
    Seek(Whom, f32),
    SetMontageRate(Whom, f32),
    SetMontagePaused(Whom, bool),
    SetWarpTarget(WarpId, Option<Transform>),
    Inertialize(f32),
    Correct {
        replica: Vec<u8>,
        age: f32,
        tolerance: f32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Whom {
    Playback(u64),
    Montage(MontageId),
    Slot(SlotId),
    All,
}

/// Its length, and its kind and easing by their names in plan text.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct NamedBlend(f32, String, String);

/// Every time in a command began as an `f32`, and this gives one that makes the same ticks.
fn seconds(ticks: Ticks) -> f32 {
    ticks.seconds() as f32
}

impl NamedBlend {
    fn of(passage: Passage) -> Self {
        fn name<T: PartialEq>(named: &[(&str, T)], value: T) -> String {
            named.iter().filter(|(_, it)| *it == value).map(|(name, _)| *name).collect()
        }
        let kind = name(TransitionKind::NAMED, passage.kind());
        Self(seconds(passage.length), kind, name(Easing::NAMED, passage.easing()))
    }

    fn blend(named: Option<&Self>) -> Result<Option<Blend>, ControlError> {
        fn find<T: Copy>(named: &[(&str, T)], name: &str) -> Result<T, ControlError> {
            named.iter().find(|it| it.0 == name).map(|it| it.1).ok_or(ControlError::UnknownId("blend"))
        }
        let Some(Self(seconds, kind, easing)) = named else { return Ok(None) };
        let (kind, easing) = (find(TransitionKind::NAMED, kind)?, find(Easing::NAMED, easing)?);
        Ok(Some(Blend { seconds: *seconds, kind, easing }))
    }
}

impl From<Whom> for Which {
    fn from(whom: Whom) -> Self {
        match whom {
            Whom::Playback(bits) => Self::Playback(PlaybackId(bits)),
            Whom::Montage(montage) => Self::Montage(montage),
            Whom::Slot(slot) => Self::Slot(slot),
            Whom::All => Self::All,
        }
    }
}

impl Call {
    /// Each call with its first command's number. The plays of late and hosted clips are left out.
    pub fn all_of<'a>(commands: impl Iterator<Item = &'a Command>, plan: &Plan) -> Vec<(u64, Self)> {
        let (mut calls, mut entries, mut replica_age) = (Vec::new(), Vec::new(), Ticks::ZERO);
        for command in commands {
            let (mut number, track) = (command.number, command.track.to_bits());
            let call = match command.action {
                Action::Play(new, None) => {
                    let Some(play) = new.as_play() else { continue };
                    let Play { clip, weight, priority, mask, rate, start, fade, fade_out, paused } = play;
                    let layer = command.track.layer();
                    Self::Play { layer, clip, weight, priority, mask, rate, start, fade, fade_out, paused }
                }
                Action::Play(_, Some(_)) => continue,
                Action::Stop { fade } => Self::Stop(track, seconds(fade)),
                Action::StopAll { fade } => Self::StopAll(command.track.layer(), seconds(fade)),
                Action::SetWeight { weight, fade } => Self::SetWeight(track, weight, seconds(fade)),
                Action::SetRate(rate) => Self::SetRate(track, rate),
                Action::SetPaused(is_paused) => Self::SetPaused(track, is_paused),
                Action::Montage(Order::Play(it)) => Self::PlayMontage {
                    montage: it.montage,
                    slot: it.slot,
                    rate: it.rate,
                    section: it.section,
                    start: it.start.map(seconds),
                    blends: [it.blend_in, it.blend_out].map(|blend| blend.map(NamedBlend::of)),
                    paused: it.is_paused,
                },
                Action::Montage(Order::Change(which, change)) => Self::of_change(which, change),
                Action::Montage(Order::Aim(warp, target)) => Self::SetWarpTarget(warp, target),
                Action::Montage(Order::Inertialize(passage)) => Self::Inertialize(seconds(passage.length)),
                Action::Montage(Order::Correct { entry, age, .. }) => {
                    entries.push(entry);
                    replica_age = age;
                    continue;
                }
                Action::Montage(Order::Prune { plays, tolerance }) => {
                    let mut replica = Vec::new();
                    number -= entries.len() as u64;
                    MontageReplica::from_parts(&plan.hash, plays, &std::mem::take(&mut entries))
                        .write(&mut replica);
                    Self::Correct { replica, age: seconds(replica_age), tolerance: seconds(tolerance) }
                }
            };
            calls.push((number, call));
        }
        calls
    }

    fn of_change(which: Which, change: Change) -> Self {
        let whom = match which {
            Which::Playback(playback) => Whom::Playback(playback.to_bits()),
            Which::Montage(montage) => Whom::Montage(montage),
            Which::Slot(slot) => Whom::Slot(slot),
            Which::All => Whom::All,
        };
        match change {
            Change::Stop(blend) => Self::StopMontage(whom, blend.map(NamedBlend::of)),
            Change::Jump(section) => Self::Jump(whom, section),
            Change::Link { from, to } => Self::Link(whom, from, to),
            Change::Seek(position) => Self::Seek(whom, seconds(position)),
            Change::Rate(rate) => Self::SetMontageRate(whom, rate),
            Change::Pause(is_paused) => Self::SetMontagePaused(whom, is_paused),
        }
    }

    /// With the number that it had, since tracks and playbacks are known by it.
    pub fn make(&self, number: u64, controls: &mut Controls) -> Result<(), ControlError> {
        if !(1..MOST_COMMANDS).contains(&number) {
            return Err(ControlError::InvalidValue { setting: "a command's number", value: number as f32 });
        }
        controls.commands_issued = number - 1;
        let id = TrackId::from_bits;
        match *self {
            Self::Play { layer, clip, weight, priority, mask, rate, start, fade, fade_out, paused } => {
                let play = Play { clip, weight, priority, mask, rate, start, fade, fade_out, paused };
                controls.play(layer, play).map(drop)
            }
            Self::Stop(track, fade) => controls.stop(id(track), fade),
            Self::StopAll(layer, fade) => controls.stop_all(layer, fade),
            Self::SetWeight(track, weight, fade) => controls.set_weight(id(track), weight, fade),
            Self::SetRate(track, rate) => controls.set_rate(id(track), rate),
            Self::SetPaused(track, is_paused) => controls.set_paused(id(track), is_paused),
            Self::PlayMontage { montage, slot, rate, section, start, ref blends, paused } => {
                let [blend_in, blend_out] = blends.each_ref().map(|it| NamedBlend::blend(it.as_ref()));
                let (blend_in, blend_out) = (blend_in?, blend_out?);
                let play = PlayMontage { montage, slot, rate, section, start, blend_in, blend_out, paused };
                controls.play_montage(play).map(drop)
            }
            Self::StopMontage(whom, ref blend) => {
                controls.stop_montage(whom, NamedBlend::blend(blend.as_ref())?)
            }
            Self::Jump(whom, section) => controls.jump_to_section(whom, section),
            Self::Link(whom, from, to) => controls.set_next_section(whom, from, to),
            Self::Seek(whom, position) => controls.set_montage_position(whom, position),
            Self::SetMontageRate(whom, rate) => controls.set_montage_rate(whom, rate),
            Self::SetMontagePaused(whom, is_paused) => controls.set_montage_paused(whom, is_paused),
            Self::SetWarpTarget(warp, target) => {
                controls.set_warp_target(warp, target.as_ref())?;
                // Normalising a second time may move the last bit.
                if let Some(Action::Montage(Order::Aim(_, Some(set)))) =
                    controls.pending.commands.last_mut().map(|command| &mut command.action)
                {
                    set.rotation =
                        target.map(|it| it.rotation).filter(|it| it.is_normalized()).unwrap_or(set.rotation);
                }
                Ok(())
            }
            Self::Inertialize(length) => controls.inertialize(length),
            Self::Correct { ref replica, age, tolerance } => {
                let replica = MontageReplica::read(replica).map_err(|_| ControlError::ForeignReplica)?;
                controls.correct_montages(&replica.relabelled(&controls.plan().hash), age, tolerance)
            }
        }
    }
}

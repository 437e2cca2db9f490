//! Montages: what a plan has of them, and the commands that play them.

use crate::contain::attempt;
use crate::controls::Controls;
use crate::convert::{NO_INDEX, id, nth, optional_id};
use crate::ffi::{
    Blend, BlendKind, Easing, EventKind, MontageInfo, MontagePhase, PlayMontage, PlaybackInfo, SectionInfo,
    Status, Transform, Which, WhichKind,
};
use crate::plan::Plan;
use crate::status::Refusal;
use poseplan::graph::{self, TransitionKind};
use poseplan::montage::{self, MontageReplica, MontageStatus, PlaybackId};
use poseplan::{ClipId, ControlError, MontageId, SectionId, SlotId, WarpId};

pub(crate) fn default_play_montage(montage: i32) -> PlayMontage {
    PlayMontage {
        montage,
        slot: NO_INDEX,
        rate: 1.0,
        section: NO_INDEX,
        has_start: false,
        start: 0.0,
        blend_in: Blend::default(),
        blend_out: Blend::default(),
        is_paused: false,
    }
}

impl Plan {
    pub fn montage(&self, index: i32, info: &mut MontageInfo) -> Status {
        attempt(|| {
            let montage = nth(self.loaded()?.montages(), index)?;
            *info = MontageInfo {
                duration: montage.duration().seconds(),
                sections: montage.sections().len() as i32,
                has_root_motion: montage.has_root_motion() && self.loaded()?.hands_out_root_motion(),
            };
            Ok(())
        })
    }

    pub fn montage_of_clip(&self, clip: i32) -> i32 {
        let find = || self.loaded().ok()?.montage_of(ClipId(clip.try_into().ok()?));
        find().map_or(NO_INDEX, |montage| montage.0.into())
    }

    pub fn section<'a>(&'a self, montage: i32, index: i32, info: &mut SectionInfo<'a>) -> Status {
        attempt(|| {
            let section = nth(nth(self.loaded()?.montages(), montage)?.sections(), index)?;
            *info = SectionInfo {
                name: section.name.as_bytes(),
                start: section.start.seconds(),
                end: section.end.seconds(),
                next: section_index(section.next),
            };
            Ok(())
        })
    }

    pub fn find_section(&self, montage: i32, name: &[u8], section: &mut i32) -> Status {
        *section = NO_INDEX;
        attempt(|| {
            let montage = nth(self.loaded()?.montages(), montage)?;
            let found = str::from_utf8(name).ok().and_then(|name| montage.section(name));
            *section = found.ok_or(Status::UnknownName)?.0.into();
            Ok(())
        })
    }
}

impl Controls {
    pub fn play_montage(&mut self, how: &PlayMontage, playback: &mut u64) -> Status {
        *playback = 0;
        self.change(|controls| {
            let mut play = montage::PlayMontage::new(MontageId(id(how.montage, "montage")?));
            play.slot = optional_id(how.slot, "slot")?.map(SlotId);
            play.section = optional_id(how.section, "section")?.map(SectionId);
            (play.rate, play.start, play.paused) =
                (how.rate, how.has_start.then_some(how.start), how.is_paused);
            (play.blend_in, play.blend_out) = (blend(how.blend_in)?, blend(how.blend_out)?);
            *playback = controls.play_montage(play)?.to_bits();
            Ok(())
        })
    }

    pub fn stop_montage(&mut self, which: Which, how: Blend) -> Status {
        self.change(|controls| controls.stop_montage(playbacks(which)?, blend(how)?))
    }

    pub fn jump_to_section(&mut self, which: Which, section: i32) -> Status {
        self.change(|controls| {
            controls.jump_to_section(playbacks(which)?, SectionId(id(section, "section")?))
        })
    }

    pub fn set_next_section(&mut self, which: Which, section: i32, next: i32) -> Status {
        self.change(|controls| {
            let (from, to) =
                (SectionId(id(section, "section")?), optional_id(next, "section")?.map(SectionId));
            controls.set_next_section(playbacks(which)?, from, to)
        })
    }

    pub fn set_montage_position(&mut self, which: Which, seconds: f32) -> Status {
        self.change(|controls| controls.set_montage_position(playbacks(which)?, seconds))
    }

    pub fn set_montage_rate(&mut self, which: Which, rate: f32) -> Status {
        self.change(|controls| controls.set_montage_rate(playbacks(which)?, rate))
    }

    pub fn set_montage_paused(&mut self, which: Which, is_paused: bool) -> Status {
        self.change(|controls| controls.set_montage_paused(playbacks(which)?, is_paused))
    }

    pub fn set_warp_target(&mut self, warp: i32, target: &Transform) -> Status {
        self.change(|controls| controls.set_warp_target(warp_id(warp)?, Some(&(*target).into())))
    }

    pub fn clear_warp_target(&mut self, warp: i32) -> Status {
        self.change(|controls| controls.set_warp_target(warp_id(warp)?, None))
    }

    pub fn inertialize(&mut self, seconds: f32) -> Status {
        self.change(|controls| controls.inertialize(seconds))
    }

    pub fn correct_montages(&mut self, replica: &[u8], age: f32, tolerance: f32) -> Status {
        self.try_change(|controls| {
            let replica = MontageReplica::read(replica).map_err(Refusal::Replica)?;
            controls.correct_montages(&replica, age, tolerance).map_err(Refusal::Control)
        })
    }
}

pub(crate) fn warp_id(warp: i32) -> Result<WarpId, ControlError> {
    id(warp, "warp window").map(WarpId)
}

fn section_index(section: Option<SectionId>) -> i32 {
    section.map_or(NO_INDEX, |section| section.0.into())
}

fn playbacks(Which { kind, id }: Which) -> Result<montage::Which, ControlError> {
    let index = |kind| u16::try_from(id).map_err(|_| ControlError::UnknownId(kind));
    match kind {
        WhichKind::Playback if id != 0 => Ok(PlaybackId::from_bits(id).into()),
        WhichKind::Montage => Ok(MontageId(index("montage")?).into()),
        WhichKind::Slot => Ok(SlotId(index("slot")?).into()),
        WhichKind::All => Ok(montage::Which::All),
        _ => Err(ControlError::UnknownId("playback")),
    }
}

/// `None` for the montage's own.
fn blend(given: Blend) -> Result<Option<montage::Blend>, ControlError> {
    let mut blend = montage::Blend::fade(given.seconds);
    blend.kind = match given.kind {
        BlendKind::Own => return Ok(None),
        BlendKind::Fade => TransitionKind::Fade,
        BlendKind::Inertial => TransitionKind::Inertial,
        BlendKind::Dead => TransitionKind::Dead,
        _ => return Err(ControlError::UnknownId("kind of blend")),
    };
    blend.easing = match given.easing {
        Easing::Linear => graph::Easing::Linear,
        Easing::Smooth => graph::Easing::Smooth,
        Easing::In => graph::Easing::In,
        Easing::Out => graph::Easing::Out,
        Easing::Sine => graph::Easing::Sine,
        _ => return Err(ControlError::UnknownId("easing")),
    };
    Ok(Some(blend))
}

impl From<poseplan::EventKind> for EventKind {
    #[inline]
    fn from(kind: poseplan::EventKind) -> Self {
        match kind {
            poseplan::EventKind::StateBegin => Self::StateBegin,
            poseplan::EventKind::StateEnd => Self::StateEnd,
            poseplan::EventKind::Branch => Self::Branch,
            poseplan::EventKind::BlendingOut => Self::BlendingOut,
            poseplan::EventKind::Ended => Self::Ended,
            _ => Self::Point,
        }
    }
}

impl From<MontageStatus> for PlaybackInfo {
    fn from(status: MontageStatus) -> Self {
        Self {
            playback: status.id.to_bits(),
            montage: status.montage.0.into(),
            slot: status.slot.0.into(),
            section: status.section.0.into(),
            next_section: section_index(status.next),
            position: status.position.seconds(),
            rate: status.rate,
            weight: status.weight,
            is_paused: status.is_paused,
            phase: match status.phase {
                montage::MontagePhase::Playing => MontagePhase::Playing,
                montage::MontagePhase::Finishing => MontagePhase::Finishing,
                _ => MontagePhase::Stopping,
            },
        }
    }
}

//! What a character tells the game: motion, events, diagnostics, tracks, playbacks and the explanation.

use crate::character::Character;
use crate::contain::{Panic, attempt, contain};
use crate::convert::{NO_INDEX, nth};
use crate::ffi::{Diagnostic, Event, PlaybackInfo, RootVelocity, Status, TrackInfo, Transform};

impl Character {
    pub fn root_motion(&self) -> Transform {
        let motion = contain(|| self.updated().map(poseplan::Character::root_motion));
        motion.ok().flatten().unwrap_or(poseplan::Transform::IDENTITY).into()
    }

    pub fn root_velocity(&self) -> RootVelocity {
        let velocity = contain(|| self.updated().map(poseplan::Character::root_velocity));
        velocity.ok().flatten().unwrap_or_default().into()
    }

    pub fn has_root_motion(&self) -> bool {
        contain(|| self.updated().is_some_and(poseplan::Character::has_root_motion)).unwrap_or(false)
    }

    pub fn event_count(&self) -> i32 {
        count(self.updated(), |state| state.events().len())
    }

    pub fn event<'a>(&'a self, index: i32, info: &mut Event<'a>) -> Status {
        attempt(|| {
            let event = nth(self.updated().ok_or(Status::BadIndex)?.events(), index)?;
            *info = Event {
                name: event.name.as_bytes(),
                layer: event.layer.0.into(),
                clip: event.clip.0.into(),
                time: event.time.seconds(),
                offset: event.offset.seconds(),
                kind: event.kind.into(),
                montage: event.montage.map_or(NO_INDEX, |(montage, _)| montage.0.into()),
                playback: event.montage.map_or(0, |(_, playback)| playback.to_bits()),
                was_interrupted: event.was_interrupted,
                identity: event.identity,
            };
            Ok(())
        })
    }

    fn diagnostics(&self) -> &[poseplan::Diagnostic] {
        self.updated().map_or(&[], poseplan::Character::diagnostics)
    }

    pub fn diagnostic_count(&self) -> i32 {
        count(self.updated(), |state| state.diagnostics().len())
    }

    pub fn diagnostic(&self, index: i32, info: &mut Diagnostic) -> Status {
        attempt(|| {
            let diagnostic = nth(self.diagnostics(), index)?;
            let track = match diagnostic {
                poseplan::Diagnostic::TrackEvicted(track)
                | poseplan::Diagnostic::BindFailed { track, .. } => track.to_bits(),
                _ => 0,
            };
            *info = Diagnostic { code: diagnostic.code().as_bytes(), track };
            Ok(())
        })
    }

    pub fn describe_diagnostic(&self, index: i32, text: &mut Vec<u8>) -> Status {
        text.clear();
        attempt(|| {
            *text = nth(self.diagnostics(), index)?.describe(self.state()?.plan()).into_bytes();
            Ok(())
        })
    }

    pub fn track_count(&self) -> i32 {
        count(self.state().ok(), |state| state.tracks().count())
    }

    pub fn track(&self, index: i32, info: &mut TrackInfo) -> Status {
        attempt(|| {
            let track = nth(self.state()?.tracks(), index)?;
            *info = TrackInfo {
                track: track.id.to_bits(),
                layer: track.id.layer().0.into(),
                clip: track.clip.map_or(NO_INDEX, |clip| clip.0.into()),
                time: track.time.seconds(),
                weight: track.weight,
                is_paused: track.is_paused,
                is_stopping: track.is_stopping,
            };
            Ok(())
        })
    }

    pub fn playback_count(&self) -> i32 {
        count(self.state().ok(), |state| state.montages().count())
    }

    pub fn playback(&self, index: i32, info: &mut PlaybackInfo) -> Status {
        attempt(|| nth(self.state()?.montages(), index).map(|status| *info = status.into()))
    }

    pub fn explain(&self, text: &mut Vec<u8>) -> Status {
        text.clear();
        if let Some(Panic(message)) = self.panic() {
            text.extend_from_slice(message.as_bytes());
            return Status::Panicked;
        }
        attempt(|| {
            *text = self.state()?.explain().to_string().into_bytes();
            Ok(())
        })
    }
}

fn count(state: Option<&poseplan::Character>, of: impl FnOnce(&poseplan::Character) -> usize) -> i32 {
    contain(|| state.map_or(0, of)).unwrap_or(0) as i32
}

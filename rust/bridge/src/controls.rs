//! The game thread's half of a character.

use crate::binding::{Binder, Ticket, asset_key};
use crate::contain::{Panic, contain};
use crate::convert::{NO_INDEX, id};
use crate::ffi::{Play, Rotation, Status, Transform, Vector};
use crate::status::Refusal;
use poseplan::binding::{LateClip, Placeholder};
use poseplan::glam::{Quat, Vec3};
use poseplan::{ClipId, ControlError, LayerId, ParamId, ParamValue, TrackId};
use std::sync::Arc;

pub(crate) struct Controls {
    controls: Result<poseplan::Controls, Failure>,
    last_refusal: Option<Refusal>,
}

/// Why controls refuse every call.
enum Failure {
    NoPlan,
    Panicked(Panic),
}

impl Failure {
    fn status(&self) -> Status {
        match self {
            Self::NoPlan => Status::NoPlan,
            Self::Panicked(_) => Status::Panicked,
        }
    }
}

/// If the controls could not fill it, it holds their status, which update passes on.
pub(crate) struct Snapshot(pub Result<poseplan::Snapshot, Status>);

impl Controls {
    pub fn new(plan: Option<&Arc<poseplan::Plan>>) -> Self {
        let make = |plan| contain(|| poseplan::Controls::new(plan)).map_err(Failure::Panicked);
        Self { controls: plan.ok_or(Failure::NoPlan).and_then(make), last_refusal: None }
    }

    /// `None` if they refuse every call.
    #[inline]
    pub fn working(&mut self) -> Option<&mut poseplan::Controls> {
        self.controls.as_mut().ok()
    }

    #[inline]
    pub fn change(
        &mut self,
        body: impl FnOnce(&mut poseplan::Controls) -> Result<(), ControlError>,
    ) -> Status {
        self.try_change(|controls| body(controls).map_err(Refusal::Control))
    }

    #[inline]
    pub fn try_change(
        &mut self,
        body: impl FnOnce(&mut poseplan::Controls) -> Result<(), Refusal>,
    ) -> Status {
        let controls = match &mut self.controls {
            Ok(controls) => controls,
            Err(failure) => return failure.status(),
        };
        match contain(|| body(controls)) {
            Ok(Ok(())) => Status::Ok,
            Ok(Err(refusal)) => self.last_refusal.insert(refusal).status(),
            Err(panic) => {
                self.controls = Err(Failure::Panicked(panic));
                Status::Panicked
            }
        }
    }

    #[inline]
    fn set(&mut self, param: i32, value: impl Into<ParamValue>) -> Status {
        self.change(|controls| controls.set(ParamId(id(param, "parameter")?), value))
    }

    pub fn set_float(&mut self, param: i32, value: f32) -> Status {
        self.set(param, value)
    }

    pub fn set_vector(&mut self, param: i32, value: Vector) -> Status {
        self.set(param, Vec3::from(value))
    }

    pub fn set_rotation(&mut self, param: i32, value: Rotation) -> Status {
        self.set(param, Quat::from(value))
    }

    pub fn set_transform(&mut self, param: i32, value: &Transform) -> Status {
        self.change(|controls| controls.set_transform(ParamId(id(param, "parameter")?), &(*value).into()))
    }

    pub fn play(&mut self, layer: i32, how: &Play, track: &mut u64) -> Status {
        *track = 0;
        self.change(|controls| {
            let play = poseplan::Play::try_from(how)?.with_clip(ClipId(id(how.clip, "clip")?));
            *track = controls.play(LayerId(id(layer, "layer")?), play)?.to_bits();
            Ok(())
        })
    }

    pub fn play_late(
        &mut self,
        binder: &Binder,
        layer: i32,
        how: &Play,
        asset: &[u8],
        revision: u64,
    ) -> Box<Ticket> {
        let mut ticket = None;
        let status = self.change(|controls| {
            let binder = binder.binder.as_ref().ok_or(ControlError::UnknownId("target"))?;
            let mut clip = LateClip::new(asset_key(asset, revision));
            if how.clip != NO_INDEX {
                clip.placeholder = Placeholder::Clip(ClipId(id(how.clip, "clip")?));
            }
            let play = poseplan::Play::try_from(how)?.with_clip(clip);
            ticket = Some(controls.play_late(binder, LayerId(id(layer, "layer")?), play)?);
            Ok(())
        });
        Box::new(Ticket(ticket.ok_or(status)))
    }

    pub fn mesh_changed(&mut self) -> Status {
        self.change(|controls| {
            controls.mesh_changed();
            Ok(())
        })
    }

    pub fn stop(&mut self, track: u64, fade_seconds: f32) -> Status {
        self.change(|controls| controls.stop(track_id(track)?, fade_seconds))
    }

    pub fn stop_all(&mut self, layer: i32, fade_seconds: f32) -> Status {
        self.change(|controls| controls.stop_all(LayerId(id(layer, "layer")?), fade_seconds))
    }

    pub fn set_weight(&mut self, track: u64, weight: f32, fade_seconds: f32) -> Status {
        self.change(|controls| controls.set_weight(track_id(track)?, weight, fade_seconds))
    }

    pub fn set_rate(&mut self, track: u64, rate: f32) -> Status {
        self.change(|controls| controls.set_rate(track_id(track)?, rate))
    }

    pub fn set_paused(&mut self, track: u64, is_paused: bool) -> Status {
        self.change(|controls| controls.set_paused(track_id(track)?, is_paused))
    }

    pub fn last_refusal(&self) -> Vec<u8> {
        let text = contain(|| match &self.controls {
            Ok(_) => self.last_refusal.map(Refusal::cause).unwrap_or_default(),
            Err(Failure::NoPlan) => "there is no plan, or it was refused".to_owned(),
            Err(Failure::Panicked(Panic(message))) => message.clone(),
        });
        text.unwrap_or_else(|Panic(message)| message).into_bytes()
    }

    pub fn new_snapshot(&mut self) -> Box<Snapshot> {
        let mut snapshot = Box::new(Snapshot(Err(Status::NoPlan)));
        self.take_snapshot(&mut snapshot);
        snapshot
    }

    pub fn take_snapshot(&mut self, snapshot: &mut Snapshot) -> Status {
        let status = self.change(|controls| {
            match &mut snapshot.0 {
                Ok(filled) => controls.snapshot_into(filled),
                empty => *empty = Ok(controls.snapshot()),
            }
            Ok(())
        });
        if status != Status::Ok {
            snapshot.0 = Err(status);
        }
        status
    }
}

fn track_id(track: u64) -> Result<TrackId, ControlError> {
    (track != 0).then(|| TrackId::from_bits(track)).ok_or(ControlError::UnknownId("track"))
}

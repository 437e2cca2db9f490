//! The game thread's half of a character. Every refusal happens here, so that update has none.

use crate::actions::{Action, Command};
use crate::plan::Site;
use crate::{LayerId, ParamId, ParamValue, Plan, Play, Snapshot, Ticks, TrackId, limits};
use std::mem::discriminant;
use std::sync::Arc;
use std::sync::atomic::Ordering;

/// Why a call on [`Controls`] changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ControlError {
    #[error("the plan has no such {0}")]
    UnknownId(&'static str),
    #[error("the parameter is a {expected}, not a {found}")]
    TypeMismatch { expected: &'static str, found: &'static str },
    #[error("the layer's source is not `tracks`")]
    NotATracksLayer,
    #[error("only additive clips play on an additive layer, and only other clips on an override layer")]
    AdditiveMismatch,
    #[error("{setting} cannot be {value}")]
    InvalidValue { setting: &'static str, value: f32 },
    #[error("{0} commands are already waiting for an update")]
    CommandQueueFull(usize),
}

impl ControlError {
    /// Its stable code.
    pub fn code(&self) -> &'static str {
        match self {
            Self::UnknownId(_) => "UnknownId",
            Self::TypeMismatch { .. } => "TypeMismatch",
            Self::NotATracksLayer => "NotATracksLayer",
            Self::AdditiveMismatch => "AdditiveMismatch",
            Self::InvalidValue { .. } => "InvalidValue",
            Self::CommandQueueFull(_) => "CommandQueueFull",
        }
    }
}

/// One character's parameters and commands. The game may change them while a worker updates from a [`Snapshot`].
#[derive(Debug)]
pub struct Controls {
    pending: Snapshot,
    commands_issued: u64,
}

impl Controls {
    /// With every parameter at its default.
    pub fn new(plan: &Arc<Plan>) -> Self {
        let pending = Snapshot {
            plan: plan.clone(),
            params: plan.params().map(|(_, default)| default.components()).collect(),
            commands: Vec::with_capacity(plan.capacity.commands),
            consumed: Arc::default(),
        };
        Self { pending, commands_issued: 0 }
    }

    /// The plan that it controls.
    pub fn plan(&self) -> &Arc<Plan> {
        &self.pending.plan
    }

    /// Sets a parameter. Update ignores and reports a value that is not finite.
    #[inline]
    pub fn set(&mut self, param: ParamId, value: impl Into<ParamValue>) -> Result<(), ControlError> {
        let value = value.into();
        let default = self
            .pending
            .plan
            .def
            .params
            .get(param.get())
            .ok_or(ControlError::UnknownId("parameter"))?
            .default;
        if discriminant(&default) != discriminant(&value) {
            return Err(ControlError::TypeMismatch { expected: default.kind(), found: value.kind() });
        }
        self.pending.params[param.get()] = value.components();
        Ok(())
    }

    /// Starts a track at the next update. If the layer is full then, its weakest track is evicted.
    pub fn play(&mut self, layer: LayerId, mut play: Play) -> Result<TrackId, ControlError> {
        self.check_layer(layer)?;
        let plan = &self.pending.plan;
        let clip = plan.clips().get(play.clip.get()).ok_or(ControlError::UnknownId("clip"))?;
        if play.mask.is_some_and(|mask| mask.get() >= plan.def.masks.len()) {
            return Err(ControlError::UnknownId("mask"));
        }
        play.clip = plan.def.layers[layer.get()]
            .admit(play.clip, clip.header.stage())
            .ok_or(ControlError::AdditiveMismatch)?;
        play.weight = weight(play.weight)?;
        finite("rate", play.rate)?;
        finite("start", play.start.unwrap_or(0.0))?;
        duration("fade", play.fade)?;
        duration("fade_out", play.fade_out.unwrap_or(0.0))?;
        let track = TrackId::new(layer, self.commands_issued + 1);
        self.issue(track, Action::Play(play)).map(|()| track)
    }

    /// Fades a track out over `fade` seconds, and removes it.
    pub fn stop(&mut self, track: TrackId, fade: f32) -> Result<(), ControlError> {
        self.issue(track, Action::Stop { fade: duration("fade", fade)? })
    }

    /// Stops every track that the layer has by now. Follow it with [`Self::play`] for a cross-fade.
    pub fn stop_all(&mut self, layer: LayerId, fade: f32) -> Result<(), ControlError> {
        self.issue(TrackId::new(layer, 0), Action::StopAll { fade: duration("fade", fade)? })
    }

    /// Takes a track from its present weight to `to` over `fade` seconds.
    pub fn set_weight(&mut self, track: TrackId, to: f32, fade: f32) -> Result<(), ControlError> {
        self.issue(track, Action::SetWeight { weight: weight(to)?, fade: duration("fade", fade)? })
    }

    /// Changes a track's play rate.
    pub fn set_rate(&mut self, track: TrackId, rate: f32) -> Result<(), ControlError> {
        self.issue(track, Action::SetRate(finite("rate", rate)?))
    }

    /// Holds or releases a track's clock. Its fades go on.
    pub fn set_paused(&mut self, track: TrackId, is_paused: bool) -> Result<(), ControlError> {
        self.issue(track, Action::SetPaused(is_paused))
    }

    /// A new snapshot. In the frame loop, refill it with [`Self::snapshot_into`].
    pub fn snapshot(&mut self) -> Snapshot {
        self.forget_consumed();
        self.pending.clone()
    }

    /// Refills a snapshot without allocating. Commands stay in every snapshot until an update consumes them.
    #[inline]
    pub fn snapshot_into(&mut self, snapshot: &mut Snapshot) {
        self.forget_consumed();
        snapshot.clone_from(&self.pending);
    }

    #[inline]
    fn forget_consumed(&mut self) {
        if !self.pending.commands.is_empty() {
            let consumed = self.pending.consumed.load(Ordering::Relaxed);
            self.pending.commands.retain(|command| command.number > consumed);
        }
    }

    fn check_layer(&self, layer: LayerId) -> Result<(), ControlError> {
        match self.pending.plan.sites.get(layer.get()).ok_or(ControlError::UnknownId("layer"))? {
            Site::Tracks(_) => Ok(()),
            Site::Clip { .. } => Err(ControlError::NotATracksLayer),
        }
    }

    fn issue(&mut self, track: TrackId, action: Action) -> Result<(), ControlError> {
        self.check_layer(track.layer())?;
        self.forget_consumed();
        let capacity = self.pending.plan.capacity.commands;
        if self.pending.commands.len() == capacity {
            return Err(ControlError::CommandQueueFull(capacity));
        }
        self.commands_issued += 1;
        self.pending.commands.push(Command { number: self.commands_issued, track, action });
        Ok(())
    }
}

fn finite(setting: &'static str, value: f32) -> Result<f32, ControlError> {
    if value.abs() <= limits::MAGNITUDE {
        Ok(value)
    } else {
        Err(ControlError::InvalidValue { setting, value })
    }
}

fn weight(value: f32) -> Result<f32, ControlError> {
    finite("weight", value).map(|weight| if weight > 0.0 { weight } else { 0.0 })
}

fn duration(setting: &'static str, seconds: f32) -> Result<Ticks, ControlError> {
    if finite(setting, seconds)? < 0.0 {
        return Err(ControlError::InvalidValue { setting, value: seconds });
    }
    Ok(Ticks::from_f32_seconds(seconds))
}

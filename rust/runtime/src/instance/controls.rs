//! The game thread's half of a character. Every refusal happens here, so that update has none.

use crate::actions::{Action, Command, Track};
use crate::binding::{Binder, BindingTicket, Claim, LateClip, Pin, Placeholder, Ticket};
use crate::def::OnMismatch;
use crate::host::{Ground, HostClip, Owner};
use crate::matching::Steering;
use crate::plan::Site;
use crate::{
    ClipId, LayerId, ParamId, ParamValue, Plan, Play, Scalar, Snapshot, Ticks, TrackId, Transform, limits,
};
use std::mem::discriminant;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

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
    #[error("{0} bone scripts are already set, which is all that the plan's `scripted` constraint allows")]
    ScriptsFull(usize),
    #[error("two-bone IK needs a tip that has a parent and a grandparent")]
    ChainTooShort,
    #[error("bone {0} of the pose is not a finite transform")]
    InvalidBone(usize),
    #[error("an inertial or dead blend needs `inertialize = true` under the plan's `[slots]`")]
    CannotInertialize,
    #[error("a montage with several slots cannot be moved to another")]
    SeveralSlots,
    #[error("the replica is not of this plan")]
    ForeignReplica,
}

impl ControlError {
    /// Its stable code.
    pub fn code(&self) -> &'static str {
        match self {
            Self::UnknownId(_) => "UnknownId",
            Self::TypeMismatch { .. } => "TypeMismatch",
            Self::NotATracksLayer => "NotATracksLayer",
            Self::AdditiveMismatch => "AdditiveMismatch",
            Self::InvalidValue { .. }
            | Self::InvalidBone(_)
            | Self::CannotInertialize
            | Self::SeveralSlots
            | Self::ForeignReplica => "InvalidValue",
            Self::CommandQueueFull(_) => "CommandQueueFull",
            Self::ScriptsFull(_) => "ScriptsFull",
            Self::ChainTooShort => "ChainTooShort",
        }
    }
}

/// One character's parameters and commands. The game may change them while a worker updates from a [`Snapshot`].
#[derive(Debug)]
pub struct Controls {
    pub(super) pending: Snapshot,
    pub(super) commands_issued: u64,
    generation: u64,
    /// Kept until nothing else holds them, so that clips are freed here and not in an update.
    tickets: Vec<Arc<Ticket>>,
}

impl Controls {
    /// With every parameter at its default.
    pub fn new(plan: &Arc<Plan>) -> Self {
        static HOSTS_MADE: AtomicU64 = AtomicU64::new(0);
        let pending = Snapshot {
            host: HOSTS_MADE.fetch_add(1, Ordering::Relaxed),
            restores: 0,
            plan: plan.clone(),
            params: plan.params().map(|(_, default)| default.components()).collect(),
            commands: Vec::with_capacity(plan.capacity.commands),
            scripts: Vec::with_capacity(plan.capacity.scripts),
            ground: Ground::new(plan),
            steering: vec![[0.0; 4]; Steering::slots(&plan.graph)].into(),
            consumed: Arc::default(),
        };
        Self { pending, commands_issued: 0, generation: 0, tickets: Vec::new() }
    }

    /// For a reload: controls for `plan`, with these ones' parameters and bone scripts wherever it has the same names
    /// and types. A parameter that is still at its old default takes the new one.
    pub fn carried_to(&self, plan: &Arc<Plan>) -> Self {
        let mut next = Self::new(plan);
        // So that an old track's id never names a new one.
        next.commands_issued = self.commands_issued;
        for (old, value) in self.plan().def.params.iter().zip(&self.pending.params) {
            let is_same =
                |&param: &ParamId| plan.def.params[param.get()].default.kind() == old.default.kind();
            let Some(param) =
                plan.param(&old.name).filter(is_same).filter(|_| *value != old.default.components())
            else {
                continue;
            };
            // An enum is its name: a reload may put the names in another order.
            let carried = match &old.info.scalar {
                Scalar::Enum(names) => {
                    plan.choice(param, &names[old.info.admit(value[0]) as usize]).map(ParamValue::components)
                }
                _ => Some(*value),
            };
            carried.into_iter().for_each(|value| next.pending.params[param.get()] = value);
        }
        for script in &self.pending.scripts {
            if let Ok(bone) = plan.skeleton().find(&self.plan().skeleton().bone(script.bone).name) {
                // A plan with no room for it has said that it does not want it.
                let _ = next.script(bone, script.weight, script.kind);
            }
        }
        next
    }

    /// The plan that it controls.
    pub fn plan(&self) -> &Arc<Plan> {
        &self.pending.plan
    }

    /// A parameter as it was last set, or `None` if the plan has no such one.
    pub fn get(&self, param: ParamId) -> Option<ParamValue> {
        let [x, y, z, w] = *self.pending.params.get(param.get())?;
        Some(match self.plan().def.params[param.get()].default {
            ParamValue::Float(_) => x.into(),
            ParamValue::Vector(_) => glam::vec3(x, y, z).into(),
            ParamValue::Rotation(_) => glam::quat(x, y, z, w).into(),
        })
    }

    /// Sets a parameter. Update ignores and reports a value that is not finite.
    #[inline]
    pub fn set(&mut self, param: ParamId, value: impl Into<ParamValue>) -> Result<(), ControlError> {
        let value = value.into();
        let default = self.pending.plan.def.params[..self.pending.params.len()]
            .get(param.get())
            .ok_or(ControlError::UnknownId("parameter"))?
            .default;
        if discriminant(&default) != discriminant(&value) {
            return Err(ControlError::TypeMismatch { expected: default.kind(), found: value.kind() });
        }
        self.pending.params[param.get()] = value.components();
        Ok(())
    }

    /// Sets a transform parameter, given the id of its first part, `NAME.translation`.
    pub fn set_transform(&mut self, translation: ParamId, value: &Transform) -> Result<(), ControlError> {
        let parts = self
            .plan()
            .params()
            .skip(translation.get())
            .map(|(name, _)| name.rsplit_once('.').map(|it| it.1));
        if !parts.take(3).eq(["translation", "rotation", "scale"].map(Some)) {
            return Err(ControlError::UnknownId("transform parameter"));
        }
        let values = [value.translation.into(), value.rotation.into(), ParamValue::from(value.scale)];
        values.into_iter().zip(translation.0..).try_for_each(|(value, param)| self.set(ParamId(param), value))
    }

    /// Sets the parameters that the plan binds to the character's owner, where planted feet are measured from, and what
    /// motion matching predicts from.
    #[inline]
    pub fn set_owner(&mut self, owner: &Owner) {
        for (param, value) in &self.pending.plan.def.bound {
            self.pending.params[param.get()] = value.of(owner).components();
        }
        if let Some(ground) = self.ground() {
            ground.placement = owner.placement;
        }
        if !self.pending.steering.is_empty() {
            Steering::set_owner(&mut self.pending.steering, owner);
        }
    }

    pub(crate) fn steering(&mut self) -> (&Plan, &mut [[f32; 4]]) {
        (&self.pending.plan, &mut self.pending.steering)
    }

    #[inline]
    pub(crate) fn ground(&mut self) -> Option<&mut Ground> {
        self.pending.ground.as_deref_mut()
    }

    /// Starts a track at the next update. If the layer is full then, its weakest track is evicted.
    pub fn play(&mut self, layer: LayerId, mut play: Play) -> Result<TrackId, ControlError> {
        let id = self.check_play(layer, &mut play)?;
        let track = Track::new(id, &play, Some(self.admit(layer, play.clip)?), self.plan());
        self.issue(id, Action::Play(track, None)).map(|()| id)
    }

    /// As [`Self::play`], for a clip that the host samples. Keep the clip until it is no longer in use.
    pub fn play_hosted(
        &mut self,
        layer: LayerId,
        mut play: Play<&HostClip>,
    ) -> Result<TrackId, ControlError> {
        let id = self.check_play(layer, &mut play)?;
        let (def, clip) = (&self.plan().def.layers[layer.get()], &play.clip.0);
        let (substitute, pin) = match def.on_mismatch {
            _ if def.plays(clip.header.stage()) => (None, Some(Pin::Hosted(clip.clone()))),
            OnMismatch::Substitute(other) => (Some(other), None),
            _ => return Err(ControlError::AdditiveMismatch),
        };
        self.issue(id, Action::Play(Track::new(id, &play, substitute, self.plan()), pin)).map(|()| id)
    }

    /// As [`Self::play`], for a clip that `binder` must load. The track's clock and fades start now, and the clip
    /// joins where they have got to.
    pub fn play_late(
        &mut self,
        binder: &Binder,
        layer: LayerId,
        mut play: Play<LateClip>,
    ) -> Result<BindingTicket, ControlError> {
        let (id, placeholder) = (self.check_play(layer, &mut play)?, play.clip.placeholder);
        let stand_in = match placeholder {
            Placeholder::Clip(clip) => Some(self.admit(layer, clip)?),
            Placeholder::LowerLayers => None,
        };
        let track = Track::new(id, &play, stand_in, self.plan());
        let claim = Claim {
            host: self.pending.host,
            generation: self.generation,
            track: id,
            plan: self.plan().clone(),
            placeholder,
        };
        let ticket = binder.ticket(play.clip.asset, claim);
        self.tickets.push(ticket.clone());
        self.issue(id, Action::Play(track, Some(Pin::Late(ticket.clone())))).map(|()| BindingTicket(ticket))
    }

    /// Differs between any two controls in a process.
    pub fn host(&self) -> u64 {
        self.pending.host
    }

    /// How many times the mesh has changed.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Says that the character's mesh has changed, so that no clip asked for until now will bind. Those that
    /// already have were proved against the plan's skeleton, and play on.
    pub fn mesh_changed(&mut self) {
        self.generation += 1;
        self.withdraw(|_| true);
    }

    /// Fades a track out over `fade` seconds, and removes it.
    pub fn stop(&mut self, track: TrackId, fade: f32) -> Result<(), ControlError> {
        self.issue(track, Action::Stop { fade: duration("fade", fade)? })?;
        self.withdraw(|waiting| waiting == track);
        Ok(())
    }

    /// Stops every track that the layer has by now. Follow it with [`Self::play`] for a cross-fade.
    pub fn stop_all(&mut self, layer: LayerId, fade: f32) -> Result<(), ControlError> {
        self.issue(TrackId::new(layer, 0), Action::StopAll { fade: duration("fade", fade)? })?;
        self.withdraw(|waiting| waiting.layer() == layer);
        Ok(())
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

    /// Whether a later snapshot would let go of a command or a clip.
    #[inline]
    pub(crate) fn has_leftovers(&self) -> bool {
        !self.pending.commands.is_empty() || !self.tickets.is_empty()
    }

    #[inline(always)]
    pub(super) fn forget_consumed(&mut self) {
        if !self.pending.commands.is_empty() {
            let consumed = self.pending.consumed.load(Ordering::Relaxed);
            self.pending.commands.retain(|command| command.number > consumed);
        }
        if !self.tickets.is_empty() {
            self.tickets.retain(|ticket| Arc::strong_count(ticket) > 1);
        }
    }

    /// A game may set a weight or a rate in every frame, though the character is not being updated.
    #[cold]
    pub(super) fn forget_overridden(&mut self) {
        let overrides = |later: &Command, earlier: &Command| {
            later.track == earlier.track
                && match (&later.action, &earlier.action) {
                    // A jump is where the next fade starts.
                    (Action::SetWeight { fade, .. }, Action::SetWeight { fade: before, .. }) => {
                        *fade == Ticks::ZERO || *before != Ticks::ZERO
                    }
                    (Action::SetRate(_), Action::SetRate(_)) => true,
                    (Action::SetPaused(_), Action::SetPaused(_)) => true,
                    (Action::Montage(later), Action::Montage(earlier)) => later.overrides(earlier),
                    _ => false,
                }
        };
        let commands = &mut self.pending.commands;
        for index in (0..commands.len()).rev() {
            if commands[index + 1..].iter().any(|later| overrides(later, &commands[index])) {
                commands.remove(index);
            }
        }
    }

    pub(super) fn withdraw(&self, is_chosen: impl Fn(TrackId) -> bool) {
        self.tickets
            .iter()
            .filter(|ticket| is_chosen(ticket.claim.track))
            .for_each(|ticket| ticket.make_stale());
    }

    fn admit(&self, layer: LayerId, clip: ClipId) -> Result<ClipId, ControlError> {
        let stage =
            self.plan().clips().get(clip.get()).ok_or(ControlError::UnknownId("clip"))?.header.stage();
        self.plan().def.layers[layer.get()].admit(clip, stage).ok_or(ControlError::AdditiveMismatch)
    }

    /// Checks all but the clip, and gives the id that the track will have.
    fn check_play<C>(&mut self, layer: LayerId, play: &mut Play<C>) -> Result<TrackId, ControlError> {
        self.check_room(layer)?;
        if play.mask.is_some_and(|mask| mask.get() >= self.plan().def.masks.len()) {
            return Err(ControlError::UnknownId("mask"));
        }
        play.weight = weight(play.weight)?;
        finite("rate", play.rate)?;
        finite("start", play.start.unwrap_or(0.0))?;
        duration("fade", play.fade)?;
        duration("fade_out", play.fade_out.unwrap_or(0.0))?;
        Ok(TrackId::new(layer, self.commands_issued + 1))
    }

    fn check_room(&mut self, layer: LayerId) -> Result<(), ControlError> {
        self.forget_consumed();
        let capacity = self.plan().capacity.commands;
        if self.pending.commands.len() == capacity {
            self.forget_overridden();
        }
        match self.plan().sites.get(layer.get()).ok_or(ControlError::UnknownId("layer"))? {
            Site::Tracks(_) if self.pending.commands.len() == capacity => {
                Err(ControlError::CommandQueueFull(capacity))
            }
            Site::Tracks(_) => Ok(()),
            _ => Err(ControlError::NotATracksLayer),
        }
    }

    fn issue(&mut self, track: TrackId, action: Action) -> Result<(), ControlError> {
        self.check_room(track.layer())?;
        self.commands_issued += 1;
        self.pending.commands.push(Command { number: self.commands_issued, track, action });
        Ok(())
    }
}

/// A worker may still be updating this character, and must bind nothing more.
impl Drop for Controls {
    fn drop(&mut self) {
        self.withdraw(|_| true);
    }
}

pub(super) fn finite(setting: &'static str, value: f32) -> Result<f32, ControlError> {
    if value.abs() <= limits::MAGNITUDE {
        Ok(value)
    } else {
        Err(ControlError::InvalidValue { setting, value })
    }
}

pub(super) fn weight(value: f32) -> Result<f32, ControlError> {
    finite("weight", value).map(|weight| if weight > 0.0 { weight } else { 0.0 })
}

pub(super) fn duration(setting: &'static str, seconds: f32) -> Result<Ticks, ControlError> {
    if finite(setting, seconds)? < 0.0 {
        return Err(ControlError::InvalidValue { setting, value: seconds });
    }
    Ok(Ticks::from_f32_seconds(seconds))
}

//! What an update tells the game: events and diagnostics.

use crate::montage::PlaybackId;
use crate::{ClipId, LayerId, MontageId, ParamId, Plan, Ticks, TrackId};

/// A moment that a playhead arrived at or passed, or a montage's result.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event<'a> {
    /// Its name in the plan. A result has its montage's.
    pub name: &'a str,
    /// The layer that played it.
    pub layer: LayerId,
    /// The clip that has it, for [`crate::Character::clip`]. A state's or a montage's own has that of the reference pose.
    pub clip: ClipId,
    /// Where it is in that clip, or in that montage.
    pub time: Ticks,
    /// How far into the step it happened.
    pub offset: Ticks,
    /// When it happened, by [`crate::Character::clock`].
    pub clock: Ticks,
    /// What happened.
    pub kind: EventKind,
    /// The montage that it is of, and which playing of it.
    pub montage: Option<(MontageId, PlaybackId)>,
    /// For a result: whether the montage was stopped or interrupted before it began to blend out by itself.
    pub was_interrupted: bool,
    /// The same when a replay fires it again, even a little earlier or later. See [`crate::rollback::EventLedger`].
    pub identity: u64,
}

/// What an [`Event`] says. All but the first are of montages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// A plain event.
    Point,
    /// A notify state has begun. Its end is certain to follow.
    StateBegin,
    /// A notify state has ended.
    StateEnd,
    /// A branching point has acted.
    Branch,
    /// The montage has begun to blend out. Each playback has one.
    BlendingOut,
    /// The montage is gone. Each playback has one, and it is the last.
    Ended,
}

impl EventKind {
    /// Its name in the command's output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Point => "event",
            Self::StateBegin => "begin",
            Self::StateEnd => "end",
            Self::Branch => "branch",
            Self::BlendingOut => "blending_out",
            Self::Ended => "ended",
        }
    }
}

/// Something that went wrong during an update, and was worked around.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Diagnostic {
    /// No layer fills some bones, and any held pose has expired. It is reported again only after the gap closes.
    MissingBaseContribution,
    /// A parameter was NaN or infinite, and keeps its last good value. Reported once for each parameter.
    NonFiniteInput(ParamId),
    /// One of a layer's settings was not finite, and counted as 0. Reported once for each layer.
    NonFiniteLayerSetting(LayerId),
    /// The same, for the constraint at this position in the plan.
    NonFiniteConstraintSetting(u16),
    /// This many of the step's latest events did not fit the plan's `max_events`.
    EventsDropped(u64),
    /// A new track found its layer full, and replaced this one.
    TrackEvicted(TrackId),
    /// A transition in this layer's graph found `max` sources playing, and the weakest was dropped.
    PlaybackEvicted(LayerId),
    /// A late clip may not play, and its track keeps the placeholder. Its ticket has the whole reason.
    BindFailed {
        /// The track that asked for it.
        track: TrackId,
        /// The reason's stable code.
        cause: &'static str,
    },
    /// The snapshot was taken for another plan, and was ignored.
    ForeignSnapshot,
    /// A slot was given more clips than its `max`, and plays the strongest. Reported once for each layer.
    SlotFull(LayerId),
    /// A slot ignored a clip that the plan lacks, or whose phase or weight is not finite. Reported once for each layer.
    InvalidSlotClip(LayerId),
    /// A new montage found `max_montages` playing, and this one was ended at once.
    MontageEvicted(PlaybackId),
}

impl Diagnostic {
    /// Every [`Self::code`].
    pub const CODES: &[&str] = &[
        "MissingBaseContribution",
        "NonFiniteInput",
        "NonFiniteExpression",
        "EventsDropped",
        "TrackEvicted",
        "PlaybackEvicted",
        "BindFailed",
        "ForeignSnapshot",
        "SlotFull",
        "InvalidSlotClip",
        "MontageEvicted",
    ];

    /// Its stable code.
    pub fn code(&self) -> &'static str {
        match self {
            Self::MissingBaseContribution => "MissingBaseContribution",
            Self::NonFiniteInput(_) => "NonFiniteInput",
            Self::NonFiniteLayerSetting(_) | Self::NonFiniteConstraintSetting(_) => "NonFiniteExpression",
            Self::EventsDropped(_) => "EventsDropped",
            Self::TrackEvicted(_) => "TrackEvicted",
            Self::PlaybackEvicted(_) => "PlaybackEvicted",
            Self::BindFailed { .. } => "BindFailed",
            Self::ForeignSnapshot => "ForeignSnapshot",
            Self::SlotFull(_) => "SlotFull",
            Self::InvalidSlotClip(_) => "InvalidSlotClip",
            Self::MontageEvicted(_) => "MontageEvicted",
        }
    }

    /// The cause in words, with names from the plan that reported it.
    pub fn describe(&self, plan: &Plan) -> String {
        let layer_name = |layer| plan.layer_name(layer).unwrap_or("?");
        match *self {
            Self::MissingBaseContribution => {
                "no layer fills some bones, so they take the plan's fallback".into()
            }
            Self::NonFiniteInput(param) => {
                format!(
                    "parameter `{}` is not finite, and keeps its last value",
                    plan.param_name(param).unwrap_or("?")
                )
            }
            Self::NonFiniteLayerSetting(layer) => {
                format!("a setting of layer `{}` is not finite, and counts as 0", layer_name(layer))
            }
            Self::NonFiniteConstraintSetting(index) => {
                let name =
                    plan.def.constraints.get(usize::from(index)).map_or("?", |constraint| &constraint.name);
                format!("a setting of constraint `{name}` is not finite, and counts as 0")
            }
            Self::EventsDropped(count) => {
                format!("{count} events did not fit `max_events = {}`", plan.def.max_events)
            }
            Self::TrackEvicted(track) => {
                format!("layer `{}` is full, so its weakest track was stopped", layer_name(track.layer()))
            }
            Self::PlaybackEvicted(layer) => {
                format!(
                    "a transition in layer `{}` passed its `max`, so the weakest source was dropped",
                    layer_name(layer)
                )
            }
            Self::BindFailed { track, cause } => {
                format!(
                    "a late clip on layer `{}` was refused as {cause}, and its placeholder stays",
                    layer_name(track.layer())
                )
            }
            Self::MontageEvicted(_) => {
                format!(
                    "{} montages were already playing, so the weakest was ended",
                    plan.graph.repertoire.places
                )
            }
            Self::ForeignSnapshot => "the snapshot was taken for another plan, and was ignored".into(),
            Self::SlotFull(layer) => {
                format!(
                    "slot layer `{}` has more clips than its `max`, and plays the strongest",
                    layer_name(layer)
                )
            }
            Self::InvalidSlotClip(layer) => {
                format!(
                    "slot layer `{}` ignored a clip that the plan lacks, or whose phase or weight is not finite",
                    layer_name(layer)
                )
            }
        }
    }
}

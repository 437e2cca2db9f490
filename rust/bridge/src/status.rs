//! Statuses: their names, and which one each of the runtime's refusals gives.

use crate::ffi::Status;
use poseplan::crowd::CrowdError;
use poseplan::montage::InvalidReplica;
use poseplan::rollback::{PastError, RestoreError};
use poseplan::{BoneLookupError, ControlError};

pub(crate) fn status_name(status: Status) -> &'static [u8] {
    match status {
        Status::Ok => b"Ok",
        Status::Panicked => b"Panicked",
        Status::NoPlan => b"NoPlan",
        Status::UnknownName => b"UnknownName",
        Status::AmbiguousName => b"AmbiguousName",
        Status::BadIndex => b"BadIndex",
        Status::WrongLength => b"WrongLength",
        Status::InvalidValue => b"InvalidValue",
        Status::TypeMismatch => b"TypeMismatch",
        Status::NotATracksLayer => b"NotATracksLayer",
        Status::AdditiveMismatch => b"AdditiveMismatch",
        Status::CommandQueueFull => b"CommandQueueFull",
        Status::UnavailableSimd => b"UnavailableSimd",
        Status::ScriptsFull => b"ScriptsFull",
        Status::OtherPlan => b"OtherPlan",
        Status::Unreadable => b"Unreadable",
        Status::NotKept => b"NotKept",
        Status::Busy => b"Busy",
        _ => b"UnknownStatus",
    }
}

impl From<ControlError> for Status {
    fn from(error: ControlError) -> Self {
        match error {
            ControlError::UnknownId(_) => Self::BadIndex,
            ControlError::TypeMismatch { .. } => Self::TypeMismatch,
            ControlError::NotATracksLayer => Self::NotATracksLayer,
            ControlError::AdditiveMismatch => Self::AdditiveMismatch,
            ControlError::CommandQueueFull(_) => Self::CommandQueueFull,
            ControlError::ScriptsFull(_) => Self::ScriptsFull,
            ControlError::ForeignReplica => Self::OtherPlan,
            _ => Self::InvalidValue,
        }
    }
}

impl From<BoneLookupError> for Status {
    fn from(error: BoneLookupError) -> Self {
        match error {
            BoneLookupError::Unknown => Self::UnknownName,
            BoneLookupError::Ambiguous(_) => Self::AmbiguousName,
        }
    }
}

impl From<CrowdError> for Status {
    fn from(error: CrowdError) -> Self {
        match error {
            CrowdError::UnknownCharacter | CrowdError::UnknownJob(_) => Self::BadIndex,
            CrowdError::Busy | CrowdError::OtherWave | CrowdError::JobNotRun(_) => Self::Busy,
            CrowdError::WrongLength { .. } => Self::WrongLength,
            CrowdError::Control(error) => error.into(),
            CrowdError::Restore(error) => Refusal::Restore(error).status(),
            _ => Self::InvalidValue,
        }
    }
}

impl From<PastError> for Status {
    fn from(error: PastError) -> Self {
        match error {
            PastError::NotKept(_) => Self::NotKept,
            PastError::UnknownBone(_) => Self::BadIndex,
            PastError::WrongLength { .. } => Self::WrongLength,
            PastError::OtherPlan => Self::OtherPlan,
            _ => Self::InvalidValue,
        }
    }
}

/// Why controls refused a call.
#[derive(Clone, Copy)]
pub(crate) enum Refusal {
    Control(ControlError),
    Restore(RestoreError),
    Replica(InvalidReplica),
}

impl Refusal {
    pub fn status(self) -> Status {
        match self {
            Self::Control(error) => error.into(),
            Self::Restore(RestoreError::OtherPlan | RestoreError::OtherControls) => Status::OtherPlan,
            Self::Restore(_) | Self::Replica(_) => Status::Unreadable,
        }
    }

    pub fn cause(self) -> String {
        match self {
            Self::Control(error) => error.to_string(),
            Self::Restore(error) => error.to_string(),
            Self::Replica(error) => error.to_string(),
        }
    }
}

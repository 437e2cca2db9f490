//! Statuses: their names, and which one each of the runtime's refusals gives.

use crate::ffi::Status;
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

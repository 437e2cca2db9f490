//! Why a crowd refused a call.

use crate::ControlError;
use crate::rollback::RestoreError;

/// Why a call on a [`super::Crowd`] or a [`super::Wave`] changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum CrowdError {
    #[error("the character has been removed, or was never in this crowd")]
    UnknownCharacter,
    #[error("a frame is in progress: finish its waves first")]
    Busy,
    #[error("the plan has {found} bones, and the crowd has room for {room} a character")]
    TooManyBones { found: usize, room: usize },
    #[error("{what} has {found} entries, and needs {expected}")]
    WrongLength { what: &'static str, expected: usize, found: usize },
    #[error("a character cannot come after itself, directly or through others")]
    Cycle,
    #[error("tier {tier}: {fault}")]
    InvalidTier { tier: usize, fault: &'static str },
    #[error("{0}")]
    InvalidValue(&'static str),
    #[error("the wave does not hold this crowd's characters")]
    OtherWave,
    #[error("the wave has no job {0}")]
    UnknownJob(usize),
    #[error("job {0} has not been run")]
    JobNotRun(usize),
    #[error(transparent)]
    Control(#[from] ControlError),
    #[error(transparent)]
    Restore(#[from] RestoreError),
}

pub(super) fn check_length(what: &'static str, expected: usize, found: usize) -> Result<(), CrowdError> {
    if expected == found { Ok(()) } else { Err(CrowdError::WrongLength { what, expected, found }) }
}

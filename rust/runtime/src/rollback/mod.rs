//! Going back to an earlier tick. See `docs/networking.md`.
//!
//! [`crate::Character::save_into`] copies the state, and [`crate::Character::restore`] checks and takes such a copy.
//! The same snapshots and steps then give the same bits again, on any machine.

mod ledger;
mod past;

pub use ledger::EventLedger;
pub use past::{PastError, PastTicks};

/// Why bytes were not restored. The character and its controls are as they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum RestoreError {
    #[error("the bytes are not a save of a character")]
    NotASave,
    #[error("the save has version {0}, which this version of PosePlan does not read")]
    OtherVersion(u8),
    #[error("the save is of another plan, or of this one before it was changed")]
    OtherPlan,
    #[error("the controls are of another plan")]
    OtherControls,
    #[error("the save has {found} bytes, not {expected}")]
    WrongLength { expected: usize, found: usize },
    #[error("the save is damaged in its {0}")]
    Damaged(&'static str),
}

impl RestoreError {
    /// Its stable code.
    pub fn code(&self) -> &'static str {
        match self {
            Self::OtherPlan | Self::OtherControls => "SaveOfOtherPlan",
            Self::OtherVersion(_) => "UnsupportedFormat",
            Self::NotASave | Self::WrongLength { .. } | Self::Damaged(_) => "CorruptSave",
        }
    }
}

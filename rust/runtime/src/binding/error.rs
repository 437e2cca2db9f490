//! Why a clip did not bind.

use crate::LoadError;
use crate::contract::Finding;

/// Why a late clip may not play. Its track keeps the placeholder.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum BindError {
    #[error("the host could not load it: {0}")]
    LoadFailed(String),
    #[error(transparent)]
    Artifact(#[from] LoadError),
    #[error("revision {locked} was asked for, and the host loaded revision {found}")]
    RevisionMismatch { locked: u64, found: u64 },
    #[error("the host could not mount `{dependency}`: {cause}")]
    DependencyMissing { dependency: String, cause: String },
    #[error("{0}")]
    Incompatible(Finding),
    #[error("only additive clips play on an additive layer, and only other clips on an override layer")]
    AdditiveMismatch,
}

impl BindError {
    /// Its stable code.
    pub fn code(&self) -> &'static str {
        match self {
            Self::LoadFailed(_) => "LoadFailed",
            Self::Artifact(error) => error.code(),
            Self::RevisionMismatch { .. } => "RevisionMismatch",
            Self::DependencyMissing { .. } => "DependencyMissing",
            Self::Incompatible(finding) => finding.kind.code(),
            Self::AdditiveMismatch => "AdditiveMismatch",
        }
    }
}

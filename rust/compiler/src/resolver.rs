//! How the compiler asks its host for the files that a plan names.

use crate::{Problem, SourceDocument};
use std::fmt;
use std::sync::Arc;

/// What a plan names as a skeleton or a clip's source.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum AssetRef {
    /// A path relative to the plan, with forward slashes.
    File(String),
    /// An Unreal asset, such as `/Game/Hero/Run`.
    Asset(String),
}

impl fmt::Display for AssetRef {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::File(name) | Self::Asset(name)) = self;
        formatter.write_str(name)
    }
}

/// Finds source documents. The compiler asks once for each, from several threads.
pub trait Resolver: Sync {
    /// The document that `asset` names.
    fn resolve(&self, asset: &AssetRef) -> Result<Arc<SourceDocument>, Problem>;
}

impl<F: Fn(&AssetRef) -> Result<Arc<SourceDocument>, Problem> + Sync> Resolver for F {
    fn resolve(&self, asset: &AssetRef) -> Result<Arc<SourceDocument>, Problem> {
        self(asset)
    }
}

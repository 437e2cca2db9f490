//! The saved form of a [`SourceDocument`]: JSON with a bone, a mark or a key on each line.

mod clips;
mod node;
mod read;
mod reimport;
mod working_copy;
mod write;

pub use working_copy::WorkingCopy;

use crate::{Problem, SourceClip, SourceDocument};
use poseplan::Skeleton;
use poseplan::contract::SkeletonContract;
use poseplan::def::AdditiveSpace;
use poseplan::keys::Interpolation;

const FORMAT: u64 = 1;

const INTERPOLATIONS: [(&str, Interpolation); 3] =
    [("step", Interpolation::Step), ("linear", Interpolation::Linear), ("cubic", Interpolation::Cubic)];

/// As plans and documents spell them.
pub(crate) const ADDITIVE_SPACES: [(&str, AdditiveSpace); 2] =
    [("local", AdditiveSpace::Local), ("mesh", AdditiveSpace::Mesh)];

impl SourceClip {
    /// `local` or `mesh`, if it is additive.
    pub fn additive_name(&self) -> Option<&'static str> {
        ADDITIVE_SPACES.iter().find(|(_, space)| Some(*space) == self.additive).map(|(name, _)| *name)
    }
}

impl SourceDocument {
    /// The text of a `.clip.json` file: everything but the warnings, bit for bit.
    pub fn to_text(&self) -> String {
        write::document(self)
    }

    /// Reads and checks what [`Self::to_text`] wrote, or a person edited. `file` is its name in problems.
    pub fn from_text(file: &str, text: &str) -> Result<Self, Problem> {
        read::document(&node::Text { file, text })
    }
}

/// Leaves out the root policy and the virtual bones, which people may edit: keys do not depend on them.
fn signature(skeleton: &Skeleton, rest_is_trusted: bool) -> String {
    SkeletonContract::new(skeleton.clone(), rest_is_trusted).hash()
}

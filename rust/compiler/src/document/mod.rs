//! The saved form of a [`SourceDocument`]: JSON with a bone, a mark or a key on each line.

mod clips;
mod node;
mod read;
mod reimport;
mod working_copy;
mod write;

pub use working_copy::WorkingCopy;

use crate::{Problem, SourceDocument};
use poseplan::Skeleton;
use poseplan::contract::SkeletonContract;
use poseplan::keys::Interpolation;

const FORMAT: u64 = 1;

const INTERPOLATIONS: [(&str, Interpolation); 3] =
    [("step", Interpolation::Step), ("linear", Interpolation::Linear), ("cubic", Interpolation::Cubic)];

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

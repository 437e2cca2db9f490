//! Names for what a file leaves unnamed or names twice.

use poseplan::Skeleton;
use poseplan_compiler::{Code, Problem};
use std::collections::HashSet;

/// `name`, or a stand-in such as `node_7` made from the thing's place in its file.
pub fn or_numbered(name: Option<&str>, kind: &str, index: usize) -> String {
    name.filter(|name| !name.trim().is_empty()).map_or_else(|| format!("{kind}_{index}"), str::to_owned)
}

/// Hands out one file's curve names, each once.
#[derive(Default)]
pub struct CurveNames {
    taken: HashSet<String>,
}

impl CurveNames {
    /// The first that is free of `target`, `owner.target` and `owner.target#n`.
    pub fn claim(&mut self, owner: &str, target: &str) -> String {
        let mut name = target.to_owned();
        if self.taken.contains(&name) {
            name = format!("{owner}.{target}");
        }
        while self.taken.contains(&name) {
            name = format!("{name}#{}", self.taken.len());
        }
        self.taken.insert(name.clone());
        name
    }
}

/// One warning for each name that several bones have.
pub fn duplicate_bone_warnings(skeleton: &Skeleton) -> impl Iterator<Item = Problem> {
    skeleton.indices().filter_map(|bone| {
        let name = &skeleton.bone(bone).name;
        let namesakes = skeleton.named(name);
        (namesakes.len() > 1 && namesakes[0] == bone).then(|| {
            let (first, second) = (skeleton.label(bone), skeleton.label(namesakes[1]));
            let count = namesakes.len();
            let message = format!("{count} bones are called `{name}`, such as `{first}` and `{second}`");
            Problem::warning(Code::DuplicateBoneName, message)
        })
    })
}

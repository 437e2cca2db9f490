//! Which bone of one skeleton is which of another: by path, then by a name that only one bone has.

use crate::{BoneIndex, Skeleton};
use std::collections::HashMap;

pub(super) struct Matching {
    /// For each of the target's bones.
    pub source_of: Vec<Option<BoneIndex>>,
    /// For each of the source's bones.
    pub target_of: Vec<Option<BoneIndex>>,
    /// Target bones that match by name alone.
    pub by_name: Vec<BoneIndex>,
    /// Target bones that could match more than one way.
    pub ambiguous: Vec<BoneIndex>,
}

impl Matching {
    pub fn new(from: &Skeleton, to: &Skeleton) -> Self {
        let (source_of, target_of) = (vec![None; to.bones().len()], vec![None; from.bones().len()]);
        let mut matching = Self { source_of, target_of, by_name: Vec::new(), ambiguous: Vec::new() };
        if from == to {
            to.indices().for_each(|bone| matching.join(bone, bone));
        } else {
            matching.match_each(from, to);
        }
        matching
    }

    fn join(&mut self, source: BoneIndex, target: BoneIndex) {
        (self.source_of[target.get()], self.target_of[source.get()]) = (Some(source), Some(target));
    }

    fn match_each(&mut self, from: &Skeleton, to: &Skeleton) {
        let (source_children, target_children) = (only_children(from), only_children(to));
        for (target, bone) in to.indices().zip(to.bones()) {
            let name = bone.name.as_str();
            let source_parent =
                bone.parent.map_or(Some(None), |parent| self.source_of[parent.get()].map(Some));
            let under_same_parent = source_parent.and_then(|parent| *source_children.get(&(parent, name))?);
            if let Some(source) =
                under_same_parent.filter(|_| target_children[&(bone.parent, name)].is_some())
            {
                self.join(source, target);
            } else if let ([source], [_]) = (from.named(name), to.named(name)) {
                self.join(*source, target);
                self.by_name.push(target);
            }
        }
        let has_free_namesake = |bone: BoneIndex| {
            from.named(&to.bone(bone).name).iter().any(|source| self.target_of[source.get()].is_none())
        };
        self.ambiguous = to
            .indices()
            .filter(|&bone| self.source_of[bone.get()].is_none() && has_free_namesake(bone))
            .collect();
    }
}

/// By parent and name. `None` where siblings share the name.
fn only_children(skeleton: &Skeleton) -> HashMap<(Option<BoneIndex>, &str), Option<BoneIndex>> {
    let mut children = HashMap::new();
    for (index, bone) in skeleton.indices().zip(skeleton.bones()) {
        children
            .entry((bone.parent, bone.name.as_str()))
            .and_modify(|only| *only = None)
            .or_insert(Some(index));
    }
    children
}

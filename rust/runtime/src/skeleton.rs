//! Named bones, their parents and their rest pose.

use crate::keys::KeyValue;
use crate::{Transform, limits};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// A bone's position in its skeleton's own order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BoneIndex(pub u16);

impl BoneIndex {
    /// The first bone.
    pub const ROOT: Self = Self(0);

    /// For indexing a pose.
    #[inline]
    pub fn get(self) -> usize {
        usize::from(self.0)
    }
}

/// One bone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bone {
    /// As in its file. Two bones may share a name.
    pub name: String,
    /// An earlier bone. Several bones may have none.
    pub parent: Option<BoneIndex>,
    /// Relative to the parent.
    pub rest: Transform,
}

/// Why bones cannot form a [`Skeleton`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum SkeletonError {
    #[error("there are no bones")]
    Empty,
    #[error("there are {0} bones, and the limit is {limit}", limit = limits::BONES)]
    TooManyBones(usize),
    #[error("bone `{0}` does not come after its parent")]
    ParentOrder(String),
    #[error("the rest pose of bone `{0}` is not a finite transform")]
    InvalidRest(String),
}

/// Why a name does not pick one bone.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoneLookupError {
    /// Nothing matches.
    #[error("no bone has that name")]
    Unknown,
    /// These bones all match.
    #[error("{} bones have that name", .0.len())]
    Ambiguous(Vec<BoneIndex>),
}

/// At least one bone, parents before children.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Bone>", into = "Vec<Bone>")]
pub struct Skeleton {
    bones: Vec<Bone>,
    by_name: HashMap<String, Vec<BoneIndex>>,
}

impl Skeleton {
    /// Checks the bones, and normalises their rotations.
    pub fn new(mut bones: Vec<Bone>) -> Result<Self, SkeletonError> {
        match bones.len() {
            0 => return Err(SkeletonError::Empty),
            count if count > limits::BONES => return Err(SkeletonError::TooManyBones(count)),
            _ => {}
        }
        let mut by_name: HashMap<String, Vec<BoneIndex>> = HashMap::new();
        for (index, bone) in bones.iter_mut().enumerate() {
            if bone.parent.is_some_and(|parent| parent.get() >= index) {
                return Err(SkeletonError::ParentOrder(bone.name.clone()));
            }
            let Transform { translation, rotation, scale } = bone.rest;
            let is_sane = translation.is_sane() && rotation.is_sane() && scale.is_sane();
            let rotation = rotation.valid().filter(|_| is_sane);
            bone.rest.rotation = rotation.ok_or_else(|| SkeletonError::InvalidRest(bone.name.clone()))?;
            by_name.entry(bone.name.clone()).or_default().push(BoneIndex(index as u16));
        }
        Ok(Self { bones, by_name })
    }

    /// Every bone, in order.
    pub fn bones(&self) -> &[Bone] {
        &self.bones
    }

    /// One bone.
    pub fn bone(&self, bone: BoneIndex) -> &Bone {
        &self.bones[bone.get()]
    }

    /// Every bone's index, in order.
    pub fn indices(&self) -> impl DoubleEndedIterator<Item = BoneIndex> + ExactSizeIterator + use<> {
        (0..self.bones.len() as u16).map(BoneIndex)
    }

    /// `bone`, then its parent, and so on up.
    pub fn lineage(&self, bone: BoneIndex) -> impl Iterator<Item = BoneIndex> {
        std::iter::successors(Some(bone), |&bone| self.bone(bone).parent)
    }

    /// The bones called `name`.
    pub fn named(&self, name: &str) -> &[BoneIndex] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// The names from the top of the hierarchy down to `bone`, joined by `/`.
    pub fn path(&self, bone: BoneIndex) -> String {
        let mut names: Vec<&str> = self.lineage(bone).map(|bone| self.bone(bone).name.as_str()).collect();
        names.reverse();
        names.join("/")
    }

    /// Text that [`Self::find`] takes back to `bone`: its name, or `name#index` if the name is shared.
    pub fn label(&self, bone: BoneIndex) -> String {
        let name = &self.bone(bone).name;
        if self.named(name).len() == 1 { name.clone() } else { format!("{name}#{}", bone.0) }
    }

    /// The one bone with this name, this label, or a path that ends with this (`arm_l/hand`).
    pub fn find(&self, text: &str) -> Result<BoneIndex, BoneLookupError> {
        let mut found = self.named(text).to_vec();
        if found.is_empty() {
            found.extend(
                self.indices().filter(|&bone| self.label(bone) == text || self.path_ends_with(bone, text)),
            );
        }
        match found[..] {
            [] => Err(BoneLookupError::Unknown),
            [bone] => Ok(bone),
            _ => Err(BoneLookupError::Ambiguous(found)),
        }
    }

    fn path_ends_with(&self, bone: BoneIndex, path: &str) -> bool {
        let mut lineage = self.lineage(bone);
        path.rsplit('/').all(|name| lineage.next().is_some_and(|bone| self.bone(bone).name == name))
    }

    /// Only the bones in `kept`, which must be in order and have their parents among them.
    pub fn subset(&self, kept: &[BoneIndex]) -> Option<Self> {
        let renumbered = |bone: &BoneIndex| {
            let bone = self.bones.get(bone.get())?;
            let parent = bone.parent.map(|parent| kept.binary_search(&parent)).transpose().ok()?;
            Some(Bone { parent: parent.map(|at| BoneIndex(at as u16)), ..bone.clone() })
        };
        let bones =
            kept.iter().map(renumbered).collect::<Option<_>>().filter(|_| kept.is_sorted_by(|a, b| a < b))?;
        Self::new(bones).ok()
    }

    /// Each bone's rest transform, relative to its parent.
    pub fn rest_pose(&self) -> Vec<Transform> {
        self.bones.iter().map(|bone| bone.rest).collect()
    }

    /// Turns one parent-relative transform a bone into component space.
    pub fn to_component(&self, mut pose: Vec<Transform>) -> Vec<Transform> {
        for (index, bone) in self.bones.iter().enumerate() {
            if let Some(parent) = bone.parent {
                pose[index] = pose[parent.get()] * pose[index];
            }
        }
        pose
    }
}

impl TryFrom<Vec<Bone>> for Skeleton {
    type Error = SkeletonError;

    fn try_from(bones: Vec<Bone>) -> Result<Self, SkeletonError> {
        Self::new(bones)
    }
}

impl From<Skeleton> for Vec<Bone> {
    fn from(skeleton: Skeleton) -> Self {
        skeleton.bones
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn skeleton(bones: &[(&str, Option<u16>)]) -> Result<Skeleton, SkeletonError> {
        let bone = |&(name, parent): &(&str, Option<u16>)| Bone {
            name: name.into(),
            parent: parent.map(BoneIndex),
            rest: Transform::IDENTITY,
        };
        Skeleton::new(bones.iter().map(bone).collect())
    }

    #[test]
    fn a_shared_name_is_found_only_by_path_or_label() {
        let rig =
            skeleton(&[("root", None), ("l", Some(0)), ("r", Some(0)), ("hand", Some(1)), ("hand", Some(2))]);
        let rig = rig.unwrap();
        assert_eq!(rig.find("hand"), Err(BoneLookupError::Ambiguous(vec![BoneIndex(3), BoneIndex(4)])));
        assert_eq!(rig.find("r/hand"), Ok(BoneIndex(4)));
        assert_eq!(rig.find("hand#3"), Ok(BoneIndex(3)));
        assert_eq!(rig.find("root/hand"), Err(BoneLookupError::Unknown));
    }

    #[test]
    fn a_cycle_is_refused() {
        assert_eq!(skeleton(&[("a", Some(1)), ("b", Some(0))]), Err(SkeletonError::ParentOrder("a".into())));
    }
}

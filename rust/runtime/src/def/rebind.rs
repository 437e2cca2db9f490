//! Moving a cooked clip onto another skeleton that its contract fits. Keys are reordered, never requantised.

use super::{AdditiveSpace, BoneKeys, ClipDef, Definition, QuantisedBone, RotationKeys, VectorKeys, Word};
use crate::contract::{Finding, FindingKind, SkeletonContract};
use crate::keys::{BoneChannels, Channel, KeyValue};
use crate::{BoneIndex, Skeleton, Transform};
use glam::Vec3;

/// The bones that a clip is wanted on.
#[derive(Clone, Copy)]
pub struct Rig<'a> {
    pub contract: &'a SkeletonContract,
    /// In the contract's order. `None` is all of them.
    pub kept_bones: Option<&'a [BoneIndex]>,
    pub require_rest_pose: bool,
}

impl Rig<'_> {
    pub fn bones(&self) -> Vec<BoneIndex> {
        self.kept_bones.map_or_else(|| self.contract.skeleton.indices().collect(), <[_]>::to_vec)
    }
}

/// One of the target's bones.
struct Pair {
    rest: Transform,
    /// Where the clip has its keys, and the rest pose that they were made against.
    source: Option<(usize, Transform)>,
}

impl Definition {
    pub fn rig(&self) -> Rig<'_> {
        Rig {
            contract: &self.contract,
            kept_bones: self.plan.kept_bones.as_deref(),
            require_rest_pose: self.plan.require_rest_pose,
        }
    }

    /// One of this checked definition's clips on `rig`, with the comparison's warnings.
    pub fn rebind(&self, clip: &ClipDef, rig: Rig<'_>) -> Result<(ClipDef, Vec<Finding>), Finding> {
        let compatibility = self.contract.compare(rig.contract).demanding_proof(rig.require_rest_pose);
        if let Some(refusal) = compatibility.refusal {
            return Err(refusal);
        }
        let (from, to) = (&self.contract.skeleton, &rig.contract.skeleton);
        let (keyed, wanted) = (self.rig().bones(), rig.bones());
        // The clip moves these in other targets, so their rest pose would be a wrong answer.
        let was_dropped = |bone: &&BoneIndex| {
            compatibility.source_of[bone.get()].is_some_and(|source| keyed.binary_search(&source).is_err())
        };
        let dropped: Vec<String> = wanted.iter().filter(was_dropped).map(|&bone| to.label(bone)).collect();
        if !dropped.is_empty() {
            return Err(Finding::new(FindingKind::BonesNotCooked, dropped));
        }
        let source = |bone: BoneIndex| {
            let source = compatibility.source_of[bone.get()]?;
            Some((keyed.binary_search(&source).ok()?, from.bone(source).rest))
        };
        let pairs: Vec<Pair> =
            wanted.iter().map(|&bone| Pair { rest: to.bone(bone).rest, source: source(bone) }).collect();
        let mut rebound = clip.clone();
        match &mut rebound.keys.bones {
            BoneKeys::Quantised { bones, .. } => {
                let mut placed: Vec<QuantisedBone> =
                    pairs.iter().map(|pair| pair.quantised(bones, clip.header.additive.is_some())).collect();
                if clip.header.additive == Some(AdditiveSpace::Mesh) {
                    follow_parents(&mut placed, &pairs, &wanted, to);
                }
                *bones = placed;
            }
            BoneKeys::Exact { bones, base } => {
                *bones = pairs
                    .iter()
                    .map(|pair| {
                        pair.source
                            .map(|(at, rest)| with_rest(&bones[at], &rest, &pair.rest))
                            .unwrap_or_default()
                    })
                    .collect();
                if let Some(base) = base {
                    *base =
                        pairs.iter().map(|pair| pair.source.map_or(pair.rest, |(at, _)| base[at])).collect();
                }
            }
            BoneKeys::Hosted => {}
        }
        if let Some(track) = &mut rebound.keys.root_track {
            let Some((0, rest)) = pairs[0].source else {
                return Err(Finding::new(FindingKind::HierarchyMismatch, vec![from.label(BoneIndex::ROOT)]));
            };
            *track = with_rest(track, &rest, &pairs[0].rest);
        }
        Ok((rebound, compatibility.warnings))
    }
}

impl Pair {
    /// A stripped channel stands for the source's rest value, which must be said outright if the target's differs.
    fn quantised(&self, bones: &[QuantisedBone], is_additive: bool) -> QuantisedBone {
        let Some((at, rest)) = self.source else {
            return QuantisedBone {
                rotation: RotationKeys::Neutral,
                translation: VectorKeys::Neutral,
                scale: VectorKeys::Neutral,
            };
        };
        let mut bone = bones[at].clone();
        if !is_additive {
            let fill = |keys: &mut VectorKeys, source: Vec3, target: Vec3| {
                if *keys == VectorKeys::Neutral && source != target {
                    *keys = VectorKeys::Constant(source);
                }
            };
            fill(&mut bone.translation, rest.translation, self.rest.translation);
            fill(&mut bone.scale, rest.scale, self.rest.scale);
            if bone.rotation == RotationKeys::Neutral && rest.rotation != self.rest.rotation {
                bone.rotation = RotationKeys::Constant(Word::quaternion(rest.rotation));
            }
        }
        bone
    }
}

/// In component space, a bone that the clip lacks turns with its parent.
fn follow_parents(bones: &mut [QuantisedBone], pairs: &[Pair], wanted: &[BoneIndex], skeleton: &Skeleton) {
    for at in (0..bones.len()).filter(|&at| pairs[at].source.is_none()) {
        if let Some(parent) =
            skeleton.bone(wanted[at]).parent.and_then(|parent| wanted.binary_search(&parent).ok())
        {
            bones[at].rotation = bones[parent].rotation.clone();
        }
    }
}

fn with_rest(keys: &BoneChannels, source: &Transform, target: &Transform) -> BoneChannels {
    fn fill<T: KeyValue>(keys: &Option<Channel<T>>, source: T, target: T) -> Option<Channel<T>> {
        keys.clone().or_else(|| Channel::constant(source).ok().filter(|_| source != target))
    }
    BoneChannels {
        translation: fill(&keys.translation, source.translation, target.translation),
        rotation: fill(&keys.rotation, source.rotation, target.rotation),
        scale: fill(&keys.scale, source.scale, target.scale),
    }
}

//! The slow encoding: the source's own keys, sampled a bone at a time.

use crate::def::AdditiveSpace;
use crate::keys::BoneChannels;
use crate::layout::Layout;
use crate::lod::PosedBones;
use crate::pose::PoseBuffer;
use crate::{BoneIndex, Skeleton, Ticks, Transform};

#[derive(Debug)]
pub(crate) struct ExactKeys {
    bones: Vec<BoneChannels>,
    /// With its rotations in the additive's own space.
    base: Option<(AdditiveSpace, Vec<Transform>)>,
}

impl ExactKeys {
    pub fn new(
        bones: Vec<BoneChannels>,
        base: Option<(AdditiveSpace, Vec<Transform>)>,
        skeleton: &Skeleton,
    ) -> Self {
        Self { bones, base: base.map(|(space, base)| (space, space.express(skeleton, base))) }
    }

    /// Samples the posed bones that are `needed`, and leaves the others neutral. `scratch` has an entry for each bone.
    pub fn sample(
        &self,
        (skeleton, layout, posed): (&Skeleton, &Layout, &PosedBones),
        time: Ticks,
        needed: impl Fn(BoneIndex) -> bool,
        scratch: &mut [Transform],
        out: &mut PoseBuffer,
    ) {
        out.copy_from(layout.neutral(self.base.is_some()), posed.blocks());
        let needs_ancestors = matches!(self.base, Some((AdditiveSpace::Mesh, _)));
        for index in posed
            .hierarchy
            .iter()
            .map(|link| BoneIndex(link.bone))
            .filter(|&bone| needs_ancestors || needed(bone))
        {
            let bone = skeleton.bone(index);
            let mut value = self.bones[index.get()].sample(time, &bone.rest);
            if needs_ancestors {
                if let Some(parent) = bone.parent {
                    value.rotation = (scratch[parent.get()].rotation * value.rotation).normalize();
                }
                scratch[index.get()] = value;
            }
            if let Some((_, base)) = &self.base {
                value = value.additive_delta(&base[index.get()]);
            }
            out.set(layout.slot(index), &value);
        }
    }

    pub fn bytes(&self) -> usize {
        let base = self.base.as_ref().map_or(0, |(_, base)| size_of_val(base.as_slice()));
        size_of_val(self.bones.as_slice()) + self.bones.iter().map(BoneChannels::bytes).sum::<usize>() + base
    }
}

//! Masks compiled against a skeleton. Bones with the same weight in every mask form a class, and share one budget.

use crate::def::MaskDef;
use crate::{BoneIndex, MaskId, Skeleton};
use std::collections::{BTreeSet, HashMap};

#[derive(Debug)]
pub(crate) struct Masks {
    class_of_bone: Vec<u16>,
    classes: usize,
    /// For each class, those of all its bones' ancestors.
    classes_above: Vec<Vec<u16>>,
    masks: Vec<Mask>,
    every_bone: Vec<BoneIndex>,
}

#[derive(Debug)]
struct Mask {
    class_weights: Vec<f32>,
    curve_weights: Vec<f32>,
    /// The bones that it reaches, their children and their ancestors.
    surroundings: Vec<BoneIndex>,
}

impl Masks {
    /// Classes come from the whole `skeleton`. Bones are numbered as in `posed`, whose bones are `kept`.
    pub fn new(
        skeleton: &Skeleton,
        (posed, kept): (&Skeleton, &[BoneIndex]),
        defs: &[MaskDef],
        curves: &[String],
    ) -> Self {
        let bone_weights: Vec<Vec<f32>> = defs.iter().map(|def| bone_weights(skeleton, def)).collect();
        let mut class_by_weights: HashMap<Vec<u32>, u16> = HashMap::new();
        let mut members = Vec::new();
        let mut classify = |bone: BoneIndex| {
            let weights = bone_weights.iter().map(|weights| weights[bone.get()].to_bits()).collect();
            *class_by_weights.entry(weights).or_insert_with(|| {
                members.push(bone);
                members.len() as u16 - 1
            })
        };
        let classes: Vec<u16> = skeleton.indices().map(&mut classify).collect();
        let mut above = vec![BTreeSet::new(); members.len()];
        for bone in skeleton.indices() {
            above[usize::from(classes[bone.get()])]
                .extend(skeleton.lineage(bone).map(|it| classes[it.get()]));
        }
        let classes_above = above.into_iter().map(Vec::from_iter).collect();
        let class_of_bone = kept.iter().map(|bone| classes[bone.get()]).collect();
        let compile = |(def, weights): (&MaskDef, &Vec<f32>)| {
            let named: HashMap<&String, f32> =
                def.curves.iter().map(|(name, weight)| (name, *weight)).collect();
            Mask {
                class_weights: members.iter().map(|bone| weights[bone.get()]).collect(),
                curve_weights: curves.iter().map(|curve| named.get(curve).copied().unwrap_or(1.0)).collect(),
                surroundings: surroundings(
                    posed,
                    &kept.iter().map(|bone| weights[bone.get()]).collect::<Vec<_>>(),
                ),
            }
        };
        let masks = defs.iter().zip(&bone_weights).map(compile).collect();
        Self {
            class_of_bone,
            classes_above,
            classes: members.len(),
            masks,
            every_bone: posed.indices().collect(),
        }
    }

    #[inline]
    pub fn classes(&self) -> usize {
        self.classes
    }

    pub fn classes_above(&self, class: usize) -> &[u16] {
        &self.classes_above[class]
    }

    #[inline]
    pub fn class_of(&self, bone: BoneIndex) -> usize {
        usize::from(self.class_of_bone[bone.get()])
    }

    #[inline]
    pub fn class_weight(&self, mask: Option<MaskId>, class: usize) -> f32 {
        mask.map_or(1.0, |mask| self.masks[mask.get()].class_weights[class])
    }

    #[inline]
    pub fn curve_weight(&self, mask: Option<MaskId>, curve: usize) -> f32 {
        mask.map_or(1.0, |mask| self.masks[mask.get()].curve_weights[curve])
    }

    /// Whether every mask gives a curve the weight that it gives the one before.
    #[inline]
    pub fn curve_is_like_last(&self, curve: usize) -> bool {
        self.masks.iter().all(|mask| mask.curve_weights[curve] == mask.curve_weights[curve - 1])
    }

    /// The bones that a component-space change under this mask must visit, parents first.
    pub fn surroundings(&self, mask: Option<MaskId>) -> &[BoneIndex] {
        mask.map_or(&self.every_bone, |mask| &self.masks[mask.get()].surroundings)
    }
}

fn bone_weights(skeleton: &Skeleton, def: &MaskDef) -> Vec<f32> {
    let named: HashMap<BoneIndex, f32> = def.bones.iter().copied().collect();
    let mut weights: Vec<f32> = Vec::with_capacity(skeleton.bones().len());
    for bone in skeleton.indices() {
        let inherited = skeleton.bone(bone).parent.map_or(0.0, |parent| weights[parent.get()]);
        weights.push(named.get(&bone).copied().unwrap_or(inherited));
    }
    weights
}

fn surroundings(skeleton: &Skeleton, weights: &[f32]) -> Vec<BoneIndex> {
    let mut needed = vec![false; weights.len()];
    for bone in skeleton.indices().rev() {
        let parent = skeleton.bone(bone).parent;
        needed[bone.get()] |= parent.into_iter().chain([bone]).any(|bone| weights[bone.get()] > 0.0);
        if let Some(parent) = parent {
            needed[parent.get()] |= needed[bone.get()];
        }
    }
    skeleton.indices().filter(|bone| needed[bone.get()]).collect()
}

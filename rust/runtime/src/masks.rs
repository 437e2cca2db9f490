//! Masks compiled against a skeleton. Bones with the same weight in every mask form a class, and share one budget.

use crate::def::MaskDef;
use crate::graph::Mirror;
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
    /// For each mirror, the opposite of each class and of each curve.
    opposites: Vec<[Vec<u16>; 2]>,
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
        mirrors: &[Mirror],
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
        let mut classes: Vec<u16> = skeleton.indices().map(&mut classify).collect();
        while split_by_mirrors(mirrors, &mut classes, &mut members) {}
        let opposites = |mirror: &Mirror| {
            let of_curve = |(at, curve)| {
                mirror.curves.get(curve).and_then(|other| curves.binary_search(other).ok()).unwrap_or(at)
                    as u16
            };
            let of_classes = members.iter().map(|&bone| classes[mirror.partner(bone).get()]);
            [of_classes.collect(), curves.iter().enumerate().map(of_curve).collect()]
        };
        let opposites = mirrors.iter().map(opposites).collect();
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
            opposites,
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

    #[inline]
    pub fn mirrored_class(&self, mirror: Option<u16>, class: usize) -> usize {
        mirror.map_or(class, |mirror| self.opposites[usize::from(mirror)][0][class].into())
    }

    #[inline]
    pub fn mirrored_curve(&self, mirror: Option<u16>, curve: usize) -> usize {
        mirror.map_or(curve, |mirror| self.opposites[usize::from(mirror)][1][curve].into())
    }

    /// Whether every mask gives a curve the weight that it gives the one before.
    #[inline]
    pub fn curve_is_like_last(&self, curve: usize) -> bool {
        let are_alike =
            |a: usize, b: usize| self.masks.iter().all(|it| it.curve_weights[a] == it.curve_weights[b]);
        are_alike(curve, curve - 1)
            && self
                .opposites
                .iter()
                .all(|[_, curves]| are_alike(curves[curve].into(), curves[curve - 1].into()))
    }

    /// The bones that a component-space change under this mask must visit, parents first.
    pub fn surroundings(&self, mask: Option<MaskId>) -> &[BoneIndex] {
        mask.map_or(&self.every_bone, |mask| &self.masks[mask.get()].surroundings)
    }
}

/// Splits each class whose bones have partners in several classes. Returns whether there was one.
fn split_by_mirrors(mirrors: &[Mirror], classes: &mut Vec<u16>, members: &mut Vec<BoneIndex>) -> bool {
    let (before, mut by_partners) = (std::mem::take(members).len(), HashMap::new());
    let classify = |bone: BoneIndex| {
        let seen = mirrors.iter().map(|mirror| mirror.partner(bone)).chain([bone]);
        *by_partners.entry(seen.map(|bone| classes[bone.get()]).collect::<Vec<_>>()).or_insert_with(|| {
            members.push(bone);
            members.len() as u16 - 1
        })
    };
    *classes = (0..classes.len() as u16).map(BoneIndex).map(classify).collect();
    members.len() > before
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

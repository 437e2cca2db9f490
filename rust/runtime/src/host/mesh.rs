//! A mesh on a plan: its own bones, order and proportions.

use super::poses::transform_of;
use super::{PoseBone, Retarget, Retargeting, pose_bone};
use crate::lod::PosedBones;
use crate::pose::{PoseBuffer, Slot};
use crate::simd::{Lanes, WIDTH, transpose_halves};
use crate::{BoneIndex, Clip, Plan, Transform, limits};
use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;
use std::collections::HashMap;

/// One bone of a mesh, or of one of its LODs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshBone {
    /// It is matched to the plan's without regard to case, since Unreal keeps none.
    pub name: String,
    /// An earlier bone of the same list.
    pub parent: Option<usize>,
    /// The mesh's reference pose.
    pub rest: Transform,
    /// How it takes the plan's clips.
    pub retargeting: Retargeting,
    /// For a virtual bone, the bone at which it stands unless the plan animates it.
    pub target: Option<usize>,
}

impl MeshBone {
    /// A real bone that takes clips as they are.
    pub fn new(name: impl Into<String>, parent: Option<usize>, rest: Transform) -> Self {
        Self { name: name.into(), parent, rest, retargeting: Retargeting::Animation, target: None }
    }
}

/// Why a list of bones is not a mesh.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum MeshError {
    #[error("the mesh has {0} bones, and the limit is {limit}", limit = limits::BONES)]
    TooManyBones(usize),
    #[error("mesh bone `{0}` has a parent that does not come before it, or a target that does not exist")]
    BadLink(String),
    #[error("mesh bone `{0}` has a reference pose that is not finite")]
    BadRest(String),
}

/// Which of a plan's bones drives each of a mesh's. Make it again when the mesh, its LOD or the plan changes.
///
/// An evaluation on it poses only those bones, whatever the plan's own LODs drop.
#[derive(Debug)]
pub struct Mesh {
    pub(crate) plan_serial: u64,
    parents: Vec<Option<usize>>,
    reference: Vec<PoseBone>,
    /// The driven bones, and those above them in the plan.
    pub(crate) posed: PosedBones,
    /// For each block that has any of those, or comes before one, the mesh bone of each lane.
    destinations: Vec<[u16; WIDTH]>,
    driven: Vec<(usize, Slot)>,
    undriven: Vec<usize>,
    /// The undriven virtual bones, with their targets.
    followers: Vec<(usize, usize)>,
    misplaced: Vec<usize>,
    /// The mesh's reference pose in the plan's order.
    pub(crate) rest: PoseBuffer,
    pub(crate) retarget: Option<Retarget>,
    /// For each slot, whether the mesh rests elsewhere than the plan's skeleton. Empty if none does.
    rests_elsewhere: Vec<bool>,
}

impl Mesh {
    /// A bone is driven if the plan has one of its name, under a parent of the same name.
    pub fn new(plan: &Plan, bones: &[MeshBone]) -> Result<Self, MeshError> {
        Self::check(bones)?;
        let (skeleton, layout) = (plan.skeleton(), &plan.layout);
        let mut by_name: HashMap<String, BoneIndex> =
            skeleton.indices().rev().map(|bone| (skeleton.bone(bone).name.to_lowercase(), bone)).collect();
        let named: Vec<Option<BoneIndex>> =
            bones.iter().map(|bone| by_name.remove(&bone.name.to_lowercase())).collect();
        let mut mesh = Self {
            plan_serial: plan.serial,
            parents: bones.iter().map(|bone| bone.parent).collect(),
            reference: bones.iter().map(|bone| pose_bone(&bone.rest)).collect(),
            destinations: vec![[u16::MAX; WIDTH]; layout.blocks()],
            posed: PosedBones::default(),
            driven: Vec::new(),
            undriven: Vec::new(),
            followers: Vec::new(),
            misplaced: Vec::new(),
            rest: layout.rest.clone(),
            retarget: None,
            rests_elsewhere: Vec::new(),
        };
        for (index, bone) in bones.iter().enumerate() {
            let fits = |&ours: &BoneIndex| {
                skeleton
                    .bone(ours)
                    .parent
                    .is_none_or(|parent| bone.parent.and_then(|at| named[at]) == Some(parent))
            };
            if let Some(slot) = named[index].filter(fits).map(|ours| layout.slot(ours)) {
                let (block, lane) = slot.block_and_lane();
                mesh.destinations[block][lane] = index as u16;
                mesh.driven.push((index, slot));
                mesh.rest.set(slot, &bone.rest);
            } else {
                mesh.undriven.push(index);
                mesh.misplaced.extend(named[index].map(|_| index));
                mesh.followers.extend(bone.target.map(|target| (index, target)));
            }
        }
        mesh.posed = PosedBones::new(layout, mesh.driven.iter().map(|&(_, slot)| slot));
        mesh.destinations.truncate(mesh.posed.blocks());
        let changes = mesh
            .driven
            .iter()
            .map(|&(index, slot)| (slot, bones[index].retargeting, layout.rest.get(slot), bones[index].rest));
        mesh.retarget = Retarget::new(layout.blocks(), changes);
        let differs = |slot| mesh.rest.get(Slot(slot)) != layout.rest.get(Slot(slot));
        let rests_elsewhere: Vec<bool> = (0..skeleton.bones().len() as u16).map(differs).collect();
        if rests_elsewhere.contains(&true) {
            mesh.rests_elsewhere = rests_elsewhere;
        }
        Ok(mesh)
    }

    /// The checks that [`Self::new`] makes.
    pub fn check(bones: &[MeshBone]) -> Result<(), MeshError> {
        if bones.len() > limits::BONES {
            return Err(MeshError::TooManyBones(bones.len()));
        }
        for (index, bone) in bones.iter().enumerate() {
            if bone.parent.is_some_and(|at| at >= index) || bone.target.is_some_and(|at| at >= bones.len()) {
                return Err(MeshError::BadLink(bone.name.clone()));
            }
            if !bone.rest.is_finite() {
                return Err(MeshError::BadRest(bone.name.clone()));
            }
        }
        Ok(())
    }

    /// How many bones it has.
    pub fn bones(&self) -> usize {
        self.reference.len()
    }

    /// How many of them the plan drives.
    pub fn driven_bones(&self) -> usize {
        self.driven.len()
    }

    /// The bones that the plan has under another parent. It does not drive them.
    pub fn misplaced_bones(&self) -> &[usize] {
        &self.misplaced
    }

    /// Whether any clip's keys can need changing for this mesh.
    #[inline]
    pub(crate) fn has_own_proportions(&self) -> bool {
        self.retarget.is_some() || !self.rests_elsewhere.is_empty()
    }

    /// The bones that a clip leaves at a reference pose which is not the skeleton's.
    pub(crate) fn left_at_own_rest<'a>(&'a self, clip: &'a Clip) -> impl Iterator<Item = Slot> + 'a {
        clip.unkeyed
            .iter()
            .copied()
            .filter(|slot| self.rests_elsewhere.get(usize::from(slot.0)) == Some(&true))
    }

    /// Puts a host's pose in the plan's order. Bones that the mesh lacks keep what `out` holds.
    pub(crate) fn read(&self, pose: &[PoseBone], is_additive: bool, out: &mut PoseBuffer) {
        let scale_of_no_change = if is_additive { Vec3::ONE } else { Vec3::ZERO };
        for &(index, slot) in &self.driven {
            let bone = transform_of(&pose[index]);
            out.set(slot, &Transform { scale: bone.scale + scale_of_no_change, ..bone });
        }
    }

    #[inline(always)]
    pub(crate) fn write_driven<S: Simd>(&self, simd: S, pose: &PoseBuffer, out: &mut [PoseBone]) {
        for (block, destinations) in pose.blocks.iter().zip(&self.destinations) {
            let [x, y, z, w] = &block.rotation;
            let rotations = transpose_halves([x.load(simd), y.load(simd), z.load(simd), w.load(simd)]);
            let (translations, scales) = (padded(simd, &block.translation), padded(simd, &block.scale));
            for lane in 0..WIDTH / 2 {
                let (rotation, translation, scale) =
                    (rotations[lane].split(), translations[lane].split(), scales[lane].split());
                if let Some(bone) = out.get_mut(usize::from(destinations[lane])) {
                    *bone = [*rotation.0, *translation.0, *scale.0];
                }
                if let Some(bone) = out.get_mut(usize::from(destinations[lane + WIDTH / 2])) {
                    *bone = [*rotation.1, *translation.1, *scale.1];
                }
            }
        }
    }

    /// After the driven bones, since virtual ones are read from those.
    #[inline]
    pub(crate) fn write_undriven(&self, input: &[PoseBone], out: &mut [PoseBone]) {
        for &index in &self.undriven {
            out[index] = *input.get(index).unwrap_or(&self.reference[index]);
        }
        for &(index, target) in &self.followers {
            let source = self.in_component_space(self.parents[index], out);
            out[index] = pose_bone(&source.child(&self.in_component_space(Some(target), out)));
        }
    }

    fn in_component_space(&self, bone: Option<usize>, pose: &[PoseBone]) -> Transform {
        // Without shear, composition is not associative, so it must start at the root.
        let lineage = || std::iter::successors(bone, |&at| self.parents[at]);
        let from_root = (0..lineage().count()).rev().filter_map(|depth| lineage().nth(depth));
        from_root.fold(Transform::IDENTITY, |parent, at| parent * transform_of(&pose[at]))
    }
}

#[inline(always)]
fn padded<S: Simd>(simd: S, [x, y, z]: &[Lanes; 3]) -> [f32x8<S>; 4] {
    transpose_halves([x.load(simd), y.load(simd), z.load(simd), f32x8::splat(simd, 0.0)])
}

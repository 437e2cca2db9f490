//! Poses as callers read them: in the skeleton's own bone order.

use super::composer::Composer;
use super::{LocalRows, Matrix, PoseBuffer, Slot};
use crate::compose::Curves;
use crate::host::{Mesh, PoseBone, pose_bone};
use crate::lod::PosedBones;
use crate::simd::dispatch;
use crate::{BoneIndex, Plan, SimdLevel, Transform};
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};

/// The result of an evaluation: parent-relative transforms and curves. It borrows the workspace that made it.
///
/// A bone that its LOD or its mesh leaves out reads as its rest.
pub struct LocalPose<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) simd: SimdLevel,
    pub(crate) scales_are_uniform: bool,
    pub(crate) bones: &'a PoseBuffer,
    pub(crate) posed: &'a PosedBones,
    pub(crate) curves: &'a Curves,
    /// The mesh that it was made on, with the host's input pose.
    pub(crate) host: Option<(&'a Mesh, &'a [PoseBone])>,
    pub(crate) local_rows: &'a mut [LocalRows],
    pub(crate) transforms: &'a mut [Transform],
}

/// A buffer that does not have one entry for each bone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the buffer has room for {found} bones, and the skeleton has {expected}")]
#[non_exhaustive]
pub struct WrongLength {
    /// The skeleton's bones.
    pub expected: usize,
    /// The buffer's entries.
    pub found: usize,
}

impl LocalPose<'_> {
    #[inline]
    fn at(&self, slot: Slot) -> Transform {
        if self.posed.has(slot) { self.bones } else { &self.plan.layout.rest }.get(slot)
    }

    /// Whether its LOD, or its mesh, has a bone.
    pub fn is_posed(&self, bone: BoneIndex) -> bool {
        self.posed.has(self.plan.layout.slot(bone))
    }

    /// One bone, relative to its parent.
    pub fn local(&self, bone: BoneIndex) -> Transform {
        self.at(self.plan.layout.slot(bone))
    }

    /// Every bone, relative to its parent.
    pub fn locals(&self) -> impl ExactSizeIterator<Item = Transform> {
        self.plan.layout.slots().iter().map(|&slot| self.at(slot))
    }

    /// The value of each of [`Plan::curves`].
    pub fn curves(&self) -> &[f32] {
        &self.curves.values
    }

    /// For each curve, whether any source with weight has it. One that none has is 0.
    pub fn curves_are_set(&self) -> &[bool] {
        &self.curves.are_set
    }

    /// Writes every bone of the mesh that it was evaluated on, in that mesh's order; without one, the skeleton's.
    pub fn write_bones(&self, out: &mut [PoseBone]) -> Result<(), WrongLength> {
        let expected = self.host.map_or(self.transforms.len(), |(mesh, _)| mesh.bones());
        if out.len() != expected {
            return Err(WrongLength { expected, found: out.len() });
        }
        if let Some((mesh, input)) = self.host {
            dispatch!(self.simd, simd => mesh.write_driven(simd, self.bones, out));
            mesh.write_undriven(input, out);
        } else {
            out.iter_mut().zip(self.locals()).for_each(|(out, local)| *out = pose_bone(&local));
        }
        Ok(())
    }

    /// Every bone in component space.
    pub fn component_transforms(&mut self) -> &[Transform] {
        let plan = self.plan;
        self.composer().compose(&plan.layout.hierarchy);
        self.transforms
    }

    /// Keeps every bone's component-space matrix in `out`.
    pub fn write_component(&mut self, out: &mut ComponentPose) {
        self.fill(out.sized(self.transforms.len()), true);
    }

    /// The same for the posed bones alone. The others cost nothing, and keep what `out` last held.
    pub fn write_posed_component(&mut self, out: &mut ComponentPose) {
        self.fill(out.sized(self.transforms.len()), false);
    }

    /// Writes every bone's component-space matrix, column by column, into the caller's own buffer.
    pub fn write_matrices(&mut self, out: &mut [[f32; 16]]) -> Result<(), WrongLength> {
        if out.len() != self.transforms.len() {
            return Err(WrongLength { expected: self.transforms.len(), found: out.len() });
        }
        self.fill(bytemuck::cast_slice_mut(out), true);
        Ok(())
    }

    fn composer(&mut self) -> Composer<'_> {
        let Self { plan, simd, scales_are_uniform, bones, posed, .. } = *self;
        Composer {
            plan,
            simd,
            scales_are_uniform,
            bones,
            posed,
            local_rows: self.local_rows,
            transforms: self.transforms,
        }
    }

    fn fill(&mut self, out: &mut [Matrix], with_dropped: bool) {
        self.composer().fill(out, with_dropped);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct CacheLine(Matrix);

/// One component-space matrix for each bone, kept for a reader.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ComponentPose(Vec<CacheLine>);

impl ComponentPose {
    #[inline]
    fn sized(&mut self, bones: usize) -> &mut [Matrix] {
        self.0.resize(bones, CacheLine::zeroed());
        bytemuck::cast_slice_mut(&mut self.0)
    }

    /// The matrices, in the skeleton's order.
    pub fn matrices(&self) -> &[Mat4] {
        bytemuck::cast_slice(&self.0)
    }

    /// Where a bone is.
    pub fn position(&self, bone: BoneIndex) -> Vec3 {
        self.matrices()[bone.get()].w_axis.truncate()
    }
}

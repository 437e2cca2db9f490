//! Poses as callers read them: in the skeleton's own bone order.

use super::matrices::{Matrix, to_component};
use super::{LocalRows, PoseBuffer};
use crate::compose::Curves;
use crate::host::{Mesh, PoseBone, pose_bone};
use crate::simd::dispatch;
use crate::{BoneIndex, Plan, SimdLevel, Transform};
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};

/// The result of an evaluation: parent-relative transforms and curves. It borrows the workspace that made it.
pub struct LocalPose<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) simd: SimdLevel,
    pub(crate) scales_are_uniform: bool,
    pub(crate) bones: &'a PoseBuffer,
    pub(crate) curves: &'a Curves,
    /// The mesh that it was made on, with the host's input pose.
    pub(crate) host: Option<(&'a Mesh, &'a [PoseBone])>,
    pub(crate) local_rows: &'a mut [LocalRows],
    pub(crate) transforms: &'a mut [Transform],
}

/// A buffer that does not have one entry for each bone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the buffer has room for {found} bones, and the skeleton has {expected}")]
pub struct WrongLength {
    /// The skeleton's bones.
    pub expected: usize,
    /// The buffer's entries.
    pub found: usize,
}

impl LocalPose<'_> {
    /// One bone, relative to its parent.
    pub fn local(&self, bone: BoneIndex) -> Transform {
        self.bones.get(self.plan.layout.slot(bone))
    }

    /// Every bone, relative to its parent.
    pub fn locals(&self) -> impl ExactSizeIterator<Item = Transform> {
        self.plan.layout.slots().iter().map(|&slot| self.bones.get(slot))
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
        let (layout, transforms) = (&self.plan.layout, &mut *self.transforms);
        for (index, link) in layout.hierarchy.iter().enumerate() {
            let local = self.bones.get(link.slot);
            transforms[usize::from(link.bone)] =
                if index < layout.roots { local } else { transforms[usize::from(link.parent)] * local };
        }
        transforms
    }

    /// Keeps every bone's component-space matrix in `out`.
    pub fn write_component(&mut self, out: &mut ComponentPose) {
        out.0.resize(self.transforms.len(), CacheLine::zeroed());
        self.fill(bytemuck::cast_slice_mut(&mut out.0));
    }

    /// Writes every bone's component-space matrix, column by column, into the caller's own buffer.
    pub fn write_matrices(&mut self, out: &mut [[f32; 16]]) -> Result<(), WrongLength> {
        if out.len() != self.transforms.len() {
            return Err(WrongLength { expected: self.transforms.len(), found: out.len() });
        }
        self.fill(bytemuck::cast_slice_mut(out));
        Ok(())
    }

    fn fill(&mut self, out: &mut [Matrix]) {
        if self.scales_are_uniform {
            let (layout, bones, local_rows) = (&self.plan.layout, self.bones, &mut *self.local_rows);
            dispatch!(self.simd, simd => to_component(simd, layout, bones, local_rows, out));
        } else {
            for (matrix, transform) in out.iter_mut().zip(self.component_transforms()) {
                *matrix = transform.to_matrix().to_cols_array_2d();
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine(Matrix);

/// One component-space matrix for each bone, kept for a reader.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ComponentPose(Vec<CacheLine>);

impl ComponentPose {
    /// The matrices, in the skeleton's order.
    pub fn matrices(&self) -> &[Mat4] {
        bytemuck::cast_slice(&self.0)
    }

    /// Where a bone is.
    pub fn position(&self, bone: BoneIndex) -> Vec3 {
        self.matrices()[bone.get()].w_axis.truncate()
    }
}

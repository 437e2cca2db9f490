//! A buffer for a crowd's matrices, and what turns them into skinning matrices.

use super::CrowdError;
use crate::Skeleton;
use crate::pose::{CacheLine, InverseBind};
use bytemuck::Zeroable;
use glam::Mat4;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

/// Matrices, column by column, each in a cache line of its own. Any slice will do for a crowd; this one is faster to write.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PoseMatrices(Vec<CacheLine>);

impl PoseMatrices {
    /// Keeps those that it has. New ones are zero.
    pub fn resize(&mut self, matrices: usize) {
        self.0.resize(matrices, CacheLine::zeroed());
    }
}

impl Deref for PoseMatrices {
    type Target = [[f32; 16]];

    fn deref(&self) -> &Self::Target {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for PoseMatrices {
    fn deref_mut(&mut self) -> &mut Self::Target {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

/// A mesh's inverse bind matrices, in the skeleton's order. Clones share them, and only characters with clones of one
/// skin share poses.
#[derive(Clone, Debug)]
pub struct Skin(pub(super) Arc<[InverseBind]>);

impl Skin {
    /// From one matrix for each bone. Their last rows are taken to be `0 0 0 1`.
    pub fn new(inverse_binds: &[Mat4]) -> Result<Self, CrowdError> {
        if !inverse_binds.iter().all(Mat4::is_finite) {
            return Err(CrowdError::InvalidValue("an inverse bind matrix is not finite"));
        }
        Ok(Self(inverse_binds.iter().map(InverseBind::new).collect()))
    }

    /// For a mesh that was bound in the skeleton's rest pose.
    pub fn at_rest(skeleton: &Skeleton) -> Result<Self, CrowdError> {
        let binds = skeleton.to_component(skeleton.rest_pose());
        Self::new(&binds.iter().map(|bind| bind.to_matrix().inverse()).collect::<Vec<_>>())
    }
}

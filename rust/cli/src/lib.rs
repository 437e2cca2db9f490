//! What the `poseplan` command writes: GLB files and pictures.

pub mod glb;
pub mod picture;

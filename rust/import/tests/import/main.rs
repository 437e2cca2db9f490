//! The importers, from outside.

mod bvh;
mod damage;
mod fbx;
mod fbx_builder;
mod fbx_real_files;
mod files;
mod gltf;
mod gltf_bad_input;
mod gltf_builder;
mod gltf_folding;
mod meshes;
mod real_files;
mod support;

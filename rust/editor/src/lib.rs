//! The editor's interface for C++. `ffi.rs` declares and documents all of it.
//!
//! It keeps the rules of `poseplan-bridge`, whose calls are in this archive too, and never calls back into C++.

mod bake;
mod build;
mod edit;
#[allow(unsafe_code, reason = "cxx generates the calls")]
mod ffi;
mod fragments;
mod montage;
mod named;
mod outline;
mod problems;
mod starter;
#[cfg(test)]
mod tests;
mod text_files;

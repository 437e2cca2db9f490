//! The interface for an engine's animation node. `ffi.rs` declares and documents all of it.
//!
//! It decides whatever the engine's side would otherwise have to, so that C++ only copies and forwards.

mod convert;
pub(crate) mod driver;
#[allow(unsafe_code, reason = "cxx generates the calls")]
#[allow(missing_docs, reason = "only the editor's bridge sees these from Rust")]
pub(crate) mod ffi;
pub(crate) mod library;
mod mailbox;
mod montages;
mod owed;
mod playback;
mod recording;
mod rollback;
mod saved_poses;
#[allow(unsafe_code, reason = "promises about types that the bridges share")]
mod shared_types;
pub(crate) mod worker;
mod world;

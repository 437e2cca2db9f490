//! The interface for an engine's animation node. `ffi.rs` declares and documents all of it.
//!
//! It decides whatever the engine's side would otherwise have to, so that C++ only copies and forwards.

mod convert;
mod driver;
#[allow(unsafe_code, reason = "cxx generates the calls")]
pub(crate) mod ffi;
mod library;
mod mailbox;
mod playback;
#[allow(unsafe_code, reason = "promises about types that the bridges share")]
mod shared_types;
mod worker;
mod world;

#[cfg(test)]
pub(crate) use {driver::*, library::*, worker::*};

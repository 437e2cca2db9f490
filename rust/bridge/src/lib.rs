//! The runtime's interface for C++. The files named `ffi.rs` declare and document all of it; `docs/cpp.md` shows
//! its use.
//!
//! Released calls never change. A new one keeps these rules:
//! - It returns a status, never a `Result`, which would make the generated C++ throw.
//! - Text crosses as bytes, because a `rust::Str` that is not UTF-8 aborts.
//! - Whatever it asks of the runtime runs inside `contain`, because a panic that reaches C++ aborts.
//! - No name in it is one of Unreal's macros, such as `check`, `verify` or `ensure`.

#[cfg(all(feature = "host-allocator", not(test)))]
#[allow(unsafe_code, reason = "an allocator cannot be written without it")]
mod allocator;
mod binding;
mod character;
mod contain;
mod controls;
mod convert;
mod crowd;
#[allow(unsafe_code, reason = "cxx generates the calls")]
#[allow(missing_docs, reason = "only the editor's bridge sees these from Rust")]
mod ffi;
mod montages;
mod node;
mod owner;
mod plan;
mod reports;
mod rollback;
mod status;
#[cfg(test)]
mod tests;
mod trajectory;
mod workspace;

/// What the editor's bridge shares with this one.
#[doc(hidden)]
pub mod shared {
    pub use crate::contain::{Panic, contain};
    pub use crate::ffi::declarations::{
        Blend, BlendKind, Easing, ParamKind, Rotation, Status, Target, Transform, Vector,
    };
    pub use crate::node::ffi::declarations::Additive;
}

//! The editor's interface for C++. `ffi.rs` declares and documents all of it.

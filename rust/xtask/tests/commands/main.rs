//! The four commands, run against scripts that stand for cargo and for an engine.

// The scripts need a POSIX shell, and the fake engine has Linux's layout.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

mod bench;
mod install;
mod package;
mod scratch;
mod specs;

//! The commands that read files and play plans, through the real binary.

mod assets;
mod demo;
mod graph;
mod hosting;
mod real_input;
mod refusals;
mod starting;
#[path = "../support/mod.rs"]
mod support;

//! The commands that read files and play plans, through the real binary.

mod assets;
mod demo;
mod editing;
mod expecting;
mod exporting;
mod graph;
mod hosting;
mod manual;
mod matching;
mod real_input;
mod recordings;
mod refusals;
mod schemas;
mod starting;
#[path = "../support/mod.rs"]
mod support;
mod viewer;

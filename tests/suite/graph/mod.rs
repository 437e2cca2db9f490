//! The graph, trait by trait.

mod basics;
mod flow;
mod lod;
mod parts;
mod spaces;

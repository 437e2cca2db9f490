//! The graph, trait by trait.

mod basics;
mod flow;
mod lod;
pub mod oracle;
pub mod parts;
mod spaces;

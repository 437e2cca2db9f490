//! The graph, trait by trait.

mod basics;
mod flow;
mod lod;
mod oracle;
mod parts;
mod spaces;

//! Stacks of traits, the basic ones, parameters and expressions.

#[allow(dead_code)]
#[path = "../../suite/puppet.rs"]
mod puppet;
#[allow(dead_code)]
#[path = "../../suite/support.rs"]
mod support;

mod expressions;
mod stacks;

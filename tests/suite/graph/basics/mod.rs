//! Stacks of traits, the basic ones, parameters and expressions.

mod edges;
mod expressions;
mod stacks;

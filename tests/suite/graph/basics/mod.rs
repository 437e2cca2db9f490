//! Stacks of traits, the basic ones, parameters and expressions.

mod expressions;
mod stacks;

//! Graphs against a reference evaluator, on seeded random plans.

mod agreement;
pub mod cases;
mod evaluations;
mod model;
mod same_bits;

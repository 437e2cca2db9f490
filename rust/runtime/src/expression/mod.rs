//! Expressions such as `speed > 10 and stance == crouch`, type-checked and compiled to a [`crate::def::Number`].
//!
//! The compiler and the loader both use it, so it is not public API.

#![allow(missing_docs, reason = "the compiler's interface")]

mod constants;
mod names;
mod parser;

pub(crate) use constants::{Wanted, asks_for_clips};
pub use names::Names;

use crate::ParamId;
use crate::def::Number;
use crate::graph::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    Bool,
    /// That parameter's names.
    Enum(ParamId),
    /// Of something that has been reported already. It fits anywhere.
    Unknown,
}

/// Any expression, with its type.
pub fn parse(text: &str, names: &mut Names) -> Result<(Number, Type), Vec<Fault>> {
    parser::parse(text, names, None)
}

/// One of the given type. Where a number is wanted, a condition gives 1 or 0.
pub fn parse_as(text: &str, names: &mut Names, wanted: Type) -> Result<Number, Vec<Fault>> {
    parser::parse(text, names, Some(wanted)).map(|(number, _)| number)
}

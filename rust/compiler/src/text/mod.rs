//! Reading TOML so that every problem is found in one pass, each with its line.

mod merged;
mod node;
mod report;

pub(crate) use merged::Merged;
pub(crate) use node::{Node, Table};
pub(crate) use report::{read, read_with};

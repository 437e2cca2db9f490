//! The importers, from outside.

mod real_files;

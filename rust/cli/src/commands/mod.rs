//! One file for each command, and what several of them share.

pub mod bench;
pub mod check;
pub mod cook;
pub mod demo;
pub mod explain;
pub mod inspect;
pub mod run;
pub mod sample;

mod files;
mod poses;
mod threads;

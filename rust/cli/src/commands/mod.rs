//! One file for each command, and what several of them share.

pub mod bench;
pub mod check;
pub mod compat;
pub mod completions;
pub mod cook;
pub mod demo;
pub mod edit;
pub mod explain;
pub mod export;
pub mod import;
pub mod inspect;
pub mod new;
mod params;
pub mod profile;
pub mod retarget;
pub mod run;
pub mod sample;
pub mod schema;
pub mod test;
pub mod verify;
pub mod view;

mod cache;
mod documents;
mod files;
mod meshes;
mod playable;
mod poses;
mod source_note;
mod threads;

//! Saves, restores and replays.

mod damage;
mod delivery;
pub mod hero;
mod saves;

//! The plan's own montages.

mod cutting;
mod injection;
mod mistakes;
mod motion;
mod playing;
mod replicas;
mod sections;
pub mod stage;
mod warping;

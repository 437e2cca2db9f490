//! Motion matching. The tests on real takes are with the command's.

mod artifacts;
mod features;
mod mistakes;
mod playing;
mod rig;
mod saves;
mod search;
mod trajectories;

//! Selecting, transitions and state machines.

mod choosing;
mod endings;
mod inertia;
mod machines;
mod mistakes;
mod stage;
